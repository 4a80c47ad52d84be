"""Every action, tried by the wrong person, in a closed debate, and with bad input."""

from types import SimpleNamespace

import pytest

from arena import Arena
from arena.errors import ArenaError, InvalidInput, NotAllowed, NotFound, WrongState
from tests.helpers import contents, head, publish, refused, say


@pytest.fixture
def scene(host, ann, bob, debate):
    """Ann made everything here but the proposal and the other claim, which are Bob's."""
    claim = say(ann, debate, "Night buses are needed", position=True)
    other = say(bob, debate, "Taxis are enough")
    base = head(ann, claim)
    poll = ann.open_poll(debate, "Which?", ["Yes", "No"])
    hidden = say(ann, debate, "Something rude")
    host.conceal(hidden, "Abuse")
    return SimpleNamespace(
        debate=debate,
        claim=claim,
        other=other,
        hidden=hidden,
        base=base,
        branches=[ann.revise(claim, text, base=base) for text in ("Some are needed", "Many are needed")],
        reply=say(ann, debate, "Taxis are dear", reply_to=other),
        evidence=publish(ann, ann.add_evidence(other, "A fare table", role="contradicts")),
        relation=ann.link(claim, "contradicts", other),
        proposal=bob.propose(claim, "Night buses would help", base=base),
        draft=ann.submit(debate, "Buses are empty because fares are high.").id,
        poll=poll,
        option=ann.poll(poll).options[0].id,
    )


# Each is (the one person who may, or None for anyone; the call).
CONTRIBUTIONS = {
    "reword_question": ("Hana", lambda p, s: p.reword_question(s.debate, "Night trams?")),
    "brief": ("Hana", lambda p, s: p.brief(s.debate, "Background")),
    "close_debate": ("Hana", lambda p, s: p.close_debate(s.debate)),
    "submit": (None, lambda p, s: p.submit(s.debate, "Words")),
    "add_evidence": (None, lambda p, s: p.add_evidence(s.claim, "Words", role="supports")),
    "add_mechanism": (None, lambda p, s: p.add_mechanism(s.claim, "Words")),
    "add_assumption": (None, lambda p, s: p.add_assumption(s.claim, "Words")),
    "add_counterexample": (None, lambda p, s: p.add_counterexample(s.claim, "Words")),
    "challenge": (None, lambda p, s: p.challenge(s.relation, "Words")),
    "rephrase": ("Ann", lambda p, s: p.rephrase(s.draft, "Words")),
    "join": ("Ann", lambda p, s: p.join(s.draft, 1)),
    "cut": ("Ann", lambda p, s: p.cut(s.draft, "empty")),
    "overrule_draft_link": ("Ann", lambda p, s: p.overrule_draft_link(s.draft, 1)),
    "confirm": ("Ann", lambda p, s: p.confirm(s.draft, {"0-15": "distorted"})),
    "set_kind": ("Ann", lambda p, s: p.set_kind(s.claim, "assumption")),
    "offer_position": ("Ann", lambda p, s: p.offer_position(s.reply)),
    "withdraw": ("Ann", lambda p, s: p.withdraw(s.claim)),
    "describe": ("Ann", lambda p, s: p.describe(s.evidence, {"source": "The council"})),
    "examine": (None, lambda p, s: p.examine(s.evidence, "verified")),
    "link": (None, lambda p, s: p.link(s.other, "qualifies", s.claim)),
    "reject": ("Ann", lambda p, s: p.reject(s.relation)),
    "change_relation": ("Ann", lambda p, s: p.change_relation(s.relation, "qualifies")),
    "file_reply": ("Ann", lambda p, s: p.file_reply(s.reply, "unrelated")),
    "revise": ("Ann", lambda p, s: p.revise(s.claim, "Words", base=s.base)),
    "merge": ("Ann", lambda p, s: p.merge(s.claim, *s.branches, "Words")),
    "propose": (None, lambda p, s: p.propose(s.claim, "Words", base=s.base)),
    "take": ("Ann", lambda p, s: p.take(s.proposal)),
    "decline": ("Ann", lambda p, s: p.decline(s.proposal)),
    "open_subtopic": (None, lambda p, s: p.open_subtopic(s.other, reasons_shown=True)),
    "open_poll": (None, lambda p, s: p.open_poll(s.debate, "When?", ["Now", "Later"])),
    "reword_poll": ("Ann", lambda p, s: p.reword_poll(s.poll, "Which one?")),
    "vote": (None, lambda p, s: p.vote(s.poll, s.option)),
}
HOUSEKEEPING = {
    "add_host": ("Hana", lambda p, s: p.add_host(s.debate, "Cy")),
    "conceal": ("Hana", lambda p, s: p.conceal(s.claim, "Abuse")),
    "restore": ("Hana", lambda p, s: p.restore(s.hidden, "A mistake")),
    "close_poll": ("Ann", lambda p, s: p.close_poll(s.poll)),
    "leave": ("Ann", lambda p, s: p.leave(s.draft)),
    "mark_read": (None, lambda p, s: p.mark_read(s.debate, [s.claim])),
}


