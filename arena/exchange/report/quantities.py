"""The four quantities, each under its own heading. Counts are plain numbers: no bar, share or highlight."""

from arena.exchange.report import labels
from arena.exchange.report.markup import Content, tag
from arena.exchange.report.parts import empty, facts, note, words
from arena.messages import _, ngettext
from arena.views.polls import Count, WordingResult
from arena.views.quantities import Quantities
from arena.views.quantities.argument_support import ArgumentSupport
from arena.views.quantities.evidence_status import EvidenceStatus
from arena.views.quantities.main_dispute import MainDispute
from arena.views.quantities.public_preference import Preference, PublicPreference
from arena.views.readings import CannotCompute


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
    return note(_("This is what people prefer, not what is true.")), map(_poll, preference.polls)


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
    conditions = count.conditions
    known = (conditions.results_visible, conditions.voted_before, conditions.argument_versions)
    seen, again, versions = (_("unknown") if number is None else number for number in known)
    return (
        words(result.question),
        tag("table", rows),
        facts(
            ngettext("{n} person voted.", "{n} people voted.", count.voters),
            _(labels.SAMPLINGS[conditions.sampling]),
            _(
                "Could already see results: {seen}. Had voted before: {again}. Versions of the discussion"
                " that they saw: {versions}.",
                seen=seen,
                again=again,
                versions=versions,
            ),
            between=" ",
        ),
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
