"""The graph of statements and relations that each argument format is read into, and its outline."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping
from dataclasses import replace

from arena.core.limits import is_blank
from arena.core.links import oriented
from arena.exchange.problems import MOST_LEVELS, Problems
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement
from arena.features.importing.layering import sound_relations
from arena.messages import N_, _

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_CONCEALED = N_("Statements that the file marks as hidden, which arrive concealed: {n:,}")
_TAKEN_BACK = N_("Statements that their authors took back, which arrive marked so: {n:,}")
_UNSOUND = N_("Relations that lack an end, start at a relation or lead back to themselves: {n:,}")


def ends(relation: ImportedRelation) -> tuple[str, str]:
    """The answer, and what it answers."""
    return oriented(relation.source, relation.kind, relation.target)


class Graph:
    """A file's argument as it is being read. Statements and relations must not share keys."""

    def __init__(self, file: str, most_things: int) -> None:
        self.problems = Problems(file, most_things)
        self.statements: dict[str, Statement] = {}
        self.relations: list[ImportedRelation] = []
        # Relations from a whole to its parts, which say nothing about what answers what.
        self.containments: list[ImportedRelation] = []
        # Statements whose parent and position the file gives. The others' follow from the relations.
        self.settled: set[str] = set()
        # Where a statement would sit better than under what it answers.
        self.preferred_parents: dict[str, list[str]] = defaultdict(list)
        self._lines: dict[str, int | None] = {}
        # How many of each kind, and the line of the first.
        self._left_out: dict[str, tuple[int, int | None]] = {}

    def add(self, statement: Statement, line: int | None, *, settled: bool = False) -> None:
        if is_blank(statement.text):
            self.leave_out(N_("Statements without any text: {n:,}"), line)
            return
        self.problems.check_length(line, statement.text)
        self._check_characters(line, statement.text, statement.author, statement.label)
        self.statements[statement.key] = statement
        self.problems.check_count(len(self.statements))
        self._lines[statement.key] = line
        if settled:
            self.settled.add(statement.key)

    def leave_out(self, what: str, line: int | None, count: int = 1) -> None:
        """`what` is a message marked with `N_`, in which `{n}` is the count."""
        if count:
            earlier, first = self._left_out.get(what, (0, line))
            self._left_out[what] = earlier + count, first

    def build(self, question: str | None, briefing: str | None) -> ImportedDebate:
        question, briefing = (text if text and not is_blank(text) else None for text in (question, briefing))
        self._check_characters(None, question, briefing)
        self.problems.refuse_any()
        relations = sound_relations(self.statements, self.relations)
        for key, statement in self.statements.items():
            self.leave_out(_CONCEALED, self._lines[key], statement.concealed)
            self.leave_out(_TAKEN_BACK, self._lines[key], statement.no_longer_held)
        self.leave_out(_UNSOUND, None, len(self.relations) - len(relations))
        sizes = Counter(relation.jointly for relation in relations)
        kept = [replace(each, jointly=None) if sizes[each.jointly] == 1 else each for each in relations]
        kept += sound_relations(self.statements, self.containments)
        notes = []
        for what, (count, line) in self._left_out.items():
            note = _(what, n=count)
            notes.append(note if line is None else _("{note} (from line {line})", note=note, line=line))
        return ImportedDebate(question, briefing, self._outlined(relations), kept, [], notes)

    def _check_characters(self, line: int | None, *texts: str | None) -> None:
        if any(text and _NOT_TEXT.search(text) for text in texts):
            self.problems.add(line, _("A character here is not text. Remove it, and save the file as UTF-8."))

    def _outlined(self, relations: list[ImportedRelation]) -> list[Statement]:
        # A relation is shown with its answer, so a statement under a relation is under that answer too.
        above: dict[str, list[str]] = {key: [] for key in self.statements}
        above |= {relation.key: [ends(relation)[0]] for relation in relations}
        for key, statement in self.statements.items():
            wanted = [statement.parent] if key in self.settled else self.preferred_parents.get(key, [])
            above[key] = [parent for parent in wanted if parent in above and parent != key]
        placed = self.settled | {key for key in self.preferred_parents if above.get(key)}
        for answer, answered in map(ends, relations):
            if answer not in placed:
                above[answer].append(answered)
        answered_keys = {ends(relation)[1] for relation in relations}
        theses = {
            key
            for key, statement in self.statements.items()
            if key not in self.settled and (statement.position or (key in answered_keys and not above[key]))
        }
        parents = self._spanning_tree(above | {key: [] for key in theses})
        return [
            replace(statement, parent=parents[key], position=statement.position or key in theses)
            for key, statement in self.statements.items()
        ]

    def _spanning_tree(self, above: Mapping[str, list[str]]) -> dict[str, str | None]:
        below = defaultdict(list)
        for key, candidates in above.items():
            for candidate in candidates:
                below[candidate].append(key)
        parents: dict[str, str | None] = {}

        def grow(roots: Iterable[str]) -> None:
            waiting = deque((root, 1) for root in roots)
            parents.update((root, None) for root, _level in waiting)
            while waiting:
                key, level = waiting.popleft()
                if level > MOST_LEVELS:
                    self.problems.refuse_depth(self._lines.get(key))
                for child in below[key]:
                    if child not in parents:
                        parents[child] = key
                        waiting.append((child, level + (child in self.statements)))

        grow(key for key in self.statements if not above[key])
        for key in self.statements:
            if key not in parents:
                # What is left hangs from a cycle. Open it where this statement's path enters it.
                passed, step = set(), key
                while step not in passed:
                    passed.add(step)
                    step = above[step][0]
                grow([step if step in self.statements else above[step][0]])
        return parents
