"""Parquet: a data set for language models, with one file a split and one row a puzzle."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.errors import InputError
from puzzlemill.core.text import listed
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.export.splits import Splits
from puzzlemill.generation.prompts import answer_of, prompt_of

_COLUMNS = {
    "id": "string",
    "kind": "string",
    "difficulty": "string",
    "prompt": "string",
    "answer": "string",
    "fingerprint": "string",
    "generator": "string",
    "surface": "string",
    "rows": "int64",
    "cols": "int64",
    "record": "string",
}
_ROW_GROUP_CHARACTERS = 8 * 2**20

_UNSPLIT = "data"
_FOUND_BY_NAME = {"train", "validation", "test"}
"""The splits that `datasets` finds by their files' names. It needs an index to find others."""
_INDEX = ".huggingface.yaml"


@contextmanager
def writer(export: ExportContext, folder: Path) -> Iterator[AddPuzzle]:
    splits = Splits(export.options.split or f"{_UNSPLIT}=100")
    vague_kinds = set()
    with ExitStack() as stack:
        tables = {
            name: stack.enter_context(closing(_Table(folder / f"{name}.parquet")))
            for name in splits.names
        }

        def add(stored: StoredPuzzle) -> None:
            checked = export.checked(stored)
            record, puzzle = checked.record, checked.puzzle
            corrected = stored._replace(corrected_clues=checked.corrected_clues)
            row = {
                "id": record["id"],
                "kind": record["kind"],
                "difficulty": record["grade"]["difficulty"],
                "prompt": prompt_of(checked, export.language),
                "answer": answer_of(checked),
                "fingerprint": stored.fingerprint.hex(),
                "generator": record["recipe"]["generator"],
                **{name: puzzle[name] for name in ("surface", "rows", "cols")},
                "record": corrected.line().decode().rstrip(),
            }
            tables[splits.of(stored.fingerprint)].add(row)
            if checked.engine.prompting is None:
                vague_kinds.add(record["kind"])

        yield add
    if vague_kinds:
        export.warnings.append(
            f"The prompts for {listed(sorted(vague_kinds))} have the rules and a drawing, but may "
            "not say how to write an answer."
        )
    _index_if_needed(export, folder, tables)


class _Table:
    """A file that is written one row group at a time."""

    def __init__(self, path: Path) -> None:
        try:
            import pyarrow
            import pyarrow.parquet
        except ImportError:
            raise InputError(
                "Parquet needs the extra puzzlemill[parquet]. Run: pip install pyarrow", "format"
            ) from None
        self.name, self.is_empty = path.name, True
        self._schema = pyarrow.schema(list(_COLUMNS.items()))
        self._table_of = pyarrow.Table.from_pylist
        self._file = pyarrow.parquet.ParquetWriter(path, self._schema, compression="zstd")
        self._rows: list[Mapping[str, object]] = []
        self._characters = 0

    def add(self, row: Mapping[str, object]) -> None:
        self.is_empty = False
        self._rows.append(row)
        self._characters += sum(len(value) for value in row.values() if isinstance(value, str))
        if self._characters > _ROW_GROUP_CHARACTERS:
            self._write_row_group()

    def close(self) -> None:
        with self._file:
            self._write_row_group()

    def _write_row_group(self) -> None:
        if self._rows:
            self._file.write_table(self._table_of(self._rows, self._schema))
        self._rows, self._characters = [], 0


def _index_if_needed(export: ExportContext, folder: Path, tables: Mapping[str, _Table]) -> None:
    """Unaided, `datasets` misses a split with an unusual name, fails on an empty one, and takes in
    whatever else the folder holds."""
    is_split, target = export.options.split is not None, export.final_path
    filled = {name: table.name for name, table in tables.items() if not table.is_empty}
    if is_split and (empty := [name for name in tables if name not in filled]):
        export.warnings.append(f"No puzzle fell in {listed(empty)}.")
    present = {file.name for file in target.glob("*")} if target else set()
    # `datasets` passes over hidden files, such as this export's draft, but not an earlier index.
    noticed = {name for name in present if name == _INDEX or not name.startswith(".")}
    others = sorted(noticed - {table.name for table in tables.values()})
    if stale := [name for name in others if name.endswith(".parquet")]:
        export.warnings.append(f"The folder also holds {listed(stale)}, from an earlier export.")
    if others or (is_split and not tables.keys() == filled.keys() <= _FOUND_BY_NAME):
        files = [
            {"split": name if is_split else "train", "path": file} for name, file in filled.items()
        ]
        index = {"configs": [{"config_name": "default", "data_files": files}]}
        (folder / _INDEX).write_text(json.dumps(index, indent=2) + "\n")  # JSON is YAML.
