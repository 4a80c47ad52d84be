"""Opening a dispute as a debate of its own."""

from arena.core import limits, permissions
from arena.core.access import root_of
from arena.core.cards.contests import contests_of
from arena.core.context import ReadContext, WriteContext, action, view
from arena.core.lookup import find, heads_of, hosts_of, ids_of
from arena.core.operations import Command, Form, Group, Parameter, Then, operation
from arena.core.vocabulary import YES, Aspect, Thing
from arena.core.words import Words, read_words
from arena.errors import InvalidInput, WrongState
from arena.features.debates.actions import start_debate
from arena.messages import N_, _
from arena.scaffold import Artifact

REASONS_TO_NEST = (
    N_("It has its own life cycle: it can open and close apart from this debate."),
    N_("It has its own context: other background, other evidence or other people."),
    N_("It makes sense alone, to someone who has not read this debate."),
    N_("It needs its own discussion: a few replies here would not do."),
)


@operation(
    Command(
        "subtopic",
        Group.DEBATES,
        N_("Open a dispute as a nested debate."),
        done=N_("Subtopic opened. Say something with: arena submit {id} TEXT"),
        omits=["reasons_shown", "wording"],
        dispute=N_("the id of the contested claim or relation"),
        question=Parameter(N_("your own question; else the contested words"), metavar="TEXT"),
    ),
    Form(N_("It has its own page now."), Then.OPEN_RESULT),
)
@action
def open_subtopic(
    ctx: WriteContext,
    dispute: str,
    *,
    reasons_shown: bool,
    question: str | None = None,
    wording: str | None = None,
) -> str:
    """Nest a debate under a dispute, once the person has been shown the four reasons to nest.

    Its question is the contested words, or your own. `wording` names the revision of them that you
    were shown. Returns the new debate.
    """
    contested = nestable(ctx, dispute)
    if reasons_shown is not True:
        raise InvalidInput(_("Show the four reasons to nest before opening a debate of its own."))
    wordings = heads_of(ctx.tx, dispute)
    if question is not None:
        limits.checked_question(question)
    elif wording is not None and [wording] != ids_of(wordings):
        raise WrongState(_("The contested words have changed since you saw them. Read them again."))
    elif not suggested_question(list(read_words(ctx.tx, [head.text for head in wordings]).values())):
        raise InvalidInput(_("This disagreement has no single wording to serve as a question. Write one."))

    child = start_debate(
        ctx, contested, {"wordings": ids_of(wordings), "root": root_of(ctx, contested.scope)}
    )
    if question is None:
        # Shared, not copied: concealing or erasing the words reaches the child too.
        ctx.tx.add_revision(child.id, wordings[0].text, data={"quoted": True})
    else:
        ctx.write_wording(child.id, question)
    # Nesting is no way out from under the parent's hosts.
    for host in set(hosts_of(ctx.tx, contested.scope)) - {ctx.person}:
        ctx.tx.add_mark(child, Aspect.HOST, YES, key=host)
    ctx.log("subtopic_opened", child.id, contested.scope)
    return child.id


@view
def subtopic_of(ctx: ReadContext, dispute: str) -> tuple[str, str] | None:
    """The dispute's debate, and the one that was opened from it."""
    debate = find(ctx, dispute, Thing.CLAIM, Thing.RELATION).scope
    return next(((debate, child.id) for child in ctx.tx.members(Thing.DEBATE, parents=[dispute])), None)


def nestable(ctx: ReadContext, dispute: str) -> Artifact:
    contested = find(ctx, dispute, Thing.CLAIM, Thing.RELATION)
    permissions.require_open(ctx, contested.scope)
    if not contests_of(ctx.tx, [dispute]):
        raise WrongState(_("Nothing contests that, so there is no disagreement to open."), dispute)
    for child in ctx.tx.members(Thing.DEBATE, parents=[dispute]):
        raise WrongState(_("This disagreement is already open as a debate of its own."), child.id)
    return contested


def suggested_question(wordings: list[Words]) -> str | None:
    """The contested words as they stand. The machine writes no question, and picks no branch."""
    if len(wordings) == 1 and not wordings[0].withheld and len(wordings[0].text) <= limits.QUESTION:
        return wordings[0].text
    return None
