"""Draw the manual's pictures, and write the galleries and parameter tables into its pages.

    python docs/gallery.py

A page marks each generated part with `<!-- generated: NAME -->` and `<!-- end -->`.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any, Literal, NamedTuple

from puzzlemill.core.params import Options
from puzzlemill.core.sources import Sources
from puzzlemill.engines import engine_for
from puzzlemill.engines.maze.shapes import SHAPES
from puzzlemill.engines.snake.evolution import EvolutionParams
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.design import Design
from puzzlemill.render.svg import as_svg, bare

DOCS = Path(__file__).parent
PAGES = {"maze": "mazes.md", "crossword": "crosswords.md", "snake": "snakes.md"}

_PART = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)
_PAGE_WIDTH = 800


class Picture(NamedTuple):
    name: str
    """Its file's, which starts with the kind."""
    flags: str
    """Those of `puzzlemill make` that give its puzzle."""
    title: str = ""
    shows: Literal["puzzle", "solution", "animation"] = "puzzle"
    has_text: bool = False


class Gallery(NamedTuple):
    abreast: int
    pictures: Sequence[Picture]
    shared: str = ""
    """The flags that all of its pictures have."""


FOR_README = [
    Picture(
        "maze-readme",
        "--seed 5 --generator wilson --surface mobius --rows 10 --cols 10",
        shows="solution",
    ),
    Picture(
        "crossword-readme",
        "--seed 13 --words space --word-count 10 --rows 10 --cols 10",
        shows="solution",
    ),
    Picture("snake-readme", "--seed 6 --rows 7 --cols 7 --length 9 --detour 3"),
]
GALLERIES = {
    "maze gallery": Gallery(
        3,
        [
            Picture(
                "maze-heart",
                "--seed 4 --mask examples/mazes/heart.txt --start 0,4 --goal 15,9",
                "In a mask",
            ),
            Picture(
                "maze-mobius",
                "--seed 2 --generator wilson --surface mobius --rows 10 --cols 10",
                "On a Möbius strip",
                "solution",
            ),
            Picture(
                "maze-torus",
                "--seed 3 --surface torus --rows 10 --cols 10 --braid-percent 60",
                "On a torus, with loops",
                "animation",
            ),
        ],
    ),
    "maze tilings": Gallery(
        3,
        [
            Picture("maze-hex", "--seed 1 --tiling hex --rows 12 --cols 15"),
            Picture("maze-triangle", "--seed 2 --tiling triangle --rows 11 --cols 19"),
            Picture("maze-circle", "--seed 4 --tiling circle --rows 8", shows="solution"),
            Picture("maze-weave", "--seed 1 --tiling weave --rows 11 --cols 11", shows="solution"),
            Picture(
                "maze-hex-mobius",
                "--seed 1 --tiling hex --surface mobius --rows 9 --cols 11",
                shows="solution",
            ),
            Picture("maze-hex-cat", "--seed 1 --tiling hex --shape cat --rows 20"),
        ],
    ),
    "maze decoys": Gallery(
        2,
        [
            Picture("maze-decoy-page", "--seed 3 --rows 25 --cols 25", shows="solution"),
            Picture("maze-decoy-circle", "--seed 3 --tiling circle --rows 13", shows="solution"),
        ],
        "--generator decoy",
    ),
    "maze shapes": Gallery(
        5,
        [Picture(f"maze-shape-{name}", f"--shape {name}") for name in SHAPES],
        "--seed 1 --rows 24",
    ),
    "maze generators": Gallery(
        4,
        [
            Picture(f"maze-{name}", f"--generator {name}", shows="solution")
            for name in engine_for("maze").generator_names
        ],
        "--seed 1 --rows 14 --cols 14",
    ),
    "crossword gallery": Gallery(
        2,
        [
            Picture(
                "crossword-mobius",
                "--seed 3 --words animals --word-count 10 --surface mobius",
                "On a Möbius strip",
                has_text=True,
            ),
            Picture(
                "crossword-mini", "--seed 4 --generator dense", "A mini", "solution", has_text=True
            ),
        ],
    ),
    "crossword styles": Gallery(
        3,
        [
            Picture(
                "crossword-chengyu",
                "--seed 1 --words chengyu --word-count 10",
                "Freeform, in Chinese",
                "solution",
            ),
            Picture(
                "crossword-american", "--seed 1 --generator dense --rows 9", "American", "solution"
            ),
            Picture(
                "crossword-british",
                "--seed 1 --generator dense --style british --rows 9",
                "British",
                "solution",
            ),
        ],
    ),
    "crossword newspapers": Gallery(
        2,
        [
            Picture(
                "crossword-newspaper",
                "--seed 1 --theme examples/words/winter.csv",
                "American, with a theme",
                "solution",
            ),
            Picture("crossword-lattice", "--seed 1 --style british", "British", "solution"),
        ],
        "--generator newspaper",
    ),
    "crossword islands": Gallery(
        1,
        [
            Picture(
                "crossword-islands",
                "--seed 2 --words examples/words/fables.csv --islands --given 1",
                has_text=True,
            )
        ],
    ),
    "snake gallery": Gallery(
        3,
        [
            Picture("snake-riddle", "--seed 6 --length 7 --detour 3", "A riddle"),
            Picture(
                "snake-shift",
                "--seed 45 --generator shift --surface mobius",
                "A shift, on a Möbius strip",
            ),
            Picture(
                "snake-marathon",
                "--seed 1 --generator marathon --rows 6 --cols 6 --foods 20",
                "A marathon",
                "animation",
            ),
        ],
    ),
    "snake route": Gallery(
        1,
        [Picture("snake-route", "--seed 6 --length 7 --detour 3", shows="solution", has_text=True)],
    ),
}


