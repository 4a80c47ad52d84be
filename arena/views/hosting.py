"""What only hosts see: invitations, who has taken part, and reports. Never who has voted."""

from dataclasses import dataclass

from arena.discussion import permissions
from arena.discussion.access import with_subtopics
from arena.discussion.importing.provenance import source_of
from arena.discussion.importing.strangers import strangers_among
from arena.discussion.invitations import CODE_TOPIC, invitation_with, readable_code
from arena.discussion.lookup import find, hosts_of, those_set
from arena.discussion.session import Look, view
from arena.discussion.vocabulary import YES, Aspect, Invitation, Thing
from arena.discussion.words import read_names, read_sole_words
from arena.views.claim_cards import current_wordings, order_for, together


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
class ReportCard:
    id: str
    target: str
    shown_on: str
    text: str
    author: str | None
    imported: str | None
    reported_by: str
    reason: str


@dataclass(frozen=True)
class Reports:
    reports: list[ReportCard]


@dataclass(frozen=True)
class Welcome:
    debate: str
    question: str
    name: str | None


@view
def invitations(look: Look, debate: str) -> Invitations:
    """Host: the join code and the unused invitations, by name."""
    return _invitations(look, _hosted_root(look, debate))


@view
def attendance(look: Look, debate: str) -> Attendance:
    """Host: who has joined and who has posted, in this debate or its subtopics, by name."""
    tx, root = look.tx, _hosted_root(look, debate)
    posted = {person for scope in with_subtopics(tx, {root}) for person in tx.makers_of(Thing.CLAIM, scope)}
    joined = {mark.key: mark.data["invitation"] for mark in tx.marks_in(root, Aspect.MEMBER, [YES])}
    removed = {mark.key for mark in tx.marks_in(root, Aspect.REMOVED, [YES])}
    hosts = set(hosts_of(tx, root))
    labels = {id_: words.text for id_, words in read_sole_words(tx, set(joined.values())).items()}
    names = read_names(tx, {*posted, *joined, *removed, *hosts} - strangers_among(tx, posted))
    people = [
        Attendee(names[id_], labels.get(joined.get(id_, "")), id_ in posted, id_ in hosts, id_ in removed)
        for id_ in names
    ]
    waiting = [str(invitation.name) for invitation in _invitations(look, root).unused]
    return Attendance(sorted(people, key=lambda person: person.name.casefold()), waiting)


@view
def reports(look: Look, debate: str) -> Reports:
    """Host: the reports that wait for a decision, in fair order."""
    tx, root = look.tx, _hosted_root(look, debate)
    made = [each for scope in with_subtopics(tx, {root}) for each in tx.members(Thing.REPORT, scope=scope)]
    dismissed = {mark.subject for mark in tx.marks([each.id for each in made], Aspect.DECISION)}
    concealed = those_set(tx, {str(each.parent) for each in made}, Aspect.CONCEALED)
    waiting = [each for each in made if each.id not in dismissed and each.parent not in concealed]
    targets = tx.artifacts({str(each.parent) for each in waiting})
    wordings, reasons = current_wordings(look, targets), read_sole_words(tx, [each.id for each in waiting])
    names = read_names(
        tx, [*(each.agent for each in waiting), *(target.agent for target in targets.values())]
    )
    cards = []
    for each in order_for(look).arrange(f"reports {root}", waiting, lambda each: (each.agent, each.id)):
        target = targets[str(each.parent)]
        has_a_page = target.type in (Thing.CLAIM, Thing.RELATION, Thing.POLL, Thing.DEBATE)
        cards.append(
            ReportCard(
                each.id,
                target.id,
                target.id if has_a_page else str(target.parent),
                together(wordings.get(target.id, [])),
                names.get(target.agent or ""),
                source_of(target),
                names[str(each.agent)],
                reasons[each.id].text,
            )
        )
    return Reports(cards)


@view
def welcome(look: Look, code: str) -> Welcome:
    """What an invitation is to, for whoever has its code."""
    invitation = invitation_with(look, code)
    words = read_sole_words(look.tx, [invitation.scope, invitation.id])
    label = words.get(invitation.id)
    return Welcome(
        invitation.scope, words[invitation.scope].text, None if not label or label.withheld else label.text
    )


def _hosted_root(look: Look, debate: str) -> str:
    find(look, debate, Thing.DEBATE)
    return permissions.require_head_host(look, debate)


def _invitations(look: Look, root: str) -> Invitations:
    codes = {
        data["invitation"]: readable_code(code)
        for code, data in look.tx.all_scratch(root, CODE_TOPIC).items()
    }
    labels = read_sole_words(look.tx, codes)
    personal = {mark.subject for mark in look.tx.marks_in(root, Aspect.INVITATION, [Invitation.PERSONAL])}
    unused = [InvitationCard(id_, labels[id_].text, code) for id_, code in codes.items() if id_ in personal]
    shared = (InvitationCard(id_, None, code) for id_, code in codes.items() if id_ not in personal)
    return Invitations(next(shared, None), sorted(unused, key=lambda card: str(card.name).casefold()))
