"""Whether a decoded archive holds together, so that nothing is stored which a view could not show."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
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
        for person in record.people:
            self._declare(person.id)
            self._people.add(person.id)
            if person.name is not None:
                self._words(person.id, Passage(person.name), limits.NAME)
        self._require(record.debates, None, "debates")
        for index, debate in enumerate(record.debates):
            self._debate(debate, outermost=not index)
        for brought in record.imported:
            self._require(brought.source in SOURCES.values(), None, "source")
            self._require(self._ids.issuperset(brought.ids), None, "imported")

    def _debate(self, debate: Debate, *, outermost: bool) -> None:
        id_, dispute = debate.id, debate.dispute
        self._made(id_, debate.by)
        is_free = dispute in self._wordings and dispute not in self._nested
        self._require(dispute is None if outermost else is_free, id_, "dispute")
        self._nested.add(str(dispute))
        level = self._levels.get(str(dispute), 0) + 1
        self._history(id_, debate.wordings, self._wordings.get(str(dispute), {}))
        if debate.briefing:
            self._words(id_, debate.briefing, limits.UTTERANCE)
        self._require(len(debate.sides) in (0, *range(2, limits.SIDES + 1)), id_, "sides")
        for side in debate.sides:
            self._words(id_, side, limits.SIDE)
        self._require(len(debate.votes_held) in (0, 2), id_, "votes_held")

        for post in debate.posts:
            self._made(post.id, post.by)
            self._words(post.id, post.words, limits.UTTERANCE)
            self._require(_MACHINE.fullmatch(post.secretary), post.id, "secretary")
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
            if theme.machine is None:
                self._made(theme.id, theme.by)
                self._words(theme.id, theme.name, limits.NAME)
            else:
                self._declare(theme.id)
                self._require(theme.by is None and _MACHINE.fullmatch(theme.machine), theme.id, "machine")
            places = [place for phrase in theme.phrases for place in phrase]
            are_there = all(each.wording in wordings and _is_span(each.span) for each in places)
            are_short = are_there and all(each.span[1] - each.span[0] <= limits.NAME for each in places)
            are_few = all(theme.phrases) and len(places) <= _MOST_OCCURRENCES
            self._require(are_short and are_few and (theme.machine or not places), theme.id, "phrases")
        themes = {None, *(theme.id for theme in debate.themes)}
        for claim in debate.claims:
            self._require(not (claim.note_kind and (claim.reply_to or claim.post)), claim.id, "note_kind")
            if filed := claim.filed:
                is_sound = filed.machine is None or (filed.theme and _MACHINE.fullmatch(filed.machine))
                has_a_place = filed.theme in themes and not (claim.reply_to or claim.note_kind)
                self._require(is_sound and has_a_place, claim.id, "filed")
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
        self._made(id_, claim.by)
        self._require(claim.wordings, id_, "wordings")
        taken = {proposal.id for proposal in claim.proposals if proposal.decision == parts.Decision.TAKEN}
        own: dict[str, Passage] = {}
        for wording in claim.wordings:
            self._wording(wording, {})
            parents = set(wording.parents)
            is_sound = len(parents) == len(wording.parents) and bool(parents) == bool(own)
            self._require(is_sound and own.keys() >= parents, wording.id, "parents")
            self._require(wording.proposal is None or wording.proposal in taken, wording.id, "proposal")
            own[wording.id] = wording.words
        self._wordings[id_] = own
        self._require(claim.reply_to is None or claim.reply_to in seen, id_, "reply_to")
        self._require(seen.get(str(claim.reply_to), set()).issuperset(claim.seen), id_, "seen")
        machine = claim.kind_by_machine
        self._require(machine is None or _MACHINE.fullmatch(machine), id_, "kind_by_machine")
        if claim.post is None:
            self._require(not claim.span, id_, "span")
        else:
            self._require(claim.post in posts and posts[claim.post].by == claim.by, id_, "post")
            self._require(_is_span(claim.span), id_, "span")
        if claim.label:
            self._words(id_, claim.label, limits.UTTERANCE)
        for proposal in claim.proposals:
            self._made(proposal.id, proposal.by)
            self._words(proposal.id, proposal.words, limits.UTTERANCE)
            self._require(proposal.base in own, proposal.id, "base")
        for each in claim.reactions:
            is_a_count = len(each.ballots) == len(Reaction) and any(each.ballots)
            self._require(each.wording in own and is_a_count, id_, "reactions")
        self._evidence(claim)

    def _evidence(self, claim: Claim) -> None:
        self._require(_differ(each.name for each in claim.descriptions), claim.id, "descriptions")
        for described in claim.descriptions:
            self._words(claim.id, described.words, limits.NOTE)
        examiners = [each.by for each in claim.examinations]
        self._require(_differ([claim.by, *examiners]), claim.id, "examinations")
        for examination in claim.examinations:
            self._made(examination.id, examination.by)
            is_of_it = self._wordings[claim.id].keys() >= set(examination.wordings)
            self._require(examination.wordings and is_of_it, examination.id, "wordings")
            if examination.note:
                self._words(examination.id, examination.note, limits.NOTE)

    def _relation(self, relation: Relation, seen: dict[str, set[str]], claims: Collection[str]) -> None:
        id_, source, target = relation.id, relation.source, relation.target
        if relation.machine is None:
            self._made(id_, relation.by)
        else:
            self._declare(id_)
            self._require(relation.by is None and _MACHINE.fullmatch(relation.machine), id_, "machine")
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
            self._require(ended.by in self._people, id_, "by")
            is_relation = ended.successor in seen and ended.successor not in claims
            self._require(ended.successor is None or is_relation, id_, "successor")

    def _poll(self, poll: Poll, questions: Collection[str], offered: dict[str, Passage]) -> None:
        self._made(poll.id, poll.by)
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
        for ballot in each.named_ballots:
            self._made(ballot.id, ballot.by)
            if ballot.reason:
                self._words(ballot.id, ballot.reason, limits.NOTE)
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
        if option.words is None:
            self._declare(option.id)
            self._require(option.answer and option.by is option.quotes is None, option.id, "answer")
            return
        self._made(option.id, option.by)
        self._words(option.id, option.words, limits.UTTERANCE)
        self._require(option.answer is None, option.id, "answer")
        self._require(
            option.quotes is None or offered.get(option.quotes) == option.words, option.id, "quotes"
        )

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
            self._wording(wording, quotable)
            self._require(wording.parents == before, wording.id, "parents")
            self._require(wording.proposal is None, wording.id, "proposal")
            before = (wording.id,)

    def _wording(self, wording: Wording, quotable: dict[str, Passage]) -> None:
        self._made(wording.id, wording.by)
        self._words(wording.id, wording.words, limits.UTTERANCE)
        is_faithful = wording.quotes is None or quotable.get(wording.quotes) == wording.words
        self._require(is_faithful, wording.id, "quotes")

    def _words(self, id_: str, words: Passage, limit: int) -> None:
        self._require((words.text is None) != (words.withheld is None), id_, "withheld")
        if words.text is not None:
            try:
                limits.checked_text(words.text, _("The text"), limit)
            except InvalidInput as refusal:
                self._errors.add(id_, str(refusal))

    def _made(self, id_: str, by: str | None) -> None:
        self._declare(id_)
        self._require(by in self._people, id_, "by")

    def _declare(self, id_: str) -> None:
        if id_ in self._ids or not _ID.fullmatch(id_):
            self._errors.add(id_, _("An id is up to 40 letters, digits, - or _, and names one thing."))
        self._ids.add(id_)

    def _require(self, holds: object, id_: str | None, field: str) -> None:
        if not holds:
            self._errors.add(id_, _("“{field}” does not fit the rest of the archive.", field=field))


def _is_span(span: tuple[int, ...]) -> bool:
    return len(span) == 2 and span[0] < span[1] <= limits.UTTERANCE


def _differ(values: Iterable[object]) -> bool:
    listed = list(values)
    return len(set(listed)) == len(listed)
