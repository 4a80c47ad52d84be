"""A host's Markdown as HTML. It passes on no raw HTML, loads no image, and links only to the web and mail."""

from functools import cache
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_SCHEMES = ("http://", "https://", "mailto:")
# A page's own headings come first.
_HEADINGS = {"h1": "h2", "h2": "h3", "h3": "h4", "h4": "h4", "h5": "h4", "h6": "h4"}


def as_html(text: str) -> str:
    """In a bare clone, the text stays plain."""
    try:
        parser = _parser()
    except ImportError:
        return "<p>{}</p>".format(escape(text).replace("\n", "<br>"))
    tokens = parser.parse(text)
    for token in tokens:
        token.tag = _HEADINGS.get(token.tag, token.tag)
        for link in (child for child in token.children or () if child.type == "link_open"):
            link.attrs |= {"rel": "noopener noreferrer nofollow ugc", "target": "_blank"}
    return str(parser.renderer.render(tokens, parser.options, {}))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")
    vars(parser)["validateLink"] = lambda address: address.lower().startswith(_SCHEMES)
    return parser
