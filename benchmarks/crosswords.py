"""Freeform placing, dense filling beside Qxw, and loading a very large list.

Run as `python -m benchmarks.crosswords WORDS`, where WORDS is a plain list of about 50,000 words
to fill with. Qxw is measured if it is on the PATH (Debian puts it in /usr/games).
Times are CPU time. It exits 1 if a target is missed.
"""

import argparse
import logging
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import mean
from string import ascii_lowercase
from typing import Any, NamedTuple

from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.sources import Sources
from puzzlemill.engines.crossword.slots import Slot
from puzzlemill.generation.design import Design
from puzzlemill.words.bundled import bundled, bundled_names
from puzzlemill.words.finding import SpellingOptions, find_list

EXAMPLES = Path(__file__).parent.parent / "examples"
SEEDS = 100
QXW_FILLS, QXW_SECONDS, TIMES_QXW = 8, 20, 3
LARGE_LIST, LARGE_SECONDS = 600_000, 10


class Run(NamedTuple):
    placed: list[int]
    """The number of words in each puzzle that was delivered."""
    seconds: list[float]
    different: int


def design(**params: Any) -> Design:
    return Design.ask("crossword", params, Sources(Path()))


def run(designs: list[Design]) -> Run:
    """One whole record from each design: generated, solved, checked and graded."""
    designs[0].make(len(designs))
    placed, seconds, fingerprints = [], [], set()
    for seed, each in enumerate(designs):
        began = time.process_time()
        try:
            puzzle = each.make(seed)["puzzle"]
            placed.append(len(puzzle["placements"]))
            fingerprints.add(each.fingerprint(puzzle))
        except NoPuzzleError:
            pass
        seconds.append(time.process_time() - began)
    return Run(placed, seconds, len(fingerprints))


def report(name: str, result: Run, note: str, is_met: bool = True) -> bool:
    print(
        f"  {name:<28} {note:<30} {result.different:>3} different"
        f"  mean {mean(result.seconds):.3f} s  worst {max(result.seconds):.3f} s"
        f"{'' if is_met else '  MISSED'}",
        flush=True,
    )
    return is_met


def themed_samples(count: int, side: int) -> list[Design]:
    """Lists that nothing was tuned on: random words of one bundled theme at a time."""
    themes = [bundled(name).entries for name in bundled_names() if len(bundled(name).entries) < 99]
    samples = (random.Random(n).sample(themes[n % len(themes)], count) for n in range(SEEDS))
    return [design(words=[e.answer for e in each], rows=side, cols=side) for each in samples]


def example(name: str, side: int, **params: Any) -> list[Design]:
    return [design(words=EXAMPLES / f"words/{name}.csv", rows=side, cols=side, **params)] * SEEDS


def freeform() -> list[bool]:
    print(f"freeform, {SEEDS} seeds each")
    met = []
    twenties = {name: example(name, 15) for name in ("animals", "kitchen", "space")}
    twenties["space on a Möbius strip"] = example("space", 15, surface="mobius")
    for name, designs in (twenties | {"random 20 of a theme": themed_samples(20, 15)}).items():
        result = run(designs)
        share = result.placed.count(20) / SEEDS
        is_met = share >= 0.95 and mean(result.seconds) <= 0.2
        met.append(report(name, result, f"15×15, all 20 in {share:.0%}", is_met))
    forties = {"science": example("science", 21), "random 40 of a theme": themed_samples(40, 21)}
    for name, designs in forties.items():
        result = run(designs)
        is_met = mean(result.placed) >= 38 and mean(result.seconds) <= 0.5
        met.append(report(name, result, f"21×21, mean {mean(result.placed):.1f} of 40", is_met))
    result = run(example("chengyu", 15))
    least, most = min(result.placed), max(result.placed)
    return [*met, report("chengyu", result, f"15×15, {least} to {most} of 20", least >= 13)]


def qxw_seconds(words: Path, slots: list[Slot]) -> tuple[float, bool]:
    """The time of one fill by Qxw, and whether it finished before it was stopped."""
    lines = [".RANDOM 1", *(" ".join(f"c{cell}" for cell in slot.cells) for slot in slots)]
    with tempfile.NamedTemporaryFile("w", suffix=".qxd") as deck:
        print(*lines, sep="\n", file=deck, flush=True)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        ended = subprocess.run(
            ["qxw", "-b", "-d", words, deck.name],
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (QXW_SECONDS, QXW_SECONDS)),
        )
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, ended.returncode == 0


def dense(words: Path, with_qxw: bool) -> list[bool]:
    print(f"dense, {SEEDS} seeds each, from {words.name}")
    met = []
    for name in ("american15", "american15_open", "british15"):
        filling = design(generator="dense", words=words, pattern=EXAMPLES / f"patterns/{name}.txt")
        result = run([filling] * SEEDS)
        met.append(report(name, result, "given pattern", result.different == SEEDS))
        if with_qxw and name.startswith("american"):
            fills = [qxw_seconds(words, filling.params.plan.slots) for _ in range(QXW_FILLS)]
            # A run that was stopped counts as a fill, which flatters Qxw.
            each = mean(seconds for seconds, _ in fills)
            met.append(each >= TIMES_QXW * mean(result.seconds))
            print(
                f"  {'Qxw':<28} filled {sum(done for _, done in fills)} of {QXW_FILLS} within "
                f"{QXW_SECONDS} s, mean {each:.2f} s: {each / mean(result.seconds):.0f} times ours"
            )
    drawn = {
        "american": {"words": words, "style": "american"},
        "american on a Möbius strip": {"words": words, "style": "american", "surface": "mobius"},
        "british": {"words": words, "style": "british"},
        "mini from everyday": {"style": "mini"},
    }
    for name, params in drawn.items():
        result = run([design(generator="dense", **params)] * SEEDS)
        met.append(report(name, result, "drawn pattern", len(result.placed) == SEEDS))
    return met


def large_list() -> list[bool]:
    chance, words = random.Random(1), set[str]()
    while len(words) < LARGE_LIST:
        words.add("".join(chance.choices(ascii_lowercase, k=chance.randint(4, 15))))
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as file:
        file.write("".join(f"{word};{len(word) * 5}\n" for word in words))
        file.flush()
        times = [time.process_time()]
        read = find_list(file.name, Sources(Path()), SpellingOptions())
    stored = Sources(stored={read.digest: read.content}.get)
    for _ in range(2):
        times.append(time.process_time())
        find_list(read.digest, stored, SpellingOptions())
    times.append(time.process_time())
    first, by_hash, again = (after - before for before, after in pairwise(times))
    print(
        f"{LARGE_LIST:,} scored words: {first:.1f} s from the file, {by_hash:.1f} s by hash in a "
        f"worker, {again:.2f} s after that"
    )
    return [first <= LARGE_SECONDS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, nargs="?")
    parser.add_argument("--no-qxw", action="store_true", help="Leave out Qxw, which is slow.")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    with_qxw = not arguments.no_qxw and bool(shutil.which("qxw"))
    if not with_qxw:
        print("Qxw is left out, so the target beside it is not checked.")
    if not arguments.words:
        print("With no list of words to fill with, dense crosswords are left out.")
    results = [*freeform(), *(dense(arguments.words, with_qxw) if arguments.words else [])]
    sys.exit(0 if all([*results, *large_list()]) else 1)


if __name__ == "__main__":
    main()
