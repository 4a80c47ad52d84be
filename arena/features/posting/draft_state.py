"""A draft as its author sees it, read from the record and from its working state."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.core import permissions
from arena.core.context import ReadContext, WriteContext
from arena.core.limits import checked_utterance
from arena.core.lookup import body_of, find, heads_of, is_set
from arena.core.rounds import Round, round_over
from arena.core.vocabulary import Aspect, DraftState, Thing
from arena.errors import NotAllowed, WrongState
from arena.features.evidence.descriptions import descriptions_of
from arena.features.posting.layout import Layout, Span
from arena.messages import N_, _
from arena.scaffold import Artifact, Data, Mark, Reader

LAYOUT_TOPIC = "layout"

_ENDED = {
    DraftState.CONFIRMED: N_("That draft is already confirmed and published."),
    DraftState.REPHRASED: N_("That draft was replaced by its rephrasing."),
    DraftState.LEFT: N_("You left that draft. Resume it to go on."),
    DraftState.SEALED: N_("That post is sealed. To change it, take it back first."),
}


@dataclass(frozen=True)
class Proposition:
    """One thing to answer for: a `piece`, or a `link` from a reason to its result. Both count from 1."""

    id: str
    text: str
    span: Span
    piece: int | None = None
    link: int | None = None
    proposed_kind: str | None = None
    main: bool = False


@dataclass(frozen=True)
class DraftCut:
    after_piece: int
    reason: str
    cue: str
    span: Span


@dataclass(frozen=True)
class DraftLink:
    number: int
    from_: int
    to: int
    kind: str
    cues: list[str]
    cue_spans: list[Span]
    overruled: str | None


@dataclass(frozen=True)
class SplitText:
    """`unused` spans are in no proposition."""

    text: str
    propositions: list[Proposition]
    cuts: list[DraftCut]
    links: list[DraftLink]
    unused: list[Span]


@dataclass(frozen=True)
class Draft(SplitText):
    """`kind`, `relation`, `position` and `side` are what the author asked for. They go to the `main` piece.

    `version` names these very pieces. With `each_answer`, a host requires an answer for each proposition.
    During a `round`, confirming seals the post.
    """

    id: str
    debate: str
    state: str
    secretary: str
    reply_to: str | None
    relation: str | None
    kind: str | None
    position: bool
    descriptions: dict[str, str]
    side: str | None
    version: str
    edited: bool
    each_answer: bool
    theme: str | None
    round: Round | None = None


@dataclass(frozen=True)
class OpenDraft:
    """`earlier` holds the layouts before each of the latest edits."""

    utterance: Artifact
    text: str
    layout: Layout
    earlier: tuple[Data, ...] = ()


def state_of(tx: Reader, utterance: str) -> DraftState:
    ending = DraftState(tx.mark_value(utterance, Aspect.ENDING) or DraftState.WAITING)
    if ending == DraftState.WAITING and is_set(tx, utterance, Aspect.DISTORTED):
        return DraftState.DISTORTED
    return ending


def is_discarded(ending: Mark) -> bool:
    return "discarded" in ending.data


def within_reach(ctx: ReadContext, utterances: Sequence[str]) -> list[str]:
    """Whoever comes by a slip that was used before may be someone else, so sees nothing written earlier."""
    if not ctx.session.since:
        return list(utterances)
    written = ctx.tx.times(utterances)
    return [id_ for id_ in utterances if written[id_] >= ctx.session.since]


def own_utterance(ctx: ReadContext, draft: str) -> Artifact:
    utterance = find(ctx, draft, Thing.UTTERANCE)
    permissions.require_own_draft(ctx, utterance)
    if not within_reach(ctx, [draft]):
        raise NotAllowed(_("That was written before you came in on this device, so it is not shown here."))
    return utterance


def own_draft(
    ctx: ReadContext, draft: str, *, even_if_left: bool = False, version: str | None = None
) -> OpenDraft:
    """With a `version`, it refuses a draft that has been edited since."""
    utterance = own_utterance(ctx, draft)
    if isinstance(ctx, WriteContext):
        permissions.guard_post(ctx, utterance.scope)
    state = state_of(ctx.tx, draft)
    if state == DraftState.LEFT and any(map(is_discarded, ctx.tx.marks([draft], Aspect.ENDING))):
        raise WrongState(_("You discarded this draft."))
    if state in _ENDED and not (even_if_left and state == DraftState.LEFT):
        raise WrongState(_(_ENDED[state]), draft)
    text = body_of(ctx.tx, heads_of(ctx.tx, draft)[0].text)
    if text is None:
        raise WrongState(_("The operator has erased that."), draft)
    edited = ctx.tx.scratch(str(ctx.me), LAYOUT_TOPIC, draft)
    layout = Layout.from_data(edited or utterance.data["layout"])
    if version not in (None, layout.version):
        raise WrongState(_("The pieces were changed elsewhere, perhaps in another tab. Look at them again."))
    return OpenDraft(utterance, text, layout, tuple((edited or {}).get("earlier", ())))


def propositions(text: str, layout: Layout) -> list[Proposition]:
    """In text order, each link straight after its later piece. An id changes whenever its span does."""
    links_after: dict[int, list[Proposition]] = {}
    for number, link in enumerate(layout.links, 1):
        if link.needs_answer:
            start, end = layout.span_of(link)
            ends = (*layout.pieces[link.source].span, *layout.pieces[link.target].span)
            links_after.setdefault(max(link.source, link.target), []).append(
                Proposition("{}-{}:{}-{}".format(*ends), text[start:end], (start, end), link=number)
            )
    lead = layout.lead(text)
    found = []
    for index, piece in enumerate(layout.pieces):
        start, end = piece.span
        found.append(
            Proposition(
                f"{start}-{end}",
                text[start:end],
                piece.span,
                piece=index + 1,
                proposed_kind=piece.kind,
                main=index == lead,
            )
        )
        found += links_after.get(index, [])
    return found


def split_alone(text: str) -> SplitText:
    """What the secretary makes of a text, outside any debate."""
    return _laid_out(text, Layout.split(checked_utterance(text)))


def shown(ctx: ReadContext, draft: OpenDraft) -> Draft:
    tx, utterance = ctx.tx, draft.utterance
    return Draft(
        **vars(_laid_out(draft.text, draft.layout)),
        **({"side": None, "theme": None} | utterance.data["asked"]),
        id=utterance.id,
        debate=utterance.scope,
        state=str(state_of(tx, utterance.id)),
        secretary=utterance.data["secretary"],
        reply_to=None if utterance.parent == utterance.scope else utterance.parent,
        descriptions=descriptions_of(tx, utterance),
        version=draft.layout.version,
        edited=bool(draft.earlier),
        each_answer=permissions.requires_each_answer(ctx, utterance.scope),
        round=round_over(ctx, utterance.scope),
    )


def _laid_out(text: str, layout: Layout) -> SplitText:
    cuts = [DraftCut(n, gap.reason, text[slice(*gap.cue)], gap.cue) for n, gap in enumerate(layout.gaps, 1)]
    links = [
        DraftLink(
            number,
            link.source + 1,
            link.target + 1,
            str(link.kind),
            [text[start:end] for start, end in link.cues],
            list(link.cues),
            link.overruled,
        )
        for number, link in enumerate(layout.links, 1)
    ]
    return SplitText(text, propositions(text, layout), cuts, links, layout.unused(len(text)))
