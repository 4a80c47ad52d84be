"""comments.csv: the words of a Polis export."""

from dataclasses import dataclass, field

from arena.core import limits
from arena.exchange.polis.numbers import identifier, whole
from arena.exchange.problems import Problems
from arena.exchange.tables.rows import (
    PIECE,
    Header,
    cell,
    check_claim,
    find_header,
    fits,
    is_empty,
    listed,
    pieces_of,
    plain_name,
    rows_of,
    shown,
)
from arena.features.importing.imported_debate import Statement
from arena.messages import _, ngettext

NEEDED = ("commentid", "commentbody")
_READ = (*NEEDED, "authorid", "moderated", "agrees", "disagrees")
_TIMES = ("timestamp", "datetime")
_REJECTED = -1


@dataclass
class Comments:
    """`stated` holds the agrees and disagrees that the file gives, which are not a count of voters."""

    statements: dict[str, Statement] = field(default_factory=dict)
    stated: dict[str, tuple[int, int]] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)


def read_comments(text: str, file: str) -> Comments:
    problems, found, empty = Problems(file), Comments(), 0
    header = find_header(text[:PIECE], NEEDED)
    if header is None:
        problems.refuse(
            None, _("No line names the columns comment-id and comment-body. Restore Polis's own header.")
        )
    check_names(header, _READ, problems)
    key_at, body_at, author_at, state_at, *stated_at = map(header.find, _READ)
    rows = rows_of(pieces_of(text), header, problems)
    next(rows, None)
    for line, row in rows:
        if is_empty(row) or row == header.names or not fits(line, row, header, problems):
            continue
        key, body = identifier(cell(row, key_at)), cell(row, body_at)
        state = whole(cell(row, state_at)) if state_at is not None else 0
        if not key:
            problems.add(line, _("This comment has no comment-id. Fill it in, or delete the row."))
        elif state not in (1, 0, _REJECTED):
            problems.add(
                line,
                _(
                    "“{value}” does not say whether the comment was rejected. Make “moderated” 1, 0 or -1.",
                    value=shown(cell(row, state_at)),
                ),
            )
        elif limits.is_blank(body):
            empty += 1
        else:
            check_claim(line, body, len(found.statements), problems)
            author = identifier(cell(row, author_at)) or None
            statement = Statement(key, body, author=author, concealed=state == _REJECTED)
            if found.statements.setdefault(key, statement) != statement:
                problems.add(line, _("Another comment has the id {id}. Delete one of them.", id=shown(key)))
            first, second = (whole(cell(row, index)) for index in stated_at)
            if first is not None and second is not None:
                found.stated[key] = (first, second)
    problems.refuse_any()
    if empty:
        found.skipped.append(ngettext("{n:,} comment with no text.", "{n:,} comments with no text.", empty))
    if state_at is None:
        found.skipped.append(
            _(
                "Which comments were rejected: {file} has no column “moderated”, so none is concealed.",
                file=file,
            )
        )
    found.skipped += other_columns(header, _READ, file)
    return found


def check_names(header: Header, read: tuple[str, ...], problems: Problems) -> None:
    names = [plain_name(name) for name in header.names]
    if twice := [
        name
        for name, plain in zip(header.names, names, strict=True)
        if plain in read and names.count(plain) > 1
    ]:
        problems.refuse(
            header.line, _("Columns share a name: {names}. Delete or rename one.", names=listed(twice))
        )


def other_columns(header: Header, read: tuple[str, ...], file: str) -> list[str]:
    others = [name for name in header.names if plain_name(name) not in ("", *read, *_TIMES)]
    return [_("Other columns of {file}: {names}.", file=file, names=listed(others))] if others else []
