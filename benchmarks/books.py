"""Books of 500 puzzles: `python -m benchmarks.books`. The targets are 30 s and 1,000 MB."""

import json
import tempfile
from pathlib import Path

from benchmarks.meter import cost
from puzzlemill import Bank

PATTERN = Path(__file__).parents[1] / "examples" / "patterns" / "american15.txt"
JOBS = {
    "mazes": {"kind": "maze", "rows": 20, "cols": 20},
    "crosswords": {
        "kind": "crossword",
        "generator": "dense",
        "pattern": str(PATTERN),
        "words": "general",
    },
}
BOOKS = {
    "500 mazes of 20×20": {"mazes": 500},
    "500 crosswords of 15×15": {"crosswords": 500},
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        db, file = Path(scratch) / "bank.db", Path(scratch) / "book.json"
        for name, job in JOBS.items():
            with Bank(db, name) as bank:
                bank.generate(
                    count=max(each.get(name, 0) for each in BOOKS.values()), seed=1, **job
                )
        for title, counts in BOOKS.items():
            chapters = [{"bank": name, "count": count} for name, count in counts.items()]
            file.write_text(json.dumps({"title": title, "trim": "8.5x11", "chapter": chapters}))
            used = cost("book", file, "--db", db, "--out", Path(scratch) / "book.pdf")
            print(f"{title}: {used}", flush=True)
