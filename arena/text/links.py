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
    rf"|[`«»“”„‘—…،؛؟।]|’(?!\w)|[,;!](?={_CHINESE})"
    # Emoji, and unseen marks that would make a link look like another.
    "|[\u2600-\u27bf\U0001f000-\U0001faff\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
# Chinese puts no space between a host's name and the next word.
_HOST_BEFORE_CHINESE = re.compile(rf"(://(?:[a-zA-Z0-9-]+\.)+[a-zA-Z0-9:]+){_CHINESE}")


def web_addresses(text: str) -> list[tuple[int, int]]:
    """Their spans, in order. In a bare clone there are none, and the text stays plain."""
    if not _SCHEME.search(text):
        return []
    try:
        finder = _finder()
    except ImportError:
        return []
    spaced = _HOST_BEFORE_CHINESE.sub(r"\1 ", _ENDS_AN_ADDRESS.sub(" ", text))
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


@cache
def _finder() -> "LinkifyIt":
    from linkify_it import LinkifyIt

    return LinkifyIt()
