"""The four quantities, each under its own heading. Counts are plain numbers: no bar, share or highlight."""

from arena.core import labels
from arena.core.readings import CannotCompute
from arena.exchange.report.markup import Content, tag
from arena.exchange.report.parts import empty, facts, note, words
from arena.features.polls.imported_results import ANSWERS
from arena.features.polls.views import Conditions, Count, WordingResult
from arena.features.quantities.argument_support import ArgumentSupport
from arena.features.quantities.evidence_status import EvidenceStatus
from arena.features.quantities.main_dispute import MainDispute
from arena.features.quantities.public_preference import Preference, PublicPreference
from arena.features.quantities.views import Quantities
from arena.messages import N_, _, ngettext

_UNKNOWN = Conditions(None, None, None, None)


def four_quantities(quantities: Quantities) -> Content:
    return (
        note(_("Four different things. They are never added up, and none of them says who is right.")),
        tag("section", tag("h3", _("Public Preference")), _preference(quantities.public_preference)),
        tag("section", tag("h3", _("Argument Support")), _support(quantities.argument_support)),
        tag("section", tag("h3", _("Evidence Status")), _evidence(quantities.evidence_status)),
        tag("section", tag("h3", _("Main Dispute")), _disputes(quantities.main_dispute)),
    )


def _cannot_compute(reading: CannotCompute) -> Content:
    return empty(_("Cannot compute: {reason}", reason=reading.cannot_compute))


def _preference(preference: PublicPreference | CannotCompute) -> Content:
    if isinstance(preference, CannotCompute):
        return _cannot_compute(preference)
    on_comments = [each for each in preference.polls if _is_on_a_comment(each)]
    return (
        note(_("This is what people prefer, not what is true.")),
        (_poll(each) for each in preference.polls if not _is_on_a_comment(each)),
        _votes_on_comments(on_comments) if on_comments else None,
    )


def _is_on_a_comment(each: Preference) -> bool:
    """As Polis has them: all with the same answers, and nothing known of their conditions."""
    count = each.results.current.count
    return (
        bool(each.poll.imported and each.poll.about)
        and {option.text for option in each.poll.options} == set(map(_, ANSWERS.values()))
        and not each.results.earlier_wordings
        and (not isinstance(count, Count) or count.conditions == _UNKNOWN)
    )


def _votes_on_comments(polls: list[Preference]) -> Content:
    """The columns are drawn by lot once, since a table cannot be read if they change from row to row."""
    answers = [option.text for option in polls[0].poll.options]

    def row(result: WordingResult) -> Content:
        count = result.count
        if isinstance(count, Count):
            ballots = {option.text: str(option.ballots) for option in count.options}
            cells: Content = [tag("td", ballots[answer], class_="number") for answer in answers]
        else:
            why = _cannot_compute(count) if isinstance(count, CannotCompute) else None
            cells = tag("td", why, colspan=len(answers))
        return tag("tr", tag("td", result.question, class_="words", dir="auto"), cells)

    head = tag("tr", tag("td"), (tag("th", answer, scope="col") for answer in answers))
    body = (row(each.results.current) for each in polls)
    return (
        facts(*_conditions(_UNKNOWN), between=" "),
        tag("table", tag("thead", head), tag("tbody", body), class_="votes"),
    )


def _poll(each: Preference) -> Content:
    current = each.results.current
    earlier = (
        (
            note(_("An earlier wording, with its own count:")),
            words(result.debate_question) if result.debate_question != current.debate_question else None,
            _result(result),
        )
        for result in each.results.earlier_wordings
    )
    if not each.poll.closed:
        options = tag("ul", (tag("li", words(option.text)) for option in each.poll.options))
        shown: Content = (
            words(current.question),
            options,
            empty(_("The poll is open, so its ballots are left out.")),
        )
    else:
        shown = _result(current), earlier
    return tag("div", shown, class_="poll")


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


def _support(support: ArgumentSupport | CannotCompute) -> Content:
    if isinstance(support, CannotCompute):
        return _cannot_compute(support)
    positions = (
        tag(
            "div",
            words(each.text),
            facts(each.in_words, _left_out(each.left_out), between=" "),
            class_="claim",
        )
        for each in support.positions
    )
    return note(_("This says that material exists, not that it is good.")), positions


def _left_out(relations: int) -> str | None:
    if not relations:
        return None
    return ngettext(
        "{n} relation was made on an earlier wording, and is left out.",
        "{n} relations were made on an earlier wording, and are left out.",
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


def _disputes(main: MainDispute | CannotCompute) -> Content:
    if isinstance(main, CannotCompute):
        return _cannot_compute(main)
    if not main.open:
        return nothing_disputed(main.claims_examined)
    return tag(
        "p",
        ngettext(
            "{n} dispute is open. It is shown above.",
            "{n} disputes are open. All are shown above, and none is picked as the main one.",
            len(main.open),
        ),
    )


def nothing_disputed(claims: int) -> Content:
    if not claims:
        return _cannot_compute(CannotCompute(_("No claim has been confirmed yet.")))
    return empty(
        ngettext("Nobody has disputed the {n} claim.", "Nobody has disputed any of the {n} claims.", claims)
    )
