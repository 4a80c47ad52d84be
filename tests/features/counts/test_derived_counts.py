"""The counts that actions keep current agree with a rebuild, and with working them out the slow way."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from arena.api import to_json
from arena.errors import ArenaError
from arena.features.operating.rebuilding import rebuild_all
from tests.cli.running import inside
from tests.databases import raw
from tests.helpers import ids, reword, say


def worked_out(reader, debate):
    """From the cards alone: each position's claims, those with material, and relations left out."""
    whole = reader.whole_debate(debate)
    claims = {claim.id: claim for claim in whole.claims}
    found = {}
    for position in (claim.id for claim in whole.claims if claim.position and not claim.no_longer_held):
        under, with_material, left_out = [position], set(), 0
        for claim in under:
            for link in whole.relations:
                answer, answered = (link.to, link.from_) if link.kind == "assumes" else (link.from_, link.to)
                if link.kind == "contradicts" or answered != claim or claims[answer].no_longer_held:
                    continue
                if link.on_earlier_wording:
                    left_out += 1
                elif claims[answer].kind == "evidence" and link.kind != "assumes":
                    with_material.add(claim)
                elif answer not in under:
                    under.append(answer)
        found[position] = (len(under), len(with_material), left_out)
    evidence = [claim.id for claim in whole.claims if claim.kind == "evidence" and not claim.no_longer_held]
    return found, Counter(reader.claim(claim).evidence.status for claim in evidence), len(claims)


def kept(reader, debate):
    four = to_json(reader.quantities(debate))
    positions, evidence = four["argument_support"].get("positions", []), four["evidence_status"]
    return (
        {each["id"]: (each["claims"], each["with_material"], each["left_out"]) for each in positions},
        Counter({status: n for status, n in evidence.items() if status not in ("pieces", "cannot_compute")}),
        four["main_dispute"]["claims_examined"],
    )


@pytest.mark.parametrize("seed", range(2))
def test_the_counts_follow_every_change(seed, ann, bob, host, debate):
    chance = random.Random(seed)
    claims = [say(ann, debate, f"Point {number}", position=number < 3) for number in range(7)]
    links = []

    def link():
        first, second = chance.sample(claims, 2)
        links.append(
            bob.link(first, chance.choice(["supports", "explains", "assumes", "contradicts"]), second)
        )

    def any_claim():
        return chance.choice(claims)

    moves = [
        *[link] * 6,
        lambda: links and bob.reject(chance.choice(links)),
        lambda: links and links.append(bob.change_relation(chance.choice(links), "supports", reverse=True)),
        lambda: claims.append(say(ann, debate, "More", reply_to=any_claim(), relation="supports")),
        lambda: ann.withdraw(any_claim(), undo=chance.random() < 0.6),
        lambda: ann.offer_position(any_claim(), undo=chance.random() < 0.4),
        lambda: ann.set_kind(any_claim(), chance.choice(["evidence", "claim"])),
        lambda: ann.describe(any_claim(), {"source": str(chance.random())}),
        lambda: chance.choice([bob, host]).examine(any_claim(), chance.choice(["verified", "unresolved"])),
        lambda: chance.random() < 0.5 and reword(ann, any_claim(), f"Point {chance.random()}"),
    ]
    seen = set()
    for _ in range(120):
        with suppress(ArenaError):
            chance.choice(moves)()
        now = kept(host, debate)
        assert now == worked_out(host, debate)
        seen |= set(now[0].values())
    assert len(seen) > 10
    assert rebuild_all(host.store) == (1, len(claims))
    assert kept(host, debate) == now


def test_a_cycle_does_not_hold_itself_up(ann, bob, debate):
    position, first, second = (say(ann, debate, text, position=text == "A") for text in "ABC")
    root = bob.link(first, "supports", position)
    for source, target in ((second, first), (first, second), (position, second)):
        bob.link(source, "supports", target)
    assert kept(ann, debate)[0] == {position: (3, 0, 0)}
    bob.reject(root)
    assert kept(ann, debate)[0] == {position: (1, 0, 0)}


def test_rebuilding_mends_counts_that_have_gone_wrong(ann, debate, db):
    position = say(ann, debate, "Run them", position=True)
    say(ann, debate, "They are cheap", reply_to=position, relation="supports")
    kept(ann, debate)
    raw(db, "UPDATE derived SET amount = amount + 5 WHERE topic = 'sum'")
    assert kept(ann, debate) != worked_out(ann, debate)
    assert inside("rebuild", "--db", str(db), "--json").json == {"debates": 1, "claims": 2}
    assert kept(ann, debate) == worked_out(ann, debate)
    assert ids(ann.quantities(debate).argument_support.positions) == [position]
