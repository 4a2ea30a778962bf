"""Backtracking that maintains arc consistency, and branches on one letter at a time.

A letter rules out a whole family of words at once, so a dead end is proved far sooner than by
trying words. The search picks a slot by dom/wdeg (the fewest words, divided by how often its cells
have caused a failure), and in it the cell whose crossing slot is tightest. It tries the letter that
`beliefs` favour, with some noise. On a grid of several regions, it restarts after a number of
failures that grows geometrically.

Each cell tries first the letter that it last had (phase saving), except near where the search was
stuck. So a restart keeps the corners that were done, and banning a word changes only its own.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import borrowing_kernel, inner_kernel
from puzzlemill.core.stream import Stream, below, next_word
from puzzlemill.engines.crossword.bits import ONE, ZERO, Bits, bit, popcount, trailing_zeros
from puzzlemill.engines.crossword.lexicon import Lexicon, log16
from puzzlemill.engines.crossword.newspaper.beliefs import (
    Beliefs,
    beliefs_of,
    quick_log16,
    update_beliefs,
)
from puzzlemill.engines.crossword.newspaper.propagation import (
    NONE,
    Network,
    State,
    network_of,
    propagate,
    restrict,
    state_of,
)
from puzzlemill.engines.crossword.slots import Numbers, Slot
from puzzlemill.words.word_list import Entry

Letters: TypeAlias = Iterable[tuple[int, str]]
"""Cells, each with its letter."""
Checkpoint: TypeAlias = tuple[Numbers, Bits, bool]

ALWAYS = 1 << 16
"""The chance of something certain."""

_FILLED, _IMPOSSIBLE, _GAVE_UP = range(3)
_WIDEST_FORGETTING = 3
_FIRST_LIMIT = 50
_SWEEPS = 3
_PROBING_WORK = 2_000_000
_ONE_REGION = 16
_UNCROSSED = 1 << 30


class _Trail(NamedTuple):
    choices: Numbers
    """For each depth, the slot, place and digit that were tried."""
    saved: Numbers
    """For each joint, the digit to try first, or `NONE`."""
    is_undecided: NDArray[np.bool_]
    """For each joint, whether the last descent stopped before it had one digit."""
    supports: Numbers
    """Scratch: each digit's weight in the two slots at one joint."""


