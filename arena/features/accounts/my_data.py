"""Everything that the store holds about one person."""

from dataclasses import dataclass

from arena.core.context import ReadContext, view
from arena.core.json_values import timestamp
from arena.core.lookup import those_set
from arena.core.operations import operation
from arena.core.vocabulary import Aspect, Thing
from arena.features.accounts.views import Account, account_of
from arena.features.posting.draft_state import state_of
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
    """How you voted is in no download, so that nobody can make you show it."""

    account: Account
    contributions: list[Contribution]
    joined: list[str]
    voted_in: list[str]


@operation(slow=True)
@view
def my_data(ctx: ReadContext) -> MyData:
    """Everything that you have written, drafts included."""
    tx, me = ctx.tx, account_of(ctx)
    ids = [member.id for thing in _WRITTEN for member in tx.members(thing, agent=me.id)]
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
        sorted(mark.subject for mark in tx.marks_keyed(me.id, Aspect.MEMBER)),
        [poll.id for poll in tx.members(Thing.POLL) if tx.wordings_voted_on(poll.id, me.id)],
    )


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
