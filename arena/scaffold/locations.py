"""Where a store is: a file's path, or a PostgreSQL URL."""

import re

_POSTGRES_SCHEMES = ("postgresql://", "postgres://")


def is_postgres(location: str) -> bool:
    return location.startswith(_POSTGRES_SCHEMES)


def shown_location(location: str) -> str:
    """For messages and logs. A URL loses its user, its password, and the options that may hold another."""
    scheme, is_url, rest = location.partition("://")
    if not is_url:
        return location
    rest = re.sub(r"[?&]\w*password=.*", "", rest, flags=re.DOTALL)
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}"
