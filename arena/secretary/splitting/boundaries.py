"""Candidate clause boundaries inside a sentence. Nothing here decides that a cut is made."""

from dataclasses import dataclass
from enum import Enum, auto

from arena.secretary.findings import Span
from arena.secretary.lexicon import connectives
from arena.secretary.patterns import HAN, Pattern


class Role(Enum):
    """What the clause after a boundary is to the clause before it."""

    RESULT = auto()  # A, so B
    EFFECT = auto()  # A，导致B
    REASON = auto()  # A because B
    FURTHER_REASON = auto()  # A because B and because C
    CONTRAST = auto()  # A, but B
    CONCESSION = auto()  # A, although B
    AFTER_REASON = auto()  # Because A, B
    AFTER_CONCESSION = auto()  # Although A, B
    ADDITION = auto()  # A, and B
    ASIDE = auto()  # A，因为B，所以C: between A and B
    STATEMENT = auto()  # Where only the learned model sees a new statement begin
    COMMA = auto()
    SEMICOLON = auto()
    SENTENCE = auto()
    LINE = auto()


CAUSES = frozenset({Role.RESULT, Role.EFFECT, Role.REASON, Role.FURTHER_REASON, Role.AFTER_REASON})
BARE = frozenset({Role.COMMA, Role.ADDITION})  # No cause or contrast vouches for these.
CONTRASTS = frozenset({Role.CONTRAST, Role.CONCESSION, Role.AFTER_CONCESSION})


@dataclass(frozen=True)
class Boundary:
    role: Role
    gap: Span  # What a cut here leaves out of both pieces.
    cues: tuple[Span, ...]  # The connectives, in text order, or else the mark.
    word: str = ""
    mark: str = ""  # The punctuation before the connective; a space in Chinese counts as a comma.


@dataclass(frozen=True)
class Opener:
    """A connective that comes before both of its clauses, and the role of the boundary that it awaits."""

    role: Role
    span: Span
    word: str


_CONNECTIVE = "|".join(
    f"(?P<{role}>{getattr(connectives, role)})"
    for role in ("FURTHER_REASON", "EFFECT", "RESULT", "REASON", "CONTRAST", "CONCESSION", "ADDITION")
)
_MARK = rf"[,;]|—+|--+|(?<= )[-–/](?= )|…+|\.\.+|(?<={HAN}|¤)[ \n]+(?={HAN})"
_MARK_OR_CONNECTIVE = Pattern(f"(?P<mark>{_MARK})", _CONNECTIVE)
_LEADING_CONNECTIVE = Pattern(_CONNECTIVE)
_AFTER_CONNECTIVE = Pattern(r"[ \n]*[,:]?[ \n]*")
_AFTER_MARK = Pattern(r"[ \n,;]*")
_OPENER = Pattern(
    f"(?P<AFTER_REASON>{connectives.FRONTED_REASON})",
    f"(?P<AFTER_CONCESSION>{connectives.FRONTED_CONCESSION})",
    f"(?P<REASON>{connectives.FRONTED_RESULT})",
)


def propose_boundaries(sentence: str, start: int) -> list[Boundary]:
    """Every mark and connective after `start`, each connective together with the mark before it."""
    boundaries: list[Boundary] = []
    at = start
    while found := _MARK_OR_CONNECTIVE.search(sentence, at):
        gap_start = at + len(sentence[at : found.start()].rstrip(" \n"))
        if found["mark"]:
            mark = ";" if found[0] == ";" else ","
            at = _skip(_AFTER_MARK, sentence, found.end())
            role = Role.SEMICOLON if mark == ";" else Role.COMMA
            boundary = connective_at(sentence, at) or Boundary(
                role, (at, at), (found.span(),), found[0].strip()
            )
        else:
            mark, boundary = "", _boundary_of(sentence, Role[found.lastgroup or ""], found.span())
        at = boundary.gap[1]
        boundaries.append(Boundary(boundary.role, (gap_start, at), boundary.cues, boundary.word, mark))
    return boundaries


def connective_at(sentence: str, at: int) -> Boundary | None:
    found = _LEADING_CONNECTIVE.match(sentence, at)
    return _boundary_of(sentence, Role[found.lastgroup or ""], found.span()) if found else None


def find_openers(sentence: str) -> list[Opener]:
    return [
        Opener(Role[found.lastgroup or ""], found.span(), found[0]) for found in _OPENER.finditer(sentence)
    ]


def after_connective(sentence: str, end: int) -> int:
    """Where the clause begins that follows a connective ending at `end`."""
    return _skip(_AFTER_CONNECTIVE, sentence, end)


def _boundary_of(sentence: str, role: Role, cue: Span) -> Boundary:
    word = " ".join(sentence[cue[0] : cue[1]].split())
    return Boundary(role, (cue[0], after_connective(sentence, cue[1])), (cue,), word)


def _skip(pattern: Pattern, sentence: str, at: int) -> int:
    found = pattern.match(sentence, at)
    return found.end() if found else at
