"""The browser's marking against Python's `check`, on seeded random answers."""

import json
import random
import unicodedata
from collections import Counter

import pytest

import puzzlemill
from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.surface import MOVES, SURFACES
from puzzlemill.engines.crossword.model import name_of
from puzzlemill.export.playable.page import page as page_of
from puzzlemill.export.playable.page import playable, script_json
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.words.spelling import Spelling
from tests.support.browser import watched_page

pytestmark = pytest.mark.xdist_group("offline marking")

MAZES = [
    *({"surface": name, "rows": 4, "cols": 5} for name in SURFACES),
    *({"surface": name, "rows": 4, "cols": 5, "generator": "obstacles"} for name in SURFACES),
    {"tiling": "hex", "surface": "mobius", "rows": 3, "cols": 5, "braid_percent": 100},
    {"tiling": "triangle", "surface": "klein", "rows": 4, "cols": 6},
    {"tiling": "circle", "rows": 3},
    {"tiling": "weave", "rows": 5, "cols": 5},
]
SNAKES = [
    *({"surface": name} for name in SURFACES),
    {"generator": "shift"},
    {"generator": "marathon", "foods": 12},
]
FRENCH = ["pâté en croûte", "café", "T-shirt", "aujourd'hui", "cœur", "été", "crème", "théâtre"]
WORD_LISTS = [
    (FRENCH, {}),
    (FRENCH, {"fold_accents": True, "surface": "mobius"}),
    (["Straße", "größer", "Bär", "Äpfel", "Gras"], {"language": "de", "fold_accents": True}),
    (["ılık", "iklim", "ışık", "İzmir", "kilim", "sınıf"], {"language": "tr"}),
    (["שלום", "מלך", "לחם", "מים", "חלון"], {"language": "he"}),
    (["कमल", "कलम", "महल", "किताब", "ताकत", "नमस्ते"], {}),
    (["一心一意", "心想事成", "万事如意", "成千上万"], {}),
    (["οδός", "σοφός", "δώρο", "ρόδο"], {"fold_accents": True}),
]
AWKWARD = [
    *"aiıİIßẞŉǰﬁ²½①Ａａςσё’'ʼ`´-–_ .,!\t\n\u00a0\u00ad\u200b\u200d\u2028\ufe0f",
    *"\u0301\u0308\u0345\u0640\u064e\u05b7\u093f\u094d\u102c\u1038\u0d4e\u0600\u3099\u20e3",
    *"कषतကമبש한\u1112\u1161\u11abｶﾞっー心😀🏽🇫🇷𝐚",
]


@pytest.fixture(scope="module")
def in_browser(browser, tmp_path_factory):
    """Calls a function of an exported page's module, once for each list of arguments."""
    folder = tmp_path_factory.mktemp("marking")
    sample = playable(CheckedPuzzle(puzzlemill.make("maze", seed=1, rows=3, cols=3)), ENGLISH)

    def call(module, function, calls, *shared, language=ENGLISH):
        file = folder / f"{language}.html"
        if page.url != file.as_uri():
            file.write_bytes(
                page_of("offline/single.js", {"puzzle": sample}, language, title="-", brand="-")
            )
            page.goto(file.as_uri())
        script = """async (given) => {
          const [module, name, calls, shared] = JSON.parse(given);
          const exported = await import(`puzzlemill/offline/${module}.js`);
          return JSON.stringify(calls.map((each) => exported[name](...shared, ...each)));
        }"""
        return json.loads(page.evaluate(script, script_json([module, function, calls, shared])))

    with watched_page(browser) as page:
        yield call


def assert_marked_alike(in_browser, record, answers, language=ENGLISH):
    """The verdicts are the same, and so are the reasons, unless for a move that no board makes."""
    checked = CheckedPuzzle(record)
    calls = [[answer] for answer in answers]
    verdicts = in_browser("marking", "mark", calls, playable(checked, language), language=language)
    for answer, ours in zip(answers, verdicts, strict=True):
        theirs = checked.check(answer)
        assert ours["reason"], answer
        is_illegal = theirs.reason.startswith(("Move ", "The snake dies", "The puzzle ends"))
        assert ours == {
            "correct": theirs.correct,
            "shortest": theirs.shortest,
            "marks": theirs.marks,
            "reason": ours["reason"]
            if is_illegal
            else checked.check(answer, language=language).reason,
        }, answer
    return Counter((each["correct"], each["shortest"]) for each in verdicts)


def routes_near(chance, record, count):
    """The key, legal walks of every length, and both with a move added, dropped or changed."""
    checked, key = CheckedPuzzle(record), record["solution"]["moves"]
    is_graph = record["puzzle"].get("style") == "graph"
    written = (" " if is_graph else "").join
    key = key.split() if is_graph else list(key)
    exits = checked.view.get("exits", [])
    names = sorted({way["move"] for ways in exits for way in ways}) or MOVES

    def is_legal(moves):
        verdict = checked.check(written(moves))
        return verdict or verdict.reason.startswith("The route ends")

    routes = [[], key]
    while len(routes) < count:
        moves = key[: chance.randint(max(0, len(key) - 4), len(key))]
        for _ in range(chance.randint(1, 12)):
            if is_legal(longer := [*moves, chance.choice(names)]):
                routes.append(moves := longer)
        place = chance.randrange(len(key))
        change = chance.choices(names, k=chance.randint(0, 2))
        routes.append([*key[:place], *change, *key[place + chance.randint(0, 1) :]])
    return list(dict.fromkeys(map(written, routes)))


