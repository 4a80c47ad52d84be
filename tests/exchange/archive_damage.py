"""Damaged archives, and what must hold for each: a refusal, or a debate that every view can show."""

import json

from arena import Arena
from arena.errors import InvalidInput
from arena.exchange.exporting import FILE_TYPES
from tests.helpers import every_view

_JUNK = [
    None,
    True,
    False,
    0,
    1,
    -1,
    10**11,
    10**30,
    1.5,
    "",
    " ",
    "\0",
    "\ud800",
    "\x1f",
    "x" * 30_000,
    [],
    {},
]
_JUNK += ["concealed", "erased", "taken", "assumes", "none_of_these", "agree", "evidence", {"text": "Hi"}]


def _places(document):
    found, waiting = [], [document]
    while waiting:
        holder = waiting.pop()
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            found.append((holder, key))
            if isinstance(holder[key], dict | list):
                waiting.append(holder[key])
    return found


def damaged(text, random):
    """Mostly by putting one part's value in the place of another, which gets past the type checks."""
    if random.random() < 0.1:
        at = random.randrange(len(text))
        return text[:at] + random.choice(["", "[" * 5_000, '"', "\\"]) + text[at + random.randrange(40) :]
    document = json.loads(text)
    places = _places(document)
    for _change in range(random.choice([1, 1, 2, 4])):
        holder, key = random.choice(places)
        if key not in (holder if isinstance(holder, dict) else range(len(holder))):
            continue
        same_field = [h[k] for h, k in places if k == key and isinstance(h, dict) and k in h]
        names = [h["id"] for h, k in places if k == "id" and k in h]
        how = random.random()
        if how < 0.15:
            del holder[key]
        elif how < 0.25 and isinstance(holder, list):
            holder.insert(random.randrange(len(holder)), json.loads(json.dumps(holder[key])))
        else:
            choices = _JUNK if how < 0.45 else names if how < 0.6 else same_field or names
            holder[key] = json.loads(json.dumps(random.choice(choices)))
    return json.dumps(document, indent=1)


def is_accepted(path):
    with Arena(":memory:") as arena:
        importer = arena.participant("Imogen")
        try:
            debate = importer.import_debate(path, format="archive").id
        except InvalidInput:
            assert importer.debates().debates == []
            return False
        every_view(importer)
        exports = {format_: importer.export_debate(debate, format_).encode() for format_ in FILE_TYPES}
        path.write_bytes(exports["archive"])
        importer.import_debate(path, again=True)
        return True
