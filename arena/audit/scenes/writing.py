"""Writing a scene through the Python API, with a mark in every text by which any surface can be searched."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import count
from typing import Any
from unittest import mock

import arena

HOST = "Writer1000"
CLAIM, SIDE, THEME, PERSON, DEBATE = "claim", "side", "theme", "person", "debate"
POLL, OPTION, BALLOT, NOTE = "poll", "option", "ballot", "note"
SHORT = "is further off"
LOUD = "OBVIOUSLY stupid by 42% at https://example.org/study!"

_DAY = 24 * 3600


def long_words(length: int = 900) -> str:
    return " ".join(["is", *["further along towpath"] * (length // 22), "off"])


@dataclass(eq=False)
class Item:
    """Something that stands in a list. Those of one `kind` with one `parent` are peers.

    Its `role` is what its author declared, which may show. Nothing else about it may.
    """

    id: str
    kind: str
    parent: str
    texts: list[str] = field(default_factory=list)
    author: str = ""
    role: str = ""
    side: str | None = None
    theme: str | None = None

    @property
    def group(self) -> tuple[str, str]:
        return self.kind, self.parent

    def __str__(self) -> str:
        return f"{self.kind} {self.texts[0][:8] if self.texts else self.id}"


class Script:
    """`items` gives what each id, mark or name stands for. Each text has an author of its own."""

    def __init__(self, store: "arena.Arena") -> None:
        self.store, self.host = store, store.participant(HOST)
        self.items: dict[str, Item] = {}
        self.places: dict[str, int] = {}
        self.is_reversed = False
        self._arrived: dict[str, int] = {}
        self._numbers = count(1001)

    def draw(self, *, reverse: bool) -> dict[str, int]:
        """Lots in the order of arrival, or against it. Whatever is written later comes last."""
        self.is_reversed, last = reverse, len(self._arrived)
        self.places = {id_: last - at if reverse else at for id_, at in self._arrived.items()}
        return self.places

    def place(self, item: Item) -> tuple[int, int]:
        return self.places[item.author or item.id], self.places[item.id]

    def words(self, rest: str = "") -> str:
        return f"Plot{next(self._numbers)} {rest}".strip()

    def person(self) -> "arena.Participant":
        return self.store.participant(f"Writer{next(self._numbers)}")

    def add(self, item: Item, *other_names: str) -> Item:
        for name in filter(None, (item.author, item.id, *other_names)):
            self._arrived.setdefault(name, len(self._arrived))
            self._arrived.setdefault(_as_exported(name), self._arrived[name])
        for name in (item.id, *other_names, *(text.split()[0] for text in item.texts)):
            self.items[name] = self.items[_as_exported(name)] = item
        return item

    def make(self, by: Any, action: str, kind: str, parent: str, rest: str, *before: str, **how: Any) -> Item:
        """For an action that takes a text and makes one thing."""
        made = getattr(by, action)(*before, text := self.words(rest), **how)
        author = "" if kind == THEME else by.account().id
        return self.add(Item(getattr(made, "id", made), kind, parent, [text], author))

    def ask(self, sides: int = 0) -> tuple[str, list[Item]]:
        """The debate that is being read is no item, since every page names it."""
        names = [self.words() for _side in range(sides)]
        debate = self.host.ask("Which way?", visibility="listed", sides=names)
        ids = {side.name: side.id for side in self.host.debate(debate).sides}
        self.add(Item(self.host.account().id, PERSON, ""), HOST)
        return debate, [self.add(Item(ids[name], SIDE, debate, [name], role=name)) for name in names]

    def say(self, action: str, where: str, *rests: str, by: Any = None, **how: Any) -> Item:
        """A post, with a piece for each of `rests`."""
        me, texts = by or self.person(), [self.words(rest) for rest in rests or [SHORT]]
        draft = getattr(me, action)(where, ". ".join(texts), **how)
        made = me.confirm_all(draft.id, "pieces" if texts[1:] else "whole", draft.version)
        declared = [how.get(name) for name in ("relation", "role", "kind", "position", "side")]
        role = " ".join(map(str, filter(None, (action, *declared, texts[1:] and "pieces"))))
        first, *others = (each.id for each in (*made.claims, *made.relations))
        author = me.account().id
        if author not in self.items:
            self.add(Item(author, PERSON, ""), me.name)
        parent, side, theme = how.get("reply_to", where), how.get("side"), how.get("theme")
        return self.add(Item(first, CLAIM, parent, texts, author, role, side, theme), draft.id, *others)

    def seal(self, debate: str, rest: str = SHORT) -> str:
        """A post in a round. Returns its text."""
        draft = (me := self.person()).submit(debate, text := self.words(rest))
        me.confirm_all(draft.id, "whole", draft.version)
        return text

    def reply(self, debate: str, to: str, *rests: str, **how: Any) -> Item:
        return self.say("submit", debate, *rests, reply_to=to, **how)

    def examine(self, evidence: str, status: str, rest: str = SHORT) -> Item:
        me, note = self.person(), self.words(rest)
        made = me.examine(evidence, status, note=note)
        return self.add(Item(made, "examination", evidence, [note], me.account().id, status), me.name)

    def poll(
        self, by: Any, debate: str, rest: str, rests: Iterable[str], **how: Any
    ) -> tuple[Item, list[Item]]:
        texts = [self.words(each) for each in rests]
        poll = self.make(by, "open_poll", POLL, debate, rest, debate, options=texts, **how)
        ids = {option.text: option.id for option in by.poll(poll.id).options}
        return poll, [self.add(Item(ids[text], OPTION, poll.id, [text])) for text in texts]

    def vote(self, poll: str, option: str, voters: range) -> None:
        for number in voters:
            self.store.participant(f"voter{number}").vote(poll, option)

    def react(self, claim: str, answer: str, voters: range) -> None:
        for number in voters:
            self.store.participant(f"voter{number}").react(claim, answer)


@contextmanager
def days_ago(days: int) -> Iterator[None]:
    now = time.time_ns

    def then() -> int:
        return now() - days * _DAY * 10**9

    with mock.patch.multiple(time, time=lambda: then() / 1e9, time_ns=then):
        yield


def _as_exported(id_: str) -> str:
    return id_[0] + blake2b(id_.encode(), digest_size=7).hexdigest()
