"""Numbered pages, neighbours and planned downloads, against the plain list of the same filter."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill import InputError
from puzzlemill.export.playable import scorm
from puzzlemill.generation.selection import Filters, Ordered
from puzzlemill.services import downloads
from puzzlemill.services.banks import delete_bank
from puzzlemill.services.browsing import (
    PageRequest,
    find_matches,
    find_neighbours,
    list_fields,
    numbered_page,
)
from puzzlemill.services.curating import NewClue, set_clue
from puzzlemill.services.downloads import PlanRequest, plan_download
from puzzlemill.services.steps import finish
from tests.support.banks import CROSSWORDS, MAZES, damage, exported, fill

SIZE, RETIRED = 26, [2, 3, 13, 26]
FIELDS = [field.name for field in list_fields()]
ORDERS = st.none() | st.builds(str.__add__, st.sampled_from(["", "-"]), st.sampled_from(FIELDS))
CONDITIONS = ["kind=maze", "retired=false", "retired=true", "difficulty!=easy", "length>12"]
WHERE = st.lists(st.sampled_from(CONDITIONS), max_size=2)


@pytest.fixture(scope="module")
def mixed(new_bank):
    with new_bank() as bank:
        hard = {"kind": "maze", "difficulty": "hard"}
        jobs = [(MAZES, 12), (CROSSWORDS, 3), (hard, 3), (MAZES | {"surface": "torus"}, 8)]
        fill(bank, *(job | {"count": count, "seed": 1} for job, count in jobs))
        bank.retire(where=f"position={','.join(map(str, RETIRED))}")
        yield bank


def listed(bank, **flags):
    return [each["position"] for each in bank.summaries(**flags)]


def plan(bank, **asked):
    return plan_download(bank._store, bank.name, PlanRequest(**asked))


def held_by(bank, planned):
    text = exported(bank, **planned.body).decode("utf-8-sig") if planned.body else ""
    return [int(row["position"]) for row in csv.DictReader(io.StringIO(text))]


def left_out_of(planned):
    runs = [run for each in planned.left_out for run in each.positions]
    return [position for first, last in runs for position in range(first, last + 1)]


@settings(max_examples=15)
@given(where=WHERE, order=ORDERS)
def test_pages_are_the_list_cut_in_pieces(mixed, where, order):
    expected = listed(mixed, where=where, order=order)
    pieces = [expected[start : start + 7] for start in range(0, len(expected), 7)] or [[]]
    for number, piece in enumerate([*pieces, pieces[-1]], 1):
        request = PageRequest(where=where, order=order, limit=7, page=number)
        page = numbered_page(mixed._store, mixed.name, request)
        assert [each.position for each in page.puzzles] == piece
        assert (page.matching, page.pages) == (len(expected), len(pieces))
    matches = find_matches(mixed._store, mixed.name, Filters(where=where))
    assert matches.positions == sorted(expected)
    assert matches.retired == len(set(expected) & set(RETIRED))


@settings(max_examples=30)
@given(where=WHERE, order=ORDERS, position=st.integers(1, SIZE))
def test_puzzle_has_its_page_and_neighbours_even_if_it_does_not_match(
    mixed, where, order, position
):
    ids = {each["position"]: each["id"] for each in mixed.summaries(order=order)}
    matching, everything = listed(mixed, where=where), list(ids)
    place = everything.index(position)
    earlier = [ids[each] for each in everything[:place] if each in matching]
    later = [ids[each] for each in everything[place + 1 :] if each in matching]
    found = find_neighbours(mixed._store, mixed.name, Ordered(where=where, order=order), position)
    assert (found.previous, found.next) == ([None, *earlier][-1], [*later, None][0])
    assert found.rank == (len(earlier) + 1 if position in matching else None)
    request = PageRequest(where=where, order=order, limit=5, at=position)
    page = numbered_page(mixed._store, mixed.name, request)
    assert page.page == min(len(earlier) // 5 + 1, page.pages)


@settings(max_examples=10)
@given(where=WHERE, order=ORDERS, limit=st.integers(5, 30))
def test_parts_hold_or_name_each_puzzle_once(mixed, where, order, limit):
    held, left_out, after = [], [], None
    while True:
        part = plan(mixed, format="csv", where=where, order=order, limit=limit, after=after)
        assert part.passed == len(held)
        held, left_out = held + held_by(mixed, part), left_out + left_out_of(part)
        assert len(held) == part.passed + part.count
        if not part.remaining:
            break
        assert part.count == limit
        after = part.last
    expected = listed(mixed, where=where, order=order)
    assert held == [each for each in expected if each not in RETIRED]
    assert sorted(left_out) == sorted(set(expected) & set(RETIRED))


def test_part_too_large_to_rehearse_is_named_by_its_span(mixed, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_VALUES", 4)
    part = plan(mixed, format="csv", where=["kind=maze"], after=8, limit=6)
    assert (part.is_exact, held_by(mixed, part)) == (False, [9, 10, 11, 12, 16, 17])
    ordered = plan(mixed, format="csv", order="-position", limit=6)
    assert (ordered.is_exact, held_by(mixed, ordered)) == (True, [25, 24, 23, 22])


def test_more_puzzles_than_a_scorm_set_holds_are_planned_in_parts(bank):
    fill(bank, MAZES | {"count": scorm.MAX_PUZZLES + 1, "seed": 1})
    part = plan(bank, format="scorm")
    assert (part.count, part.remaining) == (scorm.MAX_PUZZLES, 1)


def test_plan_names_what_a_format_skips_and_a_damaged_record(bank):
    fill(bank, MAZES | {"count": 2, "seed": 1}, CROSSWORDS | {"count": 2, "seed": 1})
    damage(bank, 3)
    planned = plan(bank, format="moodle", options={"question": "entries"})
    assert planned.count == 1
    assert [(each.reason[:21], each.positions) for each in planned.left_out] == [
        ("A maze has no entries", [[1, 2]]),
        ("The record is damaged", [[3, 3]]),
    ]


def test_book_leaves_out_what_its_page_cannot_hold_and_has_a_chapter_for_each_kind(bank):
    large = {"kind": "maze", "rows": 150, "cols": 150}
    fill(bank, *(job | {"count": 1, "seed": 1} for job in (MAZES, large, CROSSWORDS)))
    planned = plan(bank, format="book", options={"chapters": "by-kind", "lang": "fr"})
    assert (planned.count, left_out_of(planned)) == (2, [2])
    assert [each["title"] for each in planned.body["chapter"]] == ["Labyrinthe", "Mots croisés"]


def test_bank_made_again_from_the_same_seeds_has_another_identity(bank):
    def identity():
        fill(bank, MAZES | {"count": 1, "seed": 1})
        return numbered_page(bank._store, bank.name, PageRequest()).identity

    first = identity()
    assert identity() == first
    delete_bank(bank._store, bank.name)
    assert identity() != first


def test_clue_is_stored_as_it_was_given(bank):
    fill(bank, CROSSWORDS | {"count": 2, "seed": 1})
    clue = ' =Cafe\u0301  <b>"pet"</b>; 50, (6) '
    new = NewClue(answer="parrot", clue=clue, where=["position=2"])
    assert finish(set_clue(bank._store, bank.name, new)).changed == 1
    assert [each.get("corrected_clues") for each in bank.puzzles()] == [None, {"parrot": clue}]


@pytest.mark.parametrize(
    ("clue", "cause"), [(" ", "empty"), ("a\nb", "line"), ("a" * 1001, "most")]
)
def test_clue_that_cannot_be_kept_as_given_is_refused(clue, cause):
    with pytest.raises(InputError, match=cause):
        NewClue.take({"answer": "parrot", "clue": clue})
