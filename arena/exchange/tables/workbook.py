"""A table in an .xlsx workbook, read with openpyxl."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from arena.errors import InvalidInput
from arena.exchange.inputs.context import InputContext
from arena.exchange.inputs.files import MOST_BYTES, OFFICE, File, check_size, is_office
from arena.exchange.problems import Problems, refuse
from arena.exchange.tables import table
from arena.exchange.tables.layout import SAMPLE_ROWS, layout_of
from arena.exchange.tables.rows import Rows, is_empty, listed, shown
from arena.features.importing.imported_debate import ImportedDebate
from arena.messages import _, ngettext

# openpyxl's time and memory go by tags, of which a cell has four or more.
_BYTES_A_TAG = 25


def read(file: File, context: InputContext) -> ImportedDebate | None:
    """None if the file is not an office program's zip."""
    if not file.head().startswith(b"PK\x03\x04"):
        return None
    check_size(file.name, file.size, context.most_text_bytes)
    with _explained(file.name):
        package = _Package(b"".join(file.blocks()), file.name, context.most_text_bytes or MOST_BYTES)
    if not is_office(package):
        return None
    if "xl/workbook.xml" not in package.namelist():
        refuse(file.name, _(OFFICE))
    return _read(package, file.name, context)


class _Package(zipfile.ZipFile):
    """Measures each part before openpyxl gets any of it."""

    def __init__(self, data: bytes, name: str, most_bytes: int) -> None:
        super().__init__(io.BytesIO(data))
        self.name, self._most_bytes, self._bytes, self._tags = name, most_bytes, 0, 0
        check_size(name, sum(member.file_size for member in self.infolist()), most_bytes)

    def open(self, name: Any, *_args: Any, **_options: Any) -> IO[bytes]:
        blocks = []
        if self.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it cannot be unpacked a little at a time")
        for block in File(self.name, (), 0, partial(super().open, name)).blocks():
            blocks.append(block)
            self.spend(len(block), block.count(b"<"))
        if b"<!ENTITY" in (part := b"".join(blocks)).replace(b"\0", b""):
            raise ValueError("an entity can stand for any amount of text")
        return io.BytesIO(part)

    def spend(self, size: int, tags: int) -> None:
        self._bytes, self._tags = self._bytes + size, self._tags + tags
        check_size(self.name, self._bytes, self._most_bytes)
        if self._tags > (most := self._most_bytes // _BYTES_A_TAG):
            refuse(
                self.name, _("It has more than about {limit:,} cells. Import it in parts.", limit=most // 4)
            )


def _read(package: _Package, file: str, context: InputContext) -> ImportedDebate:
    options, chosen = context.options, None
    if options.format not in (None, "table"):
        refuse(file, _("This is a workbook, which is read as a table. Leave out --format."))
    with _explained(file):
        book = _opened(package)
        every = [each for each in book.parser.find_sheets() if each[1].Type.endswith("/worksheet")]
    if not every:
        refuse(file, _(OFFICE))
    parts = {sheet.name: part.target for sheet, part in every if sheet.state == "visible"}
    if options.sheet not in (None, *parts):
        refuse(file, _("Give --sheet one of these: {names}.", names=listed(list(parts))))
    for name in parts if options.sheet is None else [options.sheet]:
        sheet = _Sheet(book, parts[name], options.header_line)
        # A cover or a sheet of totals may come before the comments.
        if sheet.layout and ((is_it := table.has_comments(sheet.layout, options.column)) or not chosen):
            chosen = name, sheet, sheet.layout
            if is_it:
                break
    if not chosen:
        refuse(file, _("No visible sheet has any rows. Check that it is the right file."))
    name, sheet, layout = chosen
    others = [other for other in parts if other != name]
    context.sheets = [name, *others]
    if options.sheet is None and others:
        note = _("Sheet “{name}” was read. For another, give --sheet: {names}.")
        context.notes.append(note.format(name=shown(name), names=listed(others)))
    debate = table.read_rows(sheet.rows, Problems(file, context.most_things), layout, context)
    if count := sheet.hidden_rows + len(layout.hidden) + len(every) - len(parts):
        note = ngettext("{n:,} hidden row, column or sheet.", "{n:,} hidden rows, columns or sheets.", count)
        debate.skipped.append(note)
    return debate


def _opened(package: _Package) -> Any:
    """load_workbook either holds every cell at once, or does not say which rows are hidden."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet

    warnings.filterwarnings("ignore", module="openpyxl")
    book: Any = ExcelReader(package.fp, read_only=True, keep_links=False)  # type: ignore[arg-type]
    book.archive = package
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    # Other programs write styles that openpyxl rejects. They serve only to tell dates from numbers.
    with suppress(TypeError, ValueError, IndexError):
        apply_stylesheet(package, book.wb)
    return book


class _Sheet:
    def __init__(self, book: Any, part: str, header_line: int | None) -> None:
        self.hidden_rows, self._spans = 0, list[range]()
        rows = (each for each in self._rows(book, part) if each[0] >= (header_line or 0))
        first = list(islice(rows, SAMPLE_ROWS))
        width = max((len(row) for _line, row in first), default=0)
        first = [(line, row + [""] * (width - len(row))) for line, row in first]
        hidden = {at for span in self._spans for at in span[:width] if at < width}
        self.layout = replace(layout_of(first, header_line), hidden=hidden) if first else None
        above = self.layout.titles if self.layout else 0
        self.rows = chain(first[above:], ((line, row[:width]) for line, row in rows))

    def _rows(self, book: Any, part: str) -> Rows:
        from openpyxl.worksheet._reader import WorkSheetParser

        with _explained(book.archive.name):
            source, dates = book.archive.open(part), book.wb._date_formats
            parser: Any = WorkSheetParser(source, book.shared_strings, True, book.wb.epoch, dates)
            for line, cells in parser.parse():
                texts = {each["column"]: _text(each) for each in cells if each["value"] is not None}
                row = [texts.get(at + 1, "") for at in range(max(texts, default=0))]
                # One stored text can fill any number of cells.
                book.archive.spend(sum(map(len, row)), len(row) // 4)
                spans = filter(_is_hidden, parser.column_dimensions.values())
                self._spans = self._spans or [range(int(it["min"]) - 1, int(it["max"])) for it in spans]
                parser.column_dimensions.clear()
                if _is_hidden(parser.row_dimensions.pop(str(line), {})):
                    self.hidden_rows += not is_empty(row)
                elif not is_empty(row):
                    yield line, row


def _is_hidden(dimension: dict[str, str]) -> bool:
    return dimension.get("hidden") in ("1", "true") or "0" in (dimension.get("ht"), dimension.get("width"))


def _text(found: dict[str, Any]) -> str:
    from openpyxl.utils.escape import unescape

    value = "" if found["data_type"] == "e" else found["value"]
    if isinstance(value, str) and "_x" in value:
        value = unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return f"{value:.15g}" if isinstance(value, float) else str(value).replace("\r\n", "\n")


@contextmanager
def _explained(file: str) -> Iterator[None]:
    try:
        yield
    except InvalidInput:
        raise
    except ImportError:
        refuse(file, _("Reading .xlsx needs openpyxl. Install it, or save the sheet as “CSV UTF-8”."))
    # openpyxl has no error of its own: a damaged part raises whatever it happens to cause.
    except Exception:
        refuse(file, _("The workbook is damaged. Save it again, as .xlsx or “CSV UTF-8”."))
