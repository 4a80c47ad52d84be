"""The models through the command line and the worker."""

import json

import pytest

from tests.cli.running import inside, process
from tests.features.findings.working import compare_all, covered
from tests.helpers import say
from tests.models.cases import CASES, CONFLICT, LONG_ALONE, SAME, UNRELATED

COMPARE = ("compare", "--secretary", "models")


def lines(pairs):
    return "".join(json.dumps({"id": id_, "a": a, "b": b}) + "\n" for id_, (a, b) in pairs)


def answers(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


def test_another_process_finds_the_same_in_reverse_order_on_one_thread(models):
    backwards = list(enumerate(CASES))[::-1]
    given = lines((id_, (b, a)) for id_, (a, b, _finding) in backwards)
    ran = process(*COMPARE, "--jsonl", stdin=given, env={"OMP_NUM_THREADS": "1", "HF_HUB_OFFLINE": "1"})
    assert (ran.status, ran.err) == (0, "")
    assert answers(ran) == [{"id": id_, "finding": finding} for id_, (_a, _b, finding) in backwards]


def test_a_pair_that_fails_says_so_and_the_others_are_answered(models):
    ran = inside(*COMPARE, "--jsonl", stdin=lines(enumerate([UNRELATED, (LONG_ALONE, SAME[0]), CONFLICT])))
    before, failed, after = answers(ran)
    assert (before, after) == ({"id": 0, "finding": None}, {"id": 2, "finding": "conflict"})
    assert failed.keys() == {"id", "not_compared"}
    assert "too long" in failed["not_compared"]
    assert ran.status == 1
    assert "not compared: 1 of 3" in ran.err


def test_evaluating_counts_a_failed_pair_in_no_figure(models):
    pairs = [CONFLICT, UNRELATED, (LONG_ALONE, CONFLICT[1])]
    given = "\n".join(json.dumps({"id": 1, "a": a, "b": b, "label": "conflict"}) for a, b in pairs)
    found = inside("evaluate", "-", "--secretary", "models", "--json", stdin=given).json
    together = found["not_stated"]["together"]
    assert found["secretary"] == models.version
    assert together["compared"] == {"numerator": 2, "denominator": 3}
    assert together["conflict"]["recall"] == {"numerator": 1, "denominator": 2}


@pytest.mark.parametrize(
    ("name", "cause"), [("./absent", "there is no folder ./absent"), ("absent/model", "cannot be downloaded")]
)
def test_a_missing_model_is_one_message_and_the_rest_works(name, cause, tmp_path):
    how = {"env": {"ARENA_GATE_MODEL": name, "HF_HUB_OFFLINE": "1"}, "cwd": tmp_path}
    message = process(*COMPARE, *CONFLICT, **how).refusal
    assert "The models cannot be used" in message
    assert cause in message
    assert process("split", "--secretary", "models", CONFLICT[0], **how).status == 0
    assert process("compare", "Buses pay", "Buses do not pay", "--json", **how).json["finding"] == "conflict"


def test_the_worker_finds_two_peoples_unlinked_conflict(models, db, host, ann, bob, debate):
    claims = {say(ann, debate, CONFLICT[0]), say(bob, debate, CONFLICT[1])}
    say(host, debate, UNRELATED[1])
    assert inside("secretary", "--once", "--db", db, "--json").json["finished"]
    assert host.findings(debate).findings == []

    ran = inside("secretary", "--once", "--secretary", "models", "--db", db, "--json")
    assert ran.json == {"secretary": models.version, "finished": True}
    (found,) = host.disputes(debate).suggested.findings
    assert (found.finding, {side.claim.id for side in found.sides}) == ("conflict", claims)
    host.accept_finding(found.id)
    assert len(host.disputes(debate).disputes) == 1


def test_the_worker_does_not_count_a_claim_that_is_too_long_as_compared(models, host, ann, bob, debate):
    say(ann, debate, CONFLICT[0])
    say(bob, debate, CONFLICT[1])
    say(host, debate, "The town needs " + "very " * 600 + "cheap buses")
    assert compare_all(host, models) == []
    assert covered(host, debate) == (1, 3, 2)
    assert len(host.findings(debate).findings) == 1
