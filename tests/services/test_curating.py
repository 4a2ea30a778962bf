import json

import pytest

import puzzlemill
from puzzlemill import Bank, InputError, NotFoundError
from tests.support.banks import CROSSWORDS, MAZES, PETS, alter, damage, exported, fill, sql


def retired(bank):
    return [each["position"] for each in bank.summaries(where="retired=true")]


def test_puzzles_are_retired_and_brought_back_by_id_by_filter_or_by_job(bank):
    _, second = fill(bank, MAZES | {"count": 3, "seed": 1}, MAZES | {"count": 3, "seed": 2})
    ids = [record["id"] for record in bank]
    assert bank.retire(where=f"job={second.id}") == 3
    assert bank.retire(ids[0].upper(), ids[3]) == 1
    assert retired(bank) == [1, 4, 5, 6]
    assert bank.unretire(ids[:5], where="position>1") == 2
    assert retired(bank) == [1, 6]
    with pytest.raises(InputError, match="Say which puzzles"):
        bank.retire()
    with pytest.raises(NotFoundError, match="has no puzzle 'm0'"):
        bank.unretire(ids[0], "m0")
    assert retired(bank) == [1, 6]


def test_correction_shows_everywhere_and_leaves_the_record_as_it_was(bank, tmp_path, caplog):
    fill(bank, CROSSWORDS | {"count": 2, "seed": 1}, MAZES | {"count": 1})
    before, other, _ = bank
    assert bank.correct({"Parrot": "It mimics", "zebra": "Striped"}, where="position=1") == 1
    assert "has these corrected words: zebra" in caplog.text
    after = bank.get(before["id"])
    assert after == before | {"corrected_clues": {"Parrot": "It mimics"}}
    assert bank.get(other["id"]) == other
    bank.export(tmp_path / "ipuz", "ipuz", limit=1)
    bank.export(tmp_path / "svg", "svg", limit=1)
    shown = [puzzlemill.draw(after, "text"), exported(bank, "csv", limit=1).decode()]
    for text in [*shown, *(file.read_text() for file in tmp_path.glob("*/c*"))]:
        assert "It mimics" in text
        assert "It talks" not in text
    assert bank.replay(before["id"])["puzzle"] == before["puzzle"]


def test_correction_can_be_corrected_however_its_word_is_spelt(bank):
    fill(bank, CROSSWORDS | {"count": 1, "seed": 1})
    assert bank.correct({"parrot": "First", "rabbit": "Long ears"}) == 1
    assert [bank.correct({"PAR-ROT": "Second"}) for _ in range(2)] == [1, 0]
    (record,) = bank
    assert record["corrected_clues"] == {"PAR-ROT": "Second", "rabbit": "Long ears"}
    line = json.loads(exported(bank, clues="ferret,For this export\n"))
    assert line["corrected_clues"] == record["corrected_clues"] | {"ferret": "For this export"}
    with pytest.raises(InputError, match="no clues"):
        bank.correct(["parrot", "rabbit"])


def test_damaged_record_is_named_and_passed_over_everywhere_and_then_repaired(bank, caplog):
    fill(bank, {"kind": "maze", "count": 6, "seed": 1, "where": "length>100"})
    whole, ids = exported(bank), [record["id"] for record in bank]
    for position in (2, 5):
        damage(bank, position)
    changes = list(bank.changes())
    readers = [
        lambda: bank,
        bank.summaries,
        lambda: map(json.loads, exported(bank).splitlines()),
        lambda: (change["puzzle"] for change in bank.changes()),
        lambda: bank.deal(4),
    ]
    for read in readers:
        caplog.clear()
        assert [each["id"] for each in read()] == [ids[at] for at in (0, 2, 3, 5)]
        assert all(name in caplog.text for name in (ids[1], ids[4], "verify --repair"))
    with pytest.raises(InputError, match=f"{ids[1]} is damaged"):
        bank.get(ids[1])
    assert bank.verify(workers=1, repair=True) == []
    assert exported(bank) == whole
    repaired = [change["puzzle"]["id"] for change in bank.changes(changes[-1]["cursor"])]
    assert repaired == [record["id"] for record in bank.deal(2)] == [ids[1], ids[4]]


