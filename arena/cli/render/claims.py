"""Pages of claims, and one claim or relation in full."""

from arena.cli.console.screen import FAINT, Screen
from arena.cli.render.cards import show_claim, show_claims, show_relation_in_full
from arena.cli.render.common import Renderers, show_next_page, when
from arena.cli.render.disputes import show_dispute
from arena.cli.render.records import show_notice
from arena.cli.render.wordings import show_history
from arena.core.cards.claim_cards import ClaimCard
from arena.core.labels import DESCRIPTIONS, EXAMINED_TERMS
from arena.features.evidence.views import Evidence
from arena.features.reading.detail import ClaimDetail, RelationDetail, Source, Surroundings
from arena.features.reading.outline import ClaimPage
from arena.features.reading.provenance import Provenance
from arena.messages import _


def _show_page(page: ClaimPage, screen: Screen) -> None:
    if not page.claims:
        screen.line(_("No claim here fits."))
        return
    screen.line(_("The order is shuffled for you, and means nothing."), FAINT)
    show_claims(page.claims, page.relations, screen, nested=False)
    for each in page.folded:
        screen.line(_("Folded together with {id}", id=each.under), FAINT)
        show_claim(each.claim, screen)
    show_next_page(page.next, screen)


def _show_claim_detail(detail: ClaimDetail, screen: Screen) -> None:
    claim = detail.claim
    show_claim(claim, screen, in_context=False)
    if detail.provenance:
        _show_provenance(detail.provenance, screen)
    if detail.source:
        _show_source(detail.source, claim.span, screen)
    if detail.evidence:
        _show_evidence(detail.evidence, screen)
    screen.heading(_("Wordings"))
    show_history(detail.history, screen)
    _show_surroundings(claim.id, detail.around, [claim], screen)
    for dispute in detail.contests:
        screen.advice(_("It is the other side of a dispute: arena show {id}", id=dispute))


def _show_provenance(provenance: Provenance, screen: Screen) -> None:
    screen.heading(_("Imported from {source}", source=provenance.source))
    facts = ((_("File"), provenance.file), (_("Its title there"), provenance.label))
    screen.table([(name, text) for name, text in facts if text])
    if provenance.poll:
        screen.advice(_("For the votes on it: arena results {id}", id=provenance.poll), FAINT)


def _show_source(source: Source, span: tuple[int, int], screen: Screen) -> None:
    screen.heading(_("Source"))
    start, end = span
    screen.facts(
        source.id,
        _("characters {start} to {end}", start=start, end=end),
        _("split by {version}", version=source.secretary),
    )
    marked = f"{source.text[:start]}⟦{source.text[start:end]}⟧{source.text[end:]}"
    screen.quote(source.text if source.withheld else marked)


def _show_relation_detail(detail: RelationDetail, screen: Screen) -> None:
    _show_with_its_claim(detail, screen)
    _show_surroundings(detail.relation.id, detail.around, [], screen)


def _show_with_its_claim(detail: RelationDetail, screen: Screen) -> None:
    known = {claim.id: claim for claim in detail.around.related}
    show_claim(known[detail.relation.shown_on], screen)
    with screen.indented():
        show_relation_in_full(detail.relation, known, screen)


def _show_evidence(evidence: Evidence, screen: Screen) -> None:
    screen.heading(_("Descriptions"))
    screen.table(
        [(_(DESCRIPTIONS[name]), words or _("not stated")) for name, words in evidence.descriptions.items()]
    )
    screen.heading(_("Examination: {status}", status=_(EXAMINED_TERMS[evidence.status])))
    for examination in evidence.examinations:
        outdated = when(examination.on_earlier_wording, _("made on an earlier wording"))
        screen.facts(
            examination.by, _(EXAMINED_TERMS[examination.status]), outdated, examination.id, style=""
        )
        if examination.note:
            screen.quote(examination.note)


def _show_surroundings(id_: str, around: Surroundings, itself: list[ClaimCard], screen: Screen) -> None:
    known = {claim.id: claim for claim in (*itself, *around.related)}
    if around.relations:
        screen.heading(_("Relations"))
    for relation in around.relations:
        show_claim(known[relation.shown_on], screen)
        with screen.indented():
            show_relation_in_full(relation, known, screen)
    screen.heading(_("Replies"))
    if not around.replies.claims:
        screen.line(_("Nobody has replied yet."))
    show_claims(around.replies.claims, around.replies.relations, screen, nested=False)
    if around.replies.next:
        screen.advice(_("For all of them: arena outline {debate} --under {id}", debate=around.debate, id=id_))
    if around.dispute:
        screen.heading(_("Dispute"))
        show_dispute(around.dispute, screen)
    elif around.subtopic:
        screen.heading(_("Open as the subtopic {id}", id=around.subtopic))
    if around.notices:
        screen.heading(_("Concealing and erasing"))
    for notice in around.notices:
        show_notice(notice, screen)


RENDERERS: Renderers = {
    ClaimPage: _show_page,
    ClaimDetail: _show_claim_detail,
    RelationDetail: _show_relation_detail,
}
