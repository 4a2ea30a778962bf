"""What each format declares of itself, from which the help and the page's dialog are built."""

from puzzlemill.export.formats import FORMATS, ExportOptions
from puzzlemill.export.options import WriterOptions
from puzzlemill.services.formats import list_formats
from puzzlemill.words.options import ReadingOptions


def test_every_option_is_declared_by_a_format_and_every_declared_one_exists():
    declared = {name for format in FORMATS.values() for name in format.options}
    assert declared == WriterOptions.names().keys() - ReadingOptions.names().keys()


def test_help_names_the_formats_that_take_an_option_once():
    assert ExportOptions.names()["paper"].description.startswith("For pdf and worksheet: the size")
    for field in WriterOptions.names().values():
        assert not field.description.startswith("For ")


def test_each_format_is_listed_with_options_that_stand_alone():
    listed = {format.name: format for format in list_formats()}
    assert listed.keys() == FORMATS.keys()
    assert listed["pdf"].options["lang"]["title"] == "Language"
    assert "zh" in listed["pdf"].options["lang"]["enum"]
    assert "which-route" in listed["moodle"].options["question"]["enum"]
