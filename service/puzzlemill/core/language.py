"""The languages in which puzzles are worded. Each sentence stands beside its translation."""

from enum import StrEnum

from puzzlemill.core.record import Difficulty
from puzzlemill.core.surface import Surface

_CHINESE = {
    "easy": "简单",
    "medium": "中等",
    "hard": "困难",
    "expert": "专家",
    "plane": "平面",
    "cylinder": "圆柱面",
    "mobius": "莫比乌斯带",
    "torus": "环面",
    "klein": "克莱因瓶",
}


class Language(StrEnum):
    """Code calls one `say`, as in `say("Across", "横向")`."""

    ENGLISH = "en"
    CHINESE = "zh"

    def __call__(self, english: str, chinese: str) -> str:
        return chinese if self is Language.CHINESE else english

    def sentences(self, *sentences: str) -> str:
        return self(" ", "").join(filter(None, sentences))

    def difficulty(self, difficulty: Difficulty) -> str:
        return self(difficulty, _CHINESE[difficulty])

    def surface(self, surface: Surface) -> str:
        return self(surface.title, _CHINESE[surface.name])


ENGLISH = Language.ENGLISH
