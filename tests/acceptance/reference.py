"""Writes docs/commands.md from the command line's own help."""

from pathlib import Path

from puzzlemill.engines import BUNDLED
from tests.acceptance.command_tree import children, is_argument, name_of, root

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"

_OPENING = """\
# Commands

This page is the program's `--help`, written out by `make interface`. [Jobs](jobs.md) gives the exit
statuses. A command that uses a database also takes the [settings](service.md#settings) as flags.
`generate KIND` and `make KIND` also take the parameters of a [maze](mazes.md#parameters),
[crossword](crosswords.md#parameters) or [snake](snakes.md#parameters).

`puzzlemill --version` prints the version, and `puzzlemill --install-completion` sets up completion
for the shell that runs it."""


def page():
    program, parts, heading = root(), [_OPENING], None
    for context in children(program):
        if heading != (heading := program.command.commands[context.info_name].rich_help_panel):
            parts.append(f"## {heading}")
        parts += _sections(context)
    return "\n\n".join(filter(None, parts)) + "\n"


def _sections(context):
    below = children(context)
    if not below:
        return [_title(context, name_of(context)), _told(context), _flags(context)]
    if below[0].info_name not in BUNDLED:
        return [part for child in below for part in _sections(child)]
    lists = {child.info_name: _flags(child) for child in below if child.info_name in BUNDLED}
    opening = [_title(below[0], f"{name_of(context)} KIND"), _told(context)]
    if len(set(lists.values())) == 1:
        return [*opening, lists[BUNDLED[0]]]
    return [*opening, *(f"For a {kind}:\n\n{flags}" for kind, flags in lists.items())]


def _told(context):
    return " ".join(context.command.help.split())


def _title(context, name):
    arguments = (each.metavar for each in context.command.params if is_argument(each))
    return f"### {' '.join([name.removeprefix('puzzlemill '), *arguments])}"


def _flags(context):
    rows = [
        f"- `{_spelling(each)}`: {_meaning(each)}"
        for each in context.command.params
        if each.rich_help_panel in (None, "Options")
    ]
    return "\n".join(rows)


def _spelling(parameter):
    flags = "" if is_argument(parameter) else ", ".join(parameter.opts + parameter.secondary_opts)
    return f"{flags} {parameter.metavar}".strip()


def _meaning(parameter):
    words = parameter.help
    if parameter.required and not is_argument(parameter):
        return f"{words} Required."
    return f"{words} Default: {parameter.default}." if parameter.default else words


if __name__ == "__main__":
    PAGE.write_text(page())
