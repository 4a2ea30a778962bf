"""Requests whose whole results are frozen. This needs only an installed Puzzlemill.

    python tests/frozen/results.py records '{"kind": "maze", "seed": 7, "rows": 5}' ...

Each file of `results/` has one case a line: a request, and the result that it gave.

- `records`: `make` for each generator on each surface, with the solution and the grade.
- `boundaries`: `make` for the highest score of each band and the lowest score of the next band.
- `difficulties`: `make` with a difficulty, which chooses parameters and then tries seeds.
- `measures`: the measures of what `make` gives, by which users select and order.
- `jobs`: `generate` in an empty bank, for jobs that reject attempts or end short.

Adding only ever appends. If a result differs, mend the code: users hold results like it.
"""

import argparse
import json
import tempfile
from pathlib import Path

import puzzlemill
from puzzlemill.engines import engine_for
from puzzlemill.generation.measurements import measure

FOLDER = Path(__file__).with_suffix("")


def make(request):
    return puzzlemill.make(**request)


def measures(request):
    return measure(make(request), engine_for(request["kind"])).measures


def generate(request):
    """The job's counts and its puzzles. The wording of its `reason` is free to improve."""
    with tempfile.TemporaryDirectory() as folder, puzzlemill.Bank(Path(folder, "bank.db")) as bank:
        job = bank.generate(**request, workers=1)
        counts = {name: getattr(job, name) for name in ("state", "stored", "attempts", "rejected")}
        return counts | {"puzzles": list(bank)}


RUNNERS = {
    "records": make,
    "boundaries": make,
    "difficulties": make,
    "measures": measures,
    "jobs": generate,
}


def cases(group):
    return [json.loads(line) for line in (FOLDER / f"{group}.jsonl").read_bytes().splitlines()]


def add(group, requests):
    """Append a case for each request that the group does not have yet."""
    with (FOLDER / f"{group}.jsonl").open("a", encoding="utf-8") as file:
        known = [case["request"] for case in cases(group)]
        for request in requests:
            if request not in known:
                case = {"request": request, "result": RUNNERS[group](request)}
                print(json.dumps(case, ensure_ascii=False, separators=(",", ":")), file=file)
                known.append(request)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("group", choices=RUNNERS)
    parser.add_argument("requests", nargs="+", type=json.loads, metavar="REQUEST")
    add(**vars(parser.parse_args()))
