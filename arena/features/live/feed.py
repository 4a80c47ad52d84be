"""What has happened in public, for a reader who follows along. It holds no words, drafts or ballots."""

from dataclasses import dataclass

from arena.core.access import known_debates
from arena.core.context import ReadContext, view
from arena.core.json_values import timestamp
from arena.core.limits import checked_page_size
from arena.core.lookup import find, looks_like_id
from arena.core.names import read_names
from arena.core.operations import Command, Group, Parameter, operation
from arena.core.vocabulary import Thing
from arena.errors import InvalidInput
from arena.messages import N_, _


@dataclass(frozen=True)
class Happening:
    cursor: str
    action: str
    subject: str
    debate: str | None
    by: str
    by_machine: bool
    at: str


@dataclass(frozen=True)
class Feed:
    """Pass `next` as `after` to read on, now or later."""

    events: list[Happening]
    next: str | None


@operation(
    Command(
        "feed",
        Group.READING,
        N_("List public events as they happened."),
        flags=["follow"],
        debate=Parameter(N_("a debate's id; without it, the whole store"), name="DEBATE"),
        follow=N_("keep printing new events until interrupted"),
    )
)
@view
def feed(ctx: ReadContext, debate: str | None = None, *, after: str | None = None, limit: int = 100) -> Feed:
    """Events in the order they were committed, of one debate or the whole store."""
    if debate is not None:
        find(ctx, debate, Thing.DEBATE)
    checked_page_size(limit)
    events = ctx.tx.events(debate, after, limit) if after is None or looks_like_id(after) else None
    if events is None:
        raise InvalidInput(_("That cursor is not from this feed. Start again without it."))
    names = {
        scope: read_names(ctx.tx, (event.agent for event in events if event.scope == scope), scope)
        for scope in {event.scope for event in events}
    }
    debates = {found.id for found in ctx.tx.members(Thing.DEBATE, ids={event.scope for event in events})}
    known = None if debate or ctx.session.sees_everything else known_debates(ctx, ctx.tx)
    happenings = [
        Happening(
            event.id,
            event.action,
            event.subject,
            event.scope if event.scope in debates else None,
            event.machine or names[event.scope][str(event.agent)],
            event.machine is not None,
            timestamp(event.at),
        )
        for event in events
        if known is None or event.scope in known
    ]
    return Feed(happenings, events[-1].id if events else after)


@view
def latest_cursor(ctx: ReadContext, debate: str | None = None) -> str:
    """Where to start following a debate, or the whole store, so as to miss nothing that comes after now."""
    return ctx.tx.moment(find(ctx, debate, Thing.DEBATE).id if debate else None)