@pytest.mark.parametrize("name", CONTRIBUTIONS | HOUSEKEEPING)
def test_an_action_needs_a_real_id_the_right_person_and_an_open_debate(name, arena, db, host, scene):
    allowed, call = (CONTRIBUTIONS | HOUSEKEEPING)[name]
    person = arena.participant(allowed or "Newcomer")
    for unknown in ("c0123456789abcdef", "'; --", "\ud800", None):
        nowhere = SimpleNamespace(**dict.fromkeys(vars(scene), unknown) | {"branches": [unknown] * 2})
        with refused(db, NotFound):
            call(person, nowhere)
    if allowed:
        for stranger in ("Bob", "Newcomer"):
            with refused(db, NotAllowed):
                call(arena.participant(stranger), scene)

    host.close_debate(scene.debate)
    if name in CONTRIBUTIONS:
        with refused(db, WrongState, "is closed"):
            call(person, scene)
        host.reopen_debate(scene.debate)
    before = contents(db)
    call(person, scene)
    assert contents(db) != before


def test_a_host_has_no_say_over_other_peoples_words(db, host, scene):
    for name, (allowed, call) in CONTRIBUTIONS.items():
        if allowed == "Ann" and name != "reword_poll":
            with refused(db, NotAllowed):
                call(host, scene)


@pytest.mark.parametrize(
    "text", ["", " \n\t", "\u200b\u3164", "a\0b", "a\udcffb", "x" * 20_001, 7], ids=range(7)
)
def test_unusable_text_is_refused_wherever_words_are_taken(text, db, host, ann, bob, scene):
    for call in (
        lambda: host.ask(text),
        lambda: host.ask("Fine?", briefing=text),
        lambda: host.reword_question(scene.debate, text),
        lambda: host.brief(scene.debate, text),
        lambda: host.add_host(scene.debate, text),
        lambda: host.conceal(scene.claim, text),
        lambda: host.erase(scene.claim, text),
        lambda: ann.submit(scene.debate, text),
        lambda: ann.rephrase(scene.draft, text),
        lambda: ann.revise(scene.claim, text, base=scene.base),
        lambda: ann.merge(scene.claim, *scene.branches, text),
        lambda: ann.link(scene.claim, "supports", scene.other, reason=text),
        lambda: ann.open_poll(scene.debate, text, ["A", "B"]),
        lambda: ann.open_poll(scene.debate, "Fine?", ["A", text]),
        lambda: bob.propose(scene.claim, text, base=scene.base),
        lambda: bob.examine(scene.evidence, "verified", note=text),
        lambda: bob.open_subtopic(scene.other, reasons_shown=True, question=text),
    ):
        with refused(db, InvalidInput):
            call()


def test_an_argument_of_the_wrong_shape_is_a_refusal_and_no_crash(db, ann, scene):
    for call in (
        lambda: ann.confirm(scene.draft, ["accept"]),
        lambda: ann.confirm(scene.draft, {"0-15": True}),
        lambda: ann.join(scene.draft, 1.0),
        lambda: ann.overrule_draft_link(scene.draft, 1.0),
        lambda: ann.describe(scene.evidence, "source"),
        lambda: ann.open_poll(scene.debate, "Which?", None),
        lambda: ann.open_poll(scene.debate, "Which?", "AB"),
        lambda: ann.mark_read(scene.debate, None),
        lambda: ann.outline(scene.debate, only=None),
        lambda: ann.outline(scene.debate, limit=True),
    ):
        with refused(db, InvalidInput):
            call()


def test_limits_are_exact(db, host, debate):
    assert len(host.submit(debate, "字" * 20_000).text) == 20_000
    assert len(host.debate(host.ask("字" * 1_000)).card.question) == 1_000
    assert len(host.poll(host.open_poll(debate, "Which?", list(map(str, range(100))))).options) == 101
    with refused(db, InvalidInput, "1,001 characters; the limit is 1,000"):
        host.ask("字" * 1_001)
    with refused(db, InvalidInput, "from 2 to 100"):
        host.open_poll(debate, "Which?", list(map(str, range(101))))


def test_only_who_holds_the_database_may_erase(arena, db, scene):
    visitor = arena.participant("Hana", holds_database=False)
    for call in (
        lambda: visitor.erase(scene.claim, "Law"),
        lambda: visitor.erase_person("Ann", "Law"),
        visitor.scrub,
    ):
        with refused(db, NotAllowed, "operator"):
            call()


@pytest.mark.sqlite_only
def test_a_missing_store_is_not_created_unless_asked(db):
    with pytest.raises(ArenaError, match="no store"):
        Arena(db, create=False)
    assert not db.exists()
