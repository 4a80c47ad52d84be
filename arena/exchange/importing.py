"""Importing a file: read it whole, then store it in one transaction."""

import os
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import PurePath
from typing import Any

from arena.core import limits
from arena.core.context import Session
from arena.core.operations import Command, Group, Parameter, operation
from arena.core.provenance import SOURCES, plain_name
from arena.core.record import Answer, Record, size_of
from arena.core.vocabulary import Link, Visibility
from arena.errors import InvalidInput
from arena.exchange.inputs.context import Preview
from arena.exchange.problems import Problems
from arena.exchange.reading import FORMATS, ReadingOptions, read_source
from arena.features.importing.imported_debate import ImportedDebate
from arena.features.importing.storing import CheckedImport, earlier_import, store_import
from arena.features.importing.unpacking import answers_given, unpacked
from arena.messages import N_, _, ngettext, speaking

READING = "reading"
STORING = "storing"

# The stage, then how much of it is done, of how much.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Votes:
    agree: int
    disagree: int
    pass_: int


@dataclass(frozen=True)
class Imported:
    """`id` is None after a dry run. With `already_imported`, it is your earlier import: nothing was written.

    `relations` leaves out `contains` and overruled ones, and `ballots` replaced ones. `assumed` says what
    had to be guessed about the file.
    """

    id: str | None
    format: str
    question: str | None
    claims: int
    relations: int
    ballots: int
    votes: Votes | None
    skipped: list[str]
    assumed: list[str]
    visibility: str
    dry_run: bool
    already_imported: bool


@dataclass(frozen=True)
class Prepared:
    """A file that has been read and checked. `outcome` is what a dry run on an empty store would say."""

    delivery: CheckedImport
    outcome: Imported
    preview: Preview | None


def _unwatched(_stage: str, _done: int, _total: int) -> None:
    """Nobody has asked for progress."""


@operation(
    Command(
        "import",
        Group.EXCHANGE,
        N_("Bring in a debate from Polis, Kialo, Argdown, AIF, a table, plain text or an archive."),
        omits=["progress"],
        path=N_("a file, or a Polis folder or zip"),
        question=Parameter(N_("the debate's question; else the file's own"), metavar="TEXT"),
        visibility=Parameter(N_("who can read it in the web app; else private"), values=Visibility),
        dry_run=N_("say what would happen, and write nothing"),
        again=N_("make another debate of a file that you have imported before"),
        format=Parameter(N_("what the file is; else it is told from the content"), values=FORMATS),
        encoding=Parameter(N_("how the file was saved, such as gb18030 or big5"), metavar="NAME"),
        column=N_("a table's column of comments, by name or number"),
        header_line=N_("the line of a table's column names; 0 for none"),
        agree=N_("which Polis vote means agree: 1 or -1"),
        author_column=Parameter(N_("a table's column of authors; 0 for none"), metavar="COLUMN"),
        sheet=Parameter(N_("a workbook's sheet; else the first with comments"), metavar="NAME"),
    ),
    writes=True,
    own_route=True,
)
def import_debate(
    session: Session,
    /,
    path: str | os.PathLike[str],
    *,
    question: str | None = None,
    visibility: str = "private",
    dry_run: bool = False,
    again: bool = False,
    format: str | None = None,
    encoding: str | None = None,
    column: str | None = None,
    header_line: int | None = None,
    agree: int | None = None,
    author_column: str | None = None,
    sheet: str | None = None,
    progress: Progress | None = None,
) -> Imported:
    """Bring in a Polis, Kialo, Argdown, AIF, table, text or archive file, as a debate that you host.

    All or nothing. The same content is not imported twice, unless you ask for it `again`.
    `progress` is called with "reading" or "storing", how much is done, and of how much.
    """
    progress = progress or _unwatched
    options = asdict(ReadingOptions(format, encoding, column, header_line, agree, author_column, sheet))
    with speaking(session.language):
        prepared = prepare(path, question=question, visibility=visibility, progress=progress, **options)
    return deliver(session, prepared, dry_run=dry_run, again=again, progress=progress)


