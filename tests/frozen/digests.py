"""Check that every frozen seed still gives its puzzle. This needs only an installed Puzzlemill.

    python tests/frozen/digests.py [--large]
    python tests/frozen/digests.py [--large] --add '{"kind": "maze", "seed": 7, "rows": 5}' ...

A case holds a short request, the recipe that it led to, and that puzzle's digest and fingerprint.
The usual cases are small enough to run with the compiler off, and `--large` checks full-size ones
too. A request is a batch file's job, with its words, mask or pattern inline.

Adding only ever appends. If a case differs, mend the code: users hold recipes like it.
"""

import argparse
import json
import logging
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from puzzlemill.core.sources import Sources
from puzzlemill.generation.design import Design, Designs
from puzzlemill.words.bundled import bundled, bundled_names, bundled_with

Line = dict[str, Any]

FOLDER = Path(__file__).parent / "golden"
SMALL, LARGE, LISTS = (FOLDER / f"{name}.jsonl" for name in ("small", "large", "lists"))


def lines_of(path: Path) -> list[Line]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def differences(cases: list[Path]) -> Iterator[str]:
    lists = lines_of(LISTS)
    for each in lists:
        name = each.get("name")
        if name and (name not in bundled_names() or bundled(name).digest != each["hash"]):
            yield f"The bundled list {name} is gone, or has another hash."
    stored = {each["hash"]: each["content"].encode() for each in lists if "content" in each}
    designs = Designs(Sources(stored=stored.get))
    for path in cases:
        for number, case in enumerate(lines_of(path), 1):
            try:
                faults = list(_faults(case, designs))
            except Exception as error:
                faults = [f"it raises {error!r}"]
            if faults:
                request = json.dumps(case["request"])
                yield f"{path.name} line {number}: {'; '.join(faults)}. Its request is {request}"


def _faults(case: Line, designs: Designs) -> Iterator[str]:
    request, recipe = case["request"], case["recipe"]
    design = designs.get(request["kind"], recipe["generator"], recipe["version"], recipe["params"])
    record = design.make(int(recipe["seed"]))
    is_comparable = design.engine.fingerprint_version == case["fingerprint_version"]
    if record["digest"] != case["digest"]:
        yield "the recipe gives another puzzle"
    elif is_comparable and design.fingerprint(record["puzzle"]).hex() != case["fingerprint"]:
        yield "the puzzle has another fingerprint"
    # A newer version of a generator may become the default.
    asked = _design_of(request | {"generator_version": recipe["version"]})
    for source, now in (("recipe", design), ("request", asked)):
        before = recipe["params"] | {"generator": recipe["generator"]}
        after = now.written_params | {"generator": now.generator.name}
        if changed := [
            name for name in before | after if before.get(name, ...) != after.get(name, ...)
        ]:
            yield f"the {source} leads to another {', '.join(changed)}"


def add(requests: list[Line], cases: Path) -> None:
    """Append what is not there yet, with any bundled list that is new."""
    for name in bundled_names():
        _append(LISTS, {"name": name, "hash": bundled(name).digest}, "name")
    for request in requests:
        design = _design_of(request)
        record = design.make(int(request["seed"]))
        for words in design.params.attachments():
            if not bundled_with(words.digest):
                _append(LISTS, {"hash": words.digest, "content": words.content.decode()}, "hash")
        case = {
            "request": request,
            "recipe": record["recipe"],
            "digest": record["digest"],
            "fingerprint": design.fingerprint(record["puzzle"]).hex(),
            "fingerprint_version": design.engine.fingerprint_version,
        }
        _append(cases, case, "request", "recipe", "fingerprint_version")


def _append(path: Path, line: Line, *keys: str) -> None:
    if not any(all(other.get(key) == line[key] for key in keys) for other in lines_of(path)):
        with path.open("ab") as file:
            file.write(json.dumps(line, ensure_ascii=False).encode() + b"\n")


def _design_of(request: Line) -> Design:
    given = dict(request)
    kind, band, _ = given.pop("kind"), given.pop("difficulty", None), given.pop("seed")
    return Design.ask(kind, given, Sources(), band)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--large", action="store_true", help="also check, or add to, the large set")
    parser.add_argument("--add", nargs="*", type=json.loads, metavar="REQUEST")
    options = parser.parse_args()
    logging.disable()  # Some lists have words that cannot be placed, on purpose.
    if options.add is not None:
        add(options.add, LARGE if options.large else SMALL)
        return 0
    cases = [SMALL, LARGE] if options.large else [SMALL]
    found = list(differences(cases))
    count = sum(len(lines_of(path)) for path in cases)
    print(*found, f"{len(found)} differences in {count} cases.", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
