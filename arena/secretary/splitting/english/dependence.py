"""When two stretches of English need each other, with no scope word to show it."""

from arena.secretary.lexicon import dependence as lexicon
from arena.secretary.lexicon import english, scopes
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.english import outlines as english_outlines
from arena.secretary.splitting.english import senses as english_senses
from arena.secretary.splitting.joints import BARE, CAUSES, Joint, Role

_LAST_CLAUSE = Pattern(lexicon.LAST_CLAUSE)
_DEPENDENT = Pattern(lexicon.DEPENDENT)
_SHARED_SETTING = Pattern(lexicon.SHARED_SETTING)
_NOUN_AND_THAT = Pattern(scopes.NOUN_AND_THAT)
_OPPONENTS = Pattern(scopes.OPPONENTS)
_NOT = Pattern(r"\b(?:not|no|never)\b|n't\b")


def binds(joint: Joint, left: str, right: str) -> bool:
    before = clauses.tokens(left[-40:])
    if not before or before[-1] in english.AWAITS_A_CLAUSE or _may_report(joint, left):
        return True
    # "No firm plans to expand" only looks like a clause.
    is_likely = english_outlines.opens_statement(right) and not right.startswith("no ")
    opens = is_likely or clauses.opens_clause(right)
    if joint.role in BARE:
        return not opens or _needs_the_rest(joint, left, right)
    if joint.role in CAUSES:
        return not (joint.mark and english_senses.may_give_cause(joint, left, right, opens))
    if joint.word in ("but", "yet", "and yet") and not opens:
        is_a_pair = bool(_NOT.search(left)) or before[-1] in english.NOT_BEFORE_BUT
        return is_a_pair or not joint.mark or not english_outlines.opens_predicate(right)
    return not opens and (joint.word == "however" or joint.role is Role.SEMICOLON)


def _may_report(joint: Joint, left: str) -> bool:
    """An unlisted verb may report a clause. "The bus that we take" reports none, and a comma closes it."""
    if not joint.mark:
        return clauses.embeds_clause(left)
    is_answered = joint.role is Role.CONTRAST and _OPPONENTS.search(left, 0, 30)
    return not is_answered and clauses.embeds_clause(_NOUN_AND_THAT.split(left)[0])


def _needs_the_rest(joint: Joint, left: str, right: str) -> bool:
    """At a bare comma, dash or "and"."""
    is_vouched = joint.role is Role.ADDITION and bool(joint.mark) and clauses.opens_clause(left)
    if not is_vouched and not english_outlines.holds_main_clause(left):
        return True
    if joint.role is Role.COMMA and _LAST_CLAUSE.match(right):
        return True
    if _SHARED_SETTING.match(left) and right.partition(" ")[0] not in english.SUBJECT_PRONOUNS:
        return True
    if "," in left:
        return False
    # "Raise the toll and drivers leave" is a condition.
    is_order = clauses.is_command(left) or english_outlines.tag(clauses.tokens(left)).startswith("V")
    is_supposed = is_order or (left.startswith("you ") and not left.startswith("you can "))
    return bool(_DEPENDENT.match(left)) or (is_supposed and joint.word != "-")
