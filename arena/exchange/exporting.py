"""Exporting a debate. Whoever may read it may export it, and everyone gets the same file."""

import re
from dataclasses import replace
from typing import NamedTuple

from arena.core.context import ReadContext, Session, view
from arena.core.limits import one_of
from arena.core.lookup import find
from arena.core.operations import Command, Group, Parameter, operation
from arena.core.record import Person, Record
from arena.core.vocabulary import Thing
from arena.core.words import imported_name, read_latest_words
from arena.messages import N_, speaking


class FileType(NamedTuple):
    suffix: str
    media_type: str


_LONGEST_NAME = 60
FILE_TYPES = {
    "archive": FileType(".arena.json", "application/json"),
    "argdown": FileType(".argdown", "text/plain"),
    "aif": FileType(".aif.json", "application/json"),
    "csv": FileType(".csv", "text/csv"),
    "html": FileType(".html", "text/html"),
    "brief": FileType(".brief.html", "text/html"),
}


@operation(
    Command(
        "export",
        Group.EXCHANGE,
        N_("Write a debate to standard output, for Arena, for other tools, or as a printable report."),
        flags=["output"],
        format=Parameter(N_("the kind of file"), name="--format", values=FILE_TYPES),
    ),
    writes=False,
    slow=True,
    own_route=True,
)
def export_debate(session: Session, /, debate: str, format: str) -> str:
    """A debate as an "archive", "argdown", "aif", "csv", "html" or "brief" file. Save it as UTF-8, unchanged.

    No export holds an open poll's ballots, concealed or erased text, or a draft.
    """
    # The writers are large, and no other command needs them.
    from arena.exchange import aif, archive, argdown, packing, report
    from arena.exchange.report import brief
    from arena.exchange.tables import spreadsheet
    from arena.features.exporting.brief import brief_of
    from arena.features.exporting.record import public_record
    from arena.features.exporting.report import chapters

    with speaking(session.language):
        if one_of(format, FILE_TYPES) == "html":
            return report.write(chapters(session, debate))
        if format == "brief":
            return brief.write(brief_of(session, debate))
        if format == "archive":
            return archive.write(public_record(session, debate, keep_ids=True))
        record = _with_shown_names(public_record(session, debate, keep_ids=False))
        if format == "csv":
            return spreadsheet.write(record)
        parcel = packing.packed(record)
        return argdown.write(parcel) if format == "argdown" else aif.write(parcel)


@view
def file_name(ctx: ReadContext, debate: str, format: str) -> str:
    """After the question, and never the id, which may be all that guards the debate."""
    question = read_latest_words(ctx.tx, [find(ctx, debate, Thing.DEBATE).id])[debate]
    words = [] if question.withheld else re.findall(r"[^\W_]+", question.text)
    name, suffix = "-".join(words)[:_LONGEST_NAME].strip("-"), FILE_TYPES[one_of(format, FILE_TYPES)].suffix
    # Windows keeps some short names for devices.
    return (name if len(name.encode()) > 4 else f"debate-{name}".strip("-")) + suffix


def _with_shown_names(record: Record) -> Record:
    """Other formats have no place to say who was imported, so the name itself must."""
    imported = {id_ for brought in record.imported for id_ in brought.ids}
    people = (
        Person(each.id, imported_name(each.name)) if each.name and each.id in imported else each
        for each in record.people
    )
    return replace(record, people=tuple(people))
