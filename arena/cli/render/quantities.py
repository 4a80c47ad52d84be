"""The four quantities, each under its own heading."""

from collections.abc import Sequence

from arena.cli.console.screen import FAINT, Screen
from arena.cli.render.common import Renderers
from arena.cli.render.disputes import show_disputes, show_none_contested
from arena.cli.render.polls import remind, show_counts, show_no_reading, show_poll
from arena.core.labels import EXAMINED_TERMS
from arena.core.readings import CannotCompute
from arena.features.disputes.views import Dispute
from arena.features.quantities.argument_support import ArgumentSupport
from arena.features.quantities.evidence_status import EvidenceStatus
from arena.features.quantities.main_dispute import MainDispute
from arena.features.quantities.public_preference import PublicPreference
from arena.features.quantities.views import Quantities
from arena.messages import _, ngettext


def show_quantities(
    quantities: Quantities, screen: Screen, disputes: Sequence[Dispute] | None = None
) -> None:
    screen.heading(_("Public Preference"))
    _show_preference(quantities.public_preference, screen)
    screen.heading(_("Argument Support"))
    _show_support(quantities.argument_support, screen)
    screen.heading(_("Evidence Status"))
    _show_evidence(quantities.evidence_status, screen)
    screen.heading(_("Main Dispute"))
    _show_main_dispute(quantities.main_dispute, disputes, screen)


def _show_preference(preference: PublicPreference | CannotCompute, screen: Screen) -> None:
    if isinstance(preference, CannotCompute):
        show_no_reading(preference, screen)
        return
    for each in preference.polls:
        screen.line()
        if each.poll.imported:
            # There may be hundreds, and nobody can vote in them, so their options' ids are left out.
            source = _("Imported from {source}", source=each.poll.imported)
            screen.facts(_("Poll {id}", id=each.poll.id), source)
            screen.quote(each.poll.question)
        else:
            show_poll(each.poll, screen)
            screen.line()
        show_counts(each.results, screen, with_reminder=not each.poll.imported)
    if any(each.poll.imported for each in preference.polls):
        screen.line()
        remind(screen)


def _show_support(support: ArgumentSupport | CannotCompute, screen: Screen) -> None:
    if isinstance(support, CannotCompute):
        show_no_reading(support, screen)
        return
    screen.line(_("This says that material exists, not that it is good."), FAINT)
    for position in support.positions:
        screen.quote(position.text)
        with screen.indented():
            screen.line(position.in_words)
            if position.added:
                screen.line(
                    ngettext(
                        "Other people added {n} claim, and material exists for {some}.",
                        "Other people added {n} claims, and material exists for {some}.",
                        position.added,
                        some=position.added_with_material,
                    )
                )
            if position.left_out:
                screen.line(
                    ngettext(
                        "{n} relation was made on an earlier wording, and is left out.",
                        "{n} relations were made on an earlier wording, and are left out.",
                        position.left_out,
                    ),
                    FAINT,
                )


def _show_evidence(status: EvidenceStatus | CannotCompute, screen: Screen) -> None:
    if isinstance(status, CannotCompute):
        show_no_reading(status, screen)
        return
    screen.table(
        [
            (_(label), _("{number} of {count}", number=getattr(status, name), count=status.pieces))
            for name, label in EXAMINED_TERMS.items()
        ]
    )


def _show_main_dispute(
    main: MainDispute | CannotCompute, disputes: Sequence[Dispute] | None, screen: Screen
) -> None:
    if isinstance(main, CannotCompute):
        show_no_reading(main, screen)
    elif not main.open:
        show_none_contested(main.claims_examined, screen)
    else:
        screen.line(_("All the open disputes, shuffled for you. The machine picks none of them."), FAINT)
        if disputes is None:
            for id_ in main.open:
                screen.line(f"arena show {id_}")
        else:
            show_disputes(disputes, main.claims_examined, screen)


RENDERERS: Renderers = {Quantities: show_quantities}
