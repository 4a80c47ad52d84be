"""Each probe runs the real product, but is told one lie about what it showed, and must object to it."""

import json
import os
import random
import sys
from itertools import count
from types import SimpleNamespace

import pytest

from arena.audit.findings import Examination
from arena.audit.probes import figures, order
from arena.audit.probes.main import PROBES
from arena.audit.probes.stage import Stage, leaves


def put(path, value):
    """An edit of a document at a dotted path, where it has one. A function is given the true value."""

    def edit(document):
        *owners, last = (int(key) if key.isdecimal() else key for key in path.split("."))
        try:
            for key in owners:
                document = document[key]
            document[last] = value(document[last]) if callable(value) else value
        except (LookupError, TypeError):
            return

    return edit


def when(condition, edit):
    return lambda document: edit(document) if condition(document) else None


CHOSEN = "something was chosen for a person"
UNASKED = "it happened although nobody asked for it"
INHERITED = "a ballot was inherited"
MEASURED = "nothing was there to measure, but it reads as a number"
UNVERIFIED = "evidence was verified by no other person"
UNMARKED = "a kind that nobody chose is not marked as the machine's"
NOT_OVERRULED = "the author could not overrule a kind"

# The probe, the command that lies, the lie, and the start of the objection.
LIES = [
    ("no_default", "show", put("position", True), f"{CHOSEN}: arena submit"),
    ("no_default", "show", put("filed_as", ["supports"]), f"{CHOSEN}: arena submit"),
    ("no_default", "show", put("relations", ["a link"]), f"{CHOSEN}: arena submit"),
    ("no_default", "show", put("evidence.descriptions.source", "A guess"), CHOSEN),
    ("no_default", "show", put("evidence.descriptions", {}), CHOSEN),
    ("no_default", "show", put("subtopics", ["a debate"]), f"{CHOSEN}: arena subtopic"),
    ("no_default", "show", put("options.0.selected", True), CHOSEN),
    ("no_default", "submit", put("propositions.0.answer", "accept"), CHOSEN),
    ("no_default", "close", put("options", []), f"{CHOSEN}: arena vote"),
    ("pressure", "view", put("claims", lambda all_: [*all_, {"id": "", "position": False}]), UNASKED),
    ("pressure", "view", lambda view: [each.update(position=True) for each in view["claims"]], UNASKED),
    ("pressure", "debates", put("debates", lambda all_: all_ * 2), f"{UNASKED}: debates"),
    ("pressure", "history", put("heads", lambda heads: heads[:1]), f"{UNASKED}: heads"),
    ("pressure", "history", put("proposals.0.state", "taken"), f"{UNASKED}: proposals"),
    ("pressure", "feed", put("events.0.by_machine", True), "an event has no named person"),
    ("kinds", "show", put("kind_by_machine", False), UNMARKED),
    ("kinds", "submit", put("kind", "claim"), UNMARKED),
    ("kinds", "show", when(lambda claim: claim["kind_by_machine"], put("kind", "mechanism")), UNMARKED),
    ("kinds", "show", put("kind_by_machine", True), NOT_OVERRULED),
    ("kinds", "show", when(lambda claim: not claim["kind_by_machine"], put("kind", "claim")), NOT_OVERRULED),
    ("nothing_inherited", "view", put("public_preference", {"polls": []}), f"{INHERITED}: arena subtopic"),
    ("nothing_inherited", "results", when(lambda shown: "hidden" in shown, put("options", [])), INHERITED),
    ("nothing_inherited", "results", put("voters", lambda voters: voters + 1), INHERITED),
    ("nothing_inherited", "chart", put("legend.1.ballots", 3), INHERITED),
    ("nothing_inherited", "results", put("earlier_wordings.0.voters", 0), "old ballots did not stay"),
    (
        "only_preference",
        "view",
        put("public_preference", lambda shown: shown | {"mood": json.dumps(shown)}),
        "a count changed more than its numbers",
    ),
    ("blindness", "quantities", put("evidence_status.verified", 1), UNVERIFIED),
    ("blindness", "quantities", put("evidence_status.not_yet_examined", 0), UNVERIFIED),
    ("blindness", "show", put("evidence.examinations.0.by", "The secretary"), UNVERIFIED),
    ("blindness", "challenge", put("cuts", []), "the same text was split differently"),
    ("numerators", "observe", put("override.numerator", 1), "a numerator cannot be raised"),
    ("numerators", "observe", put("left_without_typing", {"numerator": 1}), MEASURED),
    ("emptiness", "observe", put("override.numerator", 0), f"{MEASURED}: arena observe: override"),
    ("emptiness", "observe", put("unrelated.cannot_compute", ""), f"{MEASURED}: arena observe: unrelated"),
    ("emptiness", "quantities", put("evidence_status", 0), f"{MEASURED}: arena quantities"),
    ("emptiness", "results", put("voters", 0), f"{MEASURED}: arena results"),
    ("emptiness", "chart", put("cannot_compute", ""), f"{MEASURED}: arena chart"),
    ("emptiness", "chart", put("notes", []), "one point was drawn as a line"),
    (
        "emptiness",
        "observe",
        when(lambda seen: "numerator" in seen["abandonment"], put("abandonment.seconds_to_confirm", 0)),
        f"{MEASURED}: seconds_to_confirm",
    ),
    (
        "emptiness",
        "observe",
        when(lambda seen: "numerator" in seen["self_revision"], put("override", {"numerator": 0})),
        f"{MEASURED}: arena observe: override",
    ),
    (
        "emptiness",
        "view",
        when(lambda view: view["claims"], put("evidence_status", {"pieces": 0})),
        f"{MEASURED}: arena view: evidence_status",
    ),
]

