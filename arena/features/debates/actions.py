"""Asking a question and hosting its debate."""

from collections.abc import Sequence

from arena.core import limits, permissions
from arena.core.closing import is_closed
from arena.core.context import WriteContext, action
from arena.core.lookup import body_of, find, heads_of
from arena.core.operations import Command, Form, Group, Parameter, Then, operation
from arena.core.vocabulary import YES, Aspect, Thing, Visibility
from arena.errors import InvalidInput, WrongState
from arena.features.debates.closing import write_closing, write_reopening
from arena.features.operating.policy import require_may_ask
from arena.features.polls.actions import restart_open_polls
from arena.features.sides.actions import write_sides
from arena.messages import N_, _
from arena.scaffold import Artifact, Data


@operation(
    Command(
        "new",
        Group.DEBATES,
        N_("Ask a question, and host its debate."),
        done=N_("Debate opened. Say something with: arena submit {id} TEXT"),
        omits=["sides", "group"],
        briefing=Parameter(N_("background to show with it"), metavar="TEXT"),
        visibility=Parameter(N_("who can read it in the web app; else link"), values=Visibility),
    ),
    Form(
        N_("Your debate is open. Share its link, or invite people from the Host tab."),
        Then.OPEN_RESULT,
        requires={"visibility": N_("Choose who can read the debate.")},
    ),
)
@action
def ask(
    ctx: WriteContext,
    question: str,
    *,
    briefing: str | None = None,
    visibility: str = "link",
    sides: Sequence[str] = (),
    group: str | None = None,
) -> str:
    """Open a debate, as its first host. Returns its id.

    `visibility` is for the web app: "listed", "link" or "private". A host of a `group` can ask in it.
    """
    limits.checked_question(question)
    debate = start_outermost(ctx, visibility, group)
    ctx.write_wording(debate.id, question)
    if briefing is not None:
        write_briefing(ctx, debate, briefing)
    if sides:
        write_sides(ctx, debate, sides)
    return debate.id


@operation(
    Command("reword", Group.DEBATES, N_("Reword a debate's question (host).")),
    Form(N_("Question reworded. Open polls start a new count.")),
)
@action
def reword_question(ctx: WriteContext, debate: str, question: str) -> str:
    """Host: give the question a new version, and its open polls a new count. Returns the revision."""
    found = _hosted(ctx, debate)
    permissions.require_open(ctx, debate)
    permissions.require_unconcealed(ctx, found)
    (current,) = heads_of(ctx.tx, debate)
    if limits.checked_question(question) == body_of(ctx.tx, current.text):
        raise InvalidInput(_("That is already the wording."))
    ctx.log_on("debate_reworded", found)
    revision = ctx.write_wording(debate, question, current.id)
    restart_open_polls(ctx, debate)
    return revision


@operation(
    Command(
        "brief",
        Group.DEBATES,
        N_("Set a debate's briefing (host)."),
        done=N_("Briefing set."),
        briefing=Parameter(name="TEXT", like="text"),
    )
)
@action
def brief(ctx: WriteContext, debate: str, briefing: str) -> str:
    """Host: set the background that is shown with the question."""
    found = _hosted(ctx, debate)
    permissions.require_open(ctx, debate)
    permissions.require_unconcealed(ctx, found)
    ctx.log_on("debate_briefed", found)
    write_briefing(ctx, found, briefing)
    return debate


@operation(Command("close-debate", Group.DEBATES, N_("Close a debate (host)."), done=N_("Debate closed.")))
@action
def close_debate(ctx: WriteContext, debate: str) -> str:
    """Host: stop new contributions and ballots. Everything stays readable."""
    found = _hosted(ctx, debate)
    permissions.require_open(ctx, debate)
    permissions.exclude_posts(ctx, debate)
    write_closing(ctx, found)
    return debate


@operation(Command("reopen", Group.DEBATES, N_("Reopen a debate (host)."), done=N_("Debate reopened.")))
@action
def reopen_debate(ctx: WriteContext, debate: str) -> str:
    """Host: let a closed debate go on. Polls that its closing time closed stay closed."""
    found = _hosted(ctx, debate)
    if not is_closed(ctx, debate):
        raise WrongState(_("The debate is not closed."), debate)
    permissions.require_may_reopen(ctx, debate)
    write_reopening(ctx, found)
    return debate


def start_outermost(ctx: WriteContext, visibility: str, group: str | None) -> Artifact:
    require_may_ask(ctx)
    if group is None:
        permissions.require_whole_account(ctx)
    else:
        permissions.require_host(ctx, find(ctx, group, Thing.GROUP).id)
    debate = start_debate(ctx, data={"group": group} if group else None)
    ctx.tx.add_mark(debate, Aspect.VISIBILITY, limits.one_of(visibility, Visibility))
    return debate


def start_debate(ctx: WriteContext, dispute: Artifact | None = None, data: Data | None = None) -> Artifact:
    id_ = ctx.new_id(Thing.DEBATE)
    ctx.log("debate_opened", id_, id_)
    debate = ctx.tx.add_artifact(
        id_,
        Thing.DEBATE,
        id_,
        parent=dispute.id if dispute else None,
        origin=dispute.scope if dispute else None,
        unique_key=f"subtopic of {dispute.id}" if dispute else None,
        data=data,
    )
    if group := debate.data.get("group"):
        ctx.tx.add_mark(debate, Aspect.GROUP, YES, key=group)
    else:
        ctx.tx.add_mark(debate, Aspect.HOST, YES, key=ctx.person)
    return debate


def _hosted(ctx: WriteContext, debate: str) -> Artifact:
    found = find(ctx, debate, Thing.DEBATE)
    permissions.require_host(ctx, debate)
    return found


def write_briefing(ctx: WriteContext, debate: Artifact, briefing: str) -> None:
    limits.checked_text(briefing, _("The briefing"), limits.UTTERANCE)
    ctx.tx.add_mark(debate, Aspect.BRIEFING, ctx.tx.add_text(debate.id, briefing))
