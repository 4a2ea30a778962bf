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
