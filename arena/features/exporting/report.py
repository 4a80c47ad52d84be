"""A debate and its subtopics for those who were not there: as a reader sees it who has cast no ballot."""

from dataclasses import dataclass, replace

from arena.core.cards.claim_cards import ClaimCard, claim_cards, order_for
from arena.core.cards.posts import Post, posts_holding
from arena.core.cards.relation_cards import ACTIVE, RelationCard, relation_cards
from arena.core.cards.responses import left_out_of_lists
from arena.core.cards.sides import sides_of
from arena.core.cards.themes import themes_in
from arena.core.closing import is_closed
from arena.core.context import ReadContext, Visitor, view
from arena.core.limits import PAGE, VOTERS_PER_STEP
from arena.core.lookup import find
from arena.core.paging import Pager
from arena.core.provenance import imported_author_from, source_of
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_words
from arena.features.debates.views import DebateCard, debate_cards
from arena.features.evidence.examinations import offered_as_evidence
from arena.features.evidence.views import Evidence, evidence_of
from arena.features.exporting.quotations import Quoted, divided_posts
from arena.features.exporting.record import EXPORT_READER
from arena.features.polls.listing import PollList
from arena.features.polls.named import NamedBallot, NamedBallots, named_ballots
from arena.features.quantities.overview import Overview, overview
from arena.features.reactions.imported import claims_with_imported_counts
from arena.features.reactions.views import Reactions, reactions
from arena.features.reading.whole import outline_depths
from arena.features.themes.views import Theme, themes
from arena.scaffold import Reader


@dataclass(frozen=True)
class Chapter:
    """`claims` are in outline order, without the `concealed` ones that nothing answers.

    `relations` are those that stand. `reactions` has, by claim, the counts that anyone may see.
    `theme_of` has each top-level claim but the notes. `named_ballots` are by a closed poll's wording.
    """

    card: DebateCard
    imported: str | None
    imported_authors: int | None
    briefing: str | None
    sides: dict[str, str]
    claims: list[ClaimCard]
    concealed: int
    posts: dict[str, Post]
    relations: list[RelationCard]
    evidence: dict[str, Evidence]
    overview: Overview
    reactions: list[Reactions]
    divided: list[Quoted]
    themes: dict[str, Theme]
    theme_of: dict[str, str | None]
    named_ballots: dict[str, list[NamedBallot]]


@view
def chapters(exporter: ReadContext, debate: str) -> list[Chapter]:
    """The debate first, and each subtopic after the debate that it came from."""
    ctx, found, waiting = as_anyone(exporter, debate), [], [debate]
    while waiting:
        id_ = waiting.pop()
        found.append(_chapter(exporter, ctx, id_))
        children = ctx.tx.members(Thing.DEBATE, origins=[id_])
        waiting += reversed(order_for(ctx).things(f"subtopics {id_}", children))
    return found


def as_anyone(exporter: ReadContext, debate: str) -> ReadContext:
    """The one reader for whom every file is made, once it is known that its exporter may read the debate."""
    find(exporter, debate, Thing.DEBATE)
    session = exporter.session
    ctx = ReadContext(Visitor(session.store, EXPORT_READER, session.language), exporter.tx)
    ctx.readable.add(debate)
    return ctx


def imported_authors(tx: Reader, debate: str) -> int | None:
    """None if the source did not name them all."""
    names = tx.names({str(claim.agent) for claim in tx.members(Thing.CLAIM, scope=debate)})
    authors = [author for name in names.values() if (author := imported_author_from(name))]
    return len(authors) if all(author.name for author in authors) else None


def _chapter(exporter: ReadContext, ctx: ReadContext, debate: str) -> Chapter:
    tx = ctx.tx
    # Its exporter may read it.
    ctx.readable.add(debate)
    links = tx.members(Thing.RELATION, scope=debate)
    depths = outline_depths(ctx, debate, links)
    left_out = left_out_of_lists(tx, debate)
    shown = [id_ for id_ in depths if id_ not in left_out]
    claims = [replace(card, depth=depths[card.id]) for card in claim_cards(ctx, shown)]
    relations = relation_cards(ctx, [link.id for link in links])
    examined = {made.parent for made in tx.members(Thing.EXAMINATION, scope=debate)}
    briefing, offered = tx.mark_value(debate, Aspect.BRIEFING), offered_as_evidence(tx, shown)
    counted = claims_with_imported_counts(tx, debate)
    if is_closed(ctx, debate):
        counted.update(tx.wordings_with_entries(debate, VOTERS_PER_STEP).values())
    filed, glance = themes_in(tx, debate), overview(ctx, debate)
    return Chapter(
        debate_cards(ctx, [debate])[0],
        source_of(tx.artifacts([debate])[debate]),
        imported_authors(tx, debate),
        read_words(tx, [briefing])[briefing].text if briefing else None,
        {side.id: side.name for side in sides_of(tx, debate).values()},
        claims,
        len(left_out),
        posts_holding(ctx, shown),
        [each for each in relations if each.state == ACTIVE and left_out.isdisjoint((each.from_, each.to))],
        {id_: evidence_of(ctx, id_, Pager(ctx)) for id_ in shown if id_ in offered or id_ in examined},
        glance,
        [reactions(ctx, id_, limit=PAGE) for id_ in shown if id_ in counted],
        divided_posts(exporter, ctx, debate, None).shown,
        {theme.id: theme for theme in themes(ctx, debate).themes},
        {claim.id: filed.of(claim.id) for claim in filed.claims},
        _named_ballots(ctx, glance.polls),
    )


def _named_ballots(ctx: ReadContext, listed: PollList) -> dict[str, list[NamedBallot]]:
    lists = (
        named_ballots(ctx, poll.id, wording=each.revision)
        for poll, _voted in listed.polls
        if poll.named
        for each in (listed.results[poll.id].current, *listed.results[poll.id].earlier_wordings)
    )
    return {each.revision: each.named_ballots for each in lists if isinstance(each, NamedBallots)}
