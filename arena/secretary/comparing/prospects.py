"""Whether two texts could conflict, going by their wording alone, and how sure the model must then be.

The model takes any two different wishes for a contradiction, and grows less reliable as texts grow long. But
two proposals seldom exclude each other unless one of them says no.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from arena.secretary.comparing import chinese
from arena.secretary.lexicon.subjects import CHINESE_EMPTY_CHARACTERS
from arena.secretary.splitting.clauses import is_command, may_state
from arena.secretary.subjects import levelled, subject_words

_DENIAL = re.compile(
    r"\b(?:not|no|never|nobody|nothing|cannot)\b|n['’]t\b|不(?![过但仅只管论少错断同])|[没无]|[并而]非"
)
_PROPOSAL = re.compile(r"\b(?:should|must|would)\b")
_REQUEST = re.compile(r"\b(?:needs?|wants?|more)\b|应|必须|希望|觉得")
# In subject words, of which Chinese has more.
_SHORT, _SHORT_IN_CHINESE = 6, 16
_LOW, _LOW_IN_CHINESE, _EVEN, _HIGH = 0.03, 0.15, 0.5, 4.5


class _Wording(NamedTuple):
    words: frozenset[str]
    characters: frozenset[str]
    is_chinese: bool
    states: bool
    denies: bool
    proposes: bool
    requests: bool


def least_odds(first: str, second: str) -> float | None:
    """None if no answer of the model's would make them a conflict."""
    one, other = _read(first), _read(second)
    shorter, requests = min(len(one.words), len(other.words)), one.requests or other.requests
    shared = len(one.words & other.words)
    overlap = 2 * shared / max(1, len(one.words) + len(other.words))
    if one.is_chinese != other.is_chinese:
        return _HIGH
    if one.is_chinese and not requests and shorter <= _SHORT_IN_CHINESE and one.characters & other.characters:
        return _LOW_IN_CHINESE
    is_plain = not (one.is_chinese or requests or (one.proposes and other.proposes))
    if is_plain and shorter <= _SHORT and overlap > 0.25:
        return _LOW
    if overlap >= 0.5:
        return _EVEN
    # Two headings, such as "Higher wages" and "Lower taxes", are two wishes.
    if is_plain and shorter <= _SHORT and overlap >= 0.15 and (one.states or other.states):
        return _HIGH
    is_denied = one.denies != other.denies and shared >= 2 and (one.is_chinese or overlap > 0.25)
    return _HIGH if is_denied else None


@lru_cache(maxsize=20_000)
def _read(text: str) -> _Wording:
    plain = levelled(text)
    return _Wording(
        subject_words(text),
        frozenset(filter(chinese.is_written_in, plain)) - CHINESE_EMPTY_CHARACTERS,
        chinese.is_written_in(plain),
        may_state(text),
        bool(_DENIAL.search(plain)),
        bool(_PROPOSAL.search(plain)) or is_command(plain),
        bool(_REQUEST.search(plain)),
    )
