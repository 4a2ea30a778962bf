"""Finding one's way: the reference, the help, and completion in a real shell."""

import os
import pty
import re
import subprocess
import sys
from pathlib import Path

from tests.acceptance import reference
from tests.acceptance.command_tree import root, walk


def test_command_reference_is_current():
    assert reference.PAGE.read_text() == reference.page(), "Run `make interface`."


def test_help_names_values_and_never_python_types(capsys):
    for context in walk(root()):
        context.get_help()
        shown = capsys.readouterr().out
        assert "Usage" in shown
        assert not re.search(r"<\w", shown), shown


def test_short_flag_gives_the_help(cli):
    assert "Usage: puzzlemill words show" in cli("words", "show", "-h").stdout


def test_bash_completes_commands_kinds_flags_values_and_files(tmp_path):
    typed = {
        "gen\tcross\t--diff\tex\t": "generate crossword --difficulty expert",
        "make maze --generator wil\t--surface kl\t": "make maze --generator wilson --surface klein",
        "batch pl\t": "batch plan.toml",
    }
    (tmp_path / "plan.toml").touch()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"HOME": str(tmp_path), "PATH": path, "TERM": "dumb"}
    install = ["bash", "-c", "puzzlemill --install-completion; exit"]
    subprocess.run(install, env=env, check=True, capture_output=True)

    # Ctrl-A goes to the start of the completed line, to have it written down and not run.
    keys = "".join(f"puzzlemill {line}\x01echo >> lines \n" for line in typed) + "exit\n"
    keyboard, terminal = pty.openpty()
    with subprocess.Popen(
        ["bash", "-i"],
        cwd=tmp_path,
        env=env,
        start_new_session=True,
        **dict.fromkeys(["stdin", "stdout", "stderr"], terminal),
    ):
        os.write(keyboard, keys.encode())
    os.close(keyboard)
    os.close(terminal)
    lines = (tmp_path / "lines").read_text().splitlines()
    assert lines == [f"puzzlemill {line}" for line in typed.values()]
