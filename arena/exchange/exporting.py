"""Exporting a debate. Whoever may read it may export it, and everyone gets the same file."""

from dataclasses import replace
from typing import NamedTuple

from arena.core.context import Session
from arena.core.limits import one_of
from arena.core.operations import Command, Group, Parameter, operation
from arena.core.record import Person, Record
from arena.core.words import imported_name
from arena.messages import N_, speaking


class FileType(NamedTuple):
    suffix: str
    media_type: str


FILE_TYPES = {
    "archive": FileType(".arena.json", "application/json"),
    "argdown": FileType(".argdown", "text/plain"),
    "aif": FileType(".aif.json", "application/json"),
    "csv": FileType(".csv", "text/csv"),
    "html": FileType(".html", "text/html"),
}


@operation(
    Command(
        "export",
        Group.EXCHANGE,
        N_("Write a debate to standard output, for Arena, for other tools, or as a printable report."),
        format=Parameter(N_("the kind of file"), name="--format", values=FILE_TYPES),
    ),
    writes=False,
    slow=True,
    own_route=True,
)
def export_debate(session: Session, /, debate: str, format: str) -> str:
    """A debate as an "archive", "argdown", "aif", "csv" or "html" file. Save it as UTF-8, unchanged.

    No export holds an open poll's ballots, concealed or erased text, or a draft.
    """
    # The writers are large, and no other command needs them.
    from arena.exchange import aif, archive, argdown, packing, report
    from arena.exchange.tables import spreadsheet
    from arena.features.exporting.record import public_record
    from arena.features.exporting.report import chapters

    with speaking(session.language):
        if one_of(format, FILE_TYPES) == "html":
            return report.write(chapters(session, debate))
        if format == "archive":
            return archive.write(public_record(session, debate, keep_ids=True))
        record = _with_shown_names(public_record(session, debate, keep_ids=False))
        if format == "csv":
            return spreadsheet.write(record)
        parcel = packing.packed(record)
        return argdown.write(parcel) if format == "argdown" else aif.write(parcel)


def _with_shown_names(record: Record) -> Record:
    """Other formats have no place to say who was imported, so the name itself must."""
    imported = {id_ for brought in record.imported for id_ in brought.ids}
    people = (
        Person(each.id, imported_name(each.name)) if each.name and each.id in imported else each
        for each in record.people
    )
    return replace(record, people=tuple(people))
