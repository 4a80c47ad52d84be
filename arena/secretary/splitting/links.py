"""Turn the joints between pieces into links, and drop additions that would blur one."""

from collections.abc import Sequence

from arena.secretary.findings import Link
from arena.secretary.splitting.joints import CAUSES, CONTRASTS, Joint, Role

_LOOSE = (Role.ADDITION, Role.COMMA, Role.STATEMENT)
_AFTER_FRONTED = (Role.AFTER_REASON, Role.AFTER_CONCESSION)


def without_blurring_additions(joints: Sequence[Joint]) -> list[Joint]:
    """In "A, and B, so C" the reason may be B or both, so A and B stay one piece."""
    kept: list[Joint] = []
    run: list[Joint] = []
    before = Role.SENTENCE
    for joint in joints:
        if joint.role in _LOOSE:
            run.append(joint)
            continue
        parts_two_causes = len(run) == 1 and before in CAUSES and joint.role in CAUSES
        blurs = joint.role in CAUSES | CONTRASTS and not _binds_tightly(joint)
        if blurs and joint.role not in (Role.RESULT, Role.EFFECT):
            # A reason or a reservation holds of the clause before it, whatever else it holds of.
            kept += (loose for loose in run if parts_two_causes or loose.role is Role.STATEMENT)
        elif parts_two_causes or not blurs:
            kept += run
        kept.append(joint)
        run, before = [], joint.role
    return kept + run


def _binds_tightly(joint: Joint) -> bool:
    return joint.role in _AFTER_FRONTED or (joint.role is Role.REASON and not joint.mark)


def link_pieces(joints: Sequence[Joint]) -> list[Link]:
    """`joints[i]` parts piece i from piece i + 1."""
    links: list[Link] = []
    main = 0  # The last piece that is no mere reason or concession: what "so" and "but" look back to.
    explained = 0
    for left, joint in enumerate(joints):
        right = left + 1
        # In "A, but because B, C" the connective reaches past B.
        fronts = right < len(joints) and joints[right].role in _AFTER_FRONTED
        ahead = right + 1 if fronts else right
        match joint.role:
            case Role.RESULT | Role.EFFECT:
                links.append(Link(main, ahead, "cause", joint.cues))
            case Role.CONTRAST if joint.word == "却" and joint.mark == ",":
                # "却" answers the clause just before it, also inside a reason: "A，因为表面是B，背地里却是C".
                links.append(Link(ahead, left, "contrast", joint.cues))
                if left != main:
                    continue
            case Role.CONTRAST:
                links.append(Link(ahead, main if joint.mark else left, "contrast", joint.cues))
            case Role.REASON | Role.FURTHER_REASON:
                if joint.role is Role.REASON:
                    explained = main if joint.mark == "." else left
                links.append(Link(ahead, explained, "cause", joint.cues))
                continue
            case Role.CONCESSION:
                links.append(Link(ahead, main, "contrast", joint.cues))
                continue
            case Role.AFTER_REASON:
                links.append(Link(left, right, "cause", joint.cues))
            case Role.AFTER_CONCESSION:
                links.append(Link(left, right, "contrast", joint.cues))
        main = right
    return links
