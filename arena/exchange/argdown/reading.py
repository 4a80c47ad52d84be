"""Read Argdown's statements, arguments and relations into an imported debate."""

import json
import re
from dataclasses import dataclass, field, replace

from arena.core.limits import IMPORTED_THINGS
from arena.core.vocabulary import Link
from arena.exchange.argdown import exact_relations, lines, syntax, wording
from arena.exchange.argdown.front_matter import FrontMatter
from arena.exchange.argdown.syntax import Document, Element, Inference, Reconstruction
from arena.exchange.arguments.extras import EXTRAS, with_extras
from arena.exchange.arguments.graph import Graph
from arena.exchange.tables.hidden_marks import marks_hidden
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement
from arena.messages import N_, _

_POINTING_DOWN = ("+>", "->", "_>", "><")
_OURS = re.compile(rf'\{{\s*+"{EXTRAS}"\s*+:')
_USES = re.compile(r"""\buses["']?\s*+:\s*+(?:\[([0-9,\s]*+)\]|((?>(?:-\s*+[0-9]++\s*+)+)))""")
_ENTRY = re.compile(r"""(?<![\w-])([\w-]++)["']?\s*+:[ \t]*+["']?+([^,{}#\n"']*+)""")
_CANONICAL = re.compile(r"""\bisCanonical["']?\s*+:\s*+true\b""")

_DATA = N_("Data blocks: {n:,}")
_WORDINGS = N_("Other wordings under a title that has several: {n:,}")
_RULES = N_("Names of inference rules, whose inferences were kept: {n:,}")
_LOGICAL = N_("The logical sense of “entails”, “contrary” and “contradictory”, in relations kept: {n:,}")
_UNDERCUTS = N_("Undercuts without an inference to aim at, kept as plain attacks: {n:,}")


@dataclass
class _Claim:
    """Everything that is written under one title. That is its key, and an argument's begins with "<"."""

    line: int
    title: str | None
    defined_at_margin: bool = False
    wordings: dict[str, int] = field(default_factory=dict)
    text: str = ""
    canonical: bool = False
    hidden: bool = False
    extras: dict[str, object] | None = None


def read(text: str, file: str, most_things: int = IMPORTED_THINGS) -> ImportedDebate:
    graph = Graph(file, most_things)
    front, found = lines.split(text, graph)
    document = syntax.Parser(graph).parse(found)
    _Reader(graph, front).add(document)
    return graph.build(_question(document, front, graph), front.briefing)


def _question(document: Document, front: FrontMatter, graph: Graph) -> str | None:
    """The title, or else a heading that stands over the whole file."""
    headings = [(wording.unescaped(heading.written, front), heading) for _level, heading in document.headings]
    question = front.title
    if not question and headings:
        (level, first), *others = document.headings
        opens = not document.elements or first.line < document.elements[0].line
        if opens and all(other > level for other, _heading in others):
            question = headings[0][0]
    for text, heading in headings:
        graph.leave_out(N_("Headings, and the groups that they make: {n:,}"), heading.line, text != question)
    return question


