"""PostgreSQL as people run it: behind a pooler, with timeouts, other encodings, roles and hosts."""

import gc
import secrets
from contextlib import ExitStack

import psycopg
import pytest
from sqlalchemy import text

from puzzlemill import Bank, InputError, ServiceError
from puzzlemill.bank.database import Database
from puzzlemill.bank.dialects import place_of, read_url
from puzzlemill.core.settings import Settings
from tests.support.banks import fill
from tests.support.fixtures import needing_programs
from tests.support.released import FOLDER, RECORDS, restore
from tests.support.servers import PASSWORD, PgBouncer, Postgres, free_port

SMALL = {"rows": 4, "cols": 4, "seed": 1}
CHINESE = {"words": {"一心一意": "专心", "三心二意": "不专心"}, "seed": 1}
SETTINGS = "SELECT name, setting FROM pg_settings WHERE name ~ 'timeout|compression' ORDER BY 1"


@pytest.fixture(scope="module")
def pooler(postgres):
    with needing_programs(), PgBouncer(postgres) as server:
        yield server


def run(url, statement):
    with psycopg.connect(url, autocommit=True, client_encoding="utf8") as connection:
        cursor = connection.execute(statement)
        return cursor.description and cursor.fetchall()


def made(bank, kind, **job):
    return fill(bank, {"kind": kind, "count": 1, **job})[0]


def configure(url, setting):
    run(url, f"ALTER DATABASE {read_url(url).database} SET {setting}")


