"""Does an English connective join two clauses here, in the sense that its role claims?"""

from arena.secretary.lexicon import english
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.boundaries import Boundary, Role
from arena.secretary.splitting.english import tagging as english_tagging

_PURPOSE = Pattern(english.SO_PURPOSE)
_SO_IDIOM = Pattern(english.SO_IDIOM)
_OBLIGATION = Pattern(english.OBLIGATION)
_PERFECT = Pattern(english.PERFECT)
_LIFE_STAGE = Pattern(english.LIFE_STAGE)
_COMPARISON = Pattern(english.AS_COMPARISON)
_ASIDE = Pattern(english.AS_ASIDE)
_MANNER = Pattern(english.AS_MANNER)
_NOT = Pattern(r"\bnot\b|n't\b")
_PLAIN_SUBJECTS = english.SUBJECT_PRONOUNS | english.DETERMINERS | english.FUSED_SUBJECTS


def joins(boundary: Boundary, left: str, right: str) -> bool:
    if boundary.role is Role.COMMA:
        return False  # A comma alone never parts English clauses.
    before = clauses.tokens(left[-40:])
    if not before or before[-1] in english.AWAITS_A_CLAUSE or not _ends_clause(boundary, left):
        return False
    is_own_reply = boundary.role is Role.CONTRAST and bool(boundary.mark) and right.startswith("i ")
    if boundary.role is not Role.SEMICOLON and not is_own_reply and clauses.embeds_clause(left):
        return False
    match boundary.role:
        case Role.REASON | Role.FURTHER_REASON:
            if before[-1] in english.LIMITS_A_CAUSE and not (
                boundary.mark and before[-1] in english.AUXILIARIES
            ):
                return False
            if clauses.is_command(left) and not boundary.mark:
                return False
            return gives_reason(boundary.word, right, left, bool(boundary.mark))
        case Role.RESULT if boundary.word == "so" and not boundary.mark:
            return before[-1] not in english.NOT_BEFORE_SO and _is_bare_result(left, right)
        case Role.RESULT | Role.CONTRAST | Role.CONCESSION:
            if not boundary.mark and not _may_run_on(boundary, before[-1], right):
                return False
            if boundary.word == "however" and before[-1] in english.AUXILIARIES:
                return False  # "one can, however, raise prices"
            if boundary.word == "but" and _NOT.search(left) and _names_a_thing(right):
                return False  # "not the rent, but the heating bills"
            return introduces(boundary, right)
        case Role.ADDITION:
            last_clause = left.rpartition(",")[2].strip()
            is_series = last_clause != left and not clauses.has_verb(last_clause)
            # "You raise the toll, and drivers leave" is a condition.
            is_free = not is_series and not left.startswith("you ")
            return is_free and clauses.stands_alone(left) and clauses.stands_alone(right)
        case Role.SEMICOLON:
            return (
                clauses.opens_clause(right) or clauses.is_command(right) or _is_unlisted_clause(left, right)
            )
        case _:
            return False


def _names_a_thing(text: str) -> bool:
    return len(clauses.tokens(text)) < 5 and not clauses.opens_clause(text) and not clauses.is_command(text)


def _is_unlisted_clause(left: str, right: str) -> bool:
    """After a semicolon that is not one of a list's."""
    return ":" not in left and ";" not in left + right and clauses.may_be_clause(right)


def introduces(boundary: Boundary, right: str) -> bool:
    """Whether a clause follows this connective of result or contrast."""
    words = clauses.tokens(right)
    if not words:
        return False
    if boundary.word.endswith("so") and boundary.role is Role.RESULT:
        is_purpose = english_tagging.first_verb(right) == "could" and "not" not in words[:6]
        if words[0] in english.NOT_AFTER_SO or _SO_IDIOM.match(right) or is_purpose:
            return False
    if (
        boundary.word == "however"
        and boundary.gap[1] - boundary.cues[0][1] < 2
        and not _has_plain_subject(words)
    ):
        return False  # "however hard we try"
    if words[0] in ("that", "rather", "also", "instead"):
        verb = clauses.opening_verb(right)
        return words[0] == "that" and verb is not None and verb.position == 1
    if boundary.word.endswith("why") and words[0] not in english.SUBORDINATORS | english.AUXILIARIES:
        return len(words) > 1
    if clauses.opens_clause(right):
        return True
    is_vouched = bool(boundary.mark) or boundary.word in ("although", "even though", "whereas")
    return is_vouched and (clauses.is_command(right) or clauses.may_be_clause(right))


