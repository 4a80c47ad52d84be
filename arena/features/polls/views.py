"""A poll, and its results for a reader who may see them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from arena.core.cards.claim_cards import order_for, wordings_of
from arena.core.closing import deadline_of
from arena.core.context import ReadContext, view
from arena.core.json_values import INLINE, timestamp
from arena.core.limits import VOTERS_PER_STEP
from arena.core.lookup import current_heads, find, is_earlier
from arena.core.names import read_makers
from arena.core.operations import Command, Group, operation
from arena.core.paging import PAGE_SIZE, Pager, page_of
from arena.core.provenance import source_of
from arena.core.readings import CannotCompute, Hidden
from arena.core.vocabulary import Thing
from arena.core.words import read_latest_words
from arena.features.polls.actions import NONE_OF_THESE, is_none_of_these
from arena.features.polls.closing import closed_polls, has_one_ballot_each
from arena.features.polls.counting import exact_tally, stepped_tally
from arena.features.polls.imported_results import ANSWERS, stored_result, why_no_result
from arena.features.polls.series import asked_after, asked_before
from arena.messages import N_, _
from arena.scaffold import Artifact, Reader, Revision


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
    """`one_ballot_each` holds only while everyone who can vote came by an invitation of their own.

    One that was `imported` names its source, and perhaps the claim that it is `about`.
    An open one `closes_at` its own deadline or its debate's, whichever is first.
    It `repeats` the poll that it asks again.
    """

    id: str
    debate: str
    question: str
    revision: str
    opened_by: str
    closed: bool
    options: list[Option]
    one_ballot_each: bool
    imported: str | None
    about: str | None
    scale: bool
    named: bool = False
    results_after_closing: bool = False
    closes_at: str | None = None
    repeats: str | None = None
    repeated_by: str | None = None


@dataclass(frozen=True)
class OptionCount:
    id: str
    text: str
    ballots: int


@dataclass(frozen=True)
class Conditions:
    """Of the counted ballots: how many came from voters who could see results, or had voted before.

    None means that an imported poll's source does not say.
    """

    sampling: str | None
    argument_versions: int | None
    results_visible: int | None
    voted_before: int | None


@dataclass(frozen=True)
class Count:
    """`in_steps` means that up to four more people may have voted."""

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
    """`asked_before` is the count of the poll that this one asks again, once this one's may be seen."""

    id: str
    closed: bool
    current: WordingResult = field(metadata=INLINE)
    earlier_wordings: list[WordingResult]
    next: str | None
    asked_before: WordingResult | None = None


@dataclass(frozen=True)
class Polls:
    polls: list[Poll]
    next: str | None


@operation()
@view
def polls(ctx: ReadContext, debate: str, *, limit: int = PAGE_SIZE, after: str | None = None) -> Polls:
    """A debate's polls, in fair order."""
    find(ctx, debate, Thing.DEBATE)
    ids, cursor = page_of(
        ctx, f"polls {debate}", lambda then, _read: polls_in_order(ctx, then, debate), limit, after
    )
    reader = PollReader(ctx, ids)
    return Polls([reader.poll(id_) for id_ in ids], cursor)


def polls_in_order(ctx: ReadContext, tx: Reader, debate: str) -> list[str]:
    """A poll about a claim takes the turn of that claim's author."""
    found = tx.members(Thing.POLL, scope=debate)
    about = {
        claim.id: claim.agent for claim in tx.members(Thing.CLAIM, ids={p.origin for p in found if p.origin})
    }
    turns = [each._replace(agent=about.get(str(each.origin), each.agent)) for each in found]
    return order_for(ctx).things(f"polls {debate}", turns)


@operation()
@view
def poll(ctx: ReadContext, poll: str) -> Poll:
    """A poll's question and options, in fair order with "none of these" after them."""
    find(ctx, poll, Thing.POLL)
    return PollReader(ctx, [poll]).poll(poll)


@operation(Command("results", Group.POLLS, N_("Show a poll's results."), omits=["limit", "after"]))
@view
def results(
    ctx: ReadContext, poll: str, *, in_steps: bool = False, limit: int | None = None, after: str | None = None
) -> Results:
    """Ballots per option, once you have voted or the poll is closed.

    `in_steps` holds an open count back to five voters at a time. Without the database, a secret
    poll's always is.
    """
    find(ctx, poll, Thing.POLL)
    with Pager(ctx, limit, after) as pager:
        return PollReader(ctx, [poll]).results(poll, pager, in_steps)


