"""A bank that people have worked on, and all that they would see of it afterwards.

Releases from 1.1.0 freeze one, in both databases and in both sorts of dump.
"""

import json

import puzzlemill
from puzzlemill.core.messages import as_keyword
from puzzlemill.core.results import as_json

NAME = "curated"
SERVER = "https://puzzles.example.org"
FIRST_DEAL = {"count": 2, "player": "élève 7", "key": "monday", "kind": "maze"}
WORDS = """word,clue
crème,"Cream, en français"
mère,Mother
mer,Sea
zigzag,It shares no letter with the others
"""


def work_on(bank, scratch):
    (words := scratch / "French words.csv").write_text(WORDS, "utf-8")
    stored = bank.store_words(words)["hash"]
    small = {"rows": 4, "cols": 5, "workers": 1}
    bank.generate("maze", 3, seed=1, refill=True, **small)
    bank.generate("maze", 2, seed=2, tiling="hex", where="turns>=4", **small)
    bank.generate("crossword", 1, seed=3, words=stored, workers=1)
    bank.generate("crossword", 2, seed=4, words=stored, islands=True, given=1, workers=1)
    (lone := scratch / "lone.jsonl").write_text(json.dumps(puzzlemill.make("snake", 5)) + "\n")
    bank.load(lone, workers=1)
    bank.export(scratch / "part.jsonl", feed="weekly", where="rows<=4", limit=2)
    bank.deal(**FIRST_DEAL)
    bank.deal(kind="crossword")
    bank.retire(where="position=4,7")
    bank.unretire(where="position=4")
    bank.correct({"mer": "La Méditerranée, for one"})
    bank.add_set(title="Week 1", order="-position", limit=4, hints=True)
    bank.withdraw_set(bank.add_set(title="Week 0", kind="maze", answers=True).id)


def seen_in(bank, scratch):
    """What the bank holds, and how it goes on. This changes the bank."""
    held = {
        "puzzles": list(bank),
        "summaries": bank.summaries(),
        "changes": list(bank.changes()),
        "jobs": [as_json(job, as_keyword) for job in bank.jobs()],
        "sets": [as_json(each, as_keyword) for each in bank.list_sets()],
    }
    bank.export(rest := scratch / "rest.jsonl", feed="weekly", where="rows<=4")
    bank.resume(workers=1)
    return held | {
        "rest of the feed": [json.loads(line)["id"] for line in rest.read_bytes().splitlines()],
        "after the refill": [record["id"] for record in bank],
        "first deal again": [record["id"] for record in bank.deal(**FIRST_DEAL)],
        "next deal": [record["id"] for record in bank.deal(2, player=FIRST_DEAL["player"])],
        "never dealt": [record["id"] for record in bank.deal(3)],
    }


def with_only_the_fields_of(frozen, seen):
    """Later releases may add fields, and may reword what they say to people."""
    if isinstance(frozen, dict) and isinstance(seen, dict):
        reworded = {name: frozen[name] for name in ("advice", "reason") if frozen.get(name)}
        return {
            name: reworded.get(name) or with_only_the_fields_of(frozen[name], value)
            for name, value in seen.items()
            if name in frozen
        }
    if isinstance(frozen, list) and isinstance(seen, list) and len(frozen) == len(seen):
        return list(map(with_only_the_fields_of, frozen, seen))
    return seen
