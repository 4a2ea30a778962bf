"""Freeform placing, filling beside Qxw and Orca, and loading a very large list.

Run as `python -m benchmarks.crosswords WORDS`, where WORDS is a plain list of about 50,000 words
to fill with. `qxw` and `orca` are measured if they are on the PATH (Debian puts Qxw in /usr/games).
Times are CPU time. It exits 1 if a target is missed.
"""

import argparse
import logging
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean
from string import ascii_lowercase
from typing import Any, NamedTuple

from benchmarks import fillers
from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import SURFACES
from puzzlemill.generation.design import Design
from puzzlemill.words.bundled import bundled, bundled_names
from puzzlemill.words.finding import SpellingOptions, find_list

EXAMPLES = Path(__file__).parent.parent / "examples"
SEEDS = 100
BOOK, CHAPTER, FEW = 200, 30, 5
TIMES_PEER = 3
LARGE_LIST, LARGE_SECONDS = 600_000, 10


class Run(NamedTuple):
    clued: list[list[tuple[str, str]]]
    """The words and clues of each puzzle that was delivered."""
    seconds: list[float]
    different: int

    @property
    def placed(self) -> list[int]:
        return list(map(len, self.clued))


def design(**params: Any) -> Design:
    return Design.ask("crossword", params, Sources(Path()))


def run(designs: list[Design]) -> Run:
    """One whole record from each design: generated, solved, checked and graded."""
    designs[0].make(len(designs))
    clued, seconds, fingerprints = [], [], set()
    for seed, each in enumerate(designs):
        began = time.process_time()
        try:
            puzzle = each.make(seed)["puzzle"]
            clued.append([(one["word"], one["clue"]) for one in puzzle["placements"]])
            fingerprints.add(each.fingerprint(puzzle))
        except NoPuzzleError:
            pass
        seconds.append(time.process_time() - began)
    return Run(clued, seconds, len(fingerprints))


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
    result = run([design(words=EXAMPLES / "words/fables.csv", islands=True)] * SEEDS)
    is_met = result.placed == [12] * SEEDS and result.different == SEEDS
    met.append(
        report("fables, with islands", result, f"at least {min(result.placed)} of 12", is_met)
    )
    result = run(example("chengyu", 15))
    least, most = min(result.placed), max(result.placed)
    return [*met, report("chengyu", result, f"15×15, {least} to {most} of 20", least >= 13)]


def beside_peers(words: Path, peers: Sequence[str], runs: int) -> list[bool]:
    print(f"given patterns, {SEEDS} seeds each, from {words.name}")
    names = ("american15", "american15_open", "british15")
    patterns = {name: (EXAMPLES / f"patterns/{name}.txt").read_text().split() for name in names}
    met = []
    for name, pattern in (patterns | {"blank 6×6": ["." * 6] * 6}).items():
        is_blank, ours = name not in names, {}
        for generator in ["newspaper"] if is_blank else ["dense", "newspaper"]:
            result = run([design(generator=generator, words=words, pattern=pattern)] * SEEDS)
            ours[generator], filled = mean(result.seconds), len(result.placed)
            is_met = ours[generator] < 1 if is_blank else result.different == SEEDS
            note = f"{generator}, filled {filled}"
            met.append(report(name, result, note, is_met and filled == SEEDS))
        for peer in peers if name != "british15" else []:
            fills = [getattr(fillers, peer)(words, pattern, seed) for seed in range(runs)]
            # A run that was stopped counts as a fill, which flatters the peer.
            each = mean(fill.seconds for fill in fills)
            met.append(each >= (1 if is_blank else TIMES_PEER) * max(ours.values()))
            print(
                f"  {'':<28} {peer} filled {sum(fill.is_done for fill in fills)} of {runs}, mean "
                f"{each:.2f} s: {each / ours['newspaper']:.1f} times newspaper's"
                f"{'' if met[-1] else '  MISSED'}",
                flush=True,
            )
    return met


def newspaper() -> list[bool]:
    print("newspaper, from general")
    met = []
    for style in ("american", "british"):
        result = run([design(generator="newspaper", style=style)] * BOOK)
        pairs = [pair for placed in result.clued[:CHAPTER] for pair in placed]
        repeats = 1 - len(set(pairs)) / len(pairs)
        [(word, grids)] = Counter(w for placed in result.clued for w, _ in placed).most_common(1)
        is_met = result.different == BOOK and mean(result.seconds) < 2 and repeats < 0.2
        note = f"{repeats:.1%} repeat, {word} in {grids}"
        met.append(report(f"{style}, {BOOK} seeds", result, note, is_met and grids <= 40))
    others = {
        **{surface: {"surface": surface} for surface in SURFACES[1:]},
        "21×21": {"rows": 21},
        "a theme of 3 words": {"theme": EXAMPLES / "words/winter.csv"},
    }
    for name, params in others.items():
        result = run([design(generator="newspaper", **params)] * FEW)
        met.append(report(name, result, f"american, {FEW} seeds", result.different == FEW))
    return met


def dense(words: Path) -> list[bool]:
    print(f"dense, {SEEDS} seeds each, from {words.name}")
    met = []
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
    parser.add_argument("--peer-runs", type=int, default=8, help="Of each peer on each pattern.")
    parser.add_argument("--only", help="One part, such as newspaper or peers.")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    words, runs = arguments.words, arguments.peer_runs
    peers = [peer for peer in ("qxw", "orca") if runs and shutil.which(peer)]
    print(f"Peers: {', '.join(peers) or 'none, so the targets beside them are not checked'}.")
    parts: dict[str, Callable[[], list[bool]]] = {
        "freeform": freeform,
        "newspaper": newspaper,
        "lists": large_list,
    }
    if words:
        parts |= {"peers": lambda: beside_peers(words, peers, runs), "dense": lambda: dense(words)}
    else:
        print("With no list of words to fill with, given patterns and dense are left out.")
    chosen = [parts[arguments.only]] if arguments.only else parts.values()
    results = [is_met for part in chosen for is_met in part()]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
