"""What a reader is shown, in a form that two visits can be compared in."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from arena.audit.findings import Examination
from arena.audit.web.client import Client, Received, route_of
from arena.audit.web.markup import Element
from arena.messages import N_

COMPARED = N_("pages and replies compared")

Shown = dict[str, str]

# Each form carries a fresh key, so that sending it twice writes once.
_FRESH_KEY = re.compile(r'<input\b[^>]*\bname="once"[^>]*>')


def as_sent(received: Received) -> str:
    return f"{received.status} {_FRESH_KEY.sub('', received.body)}"


def shown(reader: Client, addresses: Iterable[str], form: Callable[[Received], str] = as_sent) -> Shown:
    return {address: form(reader.get(address)) for address in addresses}


def expect_same(seen: Examination, before: Shown, after: Shown, otherwise: str, when: str) -> None:
    for address, now in after.items():
        seen.expect(COMPARED, now == before[address], otherwise, f"{route_of(address)}: {when}")


def outline_of(element: Element, leave_out: Callable[[Element], bool] = lambda _element: False) -> Any:
    """An element as plain lists: its tag, its attributes and its content."""
    if leave_out(element) or element["name"] == "once":
        return ""
    content = [
        " ".join(each.split()) if isinstance(each, str) else outline_of(each, leave_out)
        for each in element.content
    ]
    return {"tag": element.tag, "attributes": element.attributes, "content": list(filter(None, content))}


def without_numbers(value: Any) -> str:
    """Ids keep their digits, so a change of order still shows."""
    return re.sub(r"\b\d+\b", "#", json.dumps(value, ensure_ascii=False))
