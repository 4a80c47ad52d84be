"""Making, rejecting and changing relations, and filing replies."""

from arena.discussion import limits, permissions
from arena.discussion.claims import own_claim
from arena.discussion.links import (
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
from arena.discussion.lookup import find, find_in, is_set
from arena.discussion.session import Act, action
from arena.discussion.vocabulary import FILINGS, NO, Aspect, Link, Thing
from arena.errors import InvalidInput, WrongState
from arena.messages import _
from arena.scaffold import Artifact, Edge


@action
def link(
    act: Act,
    source: str,
    kind: str,
    target: str,
    *,
    reason: str | None = None,
    source_wording: str | None = None,
    target_wording: str | None = None,
) -> str:
    """State a relation in your own name. Saying the same thing again returns the one you made."""
    first = find(act, source, Thing.CLAIM, Thing.RELATION)
    second = find_in(act, first.scope, target, Thing.CLAIM, Thing.RELATION)
    permissions.require_open(act, first.scope)
    kind = limits.one_of(kind, Link)
    from_end = End(first, wordings_seen(act.tx, first, source_wording))
    to_end = End(second, wordings_seen(act.tx, second, target_wording))
    if reason is None and (repeated := _already_made(act, from_end, kind, to_end)):
        return repeated

    act.log("relation_made", oriented(source, kind, target)[0], first.scope)
    relation = write_relation(act, from_end, kind, to_end)[0]
    if reason is not None:
        act.write_wording(relation.id, limits.checked_reason(reason))
    return relation.id


@action
def reject(act: Act, relation: str) -> str:
    """Take back your relation, or one that the secretary made of your words. It stays readable."""
    found = _overrulable(act, relation)[0]
    act.log_on("relation_rejected", found)
    reject_relation(act, found)
    return relation


@action
def change_relation(act: Act, relation: str, kind: str, *, reverse: bool = False) -> str:
    """Replace such a relation with one of another kind or direction. Returns the new relation."""
    found, edge = _overrulable(act, relation)
    if limits.one_of(kind, Link) == edge.kind and not reverse:
        raise InvalidInput(_("The relation is already of that kind."))
    things = act.tx.artifacts([edge.source, edge.target])
    seen = {edge.source: found.data["source_wordings"], edge.target: found.data["target_wordings"]}
    ends = [
        End(things[id_], wordings_kept(act, things[id_], seen[id_]))
        for id_ in (answer_of(edge), answered_by(edge))
    ]
    answer, answered = reversed(ends) if reverse else ends
    act.log_on("relation_changed", found)
    return replace_relation(act, found, answer, kind, answered).id


@action
def file_reply(act: Act, claim: str, relation: str, *, wording: str | None = None) -> str:
    """Say how your reply bears on what it answers, or that it is "unrelated". Replaces an earlier filing.

    It is filed under the wording that you replied to, unless you name another `wording`.
    """
    reply = own_claim(act, claim)
    relation = limits.one_of(relation, FILINGS)
    if reply.parent == reply.scope:
        raise InvalidInput(_("The claim {id} is not a reply.", id=claim))
    answered = find(act, str(reply.parent), Thing.CLAIM, Thing.RELATION)

    act.log_on("reply_filed", reply)
    earlier = filing_edges(act.tx, act.tx.members(Thing.CLAIM, ids=[claim]))[claim]
    for superseded in act.tx.artifacts([edge.id for edge in earlier]).values():
        reject_relation(act, superseded)
    if is_set(act.tx, claim, Aspect.UNRELATED):
        act.tx.add_mark(reply, Aspect.UNRELATED, NO)
    if wording is None:
        seen = wordings_kept(act, answered, reply.data["seen"])
    else:
        seen = wordings_seen(act.tx, answered, wording)
    made = file_under(act, End(reply, wordings_seen(act.tx, reply, None)), relation, End(answered, seen))
    return made.id if made else claim


def _overrulable(act: Act, relation: str) -> tuple[Artifact, Edge]:
    found = find(act, relation, Thing.RELATION)
    (edge,) = act.tx.edges(ids=[relation])
    permissions.require_may_overrule(act, found, list(act.tx.artifacts([edge.source, edge.target]).values()))
    permissions.require_open(act, found.scope)
    if not active(act.tx, [edge]):
        raise WrongState(_("The relation {id} has already been rejected or changed.", id=relation))
    return found, edge


def _already_made(act: Act, source: End, kind: str, target: End) -> str | None:
    edges = act.tx.edges(sources=[source.thing.id])
    alike = active(act.tx, (edge for edge in edges if (edge.kind, edge.target) == (kind, target.thing.id)))
    for relation in act.tx.artifacts([edge.id for edge in alike]).values():
        wordings = relation.data["source_wordings"], relation.data["target_wordings"]
        if act.made(relation) and wordings == (source.wordings, target.wordings):
            return relation.id
    return None
