"""The secretary's suggestions that two claims conflict or say the same, and how many pairs it looked at."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import comb

from arena.core.cards.claim_cards import ClaimCard, Wording, claim_cards, order_for, wordings_of
from arena.core.cards.found_pairs import FoundPair, claims_of, folded_by, found_pairs
from arena.core.cards.posts import Post, posts_holding
from arena.core.cards.themes import checked_theme, with_replies
from arena.core.context import ReadContext, view
from arena.core.limits import PAGE, one_of
from arena.core.links import active
from arena.core.lookup import find, find_in
from arena.core.names import read_names
from arena.core.operations import Command, Group, Parameter, operation
from arena.core.paging import PAGE_SIZE, page_of
from arena.core.readings import CannotCompute
from arena.core.vocabulary import Link, Thing
from arena.features.counts.claims import ClaimCounts
from arena.features.counts.projection import claim_counts
from arena.features.findings.progress import COVERAGE_TOPIC
from arena.messages import N_, _
from arena.scaffold import Data, Reader

CONFLICT, SAME = "conflict", "same"
_THINGS = {CONFLICT: Thing.CONFLICT, SAME: Thing.LIKENESS}
_BLIND_SPOTS = {
    "rules": N_(
        "It notices only a point repeated, denied or turned into its opposite in almost the same words. Most"
        " disagreement is put in other words, and it cannot see that."
    ),
    "models": N_("It misses most disagreement, and is sometimes wrong."),
}


@dataclass(frozen=True)
class Side:
    """`compared` is the wording that the secretary read."""

    claim: ClaimCard
    compared: Wording
    on_earlier_wording: bool


@dataclass(frozen=True)
class Finding:
    """`stated_by` names the people who say in their own name that the two contradict each other."""

    id: str
    finding: str
    secretary: str
    sides: list[Side]
    rejected_by: str | None
    stated_by: list[str]
    folded: bool


@dataclass(frozen=True)
class Coverage:
    """Of the `pairs` of today's wordings, those not `compared` are still waiting, or were `passed_over`."""

    secretary: str
    compared: int
    pairs: int
    passed_over: int
    cannot_see: str


@dataclass(frozen=True)
class FindingPage:
    debate: str
    findings: list[Finding]
    coverage: list[Coverage] | CannotCompute
    next: str | None


@operation(
    Command(
        "findings",
        Group.FINDINGS,
        N_("List the claims that the machine suggests conflict, or say the same."),
        kind=Parameter(N_("which suggestions; else conflict"), values=("conflict", "same")),
        theme=Parameter(N_("only in this theme, or none for those without one"), metavar="THEME"),
        about=Parameter(N_("only those on this claim"), metavar="CLAIM"),
    )
)
@view
def findings(
    ctx: ReadContext,
    debate: str,
    *,
    kind: str = CONFLICT,
    about: str | None = None,
    limit: int = PAGE_SIZE,
    after: str | None = None,
    theme: str | None = None,
) -> FindingPage:
    """The machine's suggestions of one `kind`, "conflict" or "same", in fair order, with their coverage."""
    find(ctx, debate, Thing.DEBATE)
    if about is not None:
        find_in(ctx, debate, about, Thing.CLAIM)
    return finding_page(
        ctx, debate, one_of(kind, _THINGS), about, limit, after, checked_theme(ctx, debate, theme)
    )


@view
def findings_about(ctx: ReadContext, claim: str) -> dict[str, FindingPage]:
    """The first page of each kind that has any."""
    debate = find(ctx, claim, Thing.CLAIM).scope
    return {
        kind: finding_page(ctx, debate, kind, claim)
        for kind, thing in _THINGS.items()
        if found_pairs(ctx.tx, ctx.tx, thing, about=[claim])
    }


@view
def conflicts_since(ctx: ReadContext, debate: str, since: str) -> list[Finding]:
    """One page of the conflicts suggested since a feed cursor."""
    find(ctx, debate, Thing.DEBATE)
    new = {event.subject for event in ctx.tx.events(debate, since, PAGE) or []}
    about = {str(member.parent) for member in ctx.tx.members(Thing.CONFLICT, ids=new)}
    found = [pair for pair in found_pairs(ctx.tx, ctx.tx, Thing.CONFLICT, about=about) if pair.stands]
    pairs = {pair.finding.id: pair for pair in found if pair.finding.id in new}
    name = f"new findings {debate}"
    ids, _next = page_of(ctx, name, lambda *_: _in_fair_order(ctx, name, [*pairs.values()]), PAGE_SIZE, None)
    return _cards(ctx, CONFLICT, [pairs[id_] for id_ in ids]) if ids else []