def reader_of(url):
    """The URL of a new user who may read the tables that the database has now."""
    name = f"reader_{secrets.token_hex(4)}"
    run(url, f"CREATE USER {name} PASSWORD '{PASSWORD}'")
    run(url, f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {name}")
    return url.replace("//puzzlemill:", f"//{name}:")


def test_settings_hold_behind_pgbouncer_and_reach_no_other_client(postgres, pooler):
    url = pooler.before(direct := postgres.new_database())
    with ExitStack() as others:  # Three transactions at once give the pool three connections.
        for _ in range(3):
            others.enter_context(psycopg.connect(url)).execute("SELECT 1")
    with Bank(url) as bank, Database(Settings(db=url)) as database:
        assert made(bank, "maze", **SMALL).state == "done"
        for transact in [database.read, database.write] * 3:
            assert transact(lambda c: c.scalar(text("SHOW lock_timeout"))) == "7500ms"
        with database.transaction(writing=True):
            pass
    assert [run(url, SETTINGS) for _ in range(6)] == [run(direct, SETTINGS)] * 6


@pytest.mark.parametrize("is_pooled", [False, True])
def test_stalled_holder_loses_its_lock_despite_a_short_statement_timeout(
    postgres, pooler, is_pooled
):
    direct = postgres.new_database()
    with Bank(direct) as bank:
        job = bank.generate("maze", 1, **SMALL, no_wait=True)
    configure(direct, "statement_timeout = 900")
    url = pooler.before(direct) if is_pooled else direct
    stalled = psycopg.connect(url, application_name="puzzlemill")
    stalled.execute("SELECT * FROM banks FOR UPDATE")
    with Database(Settings(db=url, lease_seconds=4)) as database:
        database.write(lambda c: c.execute(text("UPDATE banks SET name = 'freed'")))
    stalled.close()
    assert run(direct, f"SELECT name FROM banks WHERE id = {job.bank_id}") == [("freed",)]


def test_database_that_cannot_hold_chinese_is_refused_before_it_is_set_up(postgres):
    url = postgres.new_database(encoding="LATIN1")
    with Bank(url) as bank, pytest.raises(ServiceError, match=r"LATIN1.*createdb -E UTF8"):
        bank.generate("maze", 1, **SMALL)
    assert run(url, "SELECT * FROM pg_tables WHERE schemaname = 'public'") == []


def test_released_bank_in_such_a_database_stays_in_use_and_no_chinese_job_blocks_it(postgres):
    url = postgres.new_database(encoding="LATIN1")
    lines = (FOLDER / "postgresql.sql").read_text("utf-8").splitlines()
    run(url, "\n".join(line for line in lines if not line.startswith("INSERT INTO public.")))
    run(url, "INSERT INTO alembic_version VALUES ('0001')")
    with Bank(url, "new") as bank:
        with pytest.raises(InputError, match="LATIN1, which cannot hold these words"):
            bank.generate("crossword", 1, **CHINESE)
        french = {"crème": "Sur le café", "mère": "Père et ___"}
        assert made(bank, "crossword", words=french, seed=1).state == "done"


def test_database_with_no_encoding_gives_chinese_back_as_it_was(postgres):
    def stored(encoding):
        with Bank(postgres.new_database(encoding=encoding), "成语") as bank:
            assert made(bank, "crossword", **CHINESE).state == "done"
            return list(bank)

    assert stored("SQL_ASCII") == stored("UTF8")


def test_reader_is_told_who_must_upgrade_and_can_read_everything_afterwards(postgres):
    url = restore(postgres.new_database())
    with Bank(reader_of(url)) as reader, Bank(url) as owner:
        with pytest.raises(ServiceError, match=r"earlier release.*`puzzlemill migrate`"):
            len(reader)
        len(owner)
        assert list(reader) == RECORDS
        assert len(list(reader.puzzles(kind="maze", difficulty="easy"))) > 1
        with pytest.raises(ServiceError, match="permission denied"):
            reader.retire(RECORDS[0]["id"])


def test_server_that_only_reads_is_not_waited_for(postgres, caplog):
    old, current = (restore(postgres.new_database()) for _ in range(2))
    with Bank(current) as bank:
        len(bank)
    for url in (old, current):
        configure(url, "default_transaction_read_only = on")
    with Bank(old, outage_seconds=86_400) as bank, pytest.raises(ServiceError, match="migrate"):
        len(bank)
    with Bank(current, outage_seconds=86_400) as bank:
        assert list(bank) == RECORDS
        with pytest.raises(ServiceError, match="read-only transaction"):
            bank.retire(RECORDS[0]["id"])


def test_of_several_hosts_the_one_that_takes_writes_is_used(postgres):
    primary = postgres.new_database(name := f"bank_{secrets.token_hex(4)}")
    with Postgres() as other:
        configure(other.new_database(name), "default_transaction_read_only = on")
        down, standby = f"127.0.0.1:{free_port()}", f"127.0.0.1:{other.port}"
        with Bank(primary.replace("@", f"@{down},{standby},")) as bank:
            job = bank.generate("maze", 1, **SMALL, no_wait=True)
        with Bank(other.url(name).replace("@", f"@{down},")) as bank:
            assert bank.jobs() == []
    with Bank(primary) as bank:
        assert bank.jobs() == [job]


@pytest.mark.parametrize(
    ("address", "place"),
    [
        ("postgresql://me:a%40b,c@one:1,two/x?sslmode=require", "one:1,two:5432/x"),
        ("postgres://[::1]:1,[::1]:2/x", "::1:1,::1:2/x"),
        ("postgresql://one,two/x?port=7", "one:7,two:7/x"),
        ("postgresql:///x?host=one:1&host=two:2", "one:1,two:2/x"),
        ("postgresql://me:a,b@one:1/x", "one:1/x"),
    ],
)
def test_hosts_are_read_as_libpq_reads_them(address, place):
    assert place_of(read_url(address)) == place


@pytest.mark.filterwarnings("ignore:.*ServerCursor.*still open")
def test_connection_that_is_lost_while_rows_stream_leaves_no_traceback(postgres, caplog):
    url = postgres.new_database()

    def read_some(connection):
        process = connection.scalar(text("SELECT pg_backend_pid()"))
        many = text("SELECT generate_series(1, 1000)")
        with connection.execute(many, execution_options={"yield_per": 10}) as rows:
            first = next(rows)
            if not cut:
                with psycopg.connect(url) as other:
                    other.execute("SELECT pg_terminate_backend(%s, 60000)", [process])
                cut.append(process)
        return first

    cut = []
    with Database(Settings.load(db=url)) as database:
        assert database.write(read_some) == (1,)
    assert not [record for record in caplog.records if record.exc_info]
    gc.collect()  # The cursor that could not be closed must not warn in a later test.
