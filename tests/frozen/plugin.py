"""What a plug-in relies on: the names that it imports, and what the commands make of its kind.

`plugins/` has a folder for each release, with that release's `examples/lights/lights.py` as an
installer leaves it. `python -m tests.frozen.plugin` writes the folder's `expected.json`, once.
"""

import ast
import dataclasses
import hashlib
import inspect
import json
import tempfile
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

from tests.support.commands import Program

PLUGINS = Path(__file__).with_name("plugins")


def source_hash(release):
    return hashlib.sha256((release / "lights.py").read_bytes()).hexdigest()


def imported_names(release):
    """Each name that the plug-in imports from Puzzlemill, as "module:name"."""
    return [
        f"{node.module}:{alias.name}"
        for node in ast.walk(ast.parse((release / "lights.py").read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "puzzlemill"
        for alias in node.names
    ]


def load(name):
    module, _, attribute = name.partition(":")
    return getattr(import_module(module), attribute)


def facts_of(value):
    """A constant's value, or the ways to call a function. Colours and margins may be tuned."""
    if isinstance(value, int | tuple):
        return {"value": json.loads(json.dumps(value))}
    if not (inspect.isfunction(inspect.unwrap(value)) or dataclasses.is_dataclass(value)):
        return {}
    parameters = inspect.signature(value).parameters.values()
    return {
        "parameters": [each.name for each in parameters],
        "positional": [each.name for each in parameters if each.kind is not each.KEYWORD_ONLY],
        "required": [each.name for each in parameters if each.default is each.empty],
    }


def made_records(cli):
    return [
        cli.json("make", "lights", "--seed", 1),
        cli.json("make", "lights", "--seed", 2, "--surface", "mobius", "--difficulty", "expert"),
    ]


def job_and_export(cli):
    """A board this small has few puzzles, so the fingerprint rejects some as duplicates."""
    flags = ["--surface", "klein", "--rows", 3, "--presses", 2, "--seed", 1, "--workers", 2]
    job = cli.json("generate", "lights", "--count", 6, *flags, "--json")
    counts = {name: job[name] for name in ("state", "stored", "attempts", "rejected")}
    return counts | {"export": cli.export().decode().splitlines(keepends=True)}


def drawings(cli):
    """A stored puzzle in each language: as text, and the words and discs of its picture."""
    cli("generate", "lights", "--count", 1, "--seed", 3, "--surface", "mobius", "--workers", 1)
    show = ["show", json.loads(cli.export())["id"], "--solution"]
    drawn = {}
    for lang in ("en", "zh"):
        picture = ElementTree.fromstring(cli(*show, "--lang", lang, "--format", "svg").stdout)
        lettering = "".join(label.text for label in picture.iterfind(".//{*}text"))
        drawn[lang] = {
            "text": cli(*show, "--lang", lang).stdout,
            "title": picture.findtext("{*}title"),
            "lettering": lettering.replace(" ", ""),  # The caption's lines may break elsewhere.
            "discs": len(picture.findall(".//{*}circle")),
        }
    return drawn


SESSIONS = (made_records, job_and_export, drawings)


def run(session, release, folder):
    """Run a session's commands in an empty folder, with the release's plug-in installed."""
    cli = Program(folder)
    cli.env = {"PYTHONPATH": release}
    return session(cli)


def freeze(release, scratch):
    expected = {
        "sha256": source_hash(release),
        "imports": {name: facts_of(load(name)) for name in imported_names(release)},
        **{each.__name__: run(each, release, scratch / each.__name__) for each in SESSIONS},
    }
    with (release / "expected.json").open("x", encoding="utf-8") as file:
        print(json.dumps(expected, ensure_ascii=False, indent=1), file=file)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        freeze(PLUGINS / version("puzzlemill"), Path(temporary))
