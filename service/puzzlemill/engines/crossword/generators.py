"""The crossword generators."""

from puzzlemill.core.engine import Generator
from puzzlemill.engines.crossword import dense, freeform

GENERATORS = (
    Generator(
        "freeform",
        1,
        freeform.FreeformParams,
        freeform.freeform,
        freeform.patience,
        examples=[{"words": "animals", "word_count": 6, "rows": 9, "cols": 9, "effort": 10}],
    ),
    Generator(
        "dense",
        1,
        dense.DenseParams,
        dense.dense,
        dense.patience,
        examples=[{"style": "british", "rows": 5, "cols": 7}],
    ),
)
