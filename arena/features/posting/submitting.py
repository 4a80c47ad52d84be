"""Saying something. Every way of doing so ends in a private draft, which its author then confirms."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from arena import secretary
from arena.core import limits, permissions
from arena.core.cards.sides import side_named
from arena.core.cards.themes import standing_theme
from arena.core.context import WriteContext, snapshot_action
from arena.core.links import wordings_seen
from arena.core.lookup import find, find_in
from arena.core.operations import OPENS_RESULT, Command, Group, Parameter, operation
from arena.core.post_cap import require_under_post_cap
from arena.core.rounds import round_over
from arena.core.vocabulary import EVIDENCE_ROLES, FILINGS, YES, Aspect, DraftState, Kind, Link, Thing
from arena.errors import InvalidInput
from arena.features.evidence.descriptions import checked_descriptions, descriptions_of
from arena.features.posting.draft_state import LAYOUT_TOPIC, Draft, OpenDraft, own_draft, shown
from arena.features.posting.layout import Layout
from arena.messages import N_, _
from arena.scaffold import Artifact


@dataclass(frozen=True)
class _Asked:
    """What the author chose. None means that they did not choose."""

    relation: str | None = None
    kind: str | None = None
    position: bool = False
    side: str | None = None
    theme: str | None = None


@operation(
    Command(
        "submit",
        Group.POSTING,
        N_("Say something. It becomes a private draft."),
        flags=["confirm"],
        reply_to=Parameter(metavar="ID", like="target"),
        relation=Parameter(N_("how your reply bears on that"), metavar="KIND", values=FILINGS),
        kind=Parameter(N_("what kind of claim it is; else the secretary proposes one"), values=Kind),
        position=N_("offer it as an answer to the debate's question"),
        side=Parameter(N_("offer it as an answer under this side"), metavar="NAME"),
        theme=Parameter(N_("put it in this theme"), metavar="THEME"),
    ),
    OPENS_RESULT,
)
@snapshot_action
def submit(
    ctx: WriteContext,
    debate: str,
    text: str,
    *,
    reply_to: str | None = None,
    relation: str | None = None,
    kind: str | None = None,
    position: bool = False,
    wording: str | None = None,
    side: str | None = None,
    theme: str | None = None,
) -> Draft:
    """Say something, at the top or in reply to a claim or a relation. Nothing is public yet.

    `relation` files a reply, or is "unrelated". `wording` names the revision that is being answered.
    `side`, a side's name or id, offers the post as a position under it. `theme` takes all its pieces.
    """
    under = find(ctx, debate, Thing.DEBATE)
    if reply_to is not None:
        under = find_in(ctx, debate, reply_to, Thing.CLAIM, Thing.RELATION)
    elif relation is not None or wording is not None:
        raise InvalidInput(_("Only a reply can be filed, or name a wording. Say what it replies to."))
    if reply_to is not None and theme is not None:
        raise InvalidInput(_("A reply stays with what it answers, and a note has no theme."))
    asked = _Asked(
        None if relation is None else limits.one_of(relation, FILINGS),
        None if kind is None else limits.one_of(kind, Kind),
        bool(position) or side is not None,
        None if side is None else side_named(ctx.tx, under, side),
        None if theme is None else standing_theme(ctx, debate, theme).id,
    )
    return _write_draft(ctx, under, text, asked, wordings_seen(ctx.tx, under, wording), {})


@operation(
    Command(
        "evidence",
        Group.POSTING,
        N_("Bring evidence."),
        flags=["confirm"],
        role=Parameter(N_("how it bears on the target"), values=EVIDENCE_ROLES),
    ),
    OPENS_RESULT,
)
@snapshot_action
def add_evidence(
    ctx: WriteContext,
    target: str,
    text: str,
    *,
    role: str,
    descriptions: Mapping[str, str] | None = None,
    wording: str | None = None,
) -> Draft:
    """Bring material that supports, contradicts, qualifies or is related to a claim or a relation."""
    asked = _Asked(limits.one_of(role, EVIDENCE_ROLES), Kind.EVIDENCE)
    return _answer(ctx, target, text, asked, wording, checked_descriptions(descriptions or {}))


@operation(
    Command("mechanism", Group.POSTING, N_("Say how something comes about."), flags=["confirm"]), OPENS_RESULT
)
@snapshot_action
def add_mechanism(ctx: WriteContext, target: str, text: str, *, wording: str | None = None) -> Draft:
    """Say how the target comes about."""
    return _answer(ctx, target, text, _Asked(Link.EXPLAINS, Kind.MECHANISM), wording, {})


@operation(
    Command("assumption", Group.POSTING, N_("Name what something takes for granted."), flags=["confirm"]),
    OPENS_RESULT,
)
@snapshot_action
def add_assumption(ctx: WriteContext, target: str, text: str, *, wording: str | None = None) -> Draft:
    """Name something that the target takes for granted."""
    return _answer(ctx, target, text, _Asked(Link.ASSUMES, Kind.ASSUMPTION), wording, {})


@operation(
    Command("counterexample", Group.POSTING, N_("Give a case in which something fails."), flags=["confirm"]),
    OPENS_RESULT,
)
@snapshot_action
def add_counterexample(ctx: WriteContext, target: str, text: str, *, wording: str | None = None) -> Draft:
    """Give a case in which the target does not hold."""
    return _answer(ctx, target, text, _Asked(Link.CONTRADICTS, Kind.COUNTEREXAMPLE), wording, {})


@operation(
    Command("challenge", Group.POSTING, N_("Call a claim or a relation into doubt."), flags=["confirm"]),
    OPENS_RESULT,
)
@snapshot_action
def challenge(ctx: WriteContext, target: str, text: str, *, wording: str | None = None) -> Draft:
    """Call a claim or a relation into doubt."""
    return _answer(ctx, target, text, _Asked(Link.CHALLENGED_BY, Kind.CHALLENGE), wording, {})


@operation(
    Command(
        "rephrase",
        Group.DRAFTS,
        N_("Replace a draft with new words."),
        flags=["confirm"],
        omits=["distorted"],
    ),
    OPENS_RESULT,
)
@snapshot_action
def rephrase(ctx: WriteContext, draft: str, text: str, *, distorted: bool = False) -> Draft:
    """Replace a draft with new words, in the same place and role. Returns the new draft.

    `distorted` says that its pieces changed your meaning.
    """
    old = own_draft(ctx, draft).utterance
    new = _write_draft(
        ctx,
        ctx.tx.artifacts([str(old.parent)])[str(old.parent)],
        text,
        _Asked(**old.data["asked"]),
        old.data["seen"],
        descriptions_of(ctx.tx, old),
        replaces=draft,
    )
    if distorted:
        ctx.tx.add_mark(old, Aspect.DISTORTED, YES, data={"propositions": []})
    _retire(ctx, old)
    return new


@operation(form=OPENS_RESULT)
@snapshot_action
def reply_instead(
    ctx: WriteContext, draft: str, claim: str, *, relation: str | None = None, wording: str | None = None
) -> Draft:
    """Replace a draft with one that replies to a claim, in the same words. Returns the new draft."""
    old = own_draft(ctx, draft)
    under = find_in(ctx, old.utterance.scope, claim, Thing.CLAIM)
    filed = None if relation is None else limits.one_of(relation, FILINGS)
    asked, seen = _Asked(filed, old.utterance.data["asked"]["kind"]), wordings_seen(ctx.tx, under, wording)
    new = _write_draft(
        ctx, under, old.text, asked, seen, descriptions_of(ctx.tx, old.utterance), replaces=draft
    )
    _retire(ctx, old.utterance)
    return new


def _retire(ctx: WriteContext, replaced: Artifact) -> None:
    ctx.tx.add_mark(replaced, Aspect.ENDING, DraftState.REPHRASED)
    ctx.tx.drop_scratch(ctx.person, LAYOUT_TOPIC, replaced.id)


def _answer(
    ctx: WriteContext,
    target: str,
    text: str,
    asked: _Asked,
    wording: str | None,
    descriptions: Mapping[str, str],
) -> Draft:
    under = find(ctx, target, Thing.CLAIM, Thing.RELATION)
    return _write_draft(ctx, under, text, asked, wordings_seen(ctx.tx, under, wording), descriptions)


def _write_draft(
    ctx: WriteContext,
    under: Artifact,
    text: str,
    asked: _Asked,
    seen: list[str],
    descriptions: Mapping[str, str],
    replaces: str | None = None,
) -> Draft:
    permissions.guard_post(ctx, under.scope)
    permissions.require_open(ctx, under.scope)
    require_under_post_cap(ctx, under.scope)
    # One study is one piece of evidence, unless its author cuts it.
    layout = (Layout.whole if asked.kind == Kind.EVIDENCE else Layout.split)(limits.checked_utterance(text))
    id_, round_ = ctx.new_id(Thing.UTTERANCE), round_over(ctx, under.scope)
    ctx.log("draft_written", id_, None)
    utterance = ctx.tx.add_artifact(
        id_,
        Thing.UTTERANCE,
        under.scope,
        parent=under.id,
        origin=replaces,
        data={
            "secretary": secretary.VERSION,
            "layout": layout.to_data(),
            "length": len(text),
            "asked": asdict(asked),
            "seen": seen,
            **({"round": round_.id} if round_ else {}),
        },
    )
    ctx.write_wording(id_, text)
    for name, description in descriptions.items():
        if description:
            ctx.tx.add_mark(utterance, Aspect.DESCRIPTION, ctx.tx.add_text(id_, description), key=name)
    return shown(ctx, OpenDraft(utterance, text, layout))
