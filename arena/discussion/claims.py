"""What an author can say about their own claim, other than its wording."""

from arena.discussion import limits, permissions
from arena.discussion.lookup import find, is_set
from arena.discussion.session import Act, action
from arena.discussion.vocabulary import NO, YES, Aspect, Kind, Thing
from arena.errors import WrongState
from arena.messages import _
from arena.scaffold import Artifact


@action
def set_kind(act: Act, claim: str, kind: str) -> str:
    """Say what kind of claim yours is, whatever the secretary proposed."""
    found = own_claim(act, claim)
    act.log_on("kind_set", found)
    act.tx.add_mark(found, Aspect.KIND, limits.one_of(kind, Kind))
    return claim


@action
def offer_position(act: Act, claim: str, *, undo: bool = False) -> str:
    """Offer your claim as an answer to the debate's question."""
    return _set(act, claim, Aspect.POSITION, "position_retracted" if undo else "position_offered", undo)


@action
def withdraw(act: Act, claim: str, *, undo: bool = False) -> str:
    """Mark your claim as no longer held. It stays readable."""
    return _set(act, claim, Aspect.WITHDRAWN, "claim_held_again" if undo else "claim_withdrawn", undo)


def own_claim(act: Act, claim: str) -> Artifact:
    found = find(act, claim, Thing.CLAIM)
    permissions.require_author(act, found)
    permissions.require_open(act, found.scope)
    return found


def _set(act: Act, claim: str, aspect: Aspect, event: str, undo: bool) -> str:
    found = own_claim(act, claim)
    if is_set(act.tx, claim, aspect) != bool(undo):
        raise WrongState(_("That is already so for the claim {id}.", id=claim))
    act.log_on(event, found)
    act.tx.add_mark(found, aspect, NO if undo else YES)
    return claim
