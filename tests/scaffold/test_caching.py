"""What readers share is never older, or other, than what the store would say."""

import random

import pytest

from arena import Arena
from arena.scaffold import Reader
from arena.scaffold import caching as remembering
from tests.helpers import reword, say


def test_another_programs_write_is_seen_at_once(db, ann, debate):
    claim = say(ann, debate, "Buses are slow")
    with Arena(db) as elsewhere:
        operator = elsewhere.participant("Hana")
        changes = {
            "Buses are fast": lambda: reword(elsewhere.participant("Ann"), claim, "Buses are fast"),
            "[concealed by a host]": lambda: operator.conceal(claim, "Abuse"),
            "[erased by the operator]": lambda: operator.erase(claim, "Private"),
        }
        for shown, change in changes.items():
            assert ann.claim(claim).claim.text != shown
            change()
            assert ann.claim(claim).claim.text == shown


@pytest.mark.parametrize("most_rows", [5, 60_000])
def test_it_answers_as_a_plain_reader_does(monkeypatch, most_rows, ann, bob, debate):
    monkeypatch.setattr(remembering, "_MOST_ROWS", most_rows)
    monkeypatch.setattr(remembering, "_MOST_KEYS", 6)
    chance, things = random.Random(0), [say(ann, debate, "A point")]
    for _ in range(8):
        things.append(say(ann, debate, "A point", reply_to=chance.choice(things), relation="supports"))
    reword(ann, things[1], "Another point")
    ann.withdraw(things[2])
    things += [debate, "c0000000000000000", *(link.id for link in bob.whole_debate(debate).relations)]

    def answers(tx, some):
        return [
            tx.artifacts(some),
            dict(tx.revisions(some)),
            *(sorted(tx.marks(some, aspect)) for aspect in ("kind", None, "withdrawn")),
            sorted(tx.edges(ids=some, sources=some, targets=some)),
            [tx.mark_value(thing, "withdrawn") for thing in some],
            *(
                tx.members(type_, **{by: some})
                for type_ in ("proposition", "relation")
                for by in ("ids", "parents", "origins")
            ),
        ]

    for _ in range(30):
        some = chance.choices(things, k=chance.randrange(9))
        remembered, plain = ann.store.read(lambda tx, s=some: (answers(tx, s), answers(Reader(tx._db), s)))
        assert remembered == plain


def test_a_second_reading_asks_for_less(monkeypatch, ann, debate):
    claim, asked, among = say(ann, debate, "Buses are slow"), [], Reader._among
    monkeypatch.setattr(Reader, "_among", lambda *given: asked.append(given) or among(*given))
    ann.claim(claim)
    first = len(asked)
    ann.claim(claim)
    assert len(asked) - first < first / 2
