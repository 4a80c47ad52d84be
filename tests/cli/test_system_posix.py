"""Closed pipes, a full disk, and a locale that is not UTF-8."""

import os
import resource
import subprocess

import pytest

from tests.cli.running import ARENA, contents, environment, process

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def files_up_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize(
    "line", ["--help", "view --help", "view {debate}", "view {debate} --json", "feed --follow"]
)
def test_a_reader_that_has_gone_is_no_error_to_print(ids, line):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        words = line.format(**ids).split()
        done = subprocess.run([*ARENA, *words], stdout=pipe, stderr=subprocess.PIPE, env=environment())
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize(("descriptor", "status"), [(0, 1), (1, 0), (2, 0)])
def test_a_closed_stream_is_no_crash(ids, descriptor, status):
    ran = process("confirm", ids["draft"], "--json", stdin="y\ny\n", preexec_fn=lambda: os.close(descriptor))
    assert ran.status == status
    assert "Traceback" not in ran.err
    assert "[y/n/q]" not in ran.out


def test_a_full_disk_under_the_store(ids, db):
    before = contents(db)
    ran = process("submit", ids["debate"], "-", stdin="字" * 20_000, preexec_fn=files_up_to(40_000))
    assert "full. Nothing was written." in ran.refusal
    assert contents(db) == before
    assert process("submit", ids["debate"], "There is room again").status == 0


def test_a_full_disk_under_the_output(tmp_path):
    with open(tmp_path / "out", "wb") as out:
        done = subprocess.run(
            [*ARENA, "--help"],
            stdout=out,
            stderr=subprocess.PIPE,
            env=environment(),
            preexec_fn=files_up_to(100),
        )
    assert (done.returncode, done.stderr) == (1, b"arena: Input or output failed: File too large.\n")


def test_chinese_survives_an_ascii_locale(tmp_path):
    def arena(*words, **how):
        return process(*words, "--db", tmp_path / "课.db", "--json", env=ASCII_LOCALE, **how).json

    debate = arena("new", "要开夜班车吗？")["id"]
    arena("submit", debate, "公交太少", "--as", "小明", "--confirm", stdin="是\n")
    assert "周日" in [option["text"] for option in arena("poll", debate, "哪天？", "周五", "周日")["options"]]
    view = arena("view", debate)
    assert view["question"] == "要开夜班车吗？"
    assert [(claim["author"], claim["text"]) for claim in view["claims"]] == [("小明", "公交太少")]
