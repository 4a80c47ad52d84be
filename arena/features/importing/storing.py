"""Writing a record into the store, as a new debate that its importer hosts."""

from collections.abc import Callable
from dataclasses import asdict
from typing import NamedTuple

from arena.core.access import visibility_of
from arena.core.cards.themes import BY_MACHINE, BY_PERSON
from arena.core.context import ReadContext, WriteContext, bulk_action, view
from arena.core.links import oriented
from arena.core.permissions import require_whole_account
from arena.core.provenance import (
    ARCHIVE_ID,
    BODIES_LEFT_OUT,
    IMPORTED,
    ImportedAuthor,
    plain_name,
)
from arena.core.record import Answer, Claim, Debate, Passage, Poll, Record, Relation, Round, Withheld, Wording
from arena.core.terms import terms_of
from arena.core.vocabulary import YES, Aspect, DraftState, Reaction, Thing
from arena.features.importing.layering import in_writing_order
from arena.features.operating.policy import require_may_ask
from arena.features.polls.series import write_repeat
from arena.messages import _
from arena.scaffold import Artifact, Data, Maker

Progress = Callable[[int, int], None]


class CheckedImport(NamedTuple):
    """A checked record, with where it came from. Only an archive's ids are kept, for the next archive."""

    record: Record
    source: str
    file: str
    digest: str
    keeps_ids: bool


class Stored(NamedTuple):
    debate: str
    visibility: str
    is_earlier: bool


@view
def earlier_import(ctx: ReadContext, digest: str) -> Stored | None:
    """Your own import of the same content. Whether someone else has one is not yours to learn."""
    return _earlier(ctx, digest)


@bulk_action
def store_import(
    ctx: WriteContext, delivery: CheckedImport, visibility: str, again: bool, progress: Progress
) -> Stored:
    """Unless asked to do it `again`, someone who has imported this before gets that debate back."""
    require_may_ask(ctx)
    require_whole_account(ctx)
    # Only the same import can race it, and `unique_key` settles that.
    importer = ctx.person
    if not again and (earlier := _earlier(ctx, delivery.digest)):
        return earlier
    unique_key = None if again else f"import of {delivery.digest} by {importer}"
    root = _ImportWriter(ctx, delivery, progress, unique_key).write()
    ctx.tx.add_mark(root, Aspect.VISIBILITY, visibility)
    file = ctx.tx.add_text(root.id, plain_name(delivery.file) or delivery.source)
    ctx.tx.add_mark(root, Aspect.IMPORTED, file, key=importer + delivery.digest)
    return Stored(root.id, visibility, is_earlier=False)


def _earlier(ctx: ReadContext, digest: str) -> Stored | None:
    marks = ctx.tx.marks_keyed(ctx.me + digest, Aspect.IMPORTED) if ctx.me else []
    if not marks:
        return None
    times = ctx.tx.times([mark.subject for mark in marks])
    _at, debate = max((at, id_) for id_, at in times.items())
    return Stored(debate, str(visibility_of(ctx.tx, debate)), is_earlier=True)


