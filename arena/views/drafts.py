"""A person's own drafts. Nobody else can see them."""

from dataclasses import dataclass

from arena.discussion.draft_state import Draft, own_draft, shown
from arena.discussion.session import Look, view
from arena.discussion.vocabulary import Aspect, DraftState, Thing
from arena.discussion.words import read_sole_words


@dataclass(frozen=True)
class DraftSummary:
    id: str
    debate: str
    state: str
    text: str


@dataclass(frozen=True)
class Drafts:
    drafts: list[DraftSummary]


@view
def draft(look: Look, draft: str) -> Draft:
    """One of your drafts: its pieces, links and unused words, and why each cut was made."""
    return shown(look.tx, own_draft(look, draft, even_if_left=True))


@view
def drafts(look: Look) -> Drafts:
    """The drafts that you can still confirm or resume, as you wrote them."""
    tx = look.tx
    mine = [member.id for member in tx.members(Thing.UTTERANCE, agent=look.me)] if look.me else []
    states = dict.fromkeys(mine, str(DraftState.WAITING))
    states |= {mark.subject: str(DraftState.DISTORTED) for mark in tx.marks(mine, Aspect.DISTORTED)}
    states |= {m.subject: m.value for m in tx.marks(mine, Aspect.ENDING) if m.value != DraftState.WAITING}
    ids = [id_ for id_ in mine if states[id_] not in (DraftState.CONFIRMED, DraftState.REPHRASED)]
    found, words = tx.artifacts(ids), read_sole_words(tx, ids)
    kept = [id_ for id_ in ids if not words[id_].withheld]
    return Drafts([DraftSummary(id_, found[id_].scope, states[id_], words[id_].text) for id_ in kept])
