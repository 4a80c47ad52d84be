"""Claims in similar words, shown while someone confirms."""

from collections import Counter

from tests.helpers import accept, say


def test_up_to_three_are_drawn_by_lot_from_all_that_pass(arena, host, ann, debate):
    exact = say(ann, debate, "Night buses are safe")
    alike = {
        exact,
        *(say(arena.participant(f"P{n}"), debate, f"The night bus {n} is late") for n in range(5)),
    }
    say(ann, debate, "Buses are red")
    host.conceal(say(ann, debate, "Night buses are for idiots"), "Abuse")
    ann.withdraw(say(ann, debate, "Night buses are free"))
    say(host, debate, "Night buses are clean")
    drawn = [host.similar(host.submit(debate, "Night buses are safe").id).claims for _draft in range(40)]
    shown = Counter(claim.id for claims in drawn for claim in claims)
    assert {len(claims) for claims in drawn} == {3}
    assert shown.keys() == alike and shown[exact] < 36


def test_a_draft_can_become_a_reply_instead(ann, bob, debate):
    claim = say(ann, debate, "夜班車很安全")
    draft = bob.submit(debate, "夜班車不安全", position=True)
    assert [each.id for each in bob.similar(draft.id).claims] == [claim]
    (reply,) = accept(bob, bob.reply_instead(draft.id, claim)).claims
    card = bob.claim(reply.id).claim
    assert (card.reply_to, card.text, card.position, bob.drafts().drafts) == (
        claim,
        "夜班車不安全",
        False,
        [],
    )


def test_the_script_and_a_drafts_accents_make_no_difference(ann, bob, debate):
    for said, drafted in (
        ("圖書館應該延長開放", "图书馆应该延长开放"),
        ("The cafe needs a facade", "A café façade"),
    ):
        claim = say(ann, debate, said)
        assert [each.id for each in bob.similar(bob.submit(debate, drafted).id).claims] == [claim]
