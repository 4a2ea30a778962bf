"""A job's warnings, and the file name and date of each stored word list.

Neither was kept before, so earlier jobs have no warnings and earlier lists no name or date.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("warnings", sa.JSON(), server_default="[]", nullable=False))
    op.add_column("word_list_uploads", sa.Column("filename", sa.Text()))
    op.add_column("word_list_uploads", sa.Column("stored_at", sa.Text()))
