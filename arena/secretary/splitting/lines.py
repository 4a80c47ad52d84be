"""Tell a line break that ends a thought from one that only wraps it."""

from dataclasses import dataclass
from itertools import pairwise

from arena.secretary.folding import has_han
from arena.secretary.lexicon import chinese, connectives, english, scopes
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.markers import BULLET

_WRAPPED_ENGLISH = 55  # Lines this long, with no mark at their end, were wrapped by an editor.
_WRAPPED_CHINESE = 30

_LINE = Pattern(r"[^ \n][^\n]*")
_SPACE = Pattern(r"[ \n]*")
_BULLET = Pattern(f"{BULLET} *(?=[^ \n])")
_STOP = Pattern(r"[.。!?]")
_DANGLING = Pattern(chinese.DANGLING + "$")
_CONDITION = Pattern(scopes.CONDITION, scopes.SUPPOSITION)
_WITHHOLDS = Pattern(scopes.HARMLESS, f"(?P<scope>{scopes.REPORT}|{scopes.DENIAL}|{scopes.HEDGE})")
_FRONTED = Pattern(connectives.FRONTED_REASON, connectives.FRONTED_CONCESSION, connectives.FRONTED_RESULT)
_CARRIES_ON = Pattern(
    connectives.RESULT,
    connectives.EFFECT,
    connectives.CONTRAST,
    connectives.CONSEQUENCE,
    r"(?:because|and|or|which|that|than|of|to)\b|(?:if|unless|when)\b[^,]*$|是?因为|而|就|才|的|[,。、]",
)


@dataclass(frozen=True)
class _Line:
    start: int
    body: str
    is_item: bool

    @property
    def last_sentence(self) -> str:
        tail = self.body[-clauses.WINDOW :]
        return tail[max((stop.end() for stop in _STOP.finditer(tail)), default=0) :].lstrip()


def skip_bullet(masked: str, at: int) -> int:
    """Where the words begin after `at`, past any list bullet."""
    space = _SPACE.match(masked, at)
    start = space.end() if space else at
    opens_line = at == 0 or "\n" in masked[at - 1 : start]
    bullet = _BULLET.match(masked, start) if opens_line else None
    return bullet.end() if bullet else start


def hard_breaks(text: str, masked: str) -> set[int]:
    """The offsets of those line breaks that part two statements."""
    found = [_Line(m.start(), m[0].rstrip(), bool(_BULLET.match(m[0]))) for m in _LINE.finditer(masked)]
    breaks: set[int] = set()
    governed = False  # Inside a list whose items mean nothing, or something else, without its heading.
    for line, following in pairwise(found):
        line_break = masked.index("\n", line.start)
        new_paragraph = masked.count("\n", line_break, following.start) > 1
        if following.is_item and not line.is_item:
            governed = _governs(line, following)
        if following.is_item:
            is_hard = not governed
        elif new_paragraph:
            is_hard = not _is_unfinished(line)
        else:
            is_hard = not (_is_unfinished(line) or _wraps(line, following, text))
        if is_hard:
            breaks.add(line_break)
    return breaks


def _governs(heading: _Line, item: _Line) -> bool:
    words = heading.last_sentence
    if _CONDITION.search(words) or any(found["scope"] for found in _WITHHOLDS.finditer(words)):
        return True
    first_item = item.body[skip_bullet(item.body, 0) :]
    if words.endswith(":"):
        return _ends_mid_phrase(words[:-1]) or not clauses.has_verb(first_item)
    return _ends_mid_phrase(words)


def _ends_mid_phrase(words: str) -> bool:
    return words.rpartition(" ")[2] in english.DANGLING or _DANGLING.search(words[-4:]) is not None


def _is_unfinished(line: _Line) -> bool:
    words = line.last_sentence
    if words.endswith((",", ":", ";")) or _ends_mid_phrase(words):
        return True
    awaits_main_clause = _CONDITION.match(words) or _FRONTED.match(words)
    if has_han(words):
        awaits_main_clause = _CONDITION.search(words) or _FRONTED.match(words)
        return bool(awaits_main_clause) and "," not in words and "就" not in words
    return bool(awaits_main_clause) and "," not in words


def _wraps(line: _Line, following: _Line, text: str) -> bool:
    words = line.last_sentence
    if not words:
        return False
    first = text[following.start]
    if _CARRIES_ON.match(following.body[: clauses.WINDOW]) and not first.isupper():
        return True
    if has_han(words):
        goes_on = "。" in following.body or "," in following.body
        return (len(line.body) >= _WRAPPED_CHINESE and goes_on) or ("," in words and "。" in following.body)
    if first.isupper() or not first.isalnum():
        is_whole = clauses.has_verb(words) and clauses.opens_clause(following.body)
        return len(line.body) >= _WRAPPED_ENGLISH and not is_whole
    # A writer who uses capitals would have begun a new statement with one.
    uses_capitals = text[line.start].isupper() and not words.startswith("i ")
    withholds = any(found["scope"] for found in _WITHHOLDS.finditer(words))
    is_phrase = clauses.has_verb(words) != clauses.has_verb(following.body) and _STOP.search(following.body)
    return uses_capitals or withholds or bool(is_phrase) or len(line.body) >= _WRAPPED_ENGLISH
