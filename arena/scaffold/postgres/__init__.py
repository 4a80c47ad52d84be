"""The PostgreSQL driver. Nothing outside this package imports psycopg."""

from arena.scaffold.postgres.connection import PostgresConnection
from arena.scaffold.postgres.outside import in_schema, outsider
from arena.scaffold.postgres.pool import CONNECTIONS, Pool
from arena.scaffold.postgres.session import Session

__all__ = ["CONNECTIONS", "PostgresConnection", "Server", "Session", "in_schema", "outsider"]


class Server(Pool):
    """One store on a PostgreSQL server."""

    def connect(self) -> PostgresConnection:
        return PostgresConnection(self)
