"""When two stretches of Chinese need each other, with no scope word to show it."""

from arena.secretary.lexicon import dependence as lexicon
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.boundaries import BARE, Boundary, Role
from arena.secretary.splitting.chinese import senses as chinese_senses
from arena.secretary.splitting.chinese import tagging as chinese_tagging

_SETTING = Pattern(lexicon.SETTING)
_TOPIC = Pattern(lexicon.TOPIC)
_AWAITS_A_RESULT = Pattern(lexicon.AWAITS_A_RESULT)
_LAST_LIMIT = Pattern(lexicon.LAST_LIMIT)
_GIVES_A_CAUSE = Pattern(lexicon.GIVES_A_CAUSE)
_VERDICT = Pattern(lexicon.VERDICT)
_CORRECTS = Pattern(lexicon.CORRECTS)
_FOLLOWS = Pattern(lexicon.FOLLOWS)
_SUPPOSES = Pattern(lexicon.SUPPOSES)
_PREDICTS = Pattern(lexicon.PREDICTS)
_WILLING = Pattern(lexicon.WILLING)
_FACT = Pattern(lexicon.FACT)
_NOUN_PHRASE = Pattern(lexicon.NOUN_PHRASE)
_LEAD_IN = Pattern(lexicon.LEAD_IN)
_HEAVY_SUBJECT = Pattern(lexicon.HEAVY_SUBJECT)
_SAID_OF_IT = Pattern(lexicon.SAID_OF_IT)
_BREAK = Pattern(" *, *| +")
_SHORT_CLAUSE = 8


def binds(boundary: Boundary, left: str, right: str) -> bool:
    if not boundary.mark or (boundary.word.isascii() and boundary.word.isalpha()):
        return True
    if boundary.role not in (*BARE, Role.SEMICOLON, Role.CONTRAST, Role.RESULT):
        return True  # Whether these look back or forward is for the rules alone to tell.
    left = chinese_tagging.without_opinion(left).strip()
    if _SETTING.search(left.rpartition(",")[2].strip()):
        return True
    if _LEAD_IN.match(left):
        return True
    if boundary.role not in BARE:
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
        or supposes(boundary, left, right)
    )


def supposes(boundary: Boundary, left: str, right: str) -> bool:
    """Whether Chinese `left` may be a condition with no marker, as in "不涨工资，员工会走"."""
    if boundary.role is not Role.COMMA:
        return False
    last, first = left.rpartition(",")[2].strip(), right.partition(",")[0].strip()
    is_fact = _FACT.search(last) is not None
    if _FOLLOWS.match(first) and not (is_fact and len(last) > _SHORT_CLAUSE):
        return True
    if last != left.strip():
        return False
    is_action = chinese_tagging.tag(last).lstrip("AQ").startswith(("V", "K")) and not is_fact
    is_a_bargain = _WILLING.search(last) and (_WILLING.search(first) or _PREDICTS.search(first))
    return bool(_SUPPOSES.match(last) or (is_action and _PREDICTS.search(first)) or is_a_bargain)


def _is_a_subject(left: str, right: str) -> bool:
    """As in "司机的个人资料，应受管制": a noun phrase, with what is said of it still to come."""
    if _HEAVY_SUBJECT.match(left.rpartition(",")[2].strip()) and _SAID_OF_IT.match(right):
        return True
    if right.startswith("是") and "," not in left and not _FACT.search(left):
        return True
    if chinese_tagging.has_predicate(left) or clauses.has_verb(left.rpartition("的")[2]):
        return False
    return "的" in left[-7:] and not chinese_tagging.tag(right[:3]).startswith(("N", "I", "H", "C", "0"))


def _is_listed(left: str, right: str) -> bool:
    """Whether either side is a member of a list that was written with commas or spaces."""
    if clauses.length(left) <= 4 and not clauses.has_verb(left) and not chinese_tagging.has_predicate(left):
        return True
    return all(map(_names_a_thing, _BREAK.split(right.strip())[:2]))


def _names_a_thing(text: str) -> bool:
    tags = set(chinese_tagging.tag(text.removeprefix("还有")))
    if _NOUN_PHRASE.match(text):
        return tags <= set("N0&FEQGHT")
    return clauses.length(text) <= 4 and tags <= set("N0&F")
