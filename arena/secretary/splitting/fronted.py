"""Find where a clause ends whose connective came first: "Because A, B", "虽然A，但B"."""

from collections.abc import Sequence

from arena.secretary.folding import has_han
from arena.secretary.lexicon import chinese, connectives
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.boundaries import Boundary, Opener, Role, after_connective
from arena.secretary.splitting.chinese import senses as chinese_senses
from arena.secretary.splitting.english import senses as english_senses
from arena.secretary.splitting.english import tagging as english_tagging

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


def close(sentence: str, opener: Opener, boundaries: Sequence[Boundary], first: int) -> Boundary | None:
    """The boundary among `boundaries[first:]` that answers `opener`, with both of their cues."""
    ahead = boundaries[first : first + _REACH]
    start = after_connective(sentence, opener.span[1])
    find = _close_chinese if has_han(opener.word) else _close_english
    boundary = find(sentence, start, opener, [boundary for boundary in ahead if boundary.gap[0] > start])
    if boundary is None:
        return None
    gap, cues = boundary.gap, () if boundary.role is Role.COMMA else boundary.cues
    if not cues and (then := _THEN.match(sentence, gap[1])):
        gap = gap[0], then.end()
    if clauses.length(sentence[gap[1] : gap[1] + clauses.WINDOW]) < 2:
        return None
    return Boundary(opener.role, gap, (opener.span, *cues), boundary.word, boundary.mark)


def _sides(sentence: str, start: int, boundary: Boundary) -> tuple[str, str]:
    end, following = boundary.gap
    return sentence[start : min(end, start + clauses.WINDOW)], sentence[
        following : following + clauses.WINDOW
    ]


def _close_english(sentence: str, start: int, opener: Opener, ahead: list[Boundary]) -> Boundary | None:
    for boundary in ahead:
        if not boundary.mark or boundary.role not in (Role.COMMA, *_ANSWERS[opener.role]):
            continue
        clause, main = _sides(sentence, start, boundary)
        is_only_comma = "," not in clause + main and opener.word in ("because", "although", "even though")
        has_clause = clauses.has_verb(clause) or (is_only_comma and clauses.length(clause) > 1)
        has_main = (
            clauses.opens_clause(main.removeprefix("then "))
            or (english_tagging.opens_statement(main.partition(",")[0]) and "," not in main)
            or clauses.is_command(main)
            or (is_only_comma and clauses.may_be_clause(main))
        )
        if has_clause and has_main and not main.startswith(("which ", "who ")):
            is_concession = opener.role is Role.AFTER_CONCESSION
            return (
                boundary
                if is_concession or english_senses.gives_reason(opener.word, clause, main, True)
                else None
            )
    return None


def _close_chinese(sentence: str, start: int, opener: Opener, ahead: list[Boundary]) -> Boundary | None:
    commas: list[Boundary] = []
    for boundary in ahead:
        clause, main = _sides(sentence, start, boundary)
        if boundary.role in _ANSWERS[opener.role]:
            if opener.role is Role.REASON:
                return boundary if chinese_senses.joins(boundary, "之所以" + clause, main) else None
            if boundary.word == "却" and not boundary.mark and commas:
                return commas[-1]  # "虽然A，他却B"
            if boundary.mark or boundary.role is not Role.EFFECT:
                return boundary if clauses.length(clause) >= 1 else None
        if boundary.role is Role.COMMA:
            commas.append(boundary)
        elif boundary.mark and boundary.role is not Role.ADDITION:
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
