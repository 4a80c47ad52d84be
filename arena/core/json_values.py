"""Results as JSON values. The command line's `--json` and the Python API have one shape."""

from dataclasses import fields, is_dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

# Field metadata: the value's own fields stand in the enclosing object.
INLINE = {"inline": True}


def to_json(value: object) -> Any:
    """Dicts, lists, strings and numbers. A field named `from_` becomes "from"."""
    if is_dataclass(value):
        found: dict[str, Any] = {}
        for field in fields(value):
            plain = to_json(getattr(value, field.name))
            found |= plain if field.metadata.get("inline") else {field.name.rstrip("_"): plain}
        return found
    if isinstance(value, dict):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    return str(value) if isinstance(value, str) else value


@lru_cache(maxsize=4_096)
def timestamp(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
