import hashlib
import json
from pathlib import Path

import pytest

from puzzlemill.core.errors import InputError
from puzzlemill.core.sources import Sources
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.words.bundled import bundled
from puzzlemill.words.finding import ListOptions, find_list
from puzzlemill.words.spelling import Spelling

WORDS = {"niño": "Child", "café": "Drink"}
SPANISH = {"language": "es", "fold_accents": True}


def find(value, sources=None, **spelling):
    return find_list(value, sources or Sources(), ListOptions(**spelling))


@pytest.fixture
def file(tmp_path):
    (tmp_path / "words.txt").write_text("niño: Child\ncafé: Drink\n", "utf-8")
    return tmp_path / "words.txt"


def test_every_way_of_giving_words_finds_the_same_list(file):
    words = find(WORDS)
    file.with_name("exported").write_bytes(words.content)
    file.with_name("pretty").write_text(json.dumps(json.loads(words.content), indent=2))
    sources = Sources(file.parent, {words.digest: words.content}.get)
    objects = [{"word": word, "clue": clue, "score": 50} for word, clue in WORDS.items()]
    for value in ("words.txt", file, "exported", "pretty", words.digest, objects, [*WORDS.items()]):
        assert find(value, sources) == words


def test_language_and_folding_are_stored_under_the_hash():
    folded = find(WORDS, **SPANISH)
    stored = Sources(stored={folded.digest: folded.content}.get)
    assert folded != find(WORDS)
    assert [entry.word for entry in find(folded.digest, stored).entries] == ["CAFE", "NIÑO"]
    assert find(folded.digest, stored, language="und", fold_accents=False) == find(WORDS)


def test_stored_list_keeps_its_cells_whatever_unicode_now_says():
    content = find(["cat"]).content.replace(b'"C A T"', b'"c at"')
    digest = hashlib.sha256(content).hexdigest()
    found = find(digest, Sources(stored={digest: content}.get), language="und", fold_accents=False)
    assert (found.entries[0].cells, found.digest) == (["c", "at"], digest)


def test_hash_is_found_among_offered_files_and_inline_lists(file):
    digest = find(WORDS, **SPANISH).digest
    for offer in (file, WORDS):
        found = find(digest, Sources(offered=[["other"], offer]), **SPANISH)
        assert (found.digest, found.spelling) == (digest, Spelling("es", True))


def test_bundled_list_is_found_by_name_and_by_hash_with_nothing_stored():
    assert find("animals") is find(bundled("animals").digest) is bundled("animals")


def test_missing_or_damaged_list_is_named():
    digest = find(WORDS).digest
    with pytest.raises(InputError, match=f"{digest} is not here"):
        find(digest, Sources(offered=[["other"]]))
    with pytest.raises(InputError, match=f"{digest} is damaged"):
        find(digest, Sources(stored=lambda _: find(["other"]).content))
    with pytest.raises(InputError, match="Did you mean 'animals'"):
        find("animls", Sources(Path()))


def test_file_cannot_be_named_where_there_is_no_folder(file):
    for name in (file, str(file), str(file) + ".absent"):
        with pytest.raises(InputError, match="cannot be named here"):
            find(name)


def test_list_is_read_once_until_its_file_changes_but_each_request_is_warned(file):
    sources = Sources(file.parent)
    file.write_text("emu\t1\nemu\t2\n")
    assert find(file, sources) is find(file, sources)
    with collected_warnings() as warnings:
        find(file, sources)
    assert "clue_column=2" in warnings[0]
    assert "repeats words" in warnings[1]
    assert find(file, sources, clue_column=2).entries[0].clue == "1"
    file.write_text("gnu\n")
    assert find(file, sources).entries[0].word == "GNU"
