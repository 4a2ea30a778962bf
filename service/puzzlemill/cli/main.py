"""The `puzzlemill` program. A command's module is loaded only when it is run, to start quickly."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from puzzlemill import __version__
from puzzlemill.cli import terminal
from puzzlemill.cli.metavars import HELP_FLAGS, name_values
from puzzlemill.cli.stopping import INTERRUPTED, unwind_when_stopped
from puzzlemill.core.errors import PuzzlemillError, ServiceError

_EARLY_FLAGS = ("--db", "--bank", "--broker")

# Under each heading of the help: a command, the module whose `app` has it, and what it does.
_COMMANDS = {
    "Build a bank": [
        ("generate", "generate", "Queue a job and follow it."),
        ("batch", "generate", "Queue every job of a TOML or JSON file and follow them."),
        ("resume", "generate", "Carry on the unfinished jobs."),
        ("jobs", "jobs", "List the jobs."),
        ("cancel", "jobs", "Stop a job, keeping what it has stored."),
    ],
    "Use a bank": [
        ("banks", "browse", "List the banks."),
        ("list", "browse", "List a bank's puzzles."),
        ("show", "browse", "Print a puzzle."),
        ("check", "browse", "Mark an answer."),
        ("deal", "follow", "Hand out puzzles that a player has not seen."),
        ("sets", "sets", "Share puzzles with a class by one link, and withdraw it."),
        ("changes", "follow", "Print what has been added, retired, brought back or corrected."),
        ("export", "export", "Write a bank's puzzles for a quiz system, a printer or a program."),
        ("book", "book", "Make a book that is ready for a printer."),
        ("schema", "export", "Print the JSON Schema of a record."),
        ("replay", "replay", "Make puzzles again from their recipes, and compare."),
    ],
    "Look after a bank": [
        ("retire", "curate", "Withdraw puzzles. They keep their positions, and still replay."),
        ("unretire", "curate", "Bring retired puzzles back."),
        ("correct", "curate", "Store new clues for words of the selected crosswords."),
        ("verify", "verify", "Replay and check every puzzle of a bank."),
        ("dump", "dumps", "Write a whole bank to one file."),
        ("load", "dumps", "Build the bank of a dump, or add an export's records to a bank."),
        ("delete-bank", "dumps", "Remove a bank and all that belongs to it."),
    ],
    "Work without a bank": [
        ("make", "make", "Make one puzzle from a seed."),
        ("solve", "solve", "Solve the puzzles in a file."),
        ("evolve", "evolve", "Breed a program that steers a snake."),
        ("words", "words", "List, show, store and build word lists."),
    ],
    "Run the service": [
        ("serve", "serve", "Serve the HTTP API and the web page."),
        ("keys", "keys", "Add, list and remove keys for the HTTP API."),
        ("worker", "service", "Run a Celery worker."),
        ("workers", "service", "List the worker processes that are alive."),
        ("migrate", "service", "Set up or upgrade the database. Any command does so when needed."),
        ("compile", "service", "Compile every engine now, so that no first run has to."),
    ],
}


class _Commands(TyperGroup):
    def __init__(self, **attributes: Any) -> None:
        super().__init__(**attributes)
        self._modules = {}
        for heading, commands in _COMMANDS.items():
            for name, module, summary in commands:
                self.add_command(TyperCommand(name, help=summary, rich_help_panel=heading))
                self._modules[name] = module

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        listed = super().get_command(ctx, cmd_name)
        if listed is None or ctx.meta.get("listing"):
            return listed
        gc.disable()  # Loading makes many objects that last, and none worth collecting.
        module = import_module(f"puzzlemill.cli.{self._modules[cmd_name]}")
        gc.freeze()
        gc.enable()
        command = typer.main.get_group(module.app).commands[cmd_name]
        command.help = f"{listed.help}\n\n{command.help or ''}"
        return name_values(command)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        name_values(self)
        with _listing(ctx):
            super().format_help(ctx, formatter)

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        with _listing(ctx):
            return super().shell_complete(ctx, incomplete)


@contextmanager
def _listing(ctx: Any) -> Iterator[None]:
    """Names and summaries will do, so no command is loaded."""
    ctx.meta["listing"] = True
    yield
    del ctx.meta["listing"]


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": HELP_FLAGS},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"puzzlemill {__version__}")
        raise typer.Exit


@app.callback()
def _puzzlemill(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Build banks of checked mazes, crosswords and snake puzzles, and replay them from seeds."""


def main() -> NoReturn:
    # Idle BLAS threads spin, and nothing here multiplies matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    terminal.show_log()
    unwind_when_stopped()
    try:
        try:
            app(_settings_last(sys.argv[1:]), prog_name="puzzlemill")
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except PuzzlemillError as error:
        terminal.warn(error.warnings)
        terminal.tell("Error: " + error.message)
        sys.exit(error.exit_status)
    except OSError as error:
        # Python flushes once more on its way out, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            terminal.tell(
                f"Error: {error.filename or 'The disk failed'}: {error.strerror or error}."
            )
        sys.exit(ServiceError.exit_status)
    sys.exit(0)


def _settings_last(words: list[str]) -> list[str]:
    """Let `puzzlemill --db x list` mean `puzzlemill list --db x`."""
    command = 0
    while command < len(words) and words[command].partition("=")[0] in _EARLY_FLAGS:
        command += 1 if "=" in words[command] else 2
    return words[command:] + words[:command]
