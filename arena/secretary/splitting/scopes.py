"""What forbids a cut: a condition, report, denial or hedge that is still open where it would fall."""

from bisect import bisect_left
from enum import Enum, auto

from arena.secretary.folding import has_han
from arena.secretary.kinds import is_question
from arena.secretary.lexicon import dependence, english
from arena.secretary.lexicon import scopes as lexicon
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.boundaries import CAUSES, Boundary, Role


class Scope(Enum):
    """In the order in which their wordings are tried."""

    HARMLESS = auto()
    CORRECTION = auto()
    DENIAL = auto()
    WISH = auto()
    SUPPOSITION = auto()
    CONDITION = auto()
    REGARDLESS = auto()
    CORRELATIVE = auto()
    HEDGE = auto()
    REPORT = auto()
    INTERROGATIVE = auto()
    PLAIN_NEGATION = auto()
    NEGATION = auto()
    PROHIBITION = auto()
    MODAL = auto()
    RELATIVE = auto()
    EMBEDDING = auto()


_OPENING = Pattern(*(f"(?P<{scope.name}>{getattr(lexicon, scope.name)})" for scope in Scope))
_CLOSING_TAG = Pattern(lexicon.CLOSING_TAG)
_CONDITION = Pattern(lexicon.CONDITION)
_OWN_VOICE = Pattern(lexicon.OWN_VOICE)
_RIVAL_REASON = Pattern(lexicon.RIVAL_REASON)
_OBLIGATION = Pattern(english.OBLIGATION)
_OPPONENTS = Pattern(lexicon.OPPONENTS + " ?$")
_EFFECT = Pattern(dependence.EFFECT)
_OWN_MODAL = Pattern("^.{0,8}?(?:应|该|要(?![求素])|会(?![议员])|能(?![源力])|必须|可以)")
_PROVISO = Pattern(lexicon.PROVISO)
_ANSWERED = Pattern(",[^,]*[都也均总]|[都均]")
_SECOND_HALF = Pattern(",[^,]{0,8}(?:而且|并且|[还也更]|甚至|反而|不如)|而是|,而且")
_PAIRED = (Role.AFTER_REASON, Role.AFTER_CONCESSION)
_UNVOUCHED = (Role.ADDITION, Role.COMMA, Role.STATEMENT)


def forbids_every_cut(sentence: str) -> bool:
    """A question, or a closing "he said" or "perhaps", reaches over the whole sentence."""
    ending = sentence[-clauses.WINDOW :].rstrip(" !.…¤")
    return is_question(sentence) or _CLOSING_TAG.search(ending) is not None


def _has_plain_object(report: str, boundary: Boundary) -> bool:
    """In "she wrote a novel, but ..." the English verb is followed by a thing, and reports no clause."""
    if has_han(report) or not boundary.mark or boundary.role in CAUSES:
        return False
    rest = clauses.tokens(report)[1:]
    if len(rest) < 2 or not {",", ":", "that", "to"}.isdisjoint(rest) or "_" in report:
        return False
    return not any(clauses.may_state(" ".join(rest[skipped:])) for skipped in range(3))


