"""English pieces that would not make sense by themselves, although the sentence could be cut there."""

from arena.secretary.lexicon import english, fragments
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.boundaries import CAUSES, CONTRASTS, Boundary, Role

_ELLIPSIS = Pattern(fragments.ELLIPSIS)
_COMMENT = Pattern(fragments.COMMENT)
_OWN_STORY = Pattern(fragments.OWN_STORY)
_MOTIVE = Pattern(fragments.MOTIVE)
_OPINION = Pattern(fragments.OPINION)
_FILLER = Pattern(fragments.FILLER)
_NO_CLAUSE = Pattern(fragments.NO_CLAUSE)
_DENIED_THEN_SAID = Pattern(fragments.DENIED_THEN_SAID)
_APPOSITION = Pattern(fragments.APPOSITION)
_SHORT_SENTENCE = 12


def leans(boundary: Boundary, left: str, right: str) -> bool:
    """Whether these two neighbouring pieces of one sentence belong together."""
    if _FILLER.fullmatch(left) or _FILLER.fullmatch(right) or _NO_CLAUSE.match(f"{boundary.word} {right}"):
        return True
    if clauses.length(right) < 9 and _ELLIPSIS.search(right):
        return True
    # Nobody can dispute a part of what someone tells of their own life, or their reason for an act.
    is_told = not _OPINION.search(left) and not _OPINION.search(right)
    if is_told and boundary.role not in CAUSES and _OWN_STORY.match(left) and _OWN_STORY.match(right):
        return True
    if boundary.role in CAUSES:
        return is_told and not boundary.mark and bool(_MOTIVE.match(right))
    at_a_comma = boundary.role is Role.STATEMENT and boundary.word != "and"
    if _COMMENT.match(right):
        return at_a_comma or boundary.role in CONTRASTS
    if boundary.role is Role.STATEMENT and boundary.word == "and" and not boundary.mark:
        # In a long sentence, an "and" without a comma more often joins two words than two statements.
        is_long = clauses.length(left) + clauses.length(right) > _SHORT_SENTENCE
        return is_long and right.partition(" ")[0] not in english.SUBJECT_PRONOUNS
    return at_a_comma and bool(_DENIED_THEN_SAID.match(f"{left}, {right}") or _APPOSITION.match(right))
