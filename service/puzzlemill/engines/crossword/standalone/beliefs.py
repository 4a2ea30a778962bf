"""Estimating which word each slot has, so that the search can try that one first."""

from __future__ import annotations

from collections import Counter, defaultdict
from math import fsum, sqrt
from typing import TypeVar

from puzzlemill.engines.crossword.standalone.rules import FillIn

Choice = TypeVar("Choice")

# These keep a chance from reaching 0 or 1, at which it could not be divided out again.
TINY, MOST_ODDS = 1e-9, 1e6


class Beliefs:
    """Belief propagation: a slot hears from those that cross it, and those that want its words.

    All its arithmetic is rounded exactly, so every machine and every Python takes the same steps.
    """

    def __init__(self, puzzle: FillIn, candidates: list[list[int]]) -> None:
        self.words = puzzle.words
        self.chances = [dict.fromkeys(words, 1.0) for words in candidates]
        """For each slot, how likely each of its words is."""
        self.claims = [dict.fromkeys(words, 1.0) for words in candidates]
        """For each slot and word, the odds that it would be there if no other slot wanted it."""
        wanted = Counter(word for words in candidates for word in words)
        self.demand = {word: float(slots) for word, slots in wanted.items()}
        """For each word, the sum of the claims on it."""
        uses = Counter(cell for cells in puzzle.slots for cell in cells)
        self.crossed = [
            [(place, cell) for place, cell in enumerate(cells) if uses[cell] == 2]
            for cells in puzzle.slots
        ]
        self.offers: dict[int, dict[int, dict[str, float]]] = defaultdict(dict)
        """For each crossed cell and each slot through it, how the slot weighs its letters."""

    def sweep(self) -> int:
        """Update every slot once. Returns the steps that this took."""
        steps = 0
        for slot, crossed in enumerate(self.crossed):
            self.update(slot)
            steps += len(self.chances[slot]) * (10 + 6 * len(crossed))
        return steps

    def update(self, slot: int) -> None:
        claims = self.claims[slot]
        others_claims = {word: TINY + max(0.0, self.demand[word] - claims[word]) for word in claims}
        heard = {
            place: offer
            for place, cell in self.crossed[slot]
            for other, offer in self.offers[cell].items()
            if other != slot
        }
        weights = {word: 1 / others_claims[word] for word in claims}
        for place, offer in heard.items():
            weights = as_chances(
                {
                    word: weight * (TINY + offer.get(self.words[word][place], 0.0))
                    for word, weight in weights.items()
                }
            )
        chances = self.chances[slot] = as_chances(weights)
        for place, cell in self.crossed[slot]:
            letters: dict[str, float] = defaultdict(float)
            for word, chance in chances.items():
                letters[self.words[word][place]] += chance
            if place in heard:  # A slot does not tell another what it heard from that one.
                for letter in letters:
                    letters[letter] /= TINY + heard[place].get(letter, 0.0)
            self.offers[cell][slot] = as_chances(letters)
        for word, chance in chances.items():
            odds = min(MOST_ODDS, others_claims[word] * chance / (1 + TINY - chance))
            damped = sqrt(odds * claims[word])
            self.demand[word] += damped - claims[word]
            claims[word] = damped


def as_chances(weights: dict[Choice, float]) -> dict[Choice, float]:
    total = fsum(weights.values())
    return {choice: weight / total for choice, weight in weights.items()}
