"""A table in an .xlsx workbook, read with openpyxl."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from arena.errors import InvalidInput
from arena.exchange.inputs.context import InputContext
from arena.exchange.inputs.files import MOST_BYTES, File, check_size, is_office, office_remedy
from arena.exchange.problems import Problems
from arena.exchange.tables import table
from arena.exchange.tables.layout import SAMPLE_ROWS, Layout, layout_of
from arena.exchange.tables.rows import Rows, is_empty, listed, shown
from arena.features.importing.imported_debate import ImportedDebate
from arena.messages import _, ngettext

# openpyxl's time and memory go by tags, of which a cell has four or more.
_BYTES_A_TAG = 25
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_KINDS = {
    ".xls": "Workbook\0".encode("utf-16-le"),
    ".ods": b"opendocument.spreadsheet",
    ".xlsb": b"xl/workbook.bin",
}


def read(file: File, context: InputContext) -> ImportedDebate | None:
    """None if the file is not from an office program."""
    if not file.head().startswith((_ZIP, _COMPOUND_FILE)):
        return None
    check_size(file.name, file.size, context.most_text_bytes)
    data, problems = b"".join(file.blocks()), Problems(file.name)
    if data.startswith(_ZIP):
        with _explained(problems):
            package = _Package(data, problems, context.most_text_bytes or MOST_BYTES)
        if not is_office(package):
            return None
        if "xl/workbook.xml" in package.namelist():
            return _read(package, context)
    if "EncryptedPackage".encode("utf-16-le") in data:
        problems.refuse(None, _("It is encrypted with a password. Save a copy without one, and import that."))
    for kind in (kind for kind, sign in _OTHER_KINDS.items() if sign in data):
        problems.refuse(None, _("Arena does not read {kind}. Save it as .xlsx or “CSV UTF-8”.", kind=kind))
    return problems.refuse(None, office_remedy())


class _Package(zipfile.ZipFile):
    """Measures each part before openpyxl gets any of it."""

    def __init__(self, data: bytes, problems: Problems, most_bytes: int) -> None:
        super().__init__(io.BytesIO(data))
        self.problems, self._most_bytes, self._bytes, self._tags = problems, most_bytes, 0, 0
        check_size(problems.file, sum(member.file_size for member in self.infolist()), most_bytes)

    def open(self, name: Any, *_args: Any, **_options: Any) -> IO[bytes]:
        blocks = []
        if self.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it cannot be unpacked a little at a time")
        for block in File(self.problems.file, (), 0, partial(super().open, name)).blocks():
            blocks.append(block)
            self.spend(len(block), block.count(b"<"))
        if b"<!ENTITY" in (part := b"".join(blocks)).replace(b"\0", b""):
            raise ValueError("an entity can stand for any amount of text")
        return io.BytesIO(part)

    def spend(self, size: int, tags: int = 0) -> None:
        self._bytes, self._tags = self._bytes + size, self._tags + tags
        check_size(self.problems.file, self._bytes, self._most_bytes)
        if self._tags > (most := self._most_bytes // _BYTES_A_TAG):
            self.problems.refuse(
                None, _("It has more than about {limit:,} cells. Import it in parts.", limit=most // 4)
            )


def _read(package: _Package, context: InputContext) -> ImportedDebate:
    options, problems = context.options, package.problems
    if options.format not in (None, "table"):
        problems.refuse(None, _("This is a workbook, which is read as a table. Leave out --format."))
    with _explained(problems):
        every = _sheets(package)
    names = [sheet.name for sheet in every if sheet.is_visible]
    sheets = [sheet for sheet in every if sheet.is_visible and options.sheet in (None, sheet.name)]
    if options.sheet is not None and not sheets:
        problems.refuse(None, _("Give --sheet one of these: {names}.", names=listed(names)))
    chosen = None
    for sheet in sheets:
        layout = sheet.layout(options.header_line)
        # A cover or a sheet of totals may come before the comments.
        if layout and table.has_comments(layout, options.column):
            chosen = sheet, layout
            break
        chosen = chosen or (layout and (sheet, layout))
    if not chosen:
        problems.refuse(None, _("No visible sheet has any rows. Check that it is the right file."))
    sheet, layout = chosen
    if options.sheet is None and (others := [name for name in names if name != sheet.name]):
        note = _("Sheet “{name}” was read. For another, give --sheet: {names}.")
        context.notes.append(note.format(name=shown(sheet.name), names=listed(others)))
    debate = table.read_rows(sheet.rows, problems, layout, context)
    if count := sheet.hidden_rows + len(layout.hidden) + len(every) - len(names):
        debate.skipped.append(
            ngettext("{n:,} hidden row, column or sheet.", "{n:,} hidden rows, columns or sheets.", count)
        )
    if sheet.has_bare_formulas:
        debate.skipped.append(_("Formulas without a saved result. Open the workbook and save it again."))
        if not debate.statements:
            problems.refuse(None, debate.skipped[-1])
    return debate


def _sheets(package: _Package) -> "list[_Sheet]":
    """load_workbook either holds every cell, or trusts a sheet's stated size and hides what is hidden."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet

    warnings.filterwarnings("ignore", module="openpyxl")
    book: Any = ExcelReader(package.fp, read_only=True, keep_links=False)  # type: ignore[arg-type]
    book.archive = package
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    apply_stylesheet(package, book.wb)
    return [
        _Sheet(book, sheet.name, sheet.state == "visible", part.target)
        for sheet, part in book.parser.find_sheets()
        if part.Type.endswith("/worksheet")
    ]


