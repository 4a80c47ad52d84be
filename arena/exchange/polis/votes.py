"""Counting votes.csv. Voters are told apart here, and nothing about any one of them leaves."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil

from arena.core.limits import VOTERS_PER_STEP
from arena.exchange.polis import numbers
from arena.exchange.polis.numbers import FIRST_MILLISECOND, LAST_MILLISECOND, identifier
from arena.exchange.problems import Problems
from arena.exchange.tables.rows import Header, Rows, cell, is_data, rows_of, shown, whole
from arena.features.importing.imported_debate import Statement, Step
from arena.messages import _

MOST_STEPS = 50
MOST_VOTES = 10_000_000
COLUMNS = ("commentid", "voterid", "vote")
_HOUR = 3_600_000
_YEAR_2001 = 10**12
# Where each value is counted.
_PLACES = {"1": 0, "-1": 1, "0": 2}


@dataclass(frozen=True)
class Count:
    """One comment's votes, as numbers of 1, -1 and 0. `cast` includes those that were replaced.

    `has_other_voters` says that someone other than its author voted.
    """

    latest: tuple[int, ...]
    cast: tuple[int, ...]
    steps: tuple[Step, ...]
    has_other_voters: bool


class _Column:
    """One comment's rows. Arrays hold two million of them in 26 MB."""

    def __init__(self) -> None:
        self.voters, self.times, self.places = array("i"), array("q"), array("b")


class Votes:
    """The counted votes. `by_row` are changes of mind that no time puts in order."""

    def __init__(self, header: Header, problems: Problems) -> None:
        self.counts: dict[str, Count] = {}
        self.on_unknown_comments = self.by_row = 0
        self._header, self._problems = header, problems
        self._columns: dict[str, _Column] = {}
        self._voters: dict[str, int] = {}
        self._clocks: set[str] = set()
        self._comment, self._voter, self._vote, self._time, self._date = map(
            header.find, (*COLUMNS, "timestamp", "datetime")
        )

    def read(self, pieces: Iterable[str], comments: Mapping[str, Statement]) -> None:
        self._columns = {comment: _Column() for comment in comments}
        self._keep(islice(rows_of(pieces, self._header, self._problems), 1, None))
        self._problems.refuse_any()
        for key, column in self._columns.items():
            if len(self._clocks) > 1:
                # Times of different kinds cannot be compared, so the order of the rows is all there is.
                column.times = array("q", bytes(8 * len(column.times)))
            # Where the author is not known, the first voter is taken for them.
            name = comments[key].author
            author = self._voters.get(name) if name else next(iter(column.voters), None)
            self.counts[key], unordered = _count(column, self._clocks <= {"exact"}, author)
            self.by_row += unordered

    def _keep(self, rows: Rows) -> None:
        """Rows just as Polis wrote them are kept without a call, since there may be millions."""
        columns, voters, width = self._columns, self._voters, len(self._header.names)
        comment, voter, vote = self._comment or 0, self._voter or 0, self._vote or 0
        # Without a timestamp, no row is usual.
        time = width if self._time is None else self._time
        for line, row in rows:
            try:
                column, who = columns[row[comment]], voters[row[voter]]
                place, at = _PLACES[row[vote]], int(row[time])
                is_usual = len(row) == width and 0 <= at < LAST_MILLISECOND
            except (LookupError, ValueError):
                is_usual = False
            if is_usual:
                column.voters.append(who)
                column.times.append(at if at >= FIRST_MILLISECOND else at * 1_000)
                column.places.append(place)
                self._clocks.add("exact")
            else:
                self._keep_odd(line, row)

    def _keep_odd(self, line: int, row: Sequence[str]) -> None:
        if not is_data(line, row, self._header, self._problems):
            return
        comment, voter = identifier(cell(row, self._comment)), identifier(cell(row, self._voter))
        place = _PLACES.get(str(whole(cell(row, self._vote))))
        if not comment or not voter:
            problem = _("This vote lacks its comment-id or voter-id. Fill it in, or delete the row.")
            self._problems.add(line, problem)
        elif place is None:
            value = shown(cell(row, self._vote))
            problem = _("“{value}” is not a vote. Make it 1, -1 or 0, or delete the row.", value=value)
            self._problems.add(line, problem)
        elif column := self._columns.get(comment):
            column.times.append(self._when(line, row))
            column.voters.append(self._voters.setdefault(voter, len(self._voters)))
            column.places.append(place)
        else:
            self.on_unknown_comments += 1

    def _when(self, line: int, row: Sequence[str]) -> int:
        stamp = cell(row, self._time)
        at, exact = numbers.milliseconds(stamp) or (None, False)
        if at is not None and exact:
            self._clocks.add("exact")
            return at
        if order := numbers.written_order(cell(row, self._date)) or numbers.written_order(stamp):
            self._clocks.add("written")
            return order
        if at is None and stamp.strip():
            problem = _(
                "“{value}” is not a time. Give seconds or milliseconds since 1970, or use the file as"
                " Polis wrote it.",
                value=shown(stamp),
            )
            self._problems.add(line, problem)
        self._clocks.add("none" if at is None else "rounded")
        return at or 0


def _in_causal_order(times: Sequence[int]) -> list[int]:
    return sorted(range(len(times)), key=times.__getitem__)


def _count(column: _Column, timed: bool, author: int | None) -> tuple[Count, int]:
    """Replay the votes in order of time, and of rows within one time."""
    voters, times, places = column.voters, column.times, column.places
    everyone = len(set(voters))
    stride = max(VOTERS_PER_STEP, ceil(everyone / MOST_STEPS))
    last_due = everyone - VOTERS_PER_STEP
    standing: dict[int, int] = {}
    unordered: set[int] = set()
    ballots, steps = [0, 0, 0], []
    row = -1
    for row in _in_causal_order(times):
        voter, place = voters[row], places[row]
        earlier = standing.get(voter)
        standing[voter] = row
        ballots[place] += 1
        if earlier is not None:
            ballots[places[earlier]] -= 1
            if times[earlier] != times[row]:
                unordered.discard(voter)
            elif places[earlier] != place:
                unordered.add(voter)
        elif len(standing) % stride == 0 and len(standing) <= last_due:
            steps.append(Step(times[row] - times[row] % _HOUR, tuple(ballots)))
    if everyone:
        steps.append(Step(times[row] - times[row] % _HOUR, tuple(ballots)))
    # A "time" of 0, 1, 2 orders the votes but dates none of them.
    dated = timed and min(times, default=0) >= _YEAR_2001
    cast = tuple(places.count(place) for place in _PLACES.values())
    has_others = bool(standing.keys() - {author})
    return Count(tuple(ballots), cast, tuple(steps) if dated else (), has_others), len(unordered)
