"""The public log of concealments and erasures, in the order in which they happened."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from arena.core.context import ReadContext, view
from arena.core.json_values import timestamp
from arena.core.lookup import find
from arena.core.names import read_makers
from arena.core.operations import Command, Group, Parameter, operation
from arena.core.paging import Pager
from arena.core.vocabulary import Thing
from arena.core.words import read_latest_words
from arena.errors import InvalidInput
from arena.messages import N_, _
from arena.scaffold import Member, Reader


@dataclass(frozen=True)
class Notice:
    """`action` is "concealed", "restored", "erased", "identity_erased", "removed", "readmitted",
    "name_hidden" or "name_shown".

    One about a person has their id as its `subject`, and their name as `person`.
    """

    id: str
    action: str
    subject: str
    by: str
    reason: str
    at: str
    person: str | None


@dataclass(frozen=True)
class Notices:
    notices: list[Notice]
    next: str | None


@operation(
    Command(
        "log",
        Group.MODERATION,
        N_("List what was concealed or erased, by whom and why."),
        omits=["limit", "after"],
        debate=Parameter(N_("a debate's id; without it, the whole store"), name="DEBATE"),
    )
)
@view
def notices(
    ctx: ReadContext, debate: str | None = None, *, limit: int | None = None, after: str | None = None
) -> Notices:
    """What hosts concealed or restored and what the operator erased, in one debate or the whole store."""
    if debate is not None:
        find(ctx, debate, Thing.DEBATE)
    elif not ctx.session.sees_everything:
        raise InvalidInput(_("Say which debate's log you want."))

    def listing(then: Reader) -> list[Member]:
        own = then.members(Thing.NOTICE, scope=debate)
        if group := debate and then.artifacts([debate])[debate].data.get("group"):
            return then.members(
                Thing.NOTICE, ids=[n.id for n in (*own, *then.members(Thing.NOTICE, scope=group))]
            )
        return own

    with Pager(ctx, limit, after) as pager:
        return _page(ctx, pager, f"notices {debate}", listing)


def notices_about(ctx: ReadContext, things: Collection[str], pager: Pager) -> Notices:
    return _page(ctx, pager, f"notices {things}", lambda then: then.members(Thing.NOTICE, parents=things))


def _page(ctx: ReadContext, pager: Pager, name: str, listing: Callable[[Reader], list[Member]]) -> Notices:
    ids, cursor = pager.page(name, lambda then: [member.id for member in listing(then)])
    return Notices(_cards(ctx, ids) if ids else [], cursor)


@view
def still_concealed(ctx: ReadContext, shown: list[Notice]) -> set[str]:
    """Those of these notices that are the last word on their subject, and conceal it."""
    later = ctx.tx.members(
        Thing.NOTICE, parents={each.subject for each in shown if each.action == "concealed"}
    )
    return set({member.parent: member.id for member in later}.values()) & {
        each.id for each in shown if each.action == "concealed"
    }


def _cards(ctx: ReadContext, ids: list[str]) -> list[Notice]:
    ctx.tx.prefetch(ids)
    times = ctx.tx.times(ids)
    found, reasons = ctx.tx.artifacts(ids), read_latest_words(ctx.tx, ids)
    names = read_makers(ctx.tx, found.values())
    about = read_makers(ctx.tx, (each._replace(agent=each.data.get("person")) for each in found.values()))
    return [
        Notice(
            id_,
            found[id_].data["action"],
            found[id_].data.get("person") or str(found[id_].parent),
            names[id_],
            reasons[id_].text,
            timestamp(times[id_]),
            about.get(id_),
        )
        for id_ in ids
    ]
