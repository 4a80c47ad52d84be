"""The Argument Interchange Format as JSON: AIFdb's node sets, xAIF and OVA's analyses."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from arena.core.limits import IMPORTED_THINGS, excerpt
from arena.core.links import oriented
from arena.core.vocabulary import Link
from arena.exchange import foreign_figures
from arena.exchange.arguments.extras import EXTRAS, SIDES, extras_of, member, numbered, text_of, with_extras
from arena.exchange.arguments.graph import Graph, ends
from arena.exchange.problems import parsed_json
from arena.exchange.tables.hidden_marks import marks_hidden
from arena.exchange.tables.rows import plain_name
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement
from arena.messages import N_, _

_KINDS = {"RA": Link.SUPPORTS, "CA": Link.CONTRADICTS, "MA": Link.REFINES, "": Link.RELATED_TO}
_TYPES = {kind: "RA" if side == Link.SUPPORTS else "CA" for kind, side in SIDES.items()}
_USUAL_TEXTS = {"RA": "Default Inference", "CA": "Default Conflict", "MA": "Default Rephrase"}
_DIALOGUE_TYPES = ("L", "YA", "TA")
# A node stands for each premise with each conclusion. Many of both would make a small file enormous.
_MOST_OF_BOTH = 10
_STRING_OR_BRACE = re.compile(r'"(?>(?:[^"\\]++|\\.)*)"?|[{}]', re.S)
_SPEAKER = re.compile(r"([^:\n]{1,80}):\s")

_DIALOGUE = N_("Dialogue nodes (locutions, illocutions and transitions), with their edges: {n:,}")
_UNKNOWN = N_("Nodes of a type that Arena does not know: {n:,}")
_LOOSE_NODES = N_("Inferences, conflicts and rephrasings without a statement at each end: {n:,}")


class _Object(dict[str, object]):
    """A JSON object with its names in lower case."""

    line: int | None = None

    def part(self, name: str) -> "_Object":
        value = self.get(name)
        return value if isinstance(value, _Object) else _Object()

    def parts(self, name: str) -> list["_Object"]:
        value = self.get(name)
        return [item for item in value if isinstance(item, _Object)] if isinstance(value, list) else []

    @property
    def is_hidden(self) -> bool:
        return any(marks_hidden(name, str(it)) for name, it in self.items() if isinstance(it, str | bool))

    def text(self, *names: str) -> str | None:
        return next(filter(None, (text_of(self.get(name)) for name in names)), None)


@dataclass
class _Node:
    id: str
    type: str
    fields: _Object
    sources: dict[str, None] = field(default_factory=dict)
    targets: dict[str, None] = field(default_factory=dict)
    # The sources that are statements, each with its place among them.
    premises: dict[str, int] = field(default_factory=dict)

    @property
    def is_relation(self) -> bool:
        return self.type in _KINDS and not self.fields.is_hidden

    def key(self, premise: int = 0, conclusion: int = 0) -> str:
        return f"{premise} {conclusion} {self.id}"


def recognises(text: str) -> bool:
    return bool(
        re.match(r"\s*+\{", text)
        and re.search(r'"nodes"\s*+:\s*+\[', text, re.I)
        and re.search(r'"(?:nodeID|fromID|locutions|AIF|analysis)"\s*+:', text, re.I)
    )


def read(text: str, file: str, most_things: int = IMPORTED_THINGS) -> ImportedDebate:
    graph = Graph(file, most_things)
    document = _document(text, graph)
    body = document.part("aif") or document
    nodes = _nodes(body, graph)
    _connect(body, nodes, graph)
    keys = _add_relations(nodes, graph)
    speakers = _speakers(body, nodes)
    for node in nodes.values():
        if node.type == "I":
            words, is_thesis = node.fields.text("text") or "", node.fields.get("major_claim") is True
            statement = Statement(keys[node.id], words, author=speakers.get(node.id), position=is_thesis)
            if extras := node.fields.part(EXTRAS):
                statement = with_extras(statement, extras, keys)
                if (parent := nodes.get(extras.text("parent") or "")) and parent.type in _KINDS:
                    place = parent.premises.get(extras.text("premise") or "", 0)
                    statement = replace(statement, parent=parent.key(place))
            graph.add(
                replace(statement, concealed=node.fields.is_hidden), node.fields.line, settled=bool(extras)
            )
        else:
            _note_left_out(node, graph)
        has_figures = any(map(foreign_figures.FIELD.fullmatch, node.fields))
        graph.leave_out(foreign_figures.LEFT_OUT, node.fields.line, has_figures)
    analysis, extras = document.part("analysis"), document.part(EXTRAS)
    transcript = document.text("text") or document.part("text").text("txt") or analysis.text("txt")
    graph.leave_out(N_("Characters of the text that was analysed: {n:,}"), None, len(transcript or ""))
    return graph.build(extras.text("question") or analysis.text("documenttitle"), extras.text("briefing"))


def _document(text: str, graph: Graph) -> _Object:
    lines, things = _lines_of_objects(text), set()

    def as_object(pairs: list[tuple[str, object]]) -> _Object:
        made = _Object((name.lower(), value) for name, value in pairs)
        made.line = next(lines, None)
        if made.text("type") in ("I", "RA", "CA", "MA"):
            things.add(made.text("nodeid", "id"))
            graph.problems.check_count(len(things))
        return made

    # An id is a number in one tool and a string in the next, so numbers stay as they were written.
    numbers = {"parse_int": str, "parse_float": str}
    document = parsed_json(text, graph.problems, object_pairs_hook=as_object, strict=False, **numbers)
    return document if isinstance(document, _Object) else _Object()


def _lines_of_objects(text: str) -> Iterator[int]:
    """The line on which each object opens, in the order in which they close."""
    opened, line, counted = [], 1, 0
    for found in _STRING_OR_BRACE.finditer(text):
        if found[0] == "{":
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            opened.append(line)
        elif found[0] == "}" and opened:
            yield opened.pop()


def _listed(body: _Object, name: str, graph: Graph) -> list[_Object]:
    value, found = body.get(name), body.parts(name)
    if not isinstance(value, list) or len(found) < len(value):
        problem = _("“{name}” must be a list of objects. Export the file again as AIF JSON.", name=name)
        graph.problems.add(body.line, problem)
    return found


def _nodes(body: _Object, graph: Graph) -> dict[str, _Node]:
    nodes: dict[str, _Node] = {}
    for fields in _listed(body, "nodes", graph):
        id_, type_ = fields.text("nodeid", "id"), fields.get("type")
        if id_ is None or not isinstance(type_, str):
            graph.problems.add(fields.line, _("This node lacks its “nodeID” or its “type”. Give it both."))
            continue
        node = nodes.setdefault(id_, _Node(id_, plain_name(type_).upper() or type_.strip(), fields))
        # Node sets that were joined into one corpus repeat the nodes that they share.
        if any(node.fields.get(name) != fields.get(name) for name in ("type", "text")):
            problem = _("Two nodes have the id {id}. Give each its own.", id=excerpt(id_))
            graph.problems.add(fields.line, problem)
        elif node.type == "I" and not isinstance(fields.get("text"), str):
            graph.problems.add(fields.line, _("This I-node has no “text”. Give it one, or remove it."))
    return nodes


def _connect(body: _Object, nodes: dict[str, _Node], graph: Graph) -> None:
    for edge in _listed(body, "edges", graph) if body.get("edges") is not None else []:
        source = edge.text("fromid") or edge.part("from").text("id")
        target = edge.text("toid") or edge.part("to").text("id")
        if source is None or target is None:
            graph.problems.add(edge.line, _("This edge lacks its “fromID” or its “toID”. Give it both."))
        elif source in nodes and target in nodes:
            nodes[source].targets[target] = None
            nodes[target].sources[source] = None
            if nodes[source].type == "I":
                nodes[target].premises.setdefault(source, len(nodes[target].premises))
        else:
            graph.leave_out(N_("Edges with an end that is not in the file: {n:,}"), edge.line)


def _add_relations(nodes: dict[str, _Node], graph: Graph) -> dict[str, str]:
    """Return each node's key. A relation with several premises is answered at its first, unless told."""
    keys = {id_: node.key() for id_, node in nodes.items() if node.type == "I" or node.is_relation}
    for node in nodes.values():
        premises = [keys[id_] for id_ in node.premises]
        if node.type == "I":
            # AIF forbids an edge between two statements, and such an edge names no kind.
            for premise in premises:
                key = f"edge {len(graph.relations)}"
                graph.relations.append(ImportedRelation(key, premise, Link.RELATED_TO, keys[node.id]))
        elif node.is_relation:
            aim = node.fields.part(EXTRAS).text("premise") or ""
            targets = [nodes[id_] for id_ in node.targets if id_ in keys]
            answered = [one.key(0 if one.type == "I" else one.premises.get(aim, 0)) for one in targets]
            graph.relations += _relations_of(node, premises, answered, graph)
            graph.problems.check_count(len(graph.relations))
    return keys


