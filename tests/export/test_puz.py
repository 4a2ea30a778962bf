"""Across Lite's .puz, read back by puzpy, which checks its checksums and numbers its clues."""

import puz
import pytest

from tests.support.banks import CROSSWORDS, MAZES, fill

pytestmark = pytest.mark.xdist_group("exports")

ONE = CROSSWORDS | {"count": 1, "seed": 1}


def exported(bank, folder, job, **flags):
    fill(bank, ONE | job)
    (record,) = bank
    assert bank.export(folder, "puz", **flags).exported == 1
    return puz.read(folder / f"{record['id']}.puz"), record["puzzle"]


@pytest.mark.parametrize(
    "job",
    [
        {},
        {"rows": 9, "cols": 20, "islands": True, "words": "animals", "word_count": 12},
        {"surface": "cylinder", "cross_seam": False, "rows": 30, "cols": 30, "seed": 2},
        {"words": {"año nuevo": "¡Feliz!", "niño": "Chico"}},
    ],
)
def test_reader_finds_each_word_with_its_own_number_and_clue(bank, tmp_path, job):
    puzzle, crossword = exported(bank, tmp_path / "out", job)
    numbering = puzzle.clue_numbering()
    entries = [*numbering.across, *numbering.down]
    assert (puzzle.version, len(puzzle.clues)) == (b"1.3", len(entries))
    for entry, placed in zip(entries, crossword["placements"], strict=True):
        assert (entry.number, entry.direction) == (placed["number"], placed["direction"])
        assert (entry.solution, set(entry.fill)) == (placed["word"], {"-"})
        assert entry.text.startswith(f"{placed['clue']} (")


def test_given_letters_are_filled_in(bank, tmp_path):
    puzzle, crossword = exported(bank, tmp_path / "out", {"given": 2})
    shown = {
        divmod(place, puzzle.width) for place, each in enumerate(puzzle.fill) if each.isalpha()
    }
    assert shown == set(map(tuple, crossword["given"])) != set()
    assert puzzle.check_answers(puzzle.fill, strict=False)


def test_words_without_clues_are_listed_in_the_notes(bank, tmp_path):
    puzzle, _ = exported(bank, tmp_path / "out", {"words": ["cat", "tack"]}, title="Pets\0 & more")
    assert puzzle.notes.endswith("CAT, TACK")
    assert (puzzle.title, sorted(puzzle.clues)) == ("Pets  & more", ["(3)", "(4)"])


@pytest.mark.parametrize("lang", ["en", "es", "fr", "de"])
def test_typography_is_made_plain_for_older_readers(bank, tmp_path, caplog, lang):
    words = {"cat": "It’s “soft”—and…", "tack": "Cafe\u0301 nœud"}
    puzzle, _ = exported(bank, tmp_path / "out", {"words": words}, lang=lang)
    assert puzzle.version == b"1.3"
    assert sorted(puzzle.clues) == ["Café noeud (4)", 'It\'s "soft"--and... (3)']
    assert "puz" not in " ".join(caplog.messages)


def test_clues_in_another_script_are_kept_in_version_2_with_a_warning(bank, tmp_path, caplog):
    puzzle, _ = exported(bank, tmp_path / "out", {"words": {"cat": "“猫”", "tack": "📌"}})
    assert (puzzle.version, sorted(puzzle.clues)) == (b"2.0", ["“猫” (3)", "📌 (4)"])
    assert "version 2.0" in caplog.text


def test_accents_in_the_grid_are_warned_of(bank, tmp_path, caplog):
    exported(bank, tmp_path / "out", {"words": {"café": "Drink", "cat": "Pet"}})
    assert "only A to Z" in caplog.text


@pytest.mark.parametrize(
    ("job", "reason"),
    [
        (MAZES | {"count": 1}, "has no mazes"),
        (ONE | {"surface": "mobius", "cross_seam": True}, "cross a seam"),
        (ONE | {"words": {"中国": "China", "国家": "Country"}}, "letters of Latin-1"),
        (ONE | {"words": {"cœur": "Heart", "cure": "Remedy"}}, "letters of Latin-1"),
        (ONE | {"words": {"café": "咖啡", "cat": "猫"}}, "both accents in its grid and text"),
    ],
)
def test_puzzle_that_the_format_cannot_hold_is_skipped_with_the_reason(bank, tmp_path, job, reason):
    fill(bank, job, ONE)
    skipped, kept = (record["id"] for record in bank)
    report = bank.export(tmp_path / "out", "puz")
    ((said, ids),) = report.skipped.items()
    assert reason in said
    assert ids == [skipped]
    assert [file.name for file in (tmp_path / "out").iterdir()] == [f"{kept}.puz"]
