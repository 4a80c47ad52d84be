"""An imported debate as Argdown that Argdown's own parser reads with the same texts."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator

from arena.core.vocabulary import Link
from arena.exchange.argdown.exact_relations import as_data, drawing_of
from arena.exchange.argdown.front_matter import LINE_BREAKS
from arena.exchange.argdown.lines import SPACES
from arena.exchange.arguments.extras import EXTRAS, extras_of, numbered
from arena.exchange.arguments.graph import ends
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement
from arena.messages import _

_NEEDS_ESCAPE = re.compile(
    r"[\\@#*_\[\]<>{}\t\n\r]|/(?=[/*])|=(?==)"
    # These could open a shortcode, inside which escapes are not read.
    r"|[.:](?=[^ ])"
    # Spaces that the parser would drop.
    rf"|(?<=[ \t]) |\A[{SPACES}]|[{SPACES}]\Z"
)
_PLAIN_LABEL = re.compile(r"\w[\w '?!,-]{0,79}")
# What would end a data block or the front matter early, open a comment, or is not allowed in YAML.
_UNSAFE_IN_YAML = re.compile("[{}=\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_JSON_STRING = re.compile(r'"(?>(?:[^"\\]++|\\.)*)"')


def write(debate: ImportedDebate) -> str:
    statements, relations = numbered(debate)
    titles = {statement.key: _title(statement) for statement in statements}
    by_key = {relation.key: relation for relation in relations}
    answers: dict[str, list[ImportedRelation]] = defaultdict(list)
    for relation in relations:
        answers[ends(relation)[0]].append(relation)
    blocks = [_front_matter(debate)]
    if not all(drawing_of(relation, by_key) for relation in relations):
        note = _("Relations that Argdown cannot draw are in the data block of each statement.")
        blocks.append(f"// {note}")
    for statement in statements:
        own = answers[statement.key]
        extras = extras_of(statement) | ({"relations": [as_data(each) for each in own]} if own else {})
        drawings = dict.fromkeys(filter(None, (drawing_of(relation, by_key) for relation in own)))
        arrows = [
            f"  {'+>' if side == Link.SUPPORTS else '->'} {titles[target]}"
            for _answer, side, target, undercuts in drawings
            if not undercuts
        ]
        definition = f"{titles[statement.key]}: {_escaped(statement.text)}"
        blocks.append("\n".join([definition, _yaml({EXTRAS: extras})]))
        # Directly under a data block, relations would make Argdown add a space to the text.
        if arrows:
            blocks.append("\n".join([titles[statement.key], *arrows]))
    if not statements and debate.question:
        # Argdown refuses a file that has only front matter.
        blocks.append(f"# {_escaped(debate.question)}")
    return "\n\n".join([*blocks, *_reconstructions(by_key, titles)]) + "\n"


def _title(statement: Statement) -> str:
    label = statement.label or ""
    return f"[{statement.key} {label}]" if _PLAIN_LABEL.fullmatch(label) else f"[{statement.key}]"


def _escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: LINE_BREAKS.get(found[0], f"\\{found[0]}"), text)


def _yaml(value: object) -> str:
    """JSON is YAML too."""

    def made_safe(string: re.Match[str]) -> str:
        return _UNSAFE_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", string[0])

    return _JSON_STRING.sub(made_safe, json.dumps(value, ensure_ascii=False))


def _front_matter(debate: ImportedDebate) -> str:
    shortcodes = {code: {"unicode": character} for character, code in LINE_BREAKS.items()}
    entries = {"title": debate.question, "abstract": debate.briefing, "model": {"shortcodes": shortcodes}}
    return "\n".join(["===", *(f"{name}: {_yaml(value)}" for name, value in entries.items() if value), "==="])


def _reconstructions(relations: dict[str, ImportedRelation], titles: dict[str, str]) -> Iterator[str]:
    """Premises that work together, and supports that are undercut, also need an inference."""
    undercutters = defaultdict(list)
    inferences = defaultdict(list)
    for relation in relations.values():
        answer, answered = ends(relation)
        if answered in relations and drawing_of(relation, relations):
            undercutters[answered].append(answer)
        elif relation.kind == Link.SUPPORTS and answered in titles:
            inferences[(relation.jointly or relation.key, answered)].append(relation)
    for (_jointly, conclusion), supports in inferences.items():
        attackers = dict.fromkeys(key for relation in supports for key in undercutters[relation.key])
        if attackers or len(supports) > 1:
            lines = [f"({number}) {titles[each.source]}" for number, each in enumerate(supports, 1)]
            lines += "----", *(f"  <_ {titles[key]}" for key in attackers)
            yield "\n".join([*lines, f"({len(supports) + 1}) {titles[conclusion]}"])
