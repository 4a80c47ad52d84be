"""Disputes as people read them: whole posts on both sides, each in the words that the other met."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arena.core.cards.claim_cards import Wording
from arena.core.cards.contests import contests_in
from arena.core.cards.posts import Post, posts_holding
from arena.core.cards.relation_cards import RelationCard
from arena.core.cards.responses import left_out_of_lists
from arena.core.context import ReadContext, view
from arena.core.lookup import find
from arena.core.paging import Pager
from arena.core.vocabulary import Thing
from arena.features.counts.projection import claim_counts
from arena.features.disputes.views import Dispute, Objection, contested_in_order, disputes_among
from arena.scaffold import Reader


class Quote(NamedTuple):
    """Some `claims` inside their post. `then` are the wordings at the time, if they have changed since.

    `stated_by` names whoever says that it contests, unless that is just its author.
    """

    post: Post
    claims: list[str]
    then: list[Wording]
    stated_by: Sequence[str] = ()


class Exchange(NamedTuple):
    """One wording of what is contested, and what was said against that wording."""

    contested: list[Quote]
    objections: list[Quote]


@dataclass(frozen=True)
class Disagreement:
    id: str
    sits_on: str
    relation: RelationCard | None
    exchanges: list[Exchange]
    subtopic: str | None
    next: str | None


@dataclass(frozen=True)
class Disagreements:
    """`concealed` ones are left out: nothing that can be read contests them."""

    disputes: list[Disagreement]
    next: str | None
    claims_examined: int
    concealed: int


@view
def disagreement_page(
    ctx: ReadContext, debate: str, limit: int, after: str | None, objections: int, theme: str | None = None
) -> Disagreements:
    with Pager(ctx, limit, after) as pager:
        return disagreements(ctx, debate, pager, objections, theme)


def disagreements(
    ctx: ReadContext, debate: str, pager: Pager, objections: int | None, theme: str | None = None
) -> Disagreements:
    find(ctx, debate, Thing.DEBATE)
    ids, cursor = pager.page(
        f"disagreements {debate} {theme}", lambda then: disputes_shown(ctx, then, debate, theme)
    )
    return Disagreements(
        in_posts(ctx, debate, disputes_among(ctx, debate, ids, objections)),
        cursor,
        claim_counts(ctx.tx, debate).claims,
        len(_only_concealed(ctx.tx, debate)),
    )


def disputes_shown(ctx: ReadContext, tx: Reader, debate: str, theme: str | None = None) -> list[str]:
    concealed = _only_concealed(tx, debate)
    return [id_ for id_ in contested_in_order(ctx, tx, debate, theme) if id_ not in concealed]


@view
def in_posts(ctx: ReadContext, debate: str, disputes: Sequence[Dispute]) -> list[Disagreement]:
    if not disputes:
        return []
    left_out = left_out_of_lists(ctx.tx, debate)
    named = [claim for each in disputes for claim in (*each.claims, *(o.claim for o in each.contested_by))]
    posts = posts_holding(ctx, {claim.id for claim in named})
    found = []
    for each in disputes:
        by_wording = defaultdict(list)
        for objection in each.contested_by:
            if objection.claim.id not in left_out:
                by_wording[tuple(objection.answered)].append(objection)
        exchanges = [
            Exchange(_contested(each, list(then), posts), _objecting(objections, posts))
            for then, objections in by_wording.items()
        ]
        if exchanges or each.next:
            found.append(
                Disagreement(each.id, each.sits_on, each.relation, exchanges, each.subtopic, each.next)
            )
    return found


def _contested(dispute: Dispute, then: list[Wording], posts: dict[str, Post]) -> list[Quote]:
    link, claims = dispute.relation, [claim.id for claim in dispute.claims]
    if link is None:
        return [Quote(posts[dispute.id], claims, then)]
    if link.by_machine and link.reason:
        # Its reason is the author's own sentence, with both ends as they were.
        sentence = [Wording(link.id, link.reason, None)] if link.on_earlier_wording else []
        return [Quote(posts[link.shown_on], claims, sentence)]
    return [Quote(posts[claim], [claim], link.wordings_then[claim]) for claim in claims]


def _objecting(objections: list[Objection], posts: dict[str, Post]) -> list[Quote]:
    found: dict[object, Quote] = {}
    for each in objections:
        claim, post = each.claim, posts[each.claim.id]
        by_others = () if each.stated_by == [claim.author] else tuple(each.stated_by)
        quote = found.setdefault((post.id, *each.said, by_others), Quote(post, [], each.said, by_others))
        quote.claims.append(claim.id)
    return list(found.values())


def _only_concealed(tx: Reader, debate: str) -> set[str]:
    left_out = left_out_of_lists(tx, debate)
    contests = contests_in(tx, debate).items() if left_out else ()
    return {id_ for id_, found in contests if left_out.issuperset(each.claim for each in found)}
