"""What a host does with a round. Each excludes posts first, and then needs no more than a snapshot."""

from arena.core import permissions
from arena.core.closing import checked_deadline
from arena.core.context import WriteContext, snapshot_action
from arena.core.lookup import find
from arena.core.operations import Command, Form, Group, Parameter, operation
from arena.core.rounds import round_in, round_over, unrevealed
from arena.core.vocabulary import Aspect, RoundState, Thing
from arena.errors import WrongState
from arena.features.rounds.revealing import reveal
from arena.messages import N_, _
from arena.scaffold import Artifact

_AT = Parameter(N_("when to reveal the posts, such as 2030-05-01T17:00+08:00"), metavar="TIME")
_NO_ROUND = N_("No round is open in this debate. Its posts may have been revealed already.")


@operation(
    Command(
        "round",
        Group.DEBATES,
        N_("Seal new posts until they are revealed together (host)."),
        done=N_("Round opened. New posts stay sealed until its time, or: arena reveal DEBATE"),
        at=_AT,
    ),
    Form(N_("The round is open. New posts stay sealed.")),
)
@snapshot_action
def open_round(ctx: WriteContext, debate: str, *, at: str | None = None) -> str:
    """Host: seal new posts, here and in subtopics, from everyone but their authors. Returns the round.

    They are published together `at` an ISO 8601 time with its offset, or when a host reveals them.
    """
    found = _hosted(ctx, debate)
    permissions.require_open(ctx, debate)
    if current := round_over(ctx, debate):
        raise WrongState(_("A round is already open. Reveal its posts first."), current.debate)
    if overdue := unrevealed(ctx.tx, debate):
        reveal(ctx, overdue)
    round_ = ctx.new_id(Thing.ROUND)
    ctx.log("round_opened", round_, debate)
    ctx.tx.add_artifact(round_, Thing.ROUND, debate, parent=debate)
    _set_time(ctx, found, round_, at)
    return round_


@operation(
    Command(
        "reveal-time",
        Group.DEBATES,
        N_("Change when a round's posts are revealed (host)."),
        at=_AT,
    )
)
@snapshot_action
def set_reveal_time(ctx: WriteContext, debate: str, *, at: str | None = None) -> str:
    """Host: move the reveal to another time. Without one, it waits for a host. Returns the round."""
    found, current = _hosted(ctx, debate), round_in(ctx, debate)
    if current is None:
        raise WrongState(_(_NO_ROUND), debate)
    ctx.log("round_time_set", current.id, debate)
    _set_time(ctx, found, current.id, at)
    return current.id


@operation(
    Command(
        "reveal",
        Group.DEBATES,
        N_("Publish a round's sealed posts, all at once (host)."),
        done=N_("The round's posts are revealed."),
    ),
    Form(N_("The round's posts are revealed.")),
)
@snapshot_action
def reveal_round(ctx: WriteContext, debate: str) -> str:
    """Host: end the round, and publish each sealed post in its author's name. Returns the round.

    A closed debate's round can be revealed too. A post whose author has been removed stays their draft.
    """
    _hosted(ctx, debate)
    mark = unrevealed(ctx.tx, debate)
    if mark is None:
        raise WrongState(_(_NO_ROUND), debate)
    reveal(ctx, mark)
    return str(mark.data["round"])


def _hosted(ctx: WriteContext, debate: str) -> Artifact:
    found = find(ctx, debate, Thing.DEBATE)
    permissions.require_head_host(ctx, debate)
    permissions.exclude_posts(ctx, debate)
    return found


def _set_time(ctx: WriteContext, debate: Artifact, round_: str, at: str | None) -> None:
    time = None if at is None else checked_deadline(at, ctx.tx.now)
    state = RoundState.OPEN if time is None else RoundState.TIMED
    ctx.tx.add_mark(debate, Aspect.ROUND, state, data={"round": round_, "at": time})
