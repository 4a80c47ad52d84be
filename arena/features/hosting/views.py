"""What only hosts see: invitations, and who has taken part. Never who has voted."""

from dataclasses import dataclass

from arena.core import permissions
from arena.core.access import debates_in, root_of, with_subtopics
from arena.core.context import ReadContext, view
from arena.core.lookup import find, hosts_of
from arena.core.names import hidden_names, read_names
from arena.core.operations import operation
from arena.core.paging import Pager
from arena.core.terms import folded
from arena.core.vocabulary import YES, Aspect, Invitation, Thing
from arena.core.words import read_latest_words
from arena.features.accounts.actions import guests_among
from arena.features.hosting.codes import readable, unused_codes
from arena.features.importing.authors import imported_authors_among
from arena.scaffold import Reader


@dataclass(frozen=True)
class InvitationCard:
    """An invitation that has not been used. The join code is the one without a `name`."""

    id: str
    name: str | None
    code: str


@dataclass(frozen=True)
class Invitations:
    join_code: InvitationCard | None
    unused: list[InvitationCard]
    next: str | None


@dataclass(frozen=True)
class Attendee:
    """`invited_as` is the name on their personal invitation, if they had one.

    If they came in another way, `invitation` is an unused one in their name, which a host can match to them.
    """

    name: str
    invited_as: str | None
    has_posted: bool
    is_host: bool
    is_removed: bool
    id: str
    is_guest: bool
    is_erased: bool
    name_hidden: bool
    invitation: str | None


@dataclass(frozen=True)
class Attendance:
    """Taking part means publishing something. Whether someone has voted is secret."""

    people: list[Attendee]
    not_joined: list[str]
    next: str | None


@operation()
@view
def invitations(
    ctx: ReadContext, debate: str, *, limit: int | None = None, after: str | None = None
) -> Invitations:
    """Host: the join code and the unused invitations of a debate or a group, by name."""
    circle = permissions.hosted_circle(ctx, debate).id
    cards = unused_cards(ctx, circle)

    def in_order(then: Reader) -> list[str]:
        unused = then.marks_in(circle, Aspect.INVITATION, [Invitation.PERSONAL, Invitation.REPLACEMENT])
        names = {
            id_: words.text for id_, words in read_latest_words(ctx.tx, [m.subject for m in unused]).items()
        }
        # New slips have no name of their own, and come first.
        return sorted((m.subject for m in unused), key=lambda id_: (names.get(id_, "").casefold(), id_))

    with Pager(ctx, limit, after) as pager:
        ids, cursor = pager.page(f"invitations {circle}", in_order)
    shared = (card for card in cards.values() if card.name is None)
    return Invitations(next(shared, None), [cards[id_] for id_ in ids if id_ in cards], cursor)


@view
def one_invitation(ctx: ReadContext, invitation: str) -> tuple[str, Invitations]:
    """With its debate or group."""
    circle = permissions.hosted_circle(ctx, find(ctx, invitation, Thing.INVITATION).scope).id
    card = unused_cards(ctx, circle, invitation).get(invitation)
    return circle, Invitations(None, [card] if card and card.name else [], None)


@operation()
@view
def attendance(
    ctx: ReadContext, debate: str, *, limit: int | None = None, after: str | None = None
) -> Attendance:
    """Host: who has joined, and who has posted in this debate and its subtopics, or this group, by name."""
    circle = permissions.hosted_circle(ctx, debate).id
    waiting: dict[str, str] = {}
    people: dict[str, Attendee] = {}

    def in_order(then: Reader) -> list[str]:
        people.update(_attendees(ctx, then, debate, circle))
        matched = {each.invitation for each in people.values()}
        waiting.update((id_, name) for id_, name in _unused(ctx, then, circle).items() if id_ not in matched)
        by_name = sorted((each.has_posted, each.name.casefold(), id_) for id_, each in people.items())
        return [*waiting, *(id_ for _posted, _name, id_ in by_name)]

    with Pager(ctx, limit, after) as pager:
        ids, cursor = pager.page(f"attendance {root_of(ctx, debate)}", in_order)
    shown = sorted((people[id_] for id_ in ids if id_ in people), key=lambda person: person.name.casefold())
    return Attendance(shown, [waiting[id_] for id_ in ids if id_ in waiting], cursor)


@view
def attendee(ctx: ReadContext, debate: str, person: str) -> tuple[Attendee | None, dict[str, str]]:
    """With the unused invitations that a host could match to them."""
    circle = permissions.hosted_circle(ctx, debate).id
    found = _attendees(ctx, ctx.tx, debate, circle).get(person)
    return found, _unused(ctx, ctx.tx, circle) if found and not found.invited_as else {}


def unused_cards(ctx: ReadContext, circle: str, only: str | None = None) -> dict[str, InvitationCard]:
    codes = {id_: code for id_, code in unused_codes(ctx.tx, circle).items() if only in (None, id_)}
    labels = {id_: words.text for id_, words in read_latest_words(ctx.tx, codes).items()}
    guests = read_names(ctx.tx, guests_among(ctx.tx, {c.person for c in codes.values() if c.person}), circle)
    return {
        id_: InvitationCard(id_, guests[code.person] if code.person else labels.get(id_), readable(code))
        for id_, code in codes.items()
        if code.person is None or code.person in guests
    }


def _unused(ctx: ReadContext, then: Reader, circle: str) -> dict[str, str]:
    """The personal invitations that nobody has used, each with its name, in the order of those."""
    unused = [mark.subject for mark in then.marks_in(circle, Aspect.INVITATION, [Invitation.PERSONAL])]
    labels = read_latest_words(ctx.tx, unused)
    by_name = sorted((label.text.casefold(), id_) for id_, label in labels.items())
    return {id_: labels[id_].text for _name, id_ in by_name}


def _attendees(ctx: ReadContext, then: Reader, debate: str, circle: str) -> dict[str, Attendee]:
    tx = ctx.tx
    debates = debates_in(then, circle) if debate == circle else with_subtopics(then, {root_of(ctx, debate)})
    posted = {person for scope in debates for person in then.makers_of(Thing.CLAIM, scope)}
    joined = {
        mark.key: mark.data.get("invitation", "") for mark in then.marks_in(circle, Aspect.MEMBER, [YES])
    }
    removed = {mark.key for mark in then.marks_in(circle, Aspect.REMOVED, [YES])}
    hosts, hidden = set(hosts_of(then, circle)), hidden_names(tx, circle)
    labels = {id_: words.text for id_, words in read_latest_words(tx, set(joined.values())).items()}
    people = {*posted, *joined, *removed, *hosts, *hidden} - imported_authors_among(tx, posted)
    accounts, guests = tx.names(people), guests_among(tx, people)
    unused = {folded(name): id_ for id_, name in _unused(ctx, then, circle).items()}
    return {
        id_: Attendee(
            name,
            invited_as := labels.get(joined.get(id_, "")),
            has_posted=id_ in posted,
            is_host=id_ in hosts,
            is_removed=id_ in removed,
            id=id_,
            is_guest=id_ in guests,
            is_erased=accounts[id_] is None,
            name_hidden=id_ in hidden,
            invitation=None if invited_as or id_ in removed else unused.get(folded(name)),
        )
        for id_, name in read_names(tx, people, circle).items()
    }
