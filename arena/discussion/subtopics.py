"""Opening a dispute as a debate of its own."""

from arena.discussion import limits, permissions
from arena.discussion.access import root_of
from arena.discussion.contests import contests_of
from arena.discussion.debates import start_debate
from arena.discussion.lookup import find, heads_of, hosts_of, ids_of
from arena.discussion.session import Act, Look, action
from arena.discussion.vocabulary import YES, Aspect, Thing
from arena.discussion.words import Words, read_words
from arena.errors import InvalidInput, WrongState
from arena.messages import _, later
from arena.scaffold import Artifact

REASONS_TO_NEST = (
    later("It has its own life cycle: it can open and close apart from this debate."),
    later("It has its own context: other background, other evidence or other people."),
    later("It makes sense alone, to someone who has not read this debate."),
    later("It needs its own discussion: a few replies here would not do."),
)


@action
def open_subtopic(
    act: Act, dispute: str, *, reasons_shown: bool, question: str | None = None, wording: str | None = None
) -> str:
    """Nest a debate under a dispute, once the person has been shown the four reasons to nest.

    Its question is the contested words, or your own. `wording` names the revision of them that you
    were shown. Returns the new debate.
    """
    contested = nestable(act, dispute)
    if reasons_shown is not True:
        raise InvalidInput(_("Show the four reasons to nest before opening a subtopic."))
    wordings = heads_of(act.tx, dispute)
    if question is not None:
        limits.checked_question(question)
    elif wording is not None and [wording] != ids_of(wordings):
        raise WrongState(_("The disputed words have changed since you saw them. Read them again."))
    elif not suggested_question(list(read_words(act.tx, [head.text for head in wordings]).values())):
        raise InvalidInput(_("This dispute has no single wording to serve as a question. Write one."))

    child = start_debate(
        act, contested, {"wordings": ids_of(wordings), "root": root_of(act, contested.scope)}
    )
    if question is None:
        # Shared, not copied: concealing or erasing the words reaches the child too.
        act.tx.add_revision(child.id, wordings[0].text, data={"quoted": True})
    else:
        act.write_wording(child.id, question)
    # Nesting is no way out from under the parent's hosts.
    for host in set(hosts_of(act.tx, contested.scope)) - {act.person}:
        act.tx.add_mark(child, Aspect.HOST, YES, key=host)
    act.log("subtopic_opened", child.id, contested.scope)
    return child.id


def nestable(look: Look, dispute: str) -> Artifact:
    contested = find(look, dispute, Thing.CLAIM, Thing.RELATION)
    permissions.require_open(look, contested.scope)
    if not contests_of(look.tx, [dispute]):
        raise WrongState(_("Nothing contests {id}, so there is no dispute to open.", id=dispute))
    for child in look.tx.members(Thing.DEBATE, parents=[dispute]):
        raise WrongState(_("This dispute is already open as the debate {id}.", id=child.id))
    return contested


def suggested_question(wordings: list[Words]) -> str | None:
    """The contested words as they stand. The machine writes no question, and picks no branch."""
    if len(wordings) == 1 and not wordings[0].withheld and len(wordings[0].text) <= limits.QUESTION:
        return wordings[0].text
    return None
