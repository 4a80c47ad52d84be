"""Who chose what in a named poll, and why.

Each named ballot is also an artifact, and only those are read here. A secret poll has none.
"""

from collections.abc import Collection
from dataclasses import dataclass

from arena.core.cards.claim_cards import order_for
from arena.core.context import ReadContext, view
from arena.core.lookup import find, find_revision
from arena.core.names import read_makers
from arena.core.operations import Command, Group, operation
from arena.core.paging import Pager
from arena.core.provenance import source_of
from arena.core.readings import CannotCompute, Hidden
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_latest_words
from arena.errors import WrongState
from arena.features.polls.imported_results import why_no_result
from arena.features.polls.views import PollReader, hidden_from, no_ballots
from arena.messages import N_, _
from arena.scaffold import Member, Reader


@dataclass(frozen=True)
class NamedBallot:
    """`text` is the option's. The ballot's `id` is for reporting, concealing or erasing its reason."""

    id: str
    name: str
    author_id: str
    option: str
    text: str
    reason: str | None


@dataclass(frozen=True)
class NamedBallots:
    revision: str
    named_ballots: list[NamedBallot]
    next: str | None


@operation(Command("ballots", Group.POLLS, N_("List who chose what in a named poll, and why.")))
@view
def named_ballots(
    ctx: ReadContext,
    poll: str,
    *,
    wording: str | None = None,
    limit: int | None = None,
    after: str | None = None,
) -> NamedBallots | CannotCompute | Hidden:
    """Each voter's last ballot in a named poll, in fair order, for whoever may see its results."""
    found, tx = find(ctx, poll, Thing.POLL), ctx.tx
    if not found.data.get("named"):
        raise WrongState(_("That poll is secret. Nothing shows who voted in it."), poll)
    revision = str(tx.latest_revision(poll)) if wording is None else find_revision(tx, found, wording).id
    if hidden := hidden_from(ctx, found, revision):
        return hidden
    tx.rely_on(poll, Aspect.CLOSED)
    options = {option.id: option.text for option in PollReader(ctx, [poll]).options(revision)}
    name = f"ballots {revision}"
    with Pager(ctx, limit, after) as pager:
        ids, cursor = pager.page(
            name, lambda then: order_for(ctx).things(name, standing_ballots(then, poll, options))
        )
    if not ids:
        return why_no_result(found) if source_of(found) else no_ballots()
    tx.prefetch(ids)
    ballots, reasons = tx.artifacts(ids), read_latest_words(tx, ids)
    names = read_makers(tx, ballots.values())
    return NamedBallots(
        revision,
        [
            NamedBallot(
                each.id,
                names[each.id],
                str(each.agent),
                str(each.origin),
                options[str(each.origin)],
                reasons[each.id].text if each.id in reasons else None,
            )
            for each in map(ballots.__getitem__, ids)
        ],
        cursor,
    )


def standing_ballots(tx: Reader, poll: str, options: Collection[str]) -> list[Member]:
    """Each voter's last, on the wording that has these options."""
    cast = tx.members(Thing.BALLOT, parents=[poll])
    return list({ballot.agent: ballot for ballot in cast if ballot.origin in options}.values())


def reasons_given(ctx: ReadContext) -> list[str]:
    """The reader's own named ballots that have a reason, replaced ones too."""
    ids = [ballot.id for ballot in ctx.tx.members(Thing.BALLOT, agent=ctx.me)] if ctx.me else []
    written, times = ctx.tx.revisions(ids), ctx.tx.times(ids)
    return [id_ for id_ in ids if written[id_] and times[id_] >= ctx.session.since]
