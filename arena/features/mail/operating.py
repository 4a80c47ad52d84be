"""What the operator sees of the outbox, and can do about it. It shows no address."""

from dataclasses import dataclass

from arena.core import permissions
from arena.core.context import ReadContext, WriteContext, action, view
from arena.core.json_values import timestamp
from arena.core.operations import Form, operation
from arena.errors import WrongState
from arena.features.mail import quotas
from arena.features.mail.addresses import verified_of
from arena.features.mail.outbox import FAILED, WAITING, Mail, Purpose, enqueue, retry_failed
from arena.features.mail.settings import require_mail
from arena.messages import N_, _
from arena.scaffold.scratch_queue import ScratchQueue

_LISTED = 50


@dataclass(frozen=True)
class UnsentMail:
    """`name` is whom it is for or, of an invitation, who sent it. `cause` is why the last try failed."""

    purpose: str
    name: str | None
    since: str
    tries: int
    cause: str | None


@dataclass(frozen=True)
class UnsentMails:
    """`mails` are the first fifty of this `number`."""

    number: int
    mails: list[UnsentMail]


@dataclass(frozen=True)
class Outbox:
    waiting: UnsentMails
    failed: UnsentMails


@operation()
@view
def outbox(ctx: ReadContext) -> Outbox:
    """Operator: the mail that is waiting to be sent, and what has failed for good in the last 30 days."""
    permissions.require_operator(ctx)

    def listed(queue: ScratchQueue) -> UnsentMails:
        mails = [Mail.of(row) for row in queue.due(ctx.tx, limit=_LISTED)]
        names = ctx.tx.names({each.host or each.holder for each in mails})
        return UnsentMails(
            queue.length(ctx.tx),
            [
                UnsentMail(
                    each.purpose,
                    names[each.host or each.holder],
                    timestamp(each.since),
                    each.tries,
                    each.cause,
                )
                for each in mails
            ],
        )

    return Outbox(listed(WAITING), listed(FAILED))


@operation(form=Form(N_("The test message is in the outbox. Reload to see whether it has left.")))
@action
def send_test_mail(ctx: WriteContext) -> None:
    """Operator: send a test message to your own verified address."""
    permissions.require_operator(ctx)
    require_mail()
    if not verified_of(ctx.tx, ctx.person):
        raise WrongState(_("First give a mail address, and confirm it."))
    if not quotas.TESTS_BY_OPERATOR.spend(ctx.tx, ctx.person):
        raise WrongState(_("You have sent too many test messages. Try again in an hour."))
    enqueue(ctx.tx, ctx.person, Purpose.TEST, ctx.session.language)


@operation(form=Form(N_("They are in the outbox again.")))
@action
def retry_mail(ctx: WriteContext) -> None:
    """Operator: put all the mail that has failed back into the outbox."""
    permissions.require_operator(ctx)
    retry_failed(ctx.tx)
