"""A person's own drafts. Nobody else can see them."""

from dataclasses import dataclass

from arena.core.context import ReadContext, Session, view
from arena.core.operations import Command, Group, operation
from arena.core.paging import Pager
from arena.core.vocabulary import Aspect, DraftState, Thing
from arena.core.words import read_latest_words
from arena.features.posting.draft_state import Draft, SplitText, own_draft, shown, split_alone
from arena.messages import N_, speaking
from arena.scaffold import Reader


@dataclass(frozen=True)
class DraftSummary:
    id: str
    debate: str
    state: str
    text: str


@dataclass(frozen=True)
class Drafts:
    drafts: list[DraftSummary]
    next: str | None


@operation()
@view
def draft(ctx: ReadContext, draft: str) -> Draft:
    """One of your drafts: its pieces, links and unused words, and why each cut was made."""
    return shown(ctx.tx, own_draft(ctx, draft, even_if_left=True))


@operation(Command("drafts", Group.DRAFTS, N_("List your unpublished drafts."), omits=["limit", "after"]))
@view
def drafts(ctx: ReadContext, *, limit: int | None = None, after: str | None = None) -> Drafts:
    """The drafts that you can still confirm or resume, as you wrote them."""
    tx = ctx.tx
    states: dict[str, str] = {}

    def unpublished(then: Reader) -> list[str]:
        mine = [member.id for member in then.members(Thing.UTTERANCE, agent=ctx.me)] if ctx.me else []
        states.update(dict.fromkeys(mine, str(DraftState.WAITING)))
        states.update(
            {mark.subject: str(DraftState.DISTORTED) for mark in then.marks(mine, Aspect.DISTORTED)}
        )
        states.update(
            {m.subject: m.value for m in then.marks(mine, Aspect.ENDING) if m.value != DraftState.WAITING}
        )
        ids = [id_ for id_ in mine if states[id_] not in (DraftState.CONFIRMED, DraftState.REPHRASED)]
        tx.prefetch(ids)
        words = read_latest_words(tx, ids)
        return [id_ for id_ in ids if not words[id_].withheld]

    with Pager(ctx, limit, after) as pager:
        ids, cursor = pager.page("drafts", unpublished)
    found, words = tx.artifacts(ids), read_latest_words(tx, ids)
    return Drafts([DraftSummary(id_, found[id_].scope, states[id_], words[id_].text) for id_ in ids], cursor)


@operation(writes=False)
def split(session: Session, /, text: str) -> SplitText:
    """How the secretary would split a text. Nothing is stored."""
    with speaking(session.language):
        return split_alone(text)
