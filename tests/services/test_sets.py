"""Sets in both databases: what they hold, what a link opens, and what outlasts a dump."""

import io

import pytest
import zxingcpp
from PIL import Image

from puzzlemill import Bank, InputError, NotFoundError
from puzzlemill.core.language import ENGLISH
from puzzlemill.services import dumps, sets, shared
from puzzlemill.services.steps import finish
from tests.support.banks import CROSSWORDS, MAZES, damage, fill, sql


def secret_of(made):
    return made.link.rpartition("/")[2]


def opened(bank, made):
    """The id of each puzzle that the link opens, by its number."""
    store, secret = bank._store, secret_of(made)
    numbers = [entry.number for entry in shared.contents(store, secret, ENGLISH).puzzles]
    return {number: shared.puzzle_of_set(store, secret, number).stored.id for number in numbers}


def ids(bank, **selection):
    return [record["id"] for record in bank.puzzles(**selection)]


@pytest.fixture
def bank(bank):
    fill(bank, MAZES | {"count": 6, "seed": 1})
    return bank


def test_set_is_what_was_selected_when_it_was_made_in_that_order(bank):
    selection = {"where": "position>1", "order": "-length", "limit": 4}
    made, selected = bank.add_set(**selection), ids(bank, **selection)
    fill(bank, MAZES | {"count": 9, "seed": 2, "rows": 12})
    assert ids(bank, **selection) != selected
    assert opened(bank, made) == dict(enumerate(selected, 1))


@pytest.mark.parametrize("number", [-1, 0, 3, 10**30])
def test_link_opens_no_number_beyond_its_own(bank, number):
    with pytest.raises(NotFoundError, match="no puzzle of that number"):
        shared.puzzle_of_set(bank._store, secret_of(bank.add_set(limit=2)), number)


def test_retired_puzzle_is_hidden_until_it_is_back_and_the_others_keep_their_numbers(bank):
    made = bank.add_set(limit=3)
    whole = opened(bank, made)
    bank.retire(whole[2])
    assert opened(bank, made) == {1: whole[1], 3: whole[3]}
    assert bank.list_sets()[0].retired == 1
    with pytest.raises(NotFoundError, match="no longer has it"):
        shared.puzzle_of_set(bank._store, secret_of(made), 2)
    bank.unretire(whole[2])
    assert opened(bank, made) == whole


def test_retired_and_damaged_puzzles_are_left_out_and_the_owner_is_told(bank):
    bank.retire(where="position=1,2")
    assert bank.add_set(limit=3).positions == [3, 4, 5]
    damage(bank, 4)
    made = bank.add_set()
    assert made.positions == [3, 5, 6]
    assert "is damaged" in made.warnings[0]
    assert made.warnings[1] == "The set leaves out 2 retired puzzles."


def test_correction_shows_in_a_set_that_was_made_before_it(bank):
    fill(bank, CROSSWORDS | {"count": 1, "seed": 1})
    made = bank.add_set(kind="crossword")
    bank.correct({"parrot": "It mimics"})
    question = shared.question(shared.puzzle_of_set(bank._store, secret_of(made), 1), ENGLISH)
    assert "It mimics" in [each["clue"] for each in question.view["clues"]]


def test_set_past_the_limit_is_refused_and_one_at_it_is_made(bank):
    fill(bank, MAZES | {"count": sets.MAX_SET, "seed": 2})
    for flags in ({}, {"limit": sets.MAX_SET + 1}):
        with pytest.raises(InputError, match="at most 500 puzzles"):
            bank.add_set(**flags)
    assert len(bank.add_set(limit=sets.MAX_SET).positions) == 500
    assert len(bank.list_sets()) == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"kind": "snake"}, "no such puzzle that is not retired. No set was made"),
        ({"limit": 0}, "limit: should be greater"),
        ({"title": "One\x00two"}, "a title is one line"),
        ({"title": "x" * 201}, "at most 200"),
        ({"hint": True}, "Did you mean 'hints'"),
    ],
)
def test_bad_request_makes_no_set(bank, flags, cause):
    with pytest.raises(InputError, match=cause):
        bank.add_set(**flags)
    assert bank.list_sets() == []