class PollReader:
    """Some polls' words and options, read at once: an imported debate may have thousands of polls."""

    def __init__(self, ctx: ReadContext, ids: Sequence[str]) -> None:
        tx, self._ctx, self._order = ctx.tx, ctx, order_for(ctx)
        offered = [option.id for option in tx.members(Thing.OPTION, parents=ids)]
        tx.prefetch([*ids, *offered])
        self._polls = tx.artifacts(ids)
        self._closed = closed_polls(ctx, ids)
        self._names = read_makers(tx, self._polls.values())
        self._revisions = tx.revisions({*ids, *(poll.scope for poll in self._polls.values())})
        self._wordings = wordings_of(tx, [each for found in self._revisions.values() for each in found])
        self._by_id = tx.artifacts(offered)
        self._options = defaultdict(list)
        for option in map(self._by_id.__getitem__, offered):
            self._options[option.data["wording"]].append(option)
        positions = {option.origin for option in self._by_id.values() if option.origin}
        tx.prefetch(positions)
        self._words = read_latest_words(tx, self._by_id)
        self._positions = current_heads(tx, positions)

    def poll(self, id_: str) -> Poll:
        tx, poll, wording = self._ctx.tx, self._polls[id_], self._revisions[id_][-1]
        deadline = None if id_ in self._closed else deadline_of(tx, id_)
        return Poll(
            id_,
            poll.scope,
            self._wordings[wording.id].text,
            wording.id,
            self._names[poll.id],
            id_ in self._closed,
            self.options(wording.id),
            has_one_ballot_each(tx, poll),
            source_of(poll),
            poll.origin,
            poll.data.get("scale", False),
            poll.data.get("named", False),
            poll.data.get("results_after_closing", False),
            timestamp(deadline) if deadline else None,
            asked_before(tx, id_),
            asked_after(tx, id_),
        )

    def results(self, id_: str, pager: Pager, in_steps: bool = False) -> Results:
        history, before = self._revisions[id_], asked_before(self._ctx.tx, id_)
        shown, cursor = pager.page(
            f"earlier wordings {id_}", lambda then: [each.id for each in then.revisions([id_])[id_][:-1]]
        )
        current, beside = self._result(id_, history[-1], in_steps), None
        if before and not isinstance(current.count, Hidden):
            other = PollReader(self._ctx, [before])
            beside = _in_order_of(current, other._result(before, other._revisions[before][-1], in_steps))
        earlier = [self._result(id_, wording, in_steps) for wording in history if wording.id in shown]
        return Results(id_, id_ in self._closed, current, earlier, cursor, beside)

    def _result(self, id_: str, wording: Revision, in_steps: bool) -> WordingResult:
        poll = self._polls[id_]
        stepped = must_step(self._ctx, poll, in_steps) and id_ not in self._closed
        return WordingResult(
            wording.id,
            self._wordings[wording.id].text,
            self._wordings[wording.data["debate_wording"]].text,
            self._imported(poll, wording) if source_of(poll) else self._count(poll, wording.id, stepped),
        )

    def options(self, wording: str) -> list[Option]:
        """An imported poll has "none of these" only if its voters were offered it."""
        offered = [option for option in self._options[wording] if not is_none_of_these(option)]
        if offered and self._polls[str(offered[0].parent)].data.get("scale"):
            drawn = self._order.scale(offered)
        else:
            drawn = self._order.arrange(wording, offered, lambda o: (o.data["author"], o.id))
        shown = [
            Option(
                option.id,
                _(ANSWERS[option.data["answer"]]) if "answer" in option.data else self._words[option.id].text,
                option.origin,
                bool(option.origin)
                and is_earlier([option.data["position_wording"]], self._positions[str(option.origin)]),
                none_of_these=False,
            )
            for option in drawn
        ]
        return shown + [
            Option(none.id, _(NONE_OF_THESE), None, False, none_of_these=True)
            for none in filter(is_none_of_these, self._options[wording])
        ]

    def column_of(self, option: Option) -> int:
        """Where an imported poll's lists of ballots have this option."""
        return int(self._by_id[option.id].data["column"])

    def _count(self, poll: Artifact, wording: str, in_steps: bool) -> Count | CannotCompute | Hidden:
        if hidden := hidden_from(self._ctx, poll, wording):
            return hidden
        tally = (stepped_tally if in_steps else exact_tally)(self._ctx.tx, poll.id, wording)
        if not tally.ballots:
            return too_few_voters() if in_steps else no_ballots()
        return Count(
            [
                OptionCount(option.id, option.text, tally.ballots[option.id])
                for option in self.options(wording)
            ],
            tally.ballots.total(),
            Conditions(
                poll.data["sampling"],
                tally.versions,
                tally.results_visible,
                tally.voted_before,
            ),
            in_steps,
        )

    def _imported(self, poll: Artifact, wording: Revision) -> Count | CannotCompute:
        result = stored_result(wording)
        if result is None:
            return why_no_result(poll)
        return Count(
            [
                OptionCount(option.id, option.text, result.ballots[self.column_of(option)])
                for option in self.options(wording.id)
            ],
            sum(result.ballots),
            Conditions(
                poll.data["sampling"], result.argument_versions, result.results_visible, result.voted_before
            ),
            in_steps=False,
        )


def _in_order_of(model: WordingResult, result: WordingResult) -> WordingResult:
    """So that two counts can be read side by side."""
    if not (isinstance(model.count, Count) and isinstance(result.count, Count)):
        return result
    places = {option.text: place for place, option in enumerate(model.count.options)}
    if places.keys() != {option.text for option in result.count.options}:
        return result
    options = sorted(result.count.options, key=lambda option: places[option.text])
    return replace(result, count=replace(result.count, options=options))


def must_step(ctx: ReadContext, poll: Artifact, asked_for: bool) -> bool:
    return asked_for or not (ctx.session.holds_database or poll.data.get("named"))


@view
def has_voted(ctx: ReadContext, poll: str) -> bool:
    """On its present wording."""
    return ctx.tx.latest_revision(poll) in _voted_on(ctx, poll)


def _voted_on(ctx: ReadContext, poll: str) -> set[str]:
    key = poll, ctx.me, ctx.session.since
    if key not in ctx.tx.local:
        ctx.tx.local[key] = ctx.tx.wordings_voted_on(poll, ctx.me, ctx.session.since) if ctx.me else set()
    return set(ctx.tx.local[key])


def hidden_from(ctx: ReadContext, poll: Artifact, wording: str) -> Hidden | None:
    if closed_polls(ctx, [poll.id]):
        return None
    if poll.data.get("results_after_closing"):
        return Hidden(_("Results are hidden from everyone until the poll is closed."))
    if has_voted(ctx, poll.id) or wording in _voted_on(ctx, poll.id):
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
    return CannotCompute(_("Nobody has voted on this wording."))
