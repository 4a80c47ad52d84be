"""A table of comments, as from a survey or a chat: one claim a row."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from arena.core import limits
from arena.core.terms import folded
from arena.errors import InvalidInput
from arena.exchange.inputs.context import InputContext
from arena.exchange.problems import Problems
from arena.exchange.tables.columns import (
    author_column,
    comment_columns,
    is_question,
    names_comments,
    theme_column,
)
from arena.exchange.tables.layout import Layout
from arena.exchange.tables.rows import (
    NO_DELIMITER,
    cell,
    check_claim,
    fits,
    is_empty,
    listed,
    pieces_of,
    plain_name,
    rows_of,
    shown,
)
from arena.features.importing.imported_debate import ImportedDebate, Statement
from arena.messages import _, ngettext

# Qualtrics puts a row of these under its column names.
_MACHINE_NAMES = '{"ImportId"'
# And SurveyMonkey a row with this under each question that people answer in their own words.
_KIND_OF_ANSWER = "Open-Ended Response"


def read(text: str, file: str, layout: Layout, context: InputContext) -> ImportedDebate:
    if not layout.sure:
        context.notes.append(_assumption(layout))
    column = _chosen_column(layout, context, Problems(file))
    try:
        return _read(text, layout, column, Problems(file), quoted=True)
    except InvalidInput:
        # Tab-separated files and lists often quote nothing, so that a text may begin with a quotation mark.
        if (
            layout.header.delimiter in ("\t", NO_DELIMITER)
            and '""' not in text
            and _is_one_line_a_row(text, layout)
        ):
            with suppress(InvalidInput):
                return _read(text, layout, column, Problems(file), quoted=False)
        raise


def _is_one_line_a_row(text: str, layout: Layout) -> bool:
    rows = rows_of(pieces_of(text), layout.header, Problems(""), quoted=False)
    return all(
        is_empty(row)
        or (len(row) == len(layout.header.names) and not any(value.count('"') % 2 for value in row))
        for _line, row in rows
    )


def _read(text: str, layout: Layout, column: int, problems: Problems, *, quoted: bool) -> ImportedDebate:
    header, debate, empty = layout.header, ImportedDebate(), 0
    author = author_column(header)
    author = None if author == column else author
    theme = theme_column(header)
    theme = None if theme == column else theme
    used: set[int] = set()
    for line, row in _data_rows(text, layout, problems, quoted):
        if len(used) < len(header.names):
            used.update(index for index, value in enumerate(row) if value.strip())
        words, name = cell(row, column), cell(row, author).strip()
        if limits.is_blank(words):
            empty += 1
            continue
        check_claim(line, words, len(debate.statements), problems)
        if not limits.is_blank(subject := " ".join(cell(row, theme).split())):
            debate.themes[str(len(debate.statements))] = subject
        debate.statements.append(
            Statement(str(len(debate.statements)), words, author=None if limits.is_blank(name) else name)
        )
    problems.refuse_any()
    names = set(map(folded, debate.themes.values()))
    if len(names) > limits.THEMES or any(
        len(name) > limits.NAME or not name.isprintable() for name in debate.themes.values()
    ):
        debate.themes.clear()
        debate.skipped.append(
            _(
                "The themes. A debate holds up to {most}, with names of up to {length} characters.",
                most=limits.THEMES,
                length=limits.NAME,
            )
        )
    if is_question(header.names[column]):
        debate.question = header.names[column].strip()
    if layout.titles:
        debate.skipped.append(
            ngettext("{n:,} line above the table.", "{n:,} lines above the table.", layout.titles)
        )
    if empty:
        debate.skipped.append(ngettext("{n:,} row with no comment.", "{n:,} rows with no comment.", empty))
    if others := [_label(layout, index) for index in sorted(used) if index not in (column, author, theme)]:
        debate.skipped.append(_("Other columns, with any ratings in them: {names}.", names=listed(others)))
    return debate


def _data_rows(
    text: str, layout: Layout, problems: Problems, quoted: bool
) -> Iterator[tuple[int, Sequence[str]]]:
    header = layout.header
    for line, row in rows_of(pieces_of(text), header, problems, quoted=quoted):
        is_header = layout.named and (line == header.line or row == header.names)
        if not (is_header or is_empty(row) or _describes_columns(row)) and fits(line, row, header, problems):
            yield line, row


def _describes_columns(row: Sequence[str]) -> bool:
    return row[0].startswith(_MACHINE_NAMES) or (not row[0] and _KIND_OF_ANSWER in row)


def _assumption(layout: Layout) -> str:
    if layout.named:
        return _(
            "Line {line} was taken to name the columns. If it is a comment, give --header-line 0.",
            line=layout.header.line,
        )
    return _(
        "Line {line} was taken as a comment. If it names the columns, give --header-line {line}.",
        line=layout.header.line,
    )


def _label(layout: Layout, index: int) -> str:
    return cell(layout.header.names, index).strip() or str(index + 1)


def _chosen_column(layout: Layout, context: InputContext, problems: Problems) -> int:
    header, given = layout.header, context.options.column
    everything = range(len(header.names))
    if given is not None:
        found = (
            [index for index in everything if header.names[index].strip() == given.strip()]
            or [index for index in everything if str(index + 1) == given.strip()]
            or [index for index in everything if plain_name(header.names[index]) == plain_name(given) != ""]
        )
        if len(found) == 1:
            return found[0]
        why = _("“{name}” does not name exactly one column.", name=shown(given))
        found = found or list(everything)
    else:
        found = [0] if len(everything) == 1 else comment_columns(header, layout.sample)
        if len(found) == 1:
            name = header.names[found[0]]
            if len(everything) > 1 and not names_comments(name) and not is_question(name):
                context.notes.append(
                    _(
                        "The comments were taken from column “{name}”. Name another with --column.",
                        name=shown(_label(layout, found[0])),
                    )
                )
            return found[0]
        why = (
            _("More than one column could hold the comments.")
            if found
            else _("No column looks like comments.")
        )
        found = found or list(everything)
    choices = [
        f"{index + 1} “{shown(header.names[index] or cell(next(iter(layout.sample), ()), index))}”"
        for index in found[:20]
    ]
    return problems.refuse(
        header.line,
        _(
            "{why} Give --column with a name or number: {choices}. If this is no table, give --format text.",
            why=why,
            choices=", ".join(choices),
        ),
    )
