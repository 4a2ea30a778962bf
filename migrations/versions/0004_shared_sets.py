"""Sets of puzzles that are shared by a link."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "puzzle_sets",
        sa.Column("bank_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text()),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("positions", sa.JSON(), nullable=False),
        sa.Column("hints", sa.Boolean(), nullable=False),
        sa.Column("answers", sa.Boolean(), nullable=False),
        sa.Column("created", sa.Text(), nullable=False),
        sa.Column("withdrawn", sa.Text()),
        sa.PrimaryKeyConstraint("bank_id", "id", name="pk_puzzle_sets"),
        sa.ForeignKeyConstraint(["bank_id"], ["banks.id"], name="fk_puzzle_sets_bank_id"),
        sa.UniqueConstraint("digest", name="uq_puzzle_sets_digest"),
    )
