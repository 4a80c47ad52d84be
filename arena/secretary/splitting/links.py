"""Turn the boundaries between pieces into links, and drop additions that would blur one."""

from collections.abc import Sequence

from arena.secretary.findings import Link
from arena.secretary.splitting.boundaries import CAUSES, CONTRASTS, Boundary, Role

_LOOSE = (Role.ADDITION, Role.COMMA, Role.STATEMENT)
_AFTER_FRONTED = (Role.AFTER_REASON, Role.AFTER_CONCESSION)


def without_blurring_additions(boundaries: Sequence[Boundary]) -> list[Boundary]:
    """In "A, and B, so C" the reason may be B or both, so A and B stay one piece."""
    kept: list[Boundary] = []
    run: list[Boundary] = []
    before = Role.SENTENCE
    for boundary in boundaries:
        if boundary.role in _LOOSE:
            run.append(boundary)
            continue
        parts_two_causes = len(run) == 1 and before in CAUSES and boundary.role in CAUSES
        blurs = boundary.role in CAUSES | CONTRASTS and not _binds_tightly(boundary)
        if blurs and boundary.role not in (Role.RESULT, Role.EFFECT):
            # A reason or a reservation holds of the clause before it, whatever else it holds of.
            kept += (loose for loose in run if parts_two_causes or loose.role is Role.STATEMENT)
        elif parts_two_causes or not blurs:
            kept += run
        kept.append(boundary)
        run, before = [], boundary.role
    return kept + run


def _binds_tightly(boundary: Boundary) -> bool:
    return boundary.role in _AFTER_FRONTED or (boundary.role is Role.REASON and not boundary.mark)


def link_pieces(boundaries: Sequence[Boundary]) -> list[Link]:
    """`boundaries[i]` parts piece i from piece i + 1."""
    links: list[Link] = []
    main = 0  # The last piece that is no mere reason or concession: what "so" and "but" look back to.
    explained = 0
    for left, boundary in enumerate(boundaries):
        right = left + 1
        # In "A, but because B, C" the connective reaches past B.
        fronts = right < len(boundaries) and boundaries[right].role in _AFTER_FRONTED
        ahead = right + 1 if fronts else right
        match boundary.role:
            case Role.RESULT | Role.EFFECT:
                links.append(Link(main, ahead, "cause", boundary.cues))
            case Role.CONTRAST if boundary.word == "却" and boundary.mark == ",":
                # "却" answers the clause just before it, also inside a reason: "A，因为表面是B，背地里却是C".
                links.append(Link(ahead, left, "contrast", boundary.cues))
                if left != main:
                    continue
            case Role.CONTRAST:
                links.append(Link(ahead, main if boundary.mark else left, "contrast", boundary.cues))
            case Role.REASON | Role.FURTHER_REASON:
                if boundary.role is Role.REASON:
                    explained = main if boundary.mark == "." else left
                links.append(Link(ahead, explained, "cause", boundary.cues))
                continue
            case Role.CONCESSION:
                links.append(Link(ahead, main, "contrast", boundary.cues))
                continue
            case Role.AFTER_REASON:
                links.append(Link(left, right, "cause", boundary.cues))
            case Role.AFTER_CONCESSION:
                links.append(Link(left, right, "contrast", boundary.cues))
        main = right
    return links