class Scopes:
    """The scopes of one masked sentence. Any proposed boundary can be put to `forbid`."""

    def __init__(self, sentence: str) -> None:
        self._sentence = sentence
        self._openings: dict[Scope, list[int]] = {}
        for found in _OPENING.finditer(sentence):
            self._openings.setdefault(Scope[found.lastgroup or ""], []).append(found.start())

    def forbid(self, start: int, boundary: Boundary) -> bool:
        """Whether a cut at `boundary`, ending the piece that began at `start`, could change the meaning."""
        right = self._sentence[boundary.gap[1] : boundary.gap[1] + clauses.WINDOW]
        for scope in self._openings:
            opened = self._first(scope, start, boundary.gap[1])
            if opened is not None and self._holds(scope, start, opened, boundary, right):
                return True
        return self._reaches_back(boundary, right)

    def _first(self, scope: Scope, start: int, end: int) -> int | None:
        openings = self._openings.get(scope, [])
        index = bisect_left(openings, start)
        return openings[index] if index < len(openings) and openings[index] < end else None

    def _holds(self, scope: Scope, start: int, opened: int, boundary: Boundary, right: str) -> bool:
        role, is_tight = boundary.role, not boundary.mark
        turns = not is_tight and role in (Role.CONTRAST, Role.SEMICOLON)
        is_yet = boundary.word == "却" and role is Role.CONTRAST  # "不能只顾A，却B" forbids the pair.
        # "Because he said no, we left": what opens inside a fronted clause ends with it.
        is_enclosed = role in _PAIRED and boundary.cues[0][1] <= opened
        covered = self._sentence[opened : min(boundary.gap[0], opened + clauses.WINDOW)]
        match scope:
            case Scope.SUPPOSITION | Scope.CORRECTION:
                return True
            case Scope.CONDITION:
                before = self._sentence[max(start, opened - clauses.WINDOW) : opened]
                if has_han(right) or not clauses.has_verb(before) or before.rstrip().endswith((",", "that")):
                    return not (turns and _CONDITION.match(right))
                concludes = not is_tight and role is Role.RESULT and _OBLIGATION.search(right)
                return not (turns or concludes or is_enclosed)
            case Scope.REPORT:
                is_empty = self._reports_nothing(opened, boundary) or _has_plain_object(covered, boundary)
                answers = role is Role.CONTRAST and not is_tight and self._cites_opponents(start, opened)
                return not (is_enclosed or is_empty or answers or (turns and _OWN_VOICE.match(right)))
            case Scope.REGARDLESS:
                return is_tight or not _ANSWERED.search(covered)
            case Scope.DENIAL | Scope.WISH:
                gives_grounds = not is_tight and boundary.word in ("because", "因为")
                return not (is_enclosed or gives_grounds or (turns and role is Role.CONTRAST and not is_yet))
            case Scope.INTERROGATIVE:
                return not turns
            case Scope.HEDGE:
                return not (is_enclosed or turns)
            case Scope.CORRELATIVE if not is_tight and _SECOND_HALF.search(covered):
                return False
            case Scope.CORRELATIVE:
                return role is Role.CONTRAST or role in _UNVOUCHED or (is_tight and role is Role.REASON)
            case Scope.NEGATION:
                return is_tight and role is Role.REASON
            case Scope.PROHIBITION | Scope.MODAL if role is Role.STATEMENT:
                if not has_han(right):
                    return False
                first = right.partition(",")[0]
                is_own = scope is Scope.MODAL or clauses.stands_alone(first) or _OWN_MODAL.search(first)
                return bool(_EFFECT.match(right)) or not is_own
            case Scope.PROHIBITION | Scope.MODAL:
                return is_yet or role in (Role.EFFECT, Role.COMMA) or (is_tight and role is Role.REASON)
            case Scope.RELATIVE if role is Role.STATEMENT:
                return is_tight and right.partition(" ")[0] not in english.SUBJECT_PRONOUNS
            case Scope.RELATIVE:
                return (is_tight and not is_enclosed) or role in _UNVOUCHED
            case Scope.EMBEDDING if role is Role.STATEMENT and not has_han(right):
                before = self._sentence[max(start, opened - clauses.WINDOW) : opened]
                if covered.startswith(":"):  # A heading or a speaker's name has no verb.
                    return not clauses.has_verb(before) or clauses.length(before) < 4
                return is_tight  # After a mark, `dependence` tells a reported clause from a relative one.
            case Scope.EMBEDDING:
                return (is_tight and not is_enclosed) or role in _UNVOUCHED
            case _:
                return False

    def _cites_opponents(self, start: int, opened: int) -> bool:
        """In "some say A, but B", B is the author's answer."""
        return _OPPONENTS.search(self._sentence[max(start, opened - 40) : opened]) is not None

    def _reports_nothing(self, opened: int, boundary: Boundary) -> bool:
        """In "farmers fear drought, so ..." there is no room for a reported clause."""
        if (
            not boundary.mark
            or boundary.role not in (Role.RESULT, Role.CONTRAST)
            or opened >= boundary.gap[0]
        ):
            return False
        report = self._sentence[opened : min(boundary.gap[0], opened + clauses.WINDOW)]
        return clauses.length(report) == 2 and "," not in report and opened > 0 and boundary.word != "however"

    def _reaches_back(self, boundary: Boundary, right: str) -> bool:
        """Words after the boundary that govern what is before it too."""
        if boundary.role is Role.REASON and _RIVAL_REASON.search(right):
            return True
        if _PROVISO.match(right):
            return True
        if boundary.role is Role.STATEMENT and (has_han(right) or (boundary.mark and boundary.word == "and")):
            return False  # A condition further on belongs to the second clause alone.
        if boundary.role in _UNVOUCHED or (boundary.role is Role.REASON and not boundary.mark):
            condition = _CONDITION.search(right.partition(",")[0], 1)
            return condition is not None and (boundary.role in _UNVOUCHED or condition[0] in ("if", "unless"))
        return False
