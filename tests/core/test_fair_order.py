"""Ids are random, so the bounds are wide: a fair order strays past one less than once in a million runs."""

from collections import Counter
from types import SimpleNamespace

import pytest

from arena import Arena
from arena.core.fair_order import FairOrder
from tests.helpers import accept, cast, head, ids, publish, say

READERS = 200


def assert_shares(firsts, expected):
    counts = Counter(firsts)
    assert set(counts) == set(expected)
    for item, share in expected.items():
        mean = counts.total() * share
        assert abs(counts[item] - mean) < 5.5 * (mean * (1 - share)) ** 0.5


@pytest.fixture(scope="module")
def lopsided(new_db):
    """Ann writes first, at length and five times as much as Bob, and gets all the votes."""
    with Arena(new_db()) as arena:
        ann, bob, cy = map(arena.participant, ("Ann", "Bob", "Cy"))
        debate = ann.ask("Ann asks")
        root = say(ann, debate, "Ann begins")
        base, positions = head(ann, root), []
        for number, person in enumerate([ann] * 5 + [bob]):
            words = f"{person.name} says {'very ' * (6 - number)}much"
            positions.append(say(person, debate, words, position=True))
            publish(cy, cy.challenge(positions[-1], "Show me"))
            publish(person, person.challenge(root, words))
            person.open_subtopic(positions[-1], reasons_shown=True)
            person.open_poll(debate, words, ["Yes", "No"])
            person.link(positions[-1], "supports", root)
        poll = ann.open_poll(debate, "Ann polls", positions)
        cast(arena, poll, [ann.claim(positions[0]).claim.text] * 5)
        ann.close_poll(poll)
        branched = say(ann, debate, "Ann wavers")
        for text in ("Ann", "Bob"):
            ann.revise(branched, text, base=ann.history(branched).revisions[0].id)
        for person in [bob] * 5 + [cy]:
            person.propose(root, "Ann" if person is cy else "Bob", base=base)
        yield SimpleNamespace(arena=arena, debate=debate, root=root, poll=poll, branched=branched)


# Each gives texts that begin with the name of the side that comes first.
FIRST_OF = {
    "outline": lambda r, s: [r.outline(s.debate, limit=1).claims[0].author],
    "replies": lambda r, s: [r.outline(s.debate, under=s.root, limit=1).claims[0].author],
    "filter": lambda r, s: [r.outline(s.debate, only=["positions"], limit=1).claims[0].author],
    "search": lambda r, s: [r.search(s.debate, "says", limit=1).claims[0].author],
    "disputes": lambda r, s: [r.disputes(s.debate, limit=1).disputes[0].claims[0].author],
    "debates": lambda r, s: [r.debates(limit=1).debates[0].asked_by],
    "subtopics": lambda r, s: [r.debate(s.debate).subtopics[0].asked_by],
    "options": lambda r, s: [r.poll(s.poll).options[0].text],
    "results": lambda r, s: [r.results(s.poll).current.count.options[0].text, r.chart(s.poll).legend[0].text],
    "branches": lambda r, s: [r.history(s.branched).revisions[1].text, r.claim(s.branched).claim.text],
    "on a claim": lambda r, s: _on_a_claim(r.claim(s.root)),
    "quantities": lambda r, s: _in_quantities(r.quantities(s.debate)),
}


def _on_a_claim(detail):
    around = detail.around
    objection, proposal = around.dispute.contested_by[0], detail.history.proposals[0]
    return [around.relations[0].maker, around.related[0].author, objection.claim.author, proposal.text]


def _in_quantities(found):
    return [found.argument_support.positions[0].text, found.public_preference.polls[0].poll.opened_by]


@pytest.mark.parametrize("name", FIRST_OF)
def test_each_author_is_as_likely_to_come_first_however_much_they_wrote(name, lopsided):
    readers = (lopsided.arena.participant(f"Reader {number}") for number in range(READERS))
    for firsts in zip(*(FIRST_OF[name](reader, lopsided) for reader in readers), strict=True):
        assert_shares((text[:3] for text in firsts), {"Ann": 0.5, "Bob": 0.5})


def test_one_authors_items_have_equal_chances_and_an_authorless_item_is_its_own_author():
    items = [("ann", "a1"), ("ann", "a2"), ("ann", "a3"), (None, "x"), (None, "y")]
    firsts = (
        FairOrder(str(reader)).arrange("list", items, lambda item: item)[0][1] for reader in range(6_000)
    )
    assert_shares(firsts, {"a1": 1 / 9, "a2": 1 / 9, "a3": 1 / 9, "x": 1 / 3, "y": 1 / 3})


def test_order_owes_nothing_to_arrival():
    items = [(f"author {number % 4}", f"item {number}") for number in range(30)]
    order = FairOrder("Ann")
    assert order.arrange("list", items, lambda item: item) == order.arrange(
        "list", items[::-1], lambda item: item
    )


def test_a_readers_order_survives_visits_replies_and_votes(arena, db, ann, bob, debate):
    claims = [
        say(arena.participant(f"Author {n % 10}"), debate, f"Point {n}", position=True) for n in range(20)
    ]
    before = ids(ann.outline(debate).claims)
    assert before != ids(bob.outline(debate).claims)
    say(bob, debate, "Quite right", reply_to=before[-1], relation="supports")
    cast(arena, bob.open_poll(debate, "Which?", claims[:2]), ["Point 1"] * 5)
    with Arena(db) as again:
        reader = again.participant("Ann")
        assert ids(reader.outline(debate).claims) == before
        assert [card.id for card in reader.whole_debate(debate).claims if card.depth == 0] == before


def test_an_utterances_pieces_stay_together_in_text_order(arena, ann, bob, debate):
    pieces = ids(accept(ann, ann.submit(debate, "Fares are high. Buses are late. Nights are long.")).claims)
    other = say(bob, debate, "Taxis are enough")
    orders = {tuple(ids(arena.participant(f"Reader {n}").outline(debate).claims)) for n in range(40)}
    assert orders == {(*pieces, other), (other, *pieces)}
