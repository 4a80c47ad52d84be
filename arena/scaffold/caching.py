"""A reader that answers from a `RowCache`, and fills several of its tables with one query."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping
from operator import itemgetter
from typing import Any, TypeVar

from arena.lazy import lazy
from arena.scaffold import row_cache
from arena.scaffold.driver import Connection, Row
from arena.scaffold.reader import PER_MEMBER_ASPECTS, WITHOUT_PER_MEMBER, Reader
from arena.scaffold.records import Artifact, Edge, Mark, Member, Revision, Text, data_from
from arena.scaffold.row_cache import RowCache

T = TypeVar("T")

# Each table's source, the column that its key is looked up in, and its other columns.
_QUERIES = {
    "artifacts": (
        "artifacts a LEFT JOIN agents g ON g.id = a.agent",
        "a.id",
        "a.seq, a.type, a.scope, a.parent, a.origin, a.agent, a.machine, a.data, g.name",
    ),
    "members": ("artifacts", "id", "seq, type, agent, origin, parent"),
    "parent": ("artifacts", "type {among} AND parent", "seq, type, id, agent, origin, parent"),
    "origin": ("artifacts", "type {among} AND origin", "seq, type, id, agent, origin, parent"),
    "edges": ("relations", "id", "seq, id, kind, source, target"),
    "source": ("relations", "source", "seq, id, kind, source, target"),
    "target": ("relations", "target", "seq, id, kind, source, target"),
    "marks": ("marks", f"{WITHOUT_PER_MEMBER} AND subject", "seq, aspect, key, value, agent, machine, data"),
    "revisions": (
        "revisions r LEFT JOIN revision_parents p ON p.revision = r.id",
        "r.artifact",
        "r.seq, r.id, r.text, p.parent, r.agent, r.data",
    ),
    "texts of": ("texts", "owner", "seq, id, body"),
    "texts": ("texts", "id", "seq, owner, body"),
    "names": ("agents", "id", "seq, name"),
}
_WIDTH = 9
_SELECTS = {
    table: f"SELECT '{table}', {key.split()[-1]}, {columns}{', NULL' * (_WIDTH - 1 - columns.count(','))}"
    f" FROM {source} WHERE {key} {{among}}"
    for table, (source, key, columns) in _QUERIES.items()
}
_ROWS_FOR_A_WHOLE = 20
_OF_A_WHOLE = ("artifacts", "edges", "marks", "revisions", "texts of")


class CachingReader(Reader):
    """Rows about different things come in no particular order, except from `members`."""

    def __init__(self, connection: Connection, cache: RowCache) -> None:
        super().__init__(connection)
        self._stale_cache = cache

    @lazy
    def _cache(self) -> RowCache:
        self._stale_cache.catch_up(self._db)
        return self._stale_cache

    def prefetch(
        self,
        whole: Collection[str] = (),
        *,
        marked: Collection[str] = (),
        around: Collection[str] = (),
        children: tuple[str, ...] = (),
        derived: tuple[str, ...] = (),
    ) -> None:
        cache, surroundings = self._cache, (children, derived)
        whole, around = cache.missing("whole", whole), cache.missing(surroundings, around)
        if not (whole or around or marked):
            return
        if cache.rows + _ROWS_FOR_A_WHOLE * len(whole) + len(marked) > row_cache.MOST_ROWS:
            return
        wanted = {table: cache.missing(table, whole) for table in _OF_A_WHOLE}
        wanted["marks"] = cache.missing("marks", (*whole, *marked))
        wanted["members"] = cache.missing("members", marked)
        wanted |= {end: cache.missing(end, around) for end in ("source", "target")}
        wanted |= {"parent": around if children or derived else (), "origin": around if derived else ()}
        self._load(wanted, {"parent": children + derived, "origin": derived})
        cache.tables["whole"].update(dict.fromkeys(whole, ()))
        for known in (surroundings, (children, ())):
            cache.tables[known].update(dict.fromkeys(around, ()))

    def memoized(
        self, name: Hashable, ids: Collection[str], work: Callable[[list[str]], Mapping[str, T]]
    ) -> Mapping[str, T]:
        memos = self._cache.memos
        scopes = {id_: artifact.scope for id_, artifact in self.artifacts(ids).items()}
        if missing := [id_ for id_, scope in scopes.items() if (name, id_) not in memos[scope]]:
            found = work(missing)
            for id_ in missing:
                self._cache.memoize(scopes[id_], (name, id_), found[id_])
        return {id_: memos[scope][name, id_] for id_, scope in scopes.items()}

    def artifact(self, artifact: str) -> Artifact | None:
        return self.artifacts((artifact,)).get(artifact)

    def artifacts(self, ids: Collection[str]) -> dict[str, Artifact]:
        rows = self._cached("artifacts", ids)
        return super().artifacts(ids) if rows is None else {row.id: row for row in rows}

    def names(self, agents: Collection[str]) -> dict[str, str | None]:
        rows = self._cached("names", agents)
        return super().names(agents) if rows is None else dict(rows)

    def texts(self, ids: Collection[str]) -> dict[str, Text]:
        rows = self._cached("texts", ids)
        return super().texts(ids) if rows is None else {row.id: row for row in rows}

    def revisions(self, artifacts: Collection[str]) -> dict[str, list[Revision]]:
        if (rows := self._cached("revisions", artifacts)) is None:
            return super().revisions(artifacts)
        found: dict[str, list[Revision]] = defaultdict(list)
        for revision in rows:
            found[revision.artifact].append(revision)
        return found

    def latest_revision(self, artifact: str) -> str | None:
        return next((revision.id for revision in reversed(self.revisions([artifact])[artifact])), None)

    def marks(self, subjects: Collection[str], aspect: str | None = None) -> list[Mark]:
        rows = None if aspect in PER_MEMBER_ASPECTS else self._cached("marks", subjects)
        if rows is None:
            return super().marks(subjects, aspect)
        return [mark for mark in rows if mark.aspect == aspect] if aspect else rows

    def mark_value(self, subject: str, aspect: str, key: str = "") -> str | None:
        if aspect in PER_MEMBER_ASPECTS:
            return super().mark_value(subject, aspect, key)
        return next((mark.value for mark in self.marks([subject], aspect) if mark.key == key), None)

    def edges(
        self, *, ids: Collection[str] = (), sources: Collection[str] = (), targets: Collection[str] = ()
    ) -> list[Edge]:
        found: dict[int, Edge] = {}
        for table, keys in (("edges", ids), ("source", sources), ("target", targets)):
            if (rows := self._cached(table, keys) if keys else []) is None:
                return super().edges(ids=ids, sources=sources, targets=targets)
            found.update(rows)
        return list(found.values())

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
        match scope, agent, parents, origins, ids:
            case None, None, None, None, keys if keys is not None:
                rows = self._cached("members", keys)
                rows = rows and [row for row in rows if row[2] == type_]
            case None, None, keys, None, None if keys is not None:
                rows = self._cached("parent", keys, type_)
            case None, None, None, keys, None if keys is not None:
                rows = self._cached("origin", keys, type_)
            case _:
                rows = None
        if rows is None:
            return super().members(type_, scope=scope, agent=agent, parents=parents, origins=origins, ids=ids)
        rows.sort(key=itemgetter(0))
        return [row[1] for row in rows]

    def _last_event(self) -> tuple[str, int]:
        return self._cache.last_event

    def _cached(self, table: str, keys: Collection[str], type_: str = "") -> list[Any] | None:
        """The rows of these keys. None if some are missing and there is no room for them."""
        if not keys:
            return []
        cache, name = self._cache, (table, type_) if type_ else table
        known = cache.tables[name]
        if len(keys) == 1 and (rows := known.get(next(iter(keys)))) is not None:
            return list(rows)
        distinct = dict.fromkeys(keys)
        if not distinct.keys() <= known.keys():
            if cache.rows + len(keys) > row_cache.MOST_ROWS:
                return None
            self._load({table: cache.missing(name, distinct)}, {table: [type_]} if type_ else {})
        return [row for key in distinct for row in known.get(key, ())]

    def _load(self, wanted: Mapping[str, Collection[str]], types: Mapping[str, Collection[str]]) -> None:
        wanted = {table: keys for table, keys in wanted.items() if keys}
        if not wanted:
            return
        lists = [each for table, keys in wanted.items() for each in (types.get(table), keys) if each]
        sql = " UNION ALL ".join(_SELECTS[table] for table in wanted).replace("{among}", self._db.among)
        rows = self._db.run(sql, [self._db.many(each) for each in lists])
        tables = self._cache.tables
        for table, keys in wanted.items():
            # An id that names nothing yet could not be forgotten in these two once it does.
            if table not in ("names", "texts"):
                for name in [(table, type_) for type_ in types[table]] if table in types else [table]:
                    tables[name].update(dict.fromkeys(keys, ()))
        rows.sort(key=itemgetter(2))
        for row in rows:
            _STORE[row[0]](tables, row)
        self._cache.rows += len(rows) + sum(map(len, wanted.values()))


_Tables = dict[Hashable, dict[str, Any]]


def _append(table: dict[str, Any], key: str, row: object) -> None:
    if table[key]:
        table[key].append(row)
    else:
        table[key] = [row]


def _artifact(tables: _Tables, row: Row) -> None:
    _table, id_, seq, type_, scope, parent, origin, agent, machine, data, name = row
    tables["artifacts"][id_] = [Artifact(id_, type_, scope, parent, origin, agent, machine, data_from(data))]
    tables["members"][id_] = [(seq, Member(id_, agent, origin, parent), type_)]
    tables["names"][agent] = [(agent, name)]


def _member(tables: _Tables, row: Row) -> None:
    tables["members"][row[1]] = [(row[2], Member(row[1], *row[4:7]), row[3])]


def _listed_member(tables: _Tables, row: Row) -> None:
    member = Member._make(row[4:8])
    _append(tables[row[0], row[3]], row[1], (row[2], member))
    tables["members"][member.id] = [(row[2], member, row[3])]


def _edge(tables: _Tables, row: Row) -> None:
    numbered = row[2], Edge._make(row[3:7])
    _append(tables[row[0]], row[1], numbered)
    tables["edges"][row[3]] = [numbered]


def _mark(tables: _Tables, row: Row) -> None:
    _table, subject, _seq, aspect, key, value, agent, machine, data = row[:9]
    standing = [each for each in tables["marks"][subject] if each.aspect != aspect or each.key != key]
    tables["marks"][subject] = [*standing, Mark(subject, aspect, key, value, agent, machine, data_from(data))]


def _revision(tables: _Tables, row: Row) -> None:
    _table, artifact, _seq, id_, text, parent, agent, data = row[:8]
    history = tables["revisions"][artifact] = tables["revisions"][artifact] or []
    known = history.pop().parents if history and history[-1].id == id_ else ()
    parents = tuple(sorted((*known, parent))) if parent else ()
    history.append(Revision(id_, artifact, text, parents, agent, data_from(data)))


def _owned_text(tables: _Tables, row: Row) -> None:
    tables["texts"][row[3]] = [Text(row[3], row[1], row[4])]


def _text(tables: _Tables, row: Row) -> None:
    tables["texts"][row[1]] = [Text(row[1], row[3], row[4])]


def _name(tables: _Tables, row: Row) -> None:
    tables["names"][row[1]] = [(row[1], row[3])]


_STORE: dict[str, Callable[[_Tables, Row], None]] = {
    "artifacts": _artifact,
    "members": _member,
    "parent": _listed_member,
    "origin": _listed_member,
    **dict.fromkeys(("edges", "source", "target"), _edge),
    "marks": _mark,
    "revisions": _revision,
    "texts of": _owned_text,
    "texts": _text,
    "names": _name,
}
