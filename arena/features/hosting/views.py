"""What only hosts see: invitations, who has taken part, and reports. Never who has voted."""

from dataclasses import dataclass

from arena.core import permissions
from arena.core.access import with_subtopics
from arena.core.context import ReadContext, view
from arena.core.lookup import find, hosts_of
from arena.core.names import read_names
from arena.core.operations import operation
from arena.core.paging import Pager
from arena.core.vocabulary import YES, Aspect, Invitation, Thing
from arena.core.words import read_latest_words
from arena.features.hosting.invitations import CODE_TOPIC, invitation_with, readable_code
from arena.features.importing.authors import imported_authors_among
from arena.scaffold import Reader


@dataclass(frozen=True)
class InvitationCard:
    """An invitation that still works. The join code is the one without a `name`."""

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
    """`invited_as` is the name on their personal invitation, if they had one."""

    name: str
    invited_as: str | None
    has_posted: bool
    is_host: bool
    is_removed: bool


@dataclass(frozen=True)
class Attendance:
    """Taking part means publishing something. Whether someone has voted is secret."""

    people: list[Attendee]
    not_joined: list[str]
    next: str | None


@dataclass(frozen=True)
class Welcome:
    debate: str
    question: str
    name: str | None


@operation()
@view
def invitations(
    ctx: ReadContext, debate: str, *, limit: int | None = None, after: str | None = None
) -> Invitations:
    """Host: the join code and the unused invitations, by name."""
    root = _hosted_root(ctx, debate)
    with Pager(ctx, limit, after) as pager:
        ids, cursor = pager.page(f"invitations {root}", lambda then: list(_unused(ctx, then, root)))
    codes, labels = ctx.tx.all_scratch(root, CODE_TOPIC), read_latest_words(ctx.tx, ids)
    personal = {data["invitation"]: readable_code(code) for code, data in codes.items() if not data["shared"]}
    shared = (
        InvitationCard(d["invitation"], None, readable_code(code)) for code, d in codes.items() if d["shared"]
    )
    unused = [InvitationCard(id_, labels[id_].text, personal[id_]) for id_ in ids if id_ in personal]
    return Invitations(next(shared, None), unused, cursor)


@operation()
@view
def attendance(
    ctx: ReadContext, debate: str, *, limit: int | None = None, after: str | None = None
) -> Attendance:
    """Host: who has joined and who has posted, in this debate or its subtopics, by name."""
    root = _hosted_root(ctx, debate)
    waiting: dict[str, str] = {}
    people: dict[str, Attendee] = {}

    def in_order(then: Reader) -> list[str]:
        waiting.update(_unused(ctx, then, root))
        people.update(_attendees(ctx, then, root))
        by_name = sorted((each.has_posted, each.name.casefold(), id_) for id_, each in people.items())
        return [*waiting, *(id_ for _posted, _name, id_ in by_name)]

    with Pager(ctx, limit, after) as pager:
        ids, cursor = pager.page(f"attendance {root}", in_order)
    shown = sorted((people[id_] for id_ in ids if id_ in people), key=lambda person: person.name.casefold())
    return Attendance(shown, [waiting[id_] for id_ in ids if id_ in waiting], cursor)


@operation()
@view
def welcome(ctx: ReadContext, code: str) -> Welcome:
    """What an invitation is to, for whoever has its code."""
    invitation = invitation_with(ctx, code)
    words = read_latest_words(ctx.tx, [invitation.scope, invitation.id])
    label = words.get(invitation.id)
    return Welcome(
        invitation.scope, words[invitation.scope].text, None if not label or label.withheld else label.text
    )


def _hosted_root(ctx: ReadContext, debate: str) -> str:
    find(ctx, debate, Thing.DEBATE)
    return permissions.require_head_host(ctx, debate)


def _unused(ctx: ReadContext, then: Reader, root: str) -> dict[str, str]:
    """The personal invitations that still work, each with its name, in the order of those."""
    unused = [mark.subject for mark in then.marks_in(root, Aspect.INVITATION, [Invitation.PERSONAL])]
    labels = read_latest_words(ctx.tx, unused)
    by_name = sorted((label.text.casefold(), id_) for id_, label in labels.items())
    return {id_: labels[id_].text for _name, id_ in by_name}


def _attendees(ctx: ReadContext, then: Reader, root: str) -> dict[str, Attendee]:
    posted = {
        person for scope in with_subtopics(then, {root}) for person in then.makers_of(Thing.CLAIM, scope)
    }
    joined = {mark.key: mark.data["invitation"] for mark in then.marks_in(root, Aspect.MEMBER, [YES])}
    removed = {mark.key for mark in then.marks_in(root, Aspect.REMOVED, [YES])}
    hosts = set(hosts_of(then, root))
    labels = {id_: words.text for id_, words in read_latest_words(ctx.tx, set(joined.values())).items()}
    names = read_names(
        ctx.tx, {*posted, *joined, *removed, *hosts} - imported_authors_among(ctx.tx, posted), root
    )
    return {
        id_: Attendee(name, labels.get(joined.get(id_, "")), id_ in posted, id_ in hosts, id_ in removed)
        for id_, name in names.items()
    }
