"""Drafts, and what confirming them did."""

from arena.cli.console.screen import FAINT, Screen
from arena.cli.render.common import Renderers, quoted, when
from arena.core.labels import ANSWERS, DESCRIPTIONS, KIND_TERMS
from arena.core.rounds import Round
from arena.core.vocabulary import DraftState
from arena.features.posting.confirming import Confirmation
from arena.features.posting.draft_state import Draft, DraftLink, Proposition, SplitText
from arena.features.posting.layout import REJECTED
from arena.features.posting.views import Drafts
from arena.features.rounds.views import SealedPosts
from arena.messages import N_, _, ngettext

_CUT_REASONS = {
    "sentence": N_("a sentence ends"),
    "line": N_("a line ends"),
    "semicolon": N_("a semicolon parts two statements"),
    "cause": N_("one part is given as the reason for the other"),
    "contrast": N_("the two parts are contrasted"),
    "addition": N_("another statement is added"),
    "learned": N_("people usually begin a new statement at such a place"),
    "limit": N_("the rest stays whole, because a post cannot have more pieces"),
    "author": N_("you cut it"),
}
_STATES: dict[str, str] = {
    DraftState.WAITING: N_("waiting for your answers"),
    DraftState.DISTORTED: N_("flagged as distorting you"),
    DraftState.LEFT: N_("left"),
}
_NOT_PUBLISHED: dict[str, str] = {
    DraftState.DISTORTED: N_("Nothing was published. Say it in other words with: arena rephrase {id} TEXT"),
    DraftState.LEFT: N_("Draft left. Nothing was published. To come back: arena resume {id}"),
}


def show_split(split: SplitText, screen: Screen) -> None:
    screen.heading(_("The whole text"))
    screen.quote(split.text)
    screen.heading(_("Its pieces"))
    cuts = {cut.after_piece: cut for cut in split.cuts}
    for piece in split.propositions:
        if piece.piece is None:
            continue
        screen.facts(_("piece {number}", number=piece.piece), *_roles(split, piece))
        screen.quote(piece.text)
        if cut := cuts.get(piece.piece):
            cue = when(cut.cue.strip(), quoted(cut.cue.strip()))
            with screen.indented():
                screen.facts(_("  cut here: {reason}", reason=_(_CUT_REASONS[cut.reason])).lstrip(), cue)
    if split.links:
        screen.heading(_("Links that the secretary made"))
    for link in split.links:
        screen.facts(
            _("link {number}", number=link.number), _link_in_words(link), *map(quoted, link.cues), style=""
        )
    if unused := [words for start, end in split.unused if (words := _on_one_line(split.text[start:end]))]:
        screen.heading(_("In no proposition"))
        screen.line(" ".join(map(quoted, unused)))
    if isinstance(split, Draft) and split.descriptions:
        screen.heading(_("Descriptions"))
        screen.table([(_(DESCRIPTIONS[name]), words) for name, words in split.descriptions.items()])


def show_proposition(draft: Draft, proposition: Proposition, screen: Screen) -> None:
    screen.line()
    place = _(
        "{number} of {count}", number=draft.propositions.index(proposition) + 1, count=len(draft.propositions)
    )
    if proposition.link is None:
        screen.facts(place, _("piece {number}", number=proposition.piece))
    else:
        link = draft.links[proposition.link - 1]
        screen.facts(place, _("link {number}", number=link.number), _link_in_words(link))
    screen.quote(proposition.text)


def show_round(round_: Round, screen: Screen) -> None:
    if round_.reveals_at:
        when_ = _(
            "The posts become public together at this time, unless a host changes it or reveals them sooner:"
        )
        screen.line(f"{when_} {round_.reveals_at}")
    else:
        screen.line(_("The posts become public together when a host reveals them."))


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _roles(split: SplitText, piece: Proposition) -> list[str | None]:
    proposed = _("{kind}, as the secretary proposes", kind=_(KIND_TERMS[str(piece.proposed_kind)]))
    if not (isinstance(split, Draft) and piece.main):
        return [proposed]
    return [
        _(KIND_TERMS[split.kind]) if split.kind else proposed,
        when(split.position, _("position")),
        _(ANSWERS[split.relation], other=split.reply_to) if split.relation else None,
    ]


def _link_in_words(link: DraftLink) -> str:
    if link.overruled == REJECTED:
        return _("rejected by you")
    relation = _(ANSWERS[link.overruled or link.kind], other=_("piece {number}", number=link.to))
    return _("piece {number} {relation}", number=link.from_, relation=relation)


def _show_draft(draft: Draft, screen: Screen) -> None:
    screen.facts(_("Private draft {id}", id=draft.id), _(_STATES[draft.state]), style="")
    show_split(draft, screen)
    screen.line()
    verb = "resume" if draft.state == DraftState.LEFT else "confirm"
    screen.advice(_("Nothing is public until you confirm it: arena {verb} {id}", verb=verb, id=draft.id))


def _show_drafts(listed: Drafts, screen: Screen) -> None:
    if not listed.drafts:
        screen.line(_("You have no unpublished drafts."))
    for draft in listed.drafts:
        screen.facts(draft.id, _(_STATES[draft.state]), _("in {debate}", debate=draft.debate))
        screen.quote(draft.text)


def _show_sealed(sealed: SealedPosts, screen: Screen) -> None:
    if sealed.round:
        show_round(sealed.round, screen)
    else:
        screen.line(_("No round is open in this debate."))
    if not sealed.posts:
        screen.line(_("You have no sealed posts here."))
    for post in sealed.posts:
        screen.facts(post.id, _("in {debate}", debate=post.debate))
        screen.quote(post.text)


def _show_confirmation(outcome: Confirmation, screen: Screen) -> None:
    if outcome.round:
        screen.heading(_("Your post is sealed."))
        show_round(outcome.round, screen)
        screen.advice(_("Until then you can take it back with: arena unseal {id}", id=outcome.id))
        return
    if outcome.state != DraftState.CONFIRMED:
        screen.advice(_(_NOT_PUBLISHED[outcome.state], id=outcome.id))
        return
    screen.heading(ngettext("Published {n} claim.", "Published {n} claims.", len(outcome.claims)))
    for claim in outcome.claims:
        screen.facts(claim.id, _("wording {id}", id=claim.revision))
        screen.quote(claim.text)
    for relation in outcome.relations:
        maker = when(relation.by_machine, _("by the machine"))
        screen.facts(relation.id, f"{relation.from_} {relation.kind} {relation.to}", maker)
    if any(relation.by_machine for relation in outcome.relations):
        screen.advice(_("You can undo a link at any time with: arena reject RELATION"), FAINT)


RENDERERS: Renderers = {
    SplitText: show_split,
    Draft: _show_draft,
    Drafts: _show_drafts,
    SealedPosts: _show_sealed,
    Confirmation: _show_confirmation,
}
