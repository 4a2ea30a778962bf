"""The crossword generators."""

from puzzlemill.core.engine import Generator
from puzzlemill.engines.crossword import freeform

_FREEFORM_EXAMPLES = [{"words": "animals", "word_count": 6, "rows": 9, "cols": 9, "effort": 10}]

GENERATORS = (
    Generator(
        "freeform",
        1,
        freeform.FreeformParams,
        freeform.freeform,
        freeform.patience,
        _FREEFORM_EXAMPLES,
    ),
)
