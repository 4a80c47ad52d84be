"""A debate's public record, with its subtopics': what any of its readers could have read for themselves."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

from arena.core.cards.responses import notes_in
from arena.core.cards.sides import side_ids
from arena.core.cards.themes import suggested_phrases, themes_in
from arena.core.closing import is_closed
from arena.core.context import ReadContext, view
from arena.core.fair_order import FairOrder
from arena.core.limits import NAME, VOTERS_PER_STEP
from arena.core.lookup import find
from arena.core.names import read_names
from arena.core.provenance import ARCHIVE_ID, IMPORTED, imported_author_from
from arena.core.record import (
    Answer,
    Brought,
    Claim,
    Debate,
    Decision,
    Described,
    Examination,
    Filed,
    NamedBallot,
    Occurrence,
    Option,
    Overruled,
    Overruling,
    Passage,
    Person,
    Poll,
    Post,
    Proposal,
    Reacted,
    Record,
    Relation,
    Round,
    Theme,
    Withheld,
    Wording,
)
from arena.core.vocabulary import (
    YES,
    Aspect,
    Description,
    Examined,
    Kind,
    Link,
    NoteKind,
    Reaction,
    Sampling,
    Thing,
)
from arena.core.words import read_words
from arena.features.evidence.descriptions import description_texts
from arena.features.exporting.record_results import result_of
from arena.features.importing.layering import layers
from arena.features.polls.actions import is_none_of_these
from arena.features.polls.closing import closed_polls
from arena.features.polls.counting import stepped_tally
from arena.features.polls.named import standing_ballots
from arena.features.polls.series import asked_before
from arena.scaffold import Artifact, Data, Mark, Revision
from arena.secretary.grouping import written

T = TypeVar("T")

# Each list's name holds an id that the database drew, and that is the seed which nobody can choose.
EXPORT_READER = "[export]"

_HELD = (
    Thing.CLAIM,
    Thing.RELATION,
    Thing.PROPOSAL,
    Thing.EXAMINATION,
    Thing.POLL,
    Thing.OPTION,
    Thing.BALLOT,
    Thing.THEME,
)


@view
def public_record(ctx: ReadContext, debate: str, *, keep_ids: bool) -> Record:
    """With `keep_ids`, what came in an archive leaves under the same ids, and so in the same order."""
    ids = _Ids(ctx, debate, keep_ids)
    debates, waiting = [], [(find(ctx, debate, Thing.DEBATE), dict[str, str]())]
    while waiting:
        found, quotable = waiting.pop()
        builder = _RecordBuilder(ctx, ids, found, quotable)
        debates.append(builder.debate(is_outermost=found.id == debate))
        waiting += ((child, builder.quotable) for child in reversed(builder.subtopics()))
    return Record(ids.people(debates[0].id), tuple(debates), ids.imported())


class _Ids:
    """A record never holds the store's own ids, since a debate's id may be all that guards it."""

    def __init__(self, ctx: ReadContext, debate: str, keep_ids: bool) -> None:
        self._tx, self._debate, self._keep_ids = ctx.tx, debate, keep_ids
        self._given: dict[str, str] = {}
        self._names: dict[str, str | None] = {}
        self._sources: dict[str, str] = {}
        self._named: set[str] = set()

    def learn(self, id_: str, data: Data) -> None:
        kept = data.get(ARCHIVE_ID) if self._keep_ids else None
        self._given[id_] = kept or id_[0] + blake2b(id_.encode(), digest_size=7).hexdigest()
        if data.get(IMPORTED):
            self._sources[self._given[id_]] = data[IMPORTED]

    def meet(self, people: Iterable[str | None]) -> None:
        accounts = self._tx.names({person for person in people if person})
        shown = read_names(self._tx, accounts, self._debate)
        for person, name in accounts.items():
            imported = imported_author_from(name)
            self.learn(person, {ARCHIVE_ID: imported.id, IMPORTED: imported.source} if imported else {})
            self._names[self._given[person]] = (
                imported.name if imported else name and shown[person][:NAME]
            ) or None

    def of(self, id_: str | None) -> str:
        """For an id that the record will hold."""
        self._named.add(self._given[str(id_)])
        return self._given[str(id_)]

    def if_any(self, id_: str | None) -> str | None:
        return self.of(id_) if id_ in self._given else None

    def each(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(map(self.of, ids)))

    def peek(self, id_: str | None) -> str:
        return self._given.get(id_ or "", "")

    def people(self, list_name: str) -> tuple[Person, ...]:
        drawn = FairOrder(EXPORT_READER).ids(list_name, self._names.keys() & self._named)
        return tuple(Person(person, self._names[person]) for person in drawn)

    def imported(self) -> tuple[Brought, ...]:
        by_source = defaultdict(list)
        for id_ in sorted(self._sources.keys() & self._named):
            by_source[self._sources[id_]].append(id_)
        return tuple(Brought(source, tuple(by_source[source])) for source in sorted(by_source))


class _RecordBuilder:
    """One debate, from a number of queries that grows only with its polls."""

    def __init__(
        self, ctx: ReadContext, ids: _Ids, debate: Artifact, parents_wordings: dict[str, str]
    ) -> None:
        tx = ctx.tx
        self._ctx, self._ids, self._debate, self._parents_wordings = ctx, ids, debate, parents_wordings
        held = [member.id for type_ in _HELD for member in tx.members(type_, scope=debate.id)]
        found = tx.artifacts(held)
        self._posts = tx.artifacts({c.origin for c in found.values() if c.type == Thing.CLAIM and c.origin})
        self._children = tx.artifacts([child.id for child in tx.members(Thing.DEBATE, origins=[debate.id])])
        self._things = {debate.id: debate, **self._posts, **found}
        self._under: dict[tuple[str, str | None], list[Artifact]] = defaultdict(list)
        for id_ in held:
            self._under[found[id_].type, found[id_].parent].append(found[id_])
        self._closed = closed_polls(ctx, [poll.id for poll in self._under[Thing.POLL, debate.id]])
        self._revisions = tx.revisions(self._things)
        self._edges = {edge.id: edge for edge in tx.edges(ids=held)}
        self._marks: dict[tuple[str, str], list[Mark]] = defaultdict(list)
        for mark in tx.marks(self._things):
            self._marks[mark.subject, mark.aspect].append(mark)

        revisions = [revision for history in self._revisions.values() for revision in history]
        self._times = tx.times([revision.id for revision in revisions])
        marks = [mark for standing in self._marks.values() for mark in standing]
        with_words = (Aspect.BRIEFING, Aspect.DESCRIPTION, Aspect.LABEL)
        self._sides, self._themes = side_ids(tx, debate.id), themes_in(tx, debate.id)
        # Figures of reactions are for everyone only once the debate is closed.
        self._reacted_to = (
            tx.wordings_with_entries(debate.id, VOTERS_PER_STEP) if is_closed(ctx, debate.id) else {}
        )
        self._words = read_words(
            tx,
            {
                *self._sides,
                *(r.text for r in revisions),
                *(mark.value for mark in marks if mark.aspect in with_words),
            },
        )
        everything = [*self._things.values(), *self._children.values()]
        for thing in everything:
            ids.learn(thing.id, thing.data)
        for revision in revisions:
            ids.learn(revision.id, revision.data)
        ids.meet(
            [
                *(who for thing in everything for who in (thing.agent, thing.data.get("author"))),
                *(revision.agent for revision in revisions),
                *(mark.agent for mark in marks if mark.aspect == Aspect.OVERRULED),
            ]
        )
        # For each text of a claim or relation, the wording that has it.
        self.quotable = {
            revision.text: revision.id
            for revision in revisions
            if self._things[revision.artifact].type in (Thing.CLAIM, Thing.RELATION)
        }

    def subtopics(self) -> list[Artifact]:
        return self._fairly("subtopics", self._children.values(), lambda child: (child.agent, child.id))

    def debate(self, *, is_outermost: bool) -> Debate:
        debate, ids = self._debate, self._ids
        claims = self._outline()
        shown_on = [link for claim in claims for link in self._under[Thing.RELATION, claim.id]]
        relations = self._fairly("relations", shown_on, lambda link: (self._speaker(link), link.id))
        polls = self._under[Thing.POLL, debate.id]
        return Debate(
            ids.of(debate.id),
            ids.of(debate.agent),
            tuple(self._wording(each, self._parents_wordings) for each in self._revisions[debate.id]),
            self._marked_words(debate.id, Aspect.BRIEFING),
            is_closed(self._ctx, debate.id),
            None if is_outermost else ids.of(debate.parent),
            tuple(map(self._post, dict.fromkeys(claim.origin for claim in claims if claim.origin))),
            tuple(map(self._claim, claims)),
            tuple(map(self._relation, relations)),
            tuple(map(self._poll, self._fairly("polls", polls, lambda poll: (self._speaker(poll), poll.id)))),
            tuple(map(self._passage, self._sides)),
            tuple(debate.data.get("votes_held", ())),
            tuple(map(self._theme, self._fairly("themes", self._themes.standing, lambda id_: (None, id_)))),
            tuple(map(ids.of, notes_in(self._ctx.tx, debate.id))),
        )

    def _theme(self, id_: str) -> Theme:
        ids = self._ids
        if names := self._revisions[id_]:
            return Theme(ids.of(id_), self._passage(names[-1].text), ids.of(names[-1].agent))
        found = suggested_phrases(self._ctx.tx, [id_])[id_]
        phrases = (
            tuple(Occurrence(ids.of(self.quotable[text]), (start, end)) for text, start, end in places)
            for _phrase, places in found
        )
        name = (
            Passage(written([phrase for phrase, _at in found]))
            if found
            else Passage(None, Withheld.CONCEALED)
        )
        return Theme(ids.of(id_), name, None, self._things[id_].machine, tuple(phrases))

    def _filed(self, claim: str) -> Filed | None:
        filing = self._themes.filings.get(claim)
        return filing and Filed(self._ids.if_any(filing.theme), filing.machine, filing.is_example)

    def _outline(self) -> list[Artifact]:
        """Each claim is followed by its replies, and by the replies to the relations that are shown on it."""
        found, waiting = [], [self._debate]
        while waiting:
            holder = waiting.pop()
            found.append(holder)
            answered = [holder, *self._under[Thing.RELATION, holder.id]]
            replies = [reply for each in answered for reply in self._under[Thing.CLAIM, each.id]]
            name = f"replies {self._ids.peek(holder.id)}"
            waiting += reversed(
                self._fairly(name, replies, lambda reply: (reply.agent, reply.origin or reply.id))
            )
        return found[1:]

    def _post(self, id_: str) -> Post:
        post = self._posts[id_]
        words = self._passage(self._revisions[id_][-1].text)
        return Post(self._ids.of(id_), self._ids.of(post.agent), words, post.data["secretary"])

    def _claim(self, claim: Artifact) -> Claim:
        ids, id_ = self._ids, claim.id
        (kind,) = self._marks[id_, Aspect.KIND]
        stated = {mark.key: mark.value for mark in self._marks[id_, Aspect.DESCRIPTION] if mark.value}
        revisions = {revision.id: revision for revision in self._revisions[id_]}
        in_causal_order = [
            self._wording(revisions[revision], {})
            for layer in layers({each.id: each.parents for each in revisions.values()})
            for revision in self._fairly("branches", layer, lambda branch: (None, branch))
        ]
        last_words = {each.agent: each for each in self._under[Thing.EXAMINATION, id_]}
        return Claim(
            ids.of(id_),
            ids.of(claim.agent),
            tuple(in_causal_order),
            Kind(kind.value),
            kind.machine,
            self._is_set(id_, Aspect.POSITION),
            self._is_set(id_, Aspect.WITHDRAWN),
            None if claim.parent == claim.scope else ids.of(claim.parent),
            ids.each(claim.data["seen"]),
            self._is_set(id_, Aspect.UNRELATED),
            ids.if_any(claim.origin),
            tuple(claim.data["span"]) if claim.origin else (),
            self._marked_words(id_, Aspect.LABEL),
            tuple(map(self._proposal, self._by_maker(id_, self._under[Thing.PROPOSAL, id_]))),
            tuple(Described(name, self._passage(stated[name])) for name in Description if name in stated),
            tuple(map(self._examination, self._by_maker(id_, last_words.values()))),
            next(
                (self._sides.index(m.value) for m in self._marks[id_, Aspect.SIDE] if m.value in self._sides),
                None,
            ),
            tuple(self._reactions(claim)),
            self._filed(id_),
            NoteKind(claim.data[Aspect.NOTE]) if Aspect.NOTE in claim.data else None,
        )

    def _reactions(self, claim: Artifact) -> list[Reacted]:
        found = [each for mark in self._marks[claim.id, Aspect.REACTIONS] for each in mark.data["counts"]]
        found += (
            (wording.id, stepped_tally(self._ctx.tx, claim.scope, wording.id).ballots)
            for wording in self._revisions[claim.id]
            if wording.id in self._reacted_to
        )
        counts = ((wording, tuple(ballots[each] for each in Reaction)) for wording, ballots in found)
        return [Reacted(self._ids.of(wording), ballots) for wording, ballots in counts if any(ballots)]

    def _proposal(self, proposal: Artifact) -> Proposal:
        decided = self._marks[proposal.id, Aspect.DECISION]
        return Proposal(
            self._ids.of(proposal.id),
            self._ids.of(proposal.agent),
            self._passage(self._revisions[proposal.id][0].text),
            self._ids.of(proposal.data["base"]),
            Decision(decided[0].value) if decided else None,
        )

    def _examination(self, made: Artifact) -> Examination:
        notes = self._revisions[made.id]
        return Examination(
            self._ids.of(made.id),
            self._ids.of(made.agent),
            Examined(made.data["status"]),
            self._ids.each(made.data["wordings"]),
            made.data["descriptions"] != description_texts(self._marks[str(made.parent), Aspect.DESCRIPTION]),
            self._passage(notes[0].text) if notes else None,
        )

    def _relation(self, relation: Artifact) -> Relation:
        ids, data, edge = self._ids, relation.data, self._edges[relation.id]
        reasons, ended = self._revisions[relation.id], self._marks[relation.id, Aspect.OVERRULED]
        reason = self._wording(reasons[0], {}) if reasons else None
        cues = data.get("cues", ()) if reason and reason.words.text else ()
        return Relation(
            ids.of(relation.id),
            Link(edge.kind),
            ids.of(edge.source),
            ids.of(edge.target),
            ids.if_any(relation.agent),
            relation.machine,
            ids.each(data["source_wordings"]),
            ids.each(data["target_wordings"]),
            reason,
            tuple((start - data["span"][0], end - data["span"][0]) for start, end in cues),
            data.get("jointly"),
            Overruling(
                Overruled(ended[0].value), ids.of(ended[0].agent), ids.if_any(ended[0].data.get("successor"))
            )
            if ended
            else None,
        )

    def _poll(self, poll: Artifact) -> Poll:
        closed = poll.id in self._closed and not poll.data.get("was_open")
        return Poll(
            self._ids.of(poll.id),
            self._ids.of(poll.agent),
            closed,
            tuple(self._round(poll, wording, closed) for wording in self._revisions[poll.id]),
            Sampling(poll.data["sampling"]) if poll.data["sampling"] else None,
            poll.data.get("scale", False),
            poll.data.get("named", False),
            self._ids.if_any(asked_before(self._ctx.tx, poll.id)),
        )

    def _round(self, poll: Artifact, wording: Revision, closed: bool) -> Round:
        own = [each for each in self._under[Thing.OPTION, poll.id] if each.data["wording"] == wording.id]
        offered = [option for option in own if not is_none_of_these(option)]
        if not poll.data.get("scale"):
            offered = self._fairly(
                self._ids.peek(wording.id),
                offered,
                lambda option: (None if "answer" in option.data else option.data["author"], option.id),
            )
        options = [*offered, *filter(is_none_of_these, own)]
        return Round(
            self._wording(wording, self.quotable),
            self._ids.of(wording.data["debate_wording"]),
            tuple(map(self._option, options)),
            result_of(self._ctx.tx, poll, wording, options) if closed else None,
            self._named_ballots(poll, wording, options) if closed and poll.data.get("named") else (),
        )

    def _named_ballots(
        self, poll: Artifact, wording: Revision, options: list[Artifact]
    ) -> tuple[NamedBallot, ...]:
        ids, cast = self._ids, standing_ballots(self._ctx.tx, poll.id, {option.id for option in options})
        return tuple(
            NamedBallot(
                ids.of(each.id),
                ids.of(each.agent),
                ids.of(each.origin),
                next((self._passage(reason.text) for reason in self._revisions[each.id]), None),
            )
            for each in self._fairly(ids.peek(wording.id), cast, lambda ballot: (ballot.agent, ballot.id))
        )

    def _option(self, option: Artifact) -> Option:
        ids, data = self._ids, option.data
        if is_none_of_these(option) or "answer" in data:
            return Option(ids.of(option.id), Answer(data.get("answer", Answer.NONE_OF_THESE)))
        words = self._passage(self._revisions[option.id][0].text)
        return Option(
            ids.of(option.id), None, words, ids.of(data["author"]), ids.if_any(data["position_wording"])
        )

    def _wording(self, revision: Revision, quotable: dict[str, str]) -> Wording:
        ids = self._ids
        return Wording(
            ids.of(revision.id),
            self._passage(revision.text),
            ids.of(revision.agent),
            revision.data.get("at", self._times[revision.id] // 1_000),
            ids.each(revision.parents),
            ids.if_any(quotable.get(revision.text)),
            ids.if_any(revision.data.get("proposal")),
        )

    def _passage(self, text: str) -> Passage:
        words = self._words[text]
        return Passage(None, Withheld(words.withheld)) if words.withheld else Passage(words.text)

    def _marked_words(self, thing: str, aspect: Aspect) -> Passage | None:
        return next((self._passage(mark.value) for mark in self._marks[thing, aspect]), None)

    def _is_set(self, thing: str, aspect: Aspect) -> bool:
        return any(mark.value == YES for mark in self._marks[thing, aspect])

    def _speaker(self, thing: Artifact) -> str | None:
        """The secretary's link, and a poll about a claim, take the turn of that claim's author."""
        claim = thing.origin if thing.type == Thing.POLL else thing.machine and thing.parent
        return (self._things[claim] if claim else thing).agent

    def _by_maker(self, claim: str, things: Iterable[Artifact]) -> Sequence[Artifact]:
        return self._fairly(self._ids.peek(claim), things, lambda thing: (thing.agent, thing.id))

    def _fairly(
        self, name: str, items: Iterable[T], identify: Callable[[T], tuple[str | None, str]]
    ) -> list[T]:
        def in_the_record(item: T) -> tuple[str, str]:
            author, id_ = identify(item)
            return self._ids.peek(author), self._ids.peek(id_)

        list_name = f"{name} {self._ids.peek(self._debate.id)}"
        return FairOrder(EXPORT_READER).arrange(list_name, items, in_the_record)
