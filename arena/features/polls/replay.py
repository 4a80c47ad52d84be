"""Replaying a poll's ballots from its checkpoint. A voter's latest ballot is the one that counts.

A checkpoint stands at the end of a step, so it serves the exact count and the stepped one alike. It names
no voter, and no voter's identity leaves here.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple

from arena.core.limits import VOTERS_PER_STEP
from arena.core.vocabulary import Thing
from arena.scaffold import Reader, Store
from arena.scaffold.ballots import BallotLog, Change, drop_checkpoints

BY_BALLOT, BY_STEP = "by ballot", "by step"

# With the newest, a course has at most one point more.
_MOST_POINTS = 511
# Fewer ballots than this are quicker to read again than to write down.
_WORTH_KEEPING = 48
_MOST_IN_PASSING = 4_000


@dataclass
class Tally:
    """`versions` is how many versions of the arguments the counted ballots were cast under."""

    ballots: Counter[str] = field(default_factory=Counter)
    versions: int = 0
    results_visible: int = 0
    voted_before: int = 0

    @property
    def argument_versions(self) -> Counter[int]:
        return Counter(range(self.versions))


class Point(NamedTuple):
    """The count after the ballot or step with this `number`. `ballots` follows the options met so far."""

    number: int
    cast: int
    at: int
    ballots: list[int]


class Replay:
    """It starts at the last full step that nothing can regroup. `finish` takes it to the last ballot."""

    def __init__(self, tx: Reader, poll: str, wording: str, *, at_most: int | None = None) -> None:
        self._ledger = BallotLog(tx, poll, wording)
        head = self._ledger.head
        self._ballots: Counter[str] = Counter(head.get("ballots", {}))
        self._cast, self._at, self.steps = head.get("place", (0, 0, 0))
        self._versions, self._visible, self._before = head.get("conditions", (0, 0, 0))
        self._by_version: Counter[str] = Counter()
        self._new_points: dict[str, list[Point]] = {BY_BALLOT: [], BY_STEP: []}

        self._changes = islice(self._ledger.each_change(), at_most)
        self._rest: list[Change] = []
        start, last = self._cast, None
        for step, is_full in _steps(self._changes):
            if not (is_full and step[-1].settled):
                self._rest = step
                break
            self._take(step, is_full)
            last = step[-1]
        if last and self._cast >= start + _WORTH_KEEPING:
            self._keep(last)

    def finish(self) -> None:
        for step, is_full in _steps([*self._rest, *self._changes]):
            self._take(step, is_full)
        self._rest = []

    def tally(self) -> Tally:
        return Tally(self._ballots.copy(), self._recount_versions()[0], self._visible, self._before)

    def course(self, by: str) -> list[tuple[int, int, Counter[str]]]:
        """Evenly spaced counts up to the present, each with how many ballots had been cast and when."""
        made = self._made(by)
        points = [point for point in self._points(by) if point.number != made - 1]
        return [
            (point.cast, point.at, Counter(dict(zip(self._ballots, point.ballots, strict=False))))
            for point in ([*points, self._point(made - 1)] if made else [])
        ]

    def _take(self, step: list[Change], is_full: bool) -> None:
        for change in step:
            for entry, times in ((change.replaced, -1), (change.entry, 1)):
                if entry:
                    option, conditions = entry
                    # A reaction's option is its claim, and its answer is beside its conditions.
                    self._ballots[conditions.get("answer", option)] += times
                    self._by_version[conditions["arguments"]] += times
                    self._visible += times * conditions["results_visible"]
                    self._before += times * conditions["voted_before"]
            # A clock that was set back must not make the line run backwards.
            self._cast, self._at = self._cast + 1, max(self._at, change.at)
            self._note(BY_BALLOT, self._cast)
        if is_full:
            self.steps += 1
            self._note(BY_STEP, self.steps)

    def _note(self, by: str, made: int) -> None:
        if (made - 1) % _spacing(made) == 0:
            self._new_points[by].append(self._point(made - 1))

    def _point(self, number: int) -> Point:
        return Point(number, self._cast, self._at, list(self._ballots.values()))

    def _made(self, by: str) -> int:
        return int(self._cast if by == BY_BALLOT else self.steps)

    def _points(self, by: str) -> list[Point]:
        kept, spacing = map(Point._make, self._ledger.parts([by]).get(by, [])), _spacing(self._made(by))
        return [point for point in (*kept, *self._new_points[by]) if point.number % spacing == 0]

    def _recount_versions(self) -> tuple[int, dict[str, int]]:
        """How many versions have a ballot, and the ballots under each that has changed."""
        changed = {version: by for version, by in self._by_version.items() if by}
        kept = self._ledger.parts(changed)
        now = {version: kept.get(version, 0) + by for version, by in changed.items()}
        return self._versions + sum(map(bool, now.values())) - sum(map(bool, kept.values())), now

    def _keep(self, last: Change) -> None:
        versions, by_version = self._recount_versions()
        head = {
            "ballots": self._ballots,
            "place": (self._cast, self._at, self.steps),
            "conditions": (versions, self._visible, self._before),
        }
        courses = {by: self._points(by) for by, new in self._new_points.items() if new}
        self._ledger.move_on(last, head, {**by_version, **courses})


def _steps(changes: Iterable[Change]) -> Iterator[tuple[list[Change], bool]]:
    """The ballots in runs by so many different people, and whether each is full. Only the last may not be."""
    step: list[Change] = []
    voters: set[str] = set()
    for change in changes:
        step.append(change)
        voters.add(change.agent)
        if len(voters) == VOTERS_PER_STEP:
            yield step, True
            step, voters = [], set()
    if step:
        yield step, False


def _spacing(points: int) -> int:
    """The least power of two that leaves no more than the most points."""
    return 1 << (max(points - 1, 0) // _MOST_POINTS).bit_length()


def catch_up(store: Store, poll: str, wording: str) -> None:
    """Voters do this in passing, or a poll that nobody reads would keep its first reader waiting."""
    store.read(partial(Replay, poll=poll, wording=wording, at_most=_MOST_IN_PASSING))


def rebuild_checkpoints(store: Store) -> None:
    """From the record alone, a poll at a time. Those of reactions are made again when they are read."""
    for debate in store.read(lambda tx: tx.members(Thing.DEBATE)):
        store.write(partial(drop_checkpoints, poll=debate.id))
    revisions = store.read(lambda tx: tx.revisions([poll.id for poll in tx.members(Thing.POLL)]))
    for poll, wordings in revisions.items():
        store.write(partial(drop_checkpoints, poll=poll))
        for wording in wordings:
            store.read(partial(Replay, poll=poll, wording=wording.id))
