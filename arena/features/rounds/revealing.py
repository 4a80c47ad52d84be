"""Publishing a round's sealed posts, in one transaction, at a host's word or when its time comes."""

from contextlib import suppress
from copy import copy

from arena.core import permissions
from arena.core.access import is_removed, root_of, with_subtopics
from arena.core.context import Session, WriteContext, snapshot_action
from arena.core.rounds import is_due, unrevealed
from arena.core.vocabulary import Aspect, DraftState, RoundState
from arena.core.words import read_latest_words
from arena.errors import StoreError
from arena.features.posting.confirming import write_post
from arena.features.posting.draft_state import OpenDraft
from arena.features.posting.layout import Layout
from arena.features.posting.unsealing import return_to_drafts
from arena.scaffold import Mark, Reader


def reveal(ctx: WriteContext, debate_mark: Mark) -> None:
    """The caller has excluded posts, so each is either among these or sees that the round is over."""
    tx, round_id = ctx.tx, debate_mark.data["round"]
    found = tx.artifacts([debate_mark.subject, round_id])
    debate, round_ = found[debate_mark.subject], found[round_id]
    # The time is the word of the host who set it.
    timed = is_due(debate_mark, ctx.session.store.clock())
    (_acting_for(ctx, str(debate_mark.agent)) if timed else ctx).log_on("round_revealed", round_)
    tx.add_mark(round_, Aspect.ROUND, RoundState.REVEALED, data={"timed": timed})
    tx.add_mark(debate, Aspect.ROUND, RoundState.REVEALED, data=debate_mark.data)

    seals = {
        seal.subject: seal
        for scope in with_subtopics(tx, {debate.id})
        for seal in tx.marks_in(scope, Aspect.ENDING, [DraftState.SEALED])
        if seal.data["round"] == round_id
    }
    utterances, words, root = tx.artifacts(seals), read_latest_words(tx, seals), root_of(ctx, debate.id)
    # The database drew these ids at random, so the feed's order owes nothing to who wrote first.
    for id_, seal in sorted(seals.items()):
        author = _acting_for(ctx, str(seal.agent))
        draft = OpenDraft(utterances[id_], words[id_].text, Layout.from_data(seal.data["layout"]))
        if words[id_].withheld or is_removed(author, root):
            return_to_drafts(author, draft.utterance)
        else:
            write_post(author, draft, seal.data)


def reveal_due_rounds(session: Session) -> None:
    """Any number of processes may call it at once. Each round is revealed by one of them."""
    for debate in session.store.read(lambda tx: _due(tx, session.store.clock())):
        _reveal_if_due(session, debate)


def reveal_before_reading(session: Session) -> None:
    """Where there may be no server to keep the time. A full disk is no reason to refuse a reader."""
    with suppress(StoreError):
        reveal_due_rounds(session)


def _due(tx: Reader, now: int) -> list[str]:
    return [m.subject for m in tx.marks_in(None, Aspect.ROUND, [RoundState.TIMED]) if is_due(m, now)]


@snapshot_action
def _reveal_if_due(ctx: WriteContext, debate: str) -> None:
    permissions.exclude_posts(ctx, debate)
    if (mark := unrevealed(ctx.tx, debate)) and is_due(mark, ctx.session.store.clock()):
        reveal(ctx, mark)


def _acting_for(ctx: WriteContext, person: str) -> WriteContext:
    """To carry out what someone has already decided. The record names them, not whoever came by."""
    theirs = copy(ctx)
    theirs.me, theirs.readable = person, set()
    return theirs
