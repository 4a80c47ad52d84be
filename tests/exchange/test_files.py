import gzip
import os
import struct
import sys
import tracemalloc
import zipfile

import pytest

from arena.errors import InvalidInput
from arena.exchange.inputs import files
from arena.exchange.reading import ReadingOptions, read_source

COMMENTS = "comment-id,author-id,agrees,disagrees,moderated,comment-body\n1,0,1,0,1,Run buses all night.\n"
VOTES = "comment-id,voter-id,vote\n1,0,1\n"


def read(path, **options):
    return read_source(path, ReadingOptions(**options))


def zipped(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def patch_index(path, offset, value):
    data = bytearray(path.read_bytes())
    at = data.rindex(b"PK\x01\x02") + offset
    data[at : at + len(value)] = value
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("我们认为夜间公交车应该每小时一班。", "gb18030"),
        ("我們認為夜間公車應該每小時一班。", "gb18030"),
        ("我們認為夜間公車應該每小時一班。", "cp950"),
        ("It’s “fine” by me", "gb18030"),
        ("It’s “fine” by me", "cp950"),
        ("It’s late – and the buses aren’t running", "gb18030"),
        ("每小時一班", "cp950"),
        ("It’s “fine” by me – but the fare is £5, and that’s too much…", "cp1252"),
        ("Größere Busse wären schön. Não há ônibus à noite. ¿Qué pasó? Été déjà", "cp1252"),
        *(
            (it, "cp1252")
            for it in ("cafés", "It’s fine", "Busse fahren zu spät", "Größe zählt", "Lisää puita")
        ),
        ("同意", "gb18030"),
        ("公車班次太少", "cp950"),
        ("我们认为夜间公交车应该每小时一班。", "utf-16-le"),
        ("我们认为这一点不对。", "utf-16-be"),
        ("Автобусы должны ходить всю ночь", "utf-16-le"),
    ],
)
def test_an_encoding_without_a_mark_is_told_from_the_words(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    source = read(tmp_path / "a")
    assert source.content.statements[0].text == text
    assert f"read as {encoding}" in source.notes[0]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("It’s fine", "cp1252"), ("Mehr Züge", "cp1252"), ("班次太少", "cp950"), ("車票太貴", "gb18030")],
)
def test_one_line_among_many_in_ascii_tells_the_encoding(tmp_path, text, encoding):
    lines = [f"Stop {number} needs a shelter, and a bench to sit on." for number in range(300)]
    (tmp_path / "a").write_bytes("\n".join([*lines[:90], text, *lines[90:]]).encode(encoding))
    assert read(tmp_path / "a").content.statements[90].text == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Автобусы должны ходить всю ночь", "cp1251"),
        ("バスは一晩中走るべきだと思います。", "shift_jis"),
    ],
)
def test_other_encodings_are_asked_for_and_not_misread(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(f"Plain\n{text}".encode(encoding))
    with pytest.raises(InvalidInput, match=r"a, line 2: .*--encoding"):
        read(tmp_path / "a")
    assert read(tmp_path / "a", encoding=encoding).content.statements[1].text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "utf-16-be"])
def test_a_bare_clone_reads_utf8_or_by_a_mark_and_otherwise_names_the_flag(tmp_path, monkeypatch, encoding):
    monkeypatch.setitem(sys.modules, "charset_normalizer", None)
    (path := tmp_path / "a").write_bytes("公交太少。\n".encode(encoding))
    needs_a_name = encoding in ("gb18030", "utf-16-be")
    if needs_a_name:
        with pytest.raises(InvalidInput, match="--encoding"):
            read(path)
    source = read(path, encoding=encoding if needs_a_name else None)
    assert (source.content.statements[0].text, source.notes) == ("公交太少。", ())


def test_a_mark_overrules_the_flag(tmp_path):
    (tmp_path / "a").write_bytes("Café".encode("utf-16"))
    assert read(tmp_path / "a", encoding="cp1252").content.statements[0].text == "Café"


