"""A reader that asks for no row twice. Readers who see exactly the same record share what they have read."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

from arena.scaffold.driver import Connection
from arena.scaffold.reader import Reader
from arena.scaffold.records import Artifact, Edge, Mark, Member, Revision, Text

T = TypeVar("T")

# About 20 MB. Past it, the next reader starts afresh.
_MOST_ROWS = 60_000
# A reading of a whole debate would only push out what pages need.
_MOST_KEYS = 500
_MEMBERS = "SELECT seq, type, id, agent, origin, parent FROM artifacts WHERE "


class _Rows:
    """Threads share this freely: whoever adds a row adds the same one."""

    def __init__(self, pin: str) -> None:
        self.pin = pin
        self.count = 0
        self.tables: dict[Hashable, dict[str, list[Any]]] = {}


class Memory:
    """Every change to the record comes with an event, so a new pin is all that it takes to forget."""

    def __init__(self) -> None:
        self._rows = _Rows("")

    def of(self, pin: str) -> _Rows:
        rows = self._rows
        if rows.pin != pin or rows.count > _MOST_ROWS:
            rows = self._rows = _Rows(pin)
        return rows


class CachingReader(Reader):
    """Rows about different things come in no particular order, except from `members`."""

    def __init__(self, connection: Connection, memory: Memory) -> None:
        super().__init__(connection)
        self._memory = memory

    @cached_property
    def _rows(self) -> _Rows:
        return self._memory.of(super().pin())

    def pin(self) -> str:
        return self._rows.pin

    def artifact(self, artifact: str) -> Artifact | None:
        return self.artifacts([artifact]).get(artifact)

    def artifacts(self, ids: Collection[str]) -> dict[str, Artifact]:
        read = super().artifacts
        return {row.id: row for row in self._recall("artifacts", ids, lambda some: read(some).items())}

    def texts(self, ids: Collection[str]) -> dict[str, Text]:
        read = super().texts
        return {row.id: row for row in self._recall("texts", ids, lambda some: read(some).items())}

    def revisions(self, artifacts: Collection[str]) -> dict[str, list[Revision]]:
        def read(some: Collection[str]) -> Iterable[tuple[str, Revision]]:
            return ((row.artifact, row) for row in self._revisions("r.artifact", some))

        found: dict[str, list[Revision]] = defaultdict(list)
        for revision in self._recall("revisions", artifacts, read):
            found[revision.artifact].append(revision)
        return found

    def marks(self, subjects: Collection[str], aspect: str | None = None) -> list[Mark]:
        whole, read = self._rows.tables.get(("marks", None), {}) if subjects else {}, super().marks
        if aspect and all(subject in whole for subject in subjects):
            return [
                mark
                for subject in dict.fromkeys(subjects)
                for mark in whole[subject]
                if mark.aspect == aspect
            ]
        return self._recall(
            ("marks", aspect), subjects, lambda some: ((m.subject, m) for m in read(some, aspect))
        )

    def mark_value(self, subject: str, aspect: str, key: str = "") -> str | None:
        read = super().mark_value
        if key:
            return read(subject, aspect, key)
        return self._recall(("value", aspect), [subject], lambda _one: [(subject, read(subject, aspect))])[0]

    def edges(
        self, *, ids: Collection[str] = (), sources: Collection[str] = (), targets: Collection[str] = ()
    ) -> list[Edge]:
        read = super().edges
        found = chain(
            self._recall("edges", ids, lambda some: ((edge.id, edge) for edge in read(ids=some))),
            self._recall("from", sources, lambda some: ((edge.source, edge) for edge in read(sources=some))),
            self._recall("to", targets, lambda some: ((edge.target, edge) for edge in read(targets=some))),
        )
        return list(dict.fromkeys(found))

    def members(
        self,
        type_: str,
        *,
        scope: str | None = None,
        agent: str | None = None,
        parents: Collection[str] | None = None,
        origins: Collection[str] | None = None,
        ids: Collection[str] | None = None,
    ) -> list[Member]:
        given = [(at, keys) for at, keys in enumerate((ids, None, origins, parents)) if keys is not None]
        if len(given) != 1 or scope is not None or agent is not None:
            return super().members(type_, scope=scope, agent=agent, parents=parents, origins=origins, ids=ids)
        ((field, keys),) = given
        # An id has one type, so what was read of it answers for every type.
        test, typed = ("", ()) if ids is not None else (" AND type = ?", (type_,))

        def read(some: Collection[str]) -> Iterable[tuple[str, tuple[int, str, Member]]]:
            rows = self._among(f"{_MEMBERS}{Member._fields[field]} {{among}}{test}", some, *typed)
            return ((row[2 + field], (row[0], row[1], Member._make(row[2:]))) for row in rows)

        rows = sorted(self._recall(("members", field, *typed), keys, read))
        return [member for _seq, its_type, member in rows if its_type == type_]

    def _recall(
        self,
        table: Hashable,
        keys: Collection[str],
        read: Callable[[Collection[str]], Iterable[tuple[str, T]]],
    ) -> list[T]:
        """`read` gives each row that it finds for some keys, with its key."""
        if not keys:
            return []
        if len(keys) > _MOST_KEYS or self._rows.count > _MOST_ROWS:
            return [row for _key, row in read(keys)]
        known = self._rows.tables.setdefault(table, {})
        if missing := {key: list[T]() for key in keys if key not in known}:
            for key, row in read(missing):
                missing[key].append(row)
            self._rows.count += len(missing) + sum(map(len, missing.values()))
            known.update(missing)
        return [row for key in dict.fromkeys(keys) for row in known[key]]
