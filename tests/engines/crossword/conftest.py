import json
from pathlib import Path

import pytest

from puzzlemill.core.sources import Sources
from puzzlemill.engines.crossword import ENGINE
from puzzlemill.generation.design import Design

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture(scope="session")
def ask():
    return lambda difficulty=None, **params: Design.ask(
        "crossword", params, Sources(EXAMPLES), difficulty
    )


@pytest.fixture(scope="session")
def make(ask):
    """A puzzle that has passed its check, as plain JSON."""
    return lambda seed=0, **params: json.loads(json.dumps(ask(**params).make(seed)["puzzle"]))


@pytest.fixture(scope="session")
def typed():
    """The crossword of some rows, valid or not."""

    def read(*rows, surface="plane"):
        return ENGINE.read_text("\n".join(rows), ENGINE.solver_options(surface=surface))

    return read