@pytest.mark.parametrize(("kind", "designs"), [("maze", MAZES), ("snake", SNAKES)])
def test_a_route_gets_the_same_verdict(in_browser, kind, designs):
    chance, seen = random.Random(1), Counter()
    for design in designs:
        record = puzzlemill.make(kind, seed=1, **design)
        seen += assert_marked_alike(in_browser, record, routes_near(chance, record, 60))
    assert {(True, True), (True, False), (False, None)} <= seen.keys()
    assert kind == "maze" or (True, None) in seen


def guess_at(chance, placed, record):
    grid = "".join(record["puzzle"]["grid"][row][col] for row, col in placed["cells"])
    text = chance.choice([placed["answer"], grid])
    place = chance.randrange(len(text))
    decomposed = unicodedata.normalize("NFD", text)
    return chance.choice(
        [
            *(text, text.lower(), text.upper(), text.swapcase(), f" {text} ", decomposed),
            "".join(each for each in decomposed if not unicodedata.combining(each)),
            " ".join(Spelling().cells(text)),
            text[:place] + chance.choice(AWKWARD) + text[place:],
            text[:place] + chance.choice("éÉâäiıe") + text[place + 1 :],
            chance.choice(["", " ", "?", text[:-1]]),
        ]
    )


def answers_near(chance, record, count):
    placements = record["puzzle"]["placements"]
    key = {name_of(each): each["word"] for each in placements}
    answers = [{}, key]
    for _ in range(count):
        changed = chance.sample(placements, chance.randint(1, len(placements)))
        answers.append(key | {name_of(each): guess_at(chance, each, record) for each in changed})
    return answers


@pytest.mark.parametrize(("words", "design"), WORD_LISTS)
def test_a_crossword_gets_the_same_verdict(in_browser, words, design):
    clued = dict.fromkeys(words, "A clue")
    record = puzzlemill.make("crossword", seed=1, words=clued, effort=0, **design)
    seen = assert_marked_alike(in_browser, record, answers_near(random.Random(2), record, 150))
    assert seen[True, None] > 10 < seen[False, None]


def test_an_accent_may_run_into_the_word_that_crosses_it(in_browser):
    words = {"café": "Drink", "ten": "Number"}
    record = puzzlemill.make("crossword", seed=1, words=words, fold_accents=True, effort=0)
    names = {each["word"]: name_of(each) for each in record["puzzle"]["placements"]}
    answers = [{names["CAFE"]: "café", names["TEN"]: ten} for ten in ("tén", "tèn")]
    seen = assert_marked_alike(in_browser, record, answers)
    assert seen == {(True, None): 1, (False, None): 1}


@pytest.mark.parametrize(("given", "right"), [(0, 6), (2, 1)])
def test_words_with_no_clues_may_go_wherever_they_fit(in_browser, given, right):
    words = ["cat", "dog", "hen"]
    design = {"islands": True, "rows": 9, "cols": 9, "effort": 0} | ({"given": 2} if given else {})
    record = puzzlemill.make("crossword", seed=1, words=words, **design)
    names = [name_of(each) for each in record["puzzle"]["placements"]]
    fills = [(one, two, three) for one in words for two in words for three in words]
    answers = [dict(zip(names, fill, strict=True)) for fill in fills]
    assert assert_marked_alike(in_browser, record, answers)[True, None] == right


@pytest.mark.parametrize("language", Language)
def test_the_reasons_are_the_servers_in_every_language(in_browser, language):
    chance = random.Random(3)
    for kind, design in [("maze", MAZES[0]), ("maze", MAZES[-2]), ("snake", SNAKES[0])]:
        record = puzzlemill.make(kind, seed=1, **design)
        assert_marked_alike(in_browser, record, routes_near(chance, record, 12), language)
    record = puzzlemill.make("crossword", seed=1, words="animals", effort=0)
    assert len(record["puzzle"]["placements"]) > 8
    assert_marked_alike(in_browser, record, answers_near(chance, record, 5), language)


@pytest.mark.parametrize("language", ["und", "tr"])
def test_any_text_is_spelt_into_the_same_cells(in_browser, language):
    chance = random.Random(4)
    texts = ["".join(chance.choices(AWKWARD, k=chance.randint(1, 6))) for _ in range(5000)]
    spelt = in_browser("spelling", "cellsOf", [[text, language == "tr"] for text in texts])
    for text, cells in zip(texts, spelt, strict=True):
        expected = Spelling(language).cells(text)
        assert "".join(cells) == "".join(expected), ascii(text)
        # Versions of Unicode differ on which strays a virama joins into one cell.
        assert cells == expected or "\u094d" in text, ascii(text)
