"""The operator's settings: who may sign up, who may ask, and how often costly reads are served.

They are working state in the store, so every server on it agrees. Operators may always sign up and ask.
"""

from dataclasses import dataclass
from enum import StrEnum

from arena.core import limits, permissions
from arena.core.context import ReadContext, WriteContext, action, view
from arena.core.operations import Command, Group, Parameter, operation
from arena.errors import InvalidInput, NotAllowed, NotFound
from arena.features.operating.operators import ACCOUNT, holders_of, one_named
from arena.messages import N_, _
from arena.scaffold import Reader

READS_PER_PERSON, READS_PER_ADDRESS, READS_SECONDS = 100, 2_000, 600
MAY_ASK = "may ask"

_MOST_READS = 1_000_000
_SERVER, _TOPIC = "", "policy"


class SigningUp(StrEnum):
    ANYONE = "anyone"
    INVITED = "invited"


class Asking(StrEnum):
    ANYONE = "anyone"
    ACCOUNTS = "accounts"
    NAMED = "named"


@dataclass(frozen=True)
class Policy:
    """`named` are the people whom an operator has allowed to ask. The limits are for ten minutes."""

    sign_up: str
    ask: str
    named: list[str]
    reads_per_person: int
    reads_per_address: int


@dataclass(frozen=True)
class Barred:
    """Why this person may not do each thing, and what to do instead. None where they may."""

    sign_up: str | None = None
    ask: str | None = None


@operation(Command("policy", Group.SERVER, N_("Show who may sign up and ask, and the limits (operator).")))
@view
def policy(ctx: ReadContext) -> Policy:
    """Operator: who may sign up and ask on this store's servers, and the limits on costly reads."""
    permissions.require_operator(ctx)
    chosen, (per_person, per_address) = _chosen(ctx.tx), chosen_limits(ctx)
    return Policy(
        chosen.get("sign_up", SigningUp.ANYONE.value),
        chosen.get("ask", Asking.ANYONE.value),
        list(holders_of(ctx.tx, MAY_ASK).values()),
        per_person or READS_PER_PERSON,
        per_address or READS_PER_ADDRESS,
    )


@operation(
    Command(
        "set-policy",
        Group.SERVER,
        N_("Set who may sign up and ask, and the limits (operator)."),
        sign_up=Parameter(N_("who may take a name in the web app"), metavar="WHO", values=SigningUp),
        ask=Parameter(N_("who may ask, import or make a group there"), metavar="WHO", values=Asking),
        reads_per_person=Parameter(N_("costly reads for one person in ten minutes"), metavar="N"),
        reads_per_address=Parameter(N_("costly reads from one address in ten minutes"), metavar="N"),
    )
)
@action
def set_policy(
    ctx: WriteContext,
    *,
    sign_up: str | None = None,
    ask: str | None = None,
    reads_per_person: int | None = None,
    reads_per_address: int | None = None,
) -> Policy:
    """Operator: change the settings that are given, and leave the rest.

    `sign_up` is "anyone", or "invited" for those with an invitation or a join code. `ask` is "anyone",
    "accounts" for those with a password, or "named" for those given to `allow_asking`.
    """
    permissions.require_operator(ctx)
    given = {
        "sign_up": None if sign_up is None else limits.one_of(sign_up, SigningUp),
        "ask": None if ask is None else limits.one_of(ask, Asking),
        "reads_per_person": _checked_limit(reads_per_person),
        "reads_per_address": _checked_limit(reads_per_address),
    }
    if not any(given.values()):
        raise InvalidInput(_("Give at least one setting."))
    for key, value in given.items():
        if value:
            ctx.tx.keep_scratch(_SERVER, _TOPIC, [key], {"value": str(value)})
    return policy(ctx)


@operation(Command("allow-asking", Group.SERVER, N_("Name someone who may ask (operator).")))
@action
def allow_asking(ctx: WriteContext, name: str, *, undo: bool = False) -> Policy:
    """Operator: let someone ask, import and make groups, whoever else may."""
    permissions.require_operator(ctx)
    person = one_named(ctx.tx, name)
    if not undo:
        ctx.tx.keep_scratch(person, ACCOUNT, [MAY_ASK], {})
    elif person in holders_of(ctx.tx, MAY_ASK):
        ctx.tx.drop_scratch(person, ACCOUNT, MAY_ASK)
    else:
        raise NotFound(_("{name} is not among those named.", name=name))
    return policy(ctx)


def require_may_sign_up(ctx: ReadContext) -> None:
    """For taking a name without an invitation, a join code or an operator's link."""
    if why := barred(ctx).sign_up:
        raise NotAllowed(why)


def require_may_ask(ctx: ReadContext) -> None:
    """For whatever makes someone the host of a new debate or group. A subtopic is neither."""
    if why := barred(ctx).ask:
        raise NotAllowed(why)


@view
def barred(ctx: ReadContext) -> Barred:
    if ctx.session.is_operator:
        return Barred()
    chosen, sign_up = _chosen(ctx.tx), None
    if chosen.get("sign_up") == SigningUp.INVITED:
        sign_up = _("New people come in by an invitation or a join code here. Ask a host for one.")
    return Barred(sign_up, _why_not_ask(ctx, chosen.get("ask", Asking.ANYONE)))


@view
def chosen_limits(ctx: ReadContext) -> tuple[int | None, int | None]:
    """For a person and for an address. None where the operator has left the default."""
    chosen = _chosen(ctx.tx)
    person, address = (chosen.get(key) for key in ("reads_per_person", "reads_per_address"))
    return int(person) if person else None, int(address) if address else None


def _why_not_ask(ctx: ReadContext, who: str) -> str | None:
    if who == Asking.ANYONE:
        return None
    account = ctx.tx.all_scratch(ctx.me, ACCOUNT) if ctx.me else {}
    if MAY_ASK in account or (who == Asking.ACCOUNTS and "password" in account):
        return None
    if who == Asking.ACCOUNTS:
        return _(
            "Only people with a password can start a debate or a group here."
            " Sign in, or set one on your account's page."
        )
    return _(
        "Only people whom the operator has named can start a debate or a group here."
        " Ask whoever runs this server."
    )


def _chosen(tx: Reader) -> dict[str, str]:
    return {key: data["value"] for key, data in tx.all_scratch(_SERVER, _TOPIC).items()}


def _checked_limit(reads: int | None) -> int | None:
    if reads is not None and not (limits.is_whole_number(reads) and 1 <= reads <= _MOST_READS):
        raise InvalidInput(_("A limit is a whole number from 1 to {most:,}.", most=_MOST_READS))
    return reads
