"""Building HTML in which text is always escaped, unless it is markup that was built here."""

import re
from collections.abc import Iterable
from html import escape

# HTML has no way to write these, and on a terminal they would be commands.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_UNSEEN = re.compile("[\r\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


class Markup(str):
    __slots__ = ()


Content = str | None | Iterable["Content"]


def tag(name: str, /, *content: Content, **attributes: object) -> Markup:
    """`class_` is "class", and `aria_label` is "aria-label". None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(str(value), quote=True)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{joined(content)}</{name}>")


def div(class_: str, *content: Content, **attributes: object) -> Markup:
    return tag("div", content, class_=class_, **attributes)


def joined(content: Content) -> Markup:
    if isinstance(content, Markup):
        return content
    if content is None or isinstance(content, str):
        return Markup(_escaped(content or "", quote=False))
    return Markup("".join(map(joined, content)))


def _escaped(text: str, *, quote: bool) -> str:
    shown = _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], escape(text, quote))
    return _UNSEEN.sub(lambda found: f"&#{ord(found[0])};", shown.replace("\r\n", "\n"))