class _Reader:
    def __init__(self, graph: Graph, front: FrontMatter) -> None:
        self.graph = graph
        self.front = front
        self.claims: dict[str, _Claim] = {}
        self.keys: dict[Element, str] = {}
        self.conclusions: dict[str, str] = {}
        # The relation that an undercut aims at: by an inference or its conclusion, and by its argument.
        self.inferences: dict[Element | str, str] = {}
        self.stated: dict[tuple[str, Link, str], str] = {}

    def add(self, document: Document) -> None:
        for element in document.elements:
            self._gather(element)
        self._add_statements()
        for reconstruction in document.reconstructions:
            self._add_reconstruction(reconstruction)
        for relation in document.relations:
            self._add_relation(*relation)
        self._mark_rivals()
        self._apply_extras()

    def _gather(self, element: Element) -> None:
        title, text, tags = wording.parse(element.written, self.front)
        self.graph.leave_out(N_("Tags that are no part of a statement's text: {n:,}"), element.line, tags)
        key = self.keys[element] = title or f"statement {len(self.keys)}"
        claim = self.claims.setdefault(key, _Claim(element.line, title))
        if text:
            if not claim.wordings:
                # A claim's place in the order is where it is defined, not where it is first referred to.
                self.claims[key] = self.claims.pop(key)
                claim.line, claim.defined_at_margin = element.line, element.at_margin
            claim.wordings.setdefault(text, element.line)
            # As in Argdown, the last wording stands, unless one is marked as canonical.
            canonical = any(map(_CANONICAL.search, element.data))
            if canonical or not claim.canonical:
                claim.text, claim.canonical = text, canonical
        for data in element.data:
            if (extras := _extras_in(data)) is not None:
                claim.extras = extras
            else:
                self.graph.leave_out(_DATA, element.line)
                claim.hidden |= any(marks_hidden(*entry) for entry in _ENTRY.findall(data))

    def _add_statements(self) -> None:
        for key, claim in self.claims.items():
            label = claim.title and claim.title[1:-1]
            statement = Statement(key, claim.text or label or "", label=label, concealed=claim.hidden)
            self.graph.add(statement, claim.line)
            for text, line in claim.wordings.items():
                self.graph.leave_out(_WORDINGS, line, text != claim.text)

    def _relate(self, source: str, kind: Link, target: str, jointly: str | None = None) -> str:
        # The key is part of the digest by which an earlier import is recognised, so its spelling is fixed.
        key = f"tie {len(self.graph.relations)}"
        self.graph.relations.append(ImportedRelation(key, source, kind, target, jointly))
        return key

    def _add_reconstruction(self, reconstruction: Reconstruction) -> None:
        keys = [self.keys[element] for element in reconstruction.statements]
        above = self.keys[reconstruction.argument] if reconstruction.argument else ""
        argument = above if above.startswith("<") else None
        if argument in self.conclusions:
            problem = _("This argument already has premises and a conclusion. Give the second its own title.")
            self.graph.problems.add(reconstruction.statements[0].line, problem)
        first, aim = 0, None
        # The premises of the earlier inferences are shown under their own conclusions.
        earlier: set[str] = set()
        premises: list[str] = []
        for inference in reconstruction.inferences:
            earlier.update(premises)
            conclusion = keys[inference.conclusion]
            used = self._used(inference) or range(first, inference.conclusion)
            premises = [key for key in dict.fromkeys(keys[index] for index in used) if key != conclusion]
            jointly = f"inference {len(self.graph.relations)}"
            relations = [self._relate(premise, Link.SUPPORTS, conclusion, jointly) for premise in premises]
            if aim := next(iter(relations), None):
                self.inferences[inference.rules] = aim
                self.inferences[reconstruction.statements[inference.conclusion]] = aim
            first = inference.conclusion
        if argument:
            self.conclusions[argument] = keys[-1]
            if aim:
                self.inferences[argument] = aim
            for key in dict.fromkeys(keys):
                part = f"part {len(self.graph.containments)}"
                self.graph.containments.append(ImportedRelation(part, argument, Link.CONTAINS, key))
                if key != keys[-1] and key not in earlier:
                    self.graph.preferred_parents[key].append(argument)
            self.graph.preferred_parents[argument].append(keys[-1])

    def _used(self, inference: Inference) -> list[int]:
        """The statements that an inference names as its premises, if it does."""
        rules = inference.rules
        self.graph.leave_out(_RULES, rules.line, bool(rules.written))
        named = next(filter(None, map(_USES.search, rules.data)), None)
        if named is None:
            self.graph.leave_out(_DATA, rules.line, len(rules.data))
            return []
        used = [int(number[:9]) - 1 for number in re.findall("[0-9]+", named[1] or named[2] or "")]
        if all(0 <= index < inference.conclusion for index in used):
            return used
        # Argdown itself does not check these numbers, so a file that works there must not be refused.
        self.graph.leave_out(_DATA, rules.line)
        return []

    def _add_relation(self, above: Element, sign: str, below: Element) -> None:
        start, end = (above, below) if sign in _POINTING_DOWN else (below, above)
        line = below.line
        source, target = self.keys.get(start), self.keys.get(end)
        if "_" in sign:
            aim = self.inferences.get(end) or self.inferences.get(target or "")
            self.graph.leave_out(_UNDERCUTS, line, aim is None)
            target = aim or target
        if source is None or target is None:
            problem = _("An inference can only be undercut. Write “<_” here, or move the line.")
            self.graph.problems.add(line, problem)
            return
        # As in Argdown, an argument that has a conclusion supports or attacks by that conclusion.
        if self.conclusions.get(source, target) != target:
            source = self.conclusions[source]
        kind = Link.SUPPORTS if "+" in sign else Link.CONTRADICTS
        are_statements = all(key in self.claims and not key.startswith("<") for key in (source, target))
        logical = sign == "><" or (self.front.strict and are_statements)
        mutual = logical and kind == Link.CONTRADICTS
        if (source, kind, target) in self.stated or (mutual and (target, kind, source) in self.stated):
            self.graph.leave_out(N_("Relations that were already stated: {n:,}"), line)
            return
        self.graph.leave_out(_LOGICAL, line, logical)
        self.stated[source, kind, target] = self._relate(source, kind, target)

    def _mark_rivals(self) -> None:
        """Theses that contradict each other are all positions, so that none is shown under another."""
        theses = {
            key
            for key, claim in self.claims.items()
            if key.startswith("[") and claim.defined_at_margin and claim.extras is None
        } & self.graph.statements.keys()
        for relation in self.graph.relations:
            if relation.kind == Link.CONTRADICTS and relation.source in theses and relation.target in theses:
                for key in (relation.source, relation.target):
                    self.graph.statements[key] = replace(self.graph.statements[key], position=True)

    def _apply_extras(self) -> None:
        graph = self.graph
        # Arena writes a title as “C1”, or “C1 Label”.
        keys = {key[1:-1].partition(" ")[0]: key for key in graph.statements if key.startswith("[")}
        extras = {key: found for key in graph.statements if (found := self.claims[key].extras) is not None}
        exact = exact_relations.from_data(extras, keys)
        graph.relations = exact_relations.combined(exact, graph.relations)
        keys = {relation.key.partition(" ")[2]: relation.key for relation in exact} | keys
        for key, found in extras.items():
            graph.statements[key] = with_extras(graph.statements[key], found, keys)
            graph.settled.add(key)


def _extras_in(data: str) -> dict[str, object] | None:
    try:
        found = json.loads(data)[EXTRAS] if _OURS.match(data) else None
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
