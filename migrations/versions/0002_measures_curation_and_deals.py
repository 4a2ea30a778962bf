"""Measures, corrections, the log of edits, deals, and API keys.

The measures of puzzles that are already stored need the engines, so they are filled in afterwards
by `puzzlemill.bank.backfill`, for the positions that `banks.unmeasured` counts.

The renamed columns also keep out any process of release 1.0.0 that is still running. Each of its
writes begins by reading one of them, and it would store puzzles without their measures.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_FOR_OLD_WORKERS = "the schema is newer, so stop this worker and upgrade Puzzlemill"
_MEASURES = (
    *("length", "wrong_turns", "wasted_moves", "alley_depth", "dead_ends", "turns", "effort"),
    *("decoys", "words", "cells", "crossed_percent", "mean_length_tenths", "left_out", "states"),
    *("detour", "buried"),
)


def upgrade() -> None:
    _change_banks_and_jobs()
    _replace_workers()
    _explain_renamed_columns()
    _change_puzzles()
    _create_measurements()
    _create_edits()
    _create_deals()
    _create_keys()
    op.create_table(
        "used_ids",
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("highest", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("table_name", name=op.f("pk_used_ids")),
    )


def _change_banks_and_jobs() -> None:
    op.alter_column("banks", "size", new_column_name="puzzle_count")
    op.add_column("banks", _counter("unmeasured"))
    op.execute("UPDATE banks SET unmeasured = puzzle_count")
    op.alter_column("batches", "key", new_column_name="digest")
    op.alter_column("jobs", "key", new_column_name="digest")
    op.alter_column("jobs", "design_key", new_column_name="design_digest")
    op.alter_column("jobs", "pace", new_column_name="chunk_size")
    op.add_column("jobs", sa.Column("conditions", sa.JSON(), server_default="[]", nullable=False))
    op.add_column("jobs", sa.Column("left_out", sa.JSON(), server_default="[]", nullable=False))
    op.add_column("jobs", sa.Column("refill", sa.BigInteger()))
    op.add_column("jobs", _counter("spent"))
    for flag in ("loaded", "regraded"):
        op.add_column(
            "jobs", sa.Column(flag, sa.Boolean(), server_default=sa.false(), nullable=False)
        )


def _replace_workers() -> None:
    """Chunks that are under way have no measures. Dropping them only loses a little time."""
    op.execute("DELETE FROM chunks")
    op.add_column("chunks", sa.Column("planned", sa.Double()))
    op.drop_table("workers")
    op.create_table(
        "workers",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("capabilities", sa.JSON(), server_default="[]", nullable=False),
        sa.Column("due", sa.Double(), nullable=False),
        sa.Column("abilities", sa.JSON()),
        sa.CheckConstraint(
            "abilities IS NULL",
            name=op.f(_FOR_OLD_WORKERS),
        ),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_workers")),
    )


def _explain_renamed_columns() -> None:
    """PostgreSQL reads the missing `banks.size` as the call `size(banks)`, which can explain."""
    if op.get_bind().dialect.name == "postgresql":
        for function in ("size(banks)", "key(jobs)", "pace(jobs)"):
            op.execute(
                f"CREATE FUNCTION {function} RETURNS integer LANGUAGE plpgsql "
                f"AS $$ BEGIN RAISE EXCEPTION '{_FOR_OLD_WORKERS}'; END $$"
            )


def _change_puzzles() -> None:
    op.add_column("puzzles", sa.Column("corrected_clues", sa.JSON()))
    op.drop_index("ix_puzzles_bank_id_kind_difficulty_position", "puzzles")
    op.create_index(
        "ix_puzzles_retired",
        "puzzles",
        ["bank_id", "position"],
        sqlite_where=sa.text("retired = 1"),
        postgresql_where=sa.text("retired"),
    )
    op.execute(
        "UPDATE jobs SET spent = (SELECT count(*) FROM puzzles "
        f"WHERE bank_id = jobs.bank_id AND job_id = jobs.id AND {_is_retired()})"
    )


def _create_measurements() -> None:
    op.create_table(
        "measurements",
        sa.Column("bank_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("job_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("difficulty", sa.Text(), nullable=False),
        sa.Column("generator", sa.Text()),
        sa.Column("surface", sa.Text()),
        sa.Column("rows", sa.Integer()),
        sa.Column("cols", sa.Integer()),
        *(sa.Column(name, sa.BigInteger()) for name in ("score", *_MEASURES)),
        sa.Column("other_measures", sa.JSON()),
        sa.PrimaryKeyConstraint("bank_id", "position", name=op.f("pk_measurements")),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_measurements_bank_id_kind_position", "measurements", ["bank_id", "kind", "position"]
    )


def _create_edits() -> None:
    op.create_table(
        "edits",
        sa.Column("bank_id", sa.Integer(), nullable=False),
        sa.Column("last_number", sa.BigInteger(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("first_position", sa.BigInteger(), nullable=False),
        sa.Column("last_position", sa.BigInteger(), nullable=False),
        sa.Column("bank_size", sa.BigInteger(), nullable=False),
        sa.CheckConstraint(
            "type IN ('retired', 'unretired', 'corrected')", name=op.f("ck_edits_type")
        ),
        sa.ForeignKeyConstraint(["bank_id"], ["banks.id"], name=op.f("fk_edits_bank_id")),
        sa.PrimaryKeyConstraint("bank_id", "last_number", name=op.f("pk_edits")),
    )
    op.execute(
        "INSERT INTO edits (bank_id, last_number, type, first_position, last_position, bank_size) "
        "SELECT bank_id, row_number() OVER (PARTITION BY bank_id ORDER BY position), 'retired', "
        "position, position, puzzle_count "
        f"FROM puzzles JOIN banks ON banks.id = bank_id WHERE {_is_retired()}"
    )


def _create_deals() -> None:
    op.create_table(
        "deals",
        sa.Column("bank_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("request_key", sa.Text(), nullable=False),
        sa.Column("filters", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["bank_id"], ["banks.id"], name=op.f("fk_deals_bank_id")),
        sa.PrimaryKeyConstraint("bank_id", "position", "player", name=op.f("pk_deals")),
    )
    op.create_index(
        "ix_deals_bank_id_request_key_player", "deals", ["bank_id", "request_key", "player"]
    )
    op.create_table(
        "deal_cursors",
        sa.Column("bank_id", sa.Integer(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("filters", sa.Text(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["bank_id"], ["banks.id"], name=op.f("fk_deal_cursors_bank_id")),
        sa.PrimaryKeyConstraint("bank_id", "player", "filters", name=op.f("pk_deal_cursors")),
    )


def _create_keys() -> None:
    op.create_table(
        "api_keys",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("bank", sa.Text()),
        sa.Column("label", sa.Text()),
        sa.Column("created", sa.Text(), nullable=False),
        sa.CheckConstraint("role IN ('read', 'deal', 'write')", name=op.f("ck_api_keys_role")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_api_keys")),
        sa.UniqueConstraint("digest", name=op.f("uq_api_keys_digest")),
    )
    op.create_table(
        "word_list_uploads",
        sa.Column("bank", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["digest"], ["word_lists.digest"], name=op.f("fk_word_list_uploads_digest")
        ),
        sa.PrimaryKeyConstraint("bank", "digest", name=op.f("pk_word_list_uploads")),
    )


def _counter(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), server_default="0", nullable=False)


def _is_retired() -> str:
    """Spelt as the partial index spells it, or SQLite would not use the index."""
    return "retired = 1" if op.get_bind().dialect.name == "sqlite" else "retired"
