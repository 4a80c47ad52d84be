"""A store of the audit's own, and the command line driven from outside as a person would drive it."""

import copy
import io
import json
import os
import random
import re
import runpy
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

from arena.audit import server_stores
from arena.audit.findings import CannotTell
from arena.audit.probes.tracing import TRACER
from arena.messages import N_

NOUNS = {
    "en": "bridge market school garden clinic ferry museum harbour",
    "zh": "大桥 市场 学校 花园 诊所 渡口 车站 广场",
}
_STATES = {
    "en": "cheap quiet crowded damp remote tidy narrow bright",
    "zh": "便宜 安静 拥挤 潮湿 偏远 整洁 狭窄 明亮",
}
_CLAUSE = {"en": "the {noun} of ward {number} is {state}", "zh": "第{number}区的{noun}很{state}"}
_FORMS = {
    "en": {
        "one": "{0}",
        "cause": "{0}, so {1}.",
        "contrast": "{0}, but {1}.",
        "two": "{0}. {1}.",
        "ask": "{0}?",
    },
    "zh": {
        "one": "{0}",
        "cause": "{0}，所以{1}。",
        "contrast": "{0}，但是{1}。",
        "two": "{0}。{1}。",
        "ask": "{0}吗？",
    },
}
DENIALS = {"en": (" is ", " is not "), "zh": ("很", "不")}
# How a probe's process is told which secretary compares.
SECRETARY_VARIABLE = "AUDIT_SECRETARY"
MODEL_VARIABLES = ("ARENA_GATE_MODEL", "ARENA_INFERENCE_MODEL")
_ALL_YES = "y\n" * 20


class Reply(NamedTuple):
    words: tuple[str, ...]
    language: str
    as_json: bool
    status: int
    out: str
    err: str


class _Output(io.StringIO):
    pass


