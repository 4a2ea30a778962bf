"""The schema. A change here needs a migration, and a test checks that the two agree.

Where a column has a `key`, that is its name in Python, and its name in SQL is a released one.
"""

import msgspec
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
)

from puzzlemill.core.messages import Message, Packed, pack, unpack


class _MessageText(TypeDecorator[str]):
    """A message: plain text or, where it names an option, a JSON list of its parts."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        if value is None:
            return None
        packed = pack(value)
        is_plain = isinstance(packed, str) and not packed.startswith("[")
        return str(value) if is_plain else msgspec.json.encode(Message(value).parts).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        if value and value.startswith("["):
            return unpack(msgspec.json.decode(value, type=Packed))
        return value


metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# Whoever changes a bank's jobs, turns or puzzles first locks its row here.
banks = Table(
    "banks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("size", BigInteger, nullable=False, server_default="0"),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("bank_id", ForeignKey("banks.id"), nullable=False),
    # What the job is. `digest` is a hash of these, and `design_digest` of all but the seed.
    Column("key", Text, key="digest", nullable=False),
    Column("design_key", Text, key="design_digest", nullable=False),
    Column("kind", Text, nullable=False),
    Column("generator", Text, nullable=False),
    Column("generator_version", Integer, nullable=False),
    Column("params", JSON, nullable=False),
    Column("difficulty", Text),
    Column("seed", BigInteger, nullable=False),
    # What else its result depends on.
    Column("word_lists", JSON, nullable=False),
    Column("grader_version", Integer, nullable=False),
    Column("fingerprint_version", Integer, nullable=False),
    Column("patience", Integer, nullable=False),
    # How far it has come.
    Column("state", Text, nullable=False),
    Column("reason", _MessageText),
    Column("count", BigInteger, nullable=False),
    Column("stored", BigInteger, nullable=False, server_default="0"),
    Column("attempts", BigInteger, nullable=False, server_default="0"),
    Column("misses", Integer, nullable=False, server_default="0"),
    Column("rejected", JSON, nullable=False, server_default="{}"),
    Column("pace", Integer, key="chunk_size", nullable=False, server_default="1"),
    UniqueConstraint("bank_id", "digest"),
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
    sqlite_autoincrement=True,
)

# The jobs that each batch was last given. When an interrupted batch is run again, its requests
# without a seed find their jobs here.
batches = Table(
    "batches",
    metadata,
    Column("key", Text, key="digest", primary_key=True),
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
    Column("holder", Text),
    # Used once a worker has died on the chunk: the attempt being made, the attempt at which the
    # last worker died, and how many have died there in a row.
    Column("at", BigInteger),
    Column("suspect", BigInteger),
    Column("deaths", Integer, nullable=False, server_default="0"),
    Column("outcomes", LargeBinary),
    CheckConstraint("state IN ('queued', 'running', 'silent', 'staged')", "state"),
    CheckConstraint("(state = 'staged') = (outcomes IS NOT NULL)", "staged_with_outcomes"),
    CheckConstraint("size > 0", "size"),
)

workers = Table(
    "workers",
    metadata,
    Column("name", Text, primary_key=True),
    Column("abilities", JSON, key="capabilities", nullable=False),
    Column("due", Double, nullable=False),
)

# `record` is `json`, not `jsonb`, which would reorder its keys.
puzzles = Table(
    "puzzles",
    metadata,
    Column("bank_id", ForeignKey("banks.id"), primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("job_id", ForeignKey("jobs.id"), nullable=False),
    Column("id", Text, nullable=False),
    Column("fingerprint", LargeBinary, nullable=False),
    Column("kind", Text, nullable=False),
    Column("difficulty", Text, nullable=False),
    Column("retired", Boolean, nullable=False, server_default=false()),
    Column("record", JSON, nullable=False),
    UniqueConstraint("id", "bank_id"),
    UniqueConstraint("fingerprint", "bank_id"),
    Index(None, "bank_id", "kind", "difficulty", "position"),
    CheckConstraint("position > 0", "position"),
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

word_lists = Table(
    "word_lists",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)
