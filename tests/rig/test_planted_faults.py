"""The rig can see: each test breaks a copy of the product and runs the real command on it."""

import json

import pytest

READ_THE_MAXIMUM_ADD_ONE = """
import itertools

def _maximum(tx):
    tables = ("agents", "events", "artifacts", "texts", "revisions")
    ids = " UNION ALL ".join(f"SELECT substr(id, 2) AS n FROM {{t}}" for t in tables if t in {tables!r})
    return int(tx._db.run(f"SELECT coalesce(max(n), '0') FROM ({{ids}})")[0][0], 16)

def _write(self, work, write=Store.write, **how):
    outside = self.read(_maximum)
    def numbered(tx):
        numbers, random_id = itertools.count({maximum} + 1), tx.issue_id
        tx.issue_id = lambda p: f"{{p}}{{next(numbers):016x}}" if {when} else random_id(p)
        return work(tx)
    return write(self, numbered, **how)

Store.write = _write
"""
EVERY_ID = {"tables": "agents events artifacts texts revisions", "when": "True"}
EVENT_IDS = {"tables": "events", "when": "p == 'e'"}

EVENT_IDS_MAY_REPEAT = """
MIGRATIONS = tuple(
    tuple(s.replace(" UNIQUE", "") if "TABLE events" in s else s for s in m if "events_no_replace" not in s)
    for m in MIGRATIONS
)
"""
NO_SOLE_CONSTRAINT = """
def _add_artifact(*args, add=Writer.add_artifact, unique_key=None, **more):
    return add(*args, **more)

Writer.add_artifact = _add_artifact
"""
CONFIRMED_IS_NOT_AN_END = "del _ENDED[DraftState.CONFIRMED]"


def found(anomalies, race, words):
    return any(race == where and words in problem for where, problem in anomalies)


def test_reading_the_maximum_outside_the_transaction_issues_ids_twice(copy):
    copy.append("scaffold/store.py", READ_THE_MAXIMUM_ADD_ONE.format(maximum="outside", **EVENT_IDS))
    copy.append("scaffold/schema.py", EVENT_IDS_MAY_REPEAT)
    assert copy.anomalies() == {(None, "This id was issued twice.")}


def test_collisions_that_the_database_refuses_are_anomalies_too(copy):
    copy.append("scaffold/store.py", READ_THE_MAXIMUM_ADD_ONE.format(maximum="outside", **EVERY_ID))
    assert any("Other writers kept getting in the way" in problem for _race, problem in copy.anomalies())


def test_the_same_allocator_inside_the_transaction_is_clean(copy):
    copy.append("scaffold/store.py", READ_THE_MAXIMUM_ADD_ONE.format(maximum="_maximum(tx)", **EVERY_ID))
    assert json.loads(copy.run("--json").stdout)["details"] == []


def test_a_draft_that_can_be_confirmed_twice(copy):
    copy.append("features/posting/draft_state.py", CONFIRMED_IS_NOT_AN_END)
    copy.append("scaffold/writer.py", NO_SOLE_CONSTRAINT)
    assert found(copy.anomalies(), "two_confirmations", "There must be one.")


def test_an_edit_that_replaces_the_one_before_it(copy):
    copy.replace(
        "features/claims/revisions.py",
        "found, text, [base])",
        "found, text, [ctx.tx.latest_revision(claim)])",
    )
    anomalies = copy.anomalies()
    assert found(anomalies, "two_edits", "its own words and base")
    assert found(anomalies, "two_edits", "The branches shown")
    assert {race for race, _problem in anomalies} == {"two_edits"}


def test_a_dispute_that_can_be_opened_twice(copy):
    copy.replace("features/disputes/subtopics.py", "ctx.tx.members(Thing.DEBATE, parents=[dispute]):", "():")
    copy.append("scaffold/writer.py", NO_SOLE_CONSTRAINT)
    anomalies = copy.anomalies()
    assert found(anomalies, "two_subtopics", "There must be one.")
    assert {race for race, _problem in anomalies} == {"two_subtopics"}


LATE = "late = has_closed(ctx.tx.mark_value(poll, Aspect.CLOSED), ctx.tx.now)"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (LATE, "late = False", "The result changed after"),
        ("(not late, late,", "(True, late,", "does not hold exactly"),
        ("LATE if late else wording", "wording", "does not hold exactly"),
        (LATE, "late = ctx.session.name != 'Author'", "called late"),
    ],
    ids=["close ignored", "late but told counted", "counted but told late", "late while open"],
)
def test_a_ballot_on_the_wrong_side_of_the_close(copy, old, new, words):
    copy.replace("features/polls/voting.py", old, new)
    anomalies = copy.anomalies()
    assert found(anomalies, "vote_against_close", words)
    assert {race for race, _problem in anomalies} == {"vote_against_close"}


