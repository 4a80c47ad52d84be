"""The four quantities, each under its own heading. Counts are plain numbers: no bar, share or highlight."""

from arena.core import labels
from arena.core.readings import CannotCompute
from arena.exchange.report.markup import Content, div, tag
from arena.exchange.report.parts import empty, facts, how_voted, note, row, words
from arena.exchange.report.references import References
from arena.features.disputes.in_posts import Disagreements
from arena.features.exporting.report import Chapter
from arena.features.polls.named import NamedBallot
from arena.features.polls.views import Count, Poll, Results, WordingResult
from arena.features.quantities.evidence_status import EvidenceStatus
from arena.features.quantities.listed_support import Backing, ListedSupport
from arena.messages import _, ngettext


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
    body = (row(text, *(step.ballots for step in count.options)) for text, count in counts)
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
    if poll.closed:
        return div(
            "poll", _beside(results.asked_before, current), _voters(named.get(current.revision)), earlier
        )
    options = tag("ul", (tag("li", words(option.text)) for option in poll.options))
    left_out = empty(_("The poll is open, so its ballots are left out."))
    return div("poll", words(current.question), options, left_out)


def _beside(before: WordingResult | None, current: WordingResult) -> Content:
    if before is None:
        return _result(current)
    both = ((_("The time before"), before), (_("This time"), current))
    return tag("div", (tag("div", note(when), _result(result)) for when, result in both), class_="both-times")


def _voters(ballots: list[NamedBallot] | None) -> Content:
    if not ballots:
        return None
    chosen = (
        (each.name, (words(each.text), words(each.reason) if each.reason else None)) for each in ballots
    )
    rows = (tag("tr", tag("td", tag("bdi", name)), tag("td", said)) for name, said in chosen)
    return note(_("This poll was named. Who chose what, and why:")), tag("table", rows)


def _result(result: WordingResult) -> Content:
    count = result.count
    if not isinstance(count, Count):
        why = empty(count.cannot_compute) if isinstance(count, CannotCompute) else None
        return words(result.question), why
    cast = count.conditions
    known = {"seen": cast.results_visible, "again": cast.voted_before, "versions": cast.argument_versions}
    conditions = _(
        "Could already see results: {seen}. Had voted before: {again}. Versions of the discussion"
        " that they saw: {versions}.",
        **{name: _("unknown") if number is None else number for name, number in known.items()},
    )
    table = tag("table", (row(option.text, option.ballots) for option in count.options))
    return words(result.question), table, facts(*how_voted(count), conditions, between=" ")


def _support(support: ListedSupport, references: References) -> Content:
    def listed(heading: str, backings: list[Backing]) -> Content:
        rows = (
            row(claim.text, _("has evidence") if has else _("no evidence yet")) for claim, has in backings
        )
        return (note(heading), tag("table", rows)) if backings else None

    answers = []
    for each in support.answers:
        left_out = ngettext(
            "{n} connection was made on an earlier wording, and is left out.",
            "{n} connections were made on an earlier wording, and are left out.",
            each.left_out,
        )
        lead = each.post.lead
        whose = facts(references.name(lead.id), tag("bdi", lead.author), left_out if each.left_out else None)
        own, added = listed(_("Their own points"), each.own), listed(_("Added by others"), each.added)
        answers.append(div("claim", whose, own, added))
    if not answers:
        return empty(_("Nobody has given an answer yet."))
    return note(_("This says that evidence exists, not that it is good.")), answers


def _evidence(status: EvidenceStatus | CannotCompute) -> Content:
    if isinstance(status, CannotCompute):
        return empty(status.cannot_compute)
    rows = []
    for name, label in labels.EXAMINED.items():
        pieces = _("{number} of {count}", number=getattr(status, name), count=status.pieces)
        rows.append(tag("tr", tag("td", _(label)), tag("td", pieces, class_="number")))
    return note(_("Only a named person can check evidence. The machine cannot.")), tag("table", rows)


def _disputes(listed: Disagreements) -> Content:
    if not listed.disputes:
        return nothing_disputed(listed.claims_examined)
    told = ngettext(
        "{n} disagreement is open. It is shown below.",
        "{n} disagreements are open. All are shown below, and none is picked as the main one.",
        len(listed.disputes),
    )
    return tag("p", told)


def nothing_disputed(claims: int) -> Content:
    none = _("No written reply disagrees with a point yet.") if claims else _("Nothing has been posted yet.")
    return empty(none)
