"""The page's modules and style sheets as `data:` addresses, so that one file can hold them all.

A browser loads no module from a neighbouring file on a disk, but it does from a `data:` address.
Such a module has no folder to be relative to, so each import is given a name from an import map.
Nothing else is changed, and no JavaScript is parsed beyond its imports.
"""

import posixpath
import re
from functools import cache
from importlib.resources import files
from urllib.parse import quote

_STATIC = files("puzzlemill") / "web" / "static"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# Whatever is special neither in an address, nor in HTML, JSON or a quoted `url()`.
_UNESCAPED = " !$'()*+,/:;=@[]^`{|}"

# A JSDoc comment is matched too, and so passed over: its `import(…)` only names a type.
_IMPORT = re.compile(r'/\*\*.*?\*/|\b(?P<verb>from |import |import\()"(?P<path>\.[^"]+\.js)"', re.S)
_CSS_URL = re.compile(r'url\("(?!data:|#)(?P<path>[^"]+)"\)')
_STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="\.\./static/(?P<path>[^"]+)">')


def module_name(path: str) -> str:
    """What a module, given by its path in `static`, is called in the import map."""
    return f"puzzlemill/{path}"


@cache
def modules(entry: str) -> dict[str, str]:
    """The addresses of a module and of all that it imports, by their names in the import map."""
    paths, addresses = [entry], {}
    for path in paths:
        source, imported = _with_named_imports(path)
        # The comment gives the module its name in a browser's error messages.
        addresses[module_name(path)] = _address(path, f"{source}//# sourceURL={path}")
        paths.extend(each for each in dict.fromkeys(imported) if each not in paths)
    return addresses


@cache
def play_page_style_sheets() -> list[str]:
    """Their paths in `static`."""
    return _STYLE_SHEET.findall(_read("play.html"))


@cache
def asset(path: str) -> str:
    """The address of a picture, or of a style sheet together with all that it refers to."""
    text = _CSS_URL.sub(lambda url: f'url("{asset(_resolved(url["path"], path))}")', _read(path))
    return _address(path, text)


def _with_named_imports(path: str) -> tuple[str, list[str]]:
    """A module's source as the import map needs it, and the paths of the modules it imports."""
    imported = []

    def named(found: re.Match[str]) -> str:
        if not found["path"]:
            return found[0]
        imported.append(_resolved(found["path"], path))
        return f'{found["verb"]}"{module_name(imported[-1])}"'

    return _IMPORT.sub(named, _read(path)), imported


def _resolved(reference: str, referrer: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(referrer), reference))


def _read(path: str) -> str:
    return _STATIC.joinpath(path).read_text(encoding="utf-8")


def _address(path: str, text: str) -> str:
    media_type = _MEDIA_TYPES[posixpath.splitext(path)[1]]
    return f"data:{media_type};charset=utf-8,{quote(text, _UNESCAPED)}"
