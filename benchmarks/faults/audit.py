"""What must hold once the jobs have ended, whatever faults struck. Each check yields what does not.

The standard is a copy of the undisturbed banks, on which the editor's edits are made again.
"""

import json
import shutil
from collections import Counter
from contextlib import ExitStack, closing
from functools import cached_property
from io import BytesIO
from tempfile import TemporaryDirectory

from benchmarks.faults.apps import APPS, BANKS, STOCK_BANK, Journal, make_edit
from puzzlemill import Bank, PuzzlemillError


class Evidence:
    """One bank as it ended, with what the apps were given of it."""

    def __init__(self, bank, standard, folder):
        self.bank, self.standard, self.folder = bank, standard, folder
        self.export = exported(bank)
        self.puzzles = parsed(self.export)
        self.journals = {}
        for app in APPS:
            with closing(Journal(folder / app / f"{bank.name}.journal")) as journal:
                self.journals[app] = list(journal)
        self.deals = [
            deal for deal in self.journals["dealer"] + self.journals["rival"] if deal["positions"]
        ]

    @cached_property
    def log(self):
        return log_of(self.bank.changes())


def exported(bank, **flags):
    bank.export(lines := BytesIO(), "jsonl", **flags)
    return lines.getvalue()


def parsed(lines):
    return [json.loads(line) for line in lines.splitlines()]


def log_of(changes):
    return [(change["type"], change["puzzle"]["position"]) for change in changes]


def edits_in(log):
    return [change for change in log if change[0] != "added"]


def records_of(puzzles):
    """Export lines without what editors have done to them."""
    return [puzzle | {"retired": None, "corrected_clues": None} for puzzle in puzzles]


def check_bytes(evidence):
    # How far a stock has been refilled depends on the deals, and `check_deals` sees to that.
    limit = len(evidence.puzzles) if evidence.bank.name == STOCK_BANK else None
    if evidence.export != exported(evidence.standard, limit=limit):
        yield "its bytes are not the undisturbed ones"
    if edits_in(evidence.log) != edits_in(log_of(evidence.standard.changes())):
        yield "its log does not hold each edit once"


def check_deals(evidence):
    dealt = Counter(position for deal in evidence.deals for position in deal["positions"])
    if twice := [position for position, times in dealt.items() if times > 1]:
        yield f"{twice[:5]} were dealt twice"
    once_retired = {position for type, position in evidence.log if type == "retired"}
    if lost := set(range(1, max(dealt, default=0))) - dealt.keys() - once_retired:
        yield f"{sorted(lost)[:5]} were passed over, and no dealer was given them"
    spent = dealt.keys() | {each["position"] for each in evidence.puzzles if each.get("retired")}
    if sum(job.spent for job in evidence.bank.jobs()) != len(spent):
        yield "its jobs miscount what was dealt or retired"
    for job in evidence.bank.jobs():
        if job.refill and (left := len(evidence.puzzles) - len(spent)) != job.refill:
            yield f"its stock is {left}, not {job.refill}"


def check_keys(evidence):
    for deal in evidence.deals:
        if [each["position"] for each in evidence.bank.deal(**deal["request"])] != deal[
            "positions"
        ]:
            yield f"the key {deal['request']['key']!r} gives other puzzles now"


def check_mirror(evidence):
    changes = evidence.journals["mirror"]
    mirror = {change["puzzle"]["id"]: change["puzzle"] for change in changes}
    if list(mirror.values()) != evidence.puzzles:
        yield "its mirror differs from a fresh export"
    if log_of(changes) != evidence.log:
        yield "its mirror was not sent each change once and in order"


def check_feed(evidence):
    """Only after an export that was cut off may the next one begin where that one did."""
    records, starts = records_of(evidence.puzzles), {0}
    for export in evidence.journals["feed"]:
        sent = records_of(parsed((evidence.folder / "feed" / export["file"]).read_bytes()))
        ends = {at + len(sent) for at in starts if records[at : at + len(sent)] == sent}
        if not ends:
            yield f"the feed's {export['file']} skips, repeats or alters puzzles"
            return
        starts = ends | starts if export["was_cut_off"] else ends
    if len(records) not in starts:
        yield "its feed ended early"


def check_dumps(evidence):
    for dump in evidence.journals["dumper"]:
        file = evidence.folder / "dumper" / dump["file"]
        with TemporaryDirectory() as scratch, Bank(f"{scratch}/loaded.db") as loaded:
            try:
                loaded.load(file)
            except PuzzlemillError as error:
                yield f"the dump {file.name} does not load: {error}"
            else:
                faults = _inconsistencies(loaded, file, evidence)
                yield from (f"the dump {file.name} {fault}" for fault in faults)


def _inconsistencies(loaded, file, evidence):
    """How a loaded dump differs from the bank as it stood at any one moment."""
    changes, jobs = list(loaded.changes()), loaded.jobs()
    log, puzzles = log_of(changes), [each["puzzle"] for each in changes if each["type"] == "added"]
    if records_of(puzzles) != records_of(evidence.puzzles[: len(puzzles)]):
        yield "has other puzzles than the bank's first"
    if log != evidence.log[: len(log)]:
        yield "has other changes than the bank's first"
    last_word = {position: type for type, position in log if type.endswith("retired")}
    retired = {each["position"] for each in puzzles if each.get("retired")}
    corrected = {each["position"] for each in puzzles if "corrected_clues" in each}
    if (retired, corrected) != (
        {position for position, type in last_word.items() if type == "retired"},
        {position for type, position in log if type == "corrected"},
    ):
        yield "has other edits than its log"
    hands = {}
    for line in parsed(b"".join(_lines_of_type("deal", file))):
        hands.setdefault(line["request_key"], set()).add(line["position"])
    given = {deal["request"]["key"]: set(deal["positions"]) for deal in evidence.deals}
    if any(hand != given.get(key) for key, hand in hands.items()):
        yield "has a deal that no dealer was given"
    counted = sum(job.stored for job in jobs), sum(job.spent for job in jobs)
    if counted != (len(puzzles), len(retired.union(*hands.values()))):
        yield "has jobs that miscount its puzzles"


def _lines_of_type(type, dump):
    with dump.open("rb") as lines:
        yield from (line for line in lines if line.startswith(b'{"type":"%s"' % type.encode()))


# Asking for a deal again changes a bank that has forgotten it, so that comes last.
CHECKS = check_bytes, check_deals, check_mirror, check_feed, check_dumps, check_keys


def audit(folder, db, undisturbed, stock_job):
    """What is wrong with the banks of a run, and a count of what was checked."""
    wrong, seen = [], Counter()
    copy = shutil.copy(undisturbed, folder / "standard.db")
    for name in BANKS:
        with ExitStack() as opened:
            bank, standard = (opened.enter_context(Bank(each, name)) for each in (db, copy))
            if name == STOCK_BANK and len(standard) < len(bank):
                standard.generate(**stock_job | {"count": len(bank), "workers": 1})
            evidence = Evidence(bank, standard, folder)
            for edit in evidence.journals["editor"]:
                make_edit(standard, edit, folder)
            wrong += [f"{name}: {fault}" for check in CHECKS for fault in check(evidence)]
            seen += {
                "puzzles": len(evidence.puzzles),
                "deals": len(evidence.deals),
                "refilled": len(bank) - stock_job["count"] if name == STOCK_BANK else 0,
                **Counter(type for type, _ in edits_in(evidence.log)),
                "dumps": len(evidence.journals["dumper"]),
                "feed files": len(evidence.journals["feed"]),
                "mirrors": 1,
            }
    return wrong, seen