class Search:
    """The search for one grid's fill. Words are known by the lexicon's numbers."""

    def __init__(self, lexicon: Lexicon, slots: Sequence[Slot], given: Mapping[int, str]) -> None:
        self._lexicon, self.slots = lexicon, slots
        self._owners = {
            cell: (number, index)
            for number, slot in enumerate(slots)
            for index, cell in enumerate(slot.cells)
        }
        base = lexicon.index.having.shape[1]
        self._network = network = network_of(lexicon, slots)
        self._state = state = state_of(network, base)
        self._beliefs = beliefs_of(network, base, lexicon.index.merits // 2)
        self._trail = _Trail(
            np.empty((len(state.counts), 3), np.int64),
            np.full(len(state.failures), NONE, np.int64),
            np.zeros(len(state.failures), np.bool_),
            np.empty((2, base), np.int64),
        )
        stuck = self._write(given.items())
        self.stuck = None if stuck == NONE else slots[stuck]
        """A slot that no word fits, if arc consistency alone shows that."""
        self.impossible = self.stuck is not None

    @property
    def work(self) -> int:
        return int(self._state.work[0])

    def likelihood(self, slot: int, entry: Entry) -> int:
        """A logarithm of how likely an entry is believed to be in a slot, plus a constant."""
        network, weights = self._network, self._weights(slot)
        likeliest = network.digits[network.firsts[slot] + self._words(slot)[weights.argmax()]]
        places, messages = np.arange(network.widths[slot]), self._beliefs.messages[slot]
        own = messages[places, self._lexicon.digits_of(entry.cells)].sum()
        return int(own - messages[places, likeliest[places]].sum()) - log16(int(weights.sum()))

    @property
    def hardest_cell(self) -> int:
        """The cell that has caused most failures."""
        if self.stuck:
            return self.stuck.cells[len(self.stuck.cells) // 2]
        return int(self._state.failures.argmax()) // self._lexicon.places_a_cell

    def trouble_across(self, slot: int) -> int:
        """How many failures there have been along the slots that cross this one."""
        network = self._network
        joints = network.joints[network.crossers[slot][network.crossers[slot] != NONE]]
        return int((self._state.failures[joints[joints != NONE]] - 1).sum())

    def try_writing(self, letters: Letters, stream: Stream) -> bool:
        """Write some letters in for good, unless a short search proves that they leave no fill."""
        before = self.checkpoint()
        self.impossible = self._write(letters) != NONE
        self.fill(self.work + _PROBING_WORK, 0, stream)
        self._trail.saved.fill(NONE)
        if not self.impossible:
            return True
        self.rewind(before)
        return False

    def checkpoint(self) -> Checkpoint:
        return self._state.counts[0].copy(), self._state.allowed[0].copy(), self.impossible

    def rewind(self, checkpoint: Checkpoint) -> None:
        """Give back every word and letter lost since. Saved letters and failure counts stay."""
        self._state.counts[0], self._state.allowed[0], self.impossible = checkpoint

    def ban(self, is_banned: NDArray[np.bool_]) -> None:
        """Take some of the lexicon's words away from every slot."""
        self._keep(
            ~is_banned[first + self._words(slot)] for slot, first in enumerate(self._network.firsts)
        )

    def narrow(self, ratio: int) -> None:
        """Drop from each slot the words that are `ratio` times less likely than its mean."""
        weights = map(self._weights, range(len(self.slots)))
        self._keep(each * len(each) * ratio >= each.sum() for each in weights)

    def update_beliefs(self, sweeps: int = _SWEEPS) -> None:
        if not self.impossible:
            update_beliefs(self._network, self._state, self._beliefs, sweeps)

    def chances(self) -> Numbers:
        """How likely each word of the lexicon is believed to be in the fill, out of `ALWAYS`."""
        chances = np.zeros(len(self._network.digits), np.int64)
        for slot, first in enumerate(self._network.firsts):
            weights = self._weights(slot)
            chances[first + self._words(slot)] += weights * ALWAYS // max(1, weights.sum())
        return chances

    def fill(self, budget: int, noise: int, stream: Stream) -> list[int] | None:
        """A word for each slot, or None if that is `impossible` or the work passes the budget.

        With a `noise` of 16, a letter that is twice as likely is tried first twice as often. With
        less, the search keeps closer to its beliefs, and finds fewer different fills sooner.
        """
        network, state = self._network, self._state
        limit = budget if is_one_region(self.slots) else _FIRST_LIMIT
        while not self.impossible and self.work < budget:
            earlier = state.failures.copy()
            outcome = _descend(
                network, state, self._beliefs, self._trail, limit, budget, noise, stream
            )
            if outcome == _FILLED:
                return [*map(int, network.firsts + state.words[network.bounds[:-1]])]
            self.impossible = outcome == _IMPOSSIBLE
            self._forget_around(state.failures > earlier, 1 + below(stream, _WIDEST_FORGETTING))
            limit += limit // 8
        return None

    def _forget_around(self, has_failed: NDArray[np.bool_], reach: int) -> None:
        """Drop the saved letters within `reach` slots of the empty cells that caused failures."""
        joints, saved = self._network.joints, self._trail.saved
        # The last element is where `NONE` points.
        is_near = np.append(has_failed & self._trail.is_undecided, False)
        for _ in range(reach):
            is_near[joints[is_near[joints].any(axis=1)]] = True
            is_near[NONE] = False
        saved[is_near[:-1]] = NONE

    def _words(self, slot: int) -> Numbers:
        """Those that are possible before any choice is made, by the slot's numbers."""
        start = self._network.bounds[slot]
        return self._state.words[start : start + self._state.counts[0, slot]].astype(np.int64)

    def _weights(self, slot: int) -> Numbers:
        weights: NDArray[np.int32] = self._beliefs.weights[self._network.bounds[slot] :]
        return weights[self._words(slot)].astype(np.int64)

    def _keep(self, masks: Iterable[NDArray[np.bool_]]) -> None:
        if self.impossible:
            return
        state = self._state
        for slot, mask in enumerate(masks):
            if not mask.all():
                words, start = self._words(slot), self._network.bounds[slot]
                state.words[start : start + len(words)] = np.append(words[mask], words[~mask])
                state.counts[0, slot], state.queued[slot] = mask.sum(), True
        self.impossible = propagate(self._network, state, 0) != NONE

    def _write(self, letters: Letters) -> int:
        lexicon, network = self._lexicon, self._network
        for cell, letter in letters:
            if cell in self._owners:
                slot, index = self._owners[cell]
                is_known = letter in lexicon.alphabet
                sets = ONE << lexicon.digits_of([letter]).astype(np.uint64) if is_known else [ZERO]
                for place, digits in enumerate(sets, index * lexicon.places_a_cell):
                    restrict(network, self._state, 0, slot, place, digits)
        return propagate(network, self._state, 0)


def is_one_region(slots: Sequence[Slot]) -> bool:
    """Whether a grid is so small that a restart would only search the same ground again."""
    return len(slots) <= _ONE_REGION


@borrowing_kernel
def _descend(
    network: Network,
    state: State,
    beliefs: Beliefs,
    trail: _Trail,
    limit: int,
    budget: int,
    noise: int,
    stream: Stream,
) -> int:
    """Search until `limit` failures. If `_FILLED`, each slot's word is first in its array."""
    depth = int(np.int64(0))  # A literal would have every kernel below compiled twice.
    while True:
        slot = _choose_slot(network, state, depth)
        if slot == NONE or limit <= 0 or state.work[0] >= budget:
            for joint, digits in enumerate(state.allowed[depth]):
                trail.is_undecided[joint] = popcount(digits) > 1
                if popcount(digits) == 1:
                    trail.saved[joint] = trailing_zeros(digits)
            return _FILLED if slot == NONE else _GAVE_UP
        place = _choose_place(network, state, depth, slot)
        digit = trail.saved[network.joints[slot, place]]
        if digit == NONE or not state.allowed[depth, network.joints[slot, place]] & bit(digit):
            digit = _choose_digit(network, state, beliefs, trail, depth, slot, place, noise, stream)
        trail.choices[depth, 0], trail.choices[depth, 1] = slot, place
        trail.choices[depth, 2] = digit
        depth += 1
        for other, count in enumerate(state.counts[depth - 1]):
            state.counts[depth, other] = count
        for joint, digits in enumerate(state.allowed[depth - 1]):
            state.allowed[depth, joint] = digits
        restrict(network, state, depth, slot, place, bit(digit))
        while propagate(network, state, depth) != NONE:
            if depth == 0:
                return _IMPOSSIBLE
            depth, limit = depth - 1, limit - 1
            choice = trail.choices[depth]
            restrict(network, state, depth, choice[0], choice[1], ~bit(choice[2]))


@inner_kernel
def _choose_slot(network: Network, state: State, depth: int) -> int:
    """Dom/wdeg: the undecided slot with the fewest words for its undecided cells' failures."""
    best, best_count, best_weight = NONE, 1, 0
    for slot, count in enumerate(state.counts[depth]):
        if count > 1:
            weight = 0
            for joint in network.joints[slot, : network.widths[slot]]:
                weight += state.failures[joint] * (popcount(state.allowed[depth, joint]) > 1)
            if count * best_weight < best_count * weight:
                best, best_count, best_weight = slot, count, weight
    return best


@inner_kernel
def _choose_place(network: Network, state: State, depth: int, slot: int) -> int:
    """The undecided place whose crossing slot has the fewest words for the failures there."""
    best, best_count, best_weight = NONE, 1, 0
    for place in range(network.widths[slot]):
        joint, crosser = network.joints[slot, place], network.crossers[slot, place]
        count = _UNCROSSED if crosser == NONE else state.counts[depth, crosser]
        is_undecided = popcount(state.allowed[depth, joint]) > 1
        if is_undecided and count * best_weight < best_count * state.failures[joint]:
            best, best_count, best_weight = place, count, state.failures[joint]
    return best


@inner_kernel
def _choose_digit(
    network: Network,
    state: State,
    beliefs: Beliefs,
    trail: _Trail,
    depth: int,
    slot: int,
    place: int,
    noise: int,
    stream: Stream,
) -> int:
    """The digit with the greatest product of its weights in both slots, and of some noise."""
    digits = state.allowed[depth, network.joints[slot, place]]
    messages = beliefs.messages[slot, place]
    others = messages
    trail.supports.fill(0)
    for supports in trail.supports:
        if slot != NONE:
            start, first = network.bounds[slot], network.firsts[slot]
            others = beliefs.messages[slot, place]
            for word in state.words[start : start + state.counts[depth, slot]]:
                supports[network.digits[first + word, place]] += beliefs.weights[start + word]
            state.work[0] += state.counts[depth, slot]
            slot, place = network.crossers[slot, place], network.crosser_places[slot, place]
    best, best_value = NONE, -(1 << 30)
    while digits:
        digit, bits = trailing_zeros(digits), next_word(stream)
        digits &= digits - ONE
        value = (16 * trailing_zeros(bits) + np.int64(bits >> np.uint64(60))) * noise // 16
        value += quick_log16(trail.supports[0, digit]) + quick_log16(trail.supports[1, digit])
        # Each slot's weights already hold the other's opinion of the digit.
        value -= messages[digit] + others[digit]
        if value > best_value:
            best, best_value = digit, value
    return best
