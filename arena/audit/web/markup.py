"""A page as a tree of elements, and its forms as a browser would send them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

_VOID = "area base br col embed hr img input link meta source track wbr".split()


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str]
    parent: "Element | None" = None
    content: "list[Element | str]" = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        return self.attributes.get(name, "")

    @property
    def children(self) -> "list[Element]":
        return [each for each in self.content if isinstance(each, Element)]

    @property
    def own_texts(self) -> list[str]:
        return [each.strip() for each in self.content if isinstance(each, str) and each.strip()]

    @property
    def text(self) -> str:
        return "".join(each if isinstance(each, str) else each.text for each in self.content)

    def walk(self) -> "Iterator[Element]":
        yield self
        for child in self.children:
            yield from child.walk()

    def tagged(self, *tags: str) -> "list[Element]":
        return [each for each in self.walk() if each.tag in tags]

    def having(self, attribute: str) -> "list[Element]":
        return [each for each in self.walk() if attribute in each.attributes]

    def lineage(self) -> "list[Element]":
        return [*(self.parent.lineage() if self.parent else ()), self]


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.root = self._open = Element("", {})

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, {name: value or "" for name, value in attrs}, self._open)
        self._open.content.append(element)
        if tag not in _VOID:
            self._open = element

    def handle_endtag(self, tag: str) -> None:
        for element in reversed(self._open.lineage()):
            if element.tag == tag and element.parent:
                self._open = element.parent
                return

    def handle_data(self, data: str) -> None:
        self._open.content.append(data)

    def handle_comment(self, data: str) -> None:
        # Nobody sees a comment, but anybody can read it.
        self._open.content.append(Element("!", {"comment": data}, self._open))


def parse(html: str) -> Element:
    builder = _Builder()
    builder.feed(html)
    builder.close()
    return builder.root


def untouched(form: Element) -> dict[str, str]:
    """What a browser sends when Enter is pressed in a form that nobody has changed."""
    sent = {}
    for control in form.tagged("input", "textarea", "select"):
        if control.tag == "select":
            options = control.having("selected") or control.tagged("option")
            sent[control["name"]] = options[0]["value"] if options else ""
        elif control.tag == "textarea":
            sent[control["name"]] = control.text.removeprefix("\n")
        elif control["type"] not in ("radio", "checkbox") or "checked" in control.attributes:
            sent[control["name"]] = control["value"]
    pressed = next((each for each in form.tagged("button") if each["type"] in ("", "submit")), None)
    if pressed and "disabled" not in pressed.attributes:
        sent[pressed["name"]] = pressed["value"]
    return {name: value for name, value in sent.items() if name}


def offers(form: Element, name: str, value: str) -> bool:
    """Whether a person could give this answer with the form's own controls."""
    for control in form.having("name"):
        if control["name"] != name or "disabled" in control.attributes:
            continue
        if control.tag == "select":
            return any(option["value"] == value for option in control.tagged("option"))
        is_fixed = control.tag == "button" or control["type"] in ("radio", "checkbox", "hidden")
        if not is_fixed or control["value"] == value:
            return True
    return False
