"""A person's groups, and the debates of one."""

from dataclasses import dataclass, field

from arena.core import permissions
from arena.core.access import circles_joined, readable_roots, roots_in
from arena.core.cards.claim_cards import order_for
from arena.core.context import ReadContext, view
from arena.core.json_values import INLINE
from arena.core.lookup import find, hosts_of
from arena.core.names import read_names
from arena.core.operations import operation
from arena.core.paging import PAGE_SIZE, page_of
from arena.core.vocabulary import Thing
from arena.core.words import read_latest_words
from arena.features.debates.views import DebateCard, debate_cards
from arena.scaffold import Reader


@dataclass(frozen=True)
class GroupCard:
    """`your_name` is the one that the others in it see."""

    id: str
    name: str
    your_name: str | None
    is_host: bool


@dataclass(frozen=True)
class Groups:
    groups: list[GroupCard]


@dataclass(frozen=True)
class GroupPage:
    card: GroupCard = field(metadata=INLINE)
    hosts: list[str]
    debates: list[DebateCard]
    next: str | None


@operation()
@view
def groups(ctx: ReadContext) -> Groups:
    """The groups that you host or belong to, by name."""
    mine = {each.id for each in ctx.tx.members(Thing.GROUP, ids=circles_joined(ctx))}
    cards = (group_card(ctx, id_) for id_ in readable_roots(ctx, mine))
    return Groups(sorted(cards, key=lambda card: (card.name.casefold(), card.id)))


@operation()
@view
def group(ctx: ReadContext, group: str, *, limit: int = PAGE_SIZE, after: str | None = None) -> GroupPage:
    """A group's hosts and its debates, in fair order."""
    find(ctx, group, Thing.GROUP)
    order, name = order_for(ctx), f"debates {group}"

    def in_order(then: Reader, _read: int) -> list[str]:
        return order.things(name, then.members(Thing.DEBATE, ids=roots_in(then, group)))

    ids, cursor = page_of(ctx, name, in_order, limit, after)
    hosts = order.ids(f"hosts {group}", hosts_of(ctx.tx, group))
    names = read_names(ctx.tx, hosts, group)
    return GroupPage(group_card(ctx, group), [names[host] for host in hosts], debate_cards(ctx, ids), cursor)


def group_card(ctx: ReadContext, group: str) -> GroupCard:
    name = read_latest_words(ctx.tx, [group])[group].text
    yours = read_names(ctx.tx, [ctx.me], group).get(ctx.me or "")
    return GroupCard(group, name, yours, permissions.is_host(ctx, group))
