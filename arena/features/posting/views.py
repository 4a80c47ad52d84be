"""A person's own drafts. Nobody else can see them."""

from dataclasses import dataclass

from arena.core.context import ReadContext, Session, view
from arena.core.operations import Command, Group, operation
from arena.core.vocabulary import Aspect, DraftState, Thing
from arena.core.words import read_latest_words
from arena.features.posting.draft_state import Draft, SplitText, own_draft, shown, split_alone
from arena.messages import N_, speaking


@dataclass(frozen=True)
class DraftSummary:
    id: str
    debate: str
    state: str
    text: str


@dataclass(frozen=True)
class Drafts:
    drafts: list[DraftSummary]


@operation()
@view
def draft(ctx: ReadContext, draft: str) -> Draft:
    """One of your drafts: its pieces, links and unused words, and why each cut was made."""
    return shown(ctx.tx, own_draft(ctx, draft, even_if_left=True))


@operation(Command("drafts", Group.DRAFTS, N_("List your unpublished drafts.")))
@view
def drafts(ctx: ReadContext) -> Drafts:
    """The drafts that you can still confirm or resume, as you wrote them."""
    tx = ctx.tx
    mine = [member.id for member in tx.members(Thing.UTTERANCE, agent=ctx.me)] if ctx.me else []
    states = dict.fromkeys(mine, str(DraftState.WAITING))
    states |= {mark.subject: str(DraftState.DISTORTED) for mark in tx.marks(mine, Aspect.DISTORTED)}
    states |= {m.subject: m.value for m in tx.marks(mine, Aspect.ENDING) if m.value != DraftState.WAITING}
    ids = [id_ for id_ in mine if states[id_] not in (DraftState.CONFIRMED, DraftState.REPHRASED)]
    found, words = tx.artifacts(ids), read_latest_words(tx, ids)
    kept = [id_ for id_ in ids if not words[id_].withheld]
    return Drafts([DraftSummary(id_, found[id_].scope, states[id_], words[id_].text) for id_ in kept])


@operation(writes=False)
def split(session: Session, /, text: str) -> SplitText:
    """How the secretary would split a text. Nothing is stored."""
    with speaking(session.language):
        return split_alone(text)
