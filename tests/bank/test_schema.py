import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import CheckConstraint, inspect, text

from puzzlemill import Bank, ServiceError
from puzzlemill.bank.schema import REVISIONS, alembic_config, comparing_options
from puzzlemill.bank.tables import metadata


def test_migrations_build_the_schema_that_the_tables_declare(database):
    def compare(connection):
        options = {"compare_server_default": connection.dialect.name == "sqlite"}
        options |= comparing_options(connection)
        checks = {
            check["name"]
            for table in metadata.tables
            for check in inspect(connection).get_check_constraints(table)
        }
        return compare_metadata(
            MigrationContext.configure(connection, opts=options), metadata
        ), checks

    differences, checks = database.read(compare)
    declared = [each for table in metadata.tables.values() for each in table.constraints]
    assert differences == []
    assert checks == {each.name for each in declared if isinstance(each, CheckConstraint)}


def test_listed_revisions_are_the_migrations():
    scripts = ScriptDirectory.from_config(alembic_config()).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == REVISIONS


def test_database_from_a_newer_release_is_refused(database, db):
    database.write(lambda c: c.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    with Bank(db) as bank, pytest.raises(ServiceError, match="'9999', so a newer release"):
        bank.generate("maze", 1)
    assert database.read(lambda c: c.scalar(text("SELECT count(*) FROM jobs"))) == 0


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "newer release"),
        ("CREATE TABLE jobs AS SELECT 'another program' AS owner", "jobs already exists"),
    ],
)
def test_file_that_is_not_ours_to_change_is_left_byte_for_byte(cli, script, cause):
    path = cli.folder / "puzzlemill.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    assert cause in cli("generate", "maze", "--count", 1, status=3).stderr
    assert path.read_bytes() == before


def test_database_itself_refuses_a_second_copy_of_a_puzzle(database, db):
    with Bank(db) as bank:
        bank.generate("maze", 1)
    copy = """
        INSERT INTO puzzles (bank_id, position, job_id, id, fingerprint, kind, difficulty, record)
        SELECT bank_id, 2, job_id, 'other', fingerprint, kind, difficulty, record FROM puzzles
    """
    with pytest.raises(ServiceError, match=r"(?i)unique.*fingerprint"):
        database.write(lambda connection: connection.execute(text(copy)))