class _Sheet:
    def __init__(self, book: Any, name: str, is_visible: bool, part: str) -> None:
        self.name, self.is_visible = name, is_visible
        self.hidden_rows, self.has_bare_formulas = 0, False
        self.rows: Rows = self._rows(book, part)
        self._hidden: set[int] = set()

    def layout(self, header_line: int | None) -> Layout | None:
        rows = ((line, row) for line, row in self.rows if line >= (header_line or 0))
        first = list(islice(rows, SAMPLE_ROWS))
        width = max((len(row) for _line, row in first), default=0)
        first = [(line, row + [""] * (width - len(row))) for line, row in first]
        self.rows = chain(first, ((line, row[:width]) for line, row in rows))
        if not first:
            return None
        return replace(layout_of(first, header_line), hidden={at for at in self._hidden if at < width})

    def _rows(self, book: Any, part: str) -> Rows:
        from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

        def parse_cell(element: Any) -> Any:
            found = WorkSheetParser.parse_cell(parser, element)
            if found["value"] is None and found["data_type"] == "n":
                self.has_bare_formulas |= element.find(FORMULA_TAG) is not None
            return found

        with _explained(book.archive.problems):
            parser: Any = WorkSheetParser(
                book.archive.open(part), book.shared_strings, True, book.wb.epoch, book.wb._date_formats
            )
            parser.parse_cell = parse_cell
            for line, cells in parser.parse():
                texts = {each["column"]: _text(each) for each in cells if each["value"] is not None}
                row = [texts.get(at + 1, "") for at in range(max(texts, default=0))]
                # One stored text can fill any number of cells.
                book.archive.spend(sum(map(len, row)), len(row) // 4)
                hidden = _is_hidden(parser.row_dimensions.pop(str(line), {}))
                for span in filter(_is_hidden, parser.column_dimensions.values()):
                    self._hidden.update(range(max(int(span["min"]) - 1, 0), min(int(span["max"]), 16_384)))
                parser.column_dimensions.clear()
                if not is_empty(row):
                    self.hidden_rows += hidden
                    yield from () if hidden else [(line, row)]


def _is_hidden(dimension: dict[str, str]) -> bool:
    return dimension.get("hidden") in ("1", "true") or "0" in (dimension.get("ht"), dimension.get("width"))


def _text(found: dict[str, Any]) -> str:
    from openpyxl.utils.escape import unescape

    value = "" if found["data_type"] == "e" else found["value"]
    if isinstance(value, str) and "_x" in value:
        value = unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return f"{value:.15g}" if isinstance(value, float) else str(value).replace("\r\n", "\n")


@contextmanager
def _explained(problems: Problems) -> Iterator[None]:
    try:
        yield
    except InvalidInput:
        raise
    except ImportError:
        problems.refuse(
            None, _("Reading .xlsx needs openpyxl. Install it, or save the sheet as “CSV UTF-8”.")
        )
    # openpyxl has no error of its own: a damaged part raises whatever it happens to cause.
    except Exception:
        problems.refuse(None, _("The workbook is damaged. Save it again, as .xlsx or “CSV UTF-8”."))
