"""What Arena knows and Argdown or AIF cannot say, as it is kept in their places for extensions."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import TypeVar

from arena.core.vocabulary import Kind, Link
from arena.exchange.arguments.graph import sound_relations
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement

E = TypeVar("E", bound=StrEnum)

EXTRAS = "arena"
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
    joints = dict.fromkeys(relation.jointly for relation in relations if relation.jointly is not None)
    joint_names: dict[str | None, str] = {joint: f"J{number}" for number, joint in enumerate(joints, 1)}
    return (
        [
            replace(one, key=names[one.key], parent=None if one.parent is None else names.get(one.parent))
            for one in statements
        ],
        [
            ImportedRelation(
                names[relation.key],
                names[relation.source],
                relation.kind,
                names[relation.target],
                joint_names.get(relation.jointly),
            )
            for relation in relations
        ],
    )


def extras_of(statement: Statement) -> dict[str, object]:
    extras = {
        "kind": statement.kind,
        "position": statement.position,
        "parent": statement.parent,
        "author": statement.author,
        "label": statement.label,
    }
    return {name: value for name, value in extras.items() if value}


def with_extras(statement: Statement, extras: Mapping[str, object], keys: Mapping[str, str]) -> Statement:
    """`keys` turns the names that were written into the keys of the debate being read."""
    return replace(
        statement,
        kind=member(Kind, extras.get("kind")) or statement.kind,
        position=extras.get("position") is True,
        parent=keys.get(text_of(extras.get("parent")) or ""),
        author=text_of(extras.get("author")),
        label=text_of(extras.get("label")),
    )


def text_of(value: object) -> str | None:
    return value if isinstance(value, str) and value else None


def member(choices: type[E], value: object) -> E | None:
    return next((choice for choice in choices if choice == value), None)
