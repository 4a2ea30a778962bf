"""The replay promise. A failure here means that stored seeds no longer give their puzzles."""

import ast
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from puzzlemill.core.record import canonical
from puzzlemill.engines import engine_for, kinds
from puzzlemill.engines.maze.shapes import SHAPES
from puzzlemill.engines.maze.tilings import TILINGS
from puzzlemill.words.bundled import bundled_names
from puzzlemill.words.options import ReadingOptions
from tests.frozen import digests
from tests.support.fixtures import slow

# Kernels take memory as they find it, which is mostly zeros. Here it is not.
IN_DIRTY_MEMORY = """
import runpy, sys
import numba, numpy as np
for name in ("empty", "empty_like"):
    def dirty(*args, make=getattr(np, name), **named):
        array = make(*args, **named)
        array.fill(0x5A)
        return array
    setattr(np, name, dirty)
runpy.run_path(sys.argv.pop(), run_name="__main__")
"""
# These exist so that all snake generators take the same flags, and can only be 0.
FIXED = {("marathon", "walls"), ("shift", "foods")}
# These work only on squares, and take the flag in order to name the nearest generator that does.
FIXED |= {(name, "tiling") for name in ("eller", "sidewinder", "division", "obstacles")}

GENERATORS = [(kind, each) for kind in kinds() for each in engine_for(kind).generators]


def run(*arguments, **env):
    command = [sys.executable, *arguments]
    result = subprocess.run(command, env=os.environ | env, stdout=subprocess.PIPE, text=True)
    return result.returncode, result.stdout


@pytest.mark.parametrize(
    ("arguments", "env"),
    [
        slow([digests.__file__, "--large"], {"PYTHONHASHSEED": "0"}),
        ([digests.__file__], {"PYTHONHASHSEED": "1"}),
        ([digests.__file__], {"PYTHONHASHSEED": "4294967295"}),
        (
            ["-c", IN_DIRTY_MEMORY, digests.__file__],
            {"PYTHONHASHSEED": "12345", "NUMBA_DISABLE_JIT": "1"},
        ),
    ],
    ids=["large", "hash-seed-1", "hash-seed-max", "no-compiler"],
)
def test_digests_hold_in_a_fresh_process(arguments, env):
    status, output = run(*arguments, **env)
    assert status == 0, output
    assert output.startswith("0 differences")


@pytest.mark.parametrize(
    ("kind", "generator"), GENERATORS, ids=lambda part: getattr(part, "name", part)
)
def test_generator_has_digests_on_every_surface_with_every_parameter_varied(kind, generator):
    wanted = kind, generator.name, generator.version, engine_for(kind).fingerprint_version
    params = [
        recipe["params"]
        for case in digests.lines_of(digests.SMALL)
        for recipe in [case["recipe"]]
        if wanted
        == (
            case["request"]["kind"],
            recipe["generator"],
            recipe["version"],
            case["fingerprint_version"],
        )
    ]
    assert {each["surface"] for each in params} == set(generator.surfaces)
    for name, field in generator.params.model_fields.items():
        if field.exclude or name in ReadingOptions.model_fields:
            continue  # It is no part of a recipe.
        values = {canonical(each.get(name)) for each in params}
        assert len(values) > 1 or (generator.name, name) in FIXED, name


def test_every_shape_and_every_tiling_on_each_of_its_surfaces_has_digests():
    requests = [case["request"] for case in digests.lines_of(digests.SMALL)]
    assert {each.get("shape") for each in requests} >= set(SHAPES)
    assert {(each.get("tiling", "square"), each.get("surface", "plane")) for each in requests} >= {
        (name, surface) for name, tiling in TILINGS.items() for surface in tiling.surfaces
    }


def test_every_bundled_list_has_its_hash_frozen():
    assert {each.get("name") for each in digests.lines_of(digests.LISTS)} >= set(bundled_names())


def test_check_names_what_differs_and_adding_only_appends(tmp_path):
    script, folder = shutil.copy(digests.__file__, tmp_path), tmp_path / "golden"
    folder.mkdir()
    first = digests.SMALL.read_text("utf-8").partition("\n")[0] + "\n"
    case = digests.lines_of(digests.SMALL)[0]
    damaged = "".join(
        first.replace(*change)
        for change in [
            (case["digest"], "0"),
            (case["fingerprint"], "0"),
            ('"request": {', '"request": {"rows": 9, '),
            ('"version": 1', '"version": 99'),
        ]
    )
    (folder / "small.jsonl").write_text(damaged)
    (folder / "lists.jsonl").write_text('{"name": "animals", "hash": "0"}\n')
    new = '{"kind": "crossword", "seed": 1, "words": ["cat", "act"]}'
    quick = {"NUMBA_DISABLE_JIT": "1"}
    assert run(script, "--add", '{"kind": "maze", "seed": 0}', new, new, **quick)[0] == 0
    assert (folder / "small.jsonl").read_text().startswith(damaged)
    status, output = run(script, **quick)
    assert status == 1
    assert [line.partition(". Its")[0].partition("(")[0] for line in output.splitlines()] == [
        "The bundled list animals is gone, or has another hash.",
        "small.jsonl line 1: the recipe gives another puzzle",
        "small.jsonl line 2: the puzzle has another fingerprint",
        "small.jsonl line 3: the request leads to another rows",
        "small.jsonl line 4: it raises InputError",
        "5 differences in 5 cases.",
    ]


@pytest.mark.parametrize("kind", kinds())
def test_generators_and_presets_use_nothing_that_is_free_to_improve(kind):
    package = f"puzzlemill.engines.{kind}"
    reached = ["generators", "presets"]
    for module in reached:
        for node in ast.walk(ast.parse(Path(find_spec(f"{package}.{module}").origin).read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith(package):
                inner = node.module.removeprefix(package).lstrip(".")
                names = [inner] if inner else []
                if find_spec(node.module).submodule_search_locations:
                    members = (f"{inner}.{alias.name}".lstrip(".") for alias in node.names)
                    names += [name for name in members if find_spec(f"{package}.{name}")]
                reached += [name for name in names if name not in reached]
    assert "params" in reached
    modules = {name.rpartition(".")[2] for name in reached}
    assert {"solver", "checker", "grader", "exact", "beam"}.isdisjoint(modules)
