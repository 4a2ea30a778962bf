"""Filling slots from a lexicon.

Every slot keeps the set of words that could still go in it, and every place the set of digits.
Each prunes the other until nothing changes. The search then takes the slot with the fewest words
for the trouble that its crossings have caused, and tries the word that leaves its neighbours most
choice. An early bad word can cost a search for ever, so it starts again whenever it has failed too
often, with a higher limit and all that it has learnt about where the trouble lies.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import borrowing_kernel, inner_kernel
from puzzlemill.core.stream import Stream, next_word
from puzzlemill.engines.crossword.bits import ALL, CHUNK, ONE, ZERO, Bits, bit, lowest, size
from puzzlemill.engines.crossword.lexicon import Index, Lexicon, log16
from puzzlemill.engines.crossword.slots import Numbers, Slot
from puzzlemill.words.word_list import Entry

MAX_MEMORY = 2**30

_NONE = -1
_IMPOSSIBLE, _GAVE_UP = -1, -2
_FIRST_LIMIT = 50
_LOGS = np.array([log16(count) for count in range(1024)])
_REVISION_WORK = 64
"""Work is counted in steps of about one chunk, so that a budget is much the same time anywhere."""


class _Frame(NamedTuple):
    """The slots. A joint is a place in the grid, which crossing slots have in common."""

    ways: Numbers
    widths: Numbers
    joints: Numbers
    """`joints[slot, place]`."""
    crossers: Numbers
    """`crossers[slot, place]` is the other slot there, or `_NONE`."""
    first_chunks: Numbers
    """Where in the index the words of each slot's length begin."""
    bounds: Numbers
    """Where in a row of `candidates` each slot's set begins, and at the end the row's length."""


class _State(NamedTuple):
    """The first four have a row for each depth of the search."""

    candidates: Bits
    allowed: Bits
    counts: Numbers
    choices: Numbers
    """The slot and word that were tried."""
    lost: Bits
    """`lost[way, joint]`: digits ruled out that the slot running that way has yet to hear of."""
    stale: NDArray[np.bool_]
    """For each slot, whether it needs revising."""
    blame: Numbers
    """For each joint, how often a change there has left a slot with no word."""
    live: Numbers
    """Scratch: the chunks of one slot that are not empty."""
    prospects: Numbers
    """Scratch: for each place and digit of one slot, how much choice it leaves the crosser."""
    work: Numbers


class Filler:
    """One search. `given` holds the letters of any cells that are fixed."""

    def __init__(self, lexicon: Lexicon, slots: Sequence[Slot], given: Mapping[int, str]) -> None:
        self._lexicon, self._slots = lexicon, slots
        self._frame = _frame_of(lexicon, slots)
        self._state = _state_of(lexicon, slots, self._frame)
        for cell in given.keys() & {cell for slot in slots for cell in slot.cells}:
            self._give(cell, given[cell])
        stuck = _settle(lexicon.index, self._frame, self._state, 0)
        self.stuck = None if stuck == _NONE else slots[stuck]
        """A slot that no word fits, if that is clear without searching."""
        self.impossible = self.stuck is not None

    @property
    def work(self) -> int:
        return int(self._state.work[0])

    def fill(self, budget: int, stream: Stream) -> list[Entry] | None:
        """A word for each slot, or None if that is `impossible` or the work passes the budget."""
        limit = _FIRST_LIMIT
        while not self.impossible and self.work < budget:
            depth = _descend(self._lexicon.index, self._frame, self._state, limit, budget, stream)
            if depth >= 0:
                return [self._entry(depth, number) for number in range(len(self._slots))]
            self.impossible = depth == _IMPOSSIBLE
            limit += limit // 8
        return None

    def _give(self, cell: int, letter: str) -> None:
        lexicon, state = self._lexicon, self._state
        joints = slice(cell * lexicon.places_a_cell, (cell + 1) * lexicon.places_a_cell)
        is_known = letter in lexicon.alphabet
        only = ONE << lexicon.digits_of([letter]).astype(np.uint64) if is_known else ZERO
        state.lost[:, joints] = state.allowed[0, joints] & ~only
        state.allowed[0, joints] = only

    def _entry(self, depth: int, slot: int) -> Entry:
        word = _first_word(self._frame, self._state, depth, slot)
        return self._lexicon.entry(len(self._slots[slot].cells), word)


