"""What forbids a learned cut, besides the scopes: the two sides need each other, or one states nothing."""

from . import chinese_outlines, chinese_senses, clauses, english_outlines, english_senses
from .folding import has_han
from .joints import CAUSES, Joint, Role
from .lexicon import dependence as lexicon
from .lexicon import english, scopes
from .patterns import Pattern

_COMPLETES = Pattern(lexicon.COMPLETES)
_LAST_LIMIT = Pattern(lexicon.LAST_LIMIT)
_FOLLOWS = Pattern(lexicon.FOLLOWS)
_SUPPOSES = Pattern(lexicon.SUPPOSES)
_PREDICTS = Pattern(lexicon.PREDICTS)
_NOUN_PHRASE = Pattern(lexicon.NOUN_PHRASE)
_PROPORTION = Pattern(lexicon.PROPORTION)
_SETTING = Pattern(lexicon.SETTING)
_GIVES_A_CAUSE = Pattern(lexicon.GIVES_A_CAUSE)
_TOPIC = Pattern(lexicon.TOPIC)
_AWAITS_A_RESULT = Pattern(lexicon.AWAITS_A_RESULT)
_SHARED_SETTING = Pattern(lexicon.SHARED_SETTING)
_NOUN_AND_THAT = Pattern(scopes.NOUN_AND_THAT)
_LAST_CLAUSE = Pattern(lexicon.LAST_CLAUSE)
_DEPENDENT = Pattern(lexicon.DEPENDENT)
_VERDICT = Pattern(lexicon.VERDICT)
_CORRECTS = Pattern(lexicon.CORRECTS)
_FACT = Pattern(lexicon.FACT)
_WILLING = Pattern(lexicon.WILLING)
_BREAK = Pattern(" *, *| +")
_SHORT_CLAUSE = 8
_NOT = Pattern(r"\b(?:not|no|never)\b|n't\b")
_OPPONENTS = Pattern(scopes.OPPONENTS)
_BARE = (Role.COMMA, Role.ADDITION)


def binds(joint: Joint, left: str, right: str) -> bool:
    """Whether the piece so far, `left`, must stay with `right`, whatever the model proposes."""
    if clauses.length(left) < 2 or clauses.length(right) < 2:
        return True
    if joint.role in _BARE and (_COMPLETES.match(right) or _PROPORTION.search(left)):
        return True
    if has_han(left[-12:] + joint.word + right[:12]):
        return _binds_chinese(joint, left, right)
    return _binds_english(joint, left, right)


def _binds_chinese(joint: Joint, left: str, right: str) -> bool:
    if not joint.mark or (joint.word.isascii() and joint.word.isalpha()):
        return True
    if joint.role not in (*_BARE, Role.SEMICOLON, Role.CONTRAST, Role.RESULT):
        return True  # Whether these look back or forward is for the rules alone to tell.
    left = chinese_outlines.without_opinion(left).strip()
    if _SETTING.search(left.rpartition(",")[2].strip()):
        return True
    if joint.role not in _BARE:
        return chinese_senses.ends_a_subject(right)
    if _is_a_subject(left, right):
        return True
    if _TOPIC.match(left) or _AWAITS_A_RESULT.search(left):
        return True
    if _LAST_LIMIT.match(right) or _GIVES_A_CAUSE.match(right) or _VERDICT.match(right):
        return True
    return (
        _is_listed(left, right)
        or _CORRECTS.search(f"{left[-20:]}|{right[:1]}") is not None
        or supposes(joint, left, right)
    )


def supposes(joint: Joint, left: str, right: str) -> bool:
    """Whether Chinese `left` may be a condition with no marker, as in "不涨工资，员工会走"."""
    if joint.role is not Role.COMMA:
        return False
    last, first = left.rpartition(",")[2].strip(), right.partition(",")[0].strip()
    is_fact = _FACT.search(last) is not None
    if _FOLLOWS.match(first) and not (is_fact and len(last) > _SHORT_CLAUSE):
        return True
    if last != left.strip():
        return False
    is_action = chinese_outlines.tag(last).lstrip("AQ").startswith(("V", "K")) and not is_fact
    return bool(_SUPPOSES.match(last) or (_PREDICTS.search(first) and (is_action or _WILLING.search(last))))


def _is_a_subject(left: str, right: str) -> bool:
    """As in "司机的个人资料，应受管制": a noun phrase, with what is said of it still to come."""
    if right.startswith("是") and "," not in left and not _FACT.search(left):
        return True
    if chinese_outlines.has_predicate(left) or clauses.has_verb(left.rpartition("的")[2]):
        return False
    return "的" in left[-7:] and not chinese_outlines.tag(right[:3]).startswith(("N", "I", "H", "C", "0"))


def _is_listed(left: str, right: str) -> bool:
    """Whether either side is a member of a list that was written with commas or spaces."""
    if clauses.length(left) <= 4 and not clauses.has_verb(left) and not chinese_outlines.has_predicate(left):
        return True
    return all(map(_names_a_thing, _BREAK.split(right.strip())[:2]))


def _names_a_thing(text: str) -> bool:
    tags = set(chinese_outlines.tag(text.removeprefix("还有")))
    if _NOUN_PHRASE.match(text):
        return tags <= set("N0&FEQGHT")
    return clauses.length(text) <= 4 and tags <= set("N0&F")


def _may_report(joint: Joint, left: str) -> bool:
    """An unlisted verb may report a clause. "The bus that we take" reports none, and a comma closes it."""
    if joint.mark:
        left = " ".join(_NOUN_AND_THAT.split(left)[:1])
    return clauses.embeds_clause(left)


def _binds_english(joint: Joint, left: str, right: str) -> bool:
    before = clauses.tokens(left[-40:])
    if not before or before[-1] in english.AWAITS_A_CLAUSE:
        return True
    if _may_report(joint, left) and not (
        joint.role is Role.CONTRAST and joint.mark and _OPPONENTS.search(left, 0, 30)
    ):
        return True
    opens = clauses.opens_clause(right) or (
        english_outlines.opens_statement(right) and not right.startswith("no ")
    )
    if joint.role in _BARE:
        is_trailing = joint.role is Role.COMMA and _LAST_CLAUSE.match(right)
        if is_trailing or (_DEPENDENT.match(left) and "," not in left):
            return True
        if _SHARED_SETTING.match(left) and right.partition(" ")[0] not in english.SUBJECT_PRONOUNS:
            return True
        # "Raise the toll and drivers leave" is a condition.
        is_supposed = clauses.is_command(left) or (left.startswith("you ") and before[1:2] != ["can"])
        return not opens or (is_supposed and "," not in left and joint.word != "-")
    if joint.role in CAUSES:
        return not (joint.mark and english_senses.may_give_cause(joint, left, right, opens))
    if joint.word in ("but", "yet", "and yet") and not opens:
        is_phrase = not english_outlines.opens_predicate(right)
        return is_phrase or bool(_NOT.search(left)) or before[-1] in english.NOT_BEFORE_BUT or not joint.mark
    return joint.word == "however" and not opens
