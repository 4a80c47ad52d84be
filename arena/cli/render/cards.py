"""One claim or relation inside a list. Every claim is drawn the same way."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from arena.cli.console.screen import FAINT, Screen
from arena.cli.console.terminal import shortened
from arena.cli.render.common import quoted, when
from arena.core.cards.claim_cards import ClaimCard
from arena.core.cards.relation_cards import ACTIVE, RelationCard
from arena.core.labels import ANSWERS, KIND_TERMS, NOTES
from arena.core.vocabulary import UNRELATED, Kind
from arena.messages import N_, _

_EXCERPT_CELLS = 44
_INDENT_PER_LEVEL = 4
_ROOMY = 80
_HINTS = {
    "no_evidence_yet": N_("no evidence yet"),
    "unanswered_question": N_("nobody has answered yet"),
    "not_filed": N_("its author has not said how it relates"),
}
_OVERRULED = {"rejected": N_("rejected by {name}"), "changed": N_("changed by {name}")}


def show_claims(
    claims: Sequence[ClaimCard], relations: Sequence[RelationCard], screen: Screen, *, nested: bool
) -> None:
    """`nested` means that each reply stands under what it answers; otherwise it has to say so."""
    known = {claim.id: claim for claim in claims}
    links = {relation.id: relation for relation in relations}
    shown_on = defaultdict(list)
    for relation in relations:
        shown_on[relation.shown_on].append(relation)
    step = _INDENT_PER_LEVEL if (screen.columns or _ROOMY) >= _ROOMY else _INDENT_PER_LEVEL // 2
    deepest = max(1, screen.deepest_indent // step)
    previous = None
    for claim in claims:
        goes_on = claim.utterance == previous
        if not goes_on:
            screen.line()
        previous = claim.utterance
        with screen.indented(step * min(claim.depth, deepest)):
            # At the deepest indent, a claim's place no longer shows what it answers.
            show_claim(claim, screen, in_context=nested and claim.depth < deepest, goes_on=goes_on)
            with screen.indented():
                for relation in shown_on[claim.id]:
                    show_relation(relation, known, screen, links)


def show_claim(claim: ClaimCard, screen: Screen, *, in_context: bool = True, goes_on: bool = False) -> None:
    """A claim that `goes_on` from the one above, in the same utterance, does not repeat its author."""
    kind = _(KIND_TERMS[claim.kind])
    answers_a_relation = (claim.reply_to or "").startswith("r")
    screen.facts(
        "…" if goes_on else claim.author,
        _(NOTES[claim.note_kind]) if claim.note_kind else None,
        when(claim.position, _("position")),
        when(claim.side, _("under the side {id}", id=claim.side)),
        when(
            claim.kind != Kind.CLAIM,
            _("{kind} (the machine's label)", kind=kind) if claim.kind_by_machine else kind,
        ),
        when(claim.no_longer_held, _("no longer held")),
        claim.id,
        when(
            claim.reply_to and (answers_a_relation or not in_context),
            _("in reply to {id}", id=claim.reply_to),
        ),
        when(claim.on_earlier_wording, _("replies to an earlier wording")),
        when(claim.filed_as == [UNRELATED], _("filed as unrelated")),
        when(claim.has_replies and not in_context, _("has replies")),
        when(claim.disputed, _("disputed")),
        when(claim.imported, _("Imported from {source}", source=claim.imported)),
        when(claim.same_as, _("says the same as {ids}, the machine suggests", ids=", ".join(claim.same_as))),
        *(_(_HINTS[hint]) for hint in claim.hints),
    )
    for wording in claim.wordings:
        if len(claim.wordings) > 1:
            screen.line(_("branch {id}", id=wording.id), FAINT)
        screen.quote(wording.text)
    for wording in claim.answered:
        screen.line(_("It replies to these words:"), FAINT)
        screen.quote(wording.text)


def show_relation(
    relation: RelationCard,
    known: Mapping[str, ClaimCard],
    screen: Screen,
    links: Mapping[str, RelationCard] | None = None,
) -> None:
    """Under the claim on which it is shown."""
    other = relation.to if relation.shown_on == relation.from_ else relation.from_
    named = _excerpt(other, known)
    if links and (link := links.get(other)):
        named = _(
            "the link from {first} to {second}",
            first=_excerpt(link.from_, known),
            second=_excerpt(link.to, known),
        )
    screen.facts(
        "→ " + _(ANSWERS[relation.reads_as], other=named),
        _("by the machine") if relation.by_machine else _("says {name}", name=relation.maker),
        *map(quoted, relation.connectives),
        relation.id,
        when(relation.disputed, _("disputed")),
        when(relation.on_earlier_wording, _("made on an earlier wording")),
        None if relation.state == ACTIVE else _(_OVERRULED[relation.state], name=relation.overruled_by),
    )


def _excerpt(id_: str, known: Mapping[str, ClaimCard]) -> str:
    if id_ not in known:
        return id_
    return " / ".join(quoted(shortened(wording.text, _EXCERPT_CELLS)) for wording in known[id_].wordings)


def show_relation_in_full(relation: RelationCard, known: Mapping[str, ClaimCard], screen: Screen) -> None:
    show_relation(relation, known, screen)
    if relation.reason:
        screen.quote(relation.reason)
    show_earlier_wordings(relation, screen)


def show_earlier_wordings(relation: RelationCard, screen: Screen) -> None:
    for wording in relation.made_on:
        screen.line(_("It was made on this wording:"), FAINT)
        screen.quote(wording.text)
