"""Whether a person lets their confirmed cuts be exported as samples. Until they say so, they do not."""

from arena.core.context import WriteContext, action
from arena.core.operations import operation
from arena.core.permissions import require_whole_account
from arena.core.vocabulary import Thing
from arena.scaffold import Reader


@operation()
@action
def allow_samples(ctx: WriteContext) -> None:
    """Let exports take what you have published, and what you publish later."""
    _record(ctx, allowed=True)


@operation()
@action
def deny_samples(ctx: WriteContext) -> None:
    """Keep all your texts out of later exports."""
    _record(ctx, allowed=False)


def people_allowing_samples(tx: Reader) -> set[str]:
    """Those whose latest choice is yes. An erased person could no longer take it back, so theirs lapses."""
    latest = {str(choice.agent): choice.id for choice in tx.members(Thing.CONSENT)}
    choices, names = tx.artifacts(list(latest.values())), tx.names(list(latest))
    return {person for person, id_ in latest.items() if choices[id_].data["allowed"] and names[person]}


def _record(ctx: WriteContext, *, allowed: bool) -> None:
    require_whole_account(ctx)
    id_ = ctx.new_id(Thing.CONSENT)
    ctx.log("samples_allowed" if allowed else "samples_denied", id_, None)
    # The choice belongs to no debate, so it is its own scope.
    ctx.tx.add_artifact(id_, Thing.CONSENT, id_, data={"allowed": allowed})