def memory_for(lexicon: Lexicon, slots: Sequence[Slot]) -> int:
    """The bytes that a search's sets of words could come to."""
    return 8 * (len(slots) + 1) * sum(len(lexicon.chunks[len(slot.cells)]) for slot in slots)


def _frame_of(lexicon: Lexicon, slots: Sequence[Slot]) -> _Frame:
    places = lexicon.places_a_cell
    lengths = [len(slot.cells) for slot in slots]
    owners = {(cell, slot.way): number for number, slot in enumerate(slots) for cell in slot.cells}
    cells, crossers = np.full((2, len(slots), max(lengths)), _NONE, np.int64)
    for number, slot in enumerate(slots):
        cells[number, : len(slot.cells)] = slot.cells
        crossers[number, : len(slot.cells)] = [
            owners.get((cell, slot.way ^ 1), _NONE) for cell in slot.cells
        ]
    return _Frame(
        ways=np.array([slot.way for slot in slots]),
        widths=np.array(lengths) * places,
        joints=(cells[..., np.newaxis] * places + np.arange(places)).reshape(len(slots), -1),
        crossers=crossers.repeat(places, axis=1),
        first_chunks=np.array([lexicon.chunks[length].start for length in lengths]),
        bounds=np.cumsum([0, *(len(lexicon.chunks[length]) for length in lengths)]),
    )


def _state_of(lexicon: Lexicon, slots: Sequence[Slot], frame: _Frame) -> _State:
    depths, joints, base = len(slots) + 1, frame.joints.max() + 1, lexicon.index.having.shape[1]
    candidates = np.empty((depths, frame.bounds[-1]), np.uint64)
    candidates[0] = ALL
    unused = [-lexicon.count(len(slot.cells)) % CHUNK for slot in slots]
    candidates[0, frame.bounds[1:] - 1] >>= np.array(unused, np.uint64)
    return _State(
        candidates=candidates,
        allowed=np.full((depths, joints), ALL >> np.uint64(CHUNK - base)),
        counts=np.zeros((depths, len(slots)), np.int64),
        choices=np.empty((depths, 2), np.int64),
        lost=np.zeros((2, joints), np.uint64),
        stale=np.ones(len(slots), np.bool_),
        blame=np.ones(joints, np.int64),
        live=np.empty(frame.bounds[-1], np.int64),
        prospects=np.empty((frame.widths.max(), base), np.int64),
        work=np.zeros(1, np.int64),
    )


@borrowing_kernel
def _descend(
    index: Index, frame: _Frame, state: _State, limit: int, budget: int, stream: Stream
) -> int:
    """The depth at which every slot has one word left, `_IMPOSSIBLE` or `_GAVE_UP`."""
    depth = int(np.int64(0))  # A literal would have every kernel below compiled twice.
    while True:
        slot = _tightest(frame, state, depth)
        if slot == _NONE:
            return depth
        if limit <= 0 or state.work[0] >= budget:
            return _GAVE_UP
        word = _most_promising(index, frame, state, depth, slot, stream)
        state.choices[depth, 0], state.choices[depth, 1] = slot, word
        depth += 1
        _assume(frame, state, depth, slot, word)
        while _settle(index, frame, state, depth) != _NONE:
            if depth == 0:
                return _IMPOSSIBLE
            depth, limit = depth - 1, limit - 1
            _rule_out(frame, state, depth, state.choices[depth, 0], state.choices[depth, 1])


