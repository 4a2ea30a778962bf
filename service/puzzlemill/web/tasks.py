"""The work that routes send to other processes. None of it can name a file on the server."""

import logging
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from puzzlemill.bank import word_lists
from puzzlemill.bank.database import Database
from puzzlemill.bank.puzzles import Selection, StoredPuzzle
from puzzlemill.bank.submit import submit
from puzzlemill.core.errors import InputError, MismatchError, attributed_to
from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.messages import unpack
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources
from puzzlemill.engines import engine_for, kinds
from puzzlemill.export import exporting
from puzzlemill.export.context import Report
from puzzlemill.export.options import ExportOptions
from puzzlemill.generation.attempts import Candidate, Rejection
from puzzlemill.generation.checked import MAX_SHOWN_SIDE, CheckedPuzzle
from puzzlemill.generation.design import random_seed
from puzzlemill.generation.replay import Replayer
from puzzlemill.generation.request import JobRequest
from puzzlemill.render.svg import as_svg, bare
from puzzlemill.render.typeset import Typesetter
from puzzlemill.web import models
from puzzlemill.web.wording import for_http
from puzzlemill.words.bundled import bundled, bundled_names, bundled_with
from puzzlemill.words.finding import SpellingOptions, find_list
from puzzlemill.words.reading import read_list
from puzzlemill.words.spelling import Spelling

_PREVIEW_SECONDS = 3
_TOO_LARGE = f"A picture of over {MAX_SHOWN_SIDE} cells a side would be too fine to make out."


def warm_up() -> None:
    for kind in kinds():
        engine_for(kind)


def queue_job(settings: Settings, job: Mapping[str, Any]) -> models.QueuedJob:
    with _warnings() as warnings:
        request = JobRequest.read(job, {"bank": settings.bank}, _sources(settings))
    (queued,) = _database(settings).write(submit, [request], random_seed())
    return models.QueuedJob.of(queued, warnings=warnings)


def preview(settings: Settings, job: Mapping[str, Any]) -> models.Preview:
    with _warnings() as warnings:
        request = JobRequest.read(job, {"bank": settings.bank, "count": 1}, _sources(settings))
    design = request.design
    told = models.Preview(params=design.written_params, warnings=warnings)
    if max(design.params.rows, design.params.cols) > MAX_SHOWN_SIDE:
        return told.model_copy(update={"reason": _TOO_LARGE})
    spec, began = request.spec(request.options.seed or 0), time.monotonic()
    for attempt in range(request.patience):
        (outcome,) = spec.run(design, range(attempt, attempt + 1)).outcomes
        if not isinstance(outcome, Rejection) or time.monotonic() > began + _PREVIEW_SECONDS:
            break
    if not isinstance(outcome, Candidate):
        reason = "The first attempts gave no puzzle. " + unpack(outcome.explanation)
        return told.model_copy(update={"reason": for_http(reason)})
    checked = CheckedPuzzle(msgspec.json.decode(outcome.record), one_of_many=True)
    told.record, told.question = models.Record(dict(checked.record)), _question(checked, ENGLISH)
    told.picture, told.solution_picture = (as_svg(bare(checked.scene(s))) for s in (False, True))
    return told


def replay(settings: Settings, stored: StoredPuzzle) -> bytes:
    return msgspec.json.encode(Replayer(_sources(settings)).confirm(stored.record()))


def question(stored: StoredPuzzle, language: Language) -> models.Question:
    return _question(_sound(stored), language)


def check(stored: StoredPuzzle, answer: object, question: str | None) -> models.Verdict:
    with attributed_to("answer"):
        verdict = _sound(stored).check(answer, question)
    return models.Verdict(**asdict(verdict))


