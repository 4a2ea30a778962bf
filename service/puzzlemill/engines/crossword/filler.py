"""The filler of `dense`: backtracking that maintains arc consistency, and branches on words.

Each slot keeps the set of words that could still go in it, and each place (a cell, or one digit of
a cell: see `lexicon`) the set of digits. The two prune each other until nothing changes. The search
picks a slot by dom/wdeg: the fewest words, divided by how often its crossings have caused a
failure. It tries the word that leaves the crossing slots most choice. One bad word early on can
trap a search, so it restarts after a number of failures that grows geometrically, and keeps the
weights that it has learnt.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import borrowing_kernel, inner_kernel
from puzzlemill.core.stream import Stream, next_word
from puzzlemill.engines.crossword.bits import (
    ALL,
    LIMB,
    ONE,
    ZERO,
    Bits,
    bit,
    popcount,
    trailing_zeros,
)
from puzzlemill.engines.crossword.lexicon import Index, Lexicon, log16
from puzzlemill.engines.crossword.slots import Numbers, Slot
from puzzlemill.words.word_list import Entry

MAX_MEMORY = 2**30

_NONE = -1
_IMPOSSIBLE, _GAVE_UP = -1, -2
_FIRST_LIMIT = 50
_LOGS = np.array([log16(count) for count in range(1024)])
_REVISION_WORK = 64
"""Work is counted in steps of about one limb, so that a budget is much the same time anywhere."""


class _Network(NamedTuple):
    """The constraint network. A joint is a place's number in the whole grid, so two slots that
    cross have one in common."""

    ways: Numbers
    widths: Numbers
    joints: Numbers
    """`joints[slot, place]`."""
    crossers: Numbers
    """`crossers[slot, place]` is the other slot there, or `_NONE`."""
    first_limbs: Numbers
    """Where in the index the words of each slot's length begin."""
    bounds: Numbers
    """Where in a row of `candidates` each slot's set begins, and at the end the row's length."""


class _State(NamedTuple):
    """The first four arrays have a row for each depth of the search."""

    candidates: Bits
    allowed: Bits
    counts: Numbers
    choices: Numbers
    """The slot and word that were tried."""
    lost: Bits
    """`lost[way, joint]`: digits ruled out since the slot running that way was last revised."""
    queued: NDArray[np.bool_]
    """For each slot, whether it needs revising."""
    weights: Numbers
    """For each joint, how often a change there has left a slot with no word."""
    live: Numbers
    """Scratch: the limbs of one slot that are not empty."""
    supports: Numbers
    """Scratch: for each place and digit of one slot, the logarithm of the crosser's words."""
    work: Numbers


class Filler:
    """One search. `given` holds the letters of any cells that are fixed."""

    def __init__(self, lexicon: Lexicon, slots: Sequence[Slot], given: Mapping[int, str]) -> None:
        self._lexicon, self._slots = lexicon, slots
        self._network = _network_of(lexicon, slots)
        self._state = _state_of(lexicon, slots, self._network)
        for cell in given.keys() & {cell for slot in slots for cell in slot.cells}:
            self._fix_letter(cell, given[cell])
        stuck = _propagate(lexicon.index, self._network, self._state, 0)
        self.stuck = None if stuck == _NONE else slots[stuck]
        """A slot that no word fits, if arc consistency alone shows that."""
        self.impossible = self.stuck is not None

    @property
    def work(self) -> int:
        return int(self._state.work[0])

    @property
    def furthest_percent(self) -> int:
        """The largest share of the slots that a depth of the search has left with one word."""
        return 100 * int((self._state.counts == 1).sum(axis=1).max()) // len(self._slots)

    def fill(self, budget: int, stream: Stream) -> list[Entry] | None:
        """A word for each slot, or None if that is `impossible` or the work passes the budget."""
        limit = _FIRST_LIMIT
        while not self.impossible and self.work < budget:
            depth = _search(self._lexicon.index, self._network, self._state, limit, budget, stream)
            if depth >= 0:
                return [self._entry(depth, number) for number in range(len(self._slots))]
            self.impossible = depth == _IMPOSSIBLE
            limit += limit // 8
        return None

    def _fix_letter(self, cell: int, letter: str) -> None:
        lexicon, state = self._lexicon, self._state
        joints = slice(cell * lexicon.places_a_cell, (cell + 1) * lexicon.places_a_cell)
        is_known = letter in lexicon.alphabet
        only = ONE << lexicon.digits_of([letter]).astype(np.uint64) if is_known else ZERO
        state.lost[:, joints] = state.allowed[0, joints] & ~only
        state.allowed[0, joints] = only

    def _entry(self, depth: int, slot: int) -> Entry:
        word = _first_word(self._network, self._state, depth, slot)
        return self._lexicon.entry(len(self._slots[slot].cells), word)


