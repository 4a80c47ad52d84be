"""The rows that leave storage. None carries an allocation number. Times are Unix milliseconds."""

import json
from typing import Any, NamedTuple

Data = dict[str, Any]


def data_from(stored: str) -> Data:
    return {} if stored == "{}" else dict(json.loads(stored))


class Maker(NamedTuple):
    """Who made something: an agent, or a named version of a machine."""

    agent: str | None = None
    machine: str | None = None


class Artifact(NamedTuple):
    """Anything with an id. It lives in a `scope`, hangs under a `parent`, and came from an `origin`."""

    id: str
    type: str
    scope: str
    parent: str | None
    origin: str | None
    agent: str | None
    machine: str | None
    data: Data


class Member(NamedTuple):
    """Just enough of an artifact to place it in a list."""

    id: str
    agent: str | None
    origin: str | None
    parent: str | None


class Siblings(NamedTuple):
    """The artifacts from one origin, as they were written, with when that was and the origin's words."""

    ids: list[str]
    at: int
    body: str | None


class Edge(NamedTuple):
    """The ends of a relation. Its maker and reason are on the artifact with the same id."""

    id: str
    kind: str
    source: str
    target: str


class Text(NamedTuple):
    """Words, kept apart from structure so that they can be erased. `body` is None once they are."""

    id: str
    owner: str
    body: str | None


class Revision(NamedTuple):
    id: str
    artifact: str
    text: str
    parents: tuple[str, ...]
    agent: str | None
    data: Data


class Mark(NamedTuple):
    """A statement about an artifact. A later one with the same aspect and key takes its place."""

    subject: str
    aspect: str
    key: str
    value: str
    agent: str | None
    machine: str | None
    data: Data


class Event(NamedTuple):
    """One action in the feed. Its id is the cursor from which to read on."""

    id: str
    scope: str
    action: str
    subject: str
    agent: str | None
    machine: str | None
    at: int
