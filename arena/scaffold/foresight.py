"""One query in place of the dozen that come before an entry is added to a ledger."""

from collections.abc import Sequence
from functools import cache

from arena.scaffold.reader import Reader, artifact_from
from arena.scaffold.records import Artifact, Mark

_COLUMNS = "{0}.id, {0}.type, {0}.scope, {0}.parent, {0}.origin, {0}.agent, {0}.machine, {0}e.at, {0}.data"
_WIDTH = 9


class Foresight(Reader):
    """Reads ahead around a `value`, whose parent is a `book`, for one agent. Anything else is read as usual.

    `of_book` and `of_scope` are marks, as (aspect, key). What is written afterwards may not show here.
    """

    def __init__(
        self,
        tx: Reader,
        value: str,
        poll: str,
        agent: str,
        *,
        of_book: Sequence[tuple[str, str]],
        of_scope: Sequence[tuple[str, str]],
        keyed: str,
        unless_like: str,
    ) -> None:
        super().__init__(tx._db)
        marks = [part for mark in (*of_book, *of_scope) for part in mark]
        rows = self._db.run(
            _query(len(of_book), len(of_scope)),
            (unless_like, agent, agent, agent, keyed, *marks, value, poll),
        )
        self._artifacts: dict[str, Artifact] = {}
        self._texts: dict[tuple[str, ...], str | None] = {}
        self._pages: dict[tuple[str, str], set[str]] = {}
        self._unmarked: set[tuple[str, str]] = set()
        for row in rows:
            found, scope = artifact_from(row[:_WIDTH]), artifact_from(row[_WIDTH : 2 * _WIDTH])
            revision, event, first_page, last_page, is_keyed, *values = row[2 * _WIDTH :]
            asked = [(poll, *mark) for mark in of_book] + [(scope.id, *mark) for mark in of_scope]
            self._artifacts = {found.id: found, scope.id: scope}
            self._texts = {(poll,): revision, (scope.id, unless_like): event}
            self._texts.update(zip(asked, values, strict=True))
            if first_page == last_page:
                self._pages[poll, agent] = {first_page} - {None}
            if not is_keyed:
                self._unmarked.add((agent, keyed))

    def artifact(self, artifact: str) -> Artifact | None:
        return self._artifacts.get(artifact) or super().artifact(artifact)

    def latest_revision(self, artifact: str) -> str | None:
        return self._texts.get((artifact,)) or super().latest_revision(artifact)

    def latest_event(self, scope: str, *, unless_like: str = "") -> str | None:
        return self._texts.get((scope, unless_like)) or super().latest_event(scope, unless_like=unless_like)

    def mark_value(self, subject: str, aspect: str, key: str = "") -> str | None:
        mark = (subject, aspect, key)
        return self._texts[mark] if mark in self._texts else super().mark_value(*mark)

    def marks_keyed(self, key: str, aspect: str) -> list[Mark]:
        return [] if (key, aspect) in self._unmarked else super().marks_keyed(key, aspect)

    def wordings_voted_on(self, poll: str, agent: str) -> set[str]:
        return (
            self._pages[poll, agent]
            if (poll, agent) in self._pages
            else super().wordings_voted_on(poll, agent)
        )


@cache
def _query(of_book: int, of_scope: int) -> str:
    last = "ORDER BY seq DESC LIMIT 1"
    signed = "SELECT page FROM entries WHERE book = v.parent AND agent = ? ORDER BY page"
    answers = [
        f"SELECT id FROM revisions WHERE artifact = v.parent {last}",
        f"SELECT id FROM events WHERE scope = v.scope AND action NOT LIKE ? {last}",
        f"{signed} LIMIT 1",
        f"{signed} DESC LIMIT 1",
        "SELECT 1 FROM marks WHERE key = ? AND key <> '' AND aspect = ? LIMIT 1",
        *(
            f"SELECT value FROM marks WHERE subject = v.{subject} AND aspect = ? AND key = ? {last}"
            for subject in ["parent"] * of_book + ["scope"] * of_scope
        ),
    ]
    return (
        f"SELECT {_COLUMNS.format('v')}, {_COLUMNS.format('s')}, ({'), ('.join(answers)})"
        " FROM artifacts v JOIN events ve ON ve.seq = v.event"
        " JOIN artifacts s ON s.id = v.scope JOIN events se ON se.seq = s.event"
        " WHERE v.id = ? AND +v.parent = ?"
    )