def memory_for(lexicon: Lexicon, slots: Sequence[Slot]) -> int:
    """The bytes that a search's sets of words could come to."""
    return 8 * (len(slots) + 1) * sum(len(lexicon.limbs[len(slot.cells)]) for slot in slots)


def _network_of(lexicon: Lexicon, slots: Sequence[Slot]) -> _Network:
    places = lexicon.places_a_cell
    lengths = [len(slot.cells) for slot in slots]
    owners = {(cell, slot.way): number for number, slot in enumerate(slots) for cell in slot.cells}
    cells, crossers = np.full((2, len(slots), max(lengths)), _NONE, np.int64)
    for number, slot in enumerate(slots):
        cells[number, : len(slot.cells)] = slot.cells
        crossers[number, : len(slot.cells)] = [
            owners.get((cell, slot.way ^ 1), _NONE) for cell in slot.cells
        ]
    return _Network(
        ways=np.array([slot.way for slot in slots]),
        widths=np.array(lengths) * places,
        joints=(cells[..., np.newaxis] * places + np.arange(places)).reshape(len(slots), -1),
        crossers=crossers.repeat(places, axis=1),
        first_limbs=np.array([lexicon.limbs[length].start for length in lengths]),
        bounds=np.cumsum([0, *(len(lexicon.limbs[length]) for length in lengths)]),
    )


def _state_of(lexicon: Lexicon, slots: Sequence[Slot], network: _Network) -> _State:
    depths, joints, base = len(slots) + 1, network.joints.max() + 1, lexicon.index.having.shape[1]
    candidates = np.empty((depths, network.bounds[-1]), np.uint64)
    candidates[0] = ALL
    unused = [-lexicon.count(len(slot.cells)) % LIMB for slot in slots]
    candidates[0, network.bounds[1:] - 1] >>= np.array(unused, np.uint64)
    return _State(
        candidates=candidates,
        allowed=np.full((depths, joints), ALL >> np.uint64(LIMB - base)),
        counts=np.zeros((depths, len(slots)), np.int64),
        choices=np.empty((depths, 2), np.int64),
        lost=np.zeros((2, joints), np.uint64),
        queued=np.ones(len(slots), np.bool_),
        weights=np.ones(joints, np.int64),
        live=np.empty(network.bounds[-1], np.int64),
        supports=np.empty((network.widths.max(), base), np.int64),
        work=np.zeros(1, np.int64),
    )


@borrowing_kernel
def _search(
    index: Index, network: _Network, state: _State, limit: int, budget: int, stream: Stream
) -> int:
    """The depth at which every slot has one word left, `_IMPOSSIBLE` or `_GAVE_UP`."""
    depth = int(np.int64(0))  # A literal would have every kernel below compiled twice.
    while True:
        slot = _choose_slot(network, state, depth)
        if slot == _NONE:
            return depth
        if limit <= 0 or state.work[0] >= budget:
            return _GAVE_UP
        word = _choose_word(index, network, state, depth, slot, stream)
        state.choices[depth, 0], state.choices[depth, 1] = slot, word
        depth += 1
        _assign(network, state, depth, slot, word)
        while _propagate(index, network, state, depth) != _NONE:
            if depth == 0:
                return _IMPOSSIBLE
            depth, limit = depth - 1, limit - 1
            _rule_out(network, state, depth, state.choices[depth, 0], state.choices[depth, 1])


