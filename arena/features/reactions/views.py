"""The reactions to one claim, for a reader who may see them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from arena.core.cards.claim_cards import order_for, wordings_of
from arena.core.closing import is_closed
from arena.core.context import ReadContext, view
from arena.core.json_values import INLINE
from arena.core.labels import REACTIONS
from arena.core.lookup import find, heads
from arena.core.operations import Command, Group, operation
from arena.core.paging import PAGE_SIZE, page_of
from arena.core.readings import Hidden
from arena.core.vocabulary import Reaction, Sampling, Thing
from arena.features.polls.counting import stepped_tally
from arena.features.polls.views import Conditions, Count, OptionCount, too_few_voters
from arena.features.reactions.imported import imported_counts
from arena.messages import N_, _
from arena.scaffold import Reader


@dataclass(frozen=True)
class WordingReactions:
    """`yours` is told to you alone. The `imported` counts were made elsewhere, and are never added in."""

    revision: str
    text: str
    on_earlier_wording: bool
    yours: str | None
    count: Count | Hidden = field(metadata=INLINE)
    imported: list[Count]


@dataclass(frozen=True)
class VotesHeld:
    """The file that was imported held only `votes` of the agrees and disagrees that its source `tallied`."""

    votes: int
    tallied: int


@dataclass(frozen=True)
class Reactions:
    """The wordings that stand, then the earlier ones."""

    id: str
    wordings: list[WordingReactions]
    incomplete: VotesHeld | None
    next: str | None


@operation(Command("reactions", Group.POLLS, N_("Show the reactions to a claim.")))
@view
def reactions(ctx: ReadContext, claim: str, *, limit: int = PAGE_SIZE, after: str | None = None) -> Reactions:
    """The count on each wording, in steps of five, once you have reacted to it or the debate is closed."""
    found, tx = find(ctx, claim, Thing.CLAIM), ctx.tx
    debate, history = found.scope, tx.revisions([claim])[claim]

    def in_order(then: Reader, _read: int) -> list[str]:
        revisions = then.revisions([claim])[claim]
        standing = order_for(ctx).ids(claim, [head.id for head in heads(revisions)])
        return [*standing, *(each.id for each in revisions if each.id not in standing)]

    ids, cursor = page_of(ctx, f"reactions {claim}", in_order, limit, after)
    words, standing = wordings_of(tx, history), {head.id for head in heads(history)}
    elsewhere = imported_counts(tx, [claim]) if found.data.get("imported") else {}
    held = tx.artifacts([debate])[debate].data.get("votes_held") if elsewhere else None

    def of(wording: str) -> WordingReactions:
        yours = own_reaction(ctx, debate, wording)
        count: Count | Hidden = Hidden(
            _("You see how others reacted once you have, or the debate is closed.")
        )
        if yours or is_closed(ctx, debate):
            count = counted_here(ctx, debate, wording)
        imported = [imported_count(ctx, each) for each in elsewhere.get(wording, ())]
        return WordingReactions(wording, words[wording].text, wording not in standing, yours, count, imported)

    return Reactions(claim, list(map(of, ids)), VotesHeld(*held) if held else None, cursor)


@view
def own_reaction(ctx: ReadContext, debate: str, wording: str) -> str | None:
    entry = ctx.tx.own_entry(debate, wording, ctx.me, ctx.session.since) if ctx.me else None
    return entry["answer"] if entry else None


@view
def steps(ctx: ReadContext) -> list[str]:
    """The three answers, from this reader's end."""
    return order_for(ctx).scale(map(str, Reaction))


def counted_here(ctx: ReadContext, debate: str, wording: str) -> Count | Hidden:
    tally = stepped_tally(ctx.tx, debate, wording)
    if not tally.ballots:
        return too_few_voters()
    conditions = Conditions(
        str(Sampling.SELF_SELECTED), tally.versions, tally.results_visible, tally.voted_before
    )
    return Count(_on_the_scale(ctx, tally.ballots), tally.ballots.total(), conditions, in_steps=True)


def imported_count(ctx: ReadContext, ballots: Mapping[str, int]) -> Count:
    unknown = Conditions(None, None, None, None)
    return Count(_on_the_scale(ctx, ballots), sum(ballots.values()), unknown, in_steps=False)


def _on_the_scale(ctx: ReadContext, ballots: Mapping[str, int]) -> list[OptionCount]:
    return [OptionCount(step, _(REACTIONS[step]), ballots[step]) for step in steps(ctx)]
