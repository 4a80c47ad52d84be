"""The baseline: a FastAPI app that does one durable insert or one indexed read, in the store ARENA_DB."""

import json
import os
import random
import socket
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import uvicorn
from fastapi import FastAPI
from psycopg_pool import ConnectionPool

from arena.scaffold.postgres import CONNECTIONS

_ROWS = 100_000
_location = os.environ["ARENA_DB"]
_pool = ConnectionPool(_location, min_size=CONNECTIONS, open=True) if "://" in _location else None
_mark = "%s" if _pool else "?"
_local = threading.local()
app = FastAPI()


@contextmanager
def _transaction() -> Iterator[Any]:
    if _pool:
        with _pool.connection() as session:
            yield session
        return
    if not hasattr(_local, "database"):
        _local.database = sqlite3.connect(_location, timeout=30)
        _local.database.execute("PRAGMA synchronous = FULL")
    with _local.database as database:
        yield database


@app.post("/insert")
def insert(ballot: dict[str, str]) -> dict[str, bool]:
    with _transaction() as database:
        database.execute(f"INSERT INTO bare_ballots (choice) VALUES ({_mark})", (ballot["option"],))
    return {"counted": True}


@app.get("/read")
def read() -> dict[str, str]:
    with _transaction() as database:
        sql = f"SELECT body FROM bare_rows WHERE id = {_mark}"
        return {"body": database.execute(sql, (random.randrange(_ROWS),)).fetchone()[0]}


if __name__ == "__main__":
    with _transaction() as tables, closing(tables.cursor()) as cursor:
        cursor.execute("CREATE TABLE bare_ballots (choice TEXT)")
        cursor.execute("CREATE TABLE bare_rows (id INTEGER PRIMARY KEY, body TEXT)")
        rows = [(id_, f"Row {id_}") for id_ in range(_ROWS)]
        cursor.executemany(f"INSERT INTO bare_rows VALUES ({_mark}, {_mark})", rows)
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(json.dumps({"url": f"http://127.0.0.1:{listener.getsockname()[1]}"}), flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
