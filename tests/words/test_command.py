import csv

import pytest

from puzzlemill.words.bundled import bundled

SENSES = {
    "noun": [
        (["obscenity"], "", "a rude word"),
        (["goose"], "", 'a bird that honks; "a goose flew by"'),
        (["seed"], "", "the small part of a plant from which a seedling grows"),
        (["blurg"], ";u 00000000 n 0000", "a thing best left unsaid"),
        (["turnip"], "", "a root vegetable"),
        (["swede"], "", "a large turnip"),
        (["Mars"], "", "the red planet"),
    ],
    "verb": [(["see"], "", "use the eyes"), (["bake", "roast"], "", "make baked food")],
    "adj": [(["tall(a)"], "", "of great height")],
    "adv": [(["tallish"], "", "in a tallish way")],
}


@pytest.fixture
def sources(tmp_path):
    """A tiny WordNet and SCOWL, in their formats."""
    for part, senses in SENSES.items():
        data, index = ["  1 The licence is indented."], []
        for offset, (words, pointer, gloss) in enumerate(senses):
            names = " ".join(f"{word} 0" for word in words)
            data.append(f"{offset:08} 00 x {len(words):02x} {names} 001 {pointer} | {gloss}")
            index += [f"{w.lower().removesuffix('(a)')} x 1 0 1 1 {offset:08}" for w in words]
        (tmp_path / f"data.{part}").write_text("\n".join(data))
        (tmp_path / f"index.{part}").write_text("\n".join(index))
        (tmp_path / f"{part}.exc").write_text("geese goose\n" * (part == "noun"))
    common = "geese seed sees baked taller tallish blurg blurgs turnips swede mars the goose's"
    (tmp_path / "english-words.10").write_text(common.replace(" ", "\n"))
    (tmp_path / "american-words.35").write_text("goose\n")
    (tmp_path / "british-words.35").write_text("see\n")
    (tmp_path / "english-words.70").write_text("tall\n")
    return "--wordnet", tmp_path, "--scowl", tmp_path


def test_built_list_clues_inflections_masks_answers_and_leaves_out_what_is_blocked(cli, sources):
    (cli.folder / "block.txt").write_text("Turnip\n")
    cli("words", "build", "--out", "built.csv", "--block", "block.txt", *sources)
    assert list(csv.reader((cli.folder / "built.csv").read_text().splitlines())) == [
        ["word", "clue", "score"],
        ["baked", "Roast: make ___ food (past tense)", "90"],
        ["geese", "A bird that honks (plural)", "90"],
        ["goose", "A bird that honks", "65"],
        ["seed", "The small part of a plant from which a ___ grows", "90"],
        ["sees", "Use the eyes (-s form)", "90"],
        ["taller", "Of great height (comparative)", "90"],
    ]


def test_missing_wordnet_is_named_with_what_to_install(cli, sources):
    (cli.folder / "data.verb").unlink()
    result = cli("words", "build", "--out", "built.csv", *sources, status=2)
    assert "data.verb" in result.stderr
    assert "wordnet-base" in result.stderr
    assert not (cli.folder / "built.csv").exists()


def test_stored_list_is_listed_shown_and_used_by_its_hash(cli):
    (cli.folder / "mine.txt").write_text("niño: Child\nárbol: Tree\n", "utf-8")
    digest = cli("words", "store", "mine.txt", "--language", "es", "--fold-accents").stdout.strip()
    (cli.folder / "mine.txt").unlink()
    listed = cli("words", "list").stdout
    assert digest in listed
    assert bundled("animals").digest in listed
    shown = cli("words", "show", digest).stdout.splitlines()
    assert [line.split()[0] for line in shown] == ["WORD", "ARBOL", "NIÑO"]
    record = cli.json("make", "crossword", "--words", digest, "--seed", 1)
    assert {each["word"] for each in record["puzzle"]["placements"]} == {"ARBOL", "NIÑO"}
