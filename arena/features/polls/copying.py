"""Opening a poll from another: to ask it again, or for a copy of its debate. No ballot comes along."""

from arena.core import permissions
from arena.core.access import circle_of
from arena.core.context import WriteContext, action
from arena.core.lookup import find, heads_of, hosts_of
from arena.core.operations import OPENS_RESULT, Command, Group, operation
from arena.core.provenance import source_of
from arena.core.vocabulary import Thing
from arena.core.words import read_words
from arena.errors import WrongState
from arena.features.polls.actions import (
    CLOSES_AT,
    SETTINGS,
    Choice,
    add_poll,
    choices_in,
    default_sampling,
    start_count,
)
from arena.features.polls.closing import close_overdue, has_ended
from arena.features.polls.series import asked_after, asked_before, write_repeat
from arena.messages import N_, _
from arena.scaffold import Artifact, Reader


@operation(
    Command("ask-again", Group.POLLS, N_("Ask a closed poll again (opener or host)."), closes_at=CLOSES_AT),
    OPENS_RESULT,
)
@action
def ask_again(ctx: WriteContext, poll: str, *, closes_at: str | None = None) -> str:
    """Opener or host: open a closed poll afresh, with its words and settings. Returns the new poll.

    A secret poll stays secret. The new poll's results come with the earlier count.
    """
    found = find(ctx, poll, Thing.POLL)
    permissions.require_may_run_poll(ctx, found)
    permissions.require_open(ctx, found.scope)
    if source_of(found):
        raise WrongState(_("An imported poll cannot be asked again. Open a new poll."), poll)
    if not has_ended(ctx, poll):
        raise WrongState(_("The poll is still open. Close it, then ask it again."), poll)
    if later := asked_after(ctx.tx, poll):
        raise WrongState(_("The poll has already been asked again."), later)
    if (read := _read(ctx.tx, found)) is None:
        raise WrongState(_("Some of the poll's words cannot be read. Open a new poll."), poll)
    close_overdue(ctx.tx, [poll], ctx.session.store.clock())
    question, offered = read
    again = _like(ctx, found, found.scope, closes_at)
    choices = [
        choice if choice.position else choice._replace(text=ctx.tx.add_text(again.id, words))
        for choice, words in offered
    ]
    start_count(ctx, again, ctx.tx.add_text(again.id, question), choices, None)
    write_repeat(ctx.tx, found, again)
    return again.id


def copy_polls(ctx: WriteContext, source: str, debate: Artifact) -> None:
    """Open the hosts' polls of `source` in `debate`, which must have its question and visibility already.

    One that quotes someone who is not a host is left out: their words were for their own group.
    """
    tx = ctx.tx
    hosts = {*hosts_of(tx, source), *hosts_of(tx, circle_of(tx, source))}
    ids = [poll.id for poll in tx.members(Thing.POLL, parents=[source]) if poll.agent in hosts]
    for poll in map(tx.artifacts(ids).__getitem__, ids):
        if source_of(poll) or asked_before(tx, poll.id) or (read := _read(tx, poll)) is None:
            continue
        question, offered = read
        if not hosts.issuperset(choice.author for choice, _words in offered):
            continue
        copy = _like(ctx, poll, debate.id, None)
        choices = [Choice(tx.add_text(copy.id, words), ctx.person) for _choice, words in offered]
        start_count(ctx, copy, tx.add_text(copy.id, question), choices, None)


def _read(tx: Reader, poll: Artifact) -> tuple[str, list[tuple[Choice, str]]] | None:
    """Its present question, and each option with its words. None if any of them is withheld."""
    (wording,) = heads_of(tx, poll.id)
    choices = choices_in(tx, poll.id, wording)
    words = read_words(tx, [wording.text, *(choice.text for choice in choices)])
    if any(each.withheld for each in words.values()):
        return None
    return words[wording.text].text, [(choice, words[choice.text].text) for choice in choices]


def _like(ctx: WriteContext, poll: Artifact, debate: str, closes_at: str | None) -> Artifact:
    # A sampling that only followed from who could enter is worked out afresh.
    stated = poll.data["sampling"] != default_sampling(poll.data["by_invitation"])
    settings = {name: poll.data.get(name, False) for name in SETTINGS}
    return add_poll(ctx, debate, poll.data["sampling"] if stated else None, settings, closes_at)
