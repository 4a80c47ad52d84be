"""What people can do with the secretary's finding that two claims conflict, or say the same."""

from arena.core import permissions
from arena.core.cards.found_pairs import claims_of, folds_topic
from arena.core.context import WriteContext, action
from arena.core.links import End, active, reject_relation, write_relation
from arena.core.lookup import find
from arena.core.operations import Command, Form, Group, operation
from arena.core.vocabulary import FINDINGS, Aspect, Link, Thing
from arena.errors import NotAllowed, WrongState
from arena.messages import N_, _


@operation(
    Command(
        "accept-finding",
        Group.FINDINGS,
        N_("State a suggested conflict in your own name."),
        done=N_("Recorded in your name."),
    ),
    Form(N_("Recorded in your name. It is now among the disagreements.")),
)
@action
def accept_finding(ctx: WriteContext, finding: str) -> str:
    """State in your own name a conflict that the secretary suggested. Returns your relation."""
    found = find(ctx, finding, Thing.CONFLICT)
    permissions.require_open(ctx, found.scope)
    claims = ctx.tx.artifacts(claims_of(found))
    for claim in claims.values():
        permissions.require_unconcealed(ctx, claim)
    stated = ctx.tx.members(Thing.RELATION, origins=[finding])
    taken_back = {mark.subject for mark in ctx.tx.marks([each.id for each in stated], Aspect.OVERRULED)}
    for relation in stated:
        if relation.agent == ctx.me and relation.id not in taken_back:
            return relation.id
    first, second = (
        End(claims[claim], [wording])
        for claim, wording in zip(claims_of(found), found.data["wordings"], strict=True)
    )
    # An author contests the other's claim. For anyone else, the ends stand in their random order.
    source, target = (second, first) if ctx.made(second.thing) else (first, second)
    ctx.log("relation_made", source.thing.id, found.scope)
    return write_relation(ctx, source, Link.CONTRADICTS, target, origin=finding)[0].id


@operation(
    Command("reject-finding", Group.FINDINGS, N_("Reject a suggestion about your claim.")),
    Form(N_("Recorded in your name.")),
)
@action
def reject_finding(ctx: WriteContext, finding: str) -> str:
    """Either author: say that the secretary is wrong. It stays visible, and is not raised again.

    Whoever had stated the conflict in their own name takes that back.
    """
    found = find(ctx, finding, *FINDINGS)
    ends = claims_of(found)
    edges = active(ctx.tx, ctx.tx.edges(sources=ends)) if found.type == Thing.CONFLICT else []
    between = [edge.id for edge in edges if edge.kind == Link.CONTRADICTS and edge.target in ends]
    stated = list(filter(ctx.made, ctx.tx.artifacts(between).values()))
    is_author = any(map(ctx.made, ctx.tx.artifacts(ends).values()))
    if not (is_author or stated):
        raise NotAllowed(_("Only the author of one of the two can reject this suggestion."))
    permissions.require_open(ctx, found.scope)
    is_rejected = ctx.tx.mark_value(finding, Aspect.OVERRULED)
    if is_rejected and not stated:
        raise WrongState(_("That suggestion has already been rejected."), finding)
    for relation in stated:
        ctx.log_on("relation_rejected", relation)
        reject_relation(ctx, relation)
    if is_author and not is_rejected:
        ctx.log_on("finding_rejected", found)
        ctx.tx.add_mark(found, Aspect.OVERRULED, "rejected")
    return finding


@operation(
    Command("fold", Group.FINDINGS, N_("Read two claims that say the same as one entry in your outline."))
)
@action
def fold(ctx: WriteContext, finding: str, *, undo: bool = False) -> str:
    """Read two claims that say the same as one entry. It changes only your own outline."""
    found = find(ctx, finding, Thing.LIKENESS)
    if undo:
        ctx.tx.drop_scratch(ctx.person, folds_topic(found.scope), finding)
    elif ctx.tx.mark_value(finding, Aspect.OVERRULED):
        raise WrongState(_("That suggestion has already been rejected."), finding)
    else:
        ctx.tx.keep_scratch(ctx.person, folds_topic(found.scope), [finding], {})
    return finding
