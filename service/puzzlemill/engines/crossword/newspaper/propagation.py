"""Arc consistency between slots and cells, by simple tabular reduction (STR2).

Each slot has an array of its words, in which those still possible come first. Removing a word swaps
it to the back, so backtracking only has to restore a count. Each joint (a cell, or one digit of a
cell: see `lexicon`) has the set of digits that both of its slots can still supply.

A word's digits are stored one-hot, in lanes of 64 bits that hold one or two places each. So one AND
tests a word against a lane's cells, and one OR collects the digits that it supports.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import borrowing_kernel, inner_kernel
from puzzlemill.engines.crossword.bits import ALL, LIMB, ONE, ZERO, Bits
from puzzlemill.engines.crossword.lexicon import Lexicon
from puzzlemill.engines.crossword.slots import Numbers, Slot

NONE = -1

_HALF = 32
_REVISION_WORK = 40
"""Work is counted in words looked at, so that a budget is much the same time on any grid."""


class Network(NamedTuple):
    """What a search never changes. A slot numbers its words from 0."""

    widths: Numbers
    """Each slot's number of places."""
    joints: Numbers
    """`joints[slot, place]`."""
    crossers: Numbers
    """`crossers[slot, place]` is the other slot there, or `NONE`."""
    crosser_places: Numbers
    firsts: Numbers
    """The lexicon's number for each slot's word 0."""
    bounds: Numbers
    """Where each slot's part of `State.words` begins, and at the end that array's length."""
    digits: NDArray[np.uint8]
    """`digits[word, place]`, by the lexicon's numbers."""
    lanes: Bits
    """`lanes[lane, word]`, likewise."""
    places_a_lane: int


class State(NamedTuple):
    words: NDArray[np.uint32]
    counts: Numbers
    """`counts[depth, slot]`: how many of the slot's words are possible."""
    allowed: Bits
    """`allowed[depth, joint]`: the digits that are possible."""
    queued: NDArray[np.bool_]
    """For each slot, whether it needs revising."""
    changed: NDArray[np.bool_]
    """`changed[slot, place]`: whether the place has lost digits since the slot was revised."""
    failures: Numbers
    """For each joint, how often a change there has left a slot with no word."""
    work: Numbers


def network_of(lexicon: Lexicon, slots: Sequence[Slot]) -> Network:
    per_cell = lexicon.places_a_cell
    lengths = [len(slot.cells) for slot in slots]
    joints = [
        [cell * per_cell + digit for cell in slot.cells for digit in range(per_cell)]
        for slot in slots
    ]
    owners = {
        (joint, slot.way): (number, place)
        for number, slot in enumerate(slots)
        for place, joint in enumerate(joints[number])
    }
    tables = np.full((3, len(slots), max(lengths) * per_cell), NONE, np.int64)
    for number, slot in enumerate(slots):
        rows = [(each, *owners.get((each, slot.way ^ 1), (NONE, NONE))) for each in joints[number]]
        tables[:, number, : len(rows)] = np.transpose(rows)
    return Network(
        widths=np.array(lengths, np.int64) * per_cell,
        joints=tables[0],
        crossers=tables[1],
        crosser_places=tables[2],
        firsts=np.array([lexicon.numbers(length).start for length in lengths], np.int64),
        bounds=np.cumsum([0, *map(lexicon.count, lengths)], dtype=np.int64),
        digits=lexicon.index.digits,
        lanes=_lanes_of(lexicon),
        places_a_lane=_places_a_lane(lexicon),
    )


def state_of(network: Network, base: int) -> State:
    """Every word and each of `base` digits is possible, and every slot is queued."""
    sizes, joints = np.diff(network.bounds), int(network.joints.max()) + 1
    state = State(
        words=np.concatenate([np.arange(size, dtype=np.uint32) for size in sizes]),
        counts=np.empty((joints + 2, len(sizes)), np.int64),
        allowed=np.empty((joints + 2, joints), np.uint64),
        queued=np.ones(len(sizes), np.bool_),
        changed=np.zeros(network.joints.shape, np.bool_),
        failures=np.ones(joints, np.int64),
        work=np.zeros(1, np.int64),
    )
    state.counts[0], state.allowed[0] = sizes, ALL >> np.uint64(LIMB - base)
    return state


def _places_a_lane(lexicon: Lexicon) -> int:
    return 2 if len(lexicon.alphabet) <= _HALF else 1


