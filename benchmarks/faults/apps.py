"""The programs that use the banks while faults strike: they deal, edit, dump, mirror and export.

Each works in steps, as the manual advises its users to, and notes what it was given in a journal.
So it can be killed at any moment, and carries on from its journal when it is started again.
"""

import json
import random
import sqlite3
from contextlib import nullcontext, suppress

from puzzlemill import Bank, TooFewPuzzlesError

BATCH_BANK, STOCK_BANK = BANKS = "default", "stock"
"""The first is filled by a batch. The second has one job, which refills it."""


class Journal:
    """A list of JSON values that outlasts its process."""

    def __init__(self, path):
        self._file = sqlite3.connect(path)
        self._file.execute("PRAGMA synchronous = OFF")
        self._file.execute("CREATE TABLE IF NOT EXISTS entries (entry)")

    def add(self, *entries):
        with self._file:
            rows = ([json.dumps(entry)] for entry in entries)
            self._file.executemany("INSERT INTO entries VALUES (?)", rows)

    def last(self):
        row = self._file.execute("SELECT entry FROM entries ORDER BY rowid DESC").fetchone()
        return row and json.loads(row[0])

    def __len__(self):
        return self._file.execute("SELECT count(*) FROM entries").fetchone()[0]

    def __iter__(self):
        return (json.loads(entry) for (entry,) in self._file.execute("SELECT entry FROM entries"))

    def close(self):
        self._file.close()


class App:
    def __init__(self, folder, db, name, **settings):
        self.name, self.folder = name, folder / name
        self.folder.mkdir(exist_ok=True)
        self.banks = {bank: Bank(db, bank, **settings) for bank in BANKS}
        self.journals = {bank: Journal(self.folder / f"{bank}.journal") for bank in BANKS}

    def step(self, at_work=nullcontext):
        for name, bank in self.banks.items():
            if self.has_use_for(bank, self.journals[name]):
                with at_work():
                    self.use(bank, self.journals[name])

    def has_use_for(self, bank, journal):
        return True

    def close(self):
        for each in (*self.banks.values(), *self.journals.values()):
            each.close()

    def next_file(self, bank, journal):
        return self.folder / f"{bank.name}-{len(journal)}.jsonl"


class Dealer(App):
    """A deal that is cut off is asked for again under its key. All dealers serve one player."""

    def use(self, bank, journal):
        number = len(journal)
        request = {"key": f"{self.name} {number}", "count": 1 + number % 5}
        request |= {"player": "pupil"} if bank.name == BATCH_BANK else {}
        positions = []
        with suppress(TooFewPuzzlesError):
            positions = [puzzle["position"] for puzzle in bank.deal(**request)]
        journal.add({"request": request, "positions": positions})


class Editor(App):
    """It notes each edit before making it, and makes the last again in case that was cut off."""

    def use(self, bank, journal):
        if edit := journal.last():
            make_edit(bank, edit, self.folder)
        if size := len(bank):
            journal.add(edit := _some_edit(bank, size, len(journal)))
            make_edit(bank, edit, self.folder)


def _some_edit(bank, size, number):
    chance = random.Random(number)
    # A stock that is given puzzles back may hold too many, so that it could not be checked exactly.
    action = "retire" if bank.name == STOCK_BANK else ("retire", "correct", "unretire")[number % 3]
    if action == "correct" and (crosswords := list(bank.puzzles("crossword", limit=20))):
        crossword = chance.choice(crosswords)
        word = chance.choice(crossword["puzzle"]["placements"])["word"]
        return {"action": action, "last": size, "clues": f"word,clue\n{word},Clue {number}\n"}
    first = chance.randint(max(1, size - 50), size)
    if action == "unretire":
        return {"action": action, "first": first // 2, "last": first}
    return {"action": "retire", "first": first, "last": min(size, first + chance.randrange(4))}


def make_edit(bank, edit, folder):
    where = [f"position>={edit.get('first', 1)}", f"position<={edit['last']}"]
    if "clues" in edit:
        (file := folder / "clues.csv").write_text(edit["clues"])
        bank.correct(file, where=where)
    else:
        getattr(bank, edit["action"])(where=where)


class Mirror(App):
    def use(self, bank, journal):
        last = journal.last()
        journal.add(*bank.changes(last and last["cursor"]))


class FeedReader(App):
    """It keeps the file of an export that was cut off, since the feed may have moved past it."""

    def use(self, bank, journal):
        if (file := self.next_file(bank, journal)).exists():
            journal.add({"file": file.name, "was_cut_off": True})
        bank.export(file := self.next_file(bank, journal), "jsonl", feed="nightly")
        journal.add({"file": file.name, "was_cut_off": False})


class Dumper(App):
    """It waits for a bank to grow, so that a slow run leaves no more dumps than a quick one."""

    def has_use_for(self, bank, journal):
        last = journal.last()
        return not last or len(bank) > 1.3 * last["size"] + 30

    def use(self, bank, journal):
        if not (file := self.next_file(bank, journal)).exists():
            bank.dump(file)
        journal.add({"file": file.name, "size": len(bank)})


APPS = {
    "dealer": Dealer,
    "rival": Dealer,
    "editor": Editor,
    "mirror": Mirror,
    "feed": FeedReader,
    "dumper": Dumper,
}
