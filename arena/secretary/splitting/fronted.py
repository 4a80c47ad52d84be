"""Find where a clause ends whose connective came first: "Because A, B", "虽然A，但B"."""

from collections.abc import Sequence

from arena.secretary.folding import has_han
from arena.secretary.lexicon import chinese, connectives
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.chinese import senses as chinese_senses
from arena.secretary.splitting.english import outlines as english_outlines
from arena.secretary.splitting.english import senses as english_senses
from arena.secretary.splitting.joints import Joint, Opener, Role, after_connective

_REACH = 8  # A fronted clause holds at most this many commas and connectives.
_THEN = Pattern(connectives.THEN + "[ ,]*")
_CONCLUDES = Pattern(chinese.CONCLUDES)
_ALSO = Pattern(chinese.ALSO)
_HOLDS_ITS_RESULT = Pattern("而|了$")  # "他因为生病请假了，……"
_ANSWERS = {
    Role.AFTER_REASON: (Role.RESULT, Role.EFFECT),
    Role.AFTER_CONCESSION: (Role.CONTRAST,),
    Role.REASON: (Role.REASON,),
}


def close(sentence: str, opener: Opener, joints: Sequence[Joint], first: int) -> Joint | None:
    """The joint among `joints[first:]` that answers `opener`, with both of their cues."""
    ahead = joints[first : first + _REACH]
    start = after_connective(sentence, opener.span[1])
    find = _close_chinese if has_han(opener.word) else _close_english
    joint = find(sentence, start, opener, [joint for joint in ahead if joint.gap[0] > start])
    if joint is None:
        return None
    gap, cues = joint.gap, () if joint.role is Role.COMMA else joint.cues
    if not cues and (then := _THEN.match(sentence, gap[1])):
        gap = gap[0], then.end()
    if clauses.length(sentence[gap[1] : gap[1] + clauses.WINDOW]) < 2:
        return None
    return Joint(opener.role, gap, (opener.span, *cues), joint.word, joint.mark)


def _sides(sentence: str, start: int, joint: Joint) -> tuple[str, str]:
    end, following = joint.gap
    return sentence[start : min(end, start + clauses.WINDOW)], sentence[
        following : following + clauses.WINDOW
    ]


def _close_english(sentence: str, start: int, opener: Opener, ahead: list[Joint]) -> Joint | None:
    for joint in ahead:
        if not joint.mark or joint.role not in (Role.COMMA, *_ANSWERS[opener.role]):
            continue
        clause, main = _sides(sentence, start, joint)
        is_only_comma = "," not in clause + main and opener.word in ("because", "although", "even though")
        has_clause = clauses.has_verb(clause) or (is_only_comma and clauses.length(clause) > 1)
        has_main = (
            clauses.opens_clause(main.removeprefix("then "))
            or (english_outlines.opens_statement(main.partition(",")[0]) and "," not in main)
            or clauses.is_command(main)
            or (is_only_comma and clauses.may_be_clause(main))
        )
        if has_clause and has_main and not main.startswith(("which ", "who ")):
            is_concession = opener.role is Role.AFTER_CONCESSION
            return (
                joint
                if is_concession or english_senses.gives_reason(opener.word, clause, main, True)
                else None
            )
    return None


def _close_chinese(sentence: str, start: int, opener: Opener, ahead: list[Joint]) -> Joint | None:
    commas: list[Joint] = []
    for joint in ahead:
        clause, main = _sides(sentence, start, joint)
        if joint.role in _ANSWERS[opener.role]:
            if opener.role is Role.REASON:
                return joint if chinese_senses.joins(joint, "之所以" + clause, main) else None
            if joint.word == "却" and not joint.mark and commas:
                return commas[-1]  # "虽然A，他却B"
            if joint.mark or joint.role is not Role.EFFECT:
                return joint if clauses.length(clause) >= 1 else None
        if joint.role is Role.COMMA:
            commas.append(joint)
        elif joint.mark and joint.role is not Role.ADDITION:
            break
    if opener.role is Role.REASON:
        return None
    if len(commas) > 1:
        commas = [comma for comma in commas if _concludes(_sides(sentence, start, comma)[1])][:1]
    if not commas:
        return None
    clause, main = _sides(sentence, start, commas[0])
    if opener.role is Role.AFTER_CONCESSION:
        return commas[0]
    if opener.span[0] and has_han(sentence[opener.span[0] - 1]) and _HOLDS_ITS_RESULT.search(clause):
        return None
    lists_reasons = opener.word == "因为" and _ALSO.search(main, 0, 5) and not _concludes(main)
    return commas[0] if chinese_senses.gives_reason(clause) and not lists_reasons else None


def _concludes(main: str) -> bool:
    return bool(_THEN.match(main) or _CONCLUDES.search(main.partition(",")[0]))
