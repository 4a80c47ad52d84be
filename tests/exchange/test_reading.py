import json
import zipfile

import pytest

from arena.errors import InvalidInput
from arena.exchange.reading import ReadingOptions, read_source

CLAIM = "我们认为夜间公交车应该每小时一班。"
NODE = {"nodeID": "1", "type": "I", "text": CLAIM}
SAMPLES = {
    "polis": f"comment-id,moderated,comment-body\n1,1,{CLAIM}\n",
    "kialo": f"Discussion Title: Buses?\n\n1. {CLAIM}\n1.1. Con: It costs too much.\n",
    "argdown": f"[Buses]: {CLAIM}\n  - It costs too much.\n",
    "aif": json.dumps({"nodes": [NODE], "edges": []}, ensure_ascii=False, indent=1),
    "table": f"id;comment\n1;{CLAIM}\n",
    "text": f"{CLAIM}\n\nIt costs too much.\n",
}


@pytest.mark.parametrize("kind", SAMPLES)
def test_content_gives_the_format_and_digest_however_it_is_saved(tmp_path, kind):
    text = SAMPLES[kind]
    (tmp_path / "plain.json").write_bytes(text.encode())
    (tmp_path / "windows.txt").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "mixed").write_bytes(text.replace("\n", "\r", 1).encode())
    with zipfile.ZipFile(tmp_path / "packed", "w") as archive:
        archive.writestr("inner/file.argdown", text.encode("gb18030"))
    sources = [read_source(path, ReadingOptions()) for path in tmp_path.iterdir()]
    assert {(source.format, source.content.statements[0].text) for source in sources} == {(kind, CLAIM)}
    (tmp_path / "other").write_bytes(text.replace("一班", "两班").encode())
    digests = {source.digest for source in sources}
    assert len(digests) == 1 and read_source(tmp_path / "other", ReadingOptions()).digest not in digests


def test_a_flag_overrules_the_content(tmp_path):
    (tmp_path / "a").write_bytes(SAMPLES["kialo"].encode())
    source = read_source(tmp_path / "a", ReadingOptions(format="lines"))
    assert (source.format, source.content.statements[0].text) == ("text", "Discussion Title: Buses?")


@pytest.mark.parametrize(
    "text", ['{"a": 1}', '[\n {"text": "Hi"}]', '["a", "b"]', "<!DOCTYPE html><p>Hi", '// Note\n{"a": 1}']
)
def test_data_for_other_programs_is_not_taken_for_comments(tmp_path, text):
    (tmp_path / "a").write_text(text)
    with pytest.raises(InvalidInput, match="--format"):
        read_source(tmp_path / "a", ReadingOptions())


def test_the_name_is_never_a_path(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Hello")
    assert read_source(path, ReadingOptions()).name == "a.txt"
    assert read_source(f"{tmp_path}/.", ReadingOptions()).name == tmp_path.name
    assert read_source(path, ReadingOptions(), name="C:\\Users\\Ana\\b\x1b.txt").name == "b\ufffd.txt"


def test_progress_rises_to_the_total(tmp_path):
    size = (tmp_path / "a").write_bytes((b"word " * 2_000 + b"\n") * 80)
    seen = []
    read_source(tmp_path / "a", ReadingOptions(), lambda *both: seen.append(both))
    assert len(seen) > 1 and seen == sorted(set(seen)) and seen[-1] == (size, size)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "xlsx"}, "not one of"),
        ({"encoding": "klingon"}, "not an encoding"),
        ({"encoding": "zlib"}, "not an encoding"),
        ({"encoding": "unicode_escape"}, "not an encoding"),
        ({"agree": 0}, "--agree"),
        ({"header_line": -1}, "--header-line"),
        ({"header_line": 9}, "No table starts here"),
        ({"format": "polis"}, "comment-id and comment-body"),
    ],
)
def test_bad_flags_are_refused(tmp_path, options, message):
    (tmp_path / "a").write_text("Hello")
    with pytest.raises(InvalidInput, match=message):
        read_source(tmp_path / "a", ReadingOptions(**options))


@pytest.mark.parametrize(
    "text", ["[Cats]: Cats are quiet.\n\n[Dogs]: Dogs are loyal.\n", "Cats are quiet.\n  - Dogs are loyal.\n"]
)
def test_what_could_be_argdown_or_a_chat_goes_by_its_name_or_names_the_flag(tmp_path, text):
    for name in ("pets.argdown", "pets.AD", "pets.txt"):
        (tmp_path / name).write_text(text)
    *named, other = (read_source(path, ReadingOptions()) for path in sorted(tmp_path.iterdir()))
    for source in named:
        assert [each.text for each in source.content.statements] == ["Cats are quiet.", "Dogs are loyal."]
    assert other.format == "text" and "--format argdown" in other.notes[0]
    assert read_source(tmp_path / "pets.txt", ReadingOptions(format="text")).notes == ()


def test_an_outline_that_is_not_known_as_kialo_names_the_flag(tmp_path):
    (tmp_path / "a").write_text("Pets\n\n1. Cats.\n1.1. Ja: Quiet.\n1.2. Nee: Aloof.\n")
    source = read_source(tmp_path / "a", ReadingOptions())
    assert source.format == "text" and "--format kialo" in source.notes[0]