@inner_kernel
def _choose_slot(network: _Network, state: _State, depth: int) -> int:
    """Dom/wdeg: the undecided slot with the fewest words for its undecided crossings' weight."""
    best, best_count, best_weight = _NONE, 1, 0
    for slot, count in enumerate(state.counts[depth]):
        if count > 1:
            weight = 1
            for place in range(network.widths[slot]):
                crosser = network.crossers[slot, place]
                if crosser != _NONE and state.counts[depth, crosser] > 1:
                    weight += state.weights[network.joints[slot, place]]
            if count * best_weight < best_count * weight:
                best, best_count, best_weight = slot, count, weight
    return best


@inner_kernel
def _choose_word(
    index: Index, network: _Network, state: _State, depth: int, slot: int, stream: Stream
) -> int:
    """The word with the best sum of its merit, its support in crossing slots and some noise."""
    for place in range(network.widths[slot]):
        _count_supports(index, network, state, depth, slot, place)
    best, best_value = _NONE, -1
    for limb, words in enumerate(
        state.candidates[depth, network.bounds[slot] : network.bounds[slot + 1]]
    ):
        while words:
            word = (network.first_limbs[slot] + limb) * LIMB + trailing_zeros(words)
            words &= words - ONE
            value = index.merits[word] + _jitter(stream)
            for place in range(network.widths[slot]):
                value += state.supports[place, index.digits[word, place]]
            if value > best_value:
                best, best_value = word, value
    state.work[0] += state.counts[depth, slot]
    return best


@inner_kernel
def _jitter(stream: Stream) -> int:
    """Noise under which a word that is worth one bit more is twice as likely to be chosen."""
    noise = next_word(stream)
    return 16 * trailing_zeros(noise) + int(np.int64(noise >> np.uint64(60)))


@inner_kernel
def _count_supports(
    index: Index, network: _Network, state: _State, depth: int, slot: int, place: int
) -> None:
    joint, crosser = network.joints[slot, place], network.crossers[slot, place]
    digits = state.allowed[depth, joint]
    state.supports[place].fill(0)
    if crosser == _NONE or popcount(digits) == 1:
        return
    its_place = 0
    while network.joints[crosser, its_place] != joint:
        its_place += 1
    while digits:
        digit, count = trailing_zeros(digits), 0
        digits &= digits - ONE
        having = index.having[its_place, digit, network.first_limbs[crosser] :]
        for limb, words in enumerate(
            state.candidates[depth, network.bounds[crosser] : network.bounds[crosser + 1]]
        ):
            count += popcount(words & having[limb])
        state.supports[place, digit] = _LOGS[min(count, len(_LOGS) - 1)]


