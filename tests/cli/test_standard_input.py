"""Text and JSON lines, as editors and shells really save them."""

import json

import pytest

from tests.cli.running import inside

TEXT = "Buses are slow.\n公交太少，所以大家开车。"
LINES = '{"id": "a", "text": "公交太少，所以大家开车。"}\n{"id": 2, "text": "Buses are slow."}\n'
ANSWERS = [
    {"id": "a", "units": [[0, 4], [7, 11]], "links": [{"from": 0, "to": 1, "kind": "cause"}]},
    {"id": 2, "units": [[0, 14]], "links": []},
]


def split_lines(raw, *options):
    ran = inside("split", "--jsonl", *options, stdin=raw)
    assert ran.status == 0, ran.err
    return [json.loads(line) for line in ran.out.splitlines()]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_and_line_ends_change_nothing(encoding, line_end):
    text, lines = (each.replace("\n", line_end).encode(encoding) for each in (TEXT + "\n", LINES))
    assert inside("split", "-", "--json", stdin=text).json["text"] == TEXT
    assert split_lines(lines) == ANSWERS


def test_blank_lines_and_joined_files_are_read():
    assert split_lines(f"\n{LINES}  \n\ufeff{LINES.rstrip()}") == ANSWERS * 2


def test_a_legacy_encoding_is_named_or_else_guessed_aloud():
    guessed = inside("split", "-", "--json", stdin=TEXT.encode("gb18030"))
    assert guessed.json["text"] == TEXT and "read as gb18030" in guessed.err
    named = inside("split", "-", "--json", "--encoding", "cp1251", stdin="Да".encode("cp1251"))
    assert (named.json["text"], named.err) == ("Да", "")
    assert split_lines(LINES.encode("gb18030")) == ANSWERS
    wrong = inside("split", "--jsonl", "--encoding", "utf-8", stdin=f"\n{LINES}".encode("gb18030")).refusal
    assert "Line 2 of the input is not utf-8" in wrong and "--encoding" in wrong
    assert "not an encoding" in inside("split", "--jsonl", "--encoding", "hex", stdin=LINES).refusal


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("", "no lines"),
        (json.dumps([{"id": 1, "text": "Hello"}], indent=2), "JSON array"),
        (LINES + '{"id": 3, "text": "cut sho', "Line 3: it is not one whole JSON object"),
        (LINES + '{"id": 3, "text": null}', "Line 3: it needs"),
        (LINES + '{"id": true, "text": "Hello"}', "Line 3: it needs"),
        (LINES + '{"text": "Hello"}', "Line 3: it needs"),
    ],
)
def test_one_bad_line_means_no_answers(lines, cause):
    assert cause in inside("split", "--jsonl", stdin=lines).refusal


def test_a_flood_of_text_is_refused():
    assert "limit of 20,000" in inside("split", "-", stdin=b"a" * 1_000_000).refusal