def _relations_of(
    node: _Node, premises: list[str], conclusions: list[str], graph: Graph
) -> Iterator[ImportedRelation]:
    if not premises or not conclusions:
        graph.leave_out(_LOOSE_NODES, node.fields.line)
    elif min(len(premises), len(conclusions)) > _MOST_OF_BOTH:
        problem = _(
            "This node has more than {most} premises and as many conclusions. Give each conclusion a node.",
            most=_MOST_OF_BOTH,
        )
        graph.problems.refuse(node.fields.line, problem)
    kind = member(Link, node.fields.part(EXTRAS).get("kind"))
    # Someone may have changed the node's type in another tool since Arena wrote it.
    if kind is None or _TYPES.get(kind, "MA") != node.type:
        kind = _KINDS[node.type]
    for column, conclusion in enumerate(conclusions):
        for row, premise in enumerate(premises):
            source, target = oriented(premise, kind, conclusion)
            yield ImportedRelation(node.key(row, column), source, kind, target, f"{column} {node.id}")


def _speakers(body: _Object, nodes: dict[str, _Node]) -> dict[str, str]:
    """Who said each statement, by way of the locution that it is anchored in."""
    names = {}
    for person in body.parts("participants"):
        name_parts = person.text("firstname"), person.text("surname")
        names[person.text("participantid", "id")] = " ".join(filter(None, name_parts))
    named = {one.text("nodeid"): names.get(one.text("personid")) for one in body.parts("locutions")}
    speakers: dict[str, str] = {}
    for node in nodes.values():
        locution = next((nodes[id_] for id_ in node.sources if nodes[id_].type == "L"), None)
        if node.type == "YA" and locution:
            opening = _SPEAKER.match(locution.fields.text("text") or "")
            for id_ in node.targets:
                # AIFdb writes a locution as “Name: words”. What the statement also holds is no name.
                written = opening and not (nodes[id_].fields.text("text") or "").startswith(opening[0])
                if name := named.get(locution.id) or (opening[1].strip() if opening and written else None):
                    speakers.setdefault(id_, name)
    return speakers


