"""A plug-in that was written against a release works, unedited, with every later one."""

import json
from operator import attrgetter

import pytest

from tests.frozen import plugin

RELEASES = sorted(file.parent for file in plugin.PLUGINS.glob("*/lights.py"))

assert "1.0.0" in [folder.name for folder in RELEASES]

each_release = pytest.mark.parametrize("release", RELEASES, ids=attrgetter("name"))


def expected(release):
    return json.loads((release / "expected.json").read_bytes())


@each_release
def test_copy_of_the_plugin_is_unedited(release):
    assert plugin.source_hash(release) == expected(release)["sha256"]


@pytest.mark.parametrize(
    ("release", "name"),
    [
        pytest.param(release, name, id=f"{release.name}-{name}")
        for release in RELEASES
        for name in plugin.imported_names(release)
    ],
)
def test_imported_name_keeps_its_module_its_value_and_its_ways_of_being_called(release, name):
    old, new = expected(release)["imports"][name], plugin.facts_of(plugin.load(name))
    if "value" in old:
        assert new == old
    if "parameters" in old:
        assert set(new["parameters"]) >= set(old["parameters"])
        assert new["positional"][: len(old["positional"])] == old["positional"]
        assert set(new["required"]) <= set(old["required"])


@each_release
@pytest.mark.parametrize("session", plugin.SESSIONS, ids=attrgetter("__name__"))
def test_commands_give_the_same_results_with_the_plugin(release, session, tmp_path):
    assert plugin.run(session, release, tmp_path) == expected(release)[session.__name__]


@each_release
@pytest.mark.parametrize(
    ("lang", "question"),
    [("en", "How many presses does it take, at the fewest?"), ("zh", "最少要按几次？")],
    ids=["en", "zh"],
)
def test_quiz_asks_the_plugins_question_in_its_words(release, cli, lang, question):
    cli.env = {"PYTHONPATH": release}
    cli("generate", "lights", "--count", 1, "--seed", 1, "--workers", 1)
    cli("export", "--format", "moodle", "--lang", lang, "--out", "quiz")
    (quiz,) = cli.folder.glob("quiz/*.xml")
    assert question in quiz.read_text("utf-8")


@each_release
def test_check_command_gives_the_plugins_verdicts_and_refusals(release, cli):
    cli.env = {"PYTHONPATH": release}
    cli("generate", "lights", "--count", 1, "--seed", 1, "--presses", 1, "--workers", 1)
    record = json.loads(cli.export())
    check = ["check", record["id"]]
    assert "Every lamp is off." in cli(*check, *record["solution"]["presses"]).stdout
    assert "There is no such lamp." in cli(*check, 99, status=1).stdout
    assert "An answer is the numbers of the lamps" in cli(*check, "all", status=2).stderr
