"""What an author can say about their own claim, other than its wording."""

from arena.core import limits
from arena.core.context import WriteContext, action
from arena.core.lookup import is_set
from arena.core.operations import Command, Group, Parameter, operation
from arena.core.permissions import own_claim, require_post
from arena.core.vocabulary import NO, YES, Aspect, Kind
from arena.errors import WrongState
from arena.messages import N_, _


@operation(
    Command(
        "kind", Group.CLAIMS, N_("Change your claim's kind."), kind=Parameter(N_("the new kind"), values=Kind)
    )
)
@action
def set_kind(ctx: WriteContext, claim: str, kind: str) -> str:
    """Say what kind of claim yours is, whatever the secretary proposed."""
    found = own_claim(ctx, claim)
    ctx.log_on("kind_set", found)
    ctx.tx.add_mark(found, Aspect.KIND, limits.one_of(kind, Kind))
    return claim


@operation(Command("position", Group.CLAIMS, N_("Offer your claim as an answer to the question.")))
@action
def offer_position(ctx: WriteContext, claim: str, *, undo: bool = False) -> str:
    """Offer your claim as an answer to the debate's question."""
    require_post(own_claim(ctx, claim))
    return _set(ctx, claim, Aspect.POSITION, "position_retracted" if undo else "position_offered", undo)


@operation(Command("withdraw", Group.CLAIMS, N_("Mark your claim as no longer held.")))
@action
def withdraw(ctx: WriteContext, claim: str, *, undo: bool = False) -> str:
    """Mark your claim as no longer held. It stays readable."""
    return _set(ctx, claim, Aspect.WITHDRAWN, "claim_held_again" if undo else "claim_withdrawn", undo)


def _set(ctx: WriteContext, claim: str, aspect: Aspect, event: str, undo: bool) -> str:
    found = own_claim(ctx, claim)
    if is_set(ctx.tx, claim, aspect) != bool(undo):
        raise WrongState(_("That is already so."), claim)
    ctx.log_on(event, found)
    ctx.tx.add_mark(found, aspect, NO if undo else YES)
    return claim