def test_damaged_utf8_is_not_taken_for_another_encoding(tmp_path):
    (tmp_path / "a").write_bytes("Déjà vu, café\n".encode() + b"na\xefve\n")
    with pytest.raises(InvalidInput, match="line 2"):
        read(tmp_path / "a")
    with pytest.raises(InvalidInput, match="line 2: This is not utf-8"):
        read(tmp_path / "a", encoding="UTF8")


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        (b"%PDF-1.7\n1 0 obj", "PDF. Copy its text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "CSV UTF-8"),
        (b"{\\rtf1 Hello}", "plain text"),
        (gzip.compress(b"Hello", mtime=0), "Unpack it"),
        (b"\x89PNG\r\n\x1a\n", "not text"),
        (b"Buses should run all night.\nThe fare is too hi\0gh for most of us.", "line 2: This is not text"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"\xef\xbb\xbf \r\n", "empty"),
    ],
)
def test_what_is_not_text_gets_its_remedy(tmp_path, content, remedy):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(InvalidInput, match=remedy):
        read(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("members", "method", "remedy"),
    [
        ({"[Content_Types].xml": "", "xl/workbook.xml": ""}, zipfile.ZIP_DEFLATED, "CSV UTF-8"),
        ({"a.txt": "One", "b.txt": "Two"}, zipfile.ZIP_STORED, "several files: “a.txt”, “b.txt”"),
        ({".DS_Store": "x"}, zipfile.ZIP_STORED, "no files"),
        ({"a.txt": "One"}, zipfile.ZIP_BZIP2, "Unzip it"),
        ({f"{n}.txt": "" for n in range(2_001)}, zipfile.ZIP_STORED, "more than 2,000 files"),
    ],
)
def test_zips_that_cannot_be_read(tmp_path, members, method, remedy):
    with pytest.raises(InvalidInput, match=remedy):
        read(zipped(tmp_path / "a.zip", members, method))


def test_a_zip_with_a_password(tmp_path):
    patch_index(zipped(tmp_path / "a.zip", {"a.txt": "One"}), 8, b"\x01")
    with pytest.raises(InvalidInput, match="password"):
        read(tmp_path / "a.zip")


def test_past_the_limit_nothing_is_read(tmp_path):
    (tmp_path / "comments.csv").write_text(COMMENTS)
    (tmp_path / "votes.csv").write_text(VOTES)
    os.truncate(tmp_path / "votes.csv", files.MOST_BYTES + 1)
    patch_index(zipped(tmp_path / "a.zip", {"a.txt": "One"}), 24, struct.pack("<I", files.MOST_BYTES + 1))
    for path in (tmp_path, tmp_path / "votes.csv", tmp_path / "a.zip"):
        with pytest.raises(InvalidInput, match="more than 500 MB"):
            read_source(path, ReadingOptions(), lambda *_: pytest.fail("it began to read"))


def test_a_zip_that_understates_its_size_is_not_unpacked(tmp_path):
    patch_index(zipped(tmp_path / "a.zip", {"a.txt": b"a" * 40_000_000}), 24, struct.pack("<I", 1_000))
    tracemalloc.start()
    try:
        with pytest.raises(InvalidInput, match="larger than it says"):
            read(tmp_path / "a.zip")
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_a_zips_names_are_never_paths(tmp_path):
    outside = tmp_path / "outside.txt"
    outside.write_text("Not for import")
    for name in ("../outside.txt", str(outside)):
        source = read(zipped(tmp_path / "a.zip", {name: "From the zip"}))
        assert [each.text for each in source.content.statements] == ["From the zip"]
    assert outside.read_text() == "Not for import"
    link = zipfile.ZipInfo("link.txt")
    link.external_attr = 0o120777 << 16
    with pytest.raises(InvalidInput, match="This is a link"):
        read(zipped(tmp_path / "a.zip", {link: str(outside)}))


def test_a_missing_file_is_named_without_its_path(tmp_path):
    with pytest.raises(InvalidInput, match=r"^gone\.csv: There is no such file"):
        read(tmp_path / "gone.csv")
