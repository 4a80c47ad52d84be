"""A bare "Yes", a greeting, a web address or "And for the bus" stays with its neighbour."""

from collections.abc import Sequence

from arena.secretary import tone
from arena.secretary.findings import Span
from arena.secretary.folding import fold
from arena.secretary.lexicon import fragments
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.boundaries import Boundary, Role
from arena.secretary.splitting.english.leaning import leans

_LONGEST = 60
_OPENING = Pattern(rf"(?:(?:{fragments.OPENING})[\s,!?.…]*){{1,4}}")
_CLOSING = Pattern(rf"(?:{fragments.CLOSING})[\s!.]*")
_ADDRESS = Pattern(fragments.ADDRESS)
_TAIL = Pattern(fragments.TAIL)
_BETWEEN_SENTENCES = (Role.SENTENCE, Role.LINE)


def without_fragments(text: str, whole: Span, boundaries: Sequence[Boundary]) -> list[Boundary]:
    """`boundaries[i]` parts piece i from piece i + 1."""
    if not boundaries:
        return []
    starts = [whole[0], *(boundary.gap[1] for boundary in boundaries)]
    ends = [*(boundary.gap[0] for boundary in boundaries), whole[1]]
    pieces = [fold(text[start:end]).strip() for start, end in zip(starts, ends, strict=True)]
    following = {index for index, piece in enumerate(pieces) if _follows_on(piece, index > 0)}
    opening = {index for index, piece in enumerate(pieces) if index not in following and _looks_ahead(piece)}
    standing = [index for index in range(len(pieces)) if index not in opening and index not in following]
    if not standing:
        return []

    def looks_back(index: int) -> bool:
        if not standing[0] < index < standing[-1]:
            return index > standing[-1]
        return index in following or boundaries[index - 1].role not in _BETWEEN_SENTENCES

    dropped = {index - 1 if looks_back(index) else index for index in opening | following}
    dropped |= {
        index
        for index, boundary in enumerate(boundaries)
        if boundary.role not in _BETWEEN_SENTENCES
        and boundary.mark != "."
        and leans(boundary, *pieces[index : index + 2])
    }
    return [boundary for index, boundary in enumerate(boundaries) if index not in dropped]


def _looks_ahead(piece: str) -> bool:
    return bool(_OPENING.fullmatch(piece)) or (len(piece) <= _LONGEST and not tone.removed(piece))


def _follows_on(piece: str, has_neighbour_before: bool) -> bool:
    if _ADDRESS.fullmatch(piece):
        return True
    if len(piece) > _LONGEST:
        return False
    tail = _TAIL.match(piece) if has_neighbour_before else None
    return bool(_CLOSING.fullmatch(piece) or (tail and not _states_something(piece[tail.end() :])))


def _states_something(rest: str) -> bool:
    return clauses.has_verb(rest) or (rest.isascii() and bool(clauses.opening_verb(rest.strip())))