@pytest.mark.parametrize("name", ["{0.id}", "{0.link}", " {0.link}/?lang=de#2\n"])
def test_withdrawn_set_opens_nothing_and_no_other_is_touched(bank, name):
    made, other = bank.add_set(), bank.add_set()
    withdrawn = bank.withdraw_set(name.format(made))
    assert (withdrawn.link, withdrawn.withdrawn > made.created) == (None, True)
    assert bank.withdraw_set(made.id) == withdrawn
    assert bank.list_sets() == [withdrawn, other]
    with pytest.raises(NotFoundError, match="has been withdrawn"):
        opened(bank, made)
    with pytest.raises(NotFoundError, match="was withdrawn, so it has no QR code"):
        bank.qr_code(made.id)
    assert len(opened(bank, other)) == 6


def test_another_banks_set_cannot_be_withdrawn_and_no_error_repeats_a_link(bank, new_bank):
    fill(other := new_bank(), MAZES | {"count": 1})
    made = bank.add_set()
    for name in (made.id, made.link, made.link[:-1], "\x00\ud800"):
        with pytest.raises(NotFoundError) as refusal:
            other.withdraw_set(name)
        assert secret_of(made)[:8] not in str(refusal.value)
    assert len(opened(bank, made)) == 6


@pytest.mark.parametrize("seeds_only", [False, True])
def test_links_work_after_a_load_and_withdrawn_ones_stay_closed(bank, tmp_path, seeds_only):
    made = bank.add_set(order="-position", title="Año 7 <b>", hints=True)
    bank.withdraw_set((closed := bank.add_set()).id)
    before = bank.list_sets(), opened(bank, made)
    bank.dump(tmp_path / "dump", seeds_only)
    bank.delete_bank()
    with pytest.raises(NotFoundError, match="No set has this link"):
        opened(bank, made)
    assert not sql(bank, "SELECT 1 FROM puzzle_sets WHERE id = :id", id=made.id)
    assert "links" not in str(bank.load(tmp_path / "dump", workers=1)["warnings"])
    assert (bank.list_sets(), opened(bank, made)) == before
    with pytest.raises(NotFoundError, match="has been withdrawn"):
        opened(bank, closed)


def test_copy_beside_its_original_gets_links_of_its_own_and_says_so(bank, new_bank, tmp_path):
    made, copy = bank.add_set(limit=2), new_bank()
    bank.withdraw_set(bank.add_set().id)
    bank.dump(tmp_path / "dump")
    assert copy.load(tmp_path / "dump")["warnings"][-1].endswith(f"links in the copy: {made.id}.")
    twin, closed = copy.list_sets()
    assert (twin.link != made.link, closed.link) == (True, None)
    assert opened(copy, twin) == opened(bank, made)
    copy.withdraw_set(twin.id)
    assert len(opened(bank, made)) == 2


def test_dump_without_secrets_holds_no_link_and_yet_links_work_after_it(bank, tmp_path):
    made, file = bank.add_set(), tmp_path / "dump"
    finish(dumps.dump_bank(bank._store, bank.name, file, dumps.DumpOptions(), with_secrets=False))
    assert secret_of(made) not in file.read_text()
    bank.delete_bank()
    bank.load(file)
    assert (bank.list_sets()[0].link, len(opened(bank, made))) == (None, 6)


@pytest.mark.parametrize(
    ("site", "is_local"),
    [
        ("http://localhost:8000", True),
        ("http://127.0.0.2", True),
        ("http://[::1]:80", True),
        ("http://0.0.0.0:8000", True),
        ("http://192.168.1.20:8000", False),
        ("https://localhost.example.org/año/7/", False),
    ],
)
def test_qr_code_reads_as_the_link_and_a_local_link_is_warned_of(bank, shared_db, site, is_local):
    with Bank(shared_db, bank.name, public_url=site) as public:
        made = public.add_set()
        (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(public.qr_code(made.id))))
    assert code.text == made.link == f"{site.rstrip('/')}/s/{secret_of(made)}"
    assert ("will not open on pupils' phones" in str(made.warnings)) == is_local


@pytest.mark.parametrize("site", ["example.org", "javascript:x", "http://a/?b", "http://a:b"])
def test_public_url_must_be_a_plain_web_address(tmp_path, site):
    with pytest.raises(InputError, match="public_url: "):
        Bank(tmp_path / "unused.db", public_url=site)
