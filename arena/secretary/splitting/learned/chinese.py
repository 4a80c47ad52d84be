"""What the model sees of a Chinese boundary: the characters and word classes of the clauses beside it."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from arena.secretary.patterns import HAN, Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.boundaries import Boundary, Role
from arena.secretary.splitting.chinese.tagging import tag, without_opinion

_BREAK = Pattern(rf" *[,;] *|(?<={HAN}|¤) +(?={HAN})")
_TOKEN = Pattern(r"[a-z][a-z ]*|[\d%]+|_+")
_SIZES = (2, 3, 4, 6, 8, 11, 15, 20, 30)
_REACH = 50  # Characters of a clause.


def features(left: str, boundary: Boundary, right: str) -> Iterator[str]:
    behind = [_plain(part) for part in _parts(left)[-4:]]
    ahead = [_plain(part) for part in _parts(right)[:3]]
    last, first = behind[-1][-_REACH:], ahead[0][:_REACH]
    earlier = [_shape(tag(part)) for part in behind[:-1]]
    later = [_shape(tag(part)) for part in ahead[1:]]
    left_tags, right_tags = tag(last), tag(first)
    left_shape, right_shape = _shape(left_tags), _shape(right_tags)
    yield f"kind={boundary.mark}{boundary.role.name}"
    if boundary.role is not Role.COMMA or boundary.word not in (",", ""):
        yield f"word={boundary.word}"
    if not boundary.mark:
        return
    yield from _side("l", last, left_tags)
    yield from _side("r", first, right_tags)
    yield f"shapes={left_shape} {right_shape}"
    yield f"l+opens={left_shape} {right_tags[:1]}"
    yield f"edges={left_tags[-1:]} {right_tags[:1]}"
    yield f"heads={left_tags[:1]} {right_tags[:1]}"
    yield f"earlier={earlier[-1:]} {left_shape}"
    yield f"later={later[:1]} {right_shape}"
    yield f"stated={any('+' in shape for shape in earlier)} {'+' in left_shape} {'+' in right_shape}"
    yield f"to come={any('+' in shape for shape in later)} {'+' in left_shape} {'+' in right_shape}"
    yield f"place={len(behind)} {len(ahead)}"


def _side(side: str, text: str, tags: str) -> Iterator[str]:
    size, shape = bisect_left(_SIZES, len(text)), _shape(tags)
    yield from (f"{side}>{step}" for step in range(size))
    yield f"{side}shape={shape}"
    yield f"{side}shape+size={shape} {size // 2}"
    yield f"{side}frame={clauses.is_frame(text)}"
    yield f"{side}alone={clauses.stands_alone(text)}"
    yield f"{side}verb={clauses.has_verb(text)}"
    yield f"{side}ends={tags[:1]} {tags[-1:]}"
    for length in (1, 2, 3):
        yield f"{side}^{text[:length]}"
        yield f"{side}${text[-length:]}"
        yield f"{side}tags^{tags[:length]}"
        yield f"{side}tags${tags[-length:]}"
    yield from (f"{side}tag={letter}" for letter in tags)
    yield from (f"{side}tail={letter}" for letter in tags.rpartition("E")[2])
    yield from (f"{side}pair={tags[at : at + 2]}" for at in range(len(tags) - 1))
    yield from (f"{side}:{character}" for character in text)


def _parts(text: str) -> list[str]:
    return _BREAK.split(text)


def _plain(text: str) -> str:
    """A foreign word as "a", a number as "0", a quotation or bracket as "_", and no "我觉得"."""
    text = without_opinion(text)
    return re.sub(_TOKEN.source, lambda run: "0" if run[0][0].isdigit() else min(run[0][0], "a"), text)


def _shape(tags: str) -> str:
    """How a clause opens, whether it has a predicate (+) or may have one (?), and how it ends."""
    tags = tags.lstrip("C")
    opening = tags[:1] if tags[:1] in "PUWX" else "n" if tags[:1] in "NIH0T" else "v"
    predicate = "+" if re.search("[SMAJGZKR]|V[^E]*$", tags) else "?" if re.search("[VQ]", tags) else "-"
    return opening + predicate + (tags[-1:] if tags[-1:] in "LTRS" else "")
