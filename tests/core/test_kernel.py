import os
import subprocess
import sys

import pytest

CALLEE = """
from puzzlemill.core.kernel import kernel
@kernel
def inner(number):
    return number + {}
"""
CALLER = """
import logging, sys
from puzzlemill.core.kernel import kernel
from callee import inner
logging.basicConfig(level=logging.INFO)
@kernel
def outer(number):
    return 2 * inner(number)
assert "numba" not in sys.modules
print(outer(1))
"""


@pytest.fixture
def run(tmp_path):
    """Runs two kernels in a new process, and returns their result and whether it compiled."""
    (tmp_path / "caller.py").write_text(CALLER)
    (tmp_path / "tmp").mkdir()
    folders = {"PUZZLEMILL_CACHE": str(tmp_path / "cache"), "TMPDIR": str(tmp_path / "tmp")}
    # Without these capabilities, root obeys a file's mode like anyone else.
    as_a_user = ["setpriv", "--bounding-set=-dac_override,-fowner"] * (os.geteuid() == 0)

    def run(addend, **env):
        (tmp_path / "callee.py").write_text(CALLEE.format(addend))
        command = [*as_a_user, sys.executable, "-B", tmp_path / "caller.py"]
        result = subprocess.run(
            command, env=os.environ | folders | env, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        return int(result.stdout), result.stderr.count("Compiling")

    return run


def test_kernel_compiles_once_and_again_when_one_that_it_calls_is_edited(run):
    assert [run(1), run(1), run(2)] == [(4, 1), (4, 0), (6, 1)]
    assert run(2, NUMBA_CPU_NAME="generic") == (6, 1)


def test_damaged_cache_is_compiled_again_and_so_mended(run, tmp_path):
    def zero_the_middle(code):
        return code[:1000] + bytes(2000) + code[3000:]

    run(1)
    for files, damage in [("*.nbi", lambda index: b""), ("*.nbc", zero_the_middle)]:
        for file in (tmp_path / "cache").rglob(files):
            file.write_bytes(damage(file.read_bytes()))
        assert run(1) == (4, 1)
    assert run(1) == (4, 0)


def test_read_only_cache_is_used_and_what_it_lacks_is_kept_elsewhere(run, tmp_path):
    run(1)
    subprocess.run(["chmod", "-R", "a-w", tmp_path / "cache"], check=True)
    assert run(1) == (4, 0)
    assert not any((tmp_path / "tmp").iterdir())
    assert [run(2), run(2)] == [(6, 1), (6, 0)]
    assert any((tmp_path / "tmp").rglob("*.nbc"))


PRIVATE_OPTIONS = """
import sys
import numpy as np
from numba.core.registry import cpu_target
from puzzlemill.core.kernel import borrowing_kernel, inner_kernel
for base in cpu_target.options.__mro__:
    for option in vars(base).keys() & sys.argv[1:]:
        delattr(base, option)
@inner_kernel
def inner(numbers):
    return numbers[0] + 1
@borrowing_kernel
def outer(numbers):
    return 2 * inner(numbers)
print(outer(np.array([20])), "_nrt" in inner._compiled.targetoptions)
"""


@pytest.mark.parametrize(
    ("dropped", "output"),
    [([], "42 True"), (["_nrt", "no_cpython_wrapper", "no_cfunc_wrapper"], "42 False")],
)
def test_private_options_are_used_while_numba_has_them_and_no_longer(tmp_path, dropped, output):
    (tmp_path / "script.py").write_text(PRIVATE_OPTIONS)
    env = os.environ | {"PUZZLEMILL_CACHE": str(tmp_path / "cache")}
    command = [sys.executable, tmp_path / "script.py", *dropped]
    assert subprocess.check_output(command, env=env, text=True).strip() == output
