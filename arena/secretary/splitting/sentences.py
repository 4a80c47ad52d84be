"""Find the sentences, lines and list items of a text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from arena.secretary.findings import Cut, Span
from arena.secretary.folding import has_han
from arena.secretary.lexicon import connectives, english, scopes, verbs
from arena.secretary.patterns import HAN, Pattern
from arena.secretary.splitting import clauses, lines
from arena.secretary.splitting.protected import SOFT_STOP

_END = Pattern(rf"(?P<stop>[.。!?…{SOFT_STOP}]+)(?: *¤+)*", r"\n")
_WORD = Pattern(rf"[\w{SOFT_STOP}]|{HAN}")
_NEXT_WORD = Pattern(r" *([a-z]+)")
_CAPITALISED = Pattern(r"[A-Z][a-z]+")
_SHORT_NAME = Pattern(r"(?<![\w'’])[A-Z][a-z]{1,4}$")
_ENDS_A_LONGER_NAME = Pattern(r"\w [A-Z][a-z]+ [A-Z][a-z]+$")
_NO_SURNAME = (
    english.SENTENCE_OPENERS
    | english.PREPOSITIONS
    | english.CONJUNCTIONS
    | english.SUBORDINATORS
    | english.DETERMINERS
    | english.AUXILIARIES
    | english.ADVERBS
    | verbs.PAST
    | {"here", "one", "not"}
)
_AWAITS_A_SUBJECT = Pattern(r"\b(?:think|believe|hope|because|if|when|but) \w+$")
_LONE_LETTER = Pattern(r"[^\w.][A-Za-z]\.")  # "plan B." is no abbreviation.
_SPACE = Pattern(r"[ \n]*")
_INLINE_NUMBER = Pattern(r"(?:^|[ :;,])(\d{1,2})$")
_SPEECH_TAG = Pattern(rf" *(?:[,;、]|的|这[句种类样]|{HAN}{{0,6}}(?:说|道|问|表示)[。,])")
_CONSEQUENCE = Pattern(connectives.CONSEQUENCE)
_CONDITION = Pattern(scopes.CONDITION, scopes.SUPPOSITION)
_SUPPOSITION = Pattern(scopes.SUPPOSITION)
_HYPOTHETICAL = Pattern(r"\b(?:would|wouldn't|will|could)\b|'d\b|会|就")
_CLOSING_TAG = Pattern(scopes.CLOSING_TAG)


@dataclass(frozen=True)
class Sentence:
    span: Span
    cut: Cut | None  # From the sentence before.


def find_sentences(text: str, masked: str) -> list[Sentence]:
    found: list[Sentence] = []
    previous = ""
    for sentence in _stretches(text, masked):
        start, end = sentence.span
        body = masked[start:end]
        # Emoji and stray marks belong to the words beside them.
        if found and (not _WORD.search(body) or not _WORD.search(previous) or _finishes(previous, body)):
            found[-1] = replace(found[-1], span=(found[-1].span[0], end))
        else:
            found.append(sentence)
        if _WORD.search(body):
            previous = body
    return found


def _finishes(previous: str, sentence: str) -> bool:
    """Whether `sentence` holds only under a condition that was set in the one before."""
    if _CONSEQUENCE.match(sentence):
        return _CONDITION.search(previous) is not None
    return bool(_SUPPOSITION.match(previous) and _HYPOTHETICAL.search(sentence))


def _stretches(text: str, masked: str) -> Iterator[Sentence]:
    breaks = lines.hard_breaks(text, masked)
    start = lines.skip_bullet(masked, 0)
    cut: Cut | None = None
    next_number = 1
    for mark in _END.finditer(masked):
        if mark.start() < start:
            continue
        if not mark["stop"]:
            if mark.start() not in breaks:
                continue
            end, following = (
                mark.start(),
                Cut("line", (mark.start() - text.endswith("\r", 0, mark.start()), mark.end())),
            )
        elif _numbers_an_item(masked, start, mark.start(), next_number):
            next_number += 1
            continue
        elif _ends_sentence(text, masked, start, mark.span("stop"), mark.end()):
            is_full_stop = mark[0] in (".", "。", "。。") or _LONE_LETTER.fullmatch(
                text[max(mark.start() - 2, 0) : mark.end()]
            )
            end, following = mark.start() if is_full_stop else mark.end(), Cut("sentence", mark.span("stop"))
        else:
            continue
        if span := _trimmed(masked, start, end):
            yield Sentence(span, cut)
            cut = following
        start = lines.skip_bullet(masked, mark.end())
    if span := _trimmed(masked, start, len(masked)):
        yield Sentence(span, cut)


def _trimmed(masked: str, start: int, end: int) -> Span | None:
    body = masked[start:end].rstrip(" \n,;")
    kept = body.lstrip(" \n,;")
    return (start + len(body) - len(kept), start + len(body)) if kept else None


def _numbers_an_item(masked: str, start: int, dot: int, expected: int) -> bool:
    """The dots in "Two things: 1. buses 2. trams"."""
    number = _INLINE_NUMBER.search(masked[max(start, dot - 3) : dot]) if masked[dot] == "." else None
    if not number or int(number[1]) != expected:
        return False
    return expected > 1 or " 2." in masked[dot : dot + clauses.WINDOW]


def _ends_sentence(text: str, masked: str, start: int, stop: Span, after: int) -> bool:
    marks = masked[stop[0] : stop[1]]
    space = _SPACE.match(masked, after)
    following = space.end() if space else after
    if following == len(masked):
        return True
    if "\n" in masked[after:following] and marks[-1] != "…" and not marks.endswith((SOFT_STOP, "..")):
        return True
    next_is_han = has_han(masked[following])
    if marks[-1] == SOFT_STOP:
        if text[stop[1] - 1] == ".":
            ends_a_list = text.endswith("etc.", 0, stop[1]) and _CAPITALISED.match(text, following)
            return following > after and (bool(ends_a_list) or _opens_sentence(text, masked, following))
        return (
            not _SPEECH_TAG.match(masked, after) if next_is_han else _follows_quote(text, masked, following)
        )
    if "。" in marks:
        return True
    if "!" in marks or "?" in marks:
        is_chinese = next_is_han or has_han(masked[max(stop[0] - 1, 0)]) or not text[stop[0]].isascii()
        return following > stop[1] or is_chinese or text[following].isupper()
    if marks != ".":
        return following > after and _opens_sentence(text, masked, following) and text[following] != "I"
    if following > stop[1]:
        return not _follows_a_title(text, masked, start, stop[0], following)
    if next_is_han:  # A dot between Han characters also parts the members of a list.
        sides = masked[max(start, stop[0] - 20) : stop[0]], masked[after : after + 20]
        return all(
            map(
                clauses.has_verb, (sides[0].rpartition(".")[2].rpartition(",")[2], sides[1].partition(".")[0])
            )
        )
    return text[stop[0] - 1].islower() and _opens_sentence(text, masked, following)


def _follows_a_title(text: str, masked: str, start: int, dot: int, following: int) -> bool:
    """An unlisted title looks like a name that ends a sentence, but a cut after it leaves half a clause."""
    start = max(start, dot - clauses.WINDOW)
    name = _CAPITALISED.match(text, following)
    if not name or name[0].lower() in _NO_SURNAME or not _SHORT_NAME.search(text, start, dot):
        return False
    if _ENDS_A_LONGER_NAME.search(text, start, dot):
        return False
    left = masked[start:dot]
    right = masked[following : following + clauses.WINDOW].partition(".")[0]
    are_clauses = all(clauses.may_state(side) or clauses.is_command(side) for side in (left, right))
    return not are_clauses or _AWAITS_A_SUBJECT.search(left) is not None


def _opens_sentence(text: str, masked: str, at: int) -> bool:
    word = _NEXT_WORD.match(masked, at)
    return word is not None and text[at].isupper() and word[1] in english.SENTENCE_OPENERS


def _follows_quote(text: str, masked: str, at: int) -> bool:
    """A new sentence, and not the "Lee said" that goes with the quotation."""
    clause = masked[at : at + 40].partition(".")[0]
    return text[at].isupper() and not _CLOSING_TAG.match(", " + clause)
