"""A host's private words to one person. Its event has no scope, so it is in no feed."""

from arena.core import limits
from arena.core.access import debates_in
from arena.core.context import ReadContext, WriteContext, action
from arena.core.lookup import find
from arena.core.operations import Form, operation
from arena.core.provenance import imported_author_from
from arena.core.roster import removed_from
from arena.core.vocabulary import YES, Aspect, Thing
from arena.errors import InvalidInput, WrongState
from arena.features.people.finding import hosted_circle_with
from arena.messages import N_, _


@operation(form=Form(N_("Sent. Only this person and the hosts can read it.")))
@action
def send_feedback(ctx: WriteContext, circle: str, person: str, text: str, *, claim: str | None = None) -> str:
    """Host: write privately to a person in a debate or a group, or about the post with their `claim`.

    `person` is an id, such as a claim's `author_id`. Only they and the hosts can read it.
    """
    about = hosted_circle_with(ctx, circle, person)
    if why := why_no_feedback(ctx, circle, person):
        raise WrongState(why)
    if claim is not None:
        about = find(ctx, claim, Thing.CLAIM)
        if about.agent != person or about.scope not in debates_in(ctx.tx, circle):
            raise InvalidInput(_("That is not one of this person's posts here."), claim)
    limits.checked_utterance(text)
    id_ = ctx.new_id(Thing.FEEDBACK)
    ctx.log("feedback_sent", id_, None)
    feedback = ctx.tx.add_artifact(id_, Thing.FEEDBACK, about.scope, parent=about.id)
    ctx.write_wording(id_, text)
    ctx.tx.add_mark(feedback, Aspect.ADDRESSEE, YES, key=person)
    return id_


def why_no_feedback(ctx: ReadContext, circle: str, person: str) -> str | None:
    name = ctx.tx.names([person])[person]
    if person == ctx.me:
        return _("Feedback is for other people.")
    if name is None or imported_author_from(name):
        return _("This person has no account here, so feedback would not reach them.")
    if person in removed_from(ctx.tx, circle):
        return _("This person was removed. Let them back in to send them feedback.")
    return None
