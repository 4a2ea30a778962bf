"""Making word lists' files, and reading them as a user would."""

import csv
import io
import zipfile

import openpyxl

from puzzlemill.core.messages import Mention
from puzzlemill.core.sources import Sources
from puzzlemill.words.finding import ListOptions, Upload, find_reading


def reading(data, **options):
    upload = Upload(data.encode() if isinstance(data, str) else data, "list")
    return find_reading(upload, Sources(), ListOptions.parse(options, Sources()))


def read(data, **options):
    return reading(data, **options).words


def entries(data, **options):
    return [(each.answer, each.clue, each.score) for each in read(data, **options).entries]


def clues(data, **options):
    return {answer: clue for answer, clue, _ in entries(data, **options)}


def said(data, **options):
    return " ".join(reading(data, **options).all_warnings)


def advice(data, topic):
    """The options that the account suggests for a topic."""
    return {
        part.option: part.value
        for finding in reading(data).account
        if finding.topic == topic
        for part in getattr(finding.advice, "parts", ())
        if isinstance(part, Mention)
    }


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def as_xlsx(*sheets):
    return saved(workbook(**{f"Sheet{number}": rows for number, rows in enumerate(sheets, 1)}))


def zipped(parts):
    """A zip file whose members have a fixed date, so that its bytes never change."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()