def test_deleted_bank_leaves_nothing_and_its_numbers_are_not_used_again(new_bank):
    tables = ["puzzles", "measurements", "jobs", "turns", "edits", "deals", "feeds", "batches"]
    with new_bank() as other, new_bank() as bank:
        fill(other, MAZES | {"count": 2})
        before = [sql(other, f"SELECT count(*) FROM {table}") for table in tables]
        fill(bank, MAZES | {"count": 3}, CROSSWORDS | {"count": 1})
        bank.retire(bank.deal()[0]["id"])
        exported(bank, feed="nightly")
        last = bank.generate(**MAZES, count=1, no_wait=True)
        bank.delete_bank()
        assert [sql(other, f"SELECT count(*) FROM {table}") for table in tables] == before
        (new,) = fill(bank, MAZES | {"count": 1})
        assert (new.id > last.id, new.bank_id > last.bank_id, len(other)) == (True, True, 2)


def test_job_says_which_words_it_left_out_of_how_many_puzzles_and_why(bank, caplog):
    words = CROSSWORDS["words"] | {"jump": "Leap", "yucky": "Nasty", "wow": "Gosh", "zz": "Snore"}
    (job,) = fill(bank, CROSSWORDS | {"words": words, "count": 5, "seed": 1})
    lacking = [word for record in bank for word in record["puzzle"]["unplaced"]]
    counted = [word for each in job.left_out for word, n in each.words.items() for _ in range(n)]
    assert sorted(counted) == sorted(lacking)
    assert lacking.count("ZZ") == 5
    assert "islands" in job.as_json()["left_out"][0]["advice"]


def test_empty_list_of_ids_chooses_no_puzzle_and_any_collection_of_them_will_do(bank):
    fill(bank, MAZES | {"count": 3, "seed": 1})
    assert bank.retire([], kind="maze") == bank.retire([]) == 0
    assert bank.retire({record["id"] for record in bank.puzzles(after=2)}) == 1
    assert bank.retire(record["id"] for record in bank.puzzles(limit=1)) == 1
    assert retired(bank) == [1, 3]


def test_list_passes_over_a_record_whose_puzzle_has_lost_a_field(bank, caplog):
    fill(bank, MAZES | {"count": 3, "seed": 1})
    alter(bank, 2, '"rows"', '"lines"')
    assert [each["position"] for each in bank.summaries()] == [1, 3]
    assert "missing required field `rows`" in caplog.text


def test_record_that_is_cut_inside_a_character_is_only_one_damaged_record(tmp_path, caplog):
    with Bank(tmp_path / "puzzlemill.db") as bank:
        fill(bank, CROSSWORDS | {"words": PETS | {"parrot": "Café"}, "count": 3, "seed": 1})
        whole, data = exported(bank), "CAST(record AS BLOB)"
        cut = f"substr({data}, 1, instr({data}, CAST('é' AS BLOB)))"
        sql(bank, f"UPDATE puzzles SET record = CAST({cut} AS TEXT) WHERE position = 2")
        assert [record["position"] for record in bank] == [1, 3]
        assert "is not UTF-8" in caplog.text
        assert (bank.verify(workers=1, repair=True), exported(bank)) == ([], whole)


def test_largest_filter_allowed_selects_puzzles_to_correct_and_to_share(bank):
    fill(bank, CROSSWORDS | {"count": 2, "seed": 1})
    odd = "position=" + ",".join(map(str, range(1, 20_000, 2)))
    assert bank.correct(dict.fromkeys(PETS, "New"), where=odd) == 1
    assert bank.add_set(where=odd).positions == [1]
