"""A page that needs no server, and a puzzle in the form that such a page plays and marks.

All of it is written in ASCII, so it reads the same whatever encoding a learning system claims.
"""

import base64
import json
from collections.abc import Mapping
from itertools import cycle
from typing import Any

import msgspec

from puzzlemill.core.language import Language
from puzzlemill.core.page_messages import page_messages
from puzzlemill.core.question import NoQuestionError
from puzzlemill.core.text import escaped
from puzzlemill.engines import BUNDLED
from puzzlemill.export.context import SkippedError
from puzzlemill.export.playable.bundle import asset, module_name, modules, play_page_style_sheets
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.player_question import question_of

_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{policy}<title>{title}</title>
<link rel="icon" href="{icon}">
{style_sheets}
<script type="application/json" id="contents">{contents}</script>
<script type="importmap">{import_map}</script>
<script type="module">import "{entry}";</script>
</head>
<body>
<header class="masthead"><span class="brand"><img src="{icon}" alt="">{brand}</span></header>
<main><p class="notice unstarted">{unstarted}</p></main>
</body>
</html>
"""
_NO_NETWORK = (
    '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; '
    "script-src 'unsafe-inline' data:; style-src 'unsafe-inline' data:; img-src data:\">\n"
)


def playable(checked: CheckedPuzzle, language: Language) -> dict[str, Any]:
    """The player's question and its mark scheme. It skips a puzzle that the page cannot mark."""
    engine = checked.engine
    if engine.mark_scheme is None or engine.kind not in BUNDLED:
        raise SkippedError(f"A browser cannot mark the kind {engine.kind}, only a server can.")
    try:
        scheme = engine.mark_scheme(checked.puzzle, checked.record["solution"])
    except NoQuestionError as error:
        raise SkippedError(str(error)) from None
    return {
        "question": question_of(checked, language),
        "scheme": _scrambled(msgspec.json.encode(scheme), checked.record["id"]),
    }


def page(
    host: str,
    contents: Mapping[str, Any],
    language: Language,
    *,
    title: str,
    brand: str,
    stands_alone: bool = False,
) -> bytes:
    """A page that runs the module `host`, which finds `contents` in it.

    If it `stands_alone`, the browser is told to refuse it any request.
    """
    sheets = [*play_page_style_sheets(), "offline/offline.css"]
    return _PAGE.format(
        language=language,
        policy=_NO_NETWORK if stands_alone else "",
        title=escaped(title),
        icon=asset("icon.svg"),
        style_sheets="\n".join(f'<link rel="stylesheet" href="{asset(each)}">' for each in sheets),
        contents=script_json({**contents, "messages": page_messages(language).messages}),
        import_map=script_json({"imports": modules(host)}),
        entry=module_name(host),
        brand=escaped(brand),
        unstarted=escaped(
            language.gettext("If no puzzle appears, open this page in an up-to-date web browser.")
        ),
    ).encode("ascii", "xmlcharrefreplace")


def script_json(value: object) -> str:
    """JSON that is safe inside a script: with no `<`, no text in it can end the element."""
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":")).replace("<", r"\u003c")


def _scrambled(secret: bytes, key: str) -> str:
    """Unreadable at a glance, and no more than that: `offline/marking.js` undoes it."""
    mixed = bytes(byte ^ mask for byte, mask in zip(secret, cycle(key.encode())))
    return base64.b64encode(mixed).decode()
