"""A person at a real terminal."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios
from contextlib import ExitStack

import pytest

from arena.cli.console.terminal import width
from tests.cli.running import ARENA, contents, environment
from tests.cli.world import CONTROLS

ASKED = "[y/n/q] "
ENTER, CTRL_C, CTRL_D = "\r", "\x03", "\x04"
STYLE = re.compile(r"\x1b\[[\d;]+m")
HUNG_SECONDS = 60


def _as_in_a_terminal(terminal):
    os.login_tty(terminal)
    # Tests started in the background would pass on a Ctrl-C that is ignored.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    def __init__(self, words, columns, env):
        self.keyboard, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        self.child = subprocess.Popen(
            [*ARENA, *words],
            env=environment({"TERM": "xterm", "PYTHONIOENCODING": "utf-8", **env}),
            preexec_fn=lambda: _as_in_a_terminal(theirs),
        )
        os.close(theirs)
        self._seen = b""

    def answer(self, prompt, keys):
        start = len(self._seen)
        while prompt.encode() not in self._seen[start:]:
            assert self._read(), f"It ended without asking: {self._seen!r}"
        os.write(self.keyboard, keys if isinstance(keys, bytes) else keys.encode())

    def interrupt(self, prompt):
        """Python misses a signal that comes just as it starts to read, so press again, as a person would."""
        self.answer(prompt, CTRL_C)
        try:
            self.child.wait(HUNG_SECONDS / 4)
        except subprocess.TimeoutExpired:
            os.write(self.keyboard, CTRL_C.encode())

    def finish(self):
        while self._read():
            pass
        return self.child.wait(), self._seen.decode(errors="replace").replace("\r\n", "\n")

    def close(self):
        self.child.kill()
        self.child.wait()
        os.close(self.keyboard)

    def _read(self):
        assert select.select([self.keyboard], [], [], HUNG_SECONDS)[0], f"It hangs: {self._seen!r}"
        try:
            more = os.read(self.keyboard, 4096)
        except OSError:  # Linux's way of saying that the other end has closed.
            return False
        self._seen += more
        return bool(more)


@pytest.fixture
def terminal(ids):
    with ExitStack() as stack:

        def start(line, columns=100, **env):
            started = Terminal(line.format(**ids).split(), columns, env)
            stack.callback(started.close)
            return started

        yield start


def test_enter_is_not_consent(terminal, db):
    before, person = contents(db), terminal("confirm {draft}")
    for keys in (ENTER, ENTER, " " + ENTER, "ok" + ENTER, CTRL_D):
        person.answer(ASKED, keys)
    status, screen = person.finish()
    assert (status, screen.count("1 of 2"), screen.count("still needs an answer")) == (1, 5, 4)
    assert contents(db) == before


def test_ctrl_c_keeps_the_draft(terminal, ids, db):
    before, person = contents(db), terminal("confirm {draft}", columns=40)
    person.answer(ASKED, "y" + ENTER)
    person.interrupt(ASKED)
    status, screen = person.finish()
    assert status == 130
    assert screen.endswith(f"The draft is kept:\n  arena confirm {ids['draft']}\n")
    assert contents(db) == before

    person = terminal("confirm {draft}")
    for _proposition in range(2):
        person.answer(ASKED, "y" + ENTER)
    assert "Published 2 claims" in person.finish()[1]


def test_slips_are_forgiven_and_a_distortion_is_rephrased(terminal, run):
    person = terminal("confirm {draft}")
    for keys in ("c nowhere", "n", "y"):
        person.answer(ASKED, keys + ENTER)
    person.answer("later: ", "公交".encode()[:-1] + ENTER.encode())
    person.answer("later: ", "公交很便宜" + ENTER)
    person.answer(ASKED, "y" + ENTER)
    assert person.finish()[0] == 0
    assert [claim["text"] for claim in run("search {debate} 公交 --json").json["claims"]] == ["公交很便宜"]
    assert run("observe --json").json["rephrase"]["numerator"] == 1


def test_typing_a_text_says_how_to_finish(terminal, run):
    person = terminal("submit {debate} -")
    person.answer("Ctrl-D", "Owls hoot" + ENTER + CTRL_D)
    assert person.finish()[0] == 0
    assert "Owls hoot" in [draft["text"] for draft in run("drafts --json").json["drafts"]]


@pytest.mark.parametrize("line", ["view {debate}", "chart {poll}"])
def test_colour_adds_nothing_and_can_be_turned_off(terminal, line):
    coloured, *plain = (
        terminal(line, **env).finish()[1] for env in ({}, {"NO_COLOR": "1"}, {"TERM": "dumb"})
    )
    assert STYLE.search(coloured)
    assert plain == [STYLE.sub("", coloured)] * 2


@pytest.mark.parametrize("tail", [CONTROLS], ids=["controls"])
@pytest.mark.parametrize("columns", [40, 100])
def test_the_terminals_width_is_kept_and_only_our_styles_reach_it(terminal, columns):
    lines = STYLE.sub("", terminal("view {debate}", columns).finish()[1]).split("\n")
    assert all(line.isprintable() for line in lines)
    assert columns - 20 < max(map(width, lines)) <= columns


def test_a_terminal_without_unicode_gets_plainer_lines(terminal):
    plain = {"PYTHONIOENCODING": "ascii", "NO_COLOR": "1"}
    view, chart = (terminal(line, **plain).finish()[1] for line in ("view {debate}", "chart {poll}"))
    assert "\n| Night buses?\n" in view
    assert r"| \u591c\u73ed" in view
    assert "***" in chart
    assert "\\" not in chart


def test_the_feed_is_followed_until_interrupted(terminal, run):
    person = terminal("feed {debate} --follow")
    person.answer("concealed", "")
    run("close {poll} --as Hana")
    person.interrupt("poll_closed")
    status, screen = person.finish()
    assert (status, screen.splitlines()[-1]) == (130, "arena: Interrupted.")
