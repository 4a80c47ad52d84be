"""Widths, wrapping and alignment, and how an outline reads."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.cli.console.screen import Screen
from arena.cli.console.terminal import shortened, width, wrapped
from tests.cli.running import inside
from tests.helpers import accept, say


@pytest.fixture
def drawn(monkeypatch):
    def drawn(columns, method, *arguments):
        monkeypatch.setenv("COLUMNS", str(columns))
        stream = io.StringIO()
        getattr(Screen(stream), method)(*arguments)
        return stream.getvalue().splitlines()

    return drawn


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("bus", 3),
        ("夜班车", 6),
        ("ｙ，", 4),
        ("e\u0301", 1),
        ("👩\u200d💻", 2),
        ("👍🏽", 2),
        ("❤\ufe0f", 2),
        ("⣿", 1),
    ],
)
def test_width_counts_cells(text, cells):
    assert width(text) == cells


@pytest.mark.parametrize(
    ("text", "cells", "lines"),
    [
        ("night buses are safe", 11, ["night buses", "are safe"]),
        ("夜班车很安全", 5, ["夜班", "车很", "安全"]),
        ("夜班车，很安全", 6, ["夜班", "车，很", "安全"]),
        ("他说「很安全」", 6, ["他说", "「很安", "全」"]),
        ("we say “安全”", 9, ["we say", "“安全”"]),
        ("我觉得UberX好", 8, ["我觉得", "UberX好"]),
        ("abcdefgh", 3, ["abc", "def", "gh"]),
    ],
)
def test_where_lines_break(text, cells, lines):
    assert wrapped(text, cells) == lines


@given(st.text("ab 夜车，“”「(.\u0301👍", max_size=60), st.integers(2, 12))
def test_wrapping_fits_and_loses_only_spaces(text, cells):
    lines = wrapped(text, cells)
    assert max(map(width, lines)) <= cells
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_an_excerpt_says_that_it_is_one():
    assert [shortened("夜班车", cells) for cells in (5, 6)] == ["夜班…", "夜班车"]


def test_a_table_aligns_wide_labels(drawn):
    assert drawn(40, "table", [("来源", "a"), ("Sample", "b\nc")]) == ["来源    a", "Sample  b", "        c"]


def test_a_table_without_room_stacks(drawn):
    assert drawn(24, "table", [("Conflict of interest", "none")]) == ["Conflict of interest", "  none"]


def test_facts_break_between_facts(drawn):
    assert drawn(24, "facts", "Ann", None, "position", "no evidence yet") == [
        "Ann · position",
        "  no evidence yet",
    ]


def test_a_command_to_copy_is_never_broken(drawn):
    command = "arena vote p0123456789abcdef OPTION"
    assert drawn(20, "advice", f"To vote: {command}") == ["To vote:", f"  {command}"]
    assert drawn(80, "advice", f"To vote: {command}") == [f"To vote: {command}"]


def test_no_line_of_someones_words_can_pass_for_arenas(drawn):
    assert drawn(20, "quote", "Fine\n\nMain Dispute and so on") == [
        "│ Fine",
        "│ ",
        "│ Main Dispute and",
        "│ so on",
    ]


def test_a_pipe_gets_whole_lines(ann, debate):
    say(ann, debate, text := "buses " * 50 + "run")
    assert f"\n│ {text}\n" in inside("view", debate).out


def test_an_utterance_names_its_author_once(ann, debate):
    first, second = accept(ann, ann.submit(debate, "Buses are slow. Trams are dear.")).claims
    assert (
        f"\n\nAnn · {first.id} · no evidence yet\n│ Buses are slow\n"
        f"… · {second.id} · no evidence yet\n│ Trams are dear\n"
    ) in inside("view", debate).out


def test_a_deep_thread_fits_and_still_says_what_answers_what(ann, debate, monkeypatch):
    chain = [say(ann, debate, "Buses are slow")]
    for _level in range(20):
        chain.append(say(ann, debate, "That is not the whole story of buses", reply_to=chain[-1]))
    monkeypatch.setenv("COLUMNS", "40")
    view = inside("view", debate).out
    assert max(map(width, view.splitlines())) <= 40
    assert f"in reply to {chain[-2]}" in " ".join(view.split())
    assert f"in reply to {chain[0]}" not in " ".join(view.split())


def test_a_challenged_link_is_named_by_its_words(run):
    for line in ("view {debate}", "disputes {debate}"):
        assert "→ challenges the link from “Taxis are dear” to “nurses walk home”" in run(line).out
