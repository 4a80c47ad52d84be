"""The small things that every section of the report is made of."""

from arena.core import labels
from arena.core.cards.claim_cards import ClaimCard
from arena.core.cards.relation_cards import RelationCard
from arena.core.vocabulary import Kind
from arena.exchange.report.markup import Content, Markup, tag
from arena.exchange.report.references import References
from arena.messages import _


def words(text: str, *styles: str | None) -> Markup:
    """People's words are set in one face, and Arena's own in another."""
    return tag("p", text, class_=" ".join(filter(None, ("words", *styles))), dir="auto")


def note(*content: Content) -> Markup:
    return tag("p", content, class_="meta")


def facts(*given: str | None, between: str = " · ") -> Markup:
    return note((between if index else None, fact) for index, fact in enumerate(filter(None, given)))


def empty(reason: str) -> Markup:
    return tag("p", reason, class_="empty")


def imported_from(source: str | None) -> str | None:
    return source and _("Imported from {source}", source=source)


def said(claim: ClaimCard, references: References) -> Content:
    # A plain claim has no label here.
    kind = _(labels.KINDS[claim.kind]) if claim.kind != Kind.CLAIM else None
    branch = "branch" if len(claim.wordings) > 1 else None
    return (
        (words(each.text, each.withheld and "withheld", branch) for each in claim.wordings),
        facts(
            tag("a", references.name(claim.id), href=f"#{references.anchor(claim.id)}"),
            tag("bdi", claim.author),
            imported_from(claim.imported),
            _("{kind} (the machine's label)", kind=kind) if kind and claim.kind_by_machine else kind,
            _("No longer held") if claim.no_longer_held else None,
            branch and _("More than one wording"),
            _("Replies to an earlier wording") if claim.on_earlier_wording else None,
        ),
    )


def linked(relation: RelationCard, references: References) -> Content:
    return facts(
        f"↳ {references.in_words(relation)}",
        _("linked by the machine")
        if relation.by_machine
        else tag("bdi", _("says {name}", name=relation.maker)),
        _("made on an earlier wording") if relation.on_earlier_wording else None,
        tag("q", relation.reason, dir="auto") if relation.reason and not relation.by_machine else None,
    )
