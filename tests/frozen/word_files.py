"""Files of words whose hashes are frozen. This needs only an installed Puzzlemill.

    python tests/frozen/word_files.py FILE ...

Each line of `word_files.jsonl` has a file's name and bytes, and the hash that the release which
first read it rightly gave it. Adding only ever appends.
"""

import base64
import json
import subprocess
import sys
import tempfile
from pathlib import Path

CASES = Path(__file__).with_suffix(".jsonl")


def add(files):
    with tempfile.TemporaryDirectory() as folder, CASES.open("a") as cases:
        for file in files:
            store = ["words", "store", file.absolute(), "--db", Path(folder, "lists.db")]
            digest = subprocess.check_output(
                [sys.executable, "-m", "puzzlemill", *store], text=True
            )
            data = base64.b64encode(file.read_bytes()).decode()
            print(json.dumps({"name": file.name, "hash": digest.strip(), "data": data}), file=cases)


if __name__ == "__main__":
    add(map(Path, sys.argv[1:]))
