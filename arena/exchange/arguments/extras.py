"""What Arena knows and Argdown or AIF cannot say, as it is kept in their places for extensions."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import TypeVar

from arena.core.vocabulary import Kind, Link
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement
from arena.features.importing.layering import sound_relations

E = TypeVar("E", bound=StrEnum)

EXTRAS = "arena"
_FIELDS = ("kind", "position", "parent", "author", "label", "no_longer_held")
# Earlier releases wrote only the label, in the exporter's language.
_TAKEN_BACK = ("No longer held", "不再坚持")
# The kinds that take a side. Every other kind is neutral, and is never written as one of these.
SIDES = {
    Link.SUPPORTS: Link.SUPPORTS,
    Link.CONTRADICTS: Link.CONTRADICTS,
    Link.CHALLENGED_BY: Link.CONTRADICTS,
}


def numbered(debate: ImportedDebate) -> tuple[list[Statement], list[ImportedRelation]]:
    """What may be written, in the debate's order, under the keys C1, R1 and J1 onward."""
    statements = [statement for statement in debate.statements if not statement.concealed]
    names = {statement.key: f"C{number}" for number, statement in enumerate(statements, 1)}
    relations = sound_relations(names, debate.relations)
    names |= {relation.key: f"R{number}" for number, relation in enumerate(relations, 1)}
    groups = dict.fromkeys(relation.jointly for relation in relations if relation.jointly is not None)
    joints: dict[str | None, str] = {group: f"J{number}" for number, group in enumerate(groups, 1)}
    return [replace(one, key=names[one.key], parent=names.get(one.parent or "")) for one in statements], [
        ImportedRelation(
            names[one.key], names[one.source], one.kind, names[one.target], joints.get(one.jointly)
        )
        for one in relations
    ]


def extras_of(statement: Statement) -> dict[str, object]:
    return {name: value for name in _FIELDS if (value := getattr(statement, name))}


def with_extras(statement: Statement, extras: Mapping[str, object], keys: Mapping[str, str]) -> Statement:
    """`keys` turns the names that were written into the keys of the debate being read."""
    label = text_of(extras.get("label"))
    return replace(
        statement,
        kind=member(Kind, extras.get("kind")) or statement.kind,
        position=extras.get("position") is True,
        parent=keys.get(text_of(extras.get("parent")) or ""),
        author=text_of(extras.get("author")),
        label=None if label in _TAKEN_BACK else label,
        no_longer_held=extras.get("no_longer_held") is True or label in _TAKEN_BACK,
    )


def text_of(value: object) -> str | None:
    return value if isinstance(value, str) and value else None


def member(choices: type[E], value: object) -> E | None:
    return next((choice for choice in choices if choice == value), None)
