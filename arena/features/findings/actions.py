"""What people can do with the secretary's finding that two claims conflict, or say the same."""

from arena.core import permissions
from arena.core.cards.found_pairs import claims_of, folds_topic
from arena.core.context import WriteContext, action
from arena.core.links import End, write_relation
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
    Form(N_("Recorded in your name. It is now among the disputes.")),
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
    Form(N_("Rejected. It stays visible, and is not raised again.")),
)
@action
def reject_finding(ctx: WriteContext, finding: str) -> str:
    """Either author: say that the secretary is wrong. It stays visible, and is not raised again."""
    found = find(ctx, finding, *FINDINGS)
    if not any(map(ctx.made, ctx.tx.artifacts(claims_of(found)).values())):
        raise NotAllowed(_("Only the author of one of the two claims can reject this suggestion."))
    permissions.require_open(ctx, found.scope)
    if ctx.tx.mark_value(finding, Aspect.OVERRULED):
        raise WrongState(_("The suggestion {id} has already been rejected.", id=finding))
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
        raise WrongState(_("The suggestion {id} has already been rejected.", id=finding))
    else:
        ctx.tx.keep_scratch(ctx.person, folds_topic(found.scope), [finding], {})
    return finding
