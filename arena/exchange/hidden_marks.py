"""How other tools mark something as rejected, deleted, inactive or private."""

import re

_HIDDEN = "rejected|deleted|removed|hidden|inactive|private"
_IS = r"""["']?\s*+:\s*+["']?"""
# A spreadsheet writes true and false in its own language.
_MARK = re.compile(
    rf"""(?<![\w-])(?:is[ _-]?)?(?:(?:{_HIDDEN}){_IS}(?:t|true|yes|1|wahr|vrai|verdadero|vero)
    | (?:active|visible|public){_IS}(?:f|false|no|0|falsch|faux|falso)
    | (?:status|state|visibility){_IS}(?:{_HIDDEN}))\b""",
    re.IGNORECASE | re.VERBOSE,
)


def marks_hidden(fields: str) -> bool:
    """`fields` are written as `name: value`."""
    return bool(_MARK.search(fields))
