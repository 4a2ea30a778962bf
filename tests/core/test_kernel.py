import os
import subprocess
import sys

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


def test_kernel_compiles_once_and_again_when_one_that_it_calls_is_edited(tmp_path):
    (tmp_path / "caller.py").write_text(CALLER)

    def run(addend, **env):
        (tmp_path / "callee.py").write_text(CALLEE.format(addend))
        result = subprocess.run(
            [sys.executable, "-B", tmp_path / "caller.py"],
            env=os.environ | {"PUZZLEMILL_CACHE": str(tmp_path / "cache")} | env,
            capture_output=True,
            text=True,
            check=True,
        )
        return int(result.stdout), result.stderr.count("Compiling")

    assert [run(1), run(1), run(2)] == [(4, 1), (4, 0), (6, 1)]
    assert run(2, NUMBA_CPU_NAME="generic") == (6, 1)
