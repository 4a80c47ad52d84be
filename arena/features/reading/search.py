"""Which claims hold some words. The index finds candidates, and their texts settle any doubt."""

from arena.core import limits
from arena.core.access import circle_of
from arena.core.lookup import current_heads
from arena.core.names import read_names, seat_names
from arena.core.terms import folded, terms_of
from arena.core.vocabulary import YES, Aspect, Thing
from arena.core.words import read_words
from arena.features.counts.projection import claim_counts
from arena.messages import _
from arena.scaffold import Reader

_RARE = 256
_MOST_TO_LIST = 5_000


def claims_with(now: Reader, then: Reader, debate: str, words: str) -> set[str]:
    terms, phrases = (
        terms_of(limits.checked_text(words, _("The search"), limits.QUESTION)),
        folded(words).split(),
    )
    if not terms:
        return set()

    def find(_debates: list[str]) -> dict[str, set[str]]:
        candidates, by_every_term = _candidates(now, debate, terms)
        doubtful = candidates
        if len(candidates) > _RARE and by_every_term and terms.issuperset(phrases):
            concealed = {mark.subject for mark in now.marks_in(debate, Aspect.CONCEALED, [YES])}
            doubtful = (candidates & concealed) | now.reworded(candidates)
        return {debate: (candidates - doubtful) | _holding(now, then, doubtful, terms, phrases)}

    return then.memoized(("search", *phrases), [debate], find)[debate]


def claims_by(tx: Reader, debate: str, name: str) -> set[str]:
    """By anyone with this name. In a debate whose authors can be listed quickly, by a part of it too."""
    known = {*tx.agents_named_like(name), *seat_names(tx, circle_of(tx, debate))}
    if claim_counts(tx, debate).claims <= _MOST_TO_LIST:
        known |= tx.makers_of(Thing.CLAIM, debate)
    names, wanted = read_names(tx, known, debate), set(folded(name).split())
    people = [id_ for id_, each in names.items() if wanted.issubset(folded(each).split())]
    return {claim.id for id_ in people for claim in tx.members(Thing.CLAIM, scope=debate, agent=id_)}


def _candidates(tx: Reader, debate: str, terms: set[str]) -> tuple[set[str], bool]:
    """By way of the rarer terms, so that a common word beside a rare one costs little. True if by all."""
    at_most = _RARE
    while True:
        found = [tx.owners_of_term(debate, term, at_most if len(terms) > 1 else None) for term in terms]
        if rare := [owners for owners in found if owners is not None]:
            return set.intersection(*rare), len(rare) == len(found)
        at_most *= 8


def _has_terms(text: str, terms: set[str]) -> bool:
    own = terms_of(text)
    return all(any(each.startswith(term) for each in own) for term in terms)


def _holding(
    now: Reader, then: Reader, candidates: set[str], terms: set[str], phrases: list[str]
) -> set[str]:
    """The index knows every wording that a claim ever had; only readable, present ones count."""
    wordings = [head for branches in current_heads(then, candidates).values() for head in branches]
    # As they are today, or an old cursor would search words that have since been concealed.
    words = read_words(now, {wording.text for wording in wordings})
    return {
        wording.artifact
        for wording in wordings
        if not words[wording.text].withheld
        and all(phrase in folded(words[wording.text].text) for phrase in phrases)
        and _has_terms(words[wording.text].text, terms)
    }
