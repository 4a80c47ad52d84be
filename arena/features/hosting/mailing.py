"""Personal invitations by mail. An address is kept only until its mail has left, and is shown to nobody."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from arena.core import limits, permissions
from arena.core.context import ReadContext, WriteContext, action, view
from arena.core.lookup import is_set, looks_like_id
from arena.core.names import read_names
from arena.core.operations import Form, operation
from arena.core.terms import folded
from arena.core.vocabulary import Aspect
from arena.core.words import read_latest_words
from arena.errors import InvalidInput, WrongState
from arena.features.hosting.codes import unused_codes
from arena.features.hosting.invitations import make_invitations
from arena.features.hosting.views import InvitationCard, unused_cards
from arena.features.mail import outbox, quotas
from arena.features.mail.settings import require_mail
from arena.features.mail.syntax import checked_address, mailbox_key
from arena.messages import N_, _
from arena.scaffold import Writer

_TOPIC, _SENT = "mail", "sent"


@dataclass(frozen=True)
class MailedInvitation:
    """`title` is the debate's question, or the group's name."""

    card: InvitationCard
    host: str
    title: str


@operation(form=Form(N_("The invitations are on their way.")))
@action
def invite_by_mail(ctx: WriteContext, debate: str, addresses: Mapping[str, str]) -> list[str]:
    """Host: send each name a personal invitation at its address. Returns the invitations.

    An unused invitation is sent again, if its name or its id is given. A name with an empty address gets one
    to print.
    """
    circle = permissions.hosted_circle(ctx, debate)
    require_mail()
    given = [
        (limits.checked_name(name), None if address == "" else checked_address(address))
        for name, address in limits.checked_mapping(addresses).items()
    ]
    _spend_quotas(ctx, [address for _name, address in given if address])
    # A guest's new slip opens their account, so it is never sent to someone who merely has their name.
    personal = [id_ for id_, code in unused_codes(ctx.tx, circle.id).items() if not code.shared]
    unused = {folded(label.text): id_ for id_, label in read_latest_words(ctx.tx, personal).items()}
    unused |= {id_: id_ for id_ in personal}
    # Popped, so that a name which is given twice is refused as it is by `invite`.
    found = [unused.pop(folded(name), None) for name, _address in given]
    new = [name for (name, _address), id_ in zip(given, found, strict=True) if id_ is None]
    if any(map(looks_like_id, new)):
        raise WrongState(_("That invitation has already been used or withdrawn."))
    made = iter(make_invitations(ctx, circle, new) if new else ())
    invitations = [id_ or next(made) for id_ in found]
    for invitation, (_name, address) in zip(invitations, given, strict=True):
        if address:
            language = ctx.session.language
            outbox.enqueue(ctx.tx, invitation, outbox.Purpose.INVITATION, language, address, ctx.person)
    return invitations


def _spend_quotas(ctx: WriteContext, addresses: list[str]) -> None:
    if not addresses:
        raise InvalidInput(_("Give at least one address."))
    if not quotas.INVITATIONS_BY_HOST.spend(ctx.tx, ctx.person, len(addresses)):
        raise WrongState(
            _(
                "A host can mail {most:,} invitations a day. Print the rest, or send them tomorrow.",
                most=quotas.INVITATIONS_BY_HOST.most,
            )
        )
    if not quotas.INVITATIONS_BY_ALL.spend(ctx.tx, "", len(addresses)):
        raise WrongState(
            _("This server has mailed all the invitations that it may today. Try again tomorrow.")
        )
    for address in addresses:
        if not quotas.INVITATIONS_TO_ADDRESS.spend(ctx.tx, mailbox_key(address)):
            raise WrongState(
                _("{address} would get too many invitations today. Leave it out for now.", address=address)
            )


@view
def to_mail(ctx: ReadContext, mail: outbox.Mail) -> MailedInvitation | None:
    """None once the invitation is used or withdrawn, or its sender is no longer a host."""
    tx, host = ctx.tx, str(mail.host)
    circle = tx.artifacts([mail.holder])[mail.holder].scope
    card = unused_cards(ctx, circle, only=mail.holder).get(mail.holder)
    if not (card and is_set(tx, circle, Aspect.HOST, host) and tx.names([host])[host]):
        return None
    title = read_latest_words(tx, [circle])[circle].text
    return MailedInvitation(card, read_names(tx, [host], circle)[host], title)


def note_sent(tx: Writer, invitation: str) -> None:
    tx.keep_scratch(invitation, _TOPIC, [_SENT], {})


@view
def mail_states(ctx: ReadContext, invitations: Collection[str]) -> dict[str, str]:
    """Of those that were to be mailed: "waiting", "failed" or "sent"."""
    states = dict.fromkeys(ctx.tx.holders_among(invitations, _TOPIC, _SENT), "sent")
    for state, queue in (("waiting", outbox.WAITING), ("failed", outbox.FAILED)):
        states |= {mail.holder: state for mail in outbox.mails_in(ctx.tx, queue, *invitations)}
    return states
