"""A scene for a terminal."""

from puzzlemill.core.direction import without_marks
from puzzlemill.core.scene import Scene
from puzzlemill.core.text import printable


def as_text(scene: Scene) -> str:
    lines = list(scene.sketch)
    if scene.caption and not scene.bare_sketch:
        lines += ["", scene.caption]
    for listing in scene.listings:
        width = max((len(label) for label, _ in listing.items), default=0)
        lines += ["", listing.title]
        lines += [f"  {label:>{width}}  {text}" for label, text in listing.items]
    return "".join(printable(without_marks(line)).rstrip() + "\n" for line in lines)