class _ImportWriter:
    """Everything is made in the name of an imported author, except what a host does."""

    def __init__(
        self, ctx: WriteContext, delivery: CheckedImport, progress: Progress, unique_key: str | None
    ) -> None:
        self._unique_key = unique_key
        self._ctx, self._tx, self._delivery, self._progress = ctx, ctx.tx, delivery, progress
        record = delivery.record
        self._root = ctx.new_id(Thing.DEBATE)
        self._sources = {id_: brought.source for brought in record.imported for id_ in brought.ids}
        self._names = {person.id: plain_name(person.name) for person in record.people}
        self._agents: dict[str, str] = {}
        self._things: dict[str, Artifact] = {}
        self._posts: dict[str, Artifact] = {}
        # Each wording's revision, text and thing in the store.
        self._revisions: dict[str, str] = {}
        self._texts: dict[str, str] = {}
        self._owners: dict[str, Artifact] = {}
        self._sides: list[str] = []
        self._speaking: str | None = None
        self._done = 0
        self._total = sum(len(d.claims) + len(d.relations) + len(d.polls) for d in record.debates)

    def write(self) -> Artifact:
        """Returns the outermost debate, with the importer's event open."""
        debates = self._delivery.record.debates
        for debate in debates:
            self._debate(debate)
        for debate in reversed(debates):
            stored = self._things[debate.id]
            self._ctx.log_on("debate_imported", stored)
            self._tx.add_mark(stored, Aspect.HOST, YES, key=self._ctx.person)
            if debate.closed:
                self._tx.add_mark(stored, Aspect.CLOSED, YES)
        return self._things[debates[0].id]

    def _debate(self, debate: Debate) -> None:
        dispute = self._things[debate.dispute] if debate.dispute else None
        id_ = self._ctx.new_id(Thing.DEBATE) if dispute else self._root
        self._speak_as(debate.by)
        nested: Data = {"root": self._root, "wordings": []} if dispute else {}
        held = {"votes_held": debate.votes_held} if debate.votes_held else {}
        stored = self._things[debate.id] = self._tx.add_artifact(
            id_,
            Thing.DEBATE,
            id_,
            parent=dispute.id if dispute else None,
            origin=dispute.scope if dispute else None,
            unique_key=f"subtopic of {dispute.id}" if dispute else self._unique_key,
            data=self._marked(debate.id, nested | held),
        )
        self._sides = [self._text(stored, side) for side in debate.sides]
        if self._sides:
            self._tx.add_mark(stored, Aspect.SIDES, " ".join(self._sides))
        if debate.briefing:
            self._tx.add_mark(stored, Aspect.BRIEFING, self._text(stored, debate.briefing))
        for wording in debate.wordings:
            self._wording(stored, wording)
        for post in debate.posts:
            said = self._add(post.id, Thing.UTTERANCE, post.by, stored, {"secretary": post.secretary})
            self._posts[said.id] = said
            self._tx.add_revision(said.id, self._text(said, post.words))
            self._tx.add_mark(said, Aspect.ENDING, DraftState.CONFIRMED)
        for thing in in_writing_order(debate):
            if isinstance(thing, Claim):
                self._claim(stored, thing)
            else:
                self._relation(thing)
            self._advance()
        for relation in debate.relations:
            self._join(relation)
        self._themes(stored, debate)
        for note in (self._things[id_] for id_ in debate.notes):
            self._tx.add_mark(stored, Aspect.NOTE, note.data[Aspect.NOTE], key=note.id)
        for poll in debate.polls:
            self._poll(stored, poll)
            self._advance()
        for poll in debate.polls:
            if poll.repeats:
                write_repeat(self._tx, self._things[poll.repeats], self._things[poll.id])

    def _claim(self, debate: Artifact, claim: Claim) -> None:
        first = claim.wordings[0].words
        note: Data = {Aspect.NOTE: claim.note_kind} if claim.note_kind else {}
        stored = self._add(
            claim.id,
            Thing.CLAIM,
            claim.by,
            self._things[claim.reply_to] if claim.reply_to else debate,
            {"span": claim.span or (0, 0), "seen": self._seen(claim.seen), **note},
            origin=self._things[claim.post] if claim.post else None,
        )
        machine = Maker(machine=claim.kind_by_machine) if claim.kind_by_machine else None
        self._tx.add_mark(stored, Aspect.KIND, claim.kind, maker=machine)
        for aspect, is_so in (
            (Aspect.POSITION, claim.position),
            (Aspect.WITHDRAWN, claim.no_longer_held),
            (Aspect.UNRELATED, claim.unrelated),
        ):
            if is_so:
                self._tx.add_mark(stored, aspect, YES)
        if claim.side is not None:
            self._tx.add_mark(stored, Aspect.SIDE, self._sides[claim.side])
        if claim.label:
            self._tx.add_mark(stored, Aspect.LABEL, self._text(stored, claim.label))
        described = {each.name: self._text(stored, each.words) for each in claim.descriptions}
        for name, text in described.items():
            self._tx.add_mark(stored, Aspect.DESCRIPTION, text, key=name)
        self._history(stored, claim)
        if claim.reactions:
            counts = [
                (self._revisions[each.wording], dict(zip(Reaction, each.ballots, strict=True)))
                for each in claim.reactions
            ]
            self._tx.add_mark(stored, Aspect.REACTIONS, Aspect.IMPORTED, data={"counts": counts})
        for examination in claim.examinations:
            data = {
                "status": examination.status,
                "wordings": self._seen(examination.wordings),
                "descriptions": None if examination.described_since else sorted(described.values()),
            }
            made = self._add(examination.id, Thing.EXAMINATION, examination.by, stored, data)
            if examination.note:
                self._tx.add_revision(made.id, self._text(made, examination.note))
        if first.text is not None and first.withheld:
            self._conceal(stored)
        elif first.withheld == Withheld.CONCEALED:
            self._tx.add_mark(stored, Aspect.CONCEALED, YES, key=stored.id)

    def _themes(self, stored: Artifact, debate: Debate) -> None:
        for theme in debate.themes:
            made = self._add(theme.id, Thing.THEME, theme.by, stored, {}, machine=theme.machine)
            if theme.machine:
                phrases = [[(self._texts[at.wording], *at.span) for at in phrase] for phrase in theme.phrases]
                self._tx.add_mark(made, Aspect.PHRASES, YES, data={"phrases": phrases})
            else:
                self._tx.add_revision(made.id, self._text(made, theme.name))
        for claim, filed in ((claim.id, claim.filed) for claim in debate.claims if claim.filed):
            self._tx.add_mark(
                self._things[claim],
                Aspect.THEME,
                self._things[filed.theme].id if filed.theme else "",
                key=BY_MACHINE if filed.machine else BY_PERSON,
                maker=Maker(machine=filed.machine) if filed.machine else None,
                data={"example": filed.example},
            )

    def _history(self, stored: Artifact, claim: Claim) -> None:
        """A proposal names a wording and a wording its proposal, so the proposals' ids come first."""
        issued = {each.id: (self._ctx.new_id(Thing.PROPOSAL), each.by) for each in claim.proposals}
        for wording in claim.wordings:
            credit = {}
            if wording.proposal:
                proposal, by = issued[wording.proposal]
                credit = {"proposal": proposal, "proposed_by": self._agent(by)}
            self._wording(stored, wording, credit)
            self._tx.add_terms(stored, terms_of(wording.words.text or ""))
        for each in claim.proposals:
            self._speak_as(each.by)
            data = self._marked(each.id, {"base": self._revisions[each.base]})
            made = self._tx.add_artifact(
                issued[each.id][0], Thing.PROPOSAL, stored.scope, parent=stored.id, data=data
            )
            self._tx.add_revision(made.id, self._text(made, each.words))
            if each.decision:
                self._tx.add_mark(made, Aspect.DECISION, each.decision, maker=Maker(stored.agent))

    def _conceal(self, claim: Artifact) -> None:
        """In the name of the source, which stands as the debate's asker."""
        self._speak_as(self._delivery.record.debates[0].by)
        notice = self._tx.add_artifact(
            self._ctx.new_id(Thing.NOTICE),
            Thing.NOTICE,
            claim.scope,
            parent=claim.id,
            data={"action": "concealed"},
        )
        self._ctx.write_wording(
            notice.id, _("It had been rejected, hidden or never shown before it was imported.")
        )
        self._tx.add_mark(claim, Aspect.CONCEALED, YES, key=claim.id)

    def _relation(self, relation: Relation) -> None:
        answer = self._things[oriented(relation.source, relation.kind, relation.target)[0]]
        data: Data = {
            "source_wordings": self._seen(relation.source_wordings),
            "target_wordings": self._seen(relation.target_wordings),
        }
        if relation.cues:
            data |= {"span": (0, 0), "cues": relation.cues}
        if relation.jointly:
            data["jointly"] = relation.jointly
        post = self._posts[answer.origin] if relation.machine and answer.origin else None
        stored = self._add(
            relation.id, Thing.RELATION, relation.by, answer, data, origin=post, machine=relation.machine
        )
        if relation.reason:
            # As with any link of the secretary's, the post owns the words, to be concealed with it.
            self._wording(stored, relation.reason, holder=post)

    def _join(self, relation: Relation) -> None:
        stored, source, target = (
            self._things[id_] for id_ in (relation.id, relation.source, relation.target)
        )
        self._tx.add_edge(stored, source.id, relation.kind, target.id)
        if ended := relation.overruled:
            data = {"successor": self._things[ended.successor].id} if ended.successor else None
            self._tx.add_mark(
                stored, Aspect.OVERRULED, ended.state, maker=Maker(self._agent(ended.by)), data=data
            )

    def _poll(self, debate: Artifact, poll: Poll) -> None:
        """Closed even if it was open, so that no ballot cast here is mixed with those cast elsewhere."""
        data = {
            "sampling": poll.sampling,
            "by_invitation": False,
            "was_open": not poll.closed,
            "scale": poll.scale,
            "named": poll.named,
        }
        about = self._owners.get(poll.rounds[-1].question.quotes or "")
        stored = self._add(poll.id, Thing.POLL, poll.by, debate, data, origin=about)
        self._tx.add_mark(stored, Aspect.CLOSED, YES)
        for each in poll.rounds:
            self._round(stored, each)

    def _round(self, poll: Artifact, each: Round) -> None:
        result = asdict(each.result) if each.result else None
        over_time = result.pop("over_time") if result else None
        data: Data = {"debate_wording": self._revisions[each.debate_wording], "result": result}
        wording = self._wording(poll, each.question, data)
        if over_time:
            # Apart from the result, since only the chart reads it.
            self._tx.add_mark(poll, Aspect.IMPORTED, YES, key=wording, data={"over_time": over_time})
        for column, option in enumerate(each.options):
            data = {"wording": wording, "sampling": poll.data["sampling"], "column": column}
            if option.answer != Answer.NONE_OF_THESE:
                data["author"] = self._agent(option.by) if option.by else poll.agent
                data["position_wording"] = self._revisions.get(option.quotes or "")
            if option.answer:
                data["answer"] = option.answer
            position = self._owners.get(option.quotes or "")
            stored = self._add(option.id, Thing.OPTION, None, poll, data, origin=position)
            if option.words:
                text = self._texts[option.quotes] if option.quotes else self._text(poll, option.words)
                self._tx.add_revision(stored.id, text)
        for ballot in each.named_ballots:
            stored = self._add(
                ballot.id, Thing.BALLOT, ballot.by, poll, {}, origin=self._things[ballot.option]
            )
            if ballot.reason:
                self._tx.add_revision(stored.id, self._text(stored, ballot.reason))

    def _add(
        self,
        id_: str,
        type_: Thing,
        by: str | None,
        parent: Artifact,
        data: Data,
        *,
        origin: Artifact | None = None,
        machine: str | None = None,
    ) -> Artifact:
        if by:
            self._speak_as(by)
        self._things[id_] = self._tx.add_artifact(
            self._ctx.new_id(type_),
            type_,
            parent.scope,
            parent=parent.id,
            origin=origin.id if origin else None,
            maker=Maker(machine=machine) if machine else None,
            data=self._marked(id_, data),
        )
        return self._things[id_]

    def _wording(
        self, thing: Artifact, wording: Wording, data: Data | None = None, holder: Artifact | None = None
    ) -> str:
        self._speak_as(wording.by)
        data = self._marked(wording.id, {**(data or {}), "at": wording.at})
        # Shared, not copied: concealing or erasing the words reaches whatever quotes them.
        text = self._texts[wording.quotes] if wording.quotes else self._text(holder or thing, wording.words)
        revision = self._tx.add_revision(thing.id, text, self._seen(wording.parents), data)
        self._revisions[wording.id], self._texts[wording.id], self._owners[wording.id] = revision, text, thing
        return revision

    def _text(self, owner: Artifact, words: Passage) -> str:
        left_out = BODIES_LEFT_OUT[words.withheld] if words.withheld else ""
        return self._tx.add_text(owner.id, words.text or left_out)

    def _seen(self, wordings: tuple[str, ...]) -> list[str]:
        return sorted({self._revisions[wording] for wording in wordings})

    def _marked(self, id_: str, data: Data) -> Data:
        kept = {ARCHIVE_ID: id_} if self._delivery.keeps_ids else {}
        return {**data, **kept, IMPORTED: self._sources.get(id_, self._delivery.source)}

    def _agent(self, person: str) -> str:
        if person not in self._agents:
            # Without a batch of its own, a person's id would be taken for one that an archive gave.
            batch, id_ = (self._root, person) if self._delivery.keeps_ids else (self._root + person, "")
            source = self._sources.get(person, self._delivery.source)
            imported = ImportedAuthor(batch, id_, source, self._names[person])
            self._agents[person] = self._tx.add_agent(imported.stored_name)
        return self._agents[person]

    def _speak_as(self, person: str) -> None:
        """A row takes its maker from the open event. These have no scope, and so stay out of the feed."""
        if person != self._speaking:
            self._tx.log("imported", Maker(self._agent(person)), self._root, scope=None)
            self._speaking = person

    def _advance(self) -> None:
        self._done += 1
        self._progress(self._done, self._total)
