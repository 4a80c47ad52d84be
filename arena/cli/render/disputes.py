"""Disputes, with both sides in their own words."""

from collections.abc import Sequence

from arena.cli.console.screen import FAINT, Screen
from arena.cli.render.cards import show_claim, show_relation, show_relation_in_full
from arena.cli.render.common import Renderers, show_next_page
from arena.cli.render.findings import show_suggested
from arena.features.disputes.views import Dispute, DisputePage, SubtopicSuggestion
from arena.messages import N_, _, ngettext

_SITES = {
    "claim": N_("About a claim"),
    "assumption": N_("About an assumption"),
    "evidence": N_("About a piece of evidence"),
    "causal_link": N_("About a causal link"),
    "relation": N_("About a relation"),
}


def show_disputes(disputes: Sequence[Dispute], claims_examined: int, screen: Screen) -> None:
    if not claims_examined:
        screen.line(_("Cannot compute: {reason}", reason=_("Nothing has been posted yet.")))
    elif not disputes:
        show_none_contested(claims_examined, screen)
    for dispute in disputes:
        screen.line()
        show_dispute(dispute, screen)


def show_none_contested(claims_examined: int, screen: Screen) -> None:
    screen.line(
        ngettext(
            "No written reply contests the {n} claim.",
            "No written reply contests any of the {n} claims.",
            claims_examined,
        )
    )


def show_dispute(dispute: Dispute, screen: Screen) -> None:
    _show_sides(dispute, screen)
    with screen.indented():
        if dispute.subtopic:
            screen.line(_("Open as the subtopic {id}", id=dispute.subtopic))
        elif dispute.suggested_subtopic:
            screen.advice(
                _("The contested words could be a subtopic: arena subtopic {id}", id=dispute.id), FAINT
            )
        else:
            screen.advice(
                _("This could be a subtopic: arena subtopic {id} --question TEXT", id=dispute.id), FAINT
            )


def show_suggestion(suggestion: SubtopicSuggestion, screen: Screen) -> None:
    _show_sides(suggestion.dispute, screen)
    screen.heading(_("Most disputes are best left where they are. These are the four reasons to nest one:"))
    screen.table([(f"{number}.", reason) for number, reason in enumerate(suggestion.reasons_to_nest, 1)])


def _show_sides(dispute: Dispute, screen: Screen) -> None:
    known = {claim.id: claim for claim in dispute.claims}
    contested = next((claim.author for claim in dispute.claims), "")
    links = {dispute.relation.id: dispute.relation} if dispute.relation else {}
    screen.facts(_(_SITES[dispute.sits_on]), dispute.id, style="")
    with screen.indented():
        for claim in dispute.claims:
            show_claim(claim, screen)
            if dispute.relation and dispute.relation.shown_on == claim.id:
                with screen.indented():
                    show_relation_in_full(dispute.relation, known, screen)
        screen.line(_("Contested by:"))
        for objection in dispute.contested_by:
            show_claim(objection.claim, screen)
            if objection.relation:
                with screen.indented():
                    show_relation(objection.relation, known, screen, links)
                    if objection.stated_by[1:]:
                        screen.line(_("Stated by {names}", names=", ".join(objection.stated_by)), FAINT)
            for author, then in ((objection.claim.author, objection.said), (contested, objection.answered)):
                for wording in then:
                    screen.line(_("The words of {name} then:", name=author), FAINT)
                    screen.quote(wording.text)


def _show_page(page: DisputePage, screen: Screen) -> None:
    if page.disputes:
        screen.line(_("The order is shuffled for you, and means nothing."), FAINT)
    if page.disputes or not page.next:
        show_disputes(page.disputes, page.claims_examined, screen)
    show_next_page(page.next, screen)
    if page.suggested:
        show_suggested(page.suggested, screen)
        screen.line()
        screen.advice(
            _("To see where votes are divided: arena outline {id} --only divided", id=page.debate), FAINT
        )


RENDERERS: Renderers = {DisputePage: _show_page}
