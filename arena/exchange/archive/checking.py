"""Whether a decoded archive holds together, so that nothing is stored which a view could not show."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import is_dataclass
from itertools import pairwise

from arena.core import limits
from arena.core import record as parts
from arena.core.links import oriented
from arena.core.provenance import SOURCES
from arena.core.record import Claim, Debate, Passage, Poll, Record, Relation, Round, Wording
from arena.core.vocabulary import Reaction
from arena.errors import InvalidInput
from arena.exchange.archive.decoding import ErrorReporter
from arena.exchange.problems import MOST_LEVELS
from arena.features.importing.layering import foundations, layers
from arena.messages import _

_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
# It is stored where it cannot be erased, so it must not be free text.
_MACHINE = re.compile(r"[A-Za-z0-9_.+-]{1,60}")
# The longest text that each part may hold, where that is not a post's length.
_LONGEST: dict[object, int] = {
    (Debate, "sides"): limits.SIDE,
    (parts.Theme, "name"): limits.NAME,
    (parts.Described, "words"): limits.NOTE,
    (parts.Examination, "note"): limits.NOTE,
    (parts.NamedBallot, "reason"): limits.NOTE,
}
_MOST_MOMENTS = 1_000
_MOST_OCCURRENCES = 9


def check(record: Record, errors: ErrorReporter) -> None:
    _Checker(errors).record(record)
    errors.problems.refuse_any()


class _Checker:
    def __init__(self, errors: ErrorReporter) -> None:
        self._errors = errors
        self._ids: set[str] = set()
        self._people: set[str] = set()
        # Of every claim and relation so far.
        self._wordings: dict[str, dict[str, Passage]] = {}
        self._levels: dict[str, int] = {}
        self._nested: set[str] = set()

    def record(self, record: Record) -> None:
        self._people = {person.id for person in record.people}
        self._fields(record, None)
        for person in record.people:
            if person.name is not None:
                self._words(person.id, Passage(person.name), limits.NAME)
        self._require(record.debates, None, "debates")
        for index, debate in enumerate(record.debates):
            self._debate(debate, outermost=not index)
        for brought in record.imported:
            self._require(brought.source in SOURCES.values(), None, "source")
            self._require(self._ids.issuperset(brought.ids), None, "imported")

    def _fields(self, part: object, within: str | None) -> None:
        """The rules that hold for an id, a maker or a text wherever it stands."""
        id_ = getattr(part, "id", within)
        if isinstance(part, Relation | parts.Theme):
            self._require((part.by is None) != (part.machine is None), id_, "by")
        for field, value in vars(part).items():
            if value is None or (field == "name" and getattr(part, "machine", None)):
                continue
            if field == "id":
                self._declare(value)
            elif field == "by":
                self._require(value in self._people, id_, field)
            elif field in ("machine", "kind_by_machine", "secretary"):
                self._require(_MACHINE.fullmatch(value), id_, field)
            for each in value if isinstance(value, tuple) else [value]:
                if isinstance(each, Passage):
                    self._words(id_, each, _LONGEST.get((type(part), field), limits.UTTERANCE))
                elif is_dataclass(each):
                    self._fields(each, id_)

    def _debate(self, debate: Debate, *, outermost: bool) -> None:
        id_, dispute = debate.id, debate.dispute
        is_free = dispute in self._wordings and dispute not in self._nested
        self._require(dispute is None if outermost else is_free, id_, "dispute")
        self._nested.add(str(dispute))
        level = self._levels.get(str(dispute), 0) + 1
        self._history(id_, debate.wordings, self._wordings.get(str(dispute), {}))
        self._require(len(debate.sides) in (0, *range(2, limits.SIDES + 1)), id_, "sides")
        self._require(len(debate.votes_held) in (0, 2), id_, "votes_held")

        claims = {claim.id: claim for claim in debate.claims}
        seen = {claim.id: {wording.id for wording in claim.wordings} for claim in debate.claims}
        seen |= {relation.id: set() for relation in debate.relations}
        posts = {post.id: post for post in debate.posts}
        for claim in debate.claims:
            self._claim(claim, seen, posts)
            has_a_place = claim.reply_to is None and claim.side in range(len(debate.sides))
            self._require(claim.side is None or has_a_place, claim.id, "side")
        for relation in debate.relations:
            self._relation(relation, seen, claims)
        self._levels |= dict.fromkeys(seen, level)
        offered = {wording.id: wording.words for claim in debate.claims for wording in claim.wordings}
        questions = {wording.id for wording in debate.wordings}
        self._themes(debate, offered)
        for poll in debate.polls:
            self._poll(poll, questions, offered)
        self._repeats(debate)
        self._errors.problems.refuse_any()
        self._shape(debate, level)

    def _themes(self, debate: Debate, wordings: dict[str, Passage]) -> None:
        self._require(len(debate.themes) <= limits.THEMES, debate.id, "themes")
        for theme in debate.themes:
            places = [place for phrase in theme.phrases for place in phrase]
            are_there = all(each.wording in wordings and _is_span(each.span) for each in places)
            are_short = are_there and all(each.span[1] - each.span[0] <= limits.NAME for each in places)
            are_few = all(theme.phrases) and len(places) <= _MOST_OCCURRENCES
            self._require(are_short and are_few and (theme.machine or not places), theme.id, "phrases")
        themes = {None, *(theme.id for theme in debate.themes)}
        for claim in debate.claims:
            self._require(not (claim.note_kind and (claim.reply_to or claim.post)), claim.id, "note_kind")
            if filed := claim.filed:
                has_a_place = filed.theme in themes and not (claim.reply_to or claim.note_kind)
                self._require(has_a_place and (filed.theme or not filed.machine), claim.id, "filed")
        notes = sorted(claim.id for claim in debate.claims if claim.note_kind)
        self._require(sorted(debate.notes) == notes, debate.id, "notes")

    def _shape(self, debate: Debate, level: int) -> None:
        rests_on = foundations(debate)
        placed = [id_ for layer in layers(rests_on) for id_ in layer]
        for id_ in sorted(rests_on.keys() - set(placed)):
            self._errors.add(id_, _("Its replies and relations run in a circle."))
        claims, depths = {claim.id for claim in debate.claims}, dict[str, int]()
        for id_ in placed:
            depths[id_] = (depths[rests_on[id_][0]] if rests_on[id_] else 0) + (id_ in claims)
        if max([level, *depths.values()]) > MOST_LEVELS:
            self._errors.problems.refuse_depth(None)

    def _claim(self, claim: Claim, seen: dict[str, set[str]], posts: dict[str, parts.Post]) -> None:
        id_ = claim.id
        self._require(claim.wordings, id_, "wordings")
        taken = {proposal.id for proposal in claim.proposals if proposal.decision == parts.Decision.TAKEN}
        own: dict[str, Passage] = {}
        for wording in claim.wordings:
            self._require(wording.quotes is None, wording.id, "quotes")
            parents = set(wording.parents)
            is_sound = len(parents) == len(wording.parents) and bool(parents) == bool(own)
            self._require(is_sound and own.keys() >= parents, wording.id, "parents")
            self._require(wording.proposal is None or wording.proposal in taken, wording.id, "proposal")
            own[wording.id] = wording.words
        self._wordings[id_] = own
        self._require(claim.reply_to is None or claim.reply_to in seen, id_, "reply_to")
        self._require(seen.get(str(claim.reply_to), set()).issuperset(claim.seen), id_, "seen")
        if claim.post is None:
            self._require(not claim.span, id_, "span")
        else:
            self._require(claim.post in posts and posts[claim.post].by == claim.by, id_, "post")
            self._require(_is_span(claim.span), id_, "span")
        for proposal in claim.proposals:
            self._require(proposal.base in own, proposal.id, "base")
        for each in claim.reactions:
            is_a_count = len(each.ballots) == len(Reaction) and any(each.ballots)
            self._require(each.wording in own and is_a_count, id_, "reactions")
        self._evidence(claim)

    def _evidence(self, claim: Claim) -> None:
        self._require(_differ(each.name for each in claim.descriptions), claim.id, "descriptions")
        examiners = [each.by for each in claim.examinations]
        self._require(_differ([claim.by, *examiners]), claim.id, "examinations")
        for examination in claim.examinations:
            is_of_it = self._wordings[claim.id].keys() >= set(examination.wordings)
            self._require(examination.wordings and is_of_it, examination.id, "wordings")

    def _relation(self, relation: Relation, seen: dict[str, set[str]], claims: Collection[str]) -> None:
        id_, source, target = relation.id, relation.source, relation.target
        answer = oriented(source, relation.kind, target)[0]
        for field, end, wordings in (
            ("source", source, relation.source_wordings),
            ("target", target, relation.target_wordings),
        ):
            self._require(source != target and end in (claims if end == answer else seen), id_, field)
            self._require(seen.get(end, set()).issuperset(wordings), id_, f"{field}_wordings")
        self._wordings[id_] = {}
        if reason := relation.reason:
            self._history(id_, [reason], {})
            self._wordings[id_] = {reason.id: reason.words}
        self._require(all(map(_is_span, relation.cues)), id_, "cues")
        self._require(relation.jointly is None or _ID.fullmatch(relation.jointly), id_, "jointly")
        if ended := relation.overruled:
            is_relation = ended.successor in seen and ended.successor not in claims
            self._require(ended.successor is None or is_relation, id_, "successor")

    def _poll(self, poll: Poll, questions: Collection[str], offered: dict[str, Passage]) -> None:
        self._history(poll.id, [each.question for each in poll.rounds], offered)
        for each in poll.rounds:
            id_ = each.question.id
            self._require(each.debate_wording in questions, id_, "debate_wording")
            answers = [option.answer for option in each.options if option.answer]
            self._require(2 <= len(each.options) <= limits.OPTIONS + 1 and _differ(answers), id_, "options")
            for option in each.options:
                self._option(option, offered)
            self._require(poll.closed or each.result is None, id_, "result")
            if each.result:
                self._result(id_, each.result, len(each.options))
            self._named_ballots(poll, each)

    def _named_ballots(self, poll: Poll, each: Round) -> None:
        counted = each.result.ballots if poll.named and each.result else ()
        expected = Counter(dict(zip((option.id for option in each.options), counted, strict=False)))
        fit = Counter(ballot.option for ballot in each.named_ballots) == expected
        one_each = _differ(ballot.by for ballot in each.named_ballots)
        self._require(fit and one_each, each.question.id, "named_ballots")

    def _repeats(self, debate: Debate) -> None:
        """Each series is a plain chain of this debate's polls."""
        earlier = {poll.id: [poll.repeats] if poll.repeats is not None else [] for poll in debate.polls}
        placed = {id_ for layer in layers(earlier) for id_ in layer}
        times = Counter(poll.repeats for poll in debate.polls)
        for poll in debate.polls:
            is_sound = poll.repeats in earlier and times[poll.repeats] == 1 and poll.id in placed
            self._require(poll.repeats is None or is_sound, poll.id, "repeats")

    def _option(self, option: parts.Option, offered: dict[str, Passage]) -> None:
        is_persons = option.words is not None
        self._require((option.by is not None) == is_persons == (option.answer is None), option.id, "answer")
        self._require(_is_faithful(option, offered), option.id, "quotes")

    def _result(self, id_: str, result: parts.Result, options: int) -> None:
        voters, shares, moments = sum(result.ballots), result.by_conditions, result.over_time
        self._require(voters and len(result.ballots) == options, id_, "ballots")
        for field in ("argument_versions", "results_visible", "voted_before"):
            self._require((getattr(result, field) or 0) <= voters, id_, field)
        if shares:
            fit = all(len(share.ballots) == options and any(share.ballots) for share in shares)
            columns = zip(*(share.ballots for share in shares), strict=True) if fit else ()
            self._require(tuple(map(sum, columns)) == result.ballots, id_, "by_conditions")
        if moments:
            fit = len(moments) <= _MOST_MOMENTS and all(len(each.ballots) == options for each in moments)
            go_forward = all(a.cast < b.cast and a.at <= b.at for a, b in pairwise(moments))
            self._require(fit and go_forward and moments[-1].ballots == result.ballots, id_, "over_time")

    def _history(self, id_: str, wordings: Collection[Wording], quotable: dict[str, Passage]) -> None:
        """Of something that cannot branch."""
        self._require(wordings, id_, "wordings")
        before: tuple[str, ...] = ()
        for wording in wordings:
            self._require(_is_faithful(wording, quotable), wording.id, "quotes")
            self._require(wording.parents == before, wording.id, "parents")
            self._require(wording.proposal is None, wording.id, "proposal")
            before = (wording.id,)

    def _words(self, id_: str | None, words: Passage, limit: int) -> None:
        self._require((words.text is None) != (words.withheld is None), id_, "withheld")
        if words.text is not None:
            try:
                limits.checked_text(words.text, _("The text"), limit)
            except InvalidInput as refusal:
                self._errors.add(id_, str(refusal))

    def _declare(self, id_: str) -> None:
        if id_ in self._ids or not _ID.fullmatch(id_):
            self._errors.add(id_, _("An id is up to 40 letters, digits, - or _, and names one thing."))
        self._ids.add(id_)

    def _require(self, holds: object, id_: str | None, field: str) -> None:
        if not holds:
            self._errors.add(id_, _("“{field}” does not fit the rest of the archive.", field=field))


def _is_faithful(part: Wording | parts.Option, quotable: dict[str, Passage]) -> bool:
    return part.quotes is None or (part.quotes in quotable and quotable[part.quotes] == part.words)


def _is_span(span: tuple[int, ...]) -> bool:
    return len(span) == 2 and span[0] < span[1] <= limits.UTTERANCE


def _differ(values: Iterable[object]) -> bool:
    listed = list(values)
    return len(set(listed)) == len(listed)
