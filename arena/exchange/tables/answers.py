"""What a person wrote in a cell, without what the survey or forum put there."""

import html
import re
from html.entities import html5

_PLACEHOLDER = re.compile(
    r"""[-–—]*|-(?:[23]|66|77|99+)|\#?n/a|[kn]\.\s?a\.|(?-i:NA|NaN|nan|\\N)|null|not\s(?:shown|displayed)
    |(?:no|not|un)\s?(?:answer(?:ed)?|response)|(?:question\s|respondent\s)?skipped(?:\sthis\squestion)?
    |keine\santwort|sans\sréponse|sin\srespuesta|sem\sresposta|geen\santwoord|未(?:填写?|填寫|[作回]答)|[无無]回答
    |this\s(?:entry|post|comment)\shas\sbeen\s(?:deleted|removed)\.?
    |the\scontent\sof\sthis\sforum\spost\shas\sbeen\sremoved[\w\s]*\.?
    |[(（\[<【]\s*(?:空[白值]?|跳[过過]|未[填答选選作回显顯]\w?|已?[删刪]除|blank|empty|vide|leer|vacío|skip(?:ped)?
        |n/a|null|deleted|removed|(?:not?\s|un)(?:answer|response|shown|displayed|asked)[\w\s]*
        |post\s(?:deleted|withdrawn)\sby\sauthor[\w\s,]*)\s*[)）\]>】]""",
    re.IGNORECASE | re.VERBOSE,
)
# As an editor writes tags, and not as a person mentions one.
_MARKUP = re.compile(
    r"""\A\s*<(?:p|div|b|i|u)>.*</|\A<p>\S|\S</(?:p|div|span|li|strong|em|a|h\d|td|blockquote|code|pre)>
    |\S<br>|<br>\S|<br>\s+(?-i:[A-Z])|<br\s?/>|<(?:p|div|span|a|img)\s+[\w-]+=["']""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
# Discourse's <aside> and [quote] hold someone else's words.
_UNSEEN = re.compile(r"(?is)<!--.*?(?:-->|\Z)|<(script|style|aside(?=\sclass=.quote))\b.*?(?:</\1>|\Z)")
_QUOTED_POST = re.compile(r'(?s)\[quote="[^"\n]{1,200}post:\d.*?(?:\[/quote\]\s*|\Z)')
_TAG = re.compile(
    r"""(?ix)<(/?[a-z][\w:]*+)
    (?:(?>(?:\s++[\w:-]++)+)=(?>(?:"[^"<]*+"|[^<>"])*)|\s++(?:open|controls|nowrap|reversed))?\s*+/?>"""
)
_ADDRESS = re.compile(r"""\shref=["'](https?://[^"']+)""")
_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{2,32};)")
# These stand for breaks until the spaces around them are gone.
_LINE, _PARAGRAPH = "\x1e", "\x1d"
_IN_PLACE_OF = {
    **dict.fromkeys(("br", "li", "tr", "div", "/div"), _LINE),
    **dict.fromkeys(
        "p /p /ul /ol hr blockquote /blockquote pre /pre /h1 /h2 /h3 /h4 /h5".split(), _PARAGRAPH
    ),
    **dict.fromkeys(("s", "/s", "del", "/del"), "~~"),
    **dict.fromkeys(("/td", "/th"), " "),
    "sup": "^",
}


def is_html(text: str) -> bool:
    return "<" in text and bool(_MARKUP.search(text))


def written(text: str, among_html: bool = False) -> str:
    """Empty if the cell only stands for an answer that was not given."""
    text = _QUOTED_POST.sub("", text)
    if text.startswith("&lt;p&gt;") and text.rstrip().endswith("&lt;/p&gt;"):
        text = _unescaped(text)
    if is_html(text) or (among_html and "</" in text):
        text = _unescaped(_without_tags(text)).replace("\xa0", " ").strip()
    elif "&" in text:
        text = _unescaped(text)
    return "" if len(text) < 120 and _PLACEHOLDER.fullmatch(text.strip()) else text


def _unescaped(text: str) -> str:
    """html.unescape alone would also change "?a=1&copy=2"."""
    return _ENTITY.sub(lambda it: html.unescape(it[0]) if it[1][0] == "#" else html5.get(it[1], it[0]), text)


def _without_tags(text: str) -> str:
    text, parts, end, address = _UNSEEN.sub("", text), [], 0, None
    for tag in _TAG.finditer(text):
        name, before, end = tag[1].lower(), text[end : tag.start()], tag.end()
        parts += [before, _IN_PLACE_OF.get(name, "")]
        if name == "a":
            address = _ADDRESS.search(tag[0])
        elif name == "/a" and address and before.strip() not in ("", address[1]):
            parts.append(f" ({address[1]})")
    return re.sub(
        r"\s+",
        lambda gap: "\n\n" if _PARAGRAPH in gap[0] else "\n" if _LINE in gap[0] else gap[0],
        "".join(parts) + text[end:],
    )
