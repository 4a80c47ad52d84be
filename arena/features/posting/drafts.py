"""What an author can do to a draft short of answering it."""

from dataclasses import replace

from arena.core import limits, permissions
from arena.core.context import WriteContext, snapshot_action
from arena.core.operations import OPENS_RESULT, Command, Form, Group, Parameter, Then, operation
from arena.core.vocabulary import Aspect, DraftState, Link
from arena.errors import InvalidInput, WrongState
from arena.features.posting.draft_state import LAYOUT_TOPIC, Draft, OpenDraft, own_draft, shown, state_of
from arena.features.posting.layout import REJECTED, Layout, offset_of
from arena.messages import N_, _

_EDIT = Form("", Then.SHOW_DRAFT)
_MOST_TO_UNDO = 20


@operation(
    Command(
        "join",
        Group.DRAFTS,
        N_("Join a piece with the next."),
        omits=["version"],
        piece=N_("the first piece's number"),
    ),
    _EDIT,
)
@snapshot_action
def join(ctx: WriteContext, draft: str, piece: int, *, version: str | None = None) -> Draft:
    """Join a piece, counted from 1, with the one after it. A `version` that is not the draft's is refused."""
    found = _editable(ctx, draft, version=version)
    if not limits.is_whole_number(piece) or piece not in range(1, len(found.layout.pieces)):
        raise InvalidInput(_("The draft has no piece {number} with another after it.", number=piece))
    return _keep(ctx, found, found.layout.joined(found.text, piece - 1))


@operation(
    Command(
        "cut",
        Group.DRAFTS,
        N_("Cut a piece in two."),
        omits=["version"],
        before=Parameter(N_("the words with which the second piece starts"), name="WORDS"),
    ),
    replace(_EDIT, requires={"before": N_("Choose where to cut.")}),
)
@snapshot_action
def cut(ctx: WriteContext, draft: str, before: str | int, *, version: str | None = None) -> Draft:
    """Cut a piece in two, just before some words or an offset in the draft's text."""
    found = _editable(ctx, draft, version=version)
    if not isinstance(before, int):
        before = offset_of(found.text, limits.checked_utterance(before))
    return _keep(ctx, found, found.layout.cut(found.text, before))


@operation(
    Command(
        "unlink",
        Group.DRAFTS,
        N_("Reject or change a link in a draft."),
        omits=["version"],
        link=N_("the link's number"),
        kind=Parameter(N_("give it this kind instead of rejecting it"), values=Link),
    ),
    _EDIT,
)
@snapshot_action
def overrule_draft_link(
    ctx: WriteContext, draft: str, link: int, kind: str | None = None, *, version: str | None = None
) -> Draft:
    """Reject one of the secretary's links, counted from 1, or give it another kind."""
    found = _editable(ctx, draft, version=version)
    if not limits.is_whole_number(link) or link not in range(1, len(found.layout.links) + 1):
        raise InvalidInput(_("The draft has no connection {number}.", number=link))
    instead = REJECTED if kind is None else limits.one_of(kind, Link)
    return _keep(ctx, found, found.layout.with_link_overruled(link - 1, instead))


@operation(
    Command(
        "lead",
        Group.DRAFTS,
        N_("Choose the piece that takes what you say of the whole post."),
        omits=["version"],
        piece=N_("the piece's number"),
    ),
    _EDIT,
)
@snapshot_action
def move_lead(ctx: WriteContext, draft: str, piece: int, *, version: str | None = None) -> Draft:
    """Make a piece, counted from 1, the one that is the position, the evidence or the reply's point."""
    found = _editable(ctx, draft, version=version)
    if not limits.is_whole_number(piece) or piece not in range(1, len(found.layout.pieces) + 1):
        raise InvalidInput(_("The draft has no piece {number}.", number=piece))
    return _keep(ctx, found, replace(found.layout, lead_at=found.layout.pieces[piece - 1].span[0]))


@operation(form=_EDIT)
@snapshot_action
def undo_edit(ctx: WriteContext, draft: str, *, version: str | None = None) -> Draft:
    """Take back the latest join, cut or other edit of a draft's pieces."""
    found = _editable(ctx, draft, version=version)
    if not found.earlier:
        raise WrongState(_("There is nothing to undo."))
    *earlier, last = found.earlier
    return _store(ctx, replace(found, layout=Layout.from_data(last), earlier=tuple(earlier)))


@operation(
    Command("discard", Group.DRAFTS, N_("Give a draft up for good."), done=N_("Draft discarded.")),
    Form(N_("Draft discarded. Nothing was posted.")),
)
@snapshot_action
def discard(ctx: WriteContext, draft: str) -> str:
    """Give a draft up for good. It stays private, leaves your list, and cannot be resumed."""
    found = own_draft(ctx, draft, even_if_left=True)
    ctx.log("draft_left", draft, None)
    ctx.tx.add_mark(found.utterance, Aspect.ENDING, DraftState.LEFT, data={"discarded": True})
    ctx.tx.drop_scratch(ctx.person, LAYOUT_TOPIC, draft)
    return draft


@operation(
    Command(
        "leave",
        Group.DRAFTS,
        N_("Walk away from a draft."),
        done=N_("Draft left. Nothing was published. To come back: arena resume {id}"),
    ),
    Form(N_("Nothing was published. The draft is in your inbox if you want it back.")),
)
@snapshot_action
def leave(ctx: WriteContext, draft: str) -> str:
    """Walk away from a draft. It stays private."""
    found = own_draft(ctx, draft)
    ctx.log("draft_left", draft, None)
    ctx.tx.add_mark(found.utterance, Aspect.ENDING, DraftState.LEFT)
    return draft


@operation(
    Command("resume", Group.DRAFTS, N_("Take up a waiting or left draft, and confirm it.")), OPENS_RESULT
)
@snapshot_action
def resume(ctx: WriteContext, draft: str) -> Draft:
    """Take up a draft again, whether it was waiting or left."""
    found = _editable(ctx, draft, even_if_left=True)
    if state_of(ctx.tx, draft) == DraftState.LEFT:
        ctx.log("draft_resumed", draft, None)
        ctx.tx.add_mark(found.utterance, Aspect.ENDING, DraftState.WAITING)
    return shown(ctx, found)


def _editable(
    ctx: WriteContext, draft: str, *, even_if_left: bool = False, version: str | None = None
) -> OpenDraft:
    found = own_draft(ctx, draft, even_if_left=even_if_left, version=version)
    permissions.require_open(ctx, found.utterance.scope)
    return found


def _keep(ctx: WriteContext, draft: OpenDraft, layout: Layout) -> Draft:
    earlier = (*draft.earlier, draft.layout.to_data())[-_MOST_TO_UNDO:]
    return _store(ctx, replace(draft, layout=layout, earlier=earlier))


def _store(ctx: WriteContext, draft: OpenDraft) -> Draft:
    state = {**draft.layout.to_data(), "earlier": draft.earlier}
    ctx.tx.keep_scratch(ctx.person, LAYOUT_TOPIC, [draft.utterance.id], state)
    return shown(ctx, draft)
