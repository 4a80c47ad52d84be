"""When two stretches of English need each other, with no scope word to show it."""

from arena.secretary.lexicon import dependence as lexicon
from arena.secretary.lexicon import english, scopes
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.boundaries import BARE, CAUSES, Boundary, Role
from arena.secretary.splitting.english import senses as english_senses
from arena.secretary.splitting.english import tagging as english_tagging

_LAST_CLAUSE = Pattern(lexicon.LAST_CLAUSE)
_DEPENDENT = Pattern(lexicon.DEPENDENT)
_SHARED_SETTING = Pattern(lexicon.SHARED_SETTING)
_NOUN_AND_THAT = Pattern(scopes.NOUN_AND_THAT)
_OPPONENTS = Pattern(scopes.OPPONENTS)
_NOT = Pattern(r"\b(?:not|no|never)\b|n't\b")


def binds(boundary: Boundary, left: str, right: str) -> bool:
    before = clauses.tokens(left[-40:])
    if not before or before[-1] in english.AWAITS_A_CLAUSE or _may_report(boundary, left):
        return True
    # "No firm plans to expand" only looks like a clause.
    is_likely = english_tagging.opens_statement(right) and not right.startswith("no ")
    opens = is_likely or clauses.opens_clause(right)
    if boundary.role in BARE:
        return not opens or _needs_the_rest(boundary, left, right)
    if boundary.role in CAUSES:
        return not (boundary.mark and english_senses.may_give_cause(boundary, left, right, opens))
    if boundary.word in ("but", "yet", "and yet") and not opens:
        is_a_pair = bool(_NOT.search(left)) or before[-1] in english.NOT_BEFORE_BUT
        return is_a_pair or not boundary.mark or not english_tagging.opens_predicate(right)
    return not opens and (boundary.word == "however" or boundary.role is Role.SEMICOLON)


def _may_report(boundary: Boundary, left: str) -> bool:
    """An unlisted verb may report a clause. "The bus that we take" reports none, and a comma closes it."""
    if not boundary.mark:
        return clauses.embeds_clause(left)
    is_answered = boundary.role is Role.CONTRAST and _OPPONENTS.search(left, 0, 30)
    return not is_answered and clauses.embeds_clause(_NOUN_AND_THAT.split(left)[0])


def _needs_the_rest(boundary: Boundary, left: str, right: str) -> bool:
    """At a bare comma, dash or "and"."""
    is_vouched = boundary.role is Role.ADDITION and bool(boundary.mark) and clauses.opens_clause(left)
    if not is_vouched and not english_tagging.holds_main_clause(left):
        return True
    if boundary.role is Role.COMMA and _LAST_CLAUSE.match(right):
        return True
    if _SHARED_SETTING.match(left) and right.partition(" ")[0] not in english.SUBJECT_PRONOUNS:
        return True
    if "," in left:
        return False
    # "Raise the toll and drivers leave" is a condition.
    is_order = clauses.is_command(left) or english_tagging.tag(clauses.tokens(left)).startswith("V")
    is_supposed = is_order or (left.startswith("you ") and not left.startswith("you can "))
    return bool(_DEPENDENT.match(left)) or (is_supposed and boundary.word != "-")
