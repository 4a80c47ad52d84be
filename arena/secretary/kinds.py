"""Propose a kind of claim from its wording."""

from arena.secretary import tone
from arena.secretary.findings import ClaimKind
from arena.secretary.lexicon import kinds as lexicon
from arena.secretary.lexicon.tone import ENGLISH_ADVERBS
from arena.secretary.patterns import Pattern
from arena.secretary.splitting.protected import mask

_WINDOW = 200  # Every marker sits at the start or the end.
_TRAILERS = " \n.。!…~¤"
_ENGLISH_QUESTION = Pattern(lexicon.ENGLISH_QUESTION)
_QUESTION_END = Pattern(rf"\?(?: *_+)?$|{lexicon.CHINESE_QUESTION_END}$")
_QUESTION_WORD = Pattern(lexicon.CHINESE_QUESTION_WORD)
_EMBEDS = Pattern(lexicon.EMBEDS_A_QUESTION)
# "Really does help" is no question.
_WITHOUT_SUBJECT = Pattern(rf"{ENGLISH_ADVERBS} +{lexicon.AUXILIARY}")
_MARKED = {kind: Pattern(source) for kind, source in lexicon.MARKED.items()}


def propose_kind(text: str) -> ClaimKind:
    """The kind that the wording suggests; "claim" unless it plainly says otherwise."""
    return kind_of(mask(text.strip()))


def kind_of(masked: str) -> ClaimKind:
    plain = tone.removed(masked)
    if is_question(masked) or (is_question(plain) and not _WITHOUT_SUBJECT.match(masked)):
        return "question"
    opening = plain[:_WINDOW]
    return next((kind for kind, marker in _MARKED.items() if marker.search(opening)), "claim")


def is_question(masked: str) -> bool:
    ending = masked.rstrip(_TRAILERS)[-_WINDOW:]
    if _QUESTION_END.search(ending) or _ENGLISH_QUESTION.match(masked[:_WINDOW]):
        return True
    last_clause = ending.rpartition(",")[2]
    asks = _QUESTION_WORD.search(last_clause) or (ending.endswith("呢") and _QUESTION_WORD.search(ending))
    return bool(asks) and not _EMBEDS.search(last_clause)
