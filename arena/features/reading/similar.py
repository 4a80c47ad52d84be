"""Claims in words like a draft's, which its author may wish to answer instead. None is called the same."""

from itertools import product

from arena.core.cards.claim_cards import claim_cards, order_for
from arena.core.cards.posts import post_of
from arena.core.context import ReadContext, view
from arena.core.lookup import current_heads, those_set
from arena.core.operations import operation
from arena.core.terms import terms_of
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_words
from arena.features.posting.draft_state import own_draft
from arena.features.reading.matching import unaccented, variants_at
from arena.features.reading.outline import ClaimPage
from arena.secretary.folding import has_han
from arena.secretary.subjects import FEWEST_SHARED, in_similar_words, spellings_of, subject_words

_SHOWN = 3
_AT_ONCE = 24
_MOST_PIECES = 12


@operation()
@view
def similar(ctx: ReadContext, draft: str) -> ClaimPage:
    """Up to three of other people's claims, drawn by lot from all that share enough words with a piece."""
    found, tx = own_draft(ctx, draft, even_if_left=True), ctx.tx
    debate, answered = found.utterance.scope, found.utterance.parent
    typed = [found.text[slice(*piece.span)] for piece in found.layout.pieces[:_MOST_PIECES]]
    pieces = list(map(unaccented, typed))
    words = {each for piece in pieces for word in subject_words(piece) for each in spellings_of(word)}
    # The index has each text's own script and accents, which the secretary's words may not.
    words |= {each for word in words if has_han(word) for each in _in_either_script(word)}
    words |= {term for piece in typed for term in terms_of(piece) if term[1:] and subject_words(term)}
    candidates = tx.members(Thing.CLAIM, ids=tx.owners_of_terms(debate, words, FEWEST_SHARED) - {answered})
    others = {claim.id: claim for claim in candidates if claim.agent != ctx.me}
    drawn, passed = order_for(ctx).claims(draft, others.values()), dict[str, str]()
    for start in range(0, len(drawn), _AT_ONCE):
        tx.prefetch(some := drawn[start : start + _AT_ONCE])
        heads, withdrawn = current_heads(tx, some), those_set(tx, some, Aspect.WITHDRAWN)
        said = read_words(tx, {head.text for branches in heads.values() for head in branches})
        for id_ in (id_ for id_ in some if id_ not in withdrawn):
            texts = (said[head.text].text for head in heads[id_] if not said[head.text].withheld)
            if any(in_similar_words(unaccented(text), piece) for text in texts for piece in pieces):
                passed.setdefault(post_of(others[id_]), id_)
        if len(passed) >= _SHOWN:
            break
    return ClaimPage(debate, claim_cards(ctx, list(passed.values())[:_SHOWN]), [], None)


def _in_either_script(word: str) -> set[str]:
    choices = ([own, *(char for char, read in variants_at(word, at) if read)] for at, own in enumerate(word))
    return set(map("".join, product(*choices)))
