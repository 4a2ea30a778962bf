import os
import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

import puzzlemill
from puzzlemill.core.catalogues import PAGE_COMMENT, translated_languages
from puzzlemill.core.language import ENGLISH, Language
from tests.core import catalogues

POLISH = r"""
msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) "
"? 1 : 2);\n"

msgid "Find a way from S to E."
msgstr "Znajdź drogę z S do E."

msgid "{count:,} row"
msgid_plural "{count:,} rows"
msgstr[0] "{count} wiersz"
msgstr[1] "{count} wiersze"
msgstr[2] "{count} wierszy"
"""


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def faults(catalogue, source):
    wanted = {(message.context, *forms(message.id)) for message in source if message.id}
    held = {(message.context, *forms(message.id)): message for message in catalogue if message.id}
    yield from (f"missing: {name}" for name in wanted - held.keys())
    yield from (f"obsolete: {name}" for name in (held.keys() - wanted) | catalogue.obsolete.keys())
    for message in source:
        found = catalogue.get(message.id, message.context)
        is_for_page = PAGE_COMMENT in message.auto_comments
        if is_for_page and found and PAGE_COMMENT not in found.auto_comments:
            yield f"not given to the page: {message.id}"
    for name, message in held.items():
        translated = forms(message.string)
        needed = catalogue.num_plurals if message.pluralizable else 1
        if message.fuzzy or len(translated) != needed or not all(translated):
            yield f"untranslated: {name}"
        elif any(placeholders(form) != placeholders(name[-1]) for form in translated):
            yield f"placeholders: {name}"


def python(code, **env):
    result = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | env, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def source():
    return catalogues.source_messages()


@pytest.mark.parametrize("code", translated_languages())
def test_catalogue_translates_exactly_the_messages_in_the_source(code, source):
    assert not list(faults(catalogues.read(code), source)), "Run `make catalogues`, and translate."


@pytest.mark.parametrize(
    ("fault", "damage"),
    [
        ("missing", lambda catalogue: catalogue.delete("Across")),
        ("obsolete", lambda catalogue: catalogue.add("Sideways", "斜向")),
        ("untranslated", lambda catalogue: setattr(catalogue["Across"], "string", "")),
        ("untranslated", lambda catalogue: catalogue["Across"].flags.add("fuzzy")),
        ("placeholders", lambda catalogue: setattr(catalogue["Move {number}"], "string", "{n}")),
        ("placeholders", lambda catalogue: setattr(catalogue["{count:,} row"], "string", ["行"])),
    ],
)
def test_damaged_catalogue_is_noticed(fault, damage, source):
    catalogue = catalogues.read("zh")
    damage(catalogue)
    assert [each.partition(":")[0] for each in faults(catalogue, source)] == [fault]


def test_counts_follow_each_languages_plurals_and_digits():
    def rows(language):
        return [language.ngettext("{count:,} row", "{count:,} rows", n) for n in (0, 1, 1200)]

    assert rows(ENGLISH) == ["0 rows", "1 row", "1,200 rows"]
    assert rows(Language("zh")) == ["0 行", "1 行", "1200 行"]


def test_one_new_file_adds_a_language_to_every_front_end(tmp_path):
    package = tmp_path / "puzzlemill"
    shutil.copytree(Path(puzzlemill.__file__).parent, package)
    (package / "core" / "locales" / "pl.po").write_text(POLISH, encoding="utf-8")
    printed = python(
        """
import sys, puzzlemill
from puzzlemill.cli.main import main
from puzzlemill.core.language import Language
from tests.frozen import routes

print(routes.description()["components"]["schemas"]["Language"]["enum"])
print(Language("pl")("The plug-in's English", "中文"))
print(puzzlemill.draw(puzzlemill.make("maze", rows=3, cols=5, seed=1), "svg", lang="pl"))
sys.argv = "puzzlemill make maze --rows 5 --cols 5 --seed 1 --format svg --lang pl".split()
main()
""",
        PYTHONPATH=os.pathsep.join([str(tmp_path), str(Path(__file__).parents[2])]),
        PYTHONIOENCODING="utf-8",
    )
    assert "'pl'" in printed.splitlines()[0]
    assert printed.splitlines()[1] == "The plug-in's English"
    assert printed.count("Znajdź drogę z S do E.") == 2
    assert "A maze of 3 wiersze and 5 columns" in printed
    assert "A maze of 5 wierszy and 5 columns" in printed


def test_english_does_not_load_babel():
    drawing = "puzzlemill.draw(puzzlemill.make('maze', rows=3, cols=3), solution=True)"
    assert python(f"import sys, puzzlemill; {drawing}; print('babel' in sys.modules)") == "False\n"
