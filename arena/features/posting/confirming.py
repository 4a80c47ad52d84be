"""Confirming: the only way in which someone's words become claims."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from arena.core import limits, permissions
from arena.core.cards.themes import themes_in
from arena.core.context import WriteContext, snapshot_action
from arena.core.links import (
    End,
    MadeRelation,
    file_under,
    reject_relation,
    replace_relation,
    write_relation,
)
from arena.core.mentions import address_mentioned
from arena.core.operations import Command, Form, Group, Then, operation
from arena.core.post_cap import require_under_post_cap
from arena.core.rounds import Round, round_over
from arena.core.terms import terms_of
from arena.core.vocabulary import YES, Aspect, DraftState, Thing, Way
from arena.errors import WrongState
from arena.features.evidence.descriptions import descriptions_of
from arena.features.posting.draft_state import LAYOUT_TOPIC, OpenDraft, own_draft, propositions, state_of
from arena.features.posting.layout import REJECTED, Layout, PieceLink
from arena.messages import N_, _
from arena.scaffold import Data, Maker

ACCEPT = "accept"
DISTORTED = "distorted"

_POSTED = Form(N_("Posted."), Then.SHOW_CONFIRMATION)


@dataclass(frozen=True)
class ConfirmedClaim:
    id: str
    text: str
    revision: str


@dataclass(frozen=True)
class Confirmation:
    """`state` is "confirmed" only if something was published. If "sealed", it waits for its `round`."""

    id: str
    state: str
    claims: list[ConfirmedClaim] = field(default_factory=list)
    relations: list[MadeRelation] = field(default_factory=list)
    theme: str | None = None
    round: Round | None = None


@operation(
    Command(
        "confirm",
        Group.DRAFTS,
        N_("Answer for each proposition; all yes publishes."),
        omits=["answers", "version"],
    ),
    replace(_POSTED, defaults={"answers": {}}),
)
@snapshot_action
def confirm(
    ctx: WriteContext, draft: str, answers: Mapping[str, str], *, version: str | None = None
) -> Confirmation:
    """Answer "accept" or "distorted" for each proposition, by its id. Only all "accept" publishes.

    During a round, the post is sealed instead, and published at the reveal.
    """
    found = _publishable(ctx, draft, version)
    asked = {proposition.id for proposition in propositions(found.text, found.layout)}
    answers = limits.checked_mapping(answers)
    given = {id_: limits.one_of(answer, (ACCEPT, DISTORTED)) for id_, answer in answers.items()}
    if not asked.issuperset(given):
        raise WrongState(_("That was for a piece that the draft no longer has. Look at it again."))

    if distorted := [id_ for id_, answer in given.items() if answer == DISTORTED]:
        ctx.log("draft_flagged", draft, None)
        ctx.tx.add_mark(found.utterance, Aspect.DISTORTED, YES, data={"propositions": distorted})
    if distorted or asked != set(given):
        return Confirmation(draft, str(state_of(ctx.tx, draft)))
    return _publish(ctx, found, Way.EACH)


@operation(form=_POSTED)
@snapshot_action
def confirm_all(ctx: WriteContext, draft: str, way: str, version: str) -> Confirmation:
    """Publish with one act: in the "pieces" of the `version` that you were shown, or as one "whole" piece."""
    found = _publishable(ctx, draft, limits.checked_text(version, "version", limits.QUESTION))
    if limits.one_of(way, (Way.PIECES, Way.WHOLE)) == Way.WHOLE:
        return _publish(ctx, replace(found, layout=Layout.whole(found.text)), Way.WHOLE)
    if found.layout.gaps and permissions.requires_each_answer(ctx, found.utterance.scope):
        raise WrongState(_("The host asks you to answer for each piece. Look at your draft again."))
    return _publish(ctx, found, Way.PIECES)


def _publishable(ctx: WriteContext, draft: str, version: str | None) -> OpenDraft:
    found = own_draft(ctx, draft, version=version)
    permissions.require_open(ctx, found.utterance.scope)
    require_under_post_cap(ctx, found.utterance.scope)
    return found


def _publish(ctx: WriteContext, draft: OpenDraft, way: Way) -> Confirmation:
    """Now, or at the reveal. A sealed post has no claims and no public event, so no reader can meet it."""
    utterance, consent = draft.utterance, {"layout": draft.layout.to_data(), "way": way}
    ctx.tx.drop_scratch(ctx.person, LAYOUT_TOPIC, utterance.id)
    round_ = round_over(ctx, utterance.scope)
    if round_ is None:
        return write_post(ctx, draft, consent)
    ctx.log("post_sealed", utterance.id, None)
    seal = {**consent, "round": round_.id, "sealed_at": ctx.tx.now}
    ctx.tx.add_mark(utterance, Aspect.ENDING, DraftState.SEALED, data=seal)
    return Confirmation(utterance.id, str(DraftState.SEALED), round=round_)


def write_post(ctx: WriteContext, draft: OpenDraft, consent: Data) -> Confirmation:
    """`consent` records what its author confirmed, and how."""
    utterance, layout = draft.utterance, draft.layout
    ctx.log_on("utterance_confirmed", utterance)
    ctx.tx.add_mark(utterance, Aspect.ENDING, DraftState.CONFIRMED, data=consent)

    described = descriptions_of(ctx.tx, utterance)
    ends = [_write_claim(ctx, draft, index) for index in range(len(layout.pieces))]
    relations = [made for link in layout.links if (made := _write_link(ctx, draft, link, ends))]
    relations += _apply_authors_choices(ctx, draft, ends[layout.lead(draft.text)], described)
    address_mentioned(ctx.tx, ends[layout.lead(draft.text)].thing, draft.text)

    claims = [
        ConfirmedClaim(end.thing.id, draft.text[slice(*piece.span)], end.wordings[0])
        for end, piece in zip(ends, layout.pieces, strict=True)
    ]
    return Confirmation(utterance.id, str(DraftState.CONFIRMED), claims, relations, _file(ctx, draft, ends))


def _file(ctx: WriteContext, draft: OpenDraft, ends: list[End]) -> str | None:
    """In the theme that its author chose. If that has gone since, the secretary finds another."""
    theme: str | None = draft.utterance.data["asked"].get("theme")
    if theme is None:
        return None
    # This reads the whole debate, and a reveal publishes many posts in one transaction.
    if (key := ("standing themes", draft.utterance.scope)) not in ctx.tx.local:
        ctx.tx.local[key] = themes_in(ctx.tx, draft.utterance.scope).standing
    if theme not in ctx.tx.local[key]:
        return None
    for end in ends:
        ctx.log_on("theme_chosen", end.thing)
        ctx.tx.add_mark(end.thing, Aspect.THEME, theme)
    return theme


def _write_claim(ctx: WriteContext, draft: OpenDraft, index: int) -> End:
    utterance, piece = draft.utterance, draft.layout.pieces[index]
    claim = ctx.tx.add_artifact(
        ctx.new_id(Thing.CLAIM),
        Thing.CLAIM,
        utterance.scope,
        parent=utterance.parent,
        origin=utterance.id,
        unique_key=f"piece {index} of {utterance.id}",
        data={"span": piece.span, "seen": utterance.data["seen"]},
    )
    words = draft.text[slice(*piece.span)]
    revision = ctx.write_wording(claim.id, words)
    ctx.tx.add_terms(claim, terms_of(words))
    # The author confirmed a meaning, not this label, so it stays the machine's.
    ctx.tx.add_mark(claim, Aspect.KIND, piece.kind, maker=Maker(machine=piece.kind_by))
    return End(claim, [revision])


def _write_link(ctx: WriteContext, draft: OpenDraft, link: PieceLink, ends: list[End]) -> MadeRelation | None:
    """The secretary's link is always recorded. Returns what stands once the author has had their say."""
    utterance = draft.utterance
    source, target = ends[link.source], ends[link.target]
    start, end = draft.layout.span_of(link)
    relation, made = write_relation(
        ctx,
        source,
        link.kind,
        target,
        maker=Maker(machine=utterance.data["secretary"]),
        origin=utterance.id,
        data={"span": (start, end), "cues": link.cues},
    )
    # The utterance owns this copy of its words, so that both are concealed or erased together.
    ctx.tx.add_revision(relation.id, ctx.tx.add_text(utterance.id, draft.text[start:end]))
    if link.overruled is None:
        return made
    if link.overruled == REJECTED:
        reject_relation(ctx, relation)
        return None
    return replace_relation(ctx, relation, source, link.overruled, target)


def _apply_authors_choices(
    ctx: WriteContext, draft: OpenDraft, piece: End, described: Mapping[str, str]
) -> list[MadeRelation]:
    utterance, claim = draft.utterance, piece.thing
    asked = utterance.data["asked"]
    if asked["kind"] is not None:
        ctx.tx.add_mark(claim, Aspect.KIND, asked["kind"])
    if asked["position"]:
        ctx.tx.add_mark(claim, Aspect.POSITION, YES)
    if asked.get("side"):
        ctx.tx.add_mark(claim, Aspect.SIDE, asked["side"])
    for name, description in described.items():
        ctx.tx.add_mark(claim, Aspect.DESCRIPTION, ctx.tx.add_text(claim.id, description), key=name)
    if asked["relation"] is None:
        return []
    target = ctx.tx.artifacts([str(utterance.parent)])[str(utterance.parent)]
    made = file_under(ctx, piece, asked["relation"], End(target, utterance.data["seen"]))
    return [made] if made else []