@pytest.mark.parametrize(
    ("round_", "words"),
    [
        (
            "[*(Round(r.id, '', None) for r in ctx.tx.members(Thing.ROUND, scope=utterance.scope)), None][0]",
            "still sealed",
        ),
        ("None", "public before the reveal"),
    ],
    ids=["reveal ignored", "round ignored"],
)
def test_a_post_on_the_wrong_side_of_the_reveal(copy, round_, words):
    copy.replace("features/posting/confirming.py", "round_over(ctx, utterance.scope)", round_)
    anomalies = copy.anomalies()
    assert found(anomalies, "post_against_reveal", words)
    assert {race for race, _problem in anomalies} <= {"post_against_reveal", None}


def test_the_secretarys_version_published_over_the_authors(copy):
    copy.append(
        "features/posting/confirming.py",
        "from dataclasses import replace\n"
        "def _publish(ctx, draft, *more, publish=_publish):\n"
        "    machines = type(draft.layout).from_data(draft.utterance.data['layout'])\n"
        "    return publish(ctx, replace(draft, layout=machines), *more)",
    )
    anomalies = copy.anomalies()
    assert found(anomalies, "secretary_against_edit", "is missing from what was published")
    assert {race for race, _problem in anomalies} == {"secretary_against_edit"}


def test_an_edit_acknowledged_after_publication(copy):
    copy.append("features/posting/draft_state.py", CONFIRMED_IS_NOT_AN_END)
    assert found(copy.anomalies(), "secretary_against_edit", "is missing from what was published")


def test_a_finding_put_on_the_latest_wording_instead_of_the_one_compared(copy):
    copy.replace(
        "features/findings/turns.py",
        'data={"wordings": wordings}',
        'data={"wordings": [tx.latest_revision(each.claim) for each in (first, second)]}',
    )
    assert found(copy.anomalies(), "secretary_against_edit", "words that the secretary did not compare")


def test_two_secretaries_that_both_record_a_finding(copy):
    turns = "features/findings/turns.py"
    copy.replace(turns, "!= (before and before.to_data())", "is ...")
    copy.replace(turns, "(thing, first.wording, second.wording) not in raised", "True")
    copy.append("scaffold/writer.py", NO_SOLE_CONSTRAINT)
    assert found(copy.anomalies(), "secretary_against_edit", "Findings made: 2.")


def test_a_write_that_is_acknowledged_and_not_kept(copy):
    copy.append("features/claims/revisions.py", "revise = action(lambda ctx, *_, **__: ctx.tx.issue_id('w'))")
    anomalies = copy.anomalies()
    assert (None, "This was acknowledged, but is not in the store.") in anomalies
    assert (None, "An acknowledged claim_revised is missing from the feed.") in anomalies


def test_a_write_that_is_refused_and_kept(copy):
    copy.append(
        "features/claims/revisions.py",
        "def revise(*args, revise=revise, **more):\n    revise(*args, **more)\n    raise WrongState('No.')",
    )
    anomalies = copy.anomalies()
    assert (None, "This is in the store, but was never acknowledged.") in anomalies
    assert (None, "The feed has a claim_revised that was never acknowledged.") in anomalies
    assert found(anomalies, "two_edits", "turned away")


@pytest.mark.parametrize(
    ("crash", "words"),
    [("1 / 0", "status 1: ZeroDivisionError"), ("__import__('os')._exit(0)", "status 0: it gave no reason")],
)
def test_a_worker_that_crashes(copy, crash, words):
    copy.append("features/claims/revisions.py", f"revise = lambda *_, **__: {crash}")
    assert found(copy.anomalies(), None, words)


def test_text_gives_the_contests_before_the_anomalies_and_says_what_it_left_out(copy):
    copy.append("features/claims/revisions.py", "revise = action(lambda ctx, *_, **__: ctx.tx.issue_id('w'))")
    done = copy.run()
    marks = ["Handoffs:", "Two edits of one claim", "Anomalies:", "not in the store", "more are listed"]
    places = [done.stdout.index(mark) for mark in marks]
    assert (done.returncode, places) == (1, sorted(places))
    assert "exactly once" not in done.stdout