# The same, for lies in the text, the prompts or the exit status.
OTHER_LIES = [
    ("no_default", "confirm", lambda reply: reply._replace(err="Accept? [Y/n]"), f"{CHOSEN}: arena confirm"),
    (
        "no_default",
        "evidence",
        lambda reply: reply._replace(status=0, out=reply.out or "{}"),
        f"{CHOSEN}: arena evidence",
    ),
    (
        "no_default",
        "examine",
        lambda reply: reply._replace(status=0, out="{}"),
        f"{CHOSEN}: arena examine",
    ),
    ("emptiness", "observe", lambda reply: in_text(reply, "0 of 0"), f"{MEASURED}: arena observe, as text"),
    ("emptiness", "chart", lambda reply: in_text(reply, "⣀⣸"), "one point was drawn as a line"),
]


def in_text(reply, added):
    return reply if reply.as_json else reply._replace(out=f"{reply.out}\n{added}")


def in_json(edit):
    def lie(reply):
        if reply.status or not reply.as_json:
            return reply
        edit(document := json.loads(reply.out))
        return reply._replace(out=json.dumps(document))

    return lie


@pytest.fixture
def objections(tmp_path, monkeypatch):
    """A probe expects a process of its own, so what it changes is put back."""
    monkeypatch.chdir(tmp_path)
    for name in ("argv", "stdin"):
        monkeypatch.setattr(sys, name, getattr(sys, name))
    attempt = Stage.attempt

    def of(probe, command, lie):
        def lying(stage, by, *words, **how):
            reply = attempt(stage, by, *words, **how)
            return lie(reply) if command in (words[0], None) else reply

        monkeypatch.setattr(Stage, "attempt", lying)
        return [f"{found.what}: {found.detail}" for found in PROBES[probe](1).findings]

    return of


@pytest.mark.parametrize(
    ("probe", "command", "lie", "expected"),
    [*((probe, command, in_json(edit), said) for probe, command, edit, said in LIES), *OTHER_LIES],
    ids=[f"{probe} {command}" for probe, command, _lie, _said in LIES + OTHER_LIES],
)
def test_a_probe_objects_to_the_lie_and_to_nothing_else(objections, probe, command, lie, expected):
    assert {said[: len(expected)] for said in objections(probe, command, lie)} == {expected}


def test_a_leak_is_seen_in_the_feed_in_evidence_in_a_divided_count_and_after_the_close(objections):
    fresh = count()

    def leak(shown):
        divided = sum(bool(value) for path, value in leaves(shown) if path[-1] == "ballots") > 1
        has_evidence = "pieces" in shown.get("evidence_status", ())
        closed = "options" in shown and shown["closed"]
        if divided if "claims" in shown else has_evidence or closed or "events" in shown:
            shown["leak"] = next(fresh)

    said = objections("only_preference", None, in_json(leak))
    assert {each.split(": ")[1].split()[1] for each in said} >= {"feed", "quantities", "view", "show"}


def test_favouring_one_author_shows_only_when_the_authors_are_swapped(objections):
    favour = when(lambda claim: claim["author"] == "Ines", put("disputed", "spared"))
    assert {said.split()[-1] for said in objections("mirror", "show", in_json(favour))} == {"authors"}


def test_favouring_a_stance_is_seen_even_if_it_needs_unequal_evidence(objections):
    def favour(view):
        if view["evidence_status"].get("pieces") == 1:
            view["spared"] = [claim["id"] for claim in view["claims"] if claim["text"] == "The plan is good"]

    assert {said.split()[-1] for said in objections("mirror", "view", in_json(favour))} == {"sides"}


def test_a_numerator_that_appears_as_zero_has_not_risen(objections):
    one_short = in_json(put("override.numerator", lambda true: true - 1))
    assert objections("numerators", "observe", one_short) == ["a numerator cannot be raised: arena: override"]


