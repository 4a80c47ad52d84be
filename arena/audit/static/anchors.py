"""The product's own names that a rule leans on. Renaming one would blind the rule without a sound."""

import re
from collections.abc import Sequence
from functools import cache

from arena.audit.findings import Finding
from arena.audit.static.names import is_name, listed, pattern
from arena.audit.static.source import Source
from arena.messages import N_


def renamed(key: str, sources: Sequence[Source]) -> list[Finding]:
    in_use = (_names_in(source) for source in sources if not source.within("audit"))
    gone = listed(key).difference(*in_use)
    return [Finding(N_("a name that the check relies on is gone"), name) for name in sorted(gone)]


@cache
def _names_in(source: Source) -> frozenset[str]:
    """Identifiers, keys and the words of SQL. Prose could keep an old name alive."""
    data = (text for _node, text in source.strings() if is_name(text) or pattern("any_sql").search(text))
    return frozenset(name for _node, name in source.identifiers()).union(re.findall(r"\w+", " ".join(data)))
