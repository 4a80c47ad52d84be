"""The list of debates, a debate's heading, and a whole debate."""

from arena.cli.console.screen import BOLD, FAINT, Screen
from arena.cli.render.cards import show_claims
from arena.cli.render.common import Renderers, show_next_page, when
from arena.cli.render.findings import show_suggested
from arena.cli.render.quantities import show_quantities
from arena.features.debates.views import DebateCard, DebatePage, Heading
from arena.features.reading.whole import WholeDebate
from arena.messages import _


def _show_card(debate: DebateCard, screen: Screen, style: str = "") -> None:
    screen.facts(
        debate.id,
        _("asked by {name}", name=debate.asked_by),
        when(debate.closed, _("closed")),
        when(
            debate.parent,
            _("from the dispute {dispute} in {debate}", dispute=debate.parent_dispute, debate=debate.parent),
        ),
    )
    screen.quote(debate.question, style)


def _show_page(page: DebatePage, screen: Screen) -> None:
    if not page.debates:
        screen.advice(_("There are no debates yet. Ask a question with: arena new QUESTION"))
    else:
        screen.line(_("The order is shuffled for you, and means nothing."), FAINT)
    for debate in page.debates:
        screen.line()
        _show_card(debate, screen)
    show_next_page(page.next, screen)


def _show_heading(heading: Heading, screen: Screen) -> None:
    _show_card(heading.card, screen, BOLD)
    screen.facts(
        _("hosted by {names}", names=", ".join(heading.hosts)),
        when(heading.reworded, _("reworded; see: arena history {id}", id=heading.card.id)),
    )
    if heading.briefing:
        screen.heading(_("Briefing"))
        screen.quote(heading.briefing)
    if heading.sides:
        screen.heading(_("Sides"))
    for side in heading.sides:
        screen.facts(side.id)
        screen.quote(side.name)
    for title, debates in ((_("Nested in"), heading.ancestors), (_("Subtopics"), heading.subtopics)):
        if debates:
            screen.heading(title)
        for debate in debates:
            _show_card(debate, screen)


def _show_whole(whole: WholeDebate, screen: Screen) -> None:
    _show_heading(whole.heading, screen)
    screen.heading(_("Claims"))
    if whole.claims:
        screen.line(_("The order is shuffled for you, and means nothing."), FAINT)
    else:
        screen.line(_("Nothing has been posted yet."))
    show_claims(whole.claims, whole.relations, screen, nested=True)
    show_quantities(whole.quantities, screen, whole.disputes)
    show_suggested(whole.suggested, screen)


RENDERERS: Renderers = {DebatePage: _show_page, Heading: _show_heading, WholeDebate: _show_whole}