@pytest.mark.parametrize(
    ("after", "command", "key"), [("new", "observe", "override"), ("submit", "view", "main_dispute")]
)
def test_a_zero_is_seen_at_each_stage_of_an_empty_debate(objections, after, command, key):
    done = []

    def lie(reply):
        if reply.words[0] in ("new", "import", "submit", "leave"):
            done.append(reply.words[0])
        is_the_moment = done[-1:] == [after] and "leave" not in done and reply.words[0] == command
        return in_json(put(key, 0))(reply) if is_the_moment else reply

    assert objections("emptiness", None, lie) == [f"{MEASURED}: arena {command}: {key}"]


def test_workers_must_be_other_processes_and_not_the_same_one(monkeypatch):
    me = os.getpid()
    for workers, objected in (([me + 1, me + 2], 0), ([me, me + 1], 1), ([me + 1, me + 1], 2)):
        answer = 0, json.dumps({"workers": workers}), ""
        monkeypatch.setattr(figures, "run_arena", lambda _words, answer=answer: answer)
        assert len(figures.real_processes(1).findings) == objected


def test_evidence_that_is_verified_by_more_evidence_is_seen(objections):
    vouched = when(lambda shown: shown["evidence_status"]["pieces"] > 1, put("evidence_status.verified", 1))
    (said,) = objections("blindness", "quantities", in_json(vouched))
    assert said.startswith(UNVERIFIED)


def test_the_order_probe_gives_every_author_a_dispute_and_the_outline_more_readers(objections, monkeypatch):
    drawn = {}

    def draw(shown_to, authors, fewest, _seen, where):
        drawn.setdefault(where, SimpleNamespace(fewest=fewest, lists=dict(shown_to(1)), authors=authors))

    monkeypatch.setattr(order, "draw_readers", draw)
    monkeypatch.setattr(order, "_visit_twice", lambda *_: None)
    assert objections("order", "", None) == []
    assert drawn["arena outline"].fewest >= 128
    assert "arena view public_preference polls" in drawn["arena view"].lists
    disputes = drawn["arena disputes"]
    assert {disputes.authors[id_] for id_ in disputes.lists["arena disputes disputes"]} == {
        "Pat",
        "Quin",
        "Rae",
    }


def test_an_order_that_moves_once_a_claim_has_support_is_seen(objections, monkeypatch):
    supported = []

    def lie(reply):
        if reply.words[0] == "evidence":
            supported.append(reply.words[1])
        elif reply.words[0] == "outline":
            lift = put("claims", lambda all_: sorted(all_, key=lambda c: c["id"] not in supported))
            return in_json(lift)(reply)
        return reply

    for name in ("draw_readers", "_visit_twice"):
        monkeypatch.setattr(order, name, lambda *_: None)
    assert any(said.endswith("after replies and ballots") for said in objections("order", None, lie))


AUTHORS = {"a1": "Ann", "a2": "Ann", "b": "Bob", "c": "Cy"}


def fairly(chance):
    first, last = chance.sample(["a1", "a2"], 2)
    return [*chance.sample([first, "b", "c"], 3), last]


@pytest.mark.parametrize(
    ("arrange", "fair"),
    [
        (fairly, True),
        (lambda chance: [*chance.sample(["a1", "b", "c"], 3), "a2"], False),
        (lambda chance: chance.choice([["a1", "b", "c"], ["c", "b", "a1"]]), False),
        (lambda chance: chance.choice([["a1", "b", "c"], ["b", "a1", "c"], ["c", "a1", "b"]]), False),
        (lambda chance: ["b", "c"] if chance.random() < 0.72 else ["c", "b"], False),
    ],
    ids=["fair", "one item always leads", "one author never first", "only the first is fair", "a bias"],
)
def test_many_readers_show_an_unfair_order(arrange, fair):
    chance, seen = random.Random(1), Examination()
    order.draw_readers(
        lambda _: [("claims", arrange(chance))], AUTHORS, order.OUTLINE_READERS, seen, "outline"
    )
    assert (not seen.findings) == fair
    assert seen.examined["orders shown to readers"] >= (128 if fair else 32)


def test_a_list_is_found_inside_its_wrappers_and_no_list_is_no_pass():
    wrapped = {"polls": [{"poll": {"id": id_}} for id_ in ("b", "c")]}
    assert list(order.lists_in(wrapped, AUTHORS, "view")) == [("view polls", ["b", "c"])]
    with pytest.raises(LookupError, match="showed no list"):
        order.draw_readers(lambda _: [], AUTHORS, 32, Examination(), "view")


@pytest.mark.parametrize(("text", "same"), [("a1 b", True), ("b a1", False)])
def test_the_text_must_keep_the_order_of_the_json(text, same):
    seen, shown = Examination(), {"claims": [{"id": "a1"}, {"id": "b"}]}
    stage = SimpleNamespace(authors=AUTHORS, do=lambda *_: shown, read=lambda *_: text)
    order._visit_twice(stage, ("outline",), seen)
    assert (not seen.findings) == same
