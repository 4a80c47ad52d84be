"""comments.csv: the words of a Polis export."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from arena.core import limits
from arena.exchange.polis.numbers import identifier
from arena.exchange.problems import Problems
from arena.exchange.tables import rows
from arena.exchange.tables.hidden_marks import marks_hidden
from arena.exchange.tables.rows import Header, cell, listed, plain_name, shown, whole
from arena.features.importing.imported_debate import Statement
from arena.messages import _, ngettext

NEEDED = ("commentid", "commentbody")
_READ = (*NEEDED, "authorid", "moderated", "agrees", "disagrees")
_NOT_LISTED = ("", "timestamp", "datetime", "active")
_ACCEPTED, _UNMODERATED, _REJECTED = 1, 0, -1


@dataclass
class Comments:
    """`stated` holds the agrees and disagrees that the file gives, which are not a count of voters."""

    statements: dict[str, Statement] = field(default_factory=dict)
    stated: dict[str, tuple[int, int]] = field(default_factory=dict)
    unmoderated: set[str] = field(default_factory=set)
    skipped: list[str] = field(default_factory=list)


def read_comments(text: str, file: str, most_things: int) -> Comments:
    problems, found, empty = Problems(file, most_things), Comments(), 0
    header = rows.find_header(text[: rows.PIECE], NEEDED)
    if header is None:
        problem = _("No line names the columns comment-id and comment-body. Restore Polis's own header.")
        problems.refuse(None, problem)
    check_names(header, _READ, problems)
    key_at, body_at, author_at, state_at, *stated_at = map(header.find, _READ)
    others = [(at, name) for at, name in enumerate(map(plain_name, header.names)) if name not in _READ]
    for line, row in islice(rows.rows_of(rows.pieces_of(text), header, problems), 1, None):
        if not rows.is_data(line, row, header, problems):
            continue
        key, body = identifier(cell(row, key_at)), cell(row, body_at)
        state = whole(cell(row, state_at)) if state_at is not None else _ACCEPTED
        if not key:
            problems.add(line, _("This comment has no comment-id. Fill it in, or delete the row."))
        elif state not in (_ACCEPTED, _UNMODERATED, _REJECTED):
            problem = _(
                "“{value}” does not say whether the comment was rejected. Make “moderated” 1, 0 or -1.",
                value=shown(cell(row, state_at)),
            )
            problems.add(line, problem)
        elif limits.is_blank(body):
            empty += 1
        else:
            rows.check_claim(line, body, len(found.statements), problems)
            hidden = state == _REJECTED or any(marks_hidden(name, cell(row, at)) for at, name in others)
            author = identifier(cell(row, author_at)) or None
            statement = Statement(key, body, author=author, concealed=hidden)
            if found.statements.setdefault(key, statement) != statement:
                problems.add(line, _("Another comment has the id {id}. Delete one of them.", id=shown(key)))
            first, second = (whole(cell(row, index)) for index in stated_at)
            if first is not None and second is not None:
                found.stated[key] = (first, second)
            if state == _UNMODERATED:
                found.unmoderated.add(key)
    problems.refuse_any()
    if empty:
        found.skipped.append(ngettext("{n:,} comment with no text.", "{n:,} comments with no text.", empty))
    if state_at is None:
        note = _("Which comments were rejected: {file} has no column “moderated”.", file=file)
        found.skipped.append(note)
    found.skipped += other_columns(header, _READ, file)
    return found


def check_names(header: Header, read: tuple[str, ...], problems: Problems) -> None:
    names = Counter(map(plain_name, header.names))
    if twice := [name for name in header.names if plain_name(name) in read and names[plain_name(name)] > 1]:
        problem = _("Columns share a name: {names}. Delete or rename one.", names=listed(twice))
        problems.refuse(header.line, problem)


def other_columns(header: Header, read: tuple[str, ...], file: str) -> list[str]:
    others = [name for name in header.names if plain_name(name) not in (*read, *_NOT_LISTED)]
    return [_("Other columns of {file}: {names}.", file=file, names=listed(others))] if others else []