@inner_kernel
def _tightest(frame: _Frame, state: _State, depth: int) -> int:
    """The undecided slot with the fewest words for the blame on its undecided crossings."""
    tightest, its_count, its_blame = _NONE, 1, 0
    for slot, count in enumerate(state.counts[depth]):
        if count > 1:
            blame = 1
            for place in range(frame.widths[slot]):
                crosser = frame.crossers[slot, place]
                if crosser != _NONE and state.counts[depth, crosser] > 1:
                    blame += state.blame[frame.joints[slot, place]]
            if count * its_blame < its_count * blame:
                tightest, its_count, its_blame = slot, count, blame
    return tightest


@inner_kernel
def _most_promising(
    index: Index, frame: _Frame, state: _State, depth: int, slot: int, stream: Stream
) -> int:
    """The word with the best sum of its score, its neighbours' prospects and a whim."""
    for place in range(frame.widths[slot]):
        _weigh_prospects(index, frame, state, depth, slot, place)
    best, best_promise = _NONE, -1
    for chunk, words in enumerate(
        state.candidates[depth, frame.bounds[slot] : frame.bounds[slot + 1]]
    ):
        while words:
            word = (frame.first_chunks[slot] + chunk) * CHUNK + lowest(words)
            words &= words - ONE
            promise = index.merits[word] + _jitter(stream)
            for place in range(frame.widths[slot]):
                promise += state.prospects[place, index.digits[word, place]]
            if promise > best_promise:
                best, best_promise = word, promise
    state.work[0] += state.counts[depth, slot]
    return best


@inner_kernel
def _jitter(stream: Stream) -> int:
    """Noise under which a word that promises one bit more is twice as likely to come out best."""
    noise = next_word(stream)
    return 16 * lowest(noise) + int(np.int64(noise >> np.uint64(60)))


@inner_kernel
def _weigh_prospects(
    index: Index, frame: _Frame, state: _State, depth: int, slot: int, place: int
) -> None:
    joint, crosser = frame.joints[slot, place], frame.crossers[slot, place]
    digits = state.allowed[depth, joint]
    state.prospects[place].fill(0)
    if crosser == _NONE or size(digits) == 1:
        return
    its_place = 0
    while frame.joints[crosser, its_place] != joint:
        its_place += 1
    while digits:
        digit, count = lowest(digits), 0
        digits &= digits - ONE
        having = index.having[its_place, digit, frame.first_chunks[crosser] :]
        for chunk, words in enumerate(
            state.candidates[depth, frame.bounds[crosser] : frame.bounds[crosser + 1]]
        ):
            count += size(words & having[chunk])
        state.prospects[place, digit] = _LOGS[min(count, len(_LOGS) - 1)]


