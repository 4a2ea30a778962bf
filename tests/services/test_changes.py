import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill import InputError
from tests.support.banks import CROSSWORDS, MAZES, PETS, exported, fill, work


class Mirror:
    """A copy of a bank that reads nothing but its changes."""

    def __init__(self, bank):
        self.bank, self.cursor, self.puzzles, self.log = bank, None, {}, []

    def read(self, limit=None):
        for change in self.bank.changes(self.cursor, limit):
            self.cursor, self.puzzles[change["puzzle"]["id"]] = change["cursor"], change["puzzle"]
            self.log.append((change["cursor"], change["type"], change["puzzle"]["position"]))

    def assert_caught_up(self):
        self.read()
        assert list(self.puzzles.values()) == list(
            map(json.loads, exported(self.bank).splitlines())
        )
        from_scratch = Mirror(self.bank)
        from_scratch.read()
        assert from_scratch.log == self.log


WHERE = st.builds("position{}{}".format, st.sampled_from(["=", "<", ">"]), st.integers(1, 12))
STEPS = st.one_of(
    st.tuples(st.just("generate"), st.sampled_from([MAZES, CROSSWORDS]), st.integers(1, 4)),
    st.tuples(st.sampled_from(["retire", "unretire"]), WHERE),
    st.tuples(st.just("correct"), WHERE, st.sampled_from(sorted(PETS)), st.sampled_from("AB")),
    st.tuples(st.just("read"), st.integers(0, 5)),
)


@settings(max_examples=25)
@given(steps=st.lists(STEPS, min_size=5, max_size=15))
def test_mirror_ends_up_with_what_a_fresh_export_holds(new_bank, steps):
    with new_bank() as bank:
        fill(bank, CROSSWORDS | {"count": 2, "seed": 0})
        mirror = Mirror(bank)
        for seed, (step, *values) in enumerate(steps, 1):
            if step == "generate":
                fill(bank, values[0] | {"count": values[1], "seed": seed})
            elif step == "correct":
                bank.correct({values[1]: f"Clue {values[2]}"}, where=values[0])
            elif step == "read":
                mirror.read(values[0])
            else:
                getattr(bank, step)(where=values[0])
        mirror.assert_caught_up()


def test_mirror_misses_nothing_while_a_worker_and_editors_write(bank):
    fill(bank, CROSSWORDS | {"count": 5, "seed": 0})
    bank.generate(**MAZES, count=300, seed=1, no_wait=True)

    def edit(word):
        chance = random.Random(word)
        for number in range(15):
            where = f"position={chance.randint(1, 60)},{chance.randint(1, 300)}"
            chance.choice([bank.retire, bank.retire, bank.unretire])(where=where)
            bank.correct({word: f"Clue {number}"})

    mirror = Mirror(bank)
    with ThreadPoolExecutor() as threads:
        writers = [threads.submit(work, bank, size=5), *(threads.submit(edit, w) for w in PETS)]
        while not all(writer.done() for writer in writers):
            mirror.read(7)
    assert [writer.result() for writer in writers] == [None] * 5
    mirror.assert_caught_up()
    for record in bank.puzzles("crossword"):
        assert set(record["corrected_clues"].values()) == {"Clue 14"}, "An editor's work was lost."
        assert len(record["corrected_clues"]) == len(record["puzzle"]["placements"])


def test_changes_come_in_the_order_in_which_they_happened(bank):
    fill(bank, MAZES | {"count": 2, "seed": 1})
    bank.retire(where="position<=2")
    bank.retire(where="position=1")
    fill(bank, CROSSWORDS | {"count": 1, "seed": 1})
    bank.unretire(where="position=2")
    bank.correct(PETS | {"parrot": "New"})
    assert [(each["type"], each["puzzle"]["position"]) for each in bank.changes()] == [
        *[("added", 1), ("added", 2), ("retired", 1), ("retired", 2)],
        *[("added", 3), ("unretired", 2), ("corrected", 3)],
    ]


def test_cursor_of_a_deleted_bank_is_refused_by_the_bank_that_takes_its_name(bank):
    fill(bank, MAZES | {"count": 2, "seed": 1})
    *_, last = bank.changes()
    bank.delete_bank()
    fill(bank, MAZES | {"count": 5, "seed": 2})
    for cursor, cause in [(last["cursor"], "again from the start"), ("2", "not a cursor")]:
        with pytest.raises(InputError, match=cause):
            list(bank.changes(cursor))
