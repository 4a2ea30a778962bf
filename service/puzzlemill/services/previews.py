"""Previews: the first puzzle that a job would offer its bank, made without storing anything."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import msgspec

from puzzlemill.core.language import ENGLISH
from puzzlemill.core.messages import unpack
from puzzlemill.core.results import MessageText, described_by, result
from puzzlemill.core.warm_up import working_seconds
from puzzlemill.generation.attempts import Candidate, Outcome, Rejection
from puzzlemill.generation.checked import MAX_SHOWN_SIDE, CheckedPuzzle
from puzzlemill.generation.left_out import LeftOut, left_out_of
from puzzlemill.generation.player_question import PlayerQuestion, question_of
from puzzlemill.generation.request import JobRequest
from puzzlemill.services.pictures import TOO_LARGE_TO_SHOW, PictureOptions, draw_for_a_page
from puzzlemill.services.store import Store

_LONGEST_SECONDS = 3


@result
@dataclass(frozen=True)
class Preview:
    params: dict[str, Any]
    """Every parameter, as the job would have it."""
    warnings: list[MessageText]
    record: Annotated[dict[str, Any], described_by("Record")] | None = None
    question: PlayerQuestion | None = None
    picture: str | None = None
    """SVG, with no caption or lists."""
    solution_picture: str | None = None
    left_out: list[LeftOut] = field(default_factory=list)
    """The words of its list that the puzzle lacks, by reason."""
    reason: MessageText | None = None
    """Why there is no record."""


def preview_job(store: Store, bank: str, job: Mapping[str, Any]) -> Preview:
    """`job` needs no count, and has the seed 0 if it gives none."""
    request = JobRequest.read(job, {"bank": bank, "count": 1}, store.sources)
    store.require_reach(request.bank)
    params = request.design.params
    empty = Preview(request.design.written_params, list(request.warnings))
    if max(params.rows, params.cols) > MAX_SHOWN_SIDE:
        return replace(empty, reason=TOO_LARGE_TO_SHOW)
    outcome = _first_outcome(request)
    if not isinstance(outcome, Candidate):
        reason = "The first attempts gave no puzzle. " + unpack(outcome.explanation)
        return replace(empty, reason=reason)
    record = msgspec.json.decode(outcome.record)
    picture, solution_picture = (
        draw_for_a_page(record, "svg", PictureOptions(solution=solved, bare=True)).decode()
        for solved in (False, True)
    )
    return replace(
        empty,
        record=record,
        question=question_of(CheckedPuzzle(record), ENGLISH),
        picture=picture,
        solution_picture=solution_picture,
        left_out=left_out_of(request.design.omissions(record["puzzle"])),
    )


def _first_outcome(request: JobRequest) -> Outcome:
    """The first that is no rejection, or the last rejection when time or patience runs out."""
    spec, deadline = request.spec(request.options.seed or 0), working_seconds() + _LONGEST_SECONDS
    for attempt in range(request.patience):
        (outcome,) = spec.run(request.design, range(attempt, attempt + 1)).outcomes
        if not isinstance(outcome, Rejection) or working_seconds() > deadline:
            break
    return outcome
