"""Argdown's structure: elements, the relations indented under them, and premise-conclusion structures."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from arena.exchange.argdown.lines import SPACES, Line
from arena.exchange.arguments.graph import Graph
from arena.exchange.problems import MOST_LEVELS
from arena.messages import _

_START = re.compile(
    r"(?P<indent>\s*+)(?:(?P<inference>--)|(?P<sign>\+>|->|<?\+|<?-|><|_>|<_|_(?=\s))"
    r"|\((?P<premise>[0-9]++)\)|(?P<item>(?:[0-9]++\.|\*)(?=\s))|(?P<heading>^#++\s))?"
)
_DEFINITION = re.compile(r"\[[^\]]++\]:|<[^>]++>:")


@dataclass(eq=False)
class Element:
    """One place where a statement, an argument, a heading or an inference is written."""

    line: int
    pieces: list[str]
    at_margin: bool = False
    data: list[str] = field(default_factory=list)

    @property
    def written(self) -> str:
        return " ".join(filter(None, map(_trimmed, self.pieces)))


@dataclass(eq=False)
class Inference:
    rules: Element
    conclusion: int


@dataclass
class Reconstruction:
    """`argument` is the element just above, which names it if that is an argument."""

    argument: Element | None
    statements: list[Element] = field(default_factory=list)
    inferences: list[Inference] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        return bool(self.inferences) and self.inferences[-1].conclusion == len(self.statements) - 1


@dataclass
class Document:
    elements: list[Element] = field(default_factory=list)
    headings: list[tuple[int, Element]] = field(default_factory=list)
    # The element above, the sign, and the element below.
    relations: list[tuple[Element, str, Element]] = field(default_factory=list)
    reconstructions: list[Reconstruction] = field(default_factory=list)


def _trimmed(text: str) -> str:
    """Without the spaces around it, but for one that is escaped."""
    text = text.lstrip(SPACES)
    bare = text.rstrip(SPACES)
    return text[: len(bare) + (len(bare) - len(bare.rstrip("\\"))) % 2]


class Parser:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.document = Document()
        self.open: Element | None = None
        self.open_rules: Element | None = None
        self.previous: Element | None = None
        self.reconstruction: Reconstruction | None = None
        self.in_list = False
        # What a relation can hang from, outermost first, each with its indentation.
        self.stack: list[tuple[int, Element]] = []

    def parse(self, lines: Iterable[Line]) -> Document:
        for line in lines:
            if line.text.strip():
                self._take_text(line)
            elif not line.data:
                self.end_paragraph()
            if line.data and (holder := self.open or (self.stack[-1][1] if self.stack else None)):
                holder.data += line.data
        self.end_paragraph()
        self.end_reconstruction()
        return self.document

    def end_paragraph(self) -> None:
        if self.open_rules:
            problem = _("This inference is never closed. End it with “--”, just above its conclusion.")
            self.graph.problems.add(self.open_rules.line, problem)
        self.open, self.open_rules, self.in_list = None, None, False

    def end_reconstruction(self) -> None:
        ended, self.reconstruction = self.reconstruction, None
        if ended and ended.is_complete:
            self.document.reconstructions.append(ended)
        elif ended:
            problem = _(
                "These premises have no conclusion. Add a line of “----”, and the conclusion under it."
            )
            self.graph.problems.add(ended.statements[0].line, problem)

    def _take_text(self, line: Line) -> None:
        start = _START.match(line.text)
        assert start, "every part of the pattern is optional"
        indent, rest = len(start["indent"]), line.text[start.end() :]
        if self.open_rules and start["premise"]:
            self.end_paragraph()
        if self.open_rules:
            self._add_rules(self.open_rules, line.text)
        elif start["inference"] and self.reconstruction:
            self._start_inference(self.reconstruction, line.number, rest)
        elif start["inference"] and not line.text.strip("- \t"):
            problem = _("This inference has no premises. Put them above it, numbered “(1)”, “(2)” and so on.")
            self.graph.problems.add(line.number, problem)
        elif start["sign"]:
            self._start_relation(Element(line.number, [rest]), start["sign"], indent)
        elif start["premise"]:
            self._start_premise(Element(line.number, [rest]), start["premise"])
        elif start["heading"]:
            self.end_reconstruction()
            self.open, self.previous, self.stack = Element(line.number, [rest]), None, []
            self.document.headings.append((start["heading"].count("#"), self.open))
        # A wrapped line may begin with a year and a full stop.
        elif start["item"] and (self.in_list or not self.open or start["item"] in ("*", "1.")):
            self._start_block(Element(line.number, [rest], at_margin=not indent))
            self.in_list = True
        elif self.open and not (_DEFINITION.match(line.text) and self.open.pieces != [""]):
            self.open.pieces.append(line.text)
        else:
            self._start_block(Element(line.number, [line.text], at_margin=True))

    def _begin(self, element: Element) -> None:
        self.open = element
        self.document.elements.append(element)
        # A relation may name both of its ends again.
        self.graph.problems.check_count(len(self.document.elements) // 2)

    def _start_block(self, element: Element) -> None:
        self.end_reconstruction()
        self._begin(element)
        self.previous, self.stack = element, [(-1, element)]

    def _start_relation(self, element: Element, sign: str, indent: int) -> None:
        while self.stack and self.stack[-1][0] >= indent:
            self.stack.pop()
        if self.stack:
            self.document.relations.append((self.stack[-1][1], sign, element))
        else:
            problem = _("This relation has nothing above it. Indent it under a statement or an argument.")
            self.graph.problems.add(element.line, problem)
        self._begin(element)
        self.stack.append((indent, element))
        if len(self.stack) > MOST_LEVELS:
            self.graph.problems.refuse_depth(element.line)

    def _start_premise(self, element: Element, number: str) -> None:
        if not self.open and number == "1":
            self.end_reconstruction()
        if self.reconstruction is None:
            self.reconstruction, self.previous = Reconstruction(self.previous), None
        self.reconstruction.statements.append(element)
        self._begin(element)
        self.stack = [(-1, element)]

    def _start_inference(self, reconstruction: Reconstruction, line: int, rest: str) -> None:
        rules, conclusion = Element(line, []), len(reconstruction.statements)
        if reconstruction.inferences and reconstruction.inferences[-1].conclusion == conclusion:
            problem = _("This inference follows another. Put a numbered conclusion between them.")
            self.graph.problems.add(line, problem)
        reconstruction.inferences.append(Inference(rules, conclusion))
        self.open, self.stack = None, [(-1, rules)]
        if rest.strip() != "-":
            self._add_rules(rules, rest)

    def _add_rules(self, rules: Element, text: str) -> None:
        closed = text.rstrip().endswith("--")
        rules.pieces.append(text.rstrip().rstrip("-") if closed else text)
        self.open_rules = None if closed else rules
