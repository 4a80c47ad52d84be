"""The machine's suggestions, each with both texts, and how many pairs it looked at."""

from arena.cli.console.screen import FAINT, Screen
from arena.cli.render.common import Renderers, show_next_page, when
from arena.core.readings import CannotCompute
from arena.features.findings.views import CONFLICT, Finding, FindingPage
from arena.messages import _


def show_suggested(page: FindingPage, screen: Screen) -> None:
    """Below a list of disputes."""
    screen.heading(_("Conflicts that the machine suggests"))
    _show_findings(page, screen)
    if page.next:
        screen.advice(_("See the rest with: arena findings {id}", id=page.debate), FAINT)


def _show_page(page: FindingPage, screen: Screen) -> None:
    _show_findings(page, screen)
    show_next_page(page.next, screen)


def _show_findings(page: FindingPage, screen: Screen) -> None:
    if isinstance(page.coverage, CannotCompute):
        screen.line(_("Cannot compute: {reason}", reason=page.coverage.cannot_compute))
    else:
        for each in page.coverage:
            screen.facts(
                _("Compared {compared:,} of {pairs:,} pairs.", compared=each.compared, pairs=each.pairs),
                when(each.passed_over, _("Could not compare {number:,}.", number=each.passed_over)),
                each.secretary,
                style="",
            )
            screen.line(each.cannot_see, FAINT)
        if not page.findings:
            screen.line(_("It has no suggestion from the pairs that it compared."))
    for finding in page.findings:
        screen.line()
        _show_finding(finding, screen)


def _show_finding(found: Finding, screen: Screen) -> None:
    screen.facts(
        _("The machine suggests that these conflict")
        if found.finding == CONFLICT
        else _("The machine suggests that these say the same"),
        found.id,
        when(found.rejected_by, _("rejected by {name}", name=found.rejected_by)),
        when(found.stated_by, _("Stated as a conflict by {names}", names=", ".join(found.stated_by))),
        when(found.folded, _("Folded together for you")),
        style="",
    )
    with screen.indented():
        for side in found.sides:
            screen.facts(
                side.claim.author,
                side.claim.id,
                when(side.on_earlier_wording, _("This wording has since been changed.")),
            )
            screen.quote(side.compared.text)


RENDERERS: Renderers = {FindingPage: _show_page}
