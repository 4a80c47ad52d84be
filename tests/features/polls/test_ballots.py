import pytest

from arena.core.readings import CannotCompute, Hidden
from arena.errors import InvalidInput, NotFound, WrongState
from tests.helpers import ballots, cast, contents, head, option_named, refused, reword, say, vote_for


@pytest.fixture
def poll(host, debate):
    return host.open_poll(debate, "Which?", ["Yes", "No"], sampling="invited")


def counted(reader, poll):
    return ballots(reader.results(poll).current.count.options)


def test_options_are_distinct_positions_or_words_plus_none_of_these(db, host, ann, debate):
    position, plain = say(ann, debate, "Run them", position=True), say(ann, debate, "Nights are dark")
    options = host.poll(host.open_poll(debate, "Which?", [position, "Wait"])).options
    assert {option.text: option.position for option in options} == {
        "Run them": position,
        "Wait": None,
        "None of these": None,
    }
    for bad, why in (
        (["Only"], "from 2"),
        (["Yes", " ｙｅｓ"], "already has"),
        (["Yes", "none of these"], "already has"),
        ([position, "Run them"], "already has"),
        ([position, plain], "not offered"),
    ):
        with refused(db, InvalidInput, why):
            host.open_poll(debate, "Which?", bad)


def test_a_branched_position_is_offered_only_by_a_named_revision(db, host, ann, debate):
    position = say(ann, debate, "Run them", position=True)
    base = head(ann, position)
    _, second = (ann.revise(position, text, base=base) for text in ("Run a few", "Run many"))
    with refused(db, WrongState, "more than one wording"):
        host.open_poll(debate, "Which?", [position, "Wait"])
    poll = host.open_poll(debate, "Which?", [second, "Wait"])
    assert {option.text for option in host.poll(poll).options} == {"Run many", "Wait", "None of these"}


def test_results_are_hidden_even_from_the_host_until_they_vote_or_it_closes(host, ann, bob, poll):
    vote_for(ann, poll, "Yes")
    assert counted(ann, poll) == {"Yes": 1, "No": 0, "None of these": 0}
    assert isinstance(host.results(poll).current.count, Hidden)
    assert isinstance(host.chart(poll), Hidden)
    host.close_poll(poll)
    assert counted(bob, poll) == counted(ann, poll)


def test_no_ballots_is_not_a_row_of_zeros(host, poll):
    host.close_poll(poll)
    assert isinstance(host.results(poll).current.count, CannotCompute)


def test_a_second_ballot_replaces_the_first_and_records_its_conditions(ann, bob, debate, poll):
    assert not vote_for(ann, poll, "Yes").replaced_earlier
    vote_for(bob, poll, "Yes")
    before = ann.results(poll).current.count.conditions
    say(bob, debate, "A new argument")
    assert vote_for(ann, poll, "None of these").replaced_earlier
    count = ann.results(poll).current.count
    assert (count.voters, ballots(count.options)) == (2, {"Yes": 1, "No": 0, "None of these": 1})
    assert vars(before) == {
        "sampling": "invited",
        "argument_versions": 1,
        "results_visible": 0,
        "voted_before": 0,
    }
    assert vars(count.conditions) == vars(before) | {
        "argument_versions": 2,
        "results_visible": 1,
        "voted_before": 1,
    }


@pytest.mark.parametrize(("voters", "had_seen_results"), [(4, 0), (5, 1)])
def test_results_that_were_held_back_are_not_recorded_as_visible(voters, had_seen_results, arena, host, poll):
    cast(arena, poll, ["Yes"] * voters)
    cast(arena, poll, ["No"])
    host.close_poll(poll)
    conditions = host.results(poll).current.count.conditions
    assert (conditions.voted_before, conditions.results_visible) == (1, had_seen_results)


@pytest.mark.parametrize("reworded", ["poll", "debate"])
def test_a_reworded_question_starts_a_new_count(reworded, db, host, ann, bob, debate, poll):
    stale = option_named(bob, poll, "Yes")
    vote_for(ann, poll, "Yes")
    if reworded == "poll":
        host.reword_poll(poll, "Which, truly?")
    else:
        host.reword_question(debate, "Night trams?")
    with refused(db, WrongState, "reworded since"):
        bob.vote(poll, stale)
    assert isinstance(ann.results(poll).current.count, Hidden)
    assert not vote_for(ann, poll, "No").replaced_earlier
    (earlier,) = ann.results(poll).earlier_wordings
    assert (earlier.question, earlier.debate_question) == ("Which?", "Should the town run night buses?")
    assert ballots(earlier.count.options) == {"Yes": 1, "No": 0, "None of these": 0}
    assert counted(ann, poll) == {"Yes": 0, "No": 1, "None of these": 0}


def test_a_ballot_stays_with_the_wording_of_the_position_that_was_offered(host, ann, bob, debate):
    position = say(ann, debate, "Run them", position=True)
    poll = host.open_poll(debate, "Which?", [position, "Wait"])
    vote_for(bob, poll, "Run them")
    reword(ann, position, "Ban cars")
    assert counted(bob, poll)["Run them"] == 1
    assert [option.text for option in bob.poll(poll).options if option.on_earlier_wording] == ["Run them"]


def test_a_late_ballot_is_recorded_and_a_closed_result_never_changes(db, host, ann, bob, debate, poll):
    assert vote_for(ann, poll, "Yes").counted
    host.close_poll(poll)
    closed = host.results(poll), host.chart(poll)
    for voter in (ann, bob):
        before = contents(db)
        assert vars(vote_for(voter, poll, "No")) == {
            "counted": False,
            "late": True,
            "replaced_earlier": False,
        }
        assert contents(db) != before
    host.reword_question(debate, "Night trams?")
    host.close_poll(poll)
    host.erase_person("Ann", "On request")
    with refused(db, WrongState, "never changes"):
        host.reword_poll(poll, "Which, truly?")
    assert (host.results(poll), host.chart(poll)) == closed


def test_an_option_of_another_poll_is_refused(db, host, debate, poll):
    foreign = option_named(host, host.open_poll(debate, "When?", ["Now", "Later"]), "Now")
    with refused(db, NotFound, "has no option"):
        host.vote(poll, foreign)
