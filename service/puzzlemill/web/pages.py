"""The pages that players open. Each arrives in its visitor's language, before any script runs."""

from html import escape
from pathlib import Path

import msgspec
from fastapi.responses import HTMLResponse

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.page_messages import PageMessages

STATIC = Path(__file__).with_name("static")

_SHOWN_WITHOUT_SCRIPTS = (
    translatable("Loading…"),
    translatable("Loading the puzzle…"),
    translatable("Playing needs JavaScript."),
    translatable("The page has not loaded. Check the connection."),
    translatable("Try again"),
)


def players_page(name: str, messages: PageMessages) -> HTMLResponse:
    """A file of `static`, with the messages in it for `language-choice.js`."""
    page, language = (STATIC / name).read_text(encoding="utf-8"), messages.lang
    for sentence in _SHOWN_WITHOUT_SCRIPTS:
        page = page.replace(f">{sentence}<", f">{escape(language.gettext(sentence))}<")
    data = msgspec.json.encode(messages).decode().replace("<", r"\u003c")
    page = page.replace('<html lang="en">', f'<html lang="{language}">').replace(
        "</head>", f'<script type="application/json" id="messages">{data}</script></head>'
    )
    return HTMLResponse(page, headers={"Vary": "Accept-Language"})
