"""What every export format promises. A format joins these tests by being declared."""

from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from puzzlemill import Bank
from puzzlemill.export.formats import FORMATS
from puzzlemill.services.exports import ExportRequest, export_bank
from puzzlemill.services.store import Store
from tests.support.banks import CROSSWORDS, MAZES, PETS, fill

pytestmark = [pytest.mark.xdist_group("exports"), pytest.mark.parametrize("format", FORMATS)]

# Two of each, so that a format which takes only one kind still has a puzzle to leave out.
JOBS = [job | {"count": 2, "seed": 1} for job in (CROSSWORDS, MAZES | {"generator": "obstacles"})]
FIRST_OF_EACH, SECOND_OF_EACH = "position=1,3", "position=2,4"


@pytest.fixture(scope="module")
def banks(tmp_path_factory):
    """The same puzzles three times: as they were made, with some retired, and with new clues."""
    folder = tmp_path_factory.mktemp("every-format")
    clues = folder / "clues.csv"
    clues.write_text("word,clue\n" + "".join(f"{word},Mended {PETS[word]}\n" for word in PETS))
    with ExitStack() as stack:
        made, retired, corrected = opened = [
            stack.enter_context(Bank(folder / f"{name}.db"))
            for name in ("made", "retired", "corrected")
        ]
        for bank in opened:
            fill(bank, *JOBS)
        retired.retire(where=[FIRST_OF_EACH])
        corrected.correct(clues, kind="crossword")
        yield SimpleNamespace(
            made=made, retired=retired, corrected=corrected, clues=clues, db=folder / "made.db"
        )


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """A function that exports a bank once, and gives the report and the files."""
    done = {}

    def export(bank, format, **flags):
        if (key := (id(bank), format, repr(flags))) not in done:
            folder = tmp_path_factory.mktemp(format)
            done[key] = bank.export(folder / "out", format, **flags), contents(folder)
        return done[key]

    return export


def contents(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def unnamed(files):
    """A Moodle file is named after its filters, so equal exports may differ in their names."""
    return sorted(files.values())


def test_another_process_writes_the_same_bytes(banks, exported, cli, tmp_path, format):
    _, files = exported(banks.made, format)
    flags = ["--format", format, "--out", "there/out", "--db", banks.db]
    said = cli("export", *flags, PYTHONHASHSEED=7, TZ="Asia/Tokyo").stdout
    assert contents(tmp_path / "there") == files != {}
    assert said.endswith("Next: --after 4\n")


def test_filter_leaves_out_the_puzzles_that_it_does_not_select(banks, exported, format):
    whole, all_files = exported(banks.made, format)
    part, files = exported(banks.made, format, where=[SECOND_OF_EACH])
    assert whole.exported == 2 * part.exported > 0
    assert unnamed(files) != unnamed(all_files)
    written = b"".join(files.values()) + str(list(files)).encode()
    assert not [each for each in list(banks.made)[::2] if each["id"].encode() in written]


def test_retired_puzzle_is_left_out_unless_the_format_marks_it(banks, exported, format):
    report, files = exported(banks.retired, format)
    if FORMATS[format].keeps_retired:
        assert (report.exported, report.retired) == (4, 0)
        assert b"".join(files.values()).count(b'"retired":true') == 2
    else:
        assert report.retired == 2
        assert unnamed(files) == unnamed(exported(banks.made, format, where=[SECOND_OF_EACH])[1])


def test_stored_corrections_change_every_format_that_has_clues(banks, exported, format):
    _, files = exported(banks.corrected, format)
    assert (files != exported(banks.made, format)[1]) == ("clues" in FORMATS[format].options)
    assert files == exported(banks.made, format, clues=banks.clues)[1]


def test_export_that_is_stopped_leaves_everything_as_it_was(banks, tmp_path, format):
    def stop_after_a_puzzle_of_each_kind():
        request = ExportRequest.read(tmp_path / "out", {"format": format, "where": [FIRST_OF_EACH]})
        with (
            Store.open(db=banks.db) as store,
            closing(export_bank(store, banks.made.name, request)) as steps,
        ):
            next(steps), next(steps)

    stop_after_a_puzzle_of_each_kind()
    assert not list(tmp_path.iterdir())
    banks.made.export(tmp_path / "out", format, where=[SECOND_OF_EACH])
    before = contents(tmp_path)
    stop_after_a_puzzle_of_each_kind()
    assert contents(tmp_path) == before != {}
