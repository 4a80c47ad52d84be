"""Using a debate's set-up again, with other people."""

from arena.core import permissions
from arena.core.access import root_of, visibility_of
from arena.core.cards.sides import sides_of
from arena.core.cards.themes import given_names, themes_in
from arena.core.context import WriteContext, action
from arena.core.lookup import find
from arena.core.operations import Form, Then, operation
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import is_marker, read_latest_words, read_words
from arena.errors import WrongState
from arena.features.debates.actions import start_outermost, write_briefing
from arena.features.polls.copying import copy_polls
from arena.features.sides.actions import write_sides
from arena.features.themes.actions import write_theme
from arena.messages import N_, _

_SETTINGS = (Aspect.POST_CAP, Aspect.EACH_ANSWER)


@operation(form=Form(N_("This is the copy. Nobody has posted or voted in it."), Then.OPEN_RESULT))
@action
def copy_debate(ctx: WriteContext, debate: str, group: str | None = None) -> str:
    """Host: open a debate, perhaps in a `group`, with another's set-up. Returns the new one.

    It gets the question, briefing, sides, settings, and the hosts' themes and polls. It gets no post, ballot,
    person or deadline, and no poll that quotes a participant.
    """
    tx = ctx.tx
    find(ctx, debate, Thing.DEBATE)
    root = permissions.require_head_host(ctx, debate)
    question = read_latest_words(tx, [debate])[debate]
    if question.withheld:
        raise WrongState(_("A question that is concealed or erased cannot be copied."))
    copy = start_outermost(ctx, visibility_of(tx, root_of(ctx, debate)), group)
    ctx.write_wording(copy.id, question.text)
    for briefing in read_words(tx, [mark.value for mark in tx.marks([debate], Aspect.BRIEFING)]).values():
        if not briefing.withheld:
            write_briefing(ctx, copy, briefing.text)
    sides = [side.name for side in sides_of(tx, debate).values()]
    if sides and not any(map(is_marker, sides)):
        write_sides(ctx, copy, sides)
    for setting in tx.marks([root]):
        if setting.aspect in _SETTINGS:
            tx.add_mark(copy, setting.aspect, setting.value)
    # The machine's themes are named in the participants' words.
    for name in given_names(tx, themes_in(tx, debate).standing).values():
        if not name.withheld:
            write_theme(ctx, copy, name.text)
    copy_polls(ctx, debate, copy)
    return copy.id
