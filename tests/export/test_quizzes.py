"""Moodle, QTI 2.1 and Canvas: each key is right, reachable and hidden."""

import os
import re
from pathlib import Path

import pytest
from lxml import etree, html

import puzzlemill
from tests.export.graders import READERS, package, parsed, read_moodle

pytestmark = pytest.mark.xdist_group("exports")


@pytest.fixture(scope="module", params=READERS)
def form(request):
    return request.param


@pytest.fixture(scope="module")
def exported(mixed, form, tmp_path_factory):
    """Every type of question that the bank can make."""
    paths = [tmp_path_factory.mktemp(form) / "out" for _ in range(2)]
    reports = [mixed.export(paths[0], form), mixed.export(paths[1], form, question="which-route")]
    assert [report.exported for report in reports] == [len(mixed), len(mixed) - 2]
    return paths


@pytest.fixture(scope="module")
def quizzes(exported, form, records):
    return [(quiz, records[quiz.ident[:21]]) for path in exported for quiz in READERS[form](path)]


def of_type(quizzes, name):
    found = [(quiz, record) for quiz, record in quizzes if name in quiz.ident]
    assert found
    return found


def test_only_the_proven_fewest_number_of_moves_scores(quizzes):
    for quiz, record in of_type(quizzes, "fewest-moves"):
        length = record["solution"]["length"]
        assert record["solution"].get("optimal", True)
        for guess in (length - 1, length, length + 1):
            assert quiz.score([guess]) == (guess == length)
            assert puzzlemill.check(record, guess, "fewest-moves").correct == (guess == length)
        assert quiz.score([f"{length} "]) == quiz.score([f" {length}"]) == 1
        assert quiz.score([f"{length}.5"]) == quiz.score([f"1{length}"]) == 0


def test_the_choice_that_scores_is_the_only_one_that_the_checker_accepts(quizzes):
    for quiz, record in of_type(quizzes, "which-route"):
        works = [puzzlemill.check(record, option).correct for option in quiz.options]
        assert sorted(works) == [False, False, False, True]
        assert [quiz.score([number]) for number in (1, 2, 3, 4)] == works
        assert [puzzlemill.check(record, n, "which-route").correct for n in "1234"] == works


def test_each_clue_earns_its_share_in_any_usual_spelling(quizzes):
    for quiz, record in of_type(quizzes, "entries"):
        placements = record["puzzle"]["placements"]
        words = [each["word"] for each in placements]
        typed = {"ICECREAM": "Ice Cream", "TSHIRT": "t-shirt", "OCLOCK": "o’clock"}
        assert quiz.score(words) == quiz.score([each["answer"] for each in placements]) == 1
        assert quiz.score([typed.get(word, word.lower()) for word in words]) == 1
        assert quiz.score(["x", *words[1:]]) == pytest.approx(1 - 1 / len(words), abs=1e-5)
        assert quiz.score(words[1:] + words[:1]) == 0


def test_clues_show_as_the_text_that_they_are(quizzes):
    for quiz, record in of_type(quizzes, "entries"):
        for placement in record["puzzle"]["placements"]:
            assert placement["clue"] in quiz.text
        assert "<b>" not in quiz.shown


def test_mathjax_finds_no_delimiter_in_the_finished_page(quizzes):
    for quiz, _ in of_type(quizzes, "entries"):
        runs = list(html.fromstring(quiz.shown + quiz.feedback).itertext())
        assert "$$y$$" in "".join(runs)
        assert not [run for run in runs if re.search(r"\$\$|\\[(\[]", run)]


def test_pictures_are_told_to_fit_a_phone(quizzes, form):
    fitting = 'style="max-width: 100%"' if form == "canvas" else 'class="img-fluid"'
    for quiz, _ in quizzes:
        pictures = re.findall("<img [^>]*>", quiz.shown + quiz.feedback)
        assert [fitting in picture for picture in pictures] == [True, True]


@pytest.mark.parametrize("form", ["moodle"], indirect=True)
def test_moodles_filters_are_shown_no_text_to_turn_into_emoticons_or_links(quizzes):
    for quiz, _ in quizzes:
        filtered = re.sub(r'<span class="nolink">.*?</span>', "", quiz.shown + quiz.feedback)
        assert not re.sub(r"</?(div|p|strong|h4)[^>]*>", "", filtered).strip()


@pytest.mark.parametrize("form", ["moodle"], indirect=True)
def test_moodle_question_takes_one_draft_area(exported):
    for file in (file for folder in exported for file in folder.iterdir()):
        for question in parsed(file.read_bytes()).xpath("question[idnumber]"):
            assert [area.tag for area in question.xpath(".//*[file]")] == ["questiontext"]