@inner_kernel
def _assume(frame: _Frame, state: _State, depth: int, slot: int, word: int) -> None:
    """Make this depth a copy of the one above, but with a word in a slot."""
    _copy(state.candidates[depth - 1], state.candidates[depth])
    _copy(state.allowed[depth - 1], state.allowed[depth])
    _copy(state.counts[depth - 1], state.counts[depth])
    candidates = state.candidates[depth, frame.bounds[slot] : frame.bounds[slot + 1]]
    candidates.fill(ZERO)
    candidates[word // CHUNK - frame.first_chunks[slot]] = bit(word)
    state.stale[slot] = True
    state.work[0] += frame.bounds[-1] // 8


@inner_kernel
def _rule_out(frame: _Frame, state: _State, depth: int, slot: int, word: int) -> None:
    chunk = frame.bounds[slot] + word // CHUNK - frame.first_chunks[slot]
    if state.candidates[depth, chunk] & bit(word):
        state.candidates[depth, chunk] ^= bit(word)
        state.stale[slot] = True


@borrowing_kernel
def _settle(index: Index, frame: _Frame, state: _State, depth: int) -> int:
    """Revise stale slots, smallest first, until none is left. Gives any that runs out of words."""
    counts = state.counts[depth]
    while True:
        slot = _NONE
        for other, stale in enumerate(state.stale):
            if stale and (slot == _NONE or counts[other] < counts[slot]):
                slot = other
        if slot == _NONE:
            return _NONE
        state.stale[slot] = False
        count, live = _prune_words(index, frame, state, depth, slot)
        if count == 0:
            state.stale.fill(False)
            state.lost.fill(ZERO)
            return slot
        if count != counts[slot]:
            counts[slot] = count
            _prune_digits(index, frame, state, depth, slot, live)
            if count == 1:
                _reserve(frame, state, depth, slot)


@inner_kernel
def _prune_words(
    index: Index, frame: _Frame, state: _State, depth: int, slot: int
) -> tuple[int, int]:
    """Drop a slot's words that need a lost digit. Gives how many remain, and in how many chunks."""
    candidates, live = state.candidates[depth, frame.bounds[slot] : frame.bounds[slot + 1]], 0
    for chunk, words in enumerate(candidates):
        state.live[live] = chunk
        live += words != ZERO
    state.work[0] += _REVISION_WORK + 4 * live
    lost = state.lost[frame.ways[slot]]
    for place, joint in enumerate(frame.joints[slot, : frame.widths[slot]]):
        # One pass keeps the only digit left, where dropping would take a pass for each.
        keeping = lost[joint] != ZERO and size(state.allowed[depth, joint]) == 1
        digits, flip = (state.allowed[depth, joint], ZERO) if keeping else (lost[joint], ALL)
        while digits:
            having = index.having[place, lowest(digits), frame.first_chunks[slot] :]
            digits &= digits - ONE
            for chunk in state.live[:live]:
                candidates[chunk] &= having[chunk] ^ flip
    count, still_live = 0, 0
    for chunk in state.live[:live]:
        state.live[still_live] = chunk
        still_live += candidates[chunk] != ZERO
        count += size(candidates[chunk])
    for joint in frame.joints[slot, : frame.widths[slot]]:
        state.blame[joint] += count == 0 and lost[joint] != ZERO
        lost[joint] = ZERO
    return count, still_live


@inner_kernel
def _prune_digits(
    index: Index, frame: _Frame, state: _State, depth: int, slot: int, live: int
) -> None:
    """Drop the digits that none of a slot's words has, and tell the slots that cross there."""
    candidates = state.candidates[depth, frame.bounds[slot] : frame.bounds[slot + 1]]
    for place, joint in enumerate(frame.joints[slot, : frame.widths[slot]]):
        digits, unused = state.allowed[depth, joint], ZERO
        if frame.crossers[slot, place] == _NONE or size(digits) == 1:
            continue
        while digits:
            digit = lowest(digits)
            digits &= digits - ONE
            having = index.having[place, digit, frame.first_chunks[slot] :]
            for chunk in state.live[:live]:
                if candidates[chunk] & having[chunk]:
                    break
            else:
                unused |= bit(digit)
        if unused:
            state.allowed[depth, joint] ^= unused
            state.lost[frame.ways[slot] ^ 1, joint] |= unused
            state.stale[frame.crossers[slot, place]] = True


@inner_kernel
def _reserve(frame: _Frame, state: _State, depth: int, slot: int) -> None:
    """Take a slot's only word away from all the others."""
    word = _first_word(frame, state, depth, slot)
    for other, width in enumerate(frame.widths):
        if width == frame.widths[slot] and other != slot:
            _rule_out(frame, state, depth, other, word)


@borrowing_kernel
def _first_word(frame: _Frame, state: _State, depth: int, slot: int) -> int:
    for chunk, words in enumerate(
        state.candidates[depth, frame.bounds[slot] : frame.bounds[slot + 1]]
    ):
        if words:
            return int((frame.first_chunks[slot] + chunk) * CHUNK + lowest(words))
    return _NONE


@inner_kernel
def _copy(source: NDArray[Any], target: NDArray[Any]) -> None:
    for place in range(len(source)):
        target[place] = source[place]
