"""The public record of a debate and its subtopics, outside any store: what an archive holds.

An `id` names one thing within the record, and `by` is a person's.
docs/reference/archive.md describes each field.
"""

from dataclasses import dataclass
from enum import StrEnum

from arena.core.vocabulary import Description, Examined, Kind, Link, NoteKind, Sampling


class Withheld(StrEnum):
    CONCEALED = "concealed"
    ERASED = "erased"


class Overruled(StrEnum):
    REJECTED = "rejected"
    CHANGED = "changed"


class Decision(StrEnum):
    TAKEN = "taken"
    DECLINED = "declined"


class Answer(StrEnum):
    """An option in Arena's own words, which each reader gets in their language."""

    AGREE = "agree"
    DISAGREE = "disagree"
    PASS = "pass"
    NONE_OF_THESE = "none_of_these"


@dataclass(frozen=True)
class Person:
    id: str
    name: str | None


@dataclass(frozen=True)
class Passage:
    """Someone's words. Only on the way in can there be both: words that are to arrive concealed."""

    text: str | None
    withheld: Withheld | None = None


@dataclass(frozen=True)
class Wording:
    """`quotes` is the wording of a claim or relation whose words these are. `at` is Unix seconds."""

    id: str
    words: Passage
    by: str
    at: int | None = None
    parents: tuple[str, ...] = ()
    quotes: str | None = None
    proposal: str | None = None


@dataclass(frozen=True)
class Post:
    id: str
    by: str
    words: Passage
    secretary: str


@dataclass(frozen=True)
class Proposal:
    id: str
    by: str
    words: Passage
    base: str
    decision: Decision | None = None


@dataclass(frozen=True)
class Described:
    name: Description
    words: Passage


@dataclass(frozen=True)
class Examination:
    id: str
    by: str
    status: Examined
    wordings: tuple[str, ...]
    described_since: bool = False
    note: Passage | None = None


@dataclass(frozen=True)
class Reacted:
    """One count of the reactions to a wording. `ballots` are those that agree, pass and disagree."""

    wording: str
    ballots: tuple[int, ...]


@dataclass(frozen=True)
class Occurrence:
    wording: str
    span: tuple[int, ...]


@dataclass(frozen=True)
class Theme:
    """Made `by` a person, or suggested by a `machine`, which names it by `phrases` of people's words."""

    id: str
    name: Passage
    by: str | None = None
    machine: str | None = None
    phrases: tuple[tuple[Occurrence, ...], ...] = ()


@dataclass(frozen=True)
class Filed:
    """A claim's `theme`, or None where a person chose none. Others are filed by the `example` ones."""

    theme: str | None
    machine: str | None = None
    example: bool = False


@dataclass(frozen=True)
class Claim:
    """`seen` are the wordings of what it replies to that its author saw. `side` indexes the debate's."""

    id: str
    by: str
    wordings: tuple[Wording, ...]
    kind: Kind
    kind_by_machine: str | None = None
    position: bool = False
    no_longer_held: bool = False
    reply_to: str | None = None
    seen: tuple[str, ...] = ()
    unrelated: bool = False
    post: str | None = None
    span: tuple[int, ...] = ()
    label: Passage | None = None
    proposals: tuple[Proposal, ...] = ()
    descriptions: tuple[Described, ...] = ()
    examinations: tuple[Examination, ...] = ()
    side: int | None = None
    reactions: tuple[Reacted, ...] = ()
    filed: Filed | None = None
    note_kind: NoteKind | None = None


@dataclass(frozen=True)
class Overruling:
    state: Overruled
    by: str
    successor: str | None = None


@dataclass(frozen=True)
class Relation:
    """Made `by` a person or by a `machine`. `cues` are the connectives' spans within the reason."""

    id: str
    kind: Link
    source: str
    target: str
    by: str | None = None
    machine: str | None = None
    source_wordings: tuple[str, ...] = ()
    target_wordings: tuple[str, ...] = ()
    reason: Wording | None = None
    cues: tuple[tuple[int, ...], ...] = ()
    jointly: str | None = None
    overruled: Overruling | None = None


@dataclass(frozen=True)
class Option:
    """Either an `answer`, or `words` offered `by` someone, which may be the wording that it `quotes`."""

    id: str
    answer: Answer | None = None
    words: Passage | None = None
    by: str | None = None
    quotes: str | None = None


@dataclass(frozen=True)
class Share:
    """The ballots cast under one set of conditions. None means unknown, or of more than one kind."""

    ballots: tuple[int, ...]
    results_visible: bool | None = None
    voted_before: bool | None = None


@dataclass(frozen=True)
class Moment:
    """The count once so many ballots had been `cast`, in the hour that starts `at` Unix seconds."""

    cast: int
    at: int
    ballots: tuple[int, ...]


@dataclass(frozen=True)
class Result:
    """Every list of ballots follows the options. A condition of None is unknown."""

    ballots: tuple[int, ...]
    argument_versions: int | None = None
    results_visible: int | None = None
    voted_before: int | None = None
    by_conditions: tuple[Share, ...] = ()
    over_time: tuple[Moment, ...] = ()


@dataclass(frozen=True)
class NamedBallot:
    id: str
    by: str
    option: str
    reason: Passage | None = None


@dataclass(frozen=True)
class Round:
    """One wording of a poll, asked under one wording of the debate's question."""

    question: Wording
    debate_wording: str
    options: tuple[Option, ...]
    result: Result | None = None
    named_ballots: tuple[NamedBallot, ...] = ()


@dataclass(frozen=True)
class Poll:
    """One that is not `closed` has no results. It `repeats` the poll that it asked again."""

    id: str
    by: str
    closed: bool
    rounds: tuple[Round, ...]
    sampling: Sampling | None = None
    scale: bool = False
    named: bool = False
    repeats: str | None = None


@dataclass(frozen=True)
class Debate:
    """A subtopic names the `dispute` that it came from: a claim or relation of an earlier debate.

    `votes_held` is how many of Polis's agrees and disagrees were imported, of how many, if not all.
    `notes` are the claims that are hosts' notes, as they were written.
    """

    id: str
    by: str
    wordings: tuple[Wording, ...]
    briefing: Passage | None = None
    closed: bool = False
    dispute: str | None = None
    posts: tuple[Post, ...] = ()
    claims: tuple[Claim, ...] = ()
    relations: tuple[Relation, ...] = ()
    polls: tuple[Poll, ...] = ()
    sides: tuple[Passage, ...] = ()
    votes_held: tuple[int, ...] = ()
    themes: tuple[Theme, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Brought:
    """The people and things that had themselves been imported, from one kind of source."""

    source: str
    ids: tuple[str, ...]


@dataclass(frozen=True)
class Record:
    """The outermost debate comes first."""

    people: tuple[Person, ...]
    debates: tuple[Debate, ...]
    imported: tuple[Brought, ...] = ()


def size_of(record: Record) -> int:
    """How many wordings, relations and other things there are to store."""
    return sum(
        len(debate.wordings)
        + len(debate.posts)
        + len(debate.relations)
        + sum(len(claim.wordings) + len(claim.proposals) + len(claim.examinations) for claim in debate.claims)
        + sum(len(each.options) + len(each.named_ballots) for poll in debate.polls for each in poll.rounds)
        for debate in record.debates
    )
