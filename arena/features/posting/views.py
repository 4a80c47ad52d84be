"""A person's own drafts. Nobody else can see them."""

from dataclasses import dataclass
from typing import NamedTuple

from arena.core.access import may_read
from arena.core.cards.claim_cards import Wording, order_for, wordings_of
from arena.core.context import ReadContext, Session, view
from arena.core.names import read_names
from arena.core.operations import Command, Group, operation
from arena.core.paging import Pager
from arena.core.vocabulary import Aspect, DraftState, Thing
from arena.core.words import read_latest_words
from arena.features.posting.draft_state import (
    Draft,
    SplitText,
    is_discarded,
    own_draft,
    own_utterance,
    shown,
    split_alone,
    within_reach,
)
from arena.messages import N_, speaking
from arena.scaffold import Reader

_OVER = (DraftState.CONFIRMED, DraftState.REPHRASED, DraftState.SEALED)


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
    return shown(ctx, own_draft(ctx, draft, even_if_left=True))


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
        endings = then.marks(mine, Aspect.ENDING)
        states.update({m.subject: m.value for m in endings if m.value != DraftState.WAITING})
        over = {m.subject for m in endings if m.value in _OVER or is_discarded(m)}
        ids = within_reach(ctx, [id_ for id_ in mine if id_ not in over])
        tx.prefetch(ids)
        if ctx.session.confined_to:
            found = tx.artifacts(ids)
            ids = [id_ for id_ in ids if may_read(ctx, found[id_].scope)]
        words = read_latest_words(tx, ids)
        return [id_ for id_ in ids if not words[id_].withheld]

    with Pager(ctx, limit, after) as pager:
        ids, cursor = pager.page("drafts", unpublished)
    found, words = tx.artifacts(ids), read_latest_words(tx, ids)
    return Drafts([DraftSummary(id_, found[id_].scope, states[id_], words[id_].text) for id_ in ids], cursor)


class Fate(NamedTuple):
    """What became of a draft, through any rephrasings. `claim` is its first piece, once it is published."""

    draft: str
    debate: str
    claim: str | None
    discarded: bool
    sealed: bool


@view
def fate_of(ctx: ReadContext, draft: str) -> Fate:
    found = own_utterance(ctx, draft)
    while later := ctx.tx.members(Thing.UTTERANCE, origins=[draft]):
        draft = later[0].id
    endings = ctx.tx.marks([draft], Aspect.ENDING)
    pieces = ctx.tx.members(Thing.CLAIM, origins=[draft]) if endings else []
    sealed = any(ending.value == DraftState.SEALED for ending in endings)
    return Fate(draft, found.scope, pieces[0].id if pieces else None, any(map(is_discarded, endings)), sealed)


@view
def own_name_in(ctx: ReadContext, debate: str) -> str:
    """The name under which others would see this person's post there."""
    return read_names(ctx.tx, [ctx.me], debate).get(str(ctx.me), ctx.session.name)


@view
def wordings_answered(ctx: ReadContext, draft: str) -> list[Wording]:
    """What a reply's author saw, which may have been reworded since."""
    reply = own_draft(ctx, draft, even_if_left=True).utterance
    history = ctx.tx.revisions([str(reply.parent)])[str(reply.parent)]
    seen = wordings_of(ctx.tx, [each for each in history if each.id in reply.data["seen"]])
    return [seen[id_] for id_ in order_for(ctx).ids(draft, seen)]


@operation(writes=False)
def split(session: Session, /, text: str) -> SplitText:
    """How the secretary would split a text. Nothing is stored."""
    with speaking(session.language):
        return split_alone(text)