def prepare(
    path: str | os.PathLike[str],
    *,
    name: str | None = None,
    question: str | None = None,
    visibility: str = "private",
    progress: Progress = _unwatched,
    most_text_bytes: int | None = None,
    most_things: int = limits.IMPORTED_THINGS,
    **options: Any,
) -> Prepared:
    """Every refusal that is the file's fault comes from here, where no store is needed."""
    visibility = limits.one_of(visibility, Visibility)
    if question is not None:
        limits.checked_question(question)
    read = partial(read_source, name=name, most_text_bytes=most_text_bytes, most_things=most_things)
    source = read(path, ReadingOptions(**options), partial(progress, READING))
    content: ImportedDebate | Record = source.content
    assumed = list(source.notes)
    if isinstance(content, Record):
        if question is not None:
            raise InvalidInput(
                _("An archive keeps its own question. Leave out --question, and reword it later.")
            )
        record, skipped = content, _missing_from(content)
    else:
        asked = question or _question_of(content, source.name, assumed)
        record, skipped = unpacked(content, asked, SOURCES[source.format])
    Problems(source.name).check_count(size_of(record))
    delivery = CheckedImport(record, SOURCES[source.format], source.name, source.digest, record is content)
    outcome = _counted(record, source.format, skipped, assumed, visibility)
    return Prepared(delivery, outcome, source.preview)


def deliver(
    session: Session, prepared: Prepared, *, dry_run: bool, again: bool, progress: Progress = _unwatched
) -> Imported:
    delivery, outcome = prepared.delivery, prepared.outcome
    if dry_run:
        stored = None if again else earlier_import(session, delivery.digest)
    else:
        stored = store_import(session, delivery, outcome.visibility, again, partial(progress, STORING))
    if stored is None:
        return outcome
    outcome = replace(outcome, id=stored.debate, visibility=stored.visibility)
    return replace(outcome, dry_run=dry_run, already_imported=stored.is_earlier)


def _question_of(parcel: ImportedDebate, file: str, assumed: list[str]) -> str:
    if parcel.question is None or limits.is_blank(parcel.question):
        assumed.append(_("The file has no question, so its name stands for one. Give one with --question."))
        return plain_name(PurePath(file).name) or _("Imported comments")
    if len(parcel.question) > limits.QUESTION:
        problem = _("The file's question has over {limit:,} characters. Give a shorter one with --question.")
        raise InvalidInput(problem.format(limit=limits.QUESTION))
    return parcel.question


def _counted(
    record: Record, format_: str, skipped: list[str], assumed: list[str], visibility: str
) -> Imported:
    claims = sum(len(debate.claims) for debate in record.debates)
    relations = [relation for debate in record.debates for relation in debate.relations]
    answers = answers_given(record)
    has_votes = format_ == "polis" and any(debate.polls for debate in record.debates)
    return Imported(
        id=None,
        format=format_,
        question=record.debates[0].wordings[-1].words.text,
        claims=claims,
        relations=sum(each.kind != Link.CONTAINS and not each.overruled for each in relations),
        ballots=answers.total(),
        votes=Votes(answers[Answer.AGREE], answers[Answer.DISAGREE], answers[Answer.PASS])
        if has_votes
        else None,
        skipped=skipped,
        assumed=assumed,
        visibility=visibility,
        dry_run=True,
        already_imported=False,
    )


def _missing_from(record: Record) -> list[str]:
    were_open = sum(not poll.closed for debate in record.debates for poll in debate.polls)
    withheld = sum(
        any(wording.words.withheld for wording in claim.wordings)
        for debate in record.debates
        for claim in debate.claims
    )
    polls = ngettext(
        "The ballots of {n} poll that was still open. It arrives closed, without a result.",
        "The ballots of {n} polls that were still open. They arrive closed, without a result.",
        were_open,
    )
    words = ngettext(
        "The concealed or erased words of {n} claim, which the archive does not hold.",
        "The concealed or erased words of {n} claims, which the archive does not hold.",
        withheld,
    )
    return [note for note, count in ((polls, were_open), (words, withheld)) if count]
