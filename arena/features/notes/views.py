"""The hosts' notes, with what they quote. They are a history, so they come as they were written."""

from collections.abc import Collection
from dataclasses import dataclass

from arena.core.cards.claim_cards import ClaimCard, Wording, claim_cards, order_for
from arena.core.cards.posts import Post, posts_holding
from arena.core.cards.relation_cards import cards_as_given
from arena.core.cards.responses import left_out_of_lists, notes_in
from arena.core.context import ReadContext, view
from arena.core.json_values import timestamp
from arena.core.links import active, quotations_among
from arena.core.lookup import find, those_set
from arena.core.operations import Command, Group, operation
from arena.core.paging import PAGE_SIZE, page_of
from arena.core.vocabulary import Aspect, Thing
from arena.messages import N_
from arena.scaffold import Edge, Reader


@dataclass(frozen=True)
class Quotation:
    """If the claim has been reworded since, `said` has the wordings that were quoted."""

    claim: ClaimCard
    said: list[Wording]


@dataclass(frozen=True)
class Note:
    """An imported one has no time."""

    claim: ClaimCard
    at: str | None
    quotes: list[Quotation]


@dataclass(frozen=True)
class NotePage:
    debate: str
    written: list[Note]
    next: str | None


@operation(Command("notes", Group.READING, N_("Show the hosts' notes.")))
@view
def notes(ctx: ReadContext, debate: str, *, limit: int = PAGE_SIZE, after: str | None = None) -> NotePage:
    """The hosts' notes, as they were written."""
    find(ctx, debate, Thing.DEBATE)
    ids, cursor = page_of(ctx, f"notes {debate}", lambda then, _read: _shown(then, debate), limit, after)
    return NotePage(debate, _cards(ctx, ids), cursor)


@view
def current_notes(ctx: ReadContext, debate: str) -> list[Note]:
    """The latest of each kind that its author has not taken back."""
    ids = _shown(ctx.tx, debate)
    found, withdrawn = ctx.tx.artifacts(ids), those_set(ctx.tx, ids, Aspect.WITHDRAWN)
    latest = {found[id_].data[Aspect.NOTE]: id_ for id_ in ids if id_ not in withdrawn}
    return _cards(ctx, [id_ for id_ in ids if id_ in latest.values()])


@view
def posts_of_notes(ctx: ReadContext, listed: Collection[Note]) -> dict[str, Post]:
    quoted = (each.claim.id for note in listed for each in note.quotes)
    return posts_holding(ctx, {*(note.claim.id for note in listed), *quoted}) if listed else {}


def quoting_edges(tx: Reader, notes: Collection[str]) -> list[Edge]:
    return active(tx, quotations_among(tx, tx.edges(sources=notes)))


def _shown(tx: Reader, debate: str) -> list[str]:
    return [id_ for id_ in notes_in(tx, debate) if id_ not in left_out_of_lists(tx, debate)]


def _cards(ctx: ReadContext, ids: list[str]) -> list[Note]:
    if not ids:
        return []
    tx, cards = ctx.tx, claim_cards(ctx, ids)
    links, times = cards_as_given(ctx, [edge.id for edge in quoting_edges(tx, ids)]), tx.times(ids)
    claims = {card.id: card for card in claim_cards(ctx, list({link.to for link in links}))}

    def quotes(note: str) -> list[Quotation]:
        found = [
            Quotation(claims[link.to], link.wordings_then[link.to]) for link in links if link.from_ == note
        ]
        return order_for(ctx).arrange(note, found, lambda each: (each.claim.author_id, each.claim.id))

    return [
        Note(card, None if card.imported else timestamp(times[card.id]), quotes(card.id)) for card in cards
    ]
