"""A link as a QR code."""

import io
from typing import Literal, TypeAlias

import segno

CodeFormat: TypeAlias = Literal["svg", "png", "text"]

_PIXELS_A_MODULE = 24


def qr_code(link: str, format: CodeFormat) -> bytes:
    """Black on white, whatever it is shown on. `text` is for a terminal with light type."""
    code = segno.make_qr(link, error="m", encoding="utf-8")
    if format == "text":
        code.terminal(text := io.StringIO(), compact=True)
        return text.getvalue().encode()
    code.save(picture := io.BytesIO(), format, scale=_PIXELS_A_MODULE, light="white")
    return picture.getvalue()
