"""How often something has been tried, for servers that hold one rate limit together.

Each batch is a new row of working state, so no two servers ever write the same row.
"""

import secrets
from typing import NamedTuple

from arena.scaffold import Store

_TOPIC = "tries"


class Batch(NamedTuple):
    """They count `until` this Unix time, in seconds."""

    until: float
    tries: int


def add_tries(store: Store, key: str, server: str, batch: Batch) -> None:
    expires = int(batch.until * 1000)
    data = {"server": server, "until": expires, "tries": batch.tries}
    store.write(lambda tx: tx.keep_scratch(key, _TOPIC, [secrets.token_hex(8)], data, expires=expires))


def tries_of(store: Store, key: str, *, but: str) -> list[Batch]:
    """Those of every server `but` one."""
    rows = store.read(lambda tx: tx.all_scratch(key, _TOPIC)).values()
    return [Batch(row["until"] / 1000, row["tries"]) for row in rows if row["server"] != but]
