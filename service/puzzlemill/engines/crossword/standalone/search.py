"""Fitting a fill-in crossword's words into its slots."""

from __future__ import annotations

from collections import defaultdict

from puzzlemill.core.standalone.programs import Solved
from puzzlemill.core.standalone.reading import require
from puzzlemill.engines.crossword.standalone.beliefs import Beliefs
from puzzlemill.engines.crossword.standalone.rules import BLANK, FillIn

# A step takes about a tenth of a microsecond. Steps, unlike time, are the same on every machine.
MOST_STEPS, STEPS_PER_CELL = 15_000_000, 15

FIRST_PATIENCE, SWEEPS = 20, 6


class Search:
    """Backtracking with arc consistency, dom/wdeg and restarts, trying the likeliest word first.

    A set of words is an integer with a bit for each. A slot's *domain* is the set that may yet fit.
    """

    def __init__(self, puzzle: FillIn) -> None:
        self.puzzle, slots = puzzle, puzzle.slots
        of_length: dict[int, int] = defaultdict(int)
        having: dict[tuple[int, int], dict[str, int]] = defaultdict(dict)
        for number, word in enumerate(puzzle.words):
            of_length[len(word)] |= 1 << number
            for place, letter in enumerate(word):
                letters = having[len(word), place]
                letters[letter] = letters.get(letter, 0) | 1 << number

        self.start = [of_length[len(cells)] for cells in slots]
        self.rivals: dict[int, list[int]] = defaultdict(list)
        """The slots of each length, which compete for the same words."""
        through = defaultdict(list)
        for slot, cells in enumerate(slots):
            self.rivals[len(cells)].append(slot)
            for place, cell in enumerate(cells):
                letters = having[len(cells), place]
                through[cell].append((slot, letters))
                if puzzle.grid[cell] != BLANK:
                    self.start[slot] &= letters.get(puzzle.grid[cell], 0)

        self.crossings: list[list[tuple[int, list[tuple[int, int]]]]] = [[] for _ in slots]
        """The slots that cross each slot and, for each letter, the words of both that have it."""
        self.steps = STEPS_PER_CELL * len(puzzle.grid)
        for pair in through.values():
            if len(pair) == 2:
                for (slot, own), (other, theirs) in (pair, pair[::-1]):
                    shared = [(own[letter], theirs[letter]) for letter in own if letter in theirs]
                    self.crossings[slot].append((other, shared))
                    self.steps += len(own)
        self.lengths = list(map(len, slots))
        self.failures = [1 + len(crossings) ** 2 for crossings in self.crossings]
        """How often each slot was at a dead end, with a head start for those that cross many."""

    def run(self) -> list[int]:
        """The one word of each slot, as a set. A restart has better beliefs and more patience."""
        domains = self.start
        require(self.propagate(domains, list(range(len(domains)))), "The words must fit the grid.")
        beliefs, patience = Beliefs(self.puzzle, list(map(members, domains))), FIRST_PATIENCE
        while True:
            for _ in range(SWEEPS):
                self.steps += beliefs.sweep()
            fill = self.descend(domains[:], beliefs, patience)
            if fill:
                return fill
            patience += patience // 2

    def descend(self, domains: list[int], beliefs: Beliefs, patience: int) -> list[int] | None:
        """Depth-first search, which gives up after `patience` dead ends."""
        untried = []
        while True:
            undecided = [slot for slot, words in enumerate(domains) if words & (words - 1)]
            if not undecided:
                return domains
            self.steps += len(domains) + 4 * len(undecided)
            slot = min(undecided, key=lambda at: bin(domains[at]).count("1") / self.failures[at])
            word = 1 << max(members(domains[slot]), key=beliefs.chances[slot].__getitem__)
            without = domains[:]
            domains[slot], without[slot] = word, domains[slot] ^ word
            untried.append((without, slot))
            while not self.propagate(domains, [slot]):
                require(untried, "The words must fit the grid.")
                patience -= 1
                if not patience:
                    return None
                domains, slot = untried.pop()

    def propagate(self, domains: list[int], changed: list[int]) -> bool:
        """Narrow the domains as far as the changed ones imply. False if that leaves no fill."""
        while changed:
            require(self.steps <= MOST_STEPS, "The search for a fill is too long.")
            queue, lengths = dict.fromkeys(changed), set()
            while queue:
                slot = next(iter(queue))
                del queue[slot]
                words = domains[slot]
                lengths.add(self.lengths[slot])
                for other, shared in self.crossings[slot]:
                    self.steps += 3 + len(shared)
                    allowed = 0
                    for own, theirs in shared:
                        if own & words:
                            allowed |= theirs
                    if domains[other] & ~allowed:
                        domains[other] &= allowed
                        queue[other] = None
                        if not domains[other]:
                            self.failures[slot] += 1
                            self.failures[other] += 1
                            return False
            changed = []
            for length in sorted(lengths):
                if not self.share_out(domains, self.rivals[length], changed):
                    return False
        return True

    def share_out(self, domains: list[int], rivals: list[int], changed: list[int]) -> bool:
        """Each word is used once: a placed word fits no other slot, and each needs some slot."""
        self.steps += 5 * len(rivals)
        placed = once = twice = 0
        for slot in rivals:
            words = domains[slot]
            if not words & (words - 1):
                if not words or words & placed:
                    self.failures[slot] += 1
                    return False
                placed |= words
            twice |= once & words
            once |= words
        for slot in rivals:
            words = domains[slot]
            if words & (words - 1):
                domains[slot] = words & ~twice or words & ~placed
                if domains[slot] != words:
                    changed.append(slot)
        return bin(once).count("1") == len(rivals)


def members(words: int) -> list[int]:
    numbers = []
    while words:
        numbers.append(words.bit_length() - 1)
        words ^= 1 << numbers[-1]
    return numbers


def solve_fill_in(puzzle: FillIn) -> Solved:
    search, grid, cols = Search(puzzle), puzzle.grid[:], puzzle.board.cols
    for cells, word in zip(puzzle.slots, search.run()):
        for cell, letter in zip(cells, puzzle.words[word.bit_length() - 1]):
            grid[cell] = letter
    rows = (" ".join(grid[first : first + cols]) for first in range(0, len(grid), cols))
    answer = "\n".join(rows)
    # Counting the answer's bytes keeps a file of long letters within the limit on output.
    return Solved(answer, work=search.steps + 2 * len(answer.encode()))
