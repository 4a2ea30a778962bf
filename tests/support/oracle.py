"""What a bank must hold, by its definition: one serial loop, with no chunks and no database."""

from collections import Counter

from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.record import plain


class Oracle:
    def __init__(self):
        self.records, self.seen, self.jobs = [], set(), {}

    def ask(self, request, job):
        """Do one request to its end. `job` lends only its attempts' seeds and its patience."""
        state = self.jobs.setdefault(
            job.digest, {"stored": 0, "attempts": 0, "rejected": Counter(), "misses": 0}
        )
        while state["stored"] < request.options.count and state["misses"] < job.patience:
            miss = self._attempt(request, job.spec.seed(state["attempts"]))
            state["attempts"] += 1
            state["misses"] = state["misses"] + 1 if miss else 0
            if miss:
                state["rejected"][miss] += 1
            else:
                state["stored"] += 1

    def _attempt(self, request, seed):
        try:
            record = request.design.make(seed)
        except NoPuzzleError as error:
            return error.reason
        if request.options.difficulty not in (None, record["grade"]["difficulty"]):
            return "wrong band"
        fingerprint = request.design.fingerprint(record["puzzle"])
        if fingerprint in self.seen:
            return "duplicate"
        self.seen.add(fingerprint)
        self.records.append(
            plain(record) | {"bank": request.bank, "position": len(self.records) + 1}
        )
        return None
