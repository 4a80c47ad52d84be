"""Regions that no cut may enter: addresses, numbers, abbreviations, quotations and brackets."""

import re
from collections.abc import Iterable, Iterator

from arena.secretary.findings import Span
from arena.secretary.folding import OPAQUE, fold
from arena.secretary.lexicon import english
from arena.secretary.patterns import HAN, Pattern
from arena.secretary.splitting.markers import with_plain_markers

# Stands for the last character of a quotation or abbreviation that may also end its sentence.
SOFT_STOP = "\x01"

# Read from the text itself, where Chinese punctuation still differs from the marks inside an address.
_LETTER = r"[\xc0-\u1fff\u200c–\uac00-\ud7af]|’(?=\w)"
_ADDRESS = Pattern(
    r"(?i:\b(?:https?|ftp)://|\bwww\.|(?<=\w)@(?=\w)|(?<=[a-z])\.[a-z]{2,6}(?=/))"
    rf"(?:(?![,;!]{HAN})[!#-.0-~]|{_LETTER}|(?<=[/.]){HAN}+)*"
    rf"(?:/(?:(?![,;!]{HAN})[!#-~]|{_LETTER}|[·\u3040-\u9fff])*)?"
)
_CLOSING_MARKS = ".,;:!?')]"
_INNER_MARK = Pattern(
    r"(?<=\d)[.:。](?=\d)|(?<=\d),(?=\d{3}(?!\d))",
    r"(?<= )[:;]-?[()](?![^ \n.,])",  # emoticons
    r"&#?\w{2,8};|(?<=yahoo)!|!=",
    rf"{english.LEADING_ABBREVIATION}\.",
    rf"{english.NUMBERING_ABBREVIATION}\.(?= ?\d)",
)
_ABBREVIATION = Pattern(rf"(?:{english.ABBREVIATION}|(?<![\w'.$/-])(?:[a-z]\.){{0,5}}[a-z])\.(?!\.)")
_TITLE = Pattern(rf"{english.TITLE}\.(?= )")
_MEASURE = Pattern(
    rf"(?P<describes>\b(?i:an?|the|this|our) [\d.,]{{1,9}}[ -]?)?"
    rf"(?:(?<![A-Za-z])(?i:{english.MEASURE})"
    rf"|(?:(?<=[\d½¼¾])|(?<=[\d½¼¾][ -])|(?<=sq\. |cu\. )){english.MEASURE_AFTER_A_NUMBER}"
    rf"|\b{english.SHORT_WORD})\.(?![.\w])"
)
# What follows a measure inside a sentence. Someone who uses no capitals starts the next with a pronoun.
_GOES_ON = Pattern(
    r" *[,;:)/]| +(?!(?:i|we|you|he|she|it|they|there|this|nobody|everyone)\b)[a-z\d($£€&×]",
    r" (?:[CF]|[NS]?[EW]|[NS])(?= [a-z]|[.,])",  # 30 deg. C, 5 mi. NE
)
_NEXT_WORD = Pattern(r" ([A-Za-z]+)")
_CLOSERS = dict(zip("([{“「『《〈【〔«", ")]}”」』》〉】〕»", strict=True)) | {mark: mark for mark in "\"'`"}
_OPENERS = {closer: opener for opener, closer in _CLOSERS.items()}
_ENCLOSING_MARK = Pattern(r"""[][(){}“”「」『』《》〈〉【】〔〕«»"'`]""")
_LATIN = Pattern(r"\w")


def mask(text: str) -> str:
    """The folded text with every protected region made opaque. Offsets stay as they were."""
    masked = _cover(with_plain_markers(text, fold(text)), _addresses(text))
    measures = {found.end(): found for found in _MEASURE.finditer(text)}
    masked = _cover(masked, ((end - 1, end) for end, found in measures.items() if _is_inner(found)))
    masked = _cover(masked, (mark.span() for mark in _INNER_MARK.finditer(masked)))
    enclosures = _outermost(_enclosures(masked))
    stops = [end - 1 for start, end in enclosures if _holds_own_stop(masked[start:end])]
    masked = _cover(masked, enclosures)
    abbreviations = [
        found.span()
        for found in (*_ABBREVIATION.finditer(masked), *_TITLE.finditer(text))
        if masked[found.end() - 1] == "." and (found.end() not in measures or text[found.start()].isupper())
    ]
    characters = list(_cover(masked, abbreviations))
    for stop in stops + [end - 1 for _, end in abbreviations]:
        characters[stop] = SOFT_STOP
    return "".join(characters)


def _cover(masked: str, regions: Iterable[Span]) -> str:
    characters = list(masked)
    for start, end in regions:
        characters[start:end] = OPAQUE * (end - start)
    return "".join(characters)


def _is_inner(measure: re.Match[str]) -> bool:
    """Whether its dot ends no sentence, as in "5 kg. of rice" and "a 10 ft. Christmas tree"."""
    text, end = measure.string, measure.end()
    if measure["describes"] and (word := _NEXT_WORD.match(text, end)):
        return word[1].lower() not in english.SENTENCE_OPENERS
    return _GOES_ON.match(text, end) is not None


def _addresses(text: str) -> Iterator[Span]:
    for address in _ADDRESS.finditer(text):
        yield address.start(), address.start() + len(address[0].rstrip(_CLOSING_MARKS))


def _holds_own_stop(enclosure: str) -> bool:
    return enclosure[-1] in "\"'”」』)" and enclosure[-2:-1] in (".", "。", "!", "?")


def _enclosures(masked: str) -> Iterator[Span]:
    waiting: dict[str, list[int]] = {opener: [] for opener in _CLOSERS}
    for found in _ENCLOSING_MARK.finditer(masked):
        mark, at = found[0], found.start()
        opener = _OPENERS.get(mark, "")
        if mark in '"”' and not waiting[opener]:  # Straight and curly quotes are often mixed.
            opener = "“" if mark == '"' else '"'
        if waiting.get(opener) and not (mark == "'" and _LATIN.match(masked, at + 1)):
            yield waiting[opener].pop(), at + 1
        elif mark in _CLOSERS and (mark not in _OPENERS or _can_open(masked, at)):
            waiting[mark].append(at)
    del waiting["'"], waiting["`"]  # Alone, these are apostrophes.
    line_end = 0
    for at in sorted(at for positions in waiting.values() for at in positions):
        if at >= line_end:  # What is never closed is protected to the end of its line.
            line_end = found_at if (found_at := masked.find("\n", at)) >= 0 else len(masked)
            yield at, at + len(masked[at:line_end].rstrip(" .。"))


def _can_open(masked: str, at: int) -> bool:
    """A straight quote straight after a letter or digit is an apostrophe or means inches."""
    return at == 0 or not _LATIN.match(masked, at - 1)


def _outermost(regions: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(regions):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
