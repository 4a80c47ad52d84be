"""How a report points at things: by numbers of its own, since an id would give away the debate's link."""

from collections import defaultdict

from arena.core.cards.relation_cards import RelationCard
from arena.core.labels import ANSWERS
from arena.features.exporting.report import Chapter
from arena.messages import _


class References:
    def __init__(self, chapters: list[Chapter]) -> None:
        claims = [claim.id for chapter in chapters for claim in chapter.claims]
        self.numbers = {claim: number for number, claim in enumerate(claims, 1)}
        self.chapters = {chapter.card.id: f"debate-{number}" for number, chapter in enumerate(chapters)}
        self.relations: dict[str, list[RelationCard]] = defaultdict(list)
        self._shown_on = {}
        for relation in (relation for chapter in chapters for relation in chapter.relations):
            self.relations[relation.shown_on].append(relation)
            self._shown_on[relation.id] = relation.shown_on

    def anchor(self, claim: str) -> str:
        return f"claim-{self.numbers[claim]}"

    def claim_of(self, thing: str | None) -> str | None:
        """A claim itself, or the one on which a relation is shown. None for a relation that was overruled."""
        return thing if thing in self.numbers else self._shown_on.get(thing or "")

    def name(self, thing: str) -> str:
        if thing in self.numbers:
            # Not "#1", which would read as first place.
            return f"§{self.numbers[thing]}"
        claim = self.claim_of(thing)
        return _("a connection from {claim}", claim=self.name(claim)) if claim else _("a connection")

    def in_words(self, relation: RelationCard) -> str:
        return _(ANSWERS[relation.reads_as], other=self.name(other_end(relation)))


def other_end(relation: RelationCard) -> str:
    return relation.to if relation.shown_on == relation.from_ else relation.from_
