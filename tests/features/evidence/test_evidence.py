import pytest

from arena.errors import InvalidInput, NotAllowed, WrongState
from tests.helpers import head, publish, refused, reword, say


@pytest.fixture
def claim(ann, debate):
    return say(ann, debate, "Buses are needed")


@pytest.fixture
def evidence(bob, claim):
    return publish(
        bob, bob.add_evidence(claim, "A count of riders", role="supports", descriptions={"sample": "400"})
    )


def test_the_ten_descriptions_are_not_stated_until_filled(db, bob, evidence):
    def stated():
        descriptions = bob.claim(evidence).evidence.descriptions
        assert len(descriptions) == 10
        return {name: words for name, words in descriptions.items() if words is not None}

    assert stated() == {"sample": "400"}
    bob.describe(evidence, {"source": "The council", "sample": " "})
    assert stated() == {"source": "The council"}
    with refused(db, InvalidInput, "not one of"):
        bob.describe(evidence, {"sample": "9", "quality": "High"})


def test_its_role_belongs_to_each_relation(bob, debate, claim, evidence):
    rival = say(bob, debate, "Taxis are enough")
    bob.link(evidence, "contradicts", rival)
    roles = {link.to: link.kind for link in bob.claim(evidence).around.relations}
    assert roles == {claim: "supports", rival: "contradicts"}


def test_only_someone_else_examines_and_only_evidence(db, host, bob, claim, evidence):
    with refused(db, NotAllowed, "someone else must"):
        bob.examine(evidence, "verified")
    with refused(db, WrongState, "not evidence"):
        host.examine(claim, "verified")
    with refused(db, InvalidInput, "not one of"):
        host.examine(evidence, "false")


def test_examiners_who_differ_are_all_shown_and_never_outvoted(arena, host, ann, evidence):
    assert host.claim(evidence).evidence.status == "not_yet_examined"
    for examiner in (ann, arena.participant("Cy")):
        examiner.examine(evidence, "verified")
    host.examine(evidence, "unresolved", note="No date")
    shown = host.claim(evidence).evidence
    assert shown.status == "people_differ"
    assert {(made.by, made.status, made.note) for made in shown.examinations} == {
        ("Ann", "verified", None),
        ("Cy", "verified", None),
        ("Hana", "unresolved", "No date"),
    }
    host.examine(evidence, "verified")
    assert host.claim(evidence).evidence.status == "verified"


@pytest.mark.parametrize("change", ["wording", "description", "wording while being read"])
def test_a_verification_does_not_carry_over_to_changed_evidence(change, ann, bob, evidence):
    seen = head(ann, evidence)
    ann.examine(evidence, "verified")
    if change == "description":
        bob.describe(evidence, {"sample": "40,000"})
    else:
        reword(bob, evidence, "A national census")
    if change == "wording while being read":
        ann.examine(evidence, "verified", wording=seen)
    shown = ann.claim(evidence).evidence
    assert shown.status == "not_yet_examined"
    assert [made.on_earlier_wording for made in shown.examinations] == [True]


def test_changing_its_kind_does_not_hide_an_examination(ann, bob, claim, evidence):
    ann.examine(evidence, "unresolved")
    bob.set_kind(evidence, "claim")
    assert ann.claim(evidence).evidence.status == "unresolved"
    assert ann.claim(claim).evidence is None
