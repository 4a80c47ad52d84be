import io
import sys
import zipfile
from datetime import datetime

import openpyxl
import pytest

from arena.errors import InvalidInput
from arena.exchange.reading import ReadingOptions, read_source
from arena.exchange.tables import rows, workbook

FIRST, SECOND = "Buses should run all night.", 'Fares, "they" say,\nare too high.'
TABLE = [["name", "comment"], ["Ada", FIRST], ["Bo", SECOND]]
SHEET = "xl/worksheets/sheet1.xml"


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        for row in table:
            sheet.append(row)
    return book


def saved(book, *changes, part=SHEET):
    """`changes` are pairs of old and new bytes in one part."""
    book.save(plain := io.BytesIO())
    with (
        zipfile.ZipFile(plain) as old,
        zipfile.ZipFile(new := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed,
    ):
        for name in old.namelist():
            content = old.read(name)
            for before, after in changes if name == part else ():
                assert before in content
                content = content.replace(before, after)
            packed.writestr(name, content)
    return new.getvalue()


def zipped(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return data.getvalue()


def texts(source):
    return [each.text for each in source.content.statements]


def test_a_workbook_is_the_same_import_as_its_csv(read):
    as_csv = read(f'name,comment\nAda,{FIRST}\nBo,"{SECOND.replace(chr(34), 2 * chr(34))}"\n')
    for content in (
        saved(book_of(A=TABLE)),
        saved(book_of(A=[["Night buses"], [], *([None, *row] for row in TABLE)])),
        zipped(inner=saved(book_of(A=TABLE))),
    ):
        assert (read(content).format, read(content).digest) == ("table", as_csv.digest)


def test_values_read_as_a_person_sees_them(read):
    values = [
        7,
        0.1 + 0.2,
        datetime(2026, 3, 1, 10, 30),
        "One_x000D_\ntwo _xD83D__xDE8C_",
        "#REF!",
        "=1+1",
        "=2+2",
    ]
    book = book_of(A=[["id", "comment"], *([1, value] for value in values)])
    source = read(saved(book, (b"<f>1+1</f><v", b"<f>1+1</f><v>2</v><v")), column="comment")
    assert texts(source) == ["7", "0.3", "2026-03-01 10:30:00", "One\ntwo 🚌", "2"]
    assert "2 rows with no comment." in source.content.skipped


def test_what_a_workbook_hides_is_skipped_with_a_note(read):
    book = book_of(
        Secret=[["comment"], ["A secret sheet"]],
        A=[
            ["name", "deleted", "comment"],
            *(["Secret", 0, FIRST], ["Secret", 0, "A secret row"], ["Secret", True, "A secret post"]),
        ],
    )
    book.active, book["Secret"].sheet_state = 1, "veryHidden"
    book["A"].row_dimensions[3].hidden = True
    book["A"].column_dimensions.group("A", "B", hidden=True)
    source = read(saved(book))
    assert texts(source) == [FIRST] and "secret" not in repr(source).lower()
    assert "4 hidden rows, columns or sheets." in source.content.skipped
    with pytest.raises(InvalidInput, match="--sheet one of these: “A”"):
        read(saved(book), sheet="Secret")


def test_the_first_sheet_with_comments_is_read_and_the_others_are_named(read):
    totals, more = [["id", "rating"], [1, 5]], [["意见"], ["太贵"]]
    content = saved(book_of(Empty=[], Cover=[["Our survey of this spring"]], Totals=totals, A=TABLE, B=more))
    source = read(content)
    assert texts(source) == [FIRST, SECOND]
    assert "“A” was read" in source.notes[0] and "“B”" in source.notes[0]
    assert texts(read(content, sheet="B")) == texts(read(content, column="意见")) == ["太贵"]


def test_a_line_is_a_row_of_the_sheet(read):
    table = [["Two\nlines", "x"], [], ["who", "what"], ["Ada", FIRST]]
    assert texts(read(saved(book_of(A=table)), header_line=3)) == [FIRST]
    with pytest.raises(InvalidInput, match="line 5: This text has 20,001"):
        read(saved(book_of(A=[*table, ["Bo", "x" * 20_001]])), header_line=3, column="what")


@pytest.mark.parametrize("stated", [b"A1", b"A1:XFD1048576", b"nonsense"])
def test_a_sheets_stated_size_is_not_trusted(read, stated):
    far = (b'<row r="3"', b'<row r="999999999"')
    assert texts(read(saved(book_of(A=TABLE), (b"A1:B3", stated), far))) == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("table", "padding", "cause"),
    [
        (TABLE, b" " * 1_000_000, "more than 1 MB"),
        (TABLE, b"<row/>" * 40_000, "about 10,000 cells"),
        (TABLE, b'<row><c r="XFD9"><v>1</v></c></row>' * 20, "about 10,000 cells"),
    ],
    ids=["bytes", "tags", "far columns"],
)
def test_a_small_file_that_unpacks_to_too_much_is_refused(tmp_path, table, padding, cause):
    (tmp_path / "a").write_bytes(saved(book_of(A=table), (b"</sheetData>", padding + b"</sheetData>")))
    with pytest.raises(InvalidInput, match=cause):
        read_source(tmp_path / "a", ReadingOptions(), most_text_bytes=1_000_000)


def test_reading_stops_at_the_limit(read, monkeypatch):
    seen = []
    monkeypatch.setattr(rows, "MOST_CLAIMS", 10)
    monkeypatch.setattr(workbook, "is_empty", lambda row: seen.append(row))
    with pytest.raises(InvalidInput, match="more than 10 comments"):
        read(saved(book_of(A=[["comment"], *[["a"]] * 1_000])))
    assert len(seen) == workbook.SAMPLE_ROWS


def test_a_style_that_openpyxl_rejects_costs_no_comment(read):
    empty_fill = (b"</fills>", b"<fill/></fills>")
    statements = read(saved(book_of(A=TABLE), empty_fill, part="xl/styles.xml")).content.statements
    assert [each.text for each in statements] == [FIRST, SECOND]


def test_what_cannot_be_read_is_named(read):
    compound, book = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), book_of(A=TABLE)
    entity = (b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet')
    strict = (b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument")
    for content, cause in [
        (compound + "Workbook\0".encode("utf-16-le"), r"not read, such as \.xls"),
        (compound + "EncryptedPackage".encode("utf-16-le"), "password"),
        (zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet"), r"not read, .*\.ods"),
        (zipped(**{"[Content_Types].xml": "", "word/document.xml": ""}), "document as plain text"),
        (saved(book, (b"</sheetData>", b"")), "workbook is damaged"),
        (saved(book, entity), "workbook is damaged"),
        (saved(book)[:-200], "damaged"),
        (saved(book, strict, part="xl/workbook.xml"), r"Save a spreadsheet as \.xlsx"),
        (saved(book_of(A=[])), "No visible sheet has any rows"),
    ]:
        with pytest.raises(InvalidInput, match=cause):
            read(content)


def test_without_the_library_the_remedy_is_named(read, monkeypatch):
    content = saved(book_of(A=TABLE))
    monkeypatch.setitem(sys.modules, "openpyxl.reader.excel", None)
    with pytest.raises(InvalidInput, match=r"needs openpyxl.*CSV"):
        read(content)
