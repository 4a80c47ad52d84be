"""Does a Chinese connective or comma join two clauses here, in the sense that its role claims?"""

from . import clauses
from .joints import Joint, Role
from .lexicon import chinese
from .patterns import Pattern

_LIMITS_A_CAUSE = Pattern(chinese.LIMITS_A_CAUSE + "$")
_NOUN_REASON = Pattern(chinese.NOUN_REASON + "$")
_DEPENDS = Pattern(chinese.DEPENDS)
_STANCE = Pattern(chinese.STANCE)
_ALSO = Pattern(chinese.ALSO)
_STATE = Pattern(chinese.STATE)
_NAMES_A_THING = Pattern(r"的[^,很太不了]{1,4}(?:$|,|是)")
_ENDS_A_SUBJECT = Pattern(r"[^,]*的[^,]{1,3}, *是(?!因为)")  # "又小但很亮的房间，是……"
_NEEDS_NO_COMMA = ("所以", "所以说", "但是", "但", "然而")


def joins(joint: Joint, left: str, right: str) -> bool:
    if joint.role is Role.COMMA and not _STATE.search(right.partition(",")[0]):
        return False  # The commonest case, settled first because it is cheap.
    if clauses.length(left) < 2 or clauses.length(right) < 2 or clauses.is_frame(left):
        return False
    match joint.role:
        case Role.RESULT | Role.CONTRAST:
            if _ENDS_A_SUBJECT.match(right):
                return False
            if joint.mark:
                return joint.word != "却" or clauses.has_verb(left) or clauses.length(left) > 4
            if joint.word in _NEEDS_NO_COMMA:
                return clauses.length(left) > 2 and not _NAMES_A_THING.search(right[:10])
            # "他因此辞职" and "这可是大事" have only a subject on the left.
            return joint.word != "却" and _states_something(left) and clauses.has_verb(right)
        case Role.EFFECT:
            is_event = (
                clauses.length(right) >= 4 and clauses.has_verb(right) and not _NAMES_A_THING.search(right)
            )
            return is_event and (bool(joint.mark) or _states_something(left))
        case Role.REASON | Role.FURTHER_REASON:
            return gives_reason(right.partition(",")[0]) and _takes_reason(joint, left, right)
        case Role.CONCESSION:
            return bool(joint.mark) and "," not in right and clauses.has_verb(left)
        case Role.SEMICOLON:
            is_list = ":" in left or "、" in left
            has_verbs = clauses.has_verb(left) and clauses.has_verb(right)
            return has_verbs or (
                not is_list and min(clauses.length(left), clauses.length(right)) >= 4 and "," in right
            )
        case Role.ADDITION | Role.COMMA:
            last, first = left.rpartition(",")[2].strip(), right.partition(",")[0].strip()
            if not joint.mark or (joint.role is Role.COMMA and joint.word not in (",", "")):
                return False
            is_free = joint.role is Role.ADDITION or not _DEPENDS.search(first)
            return is_free and all(map(clauses.stands_alone, (left.partition(",")[0], last, first)))
        case _:
            return False


def gives_reason(reason: str) -> bool:
    """False for "因为天气", which names a cause but states nothing."""
    if clauses.length(reason) < 2:
        return False
    return not _NOUN_REASON.search(reason) or bool(_STATE.search(reason)) or "有" in reason


def _states_something(left: str) -> bool:
    return _STATE.search(left, 2) is not None and not left.endswith("的")


def _takes_reason(joint: Joint, left: str, right: str) -> bool:
    if "是" in joint.word:
        if joint.mark:
            return True
        return clauses.length(left) > 2 and gives_reason(left) and not _LIMITS_A_CAUSE.search(left[-3:])
    if not joint.mark:
        return (
            joint.word == "因为"
            and _states_something(left)
            and "," not in right
            and left[-1] not in "是就正只"
        )
    # With a further clause to come, "因为" and "由于" may look forward to it.
    further = right.partition(",")[2]
    return not further or (joint.word != "由于" and bool(_STANCE.search(left) or _ALSO.search(further, 0, 8)))
