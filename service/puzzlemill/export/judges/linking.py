"""Copying stand-alone code into a program of one file, which is all that some judges take.

The program has the top-level definitions that its main function reaches, word for word and with
their comments, so an accepted solution holds no checker, and a maze's no snake.
"""

import ast
import inspect
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import NamedTuple


class _Definition(NamedTuple):
    text: str
    uses: tuple[str, ...]


class _Import(NamedTuple):
    module: str
    """What follows `from`, which is empty for a plain `import`."""
    name: str
    clause: str
    """The name, with any `as`."""

    @property
    def is_standard(self) -> bool:
        return (self.module or self.name).partition(".")[0] in sys.stdlib_module_names


def program(summary: str, main: Callable[..., None], **given: Callable[..., object] | int) -> str:
    """The source of a program that calls `main` with these top-level functions and numbers."""
    linker = _Linker()
    for function in (*filter(callable, given.values()), main):
        if function.__qualname__ not in _top_level(function.__module__):
            raise ImportError(f"{function.__qualname__} is not at the top level of its module.")
        linker.include(function.__module__, function.__name__)
    arguments = "".join(
        f"        {name}={getattr(value, '__name__', value)},\n" for name, value in given.items()
    )
    call = f'if __name__ == "__main__":\n    {main.__name__}(\n{arguments}    )\n'
    opening = f'"""{summary}"""\n\nfrom __future__ import annotations\n\n{linker.imports()}'
    return "\n\n\n".join([opening, *linker.definitions, call])


class _Linker:
    def __init__(self) -> None:
        self.definitions: list[str] = []
        """Each comes after those that it uses."""
        self._meanings: dict[str, _Definition | _Import] = {}

    def include(self, module: str, name: str) -> None:
        """Take in what a name means in a module, and all that it uses."""
        found = _top_level(module).get(name)
        if found is None:  # It is local, or built in.
            return
        if isinstance(found, _Import) and not found.is_standard:
            if not found.module or found.name != name:
                raise ImportError(f"{module} runs on judges, so it cannot import {found.clause}.")
            self.include(found.module, name)
        elif name in self._meanings:
            if self._meanings[name] != found:
                raise ImportError(f"{name} in {module} has another meaning in the same program.")
        else:
            is_new = found not in self._meanings.values()  # One line may define several names.
            self._meanings[name] = found
            if isinstance(found, _Definition) and is_new:
                for used in found.uses:
                    self.include(module, used)
                self.definitions.append(found.text)

    def imports(self) -> str:
        clauses = defaultdict(list)
        for each in sorted(each for each in self._meanings.values() if isinstance(each, _Import)):
            clauses[each.module].append(each.clause)
        plain = [f"import {clause}" for clause in clauses.pop("", [])]
        named = [f"from {module} import {', '.join(names)}" for module, names in clauses.items()]
        return "\n".join(plain + named)


@cache
def _top_level(module: str) -> dict[str, _Definition | _Import]:
    source = inspect.getsource(import_module(module))
    lines, last_line = source.split("\n"), 0
    names: dict[str, _Definition | _Import] = {}
    for node in ast.parse(source).body:
        text = "\n".join(lines[last_line : node.end_lineno]).strip()
        last_line = node.end_lineno or last_line
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                imported = _Import(getattr(node, "module", ""), alias.name, ast.unparse(alias))
                names[alias.asname or alias.name.partition(".")[0]] = imported
        else:
            mentions = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
            assigned = [each.id for each in mentions if isinstance(each.ctx, ast.Store)]
            defined = [node.name] if isinstance(node, ast.FunctionDef | ast.ClassDef) else assigned
            names |= dict.fromkeys(defined, _Definition(text, tuple(each.id for each in mentions)))
    return names
