"""The schema. A change here needs a migration, and a test checks that the two agree."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)
from sqlalchemy.schema import conv

from puzzlemill.bank.column_types import LeftOutColumn, MessageColumn, MessagesColumn

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# Whoever changes a bank's jobs, turns, puzzles or deals first locks its row here.
banks = Table(
    "banks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("puzzle_count", BigInteger, nullable=False, server_default="0"),
    # The puzzles up to this position still lack their measurements: see `backfill`.
    Column("unmeasured", BigInteger, nullable=False, server_default="0"),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("bank_id", ForeignKey("banks.id"), nullable=False),
    # What the job is. `digest` is a hash of these, and `design_digest` of all but the seed.
    Column("digest", Text, nullable=False),
    Column("design_digest", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("generator", Text, nullable=False),
    Column("generator_version", Integer, nullable=False),
    Column("params", JSON, nullable=False),
    Column("difficulty", Text),
    Column("conditions", JSON, nullable=False, server_default="[]"),
    Column("seed", BigInteger, nullable=False),
    # What else its result depends on.
    Column("word_lists", JSON, nullable=False),
    Column("grader_version", Integer, nullable=False),
    Column("fingerprint_version", Integer, nullable=False),
    Column("patience", Integer, nullable=False),
    # Its seed does not give its puzzles again if they were loaded from a file, or if it was
    # carried on under another grader or fingerprint than it began with.
    Column("loaded", Boolean, nullable=False, server_default=false()),
    Column("regraded", Boolean, nullable=False, server_default=false()),
    # How far it has come.
    Column("state", Text, nullable=False),
    Column("reason", MessageColumn),
    Column("count", BigInteger, nullable=False),
    Column("stored", BigInteger, nullable=False, server_default="0"),
    Column("attempts", BigInteger, nullable=False, server_default="0"),
    Column("misses", Integer, nullable=False, server_default="0"),
    Column("rejected", JSON, nullable=False, server_default="{}"),
    Column("chunk_size", Integer, nullable=False, server_default="1"),
    Column("left_out", LeftOutColumn, nullable=False, server_default="[]"),
    Column("warnings", MessagesColumn, nullable=False, server_default="[]"),
    # How many unspent puzzles it keeps in stock, and how many of its own are dealt or retired.
    Column("refill", BigInteger),
    Column("spent", BigInteger, nullable=False, server_default="0"),
    UniqueConstraint("bank_id", "digest", name="uq_jobs_bank_id_key"),
    CheckConstraint(
        "state IN ('queued', 'running', 'done', 'short', 'failed', 'cancelled')", "state"
    ),
    CheckConstraint("stored <= count AND stored + misses <= attempts", "counters"),
    CheckConstraint("(state = 'done') = (stored = count)", "done_when_full"),
)

# A bank's queue, oldest first. A turn brings its job up to `count`, and is then deleted. A top-up
# is a turn of its own, so that it waits behind other jobs however far its job had come.
turns = Table(
    "turns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("bank_id", ForeignKey("banks.id"), nullable=False, index=True),
    Column("job_id", ForeignKey("jobs.id"), nullable=False, index=True),
    Column("count", BigInteger, nullable=False),
    # When the bank was last reconciled during this turn, and how many workers could do the job.
    Column("reconciled", Double),
    Column("workers", Integer, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)

# The jobs that each batch was last given. When an interrupted batch is run again, its requests
# without a seed find their jobs here.
batches = Table(
    "batches",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("job_ids", JSON, nullable=False),
)

# Ranges of attempts that are out with Celery workers. Losing a row only loses time.
chunks = Table(
    "chunks",
    metadata,
    Column("job_id", ForeignKey("jobs.id"), primary_key=True),
    Column("first", BigInteger, primary_key=True),
    Column("size", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("due", Double, nullable=False),
    Column("planned", Double),
    Column("holder", Text),
    # Used once a worker has died on the chunk: the attempt being made, the attempt at which the
    # last worker died, and how many have died there in a row.
    Column("at", BigInteger),
    Column("suspect", BigInteger),
    Column("deaths", Integer, nullable=False, server_default="0"),
    Column("outcomes", LargeBinary),
    # How many puzzles a staged chunk is expected to add, if that can be foreseen: see `staging`.
    Column("forecast", Integer),
    CheckConstraint("state IN ('queued', 'running', 'silent', 'staged')", "state"),
    CheckConstraint("(state = 'staged') = (outcomes IS NOT NULL)", "staged_with_outcomes"),
    CheckConstraint("size > 0", "size"),
)

workers = Table(
    "workers",
    metadata,
    Column("name", Text, primary_key=True),
    Column("capabilities", JSON, nullable=False, server_default="[]"),
    Column("due", Double, nullable=False),
    # Only a worker of release 1.0.0 writes this. Its log then shows the constraint's name.
    Column("abilities", JSON),
    CheckConstraint(
        "abilities IS NULL", conv("the schema is newer, so stop this worker and upgrade Puzzlemill")
    ),
)

# `record` is `json`, not `jsonb`, which would reorder its keys. On PostgreSQL there are no foreign
# keys, which would take a third of an insert's time, and have all writers lock the same two rows.
puzzles = Table(
    "puzzles",
    metadata,
    Column("bank_id", Integer, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("job_id", Integer, nullable=False),
    Column("id", Text, nullable=False),
    Column("fingerprint", LargeBinary, nullable=False),
    Column("kind", Text, nullable=False),
    Column("difficulty", Text, nullable=False),
    Column("retired", Boolean, nullable=False, server_default=false()),
    Column("record", JSON, nullable=False),
    Column("corrected_clues", JSON(none_as_null=True)),
    ForeignKeyConstraint(["bank_id"], ["banks.id"], info={"only_on": "sqlite"}),
    ForeignKeyConstraint(["job_id"], ["jobs.id"], info={"only_on": "sqlite"}),
    UniqueConstraint("id", "bank_id"),
    UniqueConstraint("fingerprint", "bank_id"),
    Index(
        "ix_puzzles_retired",
        *("bank_id", "position"),
        sqlite_where=text("retired = 1"),
        postgresql_where=text("retired"),
    ),
    CheckConstraint("position > 0", "position"),
)

MEASURE_COLUMNS = (
    *("length", "wrong_turns", "wasted_moves", "alley_depth", "dead_ends", "turns", "effort"),
    *("decoys", "words", "cells", "crossed_percent", "mean_length_tenths", "left_out", "states"),
    *("detour", "buried"),
)
"""The measures that have a column each. Any other, such as a plug-in's, is in `other_measures`."""

