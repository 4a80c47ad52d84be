"""What people can do with the secretary's finding that two claims conflict, or say the same."""

from arena.discussion import permissions
from arena.discussion.links import End, write_relation
from arena.discussion.lookup import find
from arena.discussion.session import Act, action
from arena.discussion.vocabulary import Aspect, Link, Thing
from arena.errors import NotAllowed, WrongState
from arena.messages import _
from arena.scaffold import Artifact, Reader

FINDINGS = (Thing.CONFLICT, Thing.LIKENESS)


@action
def accept_finding(act: Act, finding: str) -> str:
    """State in your own name a conflict that the secretary suggested. Returns your relation."""
    found = find(act, finding, Thing.CONFLICT)
    permissions.require_open(act, found.scope)
    claims = act.tx.artifacts(claims_of(found))
    for claim in claims.values():
        permissions.require_unconcealed(act, claim)
    stated = act.tx.members(Thing.RELATION, origins=[finding])
    taken_back = {mark.subject for mark in act.tx.marks([each.id for each in stated], Aspect.OVERRULED)}
    for relation in stated:
        if relation.agent == act.me and relation.id not in taken_back:
            return relation.id
    first, second = (
        End(claims[claim], [wording])
        for claim, wording in zip(claims_of(found), found.data["wordings"], strict=True)
    )
    # An author contests the other's claim. For anyone else, the ends stand in their random order.
    source, target = (second, first) if act.made(second.thing) else (first, second)
    act.log("relation_made", source.thing.id, found.scope)
    return write_relation(act, source, Link.CONTRADICTS, target, origin=finding)[0].id


@action
def reject_finding(act: Act, finding: str) -> str:
    """Either author: say that the secretary is wrong. It stays visible, and is not raised again."""
    found = find(act, finding, *FINDINGS)
    if not any(map(act.made, act.tx.artifacts(claims_of(found)).values())):
        raise NotAllowed(_("Only the author of one of the two claims can reject this suggestion."))
    permissions.require_open(act, found.scope)
    if act.tx.mark_value(finding, Aspect.OVERRULED):
        raise WrongState(_("The suggestion {id} has already been rejected.", id=finding))
    act.log_on("finding_rejected", found)
    act.tx.add_mark(found, Aspect.OVERRULED, "rejected")
    return finding


@action
def fold(act: Act, finding: str, *, undo: bool = False) -> str:
    """Read two claims that say the same as one entry. It changes only your own outline."""
    found = find(act, finding, Thing.LIKENESS)
    if undo:
        act.tx.drop_scratch(act.person, _topic(found.scope), finding)
    elif act.tx.mark_value(finding, Aspect.OVERRULED):
        raise WrongState(_("The suggestion {id} has already been rejected.", id=finding))
    else:
        act.tx.keep_scratch(act.person, _topic(found.scope), [finding], {})
    return finding


def folded_by(tx: Reader, person: str | None, debate: str) -> set[str]:
    return set(tx.all_scratch(person, _topic(debate))) if person else set()


def claims_of(finding: Artifact) -> tuple[str, str]:
    """In the order of its `wordings`, which is that of their random ids."""
    return str(finding.parent), str(finding.origin)


def _topic(debate: str) -> str:
    return f"folded in {debate}"