def generated() -> dict[Path, str]:
    """What each picture and page should hold."""
    files = {_path(each): _drawn(each, "") for each in FOR_README}
    parts = {"evolve parameters": _table({"": EvolutionParams})}
    for name, gallery in GALLERIES.items():
        files |= {_path(each): _drawn(each, gallery.shared) for each in gallery.pictures}
        parts[name] = _laid_out(gallery)
    for kind, page in PAGES.items():
        engine = engine_for(kind)
        models = {name: engine.generator(name).params for name in engine.generator_names}
        parts[f"{kind} parameters"] = _table(models)
        parts[f"{kind} solver options"] = _table({"": engine.solver_options})
        text = (DOCS / page).read_text("utf-8")
        files[DOCS / page] = _PART.sub(lambda found: found[1] + parts[found[2]] + found[3], text)
    return files


def _path(picture: Picture) -> Path:
    return DOCS / "pictures" / f"{picture.name}.svg"


def _drawn(picture: Picture, shared: str) -> str:
    flags = re.findall(r"--(\S+)(?: (?!--)(\S+))?", f"{shared} {picture.flags}")
    given: dict[str, Any] = {flag.replace("-", "_"): value or True for flag, value in flags}
    seed = int(given.pop("seed"))
    checked = CheckedPuzzle(
        Design.ask(picture.name.partition("-")[0], given, Sources(DOCS.parent)).make(seed)
    )
    is_solved = picture.shows == "solution"
    scene = checked.animation() if picture.shows == "animation" else checked.scene(is_solved)
    return as_svg(scene if picture.has_text else bare(scene))


def _laid_out(gallery: Gallery) -> str:
    width = min(560, _PAGE_WIDTH // gallery.abreast - 30)
    lines = ["<table>"]
    for first in range(0, len(gallery.pictures), gallery.abreast):
        lines.append('<tr valign="top">')
        for picture in gallery.pictures[first:][: gallery.abreast]:
            alt = escape(picture.title or f"The {picture.shows} for {picture.flags}")
            image = f'<img src="pictures/{picture.name}.svg" alt="{alt}" width="{width}">'
            caption = filter(None, [picture.title, f"<code>{picture.flags}</code>"])
            lines.append(f'<td width="{width}">{"<br>".join([image, *caption])}</td>')
        lines.append("</tr>")
    shared = f"\nAll have `{gallery.shared}`.\n" if gallery.shared else ""
    return "\n".join([*lines, "</table>", shared]) + "\n"


def _table(models: Mapping[str, type[Options]]) -> str:
    """A row for each flag, or several where generators declare it differently."""
    rows: dict[str, dict[tuple[str, ...], list[str]]] = {}
    for owner, model in models.items():
        for name, schema in model.schemas().items():
            cells = _values(schema), _default(schema), schema["description"]
            rows.setdefault(name, {}).setdefault(cells, []).append(owner)
    table: list[Sequence[str]] = [("flag", "for", "values", "default", "meaning"), ("---",) * 5]
    table += [
        (f"`--{name.replace('_', '-')}`", _among(owners, models), *cells)
        for name, variants in rows.items()
        for cells, owners in variants.items()
    ]
    shown = (row if len(models) > 1 else (row[0], *row[2:]) for row in table)
    return "".join(f"| {' | '.join(row)} |\n" for row in shown)


def _among(owners: Sequence[str], everyone: Iterable[str]) -> str:
    others = [name for name in everyone if name not in owners]
    if not others:
        return "all"
    return f"all but {_listed(others)}" if len(others) < len(owners) - 1 else _listed(owners)


def _values(schema: Mapping[str, Any]) -> str:
    if "anyOf" in schema:
        return ", ".join(filter(None, map(_values, schema["anyOf"])))
    if "enum" in schema:
        return _listed(schema["enum"])
    least, most = schema.get("minimum"), schema.get("maximum")
    if least is None:
        return "a number" if schema.get("type") == "integer" else ""
    if most is None:
        return f"{least:,} or more"
    return f"{least:,} to {most:,}"


def _default(schema: Mapping[str, Any]) -> str:
    match schema.get("default"):
        case bool(default):
            return "on" if default else "off"
        case int(default):
            return f"{default:,}"
        case str(default):
            return f"`{default}`"
    return ""


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content, "utf-8", newline="\n")