# One row a puzzle, with what it is selected by. The rows are narrow enough to scan a million in a
# fraction of a second, whereas an index for each measure would slow every insert. It has no
# foreign key for the same reason. A damaged record leaves the columns from `generator` on empty.
measurements = Table(
    "measurements",
    metadata,
    Column("bank_id", Integer, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("job_id", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("difficulty", Text, nullable=False),
    Column("generator", Text),
    Column("surface", Text),
    Column("rows", Integer),
    Column("cols", Integer),
    *(Column(name, BigInteger) for name in ("score", *MEASURE_COLUMNS)),
    Column("other_measures", JSON(none_as_null=True)),
    Index(None, "bank_id", "kind", "position"),
    sqlite_with_rowid=False,
)

# What has happened to puzzles since they were added: see `changes`. Edits are numbered from 1 in
# each bank, and a row stands for those of a range of positions.
edits = Table(
    "edits",
    metadata,
    Column("bank_id", ForeignKey("banks.id"), primary_key=True),
    Column("last_number", BigInteger, primary_key=True),
    Column("type", Text, nullable=False),
    Column("first_position", BigInteger, nullable=False),
    Column("last_position", BigInteger, nullable=False),
    Column("bank_size", BigInteger, nullable=False),
    CheckConstraint("type IN ('retired', 'unretired', 'corrected')", "type"),
)

# Each puzzle that was dealt to each player, with the key and filters of the request.
deals = Table(
    "deals",
    metadata,
    Column("bank_id", ForeignKey("banks.id"), primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("request_key", Text, nullable=False),
    Column("filters", Text, nullable=False),
    Index(None, "bank_id", "request_key", "player"),
)

# Up to this position, nothing is left to deal to this player under these filters. Losing a row
# only loses time.
deal_cursors = Table(
    "deal_cursors",
    metadata,
    Column("bank_id", ForeignKey("banks.id"), primary_key=True),
    Column("player", Text, primary_key=True),
    Column("filters", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
)

# The highest id of a deleted bank, and of a deleted job. SQLite would give it out again.
used_ids = Table(
    "used_ids",
    metadata,
    Column("table_name", Text, primary_key=True),
    Column("highest", Integer, nullable=False),
)

# Each feed's cursor, and the format and filters that it is bound to.
feeds = Table(
    "feeds",
    metadata,
    Column("bank_id", ForeignKey("banks.id"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("flags", Text, nullable=False),
    Column("position", BigInteger, nullable=False),
    Column("moved_by", Text, nullable=False),
)

# Puzzles that are shared by a link. A set is found by `digest`, the SHA-256 of the link's secret.
# `secret` is empty once the set is withdrawn, or if it came from a dump that left secrets out.
puzzle_sets = Table(
    "puzzle_sets",
    metadata,
    Column("bank_id", ForeignKey("banks.id"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("secret", Text),
    Column("title", Text, nullable=False),
    Column("positions", JSON, nullable=False),
    Column("hints", Boolean, nullable=False),
    Column("answers", Boolean, nullable=False),
    Column("created", Text, nullable=False),
    Column("withdrawn", Text),
)

word_lists = Table(
    "word_lists",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# The lists that each bank's keys stored. With those of its jobs, they are all that its keys see.
# The bank "" stands for every user who is not tied to one bank.
# Here and in `api_keys` a bank goes by its name, since it need not exist yet.
word_list_uploads = Table(
    "word_list_uploads",
    metadata,
    Column("bank", Text, primary_key=True),
    Column("digest", ForeignKey("word_lists.digest"), primary_key=True),
    Column("filename", Text),
    Column("stored_at", Text),
)

# `digest` is the SHA-256 of the key's token. A key with no bank reaches them all.
api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("bank", Text),
    Column("label", Text),
    Column("created", Text, nullable=False),
    CheckConstraint("role IN ('read', 'deal', 'write')", "role"),
)