@lru_cache(maxsize=2)
def _lanes_of(lexicon: Lexicon) -> Bits:
    digits, per_lane = lexicon.index.digits, _places_a_lane(lexicon)
    lanes = np.zeros((-(-digits.shape[1] // per_lane), len(digits)), np.uint64)
    for length in lexicon.by_length:
        words = slice(lexicon.numbers(length).start, lexicon.numbers(length).stop)
        for place in range(length * lexicon.places_a_cell):
            shifts = digits[words, place].astype(np.uint64) + np.uint64(place % per_lane * _HALF)
            lanes[place // per_lane, words] |= ONE << shifts
    return lanes


@borrowing_kernel
def restrict(
    network: Network, state: State, depth: int, slot: int, place: int, digits: np.uint64
) -> None:
    """Allow only these digits in a place, and queue the slots that meet there."""
    state.allowed[depth, network.joints[slot, place]] &= digits
    state.queued[slot] = state.changed[slot, place] = True
    _queue_crosser(network, state, slot, place)


@borrowing_kernel
def propagate(network: Network, state: State, depth: int) -> int:
    """Revise queued slots, smallest first. Returns one that runs out of words, or `NONE`."""
    counts = state.counts[depth]
    while True:
        slot = NONE
        for other, queued in enumerate(state.queued):
            if queued and (slot == NONE or counts[other] < counts[slot]):
                slot = other
        if slot == NONE:
            return NONE
        count = _prune_words(network, state, depth, slot)
        if count == 0 or (count == 1 and _is_repeat(network, state, depth, slot)):
            for place in range(network.widths[slot]):
                state.failures[network.joints[slot, place]] += state.changed[slot, place]
            for other, queued in enumerate(state.queued):
                if queued:
                    _unqueue(state, other)
            return slot
        _unqueue(state, slot)
        counts[slot] = count
        _prune_digits(network, state, depth, slot)


@inner_kernel
def _prune_words(network: Network, state: State, depth: int, slot: int) -> int:
    """Move to the back a slot's words that need a lost digit, and count the others."""
    words, count = state.words[network.bounds[slot] :], np.uint64(state.counts[depth, slot])
    width, per_lane = network.widths[slot], network.places_a_lane
    state.work[0] += _REVISION_WORK
    for first in range(0, width, per_lane):
        last = min(first + per_lane, width) - 1
        if state.changed[slot, first] or state.changed[slot, last]:
            allowed = state.allowed[depth, network.joints[slot, last]]
            allowed <<= np.uint64((last - first) * _HALF)
            allowed |= state.allowed[depth, network.joints[slot, first]]
            lane, kept = network.lanes[first // per_lane, network.firsts[slot] :], ZERO
            # Unsigned indices and no branch: this loop is most of a search's time.
            for index in range(count):
                word = words[index]
                words[index] = words[kept]
                words[kept] = word
                kept += np.uint64(lane[word] & ~allowed == ZERO)
            state.work[0] += np.int64(count)
            count = kept
    return int(np.int64(count))


@inner_kernel
def _prune_digits(network: Network, state: State, depth: int, slot: int) -> None:
    """Drop the digits that none of a slot's words has, and queue the slots that cross there."""
    words, count = state.words[network.bounds[slot] :], state.counts[depth, slot]
    width, per_lane = network.widths[slot], network.places_a_lane
    for first in range(0, width, per_lane):
        lane, supported = network.lanes[first // per_lane, network.firsts[slot] :], ZERO
        for index in range(np.uint64(count)):
            supported |= lane[words[index]]
        state.work[0] += count // 4
        for place in range(first, min(first + per_lane, width)):
            joint = network.joints[slot, place]
            if state.allowed[depth, joint] & ~supported:
                state.allowed[depth, joint] &= supported
                _queue_crosser(network, state, slot, place)
            supported >>= np.uint64(_HALF)


@inner_kernel
def _is_repeat(network: Network, state: State, depth: int, slot: int) -> bool:
    """Whether the first word of a slot is the only word of another."""
    word = state.words[network.bounds[slot]]
    for other, count in enumerate(state.counts[depth]):
        is_rival = count == 1 and other != slot and network.firsts[other] == network.firsts[slot]
        if is_rival and state.words[network.bounds[other]] == word:
            return True
    return False


@inner_kernel
def _queue_crosser(network: Network, state: State, slot: int, place: int) -> None:
    crosser = network.crossers[slot, place]
    if crosser != NONE:
        state.queued[crosser] = state.changed[crosser, network.crosser_places[slot, place]] = True


@inner_kernel
def _unqueue(state: State, slot: int) -> None:
    state.queued[slot] = False
    for place in range(state.changed.shape[1]):
        state.changed[slot, place] = False
