"""Polls, receipts and results. Counts are plain numbers: no bar, share or highlight."""

from arena.cli.console.screen import FAINT, Screen
from arena.cli.render.common import Renderers, show_next_page, when
from arena.core.labels import VOTES_MISSING
from arena.core.readings import CannotCompute, Hidden
from arena.features.polls.named import NamedBallots
from arena.features.polls.views import Conditions, Count, Poll, Results
from arena.features.polls.voting import NamedReceipt, Receipt
from arena.features.reactions.views import Reactions
from arena.messages import N_, _, ngettext

_SAMPLING = {
    "self_selected": N_("voters chose to take part"),
    "invited": N_("voters were invited, says the opener"),
    "random": N_("voters were drawn at random, says the opener"),
    "whole_group": N_("the whole group was asked, says the opener"),
    None: N_("how voters were chosen is unknown"),
}
_NAMED = N_("This poll is named: whoever sees its results sees your name, your choice and your reason.")


def show_poll(poll: Poll, screen: Screen) -> None:
    state = _("closed") if poll.closed else _("open")
    screen.facts(
        _("Poll {id}", id=poll.id),
        _("opened by {name}", name=poll.opened_by),
        state,
        when(poll.closes_at, _("closes at {time}", time=poll.closes_at)),
        when(poll.results_after_closing and not poll.closed, _("results after closing")),
        when(poll.repeats, _("asks {id} again", id=poll.repeats)),
        when(poll.repeated_by, _("asked again as {id}", id=poll.repeated_by)),
    )
    screen.quote(poll.question)
    reworded = _("(its author has since reworded it)")
    screen.table(
        [
            (option.id, f"{option.text} {reworded}" if option.on_earlier_wording else option.text)
            for option in poll.options
        ]
    )
    if poll.named:
        screen.line(_(_NAMED))
    if not poll.closed:
        screen.advice(_("To vote: arena vote {id} OPTION", id=poll.id), FAINT)


def show_results(results: Results, screen: Screen) -> None:
    screen.facts(_("Poll {id}", id=results.id), _("closed") if results.closed else _("open"))
    screen.quote(results.current.question)
    show_counts(results, screen)


def show_counts(results: Results, screen: Screen, *, with_reminder: bool = True) -> None:
    _show_count(results.current.count, screen, with_reminder)
    if before := results.asked_before:
        with screen.indented():
            screen.line(_("The time before"), FAINT)
            screen.quote(before.question)
            _show_count(before.count, screen, with_reminder=False)
    for earlier in results.earlier_wordings:
        with screen.indented():
            screen.line(_("An earlier wording, with its own count:"), FAINT)
            if earlier.debate_question != results.current.debate_question:
                screen.quote(earlier.debate_question)
            screen.quote(earlier.question)
            _show_count(earlier.count, screen, with_reminder)


def show_no_reading(reading: CannotCompute | Hidden, screen: Screen) -> None:
    screen.line(reading.hidden if isinstance(reading, Hidden) else cannot_compute(reading))


def cannot_compute(reading: CannotCompute) -> str:
    return _("Cannot compute: {reason}", reason=reading.cannot_compute)


def ballots(number: int) -> str:
    return ngettext("{n} ballot", "{n} ballots", number)


def _show_reactions(reactions: Reactions, screen: Screen) -> None:
    for each in reactions.wordings:
        if each.on_earlier_wording:
            screen.line(_("An earlier wording, with its own count:"), FAINT)
        screen.quote(each.text)
        _show_count(each.count, screen, with_reminder=False)
        for count in each.imported:
            screen.line(
                _("These votes were cast elsewhere. Arena has only their count, and cannot check it."), FAINT
            )
            _show_count(count, screen, with_reminder=False)
    if reactions.incomplete:
        screen.line(_(VOTES_MISSING, **vars(reactions.incomplete)))
    remind(screen)


def _show_count(count: Count | CannotCompute | Hidden, screen: Screen, with_reminder: bool) -> None:
    if not isinstance(count, Count):
        show_no_reading(count, screen)
        return
    conditions = count.conditions
    screen.table([(ballots(option.ballots), option.text) for option in count.options])
    screen.facts(
        ngettext("{n} voter", "{n} voters", count.voters),
        when(count.in_steps, _("up to four more may have voted")),
        _(_SAMPLING[conditions.sampling]),
        *_conditions(conditions),
    )
    if with_reminder:
        remind(screen)


def remind(screen: Screen) -> None:
    screen.line(_("This is what people prefer, not what is true."), FAINT)


def _conditions(conditions: Conditions) -> list[str | None]:
    seen, again, versions = conditions.results_visible, conditions.voted_before, conditions.argument_versions
    return [
        when(seen is not None, _("{number} could already see results", number=seen)),
        when(again is not None, _("{number} had voted before", number=again)),
        None
        if versions is None
        else ngettext(
            "cast on {n} version of the arguments", "cast on {n} versions of the arguments", versions
        ),
        when(None in (seen, again, versions), _("other conditions are unknown")),
    ]


def _show_receipt(receipt: Receipt, screen: Screen) -> None:
    if receipt.late:
        screen.line(_("Voting had closed. Your ballot is recorded as late, and is not counted."))
    elif receipt.replaced_earlier:
        screen.line(_("Your ballot is counted, in place of your earlier one."))
    else:
        screen.line(_("Your ballot is counted."))
    if isinstance(receipt, NamedReceipt):
        screen.line(_(_NAMED))
    else:
        screen.line(_("No page shows how you voted, but whoever holds the database can find out."), FAINT)


def _show_named_ballots(listed: NamedBallots, screen: Screen) -> None:
    for ballot in listed.named_ballots:
        screen.facts(ballot.id, _("{name} chose", name=ballot.name))
        screen.quote(ballot.text)
        if ballot.reason:
            with screen.indented():
                screen.quote(ballot.reason)
    show_next_page(listed.next, screen)


RENDERERS: Renderers = {
    Poll: show_poll,
    Results: show_results,
    Receipt: _show_receipt,
    NamedReceipt: _show_receipt,
    NamedBallots: _show_named_ballots,
    Reactions: _show_reactions,
    CannotCompute: show_no_reading,
    Hidden: show_no_reading,
}
