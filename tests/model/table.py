"""A real store beside the model, the dice, and the rules that every single call must keep."""

import re
from itertools import count
from random import Random

from arena import Arena, ArenaError, StoreError, to_json
from tests import databases
from tests.model.world import Person, World

CLAUSES = {
    "en": ("the {} bus is late", "fares on {} are too high", "nurses need route {}", "the {} stop is dark"),
    "zh": ("{}路车总是晚点", "{}线的票价太高", "护士需要{}路车", "{}站太黑了"),
}
SENTENCES = {
    "en": ("{}.", "{}, so {}.", "{}, but {}.", "Because {}, {}. And {} 🚌.", "If {}, {}.", " {}?\n{}; {}"),
    "zh": (
        "{}。",
        "{}，所以{}。",
        "{}，但是{}。",
        "因为{}，所以{}。{}🚌！",
        "如果{}，{}。",
        "{}吗？\n{}；{}",
    ),
}
NEVER_VALID = ("", " \u200b\n", "x" * 20_001, "bad \udc80 byte", "a\0b")
ID = re.compile(r"[a-z][0-9a-f]{16}")
ERASABLE = ("texts", "agents")
WORKING_STATE = ("scratch", "terms", "derived", "checkpoints")


class NothingHappened(Exception):
    """The move was rightly refused, or had nothing to act on."""


class Table:
    def __init__(self, path, tally):
        self.path, self.tally = path, tally
        self.arena = Arena(path)
        self.world, self.dice, self.numbers = World(), Random(0), count()
        self.orders, self.feed, self.spoiling = {}, [], False
        self.rows = self._rows()
        for seat in range(7):
            self.seat(("en", "zh")[seat % 2], operator=seat < 2)

    def close(self):
        self.arena.close()

    def seat(self, language, operator):
        name = {"en": "Person {}", "zh": "某人{}"}[language].format(self.tag())
        self.world.people.append(Person(name=name, language=language, operator=operator))

    def knows(self, person):
        return any(row[-1] == person.name for row in self.rows["agents"])

    def session(self, person):
        return self.arena.participant(person.name, language=person.language, holds_database=person.operator)

    # Chance. Nothing here depends on an id, so a run repeats exactly.

    def chance(self, probability):
        return self.dice.random() < probability

    def one(self, choices):
        if not (choices := list(choices)):
            raise NothingHappened
        return self.dice.choice(choices)

    def mostly(self, choices, suitable):
        fitting = [choice for choice in choices if suitable(choice)]
        return self.one(fitting if fitting and self.chance(0.85) else choices)

    def thing(self, kind, suitable=lambda thing: True, debate=None):
        things = self.world.all(kind, debate if self.chance(0.95) else None)
        return self.mostly(things, lambda t: suitable(t) and not t.debate.closed and not t.author.erased)

    def present(self):
        return [person for person in self.world.people if not person.erased]

    def someone(self, suitable=lambda person: True):
        return self.mostly(self.present(), suitable)

    def author_of(self, thing):
        return self.someone(lambda person: person is thing.author)

    def host_of(self, thing):
        return self.someone(lambda person: person in thing.debate.hosts)

    def tag(self):
        return f"zq{next(self.numbers)}x"

    def clause(self, person):
        return self.one(CLAUSES[person.language]).format(self.tag())

    def text(self, person):
        sentence = self.one(SENTENCES[person.language])
        return sentence.format(*(self.clause(person) for _ in range(sentence.count("{}"))))

    # Calls

    def do(self, person, action, *arguments, unless=False, **options):
        """Call an action, which must be refused exactly when `unless` is true."""
        arguments = list(arguments)
        words = [index for index, argument in enumerate(arguments) if isinstance(argument, str)]
        if self.spoiling and words:
            index, unless = self.one(words), True
            unknown = ["c" + "0" * 16] * 3 if ID.fullmatch(arguments[index]) else []
            arguments[index] = self.one([*NEVER_VALID, *unknown])
        call = f"{person.name}: {action} {arguments!a:.300} {options}"
        before = self.rows
        try:
            outcome = getattr(self.session(person), action)(*arguments, **options)
        except ArenaError as refusal:
            assert unless and not isinstance(refusal, StoreError), f"wrongly refused: {call}: {refusal}"
            assert self._rows() == before, f"a refusal wrote something: {call}"
            self.tally["refused", action] += 1
            raise NothingHappened from None
        assert not unless, f"wrongly allowed: {call}"
        self.rows = self._rows()
        _only_grew(before, self.rows, erasing=action.startswith("erase"))
        self.tally["done", action] += 1
        return outcome

    def see(self, person, view, *arguments, **options):
        self.tally["done", view] += 1
        return to_json(getattr(self.session(person), view)(*arguments, **options))

    def check_nothing_was_written(self):
        assert self._rows() == self.rows, "a view wrote something"

    def bytes_on_disk(self):
        return databases.stored_bytes(self.path)

    def _rows(self):
        return databases.contents_apart_from_counts(self.path)


def _only_grew(before, after, erasing):
    for table in before.keys() - WORKING_STATE:
        old, new = before[table], after[table][: len(before[table])]
        if erasing and table in ERASABLE:
            new = [was if now == (*was[:-1], None) else now for was, now in zip(old, new, strict=True)]
        assert new == old, f"the record changed: {table}"
