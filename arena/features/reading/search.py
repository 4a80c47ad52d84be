"""Which claims hold some words. The index finds candidates, and their texts settle any doubt."""

from arena.core import limits
from arena.core.access import circle_of
from arena.core.lookup import current_heads
from arena.core.names import read_names, seat_names
from arena.core.vocabulary import YES, Aspect, Thing
from arena.core.words import read_words
from arena.features.counts.projection import claim_counts
from arena.features.reading.candidates import RARE, candidates
from arena.features.reading.matching import Phrase, holds, is_named, phrases_of
from arena.messages import _
from arena.scaffold import Reader

_MOST_TO_LIST = 5_000


def claims_with(now: Reader, then: Reader, debate: str, words: str) -> set[str]:
    phrases = phrases_of(limits.checked_text(words, _("The search"), limits.QUESTION))
    if not phrases:
        return set()

    def find(_debates: list[str]) -> dict[str, set[str]]:
        every, certain = candidates(now, debate, phrases)
        settled: set[str] = set()
        if len(certain) > RARE:
            concealed = {mark.subject for mark in now.marks_in(debate, Aspect.CONCEALED, [YES])}
            settled = certain - concealed - now.reworded(certain)
        return {debate: settled | _holding(now, then, every - settled, phrases)}

    return then.memoized(("search", *phrases), [debate], find)[debate]


def claims_by(tx: Reader, debate: str, name: str) -> set[str]:
    """By anyone with this name. In a debate whose authors can be listed quickly, by a part of it too."""
    known = {*tx.agents_named_like(name), *seat_names(tx, circle_of(tx, debate))}
    if claim_counts(tx, debate).claims <= _MOST_TO_LIST:
        known |= tx.makers_of(Thing.CLAIM, debate)
    names, wanted = read_names(tx, known, debate), phrases_of(name)
    people = [id_ for id_, each in names.items() if is_named(each, wanted)]
    return {claim.id for id_ in people for claim in tx.members(Thing.CLAIM, scope=debate, agent=id_)}


def _holding(now: Reader, then: Reader, claims: set[str], phrases: list[Phrase]) -> set[str]:
    """The index knows every wording that a claim ever had; only readable, present ones count."""
    wordings = [head for branches in current_heads(then, claims).values() for head in branches]
    # As they are today, or an old cursor would search words that have since been concealed.
    words = read_words(now, {wording.text for wording in wordings})
    return {
        wording.artifact
        for wording in wordings
        if not words[wording.text].withheld and holds(words[wording.text].text, phrases)
    }
