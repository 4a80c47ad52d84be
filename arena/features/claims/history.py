"""A thing's wordings in causal order, and the differences between two of them."""

import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher

from arena.core.cards.claim_cards import order_for, wordings_of
from arena.core.context import ReadContext, view
from arena.core.json_values import timestamp
from arena.core.lookup import find, find_revision, heads, heads_of
from arena.core.names import read_names
from arena.core.operations import Command, Group, operation
from arena.core.paging import Pager
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_latest_words
from arena.errors import WrongState
from arena.messages import N_, _
from arena.scaffold import Reader, Revision

_REWORDABLE = (Thing.CLAIM, Thing.DEBATE, Thing.POLL)
_TOKEN = re.compile(r"[A-Za-z0-9\u00c0-\u052f'’]+|\s+|.", re.DOTALL)
# Aligning costs the product of the two lengths, or worse. Past this, the changed stretch is shown whole.
_MOST_TOKEN_PAIRS = 250_000


@dataclass(frozen=True)
class RevisionCard:
    """`at` is None for an imported wording whose time is unknown."""

    id: str
    text: str
    withheld: str | None
    parents: list[str]
    author: str
    proposed_by: str | None
    at: str | None


@dataclass(frozen=True)
class Proposal:
    """`state` is "open", "taken" or "declined". To take one that is `on_earlier_wording` makes a branch."""

    id: str
    text: str
    withheld: str | None
    base: str
    author: str
    state: str
    on_earlier_wording: bool


@dataclass(frozen=True)
class History:
    """`next` leads on through the proposals, and then the revisions."""

    id: str
    revisions: list[RevisionCard]
    heads: list[str]
    proposals: list[Proposal]
    next: str | None


@dataclass(frozen=True)
class Stretch:
    """Words that are in "both" wordings, or only in the "first" or the "second"."""

    text: str
    in_: str


@dataclass(frozen=True)
class Difference:
    first: str
    second: str
    stretches: list[Stretch]


@operation(
    Command(
        "history",
        Group.WORDINGS,
        N_("Show every wording of a claim or a question."),
        omits=["limit", "after"],
        claim=N_("the id of a claim, a debate or a poll"),
    )
)
@view
def history(ctx: ReadContext, claim: str, *, limit: int | None = None, after: str | None = None) -> History:
    """Every wording of a claim, a debate's question or a poll's: parents first, branches in fair order."""
    find(ctx, claim, *_REWORDABLE)
    with Pager(ctx, limit, after) as pager:
        return history_of(ctx, claim, pager)


@operation(Command("diff", Group.WORDINGS, N_("Compare two revisions or proposals.")))
@view
def diff(ctx: ReadContext, claim: str, first: str, second: str) -> Difference:
    """Compare two of its revisions or proposals, word by word."""
    found = find(ctx, claim, *_REWORDABLE)
    proposals = {proposal.id for proposal in ctx.tx.members(Thing.PROPOSAL, parents=[claim])}
    texts = []
    for id_ in (first, second):
        revision = ctx.tx.revisions([id_])[id_][0] if id_ in proposals else find_revision(ctx.tx, found, id_)
        wording = wordings_of(ctx.tx, [revision])[revision.id]
        if wording.withheld:
            raise WrongState(_("That is concealed or erased, so it cannot be compared."), id_)
        texts.append(wording.text)
    return Difference(first, second, _stretches(*(_TOKEN.findall(text) for text in texts)))


@view
def branches_beside(ctx: ReadContext, revision: str) -> list[str]:
    """Its claim, itself and one other branch. Nothing if it is the only one."""
    found = ctx.tx.revision(revision)
    others = [head.id for head in heads_of(ctx.tx, found.artifact) if head.id != revision] if found else []
    return [found.artifact, revision, order_for(ctx).ids(revision, others)[0]] if found and others else []


def history_of(ctx: ReadContext, thing: str, pager: Pager) -> History:
    tx, order = ctx.tx, order_for(ctx)

    def in_order(then: Reader) -> list[str]:
        proposals = order.things(f"proposals {thing}", then.members(Thing.PROPOSAL, parents=[thing]))
        return [*proposals, *(each.id for each in _parents_first(ctx, thing, then.revisions([thing])[thing]))]

    ids, cursor = pager.page(f"history {thing}", in_order)
    every = {revision.id: revision for revision in tx.revisions([thing])[thing]}
    revisions = [every[id_] for id_ in ids if id_ in every]
    wordings, times = wordings_of(tx, revisions), tx.times([revision.id for revision in revisions])
    tx.prefetch(offered := [id_ for id_ in ids if id_ not in every])
    proposals, proposed = tx.artifacts(offered), read_latest_words(tx, offered)
    decisions = {mark.subject: mark.value for mark in tx.marks(offered, Aspect.DECISION)}
    people = [who for each in revisions for who in (each.agent, each.data.get("proposed_by"))]
    names = read_names(tx, [*people, *(p.agent for p in proposals.values())], thing)
    cards = [
        RevisionCard(
            revision.id,
            wordings[revision.id].text,
            wordings[revision.id].withheld,
            order.ids(thing, revision.parents),
            names[str(revision.agent)],
            names.get(revision.data.get("proposed_by", "")),
            _written_at(revision, times[revision.id]),
        )
        for revision in revisions
    ]
    standing = order.ids(thing, [head.id for head in heads(list(every.values()))])
    return History(
        thing,
        cards,
        standing,
        [
            Proposal(
                p.id,
                *proposed[p.id],
                p.data["base"],
                names[str(p.agent)],
                decisions.get(p.id, "open"),
                p.data["base"] not in standing,
            )
            for p in map(proposals.__getitem__, offered)
        ],
        cursor,
    )


def _written_at(revision: Revision, stored_at: int) -> str | None:
    """An imported wording has its own time, in seconds, which is not that of the import."""
    seconds = revision.data.get("at", stored_at // 1_000)
    return None if seconds is None else timestamp(seconds * 1_000)


def _parents_first(ctx: ReadContext, thing: str, revisions: list[Revision]) -> list[Revision]:
    """Of two branches, the earlier has no claim to come first."""
    children = defaultdict(list)
    for revision in order_for(ctx).arrange(thing, revisions, lambda r: (None, r.id)):
        for parent in revision.parents:
            children[parent].append(revision)
    placed: dict[str, Revision] = {}
    waiting = [revision for revision in revisions if not revision.parents]
    while waiting:
        revision = waiting.pop()
        if revision.id not in placed and all(parent in placed for parent in revision.parents):
            placed[revision.id] = revision
            waiting += reversed(children[revision.id])
    return list(placed.values())


def _stretches(first: list[str], second: list[str]) -> list[Stretch]:
    start = _shared_start(first, second)
    end = _shared_start(first[start:][::-1], second[start:][::-1])
    old, new = first[start : len(first) - end], second[start : len(second) - end]
    parts = [(first[:start], "both")]
    if len(old) * len(new) > _MOST_TOKEN_PAIRS:
        parts += [(old, "first"), (new, "second")]
    else:
        for change, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
            parts += (
                [(old[i:j], "both")] if change == "equal" else [(old[i:j], "first"), (new[k:m], "second")]
            )
    parts.append((first[len(first) - end :], "both"))
    return [Stretch("".join(tokens), where) for tokens, where in parts if tokens]


def _shared_start(first: list[str], second: list[str]) -> int:
    differing = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))
