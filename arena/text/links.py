"""Where the web addresses in a text are. Only http and https count."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linkify_it import LinkifyIt  # type: ignore[import-untyped]

_SCHEME = re.compile("https?:(?=//)", re.IGNORECASE | re.ASCII)
_CHINESE = "[\u3040-\u30ff\u3400-\u9fff]"
# The library would read on through these.
_ENDS_AN_ADDRESS = re.compile(
    "[\u3000-\u3004\u3008-\u3020\ufe10-\ufe6f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65]"
    rf"|[`«»“”„‘—…،؛؟।]|’(?!\w)|[,;!](?={_CHINESE})|[,;|](?=(?i:https?)://)"
    # Emoji, and unseen marks that would make a link look like another.
    "|[\u2600-\u27bf\U0001f000-\U0001faff\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
# Chinese puts no space between an address and the next word.
_HOST_BEFORE_CHINESE = re.compile(rf"(://(?:[a-zA-Z0-9-]+\.)+[a-zA-Z0-9:]+){_CHINESE}")
_PATH_BEFORE_CHINESE = re.compile(
    r"(?P<ascii>[pPsS]://[!-~]*[a-zA-Z0-9)])"
    rf"(?P<word>(?:(?<=[a-z])(?<!www)\.)?{_CHINESE}(?!(?:{_CHINESE}|[\d_-])*(?:/|\.[a-z]{{2}})))?"
)
# Titles, search words and dates mix the scripts: /wiki/Python语言, ?q=5G网络, /2024年总结.
_MIXES_SCRIPTS = re.compile(
    r"(?<!en\.wikipedia\.org)/(?:wiki|item|zh-\w+|tags?|search)/"
    r"|[?&](?:[qs]|wd|query|search|\w*word|title)=|#|\D(?:19|20)\d\d年$"
)
# Whatever escaped one Chinese character would have escaped them all.
_ESCAPED_CHINESE = re.compile("%E[3-9]", re.IGNORECASE)


def web_addresses(text: str) -> list[tuple[int, int]]:
    """Their spans, in order. In a bare clone there are none, and the text stays plain."""
    if not _SCHEME.search(text):
        return []
    try:
        finder = _finder()
    except ImportError:
        return []
    spaced = _HOST_BEFORE_CHINESE.sub(r"\1 ", _ENDS_AN_ADDRESS.sub(" ", text))
    # The library refuses a host with an underscore, which browsers accept.
    spaced = re.sub("_(?=[a-zA-Z0-9])", "x", _PATH_BEFORE_CHINESE.sub(_parted, spaced))
    found: list[tuple[int, int]] = []
    # The library's own search would miss an address that follows a Chinese word.
    scheme = _SCHEME.search(spaced)
    while scheme:
        length = finder.test_schema_at(spaced, scheme[0], scheme.end())
        address = spaced[scheme.start() : scheme.end() + length]
        if length:
            found.append((scheme.start(), scheme.start() + len(address.rstrip(".,;:!?*"))))
        scheme = _SCHEME.search(spaced, scheme.end() + length)
    return found


def _parted(found: re.Match[str]) -> str:
    if not found["word"] or (_MIXES_SCRIPTS.search(found[0]) and not _ESCAPED_CHINESE.search(found[0])):
        return found[0]
    return found["ascii"] + " " * len(found["word"])


@cache
def _finder() -> "LinkifyIt":
    from linkify_it import LinkifyIt

    return LinkifyIt()
