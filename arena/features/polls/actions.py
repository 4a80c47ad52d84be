"""Opening, rewording and closing a poll."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arena.core import limits, permissions
from arena.core.access import is_by_invitation_only, root_of
from arena.core.closing import checked_deadline
from arena.core.context import WriteContext, action
from arena.core.lookup import body_of, find, find_in, heads_of, is_set, looks_like_id, those_set
from arena.core.operations import Command, Form, Group, Parameter, Then, operation
from arena.core.terms import folded
from arena.core.vocabulary import NO, Aspect, Sampling, Thing
from arena.core.words import read_words
from arena.errors import InvalidInput, WrongState
from arena.features.polls.closing import close_now, has_ended
from arena.messages import LANGUAGES, N_, _, speaking
from arena.scaffold import Artifact, Reader, Revision

NONE_OF_THESE = N_("None of these")

# Every event here starts with this, which is how a ballot tells the arguments' version from a poll's.
POLL_EVENT = "poll_"

# Fixed when a poll opens.
SETTINGS = ("scale", "named", "results_after_closing")
CLOSES_AT = Parameter(N_("when it closes by itself, such as 2030-05-01T17:00+08:00"), metavar="TIME")


class Choice(NamedTuple):
    text: str
    author: str
    position: str | None = None
    position_wording: str | None = None


@operation(
    Command(
        "poll",
        Group.POLLS,
        N_("Open a poll."),
        sampling=Parameter(N_("how the voters are chosen; else self_selected"), values=Sampling),
        scale=N_("the options are the steps of a scale, and keep their order"),
        named=N_("show each voter's name, choice and reason"),
        results_after_closing=N_("show nobody a count until the poll closes"),
        closes_at=CLOSES_AT,
    ),
    # Beside a count that was watched, the closed result gives away the last few ballots.
    Form("", Then.OPEN_RESULT, defaults={"results_after_closing": True}),
)
@action
def open_poll(
    ctx: WriteContext,
    debate: str,
    question: str,
    options: Sequence[str],
    *,
    sampling: str | None = None,
    scale: bool = False,
    named: bool = False,
    results_after_closing: bool = False,
    closes_at: str | None = None,
) -> str:
    """Ask what people prefer. Each option is a position's id or your own words. Returns the poll.

    A `scale` keeps its options in order, though each reader may get it from either end. A `named` poll
    shows who chose what; no other can become one. `closes_at` is an ISO 8601 time with its offset.
    """
    find(ctx, debate, Thing.DEBATE)
    permissions.require_open(ctx, debate)
    limits.checked_question(question)
    settings = dict(zip(SETTINGS, map(bool, (scale, named, results_after_closing)), strict=True))
    poll = add_poll(ctx, debate, sampling, settings, closes_at)
    start_count(ctx, poll, ctx.tx.add_text(poll.id, question), _choices(ctx, poll, options), None)
    return poll.id


@operation(
    Command("reword-poll", Group.POLLS, N_("Reword a poll, starting a new count (opener or host).")),
    Form(N_("Poll reworded. A new count has started.")),
)
@action
def reword_poll(ctx: WriteContext, poll: str, question: str, options: Sequence[str] | None = None) -> str:
    """Opener or host: start a new count. Old ballots stay with the old wording. Returns the revision."""
    found = find(ctx, poll, Thing.POLL)
    permissions.require_may_run_poll(ctx, found)
    permissions.require_open(ctx, found.scope)
    _require_running(ctx, poll)
    permissions.require_unconcealed(ctx, found)
    (current,) = heads_of(ctx.tx, poll)
    if limits.checked_question(question) == body_of(ctx.tx, current.text) and options is None:
        raise InvalidInput(_("That is already the wording."))
    ctx.log_on("poll_reworded", found)
    choices = choices_in(ctx.tx, poll, current) if options is None else _choices(ctx, found, options)
    return start_count(ctx, found, ctx.tx.add_text(poll, question), choices, current)


@operation(Command("close", Group.POLLS, N_("Close a poll for good (opener or host).")))
@action
def close_poll(ctx: WriteContext, poll: str) -> str:
    """Opener or host: end the poll for good. Closing it again changes nothing."""
    found = find(ctx, poll, Thing.POLL)
    permissions.require_may_run_poll(ctx, found)
    close_now(ctx, found)
    return poll


@operation(
    Command(
        "poll-deadline",
        Group.POLLS,
        N_("Set or remove a poll's deadline (opener or host)."),
        at=Parameter(N_("such as 2030-05-01T17:00+08:00; without it, no deadline"), name="TIME"),
    )
)
@action
def set_poll_deadline(ctx: WriteContext, poll: str, at: str | None = None) -> str:
    """Opener or host: close the poll by itself at an ISO 8601 time with its offset.

    Without one, only its debate's closing time holds.
    """
    found = find(ctx, poll, Thing.POLL)
    permissions.require_may_run_poll(ctx, found)
    _require_running(ctx, poll)
    closing = NO if at is None else str(checked_deadline(at, ctx.tx.now))
    ctx.log_on("poll_deadline_set", found)
    ctx.tx.add_mark(found, Aspect.CLOSED, closing)
    return poll


def add_poll(
    ctx: WriteContext, debate: str, sampling: str | None, settings: Mapping[str, bool], closes_at: str | None
) -> Artifact:
    """It has no words until `start_count`."""
    id_ = ctx.new_id(Thing.POLL)
    ctx.log("poll_opened", id_, debate)
    invited = is_by_invitation_only(ctx.tx, root_of(ctx, debate))
    sampling = default_sampling(invited) if sampling is None else limits.one_of(sampling, Sampling)
    data = {"sampling": sampling, "by_invitation": invited, **settings}
    poll = ctx.tx.add_artifact(id_, Thing.POLL, debate, parent=debate, data=data)
    if closes_at is not None:
        ctx.tx.add_mark(poll, Aspect.CLOSED, str(checked_deadline(closes_at, ctx.tx.now)))
    return poll


def default_sampling(by_invitation: bool) -> str:
    return Sampling.INVITED if by_invitation else Sampling.SELF_SELECTED


def _require_running(ctx: WriteContext, poll: str) -> None:
    if has_ended(ctx, poll):
        raise WrongState(_("The poll is closed, and its result never changes."), poll)


def restart_open_polls(ctx: WriteContext, debate: str) -> None:
    """A poll is answered under its debate's question, so no ballot carries over to a new one."""
    polls = {poll.id for poll in ctx.tx.members(Thing.POLL, scope=debate)}
    unmarked = polls - those_set(ctx.tx, polls, Aspect.CLOSED)
    for poll in ctx.tx.artifacts([each for each in unmarked if not has_ended(ctx, each)]).values():
        (current,) = heads_of(ctx.tx, poll.id)
        ctx.log_on("poll_restarted", poll)
        start_count(ctx, poll, current.text, choices_in(ctx.tx, poll.id, current), current)


