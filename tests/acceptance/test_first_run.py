"""A first job, with no kernel in the cache."""

import json
import os
import subprocess
import sys

import psutil
import pytest

import puzzlemill
from puzzlemill.core.errors import InputError
from puzzlemill.core.settings import Settings
from puzzlemill.processes.pool import Pool, started_early

WAITS_FOR_OTHERS = """
import logging, sys
from puzzlemill.core.kernel import kernel, load_compiler
logging.basicConfig(level=logging.INFO)
@kernel
def twice(number):
    return 2 * number
load_compiler()
print("ready", flush=True)
sys.stdin.read()
print(twice(21))
"""


def test_small_job_compiles_nothing_and_makes_the_same_puzzles(tmp_path):
    job = ["generate", "maze", "--rows=6", "--cols=6", "--count=3", "--seed=1", "--db=cold.db"]
    said = subprocess.run(
        [sys.executable, "-m", "puzzlemill", *job],
        cwd=tmp_path,
        env=os.environ | {"PUZZLEMILL_CACHE": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "Compiling" not in said.stderr
    assert not any(tmp_path.rglob("*.nbc"))
    puzzlemill.Bank(db=tmp_path / "cold.db").export(tmp_path / "cold.jsonl")
    records = list(map(json.loads, (tmp_path / "cold.jsonl").read_text().splitlines()))
    assert len(records) == 3
    for record in records:
        compiled = puzzlemill.make("maze", rows=6, cols=6, seed=record["recipe"]["seed"])
        assert {name: record[name] for name in compiled} == json.loads(json.dumps(compiled))


def test_processes_that_start_together_compile_a_kernel_once(tmp_path):
    (script := tmp_path / "script.py").write_text(WAITS_FOR_OTHERS)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = os.environ | {"PUZZLEMILL_CACHE": str(tmp_path)}
    with (
        subprocess.Popen([sys.executable, script], env=env, text=True, **pipes) as one,
        subprocess.Popen([sys.executable, script], env=env, text=True, **pipes) as other,
    ):
        assert one.stdout.readline() == other.stdout.readline() == "ready\n"
        one.stdin.close()
        other.stdin.close()
        assert one.stdout.read() == other.stdout.read() == "42\n"
        assert (one.stderr.read() + other.stderr.read()).count("Compiling") == 1


def test_pool_takes_a_process_that_started_early_and_unused_ones_are_ended():
    def children():
        return {child.pid for child in psutil.Process().children()}

    def use_one_and_fail():
        with started_early(2, os.getpid):
            early = children() - before
            pool = Pool(1, Settings())
            try:
                assert len(early) == 2
                assert pool.submit(os.getpid).result() in early
            finally:
                pool.close()
            raise InputError("Whatever goes wrong.")

    before = children()
    with pytest.raises(InputError):
        use_one_and_fail()
    assert children() <= before
