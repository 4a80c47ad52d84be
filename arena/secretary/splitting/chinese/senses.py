"""Does a Chinese connective or comma join two clauses here, in the sense that its role claims?"""

from arena.secretary.folding import has_han
from arena.secretary.lexicon import chinese
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.boundaries import Boundary, Role

_LIMITS_A_CAUSE = Pattern(chinese.LIMITS_A_CAUSE + "$")
_NOUN_REASON = Pattern(chinese.NOUN_REASON + "$")
_NAMES_A_CAUSE = Pattern(chinese.NAMES_A_CAUSE + "$")
_CLAUSE_SIGN = Pattern(chinese.CLAUSE_SIGN)
_GOVERNS = Pattern(chinese.GOVERNS)
_NO_SUBJECT = Pattern(chinese.NO_SUBJECT)
_NO_REPORTER = Pattern(chinese.NO_REPORTER)
_DEPENDS = Pattern(chinese.DEPENDS)
_STANCE = Pattern(chinese.STANCE)
_ALSO = Pattern(chinese.ALSO)
_STATE = Pattern(chinese.STATE)
_NAMES_A_THING = Pattern(r"的[^,很太不了]{1,4}(?:$|,|是)")
_ENDS_A_SUBJECT = Pattern(r"[^,]*的[^,]{1,3}, *是(?!因为)")  # "又小但很亮的房间，是……"
_LONGEST_NOUN_REASON = 7  # Characters in "昨天夜里的暴雨".
_NEEDS_NO_COMMA = ("所以", "所以说", "但是", "但", "然而")


def joins(boundary: Boundary, left: str, right: str) -> bool:
    if boundary.role is Role.COMMA and not _STATE.search(right.partition(",")[0]):
        return False  # The commonest case, settled first because it is cheap.
    if clauses.length(left) < 2 or clauses.length(right) < 2:
        return False
    is_vouched = (
        bool(boundary.mark) and boundary.role in (Role.RESULT, Role.CONTRAST) and boundary.word != "却"
    )
    if clauses.is_frame(left) and not (is_vouched and len(left) > _LONGEST_NOUN_REASON):
        return False
    if boundary.role is not Role.SEMICOLON:
        right = right.partition(";")[0]
    match boundary.role:
        case Role.RESULT | Role.CONTRAST:
            if ends_a_subject(right):
                return False
            if boundary.mark:
                return boundary.word != "却" or clauses.has_verb(left) or clauses.length(left) > 4
            if boundary.word in _NEEDS_NO_COMMA:
                return clauses.length(left) > 2 and not _NAMES_A_THING.search(right[:10])
            # "他因此辞职" and "这可是大事" have only a subject on the left.
            return boundary.word != "却" and _states_something(left) and clauses.has_verb(right)
        case Role.EFFECT:
            return _is_event(right) and (bool(boundary.mark) or _states_something(left))
        case Role.REASON | Role.FURTHER_REASON:
            reason = right.partition(",")[0]
            is_clause = gives_reason(reason) or (bool(boundary.mark) and _is_too_long_for_a_noun(reason))
            return is_clause and _takes_reason(boundary, left, right)
        case Role.CONCESSION:
            return bool(boundary.mark) and "," not in right and clauses.may_state(left)
        case Role.SEMICOLON:
            is_list = ":" in left or "、" in left
            has_verbs = clauses.has_verb(left) and clauses.has_verb(right)
            return has_verbs or (not is_list and clauses.may_state(left) and clauses.may_state(right))
        case Role.ADDITION | Role.COMMA:
            last, first = left.rpartition(",")[2].strip(), right.partition(",")[0].strip()
            if not boundary.mark or (boundary.role is Role.COMMA and boundary.word not in (",", "")):
                return False
            if "是因为" in left or "是由于" in left:
                return False  # What is explained may be still to come.
            is_free = boundary.role is Role.ADDITION or not _DEPENDS.search(first)
            return is_free and all(map(clauses.stands_alone, (left.partition(",")[0], last, first)))
        case _:
            return False


def ends_a_subject(right: str) -> bool:
    return _ENDS_A_SUBJECT.match(right) is not None


def gives_reason(reason: str) -> bool:
    """False for "因为天气", which names a cause but states nothing."""
    if clauses.length(reason) < 2:
        return False
    if not _NOUN_REASON.search(reason) or _STATE.search(reason):
        return True
    return _CLAUSE_SIGN.search(reason) is not None and not _NAMES_A_CAUSE.search(reason)


def governs(before: str, result: str) -> bool:
    """Whether the words before a fronted "因为" deny or report the link, as in "校方坦承因为A，B"."""
    if _GOVERNS.search(before):
        return True
    # Room for a speaker and a verb, listed or not, that the result does not need for its subject.
    has_room = has_han(before) and clauses.length(before) >= 4 and not _NO_REPORTER.search(before)
    return has_room and not _NO_SUBJECT.match(result) and not clauses.is_frame(before)


def _is_too_long_for_a_noun(reason: str) -> bool:
    """After its main clause, a reason of this length is a clause, whatever its verb."""
    reason = reason.rstrip(" 。.!")
    return len(reason) > _LONGEST_NOUN_REASON and not _NAMES_A_CAUSE.search(reason)


def _is_event(effect: str) -> bool:
    """False for the object in "导致环境污染"."""
    if clauses.length(effect) < 4 or effect.startswith("的"):
        return False
    if _NAMES_A_THING.search(effect) or _NAMES_A_CAUSE.search(effect):
        return False
    return clauses.has_verb(effect) or (clauses.length(effect) > 4 and gives_reason(effect))


def _states_something(left: str) -> bool:
    return _STATE.search(left, 2) is not None and not left.endswith("的")


def _takes_reason(boundary: Boundary, left: str, right: str) -> bool:
    if "是" in boundary.word:
        if boundary.mark:
            return True
        return clauses.length(left) > 2 and gives_reason(left) and not _LIMITS_A_CAUSE.search(left[-3:])
    if not boundary.mark:
        return (
            boundary.word == "因为"
            and _states_something(left)
            and "," not in right
            and left[-1] not in "是就正只"
        )
    # With a further clause to come, "因为" and "由于" may look forward to it.
    further = right.partition(",")[2]
    if not further:
        return True
    is_no_result = _ALSO.search(further, 0, 8) or "却" in further[:7]
    return boundary.word != "由于" and bool(is_no_result or _STANCE.search(left))
