"""The bullets, numbers and letters that mark the items of a list."""

import re
from collections import Counter
from collections.abc import Iterator

from arena.secretary.folding import extends_a_grapheme
from arena.secretary.patterns import HAN, Pattern

BULLET = "•"

# With the unseen marks that chat apps put around a marker.
_SPACE = r"[ \t\xa0\u2000-\u200b\u200e\u200f\u2060\u3000\ufeff]"
_LINE_BREAK = r"\n\r\v\f\x85\u2028\u2029"
_NUMERAL = "[一二三四五六七八九十壹贰貳叁參肆伍]"
_OF_AN_AMOUNT = "[MB]illion|[亿億万萬千百元块塊倍米吨噸度折]|公[里斤顷頃]|小[时時]|个月|個月"
_NUMBER = r"[\d０-９]{1,3}"
_ROMAN = "[ivx]{1,5}|[IVX]{1,5}|[Ⅰ-ⅻ]"
_ORDINAL = f"(?:{_NUMBER}|[a-zA-Z]|{_ROMAN}|{_NUMERAL}{{1,3}}|[甲乙丙丁戊])"

# These mark an item after the end of a sentence too.
_PLAIN = (
    rf"(?!\(s\)he)[(（]{_ORDINAL}[)）][.、]?|{_ORDINAL}(?:\.?\)(?={_SPACE}|{HAN}|[A-Z])|）)、?"
    # "5、6点" and "一、二年级" are no items.
    rf"|(?:{_NUMBER}、(?!\d(?!\d)|1\d[月号號点點岁歲])"
    rf"|(?:第?{_NUMERAL}{{1,3}}|[甲乙丙丁戊])、(?![二三四五六七八九乙丙丁]))"
    r"|[①-⓿❶-➓㈠-㈩㊀-㊉][.、]?|\d\ufe0f?\u20e3"
    # Word's bullets are in the private use area.
    r"|(?!○○|△[A-Z]{3})[•‣⁃∙■-◿\ue000-\uf8ff]\ufe0f?"
)
_AT_LINE_START = (
    rf"[·・･➔-➿→⇒✓✔☐☑☒★☆♦❖※⦁🔹🔸]\ufe0f?|(?:[-=]>|»)(?= )|\[[ xX]\](?= )|[*+＊](?={_SPACE}|{HAN})"
    rf"|[-‐-―−－]{{1,2}}(?!ve\b)(?={_SPACE}|{HAN}|[A-Za-z“])"
    rf"|{_NUMBER}(?:[.．](?={_SPACE}|{HAN}|[A-Z][a-z])|。)|{_NUMERAL}{{1,3}}[.．]|[a-zA-ZⅠ-ⅻ]、(?![a-zA-Z])"
    rf"|\d{{1,2}}(?:\.\d{{1,2}}){{1,3}}(?:\.(?={_SPACE})|(?=\t| (?:The|An?|We|It|There|Our) ))"
    rf"|\d{{1,2}} [-–](?= [A-Z][a-z])|[\[【]{_NUMBER}[\]】](?={_SPACE}|{HAN})"
    rf"|\d{{1,2}}[a-h][.)](?= )|(?P<series>#|\d{{1,2}}\.)(?P<place>\d{{1,2}})[.:]?"
    rf"(?= (?!{_OF_AN_AMOUNT})(?:[A-Z][a-z]|{HAN}))"
    # Without their font, Word's other bullets arrive as letters.
    rf"|[oØ§üvqlnŸ](?=\t|{_SPACE}{{2}})|[oØ](?={_SPACE}(?:[A-Z]|{HAN}))"
    rf"|(?P<letter>[a-zA-Z]|{_ROMAN})[.．](?={_SPACE}|{HAN}|[A-Z][a-z]+ )"
    # These are markers only in a list that is numbered from one, or that repeats them.
    rf"|(?P<counted>\d{{1,2}}(?:、|[:：，/.．](?!\d)|-(?= |{HAN})|(?=\t| {HAN}))|{_NUMERAL}[、，])"
    r"|(?P<repeated>o(?= )|\*(?![^\n]*\*)|[✅👉📌⭐√〇]\ufe0f?)"
)
_MARKER = Pattern(
    rf"(?:^|(?<=[{_LINE_BREAK}])){_SPACE}*(?P<item>(?:[-*•] )?(?:{_PLAIN}|{_AT_LINE_START})){_SPACE}*",
    rf"(?:(?<=[。；！？]){_SPACE}*|(?<=[.;!?]){_SPACE}+)"
    rf"(?:{_PLAIN}|(?P<number>\d{{1,2}})[.．](?= [A-Z]| ?{HAN})){_SPACE}*",
)
_NUMBERED = Pattern(r"(?<![\w.])(\d{1,2})[.．](?!\d)")
# "(a) and (b) are dear" speaks of two items, and is none.
_REFERS = Pattern(rf"(?:and |or |[和与與或及跟、])(?:[(（]{_ORDINAL}[)）]|[①-⓿])")
_RUNS = ({"a", "b"}, {"A", "B"}, {"i", "ii"}, {"I", "II"}, {"Ⅰ", "Ⅱ"})


def with_plain_markers(text: str, folded: str) -> str:
    """A marker becomes `BULLET` at the start of a line, and spaces elsewhere. Offsets stay as they were."""
    characters = list(folded)
    for marker in _markers(text):
        characters[slice(*marker.span())] = " " * len(marker[0])
        if marker["item"]:
            characters[marker.start("item")] = BULLET
    return "".join(characters)


def _markers(text: str) -> Iterator[re.Match[str]]:
    found = [marker for marker in _MARKER.finditer(text) if _has_an_item(text, marker.end())]
    letters = {marker["letter"] for marker in found}
    is_lettered = any(run <= letters for run in _RUNS)
    heads = Counter(marker["item"][0] for marker in found if marker["item"])
    is_numbered = {"1", "2"} <= heads.keys() or {"一", "二"} <= heads.keys()
    places = {(marker["series"], marker["place"]) for marker in found}
    first_at = {int(each[1]): each.start() for each in reversed(list(_NUMBERED.finditer(text)))}
    for marker in found:
        # By itself, "A." is an initial, and "2." ends a sentence.
        if marker["letter"] not in (None, "a") and not (is_lettered or "\t" in marker[0]):
            continue
        if (marker["counted"] and not is_numbered) or (marker["repeated"] and heads[marker["item"][0]] < 2):
            continue
        # "1.5" and "#7" are numbers, unless their series is counted from one.
        if marker["series"] and not {(marker["series"], "1"), (marker["series"], "2")} <= places:
            continue
        if marker["number"] and first_at.get(int(marker["number"]) - 1, len(text)) > marker.start():
            continue
        yield marker


def _has_an_item(text: str, at: int) -> bool:
    if at == len(text) or _REFERS.match(text, at):
        return False
    return not (text[at].isspace() or text[at] in ".,。，" or extends_a_grapheme(text[at]))
