"""Reactions are secret ballots on one wording of a claim."""

import json

import pytest

from arena import InvalidInput, WrongState, to_json
from arena.audit.recorded.exports import without_divided
from arena.core.readings import Hidden
from arena.features.hosting.views import attendance
from arena.features.operating.verifying import HOLDS, verify_store
from tests.databases import raw
from tests.exchange.polis_folder import KEPT, write_polis
from tests.helpers import every_view, head, ids, refused, reword, say


@pytest.fixture
def claim(ann, debate):
    return say(ann, debate, "Run them")


def react(arena, claim, answers, first=0):
    for number, answer in enumerate(answers, first):
        arena.participant(f"Voter {number}").react(claim, answer)


def counted(reader, claim, place=0):
    count = reader.reactions(claim).wordings[place].count
    return None if isinstance(count, Hidden) else {option.id: option.ballots for option in count.options}


def divided(reader, debate):
    return ids(reader.outline(debate, only=["divided"]).claims)


def test_figures_need_a_reaction_or_a_close_and_always_move_in_steps(arena, host, bob, debate, claim):
    react(arena, claim, ["agree"] * 4)
    assert counted(arena.participant("Voter 0"), claim) is None
    assert not bob.react(claim, "disagree").replaced_earlier
    five = {"agree": 4, "pass": 0, "disagree": 1}
    assert (counted(bob, claim), counted(host, claim)) == (five, None)
    assert bob.react(claim, "pass").replaced_earlier
    assert (bob.reactions(claim).wordings[0].yours, counted(bob, claim)) == ("pass", five)
    react(arena, claim, ["agree"] * 5, first=4)
    host.close_debate(debate)
    assert counted(host, claim) == {"agree": 8, "pass": 1, "disagree": 0}
    assert verify_store(arena._store).result == HOLDS


def test_a_late_reaction_is_told_so_and_counts_for_nothing(arena, host, debate, claim):
    react(arena, claim, ["agree"] * 4)
    host.close_debate(debate)
    assert to_json(host.react(claim, "agree")) == {"counted": False, "late": True, "replaced_earlier": False}
    assert counted(host, claim) is None


def test_it_stays_with_the_wording_that_was_seen(arena, db, ann, bob, claim):
    base = head(ann, claim)
    react(arena, claim, ["agree"] * 4)
    reword(ann, claim, "Stop them")
    bob.react(claim, "agree", wording=base)
    assert (counted(bob, claim), counted(bob, claim, 1)["agree"]) == (None, 5)
    ann.revise(claim, "Sell them", base=base)
    with refused(db, WrongState, "more than one wording"):
        bob.react(claim, "agree")


def test_a_bad_answer_and_a_concealed_claim_are_refused(db, host, bob, claim):
    with refused(db, InvalidInput, "not one of"):
        bob.react(claim, "love")
    host.conceal(claim, "Rude")
    with refused(db, WrongState, "concealed"):
        bob.react(claim, "agree")


def test_nobody_else_can_tell_that_someone_reacted(arena, host, debate, claim):
    def shown():
        exports = [without_divided(host.export_debate(debate, each)) for each in ("archive", "csv", "html")]
        return every_view(host), attendance(host, debate), host.reactions(claim), exports

    before = shown()
    react(arena, claim, ["agree", "disagree"] * 6)
    assert shown() == before


@pytest.mark.parametrize(
    ("agree", "disagree", "passed", "is_divided"),
    [
        (5, 5, 0, True),
        (10, 5, 0, True),
        (4, 6, 5, True),
        (7, 3, 0, False),
        (5, 4, 6, False),
        (6, 4, 1, False),
    ],
)
def test_divided_takes_ten_people_and_a_third_on_each_side(
    arena, bob, debate, claim, agree, disagree, passed, is_divided
):
    """In the last case, the tenth to take a side is not yet in the count."""
    react(arena, claim, ["pass"] * passed + ["agree"] * agree + ["disagree"] * disagree)
    assert divided(bob, debate) == [claim] * is_divided


