"""What lets many workers write one bank's puzzles at once."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("chunks", sa.Column("forecast", sa.Integer()))
    op.add_column("turns", sa.Column("reconciled", sa.Double()))
    op.add_column("turns", sa.Column("workers", sa.Integer(), server_default="0", nullable=False))
    if op.get_bind().dialect.name == "postgresql":
        op.drop_constraint("fk_puzzles_bank_id", "puzzles")
        op.drop_constraint("fk_puzzles_job_id", "puzzles")
