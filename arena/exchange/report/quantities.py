"""The four quantities, each under its own heading. Counts are plain numbers: no bar, share or highlight."""

from arena.core import labels
from arena.core.readings import CannotCompute
from arena.exchange.report.markup import Content, tag
from arena.exchange.report.parts import empty, facts, note, words
from arena.exchange.report.references import References
from arena.features.disputes.in_posts import Disagreements
from arena.features.exporting.report import Chapter
from arena.features.polls.named import NamedBallot
from arena.features.polls.views import Conditions, Count, Poll, Results, WordingResult
from arena.features.quantities.evidence_status import EvidenceStatus
from arena.features.quantities.listed_support import Backing, ListedSupport
from arena.messages import N_, _, ngettext


def four_quantities(chapter: Chapter, references: References) -> Content:
    found = chapter.overview
    sections = {
        _("What people prefer"): _preference(chapter),
        _("Which answers have evidence"): _support(found.support, references),
        _("How much evidence has been checked"): _evidence(found.evidence),
        _("Where people disagree"): _disputes(found.disputes),
    }
    return (
        note(_("Four different things. They are never added up, and none of them says who is right.")),
        (tag("section", tag("h3", heading), content) for heading, content in sections.items()),
    )


def _cannot_compute(reading: CannotCompute) -> Content:
    return empty(reading.cannot_compute)


def _preference(chapter: Chapter) -> Content:
    listed, reactions = chapter.overview.polls, chapter.reactions
    wordings = [each for claim in reactions for each in claim.wordings]
    here = [(each.text, each.count) for each in wordings if isinstance(each.count, Count)]
    elsewhere = [(each.text, count) for each in wordings for count in each.imported]
    if not (listed.polls or here or elsewhere):
        return empty(_("No poll has been opened."))
    missing = next((claim.incomplete for claim in reactions if claim.incomplete), None)
    return (
        note(_("This is what people prefer, not what is true.")),
        (_poll(poll, listed.results[poll.id], chapter.named_ballots) for poll, _voted in listed.polls),
        _reactions(
            here, _("Reactions are counted five voters at a time, so up to four more may have voted on each.")
        ),
        _reactions(
            elsewhere, _("These votes were cast elsewhere. Arena has only their count, and cannot check it.")
        ),
        note(_(labels.VOTES_MISSING, **vars(missing))) if missing else None,
    )


def _reactions(counts: list[tuple[str, Count]], caveat: str) -> Content:
    if not counts:
        return None
    head = tag("tr", tag("td"), (tag("th", step.text, scope="col") for step in counts[0][1].options))
    body = (
        tag(
            "tr",
            tag("td", text, class_="words", dir="auto"),
            (tag("td", str(step.ballots), class_="number") for step in count.options),
        )
        for text, count in counts
    )
    return note(caveat), tag("table", tag("thead", head), tag("tbody", body), class_="votes")


def _poll(poll: Poll, results: Results, named: dict[str, list[NamedBallot]]) -> Content:
    current = results.current
    earlier = (
        (
            note(_("An earlier wording, with its own count:")),
            words(result.debate_question) if result.debate_question != current.debate_question else None,
            _result(result),
            _voters(named.get(result.revision)),
        )
        for result in results.earlier_wordings
    )
    if not poll.closed:
        options = tag("ul", (tag("li", words(option.text)) for option in poll.options))
        shown: Content = (
            words(current.question),
            options,
            empty(_("The poll is open, so its ballots are left out.")),
        )
    else:
        shown = _beside(results.asked_before, current), _voters(named.get(current.revision)), earlier
    return tag("div", shown, class_="poll")


def _beside(before: WordingResult | None, current: WordingResult) -> Content:
    if before is None:
        return _result(current)
    both = ((_("The time before"), before), (_("This time"), current))
    return tag("div", (tag("div", note(when), _result(result)) for when, result in both), class_="both-times")


def _voters(ballots: list[NamedBallot] | None) -> Content:
    if not ballots:
        return None
    rows = (
        tag(
            "tr",
            tag("td", tag("bdi", each.name)),
            tag("td", words(each.text), words(each.reason) if each.reason else None),
        )
        for each in ballots
    )
    return note(_("This poll was named. Who chose what, and why:")), tag("table", rows)


def _result(result: WordingResult) -> Content:
    count = result.count
    if not isinstance(count, Count):
        return words(result.question), _cannot_compute(count) if isinstance(count, CannotCompute) else None
    rows = (
        tag(
            "tr",
            tag("td", option.text, class_="words", dir="auto"),
            tag("td", str(option.ballots), class_="number"),
        )
        for option in count.options
    )
    voted = ngettext("{n} person voted.", "{n} people voted.", count.voters)
    return (
        words(result.question),
        tag("table", rows),
        facts(voted, *_conditions(count.conditions), between=" "),
    )


def _conditions(conditions: Conditions) -> tuple[str, str]:
    known = (conditions.results_visible, conditions.voted_before, conditions.argument_versions)
    seen, again, versions = (_("unknown") if number is None else number for number in known)
    chosen = labels.SAMPLINGS.get(conditions.sampling or "") or N_("How voters were chosen is unknown.")
    return _(chosen), _(
        "Could already see results: {seen}. Had voted before: {again}. Versions of the discussion"
        " that they saw: {versions}.",
        seen=seen,
        again=again,
        versions=versions,
    )


def _support(support: ListedSupport, references: References) -> Content:
    def listed(heading: str, backings: list[Backing]) -> Content:
        rows = (
            tag(
                "tr",
                tag("td", claim.text, class_="words", dir="auto"),
                tag("td", _("has evidence") if has_material else _("no evidence yet"), class_="number"),
            )
            for claim, has_material in backings
        )
        return (note(heading), tag("table", rows)) if backings else None

    answers = [
        tag(
            "div",
            facts(
                references.name(each.post.lead.id),
                tag("bdi", each.post.lead.author),
                _left_out(each.left_out),
            ),
            listed(_("Their own points"), each.own),
            listed(_("Added by others"), each.added),
            class_="claim",
        )
        for each in support.answers
    ]
    if not answers:
        return empty(_("Nobody has given an answer yet."))
    return note(_("This says that evidence exists, not that it is good.")), answers


def _left_out(relations: int) -> str | None:
    if not relations:
        return None
    return ngettext(
        "{n} connection was made on an earlier wording, and is left out.",
        "{n} connections were made on an earlier wording, and are left out.",
        relations,
    )


def _evidence(status: EvidenceStatus | CannotCompute) -> Content:
    if isinstance(status, CannotCompute):
        return _cannot_compute(status)
    rows = (
        tag(
            "tr",
            tag("td", _(label)),
            tag(
                "td",
                _("{number} of {count}", number=getattr(status, name), count=status.pieces),
                class_="number",
            ),
        )
        for name, label in labels.EXAMINED.items()
    )
    return note(_("Only a named person can check evidence. The machine cannot.")), tag("table", rows)


def _disputes(listed: Disagreements) -> Content:
    if not listed.disputes:
        return nothing_disputed(listed.claims_examined)
    return tag(
        "p",
        ngettext(
            "{n} disagreement is open. It is shown below.",
            "{n} disagreements are open. All are shown below, and none is picked as the main one.",
            len(listed.disputes),
        ),
    )


def nothing_disputed(claims: int) -> Content:
    return empty(
        _("No written reply disagrees with a point yet.") if claims else _("Nothing has been posted yet.")
    )
