"""The words of each kind of mail. Links start with the server's own address, never with a request's."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from arena.core.cards.claim_cards import ClaimCard, together
from arena.core.context import Visitor
from arena.features.accounts.actions import MAILED_RESET_HOURS, issue_mailed_reset_link
from arena.features.digests.contents import digest
from arena.features.hosting import mailing
from arena.features.inbox.items import InboxItem
from arena.features.mail import addresses, outbox, subscriptions
from arena.features.mail.outbox import Mail, Purpose
from arena.features.people.posts import PlacedPost, present_text
from arena.messages import _
from arena.scaffold import Store, Writer
from arena.web import labels
from arena.web.mail.letter import Entry, Letter, Link, Section
from arena.web.rendering import address_of, excerpt, inbox_address

_QUESTION, _ANSWERED = 120, 200


class Composed(NamedTuple):
    """Without a `letter` there is nothing to send. `note` is written when the mail leaves the outbox."""

    letter: Letter | None
    note: Callable[[Writer], None] = lambda _tx: None


def compose(store: Store, mail: Mail, url: str) -> Composed:
    """In the language that is being spoken."""
    if mail.purpose == Purpose.INVITATION:
        return _invitation(store, mail, url)
    person = mail.holder
    name, verified = store.read(lambda tx: (tx.names([person])[person], addresses.verified_of(tx, person)))
    to = mail.address or (verified and verified["address"])
    if not (name and to):
        return Composed(None)
    if mail.purpose == Purpose.DIGEST and verified:
        return _digest(Visitor(store, name, mail.language, person), to, url, verified["stop"])

    def issued(issue: Callable[[Writer], str | None]) -> str | None:
        return store.write(lambda tx: issue(tx) if outbox.is_waiting(tx, mail) else None)

    if mail.purpose == Purpose.VERIFICATION:
        secret = issued(partial(addresses.issue_verification, waiting=mail))
        return Composed(_verification(to, name, f"{url}/mail/confirm/{secret}") if secret else None)
    if mail.purpose == Purpose.RESET:
        secret = issued(partial(issue_mailed_reset_link, person=person))
        return Composed(_reset(to, name, f"{url}/reset/{secret}") if secret else None)
    return Composed(_changed(to, name, url) if mail.purpose == Purpose.ADDRESS_CHANGED else _test(to, url))


def _verification(to: str, name: str, link: str) -> Letter:
    return Letter(
        to,
        _("Confirm your address for Arena"),
        _("This address was given for the account “{name}” on Arena.", name=name),
        _("The link works for a week. If this was not you, do nothing: no digest will come."),
        Link(_("Confirm this address"), link),
    )


def _reset(to: str, name: str, link: str) -> Letter:
    return Letter(
        to,
        _("Set a new password for Arena"),
        _("Someone asked for a new password for your account “{name}” on Arena.", name=name),
        _(
            "The link works once, for {hours} hours. If this was not you, do nothing: your password stays.",
            hours=MAILED_RESET_HOURS,
        ),
        Link(_("Set a new password"), link),
    )


def _changed(to: str, name: str, url: str) -> Letter:
    return Letter(
        to,
        _("Your address on Arena was changed"),
        _(
            "This is no longer the address of your account “{name}” on Arena. It gets no more mail.",
            name=name,
        ),
        _("If this was not you, change your password and the address, or tell whoever runs the server."),
        Link(_("Your account"), f"{url}/account"),
    )


def _test(to: str, url: str) -> Letter:
    return Letter(
        to,
        _("A test message from Arena"),
        _("Mail from your server has reached you."),
        _("If the link does not work from other devices, give the server its public address."),
        Link(_("Operator"), f"{url}/operator"),
    )


def _invitation(store: Store, mail: Mail, url: str) -> Composed:
    found = mailing.to_mail(Visitor(store, "[server]", mail.language), mail)
    if found is None:
        return Composed(None)
    letter = Letter(
        str(mail.address),
        _("{host} invites you: {title}", host=found.host, title=excerpt(found.title, 60)),
        _("{name}, you are invited by {host} to take part on Arena:", name=found.card.name, host=found.host),
        _(
            "Your code is {code}. Keep it to yourself: it is your way back in, on any device."
            " If you do not want to take part, do nothing.",
            code=found.card.code,
        ),
        Link(_("Open your invitation"), f"{url}/join?code={found.card.code}"),
        found.title,
    )
    return Composed(letter, partial(mailing.note_sent, invitation=mail.holder))


def _digest(me: Visitor, to: str, url: str, stop: str) -> Composed:
    at, found = me.store.clock(), digest(me)
    note = partial(subscriptions.note_digest, person=str(me.person), at=at, held=found.ids)
    if not found.ids:
        return Composed(None, note)
    more = Link(_("There is more in your inbox"), f"{url}/inbox") if found.more else None
    sections = (
        Section("inbox", _("Inbox"), [_item(item, url) for item in found.items], more),
        Section("unseen", _("Some posts that you have not seen"), [_post(each, url) for each in found.posts]),
    )
    letter = Letter(
        to,
        # It quotes nobody: a subject line would put one person's words before all others.
        _("New in your inbox on Arena") if found.items else _("New in your debates on Arena"),
        _("Here is what is new for you, {name}. Lists are shuffled for each reader.", name=me.name),
        _("You get this digest because you chose it. To reply, open a link: replies by mail are not read."),
        Link(_("Go to your debates"), f"{url}/"),
        sections=[section for section in sections if section.entries],
        stop=Link(_("Stop this digest"), f"{url}/mail/stop/{stop}"),
    )
    return Composed(letter, note)


def _item(item: InboxItem, url: str) -> Entry:
    notes = []
    if item.answered:
        notes.append(_quoting(_(labels.answered_in_inbox(item)), item.answered))
    if item.stated_by:
        linked = _("It is {names} who connected the two:", names=", ".join(item.stated_by))
        notes.append(f"{linked} {_(labels.RELATIONS[str(item.how)])}")
    if item.closes_at:
        notes.append(" ".join((_("Deadline:"), item.closes_at[:16].replace("T", " "), "UTC")))
    label = _("It has closed. See the result") if item.how == "closed" else _("Open it")
    link = Link(label, url + inbox_address(item))
    return Entry(excerpt(item.question, _QUESTION), item.author, labels.did(item), notes, item.said, link)


def _quoting(label: str, words: str) -> str:
    return f"{label} “{excerpt(words, _ANSWERED)}”"


def _post(placed: PlacedPost, url: str) -> Entry:
    lead, answered = placed.post.lead, placed.answered
    did, notes = placed.side or "", []
    if answered:
        did = _(labels.stance(lead.filed_as, None if lead.kind_by_machine else lead.kind))
    if isinstance(answered, ClaimCard):
        notes.append(_quoting(_("In reply to"), together(answered.wordings)))
    link = Link(_("Open it"), url + address_of(lead.id))
    return Entry(
        excerpt(placed.question, _QUESTION), lead.author, did, notes, present_text(placed.post), link
    )
