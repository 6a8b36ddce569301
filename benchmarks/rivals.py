"""What epmill is measured against. Usage: rivals.py sqlite DATABASE COPY KEEP | read DATABASE | loads JSONL"""

import json
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

THRESHOLD = 100


def sqlite(source, copy, keep):
    """The kernel proposal's steps in SQLite itself, tuned: no journal, sync or secure delete, and a cache of 1 GB."""
    database = sqlite3.connect(shutil.copyfile(source, copy), isolation_level=None)
    for pragma in ("journal_mode = off", "synchronous = off", "secure_delete = off", "cache_size = -1000000"):
        database.execute(f"pragma {pragma}")
    (last,) = database.execute("select max(episode_id) from epmem_episodes").fetchone()
    open_wmes = "select * from epmem_wmes_constant join epmem_wmes_constant_now using (wc_id)"
    database.execute(f"{open_wmes} where start_episode_id <= ?", [last - THRESHOLD]).fetchall()
    cut = [last - int(keep)]
    database.execute("begin")
    for kind in ("constant", "identifier"):
        database.execute(f"delete from epmem_wmes_{kind}_point where episode_id <= ?", cut)
        database.execute(f"delete from epmem_wmes_{kind}_range where end_episode_id <= ?", cut)
    database.execute("delete from epmem_episodes where episode_id <= ?", cut)
    database.execute("commit")
    database.execute("vacuum")


def read(source):
    """The bare read: every table through ADBC on two threads, and nothing done with it."""
    import adbc_driver_manager as adbc
    import adbc_driver_sqlite
    import pyarrow

    uri = f"{Path(source).resolve().as_uri()}?mode=ro"

    def drain(table):
        with adbc_driver_sqlite.connect(uri) as database, adbc.AdbcConnection(database) as connection:
            statement = adbc.AdbcStatement(connection)
            statement.set_options(**{"adbc.sqlite.query.batch_rows": "32768"})
            statement.set_sql_query(f"select * from {table}")
            for _ in pyarrow.RecordBatchReader.from_stream(statement.execute_query()[0]):
                pass
            statement.close()

    tables = sqlite3.connect(uri, uri=True).execute("select name from sqlite_master where type = 'table'")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(drain, [name for (name,) in tables]))


def loads(source):
    """Each line through `json.loads`, and nothing done with it."""
    with Path(source).open(encoding="utf-8") as lines:
        for line in lines:
            json.loads(line)


if __name__ == "__main__":
    {"sqlite": sqlite, "read": read, "loads": loads}[sys.argv[1]](*sys.argv[2:])