@view
def posts_compared(ctx: ReadContext, findings: Iterable[Finding]) -> dict[str, Post]:
    return posts_holding(ctx, {side.claim.id for finding in findings for side in finding.sides})


def finding_page(
    ctx: ReadContext,
    debate: str,
    kind: str = CONFLICT,
    about: str | None = None,
    limit: int = PAGE_SIZE,
    after: str | None = None,
    theme: str | None = None,
) -> FindingPage:
    name, pairs = f"{kind} findings {about or debate} {theme or ''}".strip(), dict[str, FoundPair]()

    def in_order(then: Reader, _read: int) -> list[str]:
        found = found_pairs(then, ctx.tx, _THINGS[kind], debate=None if about else debate, about=[str(about)])
        if theme:
            found = [
                pair
                for pair in found
                if with_replies(then, debate, theme).intersection(claims_of(pair.finding))
            ]
        pairs.update((pair.finding.id, pair) for pair in found)
        return _in_fair_order(ctx, name, found)

    ids, cursor = page_of(ctx, name, in_order, limit, after)
    cards = _cards(ctx, kind, [pairs[id_] for id_ in ids]) if ids else []
    return FindingPage(debate, cards, coverage_of(ctx.tx, debate), cursor)


def coverage_of(tx: Reader, debate: str) -> list[Coverage] | CannotCompute:
    now = claim_counts(tx, debate)
    if now.claims <= 1:
        return CannotCompute(_("There are not yet two points to compare."))
    looked = tx.all_scratch(debate, COVERAGE_TOPIC)
    if not looked:
        return CannotCompute(_("The machine has not compared these points yet."))
    return [_coverage(name, looked[name], now) for name in sorted(looked)]


def _coverage(name: str, then: Data, now: ClaimCounts) -> Coverage:
    pairs = comb(max(0, then["present"] + now.wordings - then["wordings"]), 2)
    # Until the worker has looked again, every pair of a wording replaced since then counts as not compared.
    unchanged = comb(max(0, then["present"] - (now.replaced - then["replaced"])), 2)
    compared = max(0, then["compared"] - (comb(then["present"], 2) - unchanged))
    return Coverage(then["version"], compared, pairs, then["missed"], _(_BLIND_SPOTS[name]))


def _in_fair_order(ctx: ReadContext, name: str, found: list[FoundPair]) -> list[str]:
    """A pair has two authors. It takes its turn with whichever of them this reader's lot puts first."""
    order = order_for(ctx)
    arranged = order.arrange(name, found, lambda pair: (order.ids(name, pair.authors)[0], pair.finding.id))
    return [pair.finding.id for pair in arranged]


def _cards(ctx: ReadContext, kind: str, pairs: Sequence[FoundPair]) -> list[Finding]:
    tx, order = ctx.tx, order_for(ctx)
    ids = list({claim for pair in pairs for claim in claims_of(pair.finding)})
    claims = {card.id: card for card in claim_cards(ctx, ids)}
    wordings = wordings_of(tx, [each for revisions in tx.revisions(ids).values() for each in revisions])
    edges = active(tx, (edge for edge in tx.edges(sources=ids) if edge.kind == Link.CONTRADICTS))
    makers = {each.id: each.agent for each in tx.members(Thing.RELATION, ids=[edge.id for edge in edges])}
    names = read_names(tx, [*makers.values(), *(pair.rejected_by for pair in pairs)], pairs[0].finding.scope)
    folded = folded_by(tx, ctx.me, pairs[0].finding.scope)

    def card(pair: FoundPair) -> Finding:
        found, ends = pair.finding, claims_of(pair.finding)
        sides = [
            Side(claims[claim], wordings[wording], wordings[wording] not in claims[claim].wordings)
            for claim, wording in zip(ends, found.data["wordings"], strict=True)
        ]
        stated = {str(makers[e.id]) for e in edges if {e.source, e.target} == set(ends) and makers[e.id]}
        return Finding(
            found.id,
            kind,
            str(found.machine),
            order.arrange(found.id, sides, lambda side: (side.claim.author_id, side.claim.id)),
            names[pair.rejected_by] if pair.rejected_by else None,
            [names[person] for person in order.ids(found.id, stated)],
            found.id in folded,
        )

    return [card(pair) for pair in pairs]
