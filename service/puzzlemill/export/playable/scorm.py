"""A SCORM 1.2 package: one activity that lists the puzzles, plays them and reports a score.

Each puzzle is a script of its own, which the page loads when it is wanted. Unlike a module or a
fetched file, a plain script also loads from a disk, so the unzipped package plays by itself.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO
from zipfile import ZipFile

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import with_options
from puzzlemill.core.text import escaped
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.export.package import XML_DECLARATION, add_member
from puzzlemill.export.playable.page import page, playable, script_json

MAX_PUZZLES = 1000
"""Their solved flags take 167 of SCORM's 4,096 characters, which leaves the rest for boards."""

_TOO_MANY = with_options(
    f"A SCORM set holds at most {MAX_PUZZLES:,} puzzles, so that a pupil's progress fits in what a "
    "learning system keeps. Export them in parts, with {limit} and {after}."
)
_START = "index.html"
_MANIFEST = """\
<manifest identifier="puzzlemill-{identity}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="set">
    <organization identifier="set">
      <title>{title}</title>
      <item identifier="puzzles" identifierref="page" isvisible="true"><title>{title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{start}">
{files}    </resource>
  </resources>
</manifest>
"""


@contextmanager
def writer(export: ExportContext, file: BinaryIO) -> Iterator[AddPuzzle]:
    language = export.language
    listed: list[dict[str, str]] = []

    def add(stored: StoredPuzzle) -> None:
        checked = export.checked(stored)
        script = f"document.currentScript.puzzle = {script_json(playable(checked, language))};\n"
        if len(listed) == MAX_PUZZLES:
            raise InputError(_TOO_MANY, "limit")
        # Named for its content, so that no cache serves an old clue after a correction.
        name = f"puzzles/{stored.id}-{_digest(script)}.js"
        add_member(archive, name, script.encode())
        listed.append({"id": stored.id, "title": export.title_of(checked), "script": name})

    with ZipFile(file, "w") as archive:
        yield add
        title = export.options.title or language.gettext("Puzzles")
        # Progress is kept by place in the set, so it holds while the ids and their order do.
        identity = _digest(" ".join(each["id"] for each in listed))
        contents = {"identity": identity, "title": title, "puzzles": listed}
        document = page("offline/scorm.js", contents, language, title=title, brand=title)
        add_member(archive, _START, document)
        names = [_START, *(each["script"] for each in listed)]
        add_member(archive, "imsmanifest.xml", _manifest(identity, title, names))


def _manifest(identity: str, title: str, names: Sequence[str]) -> bytes:
    files = "".join(f'      <file href="{name}"/>\n' for name in names)
    manifest = _MANIFEST.format(identity=identity, title=escaped(title), start=_START, files=files)
    return (XML_DECLARATION + manifest).encode()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]