def gives_reason(word: str, reason: str, main: str, is_set_off: bool) -> bool:
    """Whether `word` ("because", "since", "as"...) offers `reason` as the reason for `main`."""
    word = word.removeprefix("and ")
    words = clauses.tokens(reason)
    if word not in ("since", "as", "for"):
        return (
            len(words) > 1 and words[0] != "of" and (word.endswith("because") or clauses.opens_clause(reason))
        )
    verb = clauses.opening_verb(reason)
    if verb is None:
        # After a proposal, "since" gives no date, so the lenient test will do.
        is_timeless = word == "since" and is_set_off and bool(_OBLIGATION.search(main))
        return is_timeless and not _PERFECT.search(main) and clauses.may_be_clause(reason)
    if word == "for":
        return (
            is_set_off and words[0] in ("i", "we", "he", "she", "they", "it", "there") and verb.position == 1
        )
    if word == "since":
        return not _is_temporal(verb.word, reason, main)
    clause = reason.partition(",")[0]
    is_state = verb.word in english.AUXILIARIES | english.STATIVE_VERBS or verb.position == 0
    is_plain = is_set_off or (words[0] in _PLAIN_SUBJECTS and not _COMPARISON.search(main))
    return is_state and is_plain and not _ASIDE.search(clause) and not _MANNER.fullmatch(clause)


def may_give_cause(boundary: Boundary, main: str, right: str, opens_statement: bool) -> bool:
    """Whether a connective after a comma has no other sense here. It does not vouch for the clauses."""
    words = clauses.tokens(right)
    if len(words) < 2:
        return False
    if boundary.word == "because":
        return clauses.tokens(main[-40:])[-1] not in english.LIMITS_A_CAUSE
    if not opens_statement or (words[0] in english.NOT_AFTER_SO and words[0] != "too"):
        return False
    if boundary.role is Role.RESULT:
        return not _SO_IDIOM.match(right) and not _PURPOSE.fullmatch(english_tagging.first_verb(right))
    verb = english_tagging.first_verb(right)
    if boundary.word not in ("as", "since") or not verb or words[0] in english.NOT_AFTER_AS:
        return False
    clause = right.partition(",")[0]
    is_aside = (
        _ASIDE.search(" ".join(words[:5])) or _MANNER.fullmatch(clause) or verb in ("do", "does", "did")
    )
    if boundary.word == "since":
        return not _is_temporal(verb, right, main)
    return not (is_aside or _is_temporal(verb, right, ""))


def _is_temporal(verb: str, clause: str, main: str) -> bool:
    if clause.startswith(("then ", "last ")) or _LIFE_STAGE.match(clause) or clause[:1].isdigit():
        return True
    if _PERFECT.search(main):
        return clauses.is_past(verb) or verb not in english.AUXILIARIES or bool(_PERFECT.search(clause))
    # "Since the mill closed, ..." may give a date or a reason.
    is_event = clauses.is_past(verb) and verb not in english.AUXILIARIES
    return is_event and not clause.startswith(("nobody", "no one"))


def _ends_clause(boundary: Boundary, left: str) -> bool:
    if clauses.has_verb(left) or clauses.is_command(left):
        return True
    if clauses.drops_its_subject(left) or (boundary.mark and "," not in left and clauses.may_be_clause(left)):
        return True
    # These vouch for a verb that is not in the list, unless the words may be a mere phrase.
    words = clauses.tokens(left)
    if boundary.word == "so" and boundary.mark:
        return len(words) > 2 and words[0] not in english.PREPOSITIONS and "," not in words
    return (
        boundary.word == "because"
        and not boundary.mark
        and len(words) > 1
        and words[0] not in english.PREPOSITIONS
    )


def _has_plain_subject(words: list[str]) -> bool:
    return words[0] in _PLAIN_SUBJECTS or words[0].endswith(english.FUSED_ENDINGS) or words[0] == "people"


def _may_run_on(boundary: Boundary, before: str, right: str) -> bool:
    """Without a comma, most connectives are adverbs inside one clause."""
    if boundary.word in ("but", "although", "even though", "whereas") or boundary.word.startswith("and "):
        return before not in english.NOT_BEFORE_BUT
    words = clauses.tokens(right)
    is_adverb = before in english.AUXILIARIES or before in english.SUBJECT_PRONOUNS or before == "not"
    return not is_adverb and bool(words) and (_has_plain_subject(words) or boundary.word.endswith("why"))


def _is_bare_result(left: str, right: str) -> bool:
    """A "so" with no comma may give a degree ("so long") or a purpose ("so we can rest")."""
    words, verb = clauses.tokens(right), clauses.opening_verb(right)
    if verb is None or words[0] in english.NOT_AFTER_SO or words[0] in ("that", "many", "few", "little"):
        return False
    if _PURPOSE.fullmatch(verb.word) or clauses.is_command(left) or _OBLIGATION.search(left):
        return False
    is_noun = verb.position == 1 and (words[0].endswith("s") or words[0] in english.POINTERS)
    return _has_plain_subject(words) or is_noun
