"""A poll, and its results for a reader who may see them."""

from dataclasses import dataclass, field

from arena.discussion.access import is_by_invitation_only, root_of
from arena.discussion.limits import VOTERS_PER_STEP
from arena.discussion.lookup import find, is_set
from arena.discussion.polls import NONE_OF_THESE, is_none_of_these, options_of
from arena.discussion.session import Look, view
from arena.discussion.vocabulary import Aspect, Thing
from arena.discussion.words import read_names, read_sole_words
from arena.messages import _
from arena.scaffold import Artifact, Revision
from arena.views.claim_cards import current_heads, is_earlier, order_for, wordings_of
from arena.views.counting import exact_tally, stepped_tally
from arena.views.plain import INLINE
from arena.views.readings import CannotCompute, Hidden


@dataclass(frozen=True)
class Option:
    """An option made of a `position` keeps the wording that it had when the poll offered it."""

    id: str
    text: str
    position: str | None
    on_earlier_wording: bool
    none_of_these: bool


@dataclass(frozen=True)
class Poll:
    """`one_ballot_each` holds only while everyone who can vote came by an invitation of their own."""

    id: str
    debate: str
    question: str
    revision: str
    opened_by: str
    closed: bool
    options: list[Option]
    one_ballot_each: bool


@dataclass(frozen=True)
class OptionCount:
    id: str
    text: str
    ballots: int


@dataclass(frozen=True)
class Conditions:
    """Of the counted ballots: how many came from voters who could see results, or had voted before."""

    sampling: str
    argument_versions: int
    results_visible: int
    voted_before: int


@dataclass(frozen=True)
class Count:
    """`in_steps` means that the latest few ballots may not be in it yet."""

    options: list[OptionCount]
    voters: int
    conditions: Conditions
    in_steps: bool


@dataclass(frozen=True)
class WordingResult:
    revision: str
    question: str
    debate_question: str
    count: Count | CannotCompute | Hidden = field(metadata=INLINE)


@dataclass(frozen=True)
class Results:
    id: str
    closed: bool
    current: WordingResult = field(metadata=INLINE)
    earlier_wordings: list[WordingResult]


@dataclass(frozen=True)
class Polls:
    polls: list[Poll]


@view
def polls(look: Look, debate: str) -> Polls:
    """A debate's polls, in fair order."""
    find(look, debate, Thing.DEBATE)
    return Polls([poll_of(look, poll) for poll in polls_in_order(look, debate)])


def polls_in_order(look: Look, debate: str) -> list[Artifact]:
    ids = order_for(look).things(f"polls {debate}", look.tx.members(Thing.POLL, scope=debate))
    found = look.tx.artifacts(ids)
    return [found[id_] for id_ in ids]


@view
def poll(look: Look, poll: str) -> Poll:
    """A poll's question and options, in fair order with "none of these" after them."""
    return poll_of(look, find(look, poll, Thing.POLL))


@view
def results(look: Look, poll: str, *, in_steps: bool = False) -> Results:
    """Ballots per option, once you have voted or the poll is closed.

    `in_steps` holds an open count back to five voters at a time. Without the database, it always is.
    """
    return results_of(look, find(look, poll, Thing.POLL), in_steps)


def poll_of(look: Look, poll: Artifact) -> Poll:
    wording = look.tx.revisions([poll.id])[poll.id][-1]
    return Poll(
        poll.id,
        poll.scope,
        wordings_of(look.tx, [wording])[wording.id].text,
        wording.id,
        read_names(look.tx, [poll.agent])[str(poll.agent)],
        is_set(look.tx, poll.id, Aspect.CLOSED),
        options_in_order(look, poll.id, wording.id),
        poll.data["by_invitation"]
        and is_by_invitation_only(look.tx, root_of(look, poll.scope), since=poll.at),
    )


def results_of(look: Look, poll: Artifact, in_steps: bool = False) -> Results:
    closed = is_set(look.tx, poll.id, Aspect.CLOSED)
    revisions = look.tx.revisions([poll.id])[poll.id]
    asked = {r.id: r for r in look.tx.revisions([poll.scope])[poll.scope]}
    wordings = wordings_of(look.tx, [*revisions, *asked.values()])

    def result(wording: Revision) -> WordingResult:
        count = hidden_from(look, poll.id, wording.id) or _count(
            look, poll, wording.id, must_step(look, in_steps) and not closed
        )
        debate_question = wordings[wording.data["debate_wording"]].text
        return WordingResult(wording.id, wordings[wording.id].text, debate_question, count)

    return Results(poll.id, closed, result(revisions[-1]), [result(earlier) for earlier in revisions[:-1]])


def must_step(look: Look, asked_for: bool) -> bool:
    return asked_for or not look.session.holds_database


def hidden_from(look: Look, poll: str, wording: str) -> Hidden | None:
    signed = look.tx.pages_signed(poll, look.me) if look.me else set()
    if is_set(look.tx, poll, Aspect.CLOSED) or signed & {wording, look.tx.latest_revision(poll)}:
        return None
    return Hidden(_("Results are hidden until you have voted or the poll is closed."))


def too_few_voters() -> Hidden:
    return Hidden(
        _(
            "Shown once {number} people have voted, so that no ballot can be read off it.",
            number=VOTERS_PER_STEP,
        )
    )


def no_ballots() -> CannotCompute:
    return CannotCompute(_("No ballot has been cast on this wording."))


def options_in_order(look: Look, poll: str, wording: str) -> list[Option]:
    options = options_of(look.tx, poll, wording)
    offered = [option for option in options if not is_none_of_these(option)]
    words = read_sole_words(look.tx, [option.id for option in offered])
    positions = current_heads(look.tx, {option.origin for option in offered if option.origin})
    shown = [
        Option(
            option.id,
            words[option.id].text,
            option.origin,
            bool(option.origin)
            and is_earlier([option.data["position_wording"]], positions[str(option.origin)]),
            none_of_these=False,
        )
        for option in order_for(look).arrange(
            wording, offered, lambda option: (option.data["author"], option.id)
        )
    ]
    (none,) = filter(is_none_of_these, options)
    return [*shown, Option(none.id, _(NONE_OF_THESE), None, False, none_of_these=True)]


def _count(look: Look, poll: Artifact, wording: str, in_steps: bool) -> Count | CannotCompute | Hidden:
    tally = (stepped_tally if in_steps else exact_tally)(look.tx, poll.id, wording)
    if not tally.ballots:
        return too_few_voters() if in_steps else no_ballots()
    options = options_in_order(look, poll.id, wording)
    return Count(
        [OptionCount(option.id, option.text, tally.ballots[option.id]) for option in options],
        tally.ballots.total(),
        Conditions(
            poll.data["sampling"], len(+tally.argument_versions), tally.results_visible, tally.voted_before
        ),
        in_steps,
    )
