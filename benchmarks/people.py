"""How well each of a maze's measures ranks the times that people took to solve it.

Run as `python -m benchmarks.people FILE...`. Each line of a file is a JSON object with a `puzzle`,
in the form that `solve maze` reads, and its `median_seconds`. No such data is bundled.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from puzzlemill.engines.maze import ENGINE


def ranks(values: Sequence[float]) -> np.ndarray:
    """Equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[places]


def spearman(one: Sequence[float], other: Sequence[float]) -> float | None:
    """Spearman's rank correlation, or None if either has only one value."""
    if min(len(set(one)), len(set(other))) < 2:
        return None
    return float(np.corrcoef(ranks(one), ranks(other))[0, 1])


def correlations(lines: Iterable[str]) -> tuple[dict[str, float | None], Counter[str]]:
    """Each measure's rank correlation with the times, and the count of each difficulty."""
    seconds, rows, difficulties = [], [], Counter()
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            trial = json.loads(line)
            maze = ENGINE.read(trial["puzzle"])
            seconds.append(float(trial["median_seconds"]))
        except (ValueError, KeyError, TypeError) as error:
            raise SystemExit(f"Line {number} needs a puzzle and median_seconds: {error}") from None
        solution = ENGINE.solve(maze, ENGINE.solver_options())
        if solution["status"] != "solved":
            raise SystemExit(f"Line {number}: {ENGINE.explain(maze, solution)}")
        grade = ENGINE.grade(maze, solution)
        rows.append(
            {"score": grade["score"], **grade["metrics"], **ENGINE.measures(maze, solution)}
        )
        difficulties[grade["difficulty"]] += 1
    names = rows[0] if rows else ()
    return {name: spearman([row[name] for row in rows], seconds) for name in names}, difficulties


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    for path in parser.parse_args().files:
        found, difficulties = correlations(path.read_text("utf-8-sig").splitlines())
        print(f"{path.name}: {', '.join(f'{n} {name}' for name, n in difficulties.items())}")
        for name, value in sorted(found.items(), key=lambda item: -(item[1] or -2)):
            print(f"  {name:14}{'the same for every maze' if value is None else f'{value:5.2f}'}")


if __name__ == "__main__":
    main()