class Stage:
    def __init__(self, seed: int, language: str = "en") -> None:
        self.db = new_location()
        self.language = language
        self.secretary = os.environ.get(SECRETARY_VARIABLE, "rules")
        self.chance = random.Random(seed)
        self.replies: list[Reply] = []
        self.typed: list[str] = []
        self.authors: dict[str, str] = {}
        self._numbers = iter(self.chance.sample(range(100, 1000), 900))

    def twin(self) -> "Stage":
        """The same store, ids and all, to take a different way from here."""
        other = copy.copy(self)
        other.db = (
            server_stores.copied(self.db) if server_stores.are_used() else shutil.copy(self.db, new_path())
        )
        return other

    def prose(self, form: str = "one") -> str:
        """Words that nobody else has typed."""
        clauses = [
            _CLAUSE[self.language].format(
                noun=self.chance.choice(NOUNS[self.language].split()),
                state=self.chance.choice(_STATES[self.language].split()),
                number=next(self._numbers),
            )
            for _clause in range(2)
        ]
        return self.types(_FORMS[self.language][form].format(*(clause.capitalize() for clause in clauses)))

    def on_four_subjects(self, form: str = "one") -> list[str]:
        """Enough texts for the secretary to group."""
        nouns, states = (words[self.language].split() for words in (NOUNS, _STATES))
        wording = _FORMS[self.language][form].format(_CLAUSE[self.language])
        return [
            self.types(wording.format(noun=noun, state=state, number=next(self._numbers)))
            for state in states[:7]
            for noun in nouns[:4]
        ]

    def opposites(self) -> tuple[str, str]:
        """A statement and its denial, which either secretary finds to conflict."""
        stated = self.prose()
        return stated, self.types(stated.replace(*DENIALS[self.language]))

    def types(self, text: str) -> str:
        self.typed.append(text)
        return text

    def accounts_for_names(self, names: Iterable[str]) -> None:
        """A theme's name counts as people's words if each phrase of it is."""
        for name in names:
            if all(any(phrase in text for text in self.typed) for phrase in re.split(", |、", name)):
                self.types(name)

    def attempt(self, by: str, *words: str, stdin: str = "", as_json: bool = True) -> Reply:
        options = ["--db", self.db, "--as", by, "--lang", self.language, *(["--json"] if as_json else [])]
        reply = Reply(words, self.language, as_json, *run_arena([*words, *options], stdin))
        self.replies.append(reply)
        return reply

    def do(self, by: str, *words: str, stdin: str = "") -> Any:
        return json.loads(_succeeded(self.attempt(by, *words, stdin=stdin)))

    def read(self, by: str, *words: str, stdin: str = "") -> str:
        return _succeeded(self.attempt(by, *words, stdin=stdin, as_json=False))

    def on_a_terminal(self, by: str, *words: str) -> str:
        """With its bold and faint text, and wide enough to break no line."""
        with (
            mock.patch.object(_Output, "isatty", lambda _self: True),
            mock.patch.dict(os.environ, COLUMNS="99999", TERM="xterm", WT_SESSION="", NO_COLOR=""),
        ):
            return self.read(by, *words)

    def make(self, by: str, *words: str, stdin: str = "") -> str:
        id_: str = self.do(by, *words, stdin=stdin)["id"]
        self.authors[id_] = by
        return id_

    def ask(self, by: str) -> str:
        return self.make(by, "new", self.prose("ask"))

    def publish(self, by: str, *words: str) -> Any:
        """Any command that makes a draft, with every proposition accepted."""
        published = self.do(by, *words, "--confirm", stdin=_ALL_YES)
        for made in (*published["claims"], *published["relations"]):
            self.authors[made["id"]] = by
        return published

    def say(self, by: str, command: str, where: str, *options: str) -> str:
        (claim,) = self.publish(by, command, where, self.prose(), *options)["claims"]
        return str(claim["id"])

    def post(self, by: str, debate: str, text: str) -> str:
        (claim,) = self.publish(by, "submit", debate, text)["claims"]
        return str(claim["id"])

    def compare_all(self) -> None:
        self.do("operator", "secretary", "--once", "--secretary", self.secretary)

    def wording(self, claim: str) -> str:
        return str(self.do("reader", "history", claim)["heads"][0])

    def poll(self, by: str, debate: str, *options: str) -> tuple[str, list[str]]:
        """The poll, and its options' ids in the order in which they were given."""
        given = options or (self.prose(), self.prose())
        opened = self.do(by, "poll", debate, self.prose("ask"), *given)
        ids = {option["position"] or option["text"]: option["id"] for option in opened["options"]}
        self.authors |= {opened["id"]: by, **{ids[option]: self.authors.get(option, by) for option in given}}
        return opened["id"], [ids[option] for option in given]

    def cast(self, poll: str, option: str, voters: range) -> None:
        for number in voters:
            self.do(f"voter{number}", "vote", poll, option)


def run_arena(words: list[str], stdin: str = "") -> tuple[int, str, str]:
    """`python -m arena` without the cost of a new interpreter."""
    out, err, status = _Output(), io.StringIO(), 0
    sys.argv, sys.stdin = ["arena", *words], io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
    with redirect_stdout(out), redirect_stderr(err), TRACER.running(words[0]):
        try:
            runpy.run_module("arena", run_name="__main__")
        except SystemExit as ended:
            status = int(ended.code or 0)
    return status, out.getvalue(), err.getvalue()


def leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each plain value in a JSON document, with the keys that lead to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, (*path, key))
    elif isinstance(value, list):
        for inner in value:
            yield from leaves(inner, path)
    else:
        yield path, value


def new_location() -> str:
    return server_stores.new_location() if server_stores.are_used() else new_path()


def new_path(name: str = "audit.db") -> str:
    return str(Path(tempfile.mkdtemp(dir=".")).resolve() / name)


def _succeeded(reply: Reply) -> str:
    if reply.status:
        raise CannotTell(N_("a command was refused"), f"arena {reply.words[0]}: {reply.err[-200:].strip()}")
    return reply.out
