"""A debate in transit: what every importer reads a file into, and most exporters write one from.

A `key` names a statement or a relation within one debate. Keys are never shown and never stored.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from arena.core.vocabulary import Kind, Link


@dataclass(frozen=True)
class Statement:
    """`parent` is the statement or relation that it is shown under; parents form no cycle.

    `author` is a name or number in the source, `label` the source's own title for the statement.
    """

    key: str
    text: str
    parent: str | None = None
    author: str | None = None
    label: str | None = None
    kind: Kind = Kind.CLAIM
    position: bool = False
    concealed: bool = False
    no_longer_held: bool = False


@dataclass(frozen=True)
class ImportedRelation:
    """A relation. The end that is answered may be another relation, but relations form no cycle.

    Relations with the same `jointly` are premises that only work together.
    """

    key: str
    source: str
    kind: Link
    target: str
    jointly: str | None = None


class Step(NamedTuple):
    """The count at one time, in Unix milliseconds. `ballots` follows the options."""

    at: int
    ballots: tuple[int, ...]


@dataclass(frozen=True)
class Responses:
    """A closed poll on one statement: each voter's latest answer, counted. `steps` lead up to it."""

    statement: str
    agree: int
    disagree: int
    passed: int
    steps: tuple[Step, ...] = ()


@dataclass
class ImportedDebate:
    """`question` is None where the file has none. `skipped` says, for people, what was left out."""

    question: str | None = None
    briefing: str | None = None
    statements: list[Statement] = field(default_factory=list)
    relations: list[ImportedRelation] = field(default_factory=list)
    responses: list[Responses] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    votes_held: tuple[int, ...] = ()
    # The name of each statement's theme, by its key.
    themes: dict[str, str] = field(default_factory=dict)