def _note_left_out(node: _Node, graph: Graph) -> None:
    line = node.fields.line
    if node.type in _KINDS:
        graph.leave_out(N_("Relations that the file marks as hidden: {n:,}"), line, node.fields.is_hidden)
        scheme = node.fields.text("scheme", "text")
        usual = scheme in (None, node.type, _USUAL_TEXTS.get(node.type)) or EXTRAS in node.fields
        graph.leave_out(N_("Names of argument schemes, whose relations were kept: {n:,}"), line, not usual)
    elif node.type in _DIALOGUE_TYPES:
        graph.leave_out(_DIALOGUE, line)
    else:
        graph.leave_out(N_("Preferences between arguments: {n:,}") if node.type == "PA" else _UNKNOWN, line)


def write(debate: ImportedDebate) -> str:
    statements, relations = numbered(debate)
    together: dict[object, list[ImportedRelation]] = defaultdict(list)
    for relation in relations:
        together[(relation.jointly or relation.key, relation.kind, ends(relation)[1])].append(relation)
    # AIFdb's ids are numbers. Joint premises share a node.
    ids = {statement.key: str(number) for number, statement in enumerate(statements, 1)}
    for number, group in enumerate(together.values(), len(statements) + 1):
        ids |= {relation.key: str(number) for relation in group}
    aims = {relation.key: {"premise": ids[ends(relation)[0]]} for relation in relations if relation.jointly}
    nodes: list[dict[str, object]] = []
    for statement in statements:
        extras = extras_of(statement)
        if parent := statement.parent:
            extras |= {"parent": ids[parent], **aims.get(parent, {})}
        nodes.append({"nodeID": ids[statement.key], "text": statement.text, "type": "I", EXTRAS: extras})
    edges = []
    for group in together.values():
        id_, kind, type_ = ids[group[0].key], group[0].kind, _TYPES.get(group[0].kind, "MA")
        usual = kind in SIDES or kind == _KINDS[type_]
        text = _USUAL_TEXTS[type_] if usual else kind
        answered = ends(group[0])[1]
        extras = {"kind": kind, **aims.get(answered, {})}
        nodes.append({"nodeID": id_, "text": text, "type": type_, EXTRAS: extras})
        edges += [*((ids[ends(relation)[0]], id_) for relation in group), (id_, ids[answered])]
    listed = [
        {"edgeID": str(number), "fromID": source, "toID": target, "formEdgeID": None}
        for number, (source, target) in enumerate(edges, 1)
    ]
    about = {"question": debate.question, "briefing": debate.briefing}
    document = {"nodes": nodes, "edges": listed, "locutions": [], EXTRAS: about}
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"
