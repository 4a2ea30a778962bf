"""Every quiz format accepts what `check` accepts, as far as the format can say it."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlemill
from puzzlemill import Bank
from puzzlemill.core.language import ENGLISH
from puzzlemill.engines.crossword.checker import check
from puzzlemill.engines.crossword.questions import entries
from puzzlemill.words.spelling import Spelling
from tests.export.graders import READERS, lowered, read_qti
from tests.support.banks import fill

pytestmark = pytest.mark.xdist_group("exports")

FRENCH = ["pâté en croûte", "crème brûlée", "café", "l’été", "porte-clés", "cœur de bœuf"]
GERMAN = ["Käse", "Straße", "süße Äpfel", "Tasse"]
LISTS = [
    (["ice cream", "T-shirt", "o'clock", "St. John's", "M*A*S*H", "AC/DC", "R2 D2"], {}),
    (FRENCH, {}),
    (FRENCH, {"fold_accents": True}),
    (GERMAN, {}),
    (GERMAN, {"fold_accents": True, "language": "de"}),
    (["niño pequeño", "canción"], {"fold_accents": True, "language": "es"}),
    (["οδός", "ΣΟΦΟΣ"], {"fold_accents": True}),
    (["ılık", "kirli iş"], {"language": "tr"}),
    (["שלום לך", "מלך"], {"language": "he"}),
    (["中国", "中学 生"], {}),
]
QTI_PLAYERS = {
    "qti": read_qti,
    "qti, searching for patterns": lambda path: read_qti(path, re.search),
}
PLAYERS = READERS | QTI_PLAYERS


@pytest.fixture(scope="module")
def folder(tmp_path_factory, chinese_font):
    """The crosswords of all the lists, exported in each format."""
    folder = tmp_path_factory.mktemp("typed")
    job = {"kind": "crossword", "count": 1, "seed": 1, "effort": 5, "islands": True}
    with Bank(folder / "bank.db") as bank:
        for words, options in LISTS:
            fill(bank, job | options | {"words": dict.fromkeys(words, "A clue"), "rows": 20})
        for format in READERS:
            assert bank.export(folder / format, format).exported == len(LISTS)
    return folder


@pytest.fixture(scope="module")
def gaps(folder):
    """Each entry, with functions that say whether `check` and each player accept a response."""
    with Bank(folder / "bank.db") as bank:
        records = list(bank)
    quizzes = {name: list(read(folder / name.split(",")[0])) for name, read in PLAYERS.items()}
    found = [
        Gap(record, place, {name: quizzes[name][number] for name in PLAYERS})
        for number, record in enumerate(records)
        for place in range(len(record["puzzle"]["placements"]))
    ]
    assert len(found) == sum(len(words) for words, _ in LISTS)
    return found


class Gap:
    def __init__(self, record, place, quizzes):
        self.record, self.place, self.quizzes = record, place, quizzes
        self.placement = record["puzzle"]["placements"][place]
        self.answer = self.placement["answer"]

    def __repr__(self):
        return f"{self.answer} as {self.placement['word']}"

    def is_right(self, typed):
        name = f"{self.placement['number']} {self.placement['direction']}"
        return puzzlemill.check(self.record, {name: typed}).marks[name]

    def accepted_by(self, typed):
        responses = [""] * len(self.record["puzzle"]["placements"])
        responses[self.place] = typed
        return {name for name, quiz in self.quizzes.items() if quiz.score(responses)}


def unaccented(text):
    return "".join(
        each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each)
    )


@st.composite
def typings(draw, answer):
    """The answer as a pupil may type it, rightly or not, with each letter and sign varied."""
    others = {"ß": ["ss"], "œ": ["oe"], "ä": ["ae"], "Ä": ["Ae"], "ü": ["ue"], "ם": ["מ"]}
    others |= dict.fromkeys(" -/", (" ", "-", "")) | dict.fromkeys("'’", ("'", "’", ""))
    others |= dict.fromkeys(".*", ("",))
    ways = ([each, unaccented(each), *others.get(each, ())] for each in answer)
    typed = "".join(draw(st.sampled_from(each)) for each in ways)
    case = draw(st.sampled_from([str, str.upper, str.lower, str.capitalize]))
    return case(typed) + draw(st.sampled_from(["", " "]))


@settings(max_examples=400)
@given(data=st.data())
def test_quiz_marks_a_typed_answer_as_check_does(gaps, data):
    gap = data.draw(st.sampled_from(gaps))
    typed = data.draw(typings(gap.answer))
    if gap.is_right(typed):
        assert gap.accepted_by(typed) == PLAYERS.keys()
    elif "ı" not in gap.answer and "İ" not in gap.placement["word"]:  # Quizzes take I for i.
        assert not gap.accepted_by(typed)


@given(data=st.data())
def test_no_quiz_accepts_a_letter_too_many_or_too_few(gaps, data):
    gap = data.draw(st.sampled_from(gaps))
    word = gap.placement["word"]
    place = data.draw(st.integers(0, len(word) - 1))
    extra = data.draw(st.sampled_from(["x", "é", "中", "1", word]))
    for typed in (word[:place] + word[place + 1 :], word[:place] + extra + word[place:]):
        assert not gap.accepted_by(typed)
    assert not gap.accepted_by(f"{word} {extra}")


@given(data=st.data())
def test_qti_ignores_spaces_and_punctuation_wherever_they_stand(gaps, data):
    gap = data.draw(st.sampled_from(gaps))
    signs = st.text(" \u00a0\u3000.,!?-–'’\"()[]\\^_…。", max_size=2)
    typed = "".join(data.draw(signs) + each for each in [*gap.placement["word"], ""])
    assert gap.is_right(typed)
    assert gap.accepted_by(typed) >= QTI_PLAYERS.keys()


def test_folded_phrase_counts_with_its_spaces_and_without_its_accents(gaps):
    kept, folded = (gap for gap in gaps if gap.answer == "pâté en croûte")
    assert folded.accepted_by("pate en croute") == PLAYERS.keys()
    assert not kept.accepted_by("pate en croute")


def test_importer_that_reads_only_qtis_mappings_accepts_a_trailing_space(folder, gaps):
    (quiz, *_) = read_qti(folder / "qti", lambda pattern, text: False)
    placements = gaps[0].record["puzzle"]["placements"]
    assert quiz.score([f"{each['answer']} " for each in placements]) == 1


def test_feedback_on_a_gap_shows_the_answer_as_people_spell_it(folder, gaps):
    text = "".join(file.read_text() for file in sorted((folder / "moodle").iterdir()))
    firsts = re.findall(r"\{1:SA:=([^~}]*)", text)
    assert firsts == [gap.answer.replace("*", "") for gap in gaps]


@given(
    answer=st.text("abéÜßœñıİς中ם1 -'’.\\*&", max_size=20),
    spelling=st.builds(Spelling, st.sampled_from(["und", "de", "es", "he", "tr"]), st.booleans()),
)
def test_any_answer_is_listed_first_as_spelt_and_only_in_spellings_that_check_accepts(
    answer, spelling
):
    answer = " ".join(f"o{answer}k".split())
    cells = spelling.cells(answer)
    placement = {"number": 1, "direction": "across", "row": 0, "col": 0, "clue": "A clue"}
    placement |= {"word": "".join(cells), "answer": answer}
    placement["cells"] = [(0, col) for col in range(len(cells))]
    crossword = {"surface": "plane", "rows": 1, "cols": len(cells), "writing": "ltr"}
    crossword |= {"grid": [cells], "given": [], "placements": [placement], "unplaced": []}
    solution = {"status": "solved", "unique": True}
    (gap,) = entries(crossword, solution, ENGLISH).key.gaps
    assert gap.accepted[0] == answer or "\\" in answer
    assert lowered(placement["word"]) in map(lowered, gap.accepted)
    assert len(gap.accepted) < 400
    for typed in gap.accepted:
        assert "\\" not in typed
        assert check(crossword, solution, {"1 across": typed})
