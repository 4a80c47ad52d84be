"""Everything that the store holds about one person."""

from dataclasses import dataclass

from arena.core.access import circle_of
from arena.core.cards.feedback import Feedback, feedback_cards, feedback_to
from arena.core.context import ReadContext, view
from arena.core.json_values import timestamp
from arena.core.lookup import those_set
from arena.core.operations import operation
from arena.core.vocabulary import Aspect, DraftState, Thing
from arena.features.accounts.views import Account, account_of
from arena.features.polls.named import reasons_given
from arena.features.posting.draft_state import state_of, within_reach
from arena.scaffold import Reader

_WRITTEN = (
    Thing.DEBATE,
    Thing.UTTERANCE,
    Thing.CLAIM,
    Thing.RELATION,
    Thing.PROPOSAL,
    Thing.EXAMINATION,
    Thing.POLL,
    Thing.REPORT,
    Thing.NOTICE,
    Thing.GROUP,
    Thing.SEAT,
    Thing.FEEDBACK,
)


@dataclass(frozen=True)
class Contribution:
    """`texts` are its wordings and descriptions. Erased and concealed ones are left out."""

    id: str
    type: str
    debate: str
    on: str | None
    at: str
    state: str | None
    texts: list[str]


@dataclass(frozen=True)
class MyData:
    """How you voted is in no download, so that nobody can make you show it. A named ballot's reason is.

    `feedback` is what hosts have sent you. What you have sent is among the `contributions`.
    """

    account: Account
    contributions: list[Contribution]
    joined: list[str]
    voted_in: list[str]
    feedback: list[Feedback]


@operation(slow=True)
@view
def my_data(ctx: ReadContext) -> MyData:
    """Everything that you have written, drafts included, and the feedback that you were sent."""
    tx, me = ctx.tx, account_of(ctx)
    ids = [member.id for thing in _WRITTEN for member in tx.members(thing, agent=me.id)]
    ids = _in_circle(ctx, _without_earlier_drafts(ctx, ids) + reasons_given(ctx))
    polls = [poll.id for poll in tx.members(Thing.POLL)]
    things, edges = tx.artifacts(ids), {edge.id: edge for edge in tx.edges(ids=ids)}
    concealed, times = those_set(tx, ids, Aspect.CONCEALED), tx.times(ids)
    others = _written_by_others(tx, ids, me.id)
    texts: dict[str, list[str]] = {id_: [] for id_ in ids}
    for text in tx.texts_of(ids):
        if text.body and text.owner not in concealed and text.id not in others:
            texts[text.owner].append(text.body)

    def state(id_: str) -> str | None:
        if id_ in edges:
            return f"{edges[id_].source} {edges[id_].kind} {edges[id_].target}"
        return (
            str(state_of(tx, id_)) if things[id_].type == Thing.UTTERANCE else things[id_].data.get("status")
        )

    return MyData(
        me,
        [
            Contribution(
                id_,
                Thing(t.type).name.lower(),
                t.scope,
                t.parent,
                timestamp(times[id_]),
                state(id_),
                texts[id_],
            )
            for id_ in ids
            if (t := things[id_])
        ],
        _in_circle(ctx, sorted(mark.subject for mark in tx.marks_keyed(me.id, Aspect.MEMBER))),
        _in_circle(ctx, [poll for poll in polls if tx.wordings_voted_on(poll, me.id, ctx.session.since)]),
        feedback_cards(tx, _in_circle(ctx, feedback_to(tx, me.id))),
    )


def _in_circle(ctx: ReadContext, ids: list[str]) -> list[str]:
    """A login by a slip that was used before opens one group or debate, and nothing else."""
    circle = ctx.session.confined_to
    return [id_ for id_ in ids if circle is None or circle_of(ctx.tx, id_) == circle]


def _without_earlier_drafts(ctx: ReadContext, ids: list[str]) -> list[str]:
    """Nor does it show what was written before it and is not public."""
    utterances = [each.id for each in ctx.tx.members(Thing.UTTERANCE, ids=ids)]
    earlier = set(utterances).difference(within_reach(ctx, utterances))
    return [id_ for id_ in ids if id_ not in earlier or state_of(ctx.tx, id_) == DraftState.CONFIRMED]


def _written_by_others(tx: Reader, things: list[str], me: str) -> set[str]:
    """A host can add words to a debate or a poll, even once it is closed to the person who opened it."""
    writers: dict[str, str | None] = {
        mark.value: mark.agent for mark in tx.every_mark(things, Aspect.BRIEFING)
    }
    options = [option.id for option in tx.members(Thing.OPTION, parents=things)]
    # A new count uses the same texts again, so a text is by whoever used it first.
    for history in tx.revisions([*things, *options]).values():
        for revision in history:
            writers.setdefault(revision.text, revision.agent)
    return {text for text, writer in writers.items() if writer != me}
