"""A table of comments, as from a survey or a forum: one claim a row."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from arena.core import limits
from arena.core.terms import folded
from arena.errors import InvalidInput
from arena.exchange.inputs.context import InputContext, Preview
from arena.exchange.problems import Problems
from arena.exchange.tables import columns, rows
from arena.exchange.tables.answers import is_html, written
from arena.exchange.tables.cells import as_written
from arena.exchange.tables.hidden_marks import doubtful_values, markers
from arena.exchange.tables.layout import Layout, describes_columns
from arena.exchange.tables.rows import Rows, cell, listed, plain_name, shown
from arena.features.importing.imported_debate import ImportedDebate, Statement
from arena.messages import _, ngettext

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 5, 1_000
# Skipped rows cost time too, so this many count as one thing.
_SKIPPED_FOR_ONE = 10
_OPENS_WITH_A_QUOTATION = re.compile(r'"(?<![^\t\n]")[^"\t\n]*+"[^\t\r\n]')
_QUOTES_A_CELL = re.compile(r'""|"(?<![^\t\n]")[^"\t\n]*+(?!")')
_REPLY = re.compile(r"\A(?:(?:re|aw|回复|回覆) ?[:：] ?)+", re.IGNORECASE)


class UnclearColumn(InvalidInput):
    """A person must choose a column, and the `preview` shows what there is."""

    preview: Preview | None = None


def read(text: str, file: str, layout: Layout, context: InputContext) -> ImportedDebate:
    # Tab-separated files and lists often quote nothing, so that a text may begin with a quotation mark.
    is_bare = layout.header.delimiter in ("\t", rows.NO_DELIMITER) and _OPENS_WITH_A_QUOTATION.search(text)
    problems, quoted = Problems(file, context.most_things), not is_bare or bool(_QUOTES_A_CELL.search(text))
    table = rows.rows_of(rows.pieces_of(text), layout.header, problems, quoted=quoted)
    return read_rows(table, problems, layout, context)


def has_comments(layout: Layout, given: str | None) -> bool:
    if given is not None:
        return bool(_named(layout, given))
    found = columns.comment_columns(layout.names, _sample(layout))
    asks = any(columns.is_question(layout.names[index]) for index in found)
    return bool(layout.sample and found) and (layout.sure or asks)


def read_rows(table: Rows, problems: Problems, layout: Layout, context: InputContext) -> ImportedDebate:
    header, names, debate = layout.header, layout.names, ImportedDebate()
    column, author = _chosen_columns(layout, context, problems.file)
    authors = [at for at in columns.with_surname(names, author) if at not in layout.hidden]
    theme, state = columns.theme_column(names), header.find("state")
    theme = None if theme in (column, *layout.hidden) else theme
    marks = {index: test for index, test in markers(names, layout.sample).items() if index != column}
    among_html = any(is_html(cell(row, column)) for row in layout.sample)
    empty, withheld, used = 0, Counter[int](), set[int]()
    statuses = {index: set[str]() for index in marks}

    def text(row: Sequence[str], at: int | None) -> str:
        if layout.is_arenas:
            return as_written(cell(row, at), only_at_start="side" not in header.names)
        return written(cell(row, at), among_html and at == column)

    for line, row in table:
        problems.check_count((empty + withheld.total()) // _SKIPPED_FOR_ONE)
        is_label = (layout.named and line <= header.line) or rows.is_same(row, layout.labels)
        if is_label or describes_columns(row) or not rows.is_data(line, row, header, problems):
            continue
        if len(used) < len(names):
            used.update(index for index, value in enumerate(row) if value.strip())
        if marked := [index for index, test in marks.items() if test(row)]:
            withheld[marked[0]] += 1
        elif limits.is_blank(words := text(row, column)):
            empty += 1
        else:
            rows.check_claim(line, words, len(debate.statements), problems)
            key, gone = str(len(debate.statements)), cell(row, state) == "no_longer_held"
            name = " ".join(text(row, at).strip() for at in authors).strip()
            by = None if limits.is_blank(name) else name
            debate.statements.append(Statement(key, words, author=by, no_longer_held=gone))
            subject = _REPLY.sub("", " ".join(text(row, theme).split()))
            if not limits.is_blank(subject):
                debate.themes[key] = subject
            for index, seen in statuses.items():
                seen.add(cell(row, index))
    problems.refuse_any()
    _check_themes(debate)
    unused, sample = used - {column, theme, *authors, *layout.hidden}, _sample(layout)
    for index in statuses if layout.is_arenas else sorted(unused | statuses.keys()):
        kept = statuses.get(index, {cell(row, index) for row in sample}) - {"", "no_longer_held"}
        if doubtful := doubtful_values(names[index], kept, bool(withheld[index])):
            note = _("Rows whose “{name}” is {values} were imported. If those are hidden, delete them first.")
            context.notes.append(note.format(name=shown(_label(layout, index)), values=listed(doubtful)))
    debate.question = names[column].strip() if columns.is_question(names[column]) else None
    debate.skipped += _skipped(layout, empty, withheld, unused)
    if withheld and not debate.statements:
        problems.refuse(None, " ".join([_("Nothing is left to import. Skipped:"), *debate.skipped]))
    return debate


def _skipped(layout: Layout, empty: int, withheld: Counter[int], unused: set[int]) -> Iterator[str]:
    if layout.titles:
        yield ngettext("{n:,} line above the table.", "{n:,} lines above the table.", layout.titles)
    if layout.labels:
        yield _("The second row of the table, which labels its columns.")
    if empty:
        yield ngettext("{n:,} row with no comment.", "{n:,} rows with no comment.", empty)
    for index, count in withheld.items():
        yield ngettext(
            "{n:,} row that column “{name}” marks as rejected, deleted, inactive or private.",
            "{n:,} rows that column “{name}” marks as rejected, deleted, inactive or private.",
            count,
            name=shown(layout.names[index]),
        ) + _(" If the column means something else, rename it.")
    if others := [_label(layout, index) for index in sorted(unused)]:
        yield _("Other columns, with any ratings in them: {names}.", names=listed(others))


def _check_themes(debate: ImportedDebate) -> None:
    names = set(debate.themes.values())
    all_fit = all(len(name) <= limits.NAME and name.isprintable() for name in names)
    if len(set(map(folded, names))) > limits.THEMES or not all_fit:
        debate.themes.clear()
        note = _("The themes. A debate holds up to {most}, with names of up to {length} characters.")
        debate.skipped.append(note.format(most=limits.THEMES, length=limits.NAME))


def _sample(layout: Layout) -> list[list[str]]:
    """The first rows, as far as they may be shown."""
    marks = markers(layout.names, layout.sample).values()
    return [
        ["" if index in layout.hidden else written(value) for index, value in enumerate(row)]
        for row in layout.sample
        if not any(test(row) for test in marks)
    ]


def _label(layout: Layout, index: int) -> str:
    return cell(layout.names, index).strip() or str(index + 1)


def _named(layout: Layout, given: str) -> list[int]:
    spellings = [
        (index, name.strip())
        for names in (layout.header.names, layout.names, layout.labels)
        for index, name in enumerate(names[: len(layout.names)])
        if index not in layout.hidden
    ]
    # "#2" is the second column, even where another is named "2".
    return sorted(
        {index for index, name in spellings if name == given.strip()}
        or {index for index, _name in spellings if str(index + 1) == given.strip().removeprefix("#")}
        or {index for index, name in spellings if plain_name(name) == plain_name(given) != ""}
    )


def _chosen_columns(layout: Layout, context: InputContext, file: str) -> tuple[int, int | None]:
    """The comments' column and the authors'."""
    names, sample, options, line = layout.names, _sample(layout), context.options, layout.header.line
    visible = [index for index in range(len(names)) if index not in layout.hidden]
    if options.column is not None:
        found = _named(layout, options.column)
    elif layout.is_arenas:
        found = _named(layout, "text")
    else:
        found = visible if len(visible) == 1 else columns.comment_columns(names, sample)
        found = [index for index in found if index in visible]
    column = found[0] if len(found) == 1 else None
    if options.author_column is None:
        authors = [at for at in columns.author_columns(names, sample) if at != column and at in visible][:1]
    else:
        authors = [] if options.author_column == "0" else _named(layout, options.author_column)
    author = authors[0] if len(authors) == 1 else None
    first_rows = (names, *sample[:_PREVIEW_ROWS])
    cells = {at + 1: [shown(cell(row, at)) for row in first_rows] for at in visible[:_PREVIEW_COLUMNS]}
    of_comments, of_authors = (None if at is None else at + 1 for at in (column, author))
    context.preview = Preview(cells, of_comments, of_authors, context.sheets)

    def unclear(given: str | None, remedy: str, found: Sequence[int]) -> UnclearColumn:
        why = _("More than one column could hold the comments.")
        if given is not None:
            why = _("“{name}” does not name exactly one column.", name=shown(given))
        elif not found:
            why = _("No column looks like comments.")
        first = next(iter(sample), ())
        choices = [f"{at + 1} “{shown(names[at] or cell(first, at))}”" for at in (found or visible)[:20]]
        problem = f"{why} {remedy.format(choices=', '.join(choices))}"
        refusal = UnclearColumn(_("{file}, line {line}: {problem}", file=file, line=line, problem=problem))
        refusal.plain = _("{file}: {why} Choose the column below.", file=file, why=why)
        refusal.preview = context.preview
        return refusal

    if column is None:
        remedy = _("Give --column with a name or number: {choices}. If this is no table, give --format text.")
        raise unclear(options.column, remedy, found)
    if author is None and options.author_column not in (None, "0"):
        remedy = _("Give --author-column with a name or number: {choices}.")
        raise unclear(options.author_column, remedy, authors)
    if not layout.sure:
        as_names = _("Line {line} was taken to name the columns. If it is a comment, give --header-line 0.")
        as_data = _("Line {line} was taken as a comment. If it names the columns, give --header-line {line}.")
        context.notes.append((as_names if layout.named else as_data).format(line=line))
    is_known = options.column is not None or len(visible) == 1 or layout.is_arenas
    if not (is_known or columns.is_evident(names, sample, column)):
        note = _("The comments were taken from column “{name}”. Name another with --column.")
        context.notes.append(note.format(name=shown(_label(layout, column))))
    return column, author
