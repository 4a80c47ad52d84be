"""Taking a sealed post back before its round is revealed."""

from arena.core import permissions
from arena.core.context import WriteContext, snapshot_action
from arena.core.operations import OPENS_RESULT, Command, Group, operation
from arena.core.rounds import round_in
from arena.core.vocabulary import Aspect, DraftState
from arena.errors import WrongState
from arena.features.posting.draft_state import LAYOUT_TOPIC, Draft, own_draft, own_utterance, shown
from arena.messages import N_, _
from arena.scaffold import Artifact


@operation(
    Command("unseal", Group.DRAFTS, N_("Take a sealed post back. It becomes a draft again.")), OPENS_RESULT
)
@snapshot_action
def unseal(ctx: WriteContext, draft: str) -> Draft:
    """Take your sealed post back before the reveal. It is a private draft again, in the same pieces."""
    utterance = own_utterance(ctx, draft)
    permissions.guard_post(ctx, utterance.scope)
    endings = {ending.value: ending for ending in ctx.tx.marks([draft], Aspect.ENDING)}
    seal = endings.get(DraftState.SEALED)
    if DraftState.CONFIRMED in endings or (seal and not _is_open(ctx, seal.data["round"])):
        raise WrongState(_("That post is already public."), draft)
    if seal is None:
        raise WrongState(_("That post is not sealed."), draft)
    return_to_drafts(ctx, utterance)
    ctx.tx.keep_scratch(ctx.person, LAYOUT_TOPIC, [draft], seal.data["layout"])
    return shown(ctx, own_draft(ctx, draft))


def _is_open(ctx: WriteContext, round_: str) -> bool:
    return round_in(ctx, ctx.tx.artifacts([round_])[round_].scope) is not None


def return_to_drafts(ctx: WriteContext, utterance: Artifact) -> None:
    ctx.log("post_unsealed", utterance.id, None)
    ctx.tx.add_mark(utterance, Aspect.ENDING, DraftState.WAITING)
