"""Argument Support: how many of a position's claims have material. Not whether it is any good."""

from collections import defaultdict
from dataclasses import dataclass, field

from arena.discussion.links import answer_of, answered_by
from arena.discussion.lookup import those_set
from arena.discussion.session import Look
from arena.discussion.vocabulary import YES, Aspect, Kind, Link, Thing
from arena.messages import _, ngettext
from arena.scaffold import Reader
from arena.views.claim_cards import current_heads, current_wordings, is_earlier, order_for, together
from arena.views.quantities.quantity import Quantity
from arena.views.readings import CannotCompute
from arena.views.responses import edges_answering, kinds_of

_GROUNDS = (Link.SUPPORTS, Link.EXPLAINS, Link.ASSUMES)


@dataclass(frozen=True)
class PositionSupport:
    """A position's claims are itself and whatever supports, explains or is assumed by one of them.

    Relations made on an earlier wording are left out, and `left_out` says how many.
    """

    id: str
    text: str
    claims: int
    with_material: int
    left_out: int
    in_words: str


@dataclass(frozen=True, eq=False)
class ArgumentSupport(Quantity):
    positions: list[PositionSupport]


@dataclass
class _Grounds:
    reasons: list[str] = field(default_factory=list)
    has_material: bool = False
    outdated: int = 0


def argument_support(look: Look, debate: str) -> ArgumentSupport | CannotCompute:
    offered = {mark.subject for mark in look.tx.marks_in(debate, Aspect.POSITION, [YES])}
    held = offered - those_set(look.tx, offered, Aspect.WITHDRAWN)
    if not held:
        return CannotCompute(_("Nobody holds a position yet."))
    grounds = _grounds_under(look.tx, held)
    wordings = current_wordings(look, held)
    positions = order_for(look).claims(f"{debate} positions", look.tx.members(Thing.CLAIM, ids=held))
    return ArgumentSupport([_support(id_, together(wordings[id_]), grounds) for id_ in positions])


def _support(position: str, text: str, grounds: dict[str, _Grounds]) -> PositionSupport:
    claims, waiting = {position}, [position]
    while waiting:
        unseen = set(grounds[waiting.pop()].reasons) - claims
        claims |= unseen
        waiting += unseen
    with_material = sum(grounds[claim].has_material for claim in claims)
    in_words = ngettext(
        "Material exists for {some} of its {n} claim.",
        "Material exists for {some} of its {n} claims.",
        len(claims),
        some=with_material,
    )
    left_out = sum(grounds[claim].outdated for claim in claims)
    return PositionSupport(position, text, len(claims), with_material, left_out, in_words)


def _grounds_under(tx: Reader, positions: set[str]) -> dict[str, _Grounds]:
    """Read outwards a level at a time. Each claim is visited once, so a cycle ends."""
    found: dict[str, _Grounds] = defaultdict(_Grounds)
    visited, level = set(positions), positions
    while level:
        edges = [edge for edge in edges_answering(tx, level) if edge.kind in _GROUNDS]
        answers = {answer_of(edge) for edge in edges}
        kinds, withdrawn = kinds_of(tx, answers), those_set(tx, answers, Aspect.WITHDRAWN)
        relations, wordings = tx.artifacts([edge.id for edge in edges]), current_heads(tx, answers | level)
        for edge in edges:
            answer, grounds, seen = answer_of(edge), found[answered_by(edge)], relations[edge.id].data
            if answer in withdrawn:
                continue
            ends = (seen["source_wordings"], edge.source), (seen["target_wordings"], edge.target)
            if any(is_earlier(wordings_seen, wordings[end]) for wordings_seen, end in ends):
                grounds.outdated += 1
            elif kinds[answer] == Kind.EVIDENCE and edge.kind != Link.ASSUMES:
                grounds.has_material = True
            else:
                grounds.reasons.append(answer)
        level = {reason for claim in level for reason in found[claim].reasons} - visited
        visited |= level
    return found
