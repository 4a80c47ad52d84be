"""What the model sees of an English boundary: the words beside it and the rough grammar of both sides."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from arena.secretary.lexicon import english
from arena.secretary.splitting import clauses
from arena.secretary.splitting.boundaries import Boundary, Role
from arena.secretary.splitting.english.tagging import (
    clause_in,
    first_verb,
    opens_statement,
    tag,
    tag_pattern,
    words_of,
)

_SIZES = (1, 2, 3, 5, 8, 13, 21)


def features(left: str, boundary: Boundary, right: str) -> Iterator[str]:
    before, after = words_of(left), words_of(right)
    left_tags, right_tags = tag(before), tag(after)
    behind, ahead = tag_pattern(left_tags).split(","), tag_pattern(right_tags).split(",")
    last, first = behind[-1], ahead[0]
    kind = _kind(boundary)
    opens = _opening(first)
    done = "".join(sorted({clause_in(part) for part in behind}))
    is_done = "main" in done
    to_come = "".join(clause_in(part) for part in ahead[1:3])
    words, earlier = [*after, "$", "$"], ["^", "^", *before]
    last_part = before[len(left_tags) - len(left_tags.rpartition(",")[2]) :]
    size = bisect_left(_SIZES, len(right_tags.partition(",")[0]))
    votes = clauses.opens_clause(right) + opens_statement(right) + opens_statement(right.partition(",")[0])
    verb = first_verb(right.partition(",")[0])
    verb_class = "aux" if verb in english.AUXILIARIES else verb[-2:] if verb.endswith("ed") else bool(verb)
    subject_size = min(right_tags.replace("W", "F").find("F"), 8)
    seen = {
        "word": boundary.word,
        "opens": opens,
        "opens+done": f"{opens} {is_done}",
        "opens+last": f"{opens} {clause_in(last)}",
        "opens+last+done": f"{opens} {clause_in(last)} {is_done}",
        "opens+come": f"{opens} {is_done} {'main' in to_come}",
        "opens+embedded": f"{opens} {_last_verb(last)}",
        "done": done,
        "come": f"{clause_in(first)} {to_come}",
        "r1": words[0],
        "r1+done": f"{words[0]} {is_done} {'F' in first}",
        "r2": words[1],
        "r12": " ".join(words[:2]),
        "l1": earlier[-1],
        "head": "".join(last_part[:1]),
        "tags1": f"{left_tags[-1:]} {right_tags[:1]}",
        "rtags2": right_tags[:2],
        "rtags3": right_tags[:3],
        "ltags2": left_tags[-2:],
        "first2": first[:2],
        "first3": first[:3],
        "last": last[:2],
        "start": f"{behind[0][:1]} {min(len(behind), 3)}",
        "next": ahead[1][:2] if ahead[1:] else "$",
        "rsize": size,
        "lsize": bisect_left(_SIZES, len(last_part)),
        "before": bisect_left(_SIZES, len(before)),
        "after": bisect_left(_SIZES, len(after)),
        "rules": f"{clauses.opens_clause(right)} {is_done}",
        "lenient": f"{clauses.may_be_clause(right)} {is_done}",
        "command": f"{clauses.is_command(right)} {clauses.is_command(left)}",
        "votes": f"{votes} {is_done}",
        "votes+last": f"{votes} {clause_in(last)} {_last_verb(last)[:1] in 'RUH'}",
        "verb": f"{verb_class} {is_done}",
        "subject": f"{subject_size} {is_done and opens in ('pronoun', 'noun', 'long')}",
        "series": f"{'F' in last} {len(behind) > 1} {'F' in first}",
    }
    yield kind
    for name, value in seen.items():
        yield f"{name}={value}"
        yield f"{kind}|{name}={value}"
        if votes and is_done:
            yield f"two clauses|{name}={value}"
    yield f"{kind} {votes} {is_done}"


def _kind(boundary: Boundary) -> str:
    if boundary.role is Role.COMMA:
        return "," if boundary.word == "," else "-"
    return boundary.mark + (boundary.word if boundary.word in ("as", "for") else boundary.role.name.lower())


def _opening(part: str) -> str:
    """How a stretch begins: with a subject and its verb, or else with which class."""
    if re.match("[IH]F", part):
        return "pronoun"
    if re.match("N+(?:CN)?F", part):
        return "noun"
    if re.match("[NG][^RUHIC]*F", part):
        return "long"
    return part[:1] + ("F" if "F" in part[1:] else "")


def _last_verb(part: str) -> str:
    """What introduces the last clause of a stretch, and the form of its last verb."""
    introducers, forms = re.findall("[RUH]", part), re.findall("TV|[FVGE]", part)
    return "".join(introducers[-1:] + forms[-1:])
