"""Making, rejecting and changing relations, and filing replies."""

from arena.core import limits, permissions
from arena.core.context import WriteContext, action
from arena.core.links import (
    End,
    active,
    answer_of,
    answered_by,
    file_under,
    filing_edges,
    oriented,
    reject_relation,
    replace_relation,
    wordings_kept,
    wordings_seen,
    write_relation,
)
from arena.core.lookup import find, find_in, is_set
from arena.core.operations import Command, Form, Group, Parameter, Then, operation
from arena.core.permissions import own_claim
from arena.core.vocabulary import FILINGS, NO, Aspect, Link, Thing
from arena.errors import InvalidInput, WrongState
from arena.messages import N_, _
from arena.scaffold import Artifact, Edge


@operation(
    Command(
        "link",
        Group.RELATIONS,
        N_("State a relation in your own name."),
        done=N_("Recorded in your name."),
        source=Parameter(N_("a claim or relation"), name="FROM"),
        kind=Parameter(N_("read as: FROM KIND TO"), values=Link),
        target=Parameter(N_("a claim or relation"), name="TO"),
        source_wording=Parameter(name="--from-wording", like="wording"),
        target_wording=Parameter(name="--to-wording", like="wording"),
    ),
    Form(then=Then.OPEN_RESULT),
)
@action
def link(
    ctx: WriteContext,
    source: str,
    kind: str,
    target: str,
    *,
    reason: str | None = None,
    source_wording: str | None = None,
    target_wording: str | None = None,
) -> str:
    """State a relation in your own name. Saying the same thing again returns the one you made."""
    first = find(ctx, source, Thing.CLAIM, Thing.RELATION)
    second = find_in(ctx, first.scope, target, Thing.CLAIM, Thing.RELATION)
    permissions.require_open(ctx, first.scope)
    kind = limits.one_of(kind, Link)
    from_end = End(first, wordings_seen(ctx.tx, first, source_wording))
    to_end = End(second, wordings_seen(ctx.tx, second, target_wording))
    if reason is None and (repeated := _already_made(ctx, from_end, kind, to_end)):
        return repeated

    ctx.log("relation_made", oriented(source, kind, target)[0], first.scope)
    relation = write_relation(ctx, from_end, kind, to_end)[0]
    if reason is not None:
        ctx.write_wording(relation.id, limits.checked_reason(reason))
    return relation.id


@operation(
    Command(
        "reject",
        Group.RELATIONS,
        N_("Reject your relation, or the secretary's on your words."),
        done=N_("Relation rejected. It stays readable."),
    )
)
@action
def reject(ctx: WriteContext, relation: str) -> str:
    """Take back your relation, or one that the secretary made of your words. It stays readable."""
    found = _overrulable(ctx, relation)[0]
    ctx.log_on("relation_rejected", found)
    reject_relation(ctx, found)
    return relation


@operation(
    Command(
        "relink",
        Group.RELATIONS,
        N_("Change such a relation's kind or direction."),
        done=N_("Recorded in your name."),
        kind=Parameter(N_("the new kind"), values=Link),
        reverse=N_("swap its ends"),
    ),
    Form(then=Then.OPEN_RESULT),
)
@action
def change_relation(ctx: WriteContext, relation: str, kind: str, *, reverse: bool = False) -> str:
    """Replace such a relation with one of another kind or direction. Returns the new relation."""
    found, edge = _overrulable(ctx, relation)
    if limits.one_of(kind, Link) == edge.kind and not reverse:
        raise InvalidInput(_("The connection is already of that kind."))
    things = ctx.tx.artifacts([edge.source, edge.target])
    seen = {edge.source: found.data["source_wordings"], edge.target: found.data["target_wordings"]}
    ends = [
        End(things[id_], wordings_kept(ctx, things[id_], seen[id_]))
        for id_ in (answer_of(edge), answered_by(edge))
    ]
    answer, answered = reversed(ends) if reverse else ends
    ctx.log_on("relation_changed", found)
    return replace_relation(ctx, found, answer, kind, answered).id


@operation(
    Command(
        "file",
        Group.RELATIONS,
        N_("File your reply under a relation, or as unrelated."),
        relation=Parameter(N_("how your reply bears on what it answers"), name="KIND", values=FILINGS),
    )
)
@action
def file_reply(ctx: WriteContext, claim: str, relation: str, *, wording: str | None = None) -> str:
    """Say how your reply bears on what it answers, or that it is "unrelated". Replaces an earlier filing.

    It is filed under the wording that you replied to, unless you name another `wording`.
    """
    reply = own_claim(ctx, claim)
    relation = limits.one_of(relation, FILINGS)
    if reply.parent == reply.scope:
        raise InvalidInput(_("That is not a reply."), claim)
    answered = find(ctx, str(reply.parent), Thing.CLAIM, Thing.RELATION)

    ctx.log_on("reply_filed", reply)
    earlier = filing_edges(ctx.tx, ctx.tx.members(Thing.CLAIM, ids=[claim]))[claim]
    for superseded in ctx.tx.artifacts([edge.id for edge in earlier]).values():
        reject_relation(ctx, superseded)
    if is_set(ctx.tx, claim, Aspect.UNRELATED):
        ctx.tx.add_mark(reply, Aspect.UNRELATED, NO)
    if wording is None:
        seen = wordings_kept(ctx, answered, reply.data["seen"])
    else:
        seen = wordings_seen(ctx.tx, answered, wording)
    made = file_under(ctx, End(reply, wordings_seen(ctx.tx, reply, None)), relation, End(answered, seen))
    return made.id if made else claim


def _overrulable(ctx: WriteContext, relation: str) -> tuple[Artifact, Edge]:
    found = find(ctx, relation, Thing.RELATION)
    (edge,) = ctx.tx.edges(ids=[relation])
    permissions.require_may_overrule(ctx, found, list(ctx.tx.artifacts([edge.source, edge.target]).values()))
    permissions.require_open(ctx, found.scope)
    if not active(ctx.tx, [edge]):
        raise WrongState(_("That connection has already been rejected or changed."), relation)
    return found, edge


def _already_made(ctx: WriteContext, source: End, kind: str, target: End) -> str | None:
    edges = ctx.tx.edges(sources=[source.thing.id])
    alike = active(ctx.tx, (edge for edge in edges if (edge.kind, edge.target) == (kind, target.thing.id)))
    for relation in ctx.tx.artifacts([edge.id for edge in alike]).values():
        wordings = relation.data["source_wordings"], relation.data["target_wordings"]
        if ctx.made(relation) and wordings == (source.wordings, target.wordings):
            return relation.id
    return None