@inner_kernel
def _assign(network: _Network, state: _State, depth: int, slot: int, word: int) -> None:
    """Make this depth a copy of the one above, but with a word in a slot."""
    _copy(state.candidates[depth - 1], state.candidates[depth])
    _copy(state.allowed[depth - 1], state.allowed[depth])
    _copy(state.counts[depth - 1], state.counts[depth])
    candidates = state.candidates[depth, network.bounds[slot] : network.bounds[slot + 1]]
    candidates.fill(ZERO)
    candidates[word // LIMB - network.first_limbs[slot]] = bit(word)
    state.queued[slot] = True
    state.work[0] += network.bounds[-1] // 8


@inner_kernel
def _rule_out(network: _Network, state: _State, depth: int, slot: int, word: int) -> None:
    limb = network.bounds[slot] + word // LIMB - network.first_limbs[slot]
    if state.candidates[depth, limb] & bit(word):
        state.candidates[depth, limb] ^= bit(word)
        state.queued[slot] = True


@borrowing_kernel
def _propagate(index: Index, network: _Network, state: _State, depth: int) -> int:
    """Revise queued slots, smallest first. Returns one that runs out of words, or `_NONE`."""
    counts = state.counts[depth]
    while True:
        slot = _NONE
        for other, queued in enumerate(state.queued):
            if queued and (slot == _NONE or counts[other] < counts[slot]):
                slot = other
        if slot == _NONE:
            return _NONE
        state.queued[slot] = False
        count, live = _prune_words(index, network, state, depth, slot)
        if count == 0:
            state.queued.fill(False)
            state.lost.fill(ZERO)
            return slot
        if count != counts[slot]:
            counts[slot] = count
            _prune_digits(index, network, state, depth, slot, live)
            if count == 1:
                _forbid_repeats(network, state, depth, slot)


@inner_kernel
def _prune_words(
    index: Index, network: _Network, state: _State, depth: int, slot: int
) -> tuple[int, int]:
    """Drop a slot's words that need a lost digit. Returns the counts of words and limbs left."""
    candidates, live = state.candidates[depth, network.bounds[slot] : network.bounds[slot + 1]], 0
    for limb, words in enumerate(candidates):
        state.live[live] = limb
        live += words != ZERO
    state.work[0] += _REVISION_WORK + 4 * live
    lost = state.lost[network.ways[slot]]
    for place, joint in enumerate(network.joints[slot, : network.widths[slot]]):
        # One pass keeps the only digit left, where dropping would take a pass for each.
        keeping = lost[joint] != ZERO and popcount(state.allowed[depth, joint]) == 1
        digits, flip = (state.allowed[depth, joint], ZERO) if keeping else (lost[joint], ALL)
        while digits:
            having = index.having[place, trailing_zeros(digits), network.first_limbs[slot] :]
            digits &= digits - ONE
            for limb in state.live[:live]:
                candidates[limb] &= having[limb] ^ flip
    count, still_live = 0, 0
    for limb in state.live[:live]:
        state.live[still_live] = limb
        still_live += candidates[limb] != ZERO
        count += popcount(candidates[limb])
    for joint in network.joints[slot, : network.widths[slot]]:
        state.weights[joint] += count == 0 and lost[joint] != ZERO
        lost[joint] = ZERO
    return count, still_live


@inner_kernel
def _prune_digits(
    index: Index, network: _Network, state: _State, depth: int, slot: int, live: int
) -> None:
    """Drop the digits that none of a slot's words has, and queue the slots that cross there."""
    candidates = state.candidates[depth, network.bounds[slot] : network.bounds[slot + 1]]
    for place, joint in enumerate(network.joints[slot, : network.widths[slot]]):
        digits, unused = state.allowed[depth, joint], ZERO
        if network.crossers[slot, place] == _NONE or popcount(digits) == 1:
            continue
        while digits:
            digit = trailing_zeros(digits)
            digits &= digits - ONE
            having = index.having[place, digit, network.first_limbs[slot] :]
            for limb in state.live[:live]:
                if candidates[limb] & having[limb]:
                    break
            else:
                unused |= bit(digit)
        if unused:
            state.allowed[depth, joint] ^= unused
            state.lost[network.ways[slot] ^ 1, joint] |= unused
            state.queued[network.crossers[slot, place]] = True


@inner_kernel
def _forbid_repeats(network: _Network, state: _State, depth: int, slot: int) -> None:
    """Take a slot's only word away from all the others."""
    word = _first_word(network, state, depth, slot)
    for other, width in enumerate(network.widths):
        if width == network.widths[slot] and other != slot:
            _rule_out(network, state, depth, other, word)


@borrowing_kernel
def _first_word(network: _Network, state: _State, depth: int, slot: int) -> int:
    for limb, words in enumerate(
        state.candidates[depth, network.bounds[slot] : network.bounds[slot + 1]]
    ):
        if words:
            return int((network.first_limbs[slot] + limb) * LIMB + trailing_zeros(words))
    return _NONE


@inner_kernel
def _copy(source: NDArray[Any], target: NDArray[Any]) -> None:
    for place in range(len(source)):
        target[place] = source[place]
