"""What forbids a learned cut, besides the scopes: the two sides need each other, or one states nothing."""

from arena.secretary.folding import has_han
from arena.secretary.lexicon import dependence as lexicon
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.boundaries import BARE, Boundary
from arena.secretary.splitting.chinese import dependence as chinese_dependence
from arena.secretary.splitting.english import dependence as english_dependence

_COMPLETES = Pattern(lexicon.COMPLETES)
_PROPORTION = Pattern(lexicon.PROPORTION)


def binds(boundary: Boundary, left: str, right: str) -> bool:
    """Whether the piece so far, `left`, must stay with `right`, whatever the model proposes."""
    if clauses.length(left) < 2 or clauses.length(right) < 2:
        return True
    if boundary.role in BARE and (_COMPLETES.match(right) or _PROPORTION.search(left)):
        return True
    if has_han(left[-12:] + boundary.word + right[:12]):
        return chinese_dependence.binds(boundary, left, right)
    return english_dependence.binds(boundary, left, right)