def test_question_has_its_picture_and_gives_away_nothing(quizzes):
    for quiz, record in quizzes:
        (shown,), (worked,) = (
            re.findall(r'<img src="([^"]+)" alt="[^"]+"', part)
            for part in (quiz.shown, quiz.feedback)
        )
        assert quiz.files[shown].startswith(b"\x89PNG")
        assert quiz.files[shown] != quiz.files[worked]
        assert record["id"] not in worked
        secrets = [each["word"] for each in record["puzzle"].get("placements", [])]
        secrets += [record["recipe"]["seed"], worked]
        secrets += [] if quiz.options else [record["solution"].get("moves")]
        visible = (quiz.shown + quiz.ident).replace(" ", "")
        assert not [secret for secret in secrets if secret and secret in visible]
        assert ("twin" in quiz.text) == (record["puzzle"]["surface"] != "plane")


def test_emoji_need_no_font_and_a_title_cannot_break_the_package(bank, form, tmp_path):
    bank.generate("crossword", 1, words={"cat": "Pet 🐈‍⬛", "tack": "Pin 📌"})
    bank.export(tmp_path / "out", form, title='<b>&]]> "📌"\n\x07')
    (quiz,) = READERS[form](tmp_path / "out")
    assert "Pet 🐈‍⬛" in quiz.text
    assert quiz.score(["x", "x"]) == 0


def test_chinese_questions_have_no_english_but_the_users_own(mixed, form, tmp_path, chinese_font):
    for kind in ("maze", "snake"):
        mixed.export(tmp_path / kind, form, lang="zh", kind=kind)
        for quiz in READERS[form](tmp_path / kind):
            both = quiz.shown + quiz.feedback
            words = re.sub(r"<[^>]*>", "", both) + "".join(re.findall(r'alt="([^"]*)"', both))
            assert "步" in words
            assert not re.findall("[a-z]{2}", words)


@pytest.mark.parametrize("form", ["qti", "canvas"], indirect=True)
def test_documents_are_valid_by_the_published_schemas(exported, form):
    """The schemas belong to 1EdTech, so they are not in this project."""
    folder = Path(os.environ.get("QTI_SCHEMAS", Path(__file__).parents[3] / "shared" / "schemas"))
    if not folder.is_dir():
        pytest.skip("Set QTI_SCHEMAS to a folder of the schemas: see docs/exports.md.")

    class Offline(etree.Resolver):
        def resolve(self, url, public_id, context):
            url = "http://www.w3.org/2001/xml.xsd" if url.endswith("/xml.xsd") else url
            return self.resolve_filename(url.replace("http://", f"{folder}/qti21/"), context)

    if form == "qti":
        parser = etree.XMLParser(no_network=True)
        parser.resolvers.add(Offline())
        root = folder / "qti21/www.imsglobal.org/xsd/imsqti_v2p1.xsd"
        schema, kind = etree.XMLSchema(etree.parse(root, parser)), "imsqti_item_xmlv2p1"
    else:
        schema, kind = etree.DTD(folder / "qti12/ims_qtiasiv1p2p1.dtd"), "imsqti_xmlv1p2"
    documents = [document for path in exported for document in package(path, kind)[0]]
    assert documents
    for document in documents:
        schema.assertValid(etree.fromstring(document) if form == "qti" else parsed(document))


def test_moodle_files_stay_small_and_each_files_its_own_questions(mixed, records, tmp_path):
    mixed.export(tmp_path, "moodle", split_kb=120)
    files = sorted(tmp_path.iterdir())
    assert len(files) > 1
    assert [quiz.ident[:21] for quiz in read_moodle(tmp_path)] == list(records)
    for file in files:
        assert file.stat().st_size < 120_000
        category = None
        for question in parsed(file.read_bytes()):
            category = question.findtext("category/text", category)
            if ident := question.findtext("idnumber"):
                record = records[ident[:21]]
                assert category == f"$course$/top/{record['kind']}/{record['grade']['difficulty']}"
                assert record["puzzle"]["surface"] in question.xpath("tags/tag/text/text()")


def test_moodle_exports_into_one_folder_keep_each_others_files(mixed, tmp_path, caplog):
    for flags in ({}, {}, {"question": "which-route"}):
        assert "may repeat" not in caplog.text
        mixed.export(tmp_path, "moodle", limit=1, **flags)
    assert len(list(tmp_path.iterdir())) == 2
    assert "may repeat" in caplog.text


def test_puzzle_that_cannot_make_the_question_is_counted_and_named(
    mixed, records, tmp_path, caplog
):
    report = mixed.export(tmp_path, "moodle", question="fewest-moves")
    ids = list(records)
    assert report.exported == 5
    assert report.skipped == {
        "A crossword has no fewest-moves question.": ids[3:5],
        "The fewest number of moves is not proven.": ids[7:],
    }
    assert ids[7] in caplog.text


def test_fill_in_with_several_fills_and_question_too_long_for_canvas_are_skipped(bank, tmp_path):
    bank.generate("crossword", 1, seed=1, words=["cat", "cot"])
    bank.generate(
        "crossword", 1, seed=1, words={f"ab{a}{b}": "&" * 999 for a in "cd" for b in "ab"}
    )
    reasons = " ".join(bank.export(tmp_path / "bank.zip", "canvas").skipped)
    assert "more than one way" in reasons
    assert "16,384" in reasons
