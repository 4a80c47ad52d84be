"""Every reader stops at its limit, however much of the file is left."""

import sys
import zipfile

import pytest

from arena.errors import InvalidInput
from arena.exchange.inputs import context, files
from arena.exchange.polis import export
from arena.exchange.reading import ReadingOptions, read_source
from benchmarks.refusing import FILES

LIMIT = 200


def calls_to_refuse(path):
    calls = 0

    def count(_frame, event, _argument):
        nonlocal calls
        calls += event == "call"

    earlier = sys.getprofile()
    with pytest.raises(InvalidInput, match=f"up to {LIMIT} claims"):
        sys.setprofile(count)
        try:
            read_source(path, ReadingOptions(), most_things=LIMIT)
        finally:
            sys.setprofile(earlier)
    return calls


@pytest.mark.parametrize("format_", FILES)
def test_a_hundred_times_past_the_limit_is_no_more_work_than_four_times(tmp_path, format_):
    for times in (4, 100):
        (tmp_path / str(times)).write_text(FILES[format_](times * LIMIT))
    near, far = (calls_to_refuse(tmp_path / name) for name in ("4", "100"))
    assert far < 1.5 * near


@pytest.mark.parametrize(
    "members",
    [
        {"a.txt": "a\n" * 1_000_000},
        {"a.txt": "\r" * 2_000_000},
        {"a.json": '{"nodes": [' + "{}," * 700_000},
        {
            "comments.csv": FILES["Polis comments"](1),
            "votes.csv": "comment-id,voter-id,vote\n" + "0,1,1\n" * 400_000,
        },
    ],
    ids=["lines", "blank lines", "objects", "votes"],
)
def test_a_flood_of_lines_is_refused_before_it_is_unpacked(tmp_path, monkeypatch, members):
    monkeypatch.setattr(context, "MOST_LINES", 1_000)
    monkeypatch.setattr(export, "MOST_VOTES", 1_000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    blocks, furthest = files.File.blocks, [0]
    monkeypatch.setattr(
        files.File, "blocks", lambda file: (furthest.append(n) or each for n, each in enumerate(blocks(file)))
    )
    with pytest.raises(InvalidInput, match="more than 1,000 lines"):
        read_source(tmp_path / "a.zip", ReadingOptions())
    assert max(furthest) == 0