def picture(
    stored: StoredPuzzle,
    subject: Literal["question", "solution", "animation"],
    format: Literal["svg", "png"],
    is_bare: bool,
    language: Language,
) -> bytes:
    checked = _sound(stored)
    if not checked.is_showable:
        raise InputError(_TOO_LARGE, "id")
    with attributed_to("animate"):
        animation = subject == "animation" and checked.animation(language)
    scene = animation or checked.scene(subject == "solution", language)
    scene = bare(scene) if is_bare else scene
    with attributed_to("format"):
        return as_svg(scene).encode() if format == "svg" else _typesetter().png(scene)


def export(
    settings: Settings, selection: Selection, options: ExportOptions, file: Path, is_zipped: bool
) -> tuple[Report, list[str]]:
    """Write one file: the export itself, or a zip of all that it writes."""
    parts = file.with_name("parts")
    out = parts if exporting.writes_a_folder(options.format) else parts / f"bank.{options.format}"
    with Database(settings, has_answered=True, hasty=True) as database, _warnings() as warnings:
        sources = word_lists.sources_in(database)
        report = exporting.export(database, out, selection, options, sources)
    written = sorted(part for part in parts.rglob("*") if part.is_file())
    if is_zipped:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for part in written:
                # Opened by name, a member has a fixed date, so equal exports are equal bytes.
                name = part.relative_to(parts).as_posix()
                with (
                    part.open("rb") as source,
                    archive.open(name, "w", force_zip64=part.stat().st_size > 2**30) as member,
                ):
                    shutil.copyfileobj(source, member)
    else:
        out.rename(file)
        if any(part != out and not bundled_with(part.stem) for part in written):
            warnings.append(
                "These records replay only with their word lists. For a zip that has them, ask "
                "with word_lists=true."
            )
    return report, warnings


def store_words(
    settings: Settings, data: bytes, name: str, spelling: SpellingOptions
) -> models.StoredWordList:
    with _warnings() as warnings, attributed_to("body"):
        words = read_list(data, name, spelling.over(Spelling()))
        words = words.respelt(spelling.over(words.spelling))
    _database(settings).write(word_lists.store, words)
    return models.StoredWordList.of(words, warnings=warnings)


def describe_words(
    settings: Settings, stored: Sequence[str], with_bundled: bool
) -> list[models.WordList]:
    names = bundled_names() if with_bundled else []
    own = [_described(settings, digest) for digest in stored if not bundled_with(digest)]
    return [*(models.WordList.of(bundled(name), name) for name in names), *own]


def _sound(stored: StoredPuzzle) -> CheckedPuzzle:
    """What exactly is wrong with a damaged record could tell a player some of its solution."""
    try:
        checked = CheckedPuzzle(stored.record())
        _ = checked.puzzle
    except InputError:
        raise MismatchError(f"{stored.id} is damaged. `puzzlemill verify` says how.") from None
    return checked


def _question(checked: CheckedPuzzle, language: Language) -> models.Question:
    record = checked.record
    return models.Question(
        id=record["id"],
        kind=record["kind"],
        title=checked.engine.title_in(language),
        difficulty=record["grade"]["difficulty"],
        retired=record.get("retired", False),
        rules=list(checked.rules(language)),
        view=models.View(checked.view),
        alt=checked.scene(language=language).alt
        if checked.is_showable
        else checked.engine.title_in(language),
    )


@lru_cache(maxsize=10_000)
def _described(settings: Settings, digest: str) -> models.WordList:
    return models.WordList.of(find_list(digest, _sources(settings), SpellingOptions()))


@cache
def _database(settings: Settings) -> Database:
    return Database(settings, has_answered=True, hasty=True)


def _sources(settings: Settings) -> Sources:
    return word_lists.sources_in(_database(settings))


_typesetter = cache(Typesetter)


@contextmanager
def _warnings() -> Iterator[list[str]]:
    """Warnings about a request belong in its answer, not in the server's log."""
    heard: list[str] = []

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            heard.append(for_http(str(record.getMessage()) if record.args else record.msg))

    log = logging.getLogger("puzzlemill")
    usual, log.handlers = log.handlers, [Listener(logging.WARNING)]
    try:
        yield heard
    finally:
        log.handlers = usual