def test_a_reworded_or_concealed_claim_leaves_the_divided(arena, host, ann, debate, claim):
    other = say(ann, debate, "Sell them")
    for each in (claim, other):
        react(arena, each, ["agree", "disagree"] * 5)
    assert sorted(divided(host, debate)) == sorted([claim, other])
    reword(ann, claim, "Stop them")
    host.conceal(other, "Rude")
    assert divided(host, debate) == []


def test_seeing_it_among_the_divided_is_recorded_as_seeing_results(arena, db, host, debate, claim):
    react(arena, claim, ["agree", "disagree"] * 5)
    people = [host, arena.participant("Newcomer"), arena.participant("Unaware")]
    for person in people[:2]:
        divided(person, debate)
    for person in people:
        person.react(claim, "agree")
    recorded = [
        json.loads(data)["results_visible"] for (data,) in raw(db, "SELECT data FROM entries ORDER BY seq")
    ]
    assert recorded[-3:] == [True, True, False]


def test_the_scale_keeps_its_steps_and_each_reader_one_direction(arena, host, debate, claim):
    steps = ["Never", "Rarely", "Often", "Always"]
    poll = host.open_poll(debate, "How often?", steps, scale=True)
    host.reword_poll(poll, "How often, really?")
    react(arena, claim, ["agree"] * 5)
    host.close_debate(debate)
    seen = {
        (tuple(option.text for option in reader.poll(poll).options[:-1]), tuple(counted(reader, claim)))
        for reader in map(arena.participant, map(str, range(30)))
    }
    answers = ("agree", "pass", "disagree")
    assert seen == {(tuple(steps), answers), (tuple(steps[::-1]), answers[::-1])}


def test_dealing_leaves_out_ones_own_the_concealed_the_withdrawn_and_the_answered(
    host, ann, bob, debate, claim
):
    say(bob, debate, "My own")
    host.conceal(say(ann, debate, "Rude words"), "Rude")
    ann.withdraw(say(ann, debate, "A mistake"))
    assert ids(bob.unseen(debate).claims) == [claim]
    bob.react(claim, "pass")
    assert bob.unseen(debate).claims == []


def test_imported_votes_are_reactions_that_stay_apart(arena, host, tmp_path):
    debate = host.import_debate(write_polis(tmp_path / "polis")).id
    (claim,) = ids(host.search(debate, KEPT).claims)
    react(arena, claim, ["disagree"] * 5)
    (shown,) = arena.participant("Voter 0").reactions(claim).wordings
    (imported,) = shown.imported
    assert {option.id: option.ballots for option in imported.options} == {
        "agree": 8,
        "pass": 1,
        "disagree": 3,
    }
    assert (shown.count.voters, divided(host, debate)) == (5, [])


def test_a_warning_that_votes_are_missing_stays_with_them(host, tmp_path):
    folder = write_polis(tmp_path / "polis")
    rows = (folder / "votes.csv").read_text().splitlines(keepends=True)
    (folder / "votes.csv").write_text("".join(rows[:8]))
    first = host.import_debate(folder, agree=1).id
    (tmp_path / "copy.json").write_text(host.export_debate(first, "archive"), encoding="utf-8")
    for debate in (first, host.import_debate(tmp_path / "copy.json").id):
        held = host.reactions(host.search(debate, KEPT).claims[0].id).incomplete
        assert 0 < held.votes < held.tallied


def test_sides_scales_and_a_closed_debates_reactions_travel_in_its_archive(
    arena, host, ann, debate, tmp_path
):
    host.name_sides(debate, ["Yes", "No"])
    react(arena, say(ann, debate, "Sell them", side="No"), ["agree", "disagree"] * 6)
    host.open_poll(debate, "How often?", ["Never", "Rarely", "Often"], scale=True)
    host.close_debate(debate)
    assert host.export_debate(debate, "csv").count("\nreaction,") == 3
    (tmp_path / "copy.json").write_text(host.export_debate(debate, "archive"), encoding="utf-8")
    copy = host.import_debate(tmp_path / "copy.json").id
    (card,) = host.outline(copy, only=["divided"]).claims
    assert {side.id: side.name for side in host.debate(copy).sides}[card.side] == "No"
    assert [count.voters for count in host.reactions(card.id).wordings[0].imported] == [10]
    assert host.polls(copy).polls[0].options[1].text == "Rarely"
