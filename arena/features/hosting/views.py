"""What only hosts see: invitations, who has taken part, and reports. Never who has voted."""

from dataclasses import dataclass

from arena.core import permissions
from arena.core.access import with_subtopics
from arena.core.context import ReadContext, view
from arena.core.lookup import find, hosts_of
from arena.core.operations import operation
from arena.core.vocabulary import YES, Aspect, Invitation, Thing
from arena.core.words import read_latest_words, read_names
from arena.features.hosting.invitations import CODE_TOPIC, invitation_with, readable_code
from arena.features.importing.authors import imported_authors_among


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


@dataclass(frozen=True)
class Welcome:
    debate: str
    question: str
    name: str | None


@operation()
@view
def invitations(ctx: ReadContext, debate: str) -> Invitations:
    """Host: the join code and the unused invitations, by name."""
    return _invitations(ctx, _hosted_root(ctx, debate))


@operation()
@view
def attendance(ctx: ReadContext, debate: str) -> Attendance:
    """Host: who has joined and who has posted, in this debate or its subtopics, by name."""
    tx, root = ctx.tx, _hosted_root(ctx, debate)
    posted = {person for scope in with_subtopics(tx, {root}) for person in tx.makers_of(Thing.CLAIM, scope)}
    joined = {mark.key: mark.data["invitation"] for mark in tx.marks_in(root, Aspect.MEMBER, [YES])}
    removed = {mark.key for mark in tx.marks_in(root, Aspect.REMOVED, [YES])}
    hosts = set(hosts_of(tx, root))
    labels = {id_: words.text for id_, words in read_latest_words(tx, set(joined.values())).items()}
    names = read_names(tx, {*posted, *joined, *removed, *hosts} - imported_authors_among(tx, posted))
    people = [
        Attendee(names[id_], labels.get(joined.get(id_, "")), id_ in posted, id_ in hosts, id_ in removed)
        for id_ in names
    ]
    waiting = [str(invitation.name) for invitation in _invitations(ctx, root).unused]
    return Attendance(sorted(people, key=lambda person: person.name.casefold()), waiting)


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


def _invitations(ctx: ReadContext, root: str) -> Invitations:
    codes = {
        data["invitation"]: readable_code(code) for code, data in ctx.tx.all_scratch(root, CODE_TOPIC).items()
    }
    labels = read_latest_words(ctx.tx, codes)
    personal = {mark.subject for mark in ctx.tx.marks_in(root, Aspect.INVITATION, [Invitation.PERSONAL])}
    unused = [InvitationCard(id_, labels[id_].text, code) for id_, code in codes.items() if id_ in personal]
    shared = (InvitationCard(id_, None, code) for id_, code in codes.items() if id_ not in personal)
    return Invitations(next(shared, None), sorted(unused, key=lambda card: str(card.name).casefold()))