def options_of(tx: Reader, poll: str, wording: str) -> list[Artifact]:
    """As they were written."""
    ids = [option.id for option in tx.members(Thing.OPTION, parents=[poll])]
    return [option for option in map(tx.artifacts(ids).__getitem__, ids) if option.data["wording"] == wording]


def is_none_of_these(option: Artifact) -> bool:
    return "author" not in option.data


def start_count(
    ctx: WriteContext, poll: Artifact, text: str, choices: list[Choice], after: Revision | None
) -> str:
    """Each wording has options of its own, so that an option's id says which words the voter saw."""
    data = {"debate_wording": ctx.tx.latest_revision(poll.scope)}
    wording = ctx.tx.add_revision(poll.id, text, [after.id] if after else [], data)
    common = {"wording": wording, "sampling": poll.data["sampling"]}
    for choice in choices:
        option = ctx.tx.add_artifact(
            ctx.new_id(Thing.OPTION),
            Thing.OPTION,
            poll.scope,
            parent=poll.id,
            origin=choice.position,
            data={**common, "author": choice.author, "position_wording": choice.position_wording},
        )
        ctx.tx.add_revision(option.id, choice.text)
    ctx.tx.add_artifact(ctx.new_id(Thing.OPTION), Thing.OPTION, poll.scope, parent=poll.id, data=common)
    return wording


def choices_in(tx: Reader, poll: str, wording: Revision) -> list[Choice]:
    options = [option for option in options_of(tx, poll, wording.id) if not is_none_of_these(option)]
    revisions = tx.revisions([option.id for option in options])
    return [
        Choice(
            revisions[option.id][0].text,
            option.data["author"],
            option.origin,
            option.data["position_wording"],
        )
        for option in options
    ]


def _choices(ctx: WriteContext, poll: Artifact, options: Sequence[str]) -> list[Choice]:
    options = limits.checked_list(options)
    if not 2 <= len(options) <= limits.OPTIONS:
        raise InvalidInput(_("A poll takes from 2 to {most} options.", most=limits.OPTIONS))
    choices = [
        _position(ctx, poll, option) if looks_like_id(option) else _own_words(ctx, poll, option)
        for option in options
    ]
    words = read_words(ctx.tx, [choice.text for choice in choices])
    taken = set()
    for language in LANGUAGES:
        with speaking(language):
            taken.add(folded(_(NONE_OF_THESE)))
    for choice in choices:
        text, withheld = words[choice.text]
        if withheld:
            raise WrongState(_("That answer cannot be read, so it cannot be an option."), choice.position)
        plain = " ".join(folded(text).split())
        if plain in taken:
            raise InvalidInput(_("The poll already has the option “{text}”.", text=limits.excerpt(text)))
        taken.add(plain)
    return choices


def _own_words(ctx: WriteContext, poll: Artifact, words: str) -> Choice:
    limits.checked_text(words, _("An option"), limits.OPTION)
    return Choice(ctx.tx.add_text(poll.id, words), ctx.person)


def _position(ctx: WriteContext, poll: Artifact, id_: str) -> Choice:
    named = ctx.tx.revision(id_)
    claim = find_in(ctx, poll.scope, named.artifact if named else id_, Thing.CLAIM)
    if not is_set(ctx.tx, claim.id, Aspect.POSITION) or is_set(ctx.tx, claim.id, Aspect.WITHDRAWN):
        raise InvalidInput(_("That is not offered as an answer by its author."), claim.id)
    wordings = [named] if named else heads_of(ctx.tx, claim.id)
    if len(wordings) > 1:
        raise WrongState(_("That answer has more than one wording. Choose the one you mean."), claim.id)
    return Choice(wordings[0].text, str(claim.agent), claim.id, wordings[0].id)
