"""Polls that show who chose what, and why."""

import json

import pytest

from arena.core.readings import CannotCompute, Hidden
from arena.errors import InvalidInput, WrongState
from tests.helpers import ballots, cast, every_view, option_named, refused
from tests.people import join, web_people

REASON = "Nobody covers Fridays"
FORMATS = ("archive", "html", "brief", "csv", "argdown")


@pytest.fixture
def poll(host, debate):
    return host.open_poll(debate, "Go ahead?", ["Consent", "Object"], named=True)


def vote(person, poll, text, reason=None):
    return person.vote(poll, option_named(person, poll, text), reason=reason)


def listed(reader, poll, **how):
    found = reader.named_ballots(poll, **how).named_ballots
    return sorted((each.name, each.text, each.reason) for each in found)


def only_ballot(reader, poll):
    (ballot,) = reader.named_ballots(poll).named_ballots
    return ballot


def exports(person, debate):
    return {format_: person.export_debate(debate, format_) for format_ in FORMATS}


def holding(words, person, debate):
    return {format_ for format_, text in exports(person, debate).items() if words in text}


def test_voters_see_each_persons_last_ballot_and_an_exact_count(arena, poll):
    ann, bob = web_people(arena, "Ann", "Bob")
    vote(ann, poll, "Consent", "Fine by me")
    assert isinstance(bob.named_ballots(poll), Hidden)
    vote(bob, poll, "Consent", "  ")
    assert vote(ann, poll, "Object", REASON).replaced_earlier
    assert listed(bob, poll) == [("Ann", "Object", REASON), ("Bob", "Consent", None)]
    count = bob.results(poll).current.count
    assert (count.in_steps, ballots(count.options)) == (
        False,
        {"Consent": 1, "Object": 1, "None of these": 0},
    )


def test_a_late_ballot_is_not_listed_and_an_empty_list_says_why(host, ann, poll):
    host.close_poll(poll)
    assert vote(ann, poll, "Object", REASON).late
    assert isinstance(host.named_ballots(poll), CannotCompute)


def test_names_stay_with_the_wording_that_was_voted_on(host, ann, bob, poll):
    first = host.poll(poll).revision
    vote(ann, poll, "Object", REASON)
    host.reword_poll(poll, "Go ahead, with a rota?")
    vote(bob, poll, "Consent")
    assert listed(bob, poll) == [("Bob", "Consent", None)]
    assert listed(bob, poll, wording=first) == [("Ann", "Object", REASON)]


def test_pages_of_names_leave_nobody_out(arena, host, poll):
    cast(arena, poll, ["Consent"] * 3)
    host.close_poll(poll)
    first = host.named_ballots(poll, limit=2)
    rest = host.named_ballots(poll, limit=2, after=first.next)
    assert sorted(each.name for each in first.named_ballots + rest.named_ballots) == [
        f"Voter {n}" for n in range(3)
    ]


def test_until_its_results_are_shown_a_named_ballot_changes_no_view_or_export(arena, host, ann, debate):
    poll = host.open_poll(debate, "Go ahead?", ["Consent", "Object"], named=True, results_after_closing=True)
    before = exports(host, debate), host.export_posts(debate), host.attendance(debate)
    vote(ann, poll, "Object", REASON)
    assert (exports(host, debate), host.export_posts(debate), host.attendance(debate)) == before
    assert isinstance(ann.named_ballots(poll), Hidden)
    assert "Ann" not in every_view(host)


def test_a_secret_poll_takes_no_reason_and_names_nobody_in_any_later_form(db, arena, host, ann, debate):
    secret = host.open_poll(debate, "Go ahead?", ["Consent", "Object"])
    with refused(db, InvalidInput, "secret"):
        vote(ann, secret, "Object", REASON)
    host.reword_poll(secret, "Go ahead now?")
    vote(ann, secret, "Object")
    host.close_poll(secret)
    again = host.ask_again(secret)
    vote(ann, again, "Object")
    host.close_poll(again)
    for poll in (secret, again, host.polls(host.copy_debate(debate)).polls[0].id):
        with refused(db, WrongState, "secret"):
            host.named_ballots(poll)
    assert not holding("Ann", host, debate)


def test_concealing_a_reason_hides_its_copies_and_leaves_the_vote(host, ann, bob, debate, poll):
    vote(ann, poll, "Consent", REASON)
    reported = only_ballot(ann, poll).id
    bob.report(reported, "Rude")
    (report,) = host.reports(debate).reports
    assert (report.text, report.author, report.shown_on) == (REASON, "Ann", poll)
    vote(ann, poll, "Consent")
    vote(ann, poll, "Object", REASON)
    host.close_poll(poll)
    host.conceal(reported, "Rude")
    assert listed(bob, poll) == [("Ann", "Object", "[concealed by a host]")]
    assert not holding(REASON, host, debate)
    host.restore(reported, "It was not")
    assert listed(bob, poll) == [("Ann", "Object", REASON)]


def test_erasing_a_reason_takes_it_from_replaced_ballots_too(host, ann, poll):
    vote(ann, poll, "Consent", REASON)
    vote(ann, poll, "Object", REASON)
    erasure = host.erase(only_ballot(ann, poll).id, "Private")
    assert (erasure.texts_erased, erasure.also_in) == (2, [])
    assert listed(ann, poll) == [("Ann", "Object", "[erased by the operator]")]


def test_an_erased_person_keeps_their_ballot_and_loses_their_name(host, ann, debate, poll):
    vote(ann, poll, "Object", REASON)
    host.close_poll(poll)
    host.erase_person("Ann", "At her request")
    assert listed(host, poll) == [("[erased person]", "Object", REASON)]
    assert not holding("Ann", host, debate)


def test_a_voter_goes_by_their_name_in_the_group_unless_a_host_hides_it(arena):
    host, voter = web_people(arena, "Tess", "Account77")
    group = host.make_group("Team")
    debate = host.ask("Four days?", visibility="private", group=group)
    join(host, group, voter, name="Benedikt")
    poll = host.open_poll(debate, "Go ahead?", ["Consent", "Object"], named=True)
    vote(voter, poll, "Object")
    host.close_poll(poll)
    assert only_ballot(host, poll).name == "Benedikt"
    assert (holding("Benedikt", host, debate), holding("Account77", host, debate)) == (
        {"archive", "html"},
        set(),
    )
    host.hide_name(debate, "Benedikt", "Rude")
    assert only_ballot(host, poll).name == "[name hidden by a host]"
    assert not holding("Benedikt", host, debate) | holding("Account77", host, debate)


def test_exports_hold_the_standing_reasons_once_the_poll_is_closed(host, ann, debate, poll):
    vote(ann, poll, "Consent", "First thoughts")
    vote(ann, poll, "Object", REASON)
    assert not holding(REASON, ann, debate)
    host.close_poll(poll)
    assert holding(REASON, host, debate) == {"archive", "html"}
    assert not holding("First thoughts", host, debate)


@pytest.fixture
def archive(host, ann, bob, debate, poll):
    vote(ann, poll, "Object", REASON)
    vote(bob, poll, "None of these")
    host.close_poll(poll)
    host.close_poll(host.ask_again(poll))
    return json.loads(host.export_debate(debate, "archive"))


def imported(host, archive, tmp_path):
    (path := tmp_path / "debate.json").write_text(json.dumps(archive), "utf-8")
    return host.import_debate(path).id


def test_an_archive_brings_back_names_reasons_and_the_second_asking(host, archive, tmp_path):
    first, second = sorted(
        host.polls(imported(host, archive, tmp_path)).polls, key=lambda poll: bool(poll.repeats)
    )
    assert listed(host, first.id) == [
        ("[imported] Ann", "Object", REASON),
        ("[imported] Bob", "None of these", None),
    ]
    assert second.repeats == first.id
    assert isinstance(host.named_ballots(second.id), CannotCompute)
    assert host.results(second.id).asked_before.count.voters == 2


@pytest.mark.parametrize(
    ("spoil", "field"),
    [
        (lambda poll, cast: poll.update(named=False), "named_ballots"),
        (lambda poll, cast: cast.pop(), "named_ballots"),
        (lambda poll, cast: cast[0].update(by=cast[1]["by"]), "named_ballots"),
        (lambda poll, cast: poll.update(repeats=poll["id"]), "repeats"),
    ],
)
def test_an_archive_whose_polls_do_not_hold_together_is_refused(db, host, archive, tmp_path, spoil, field):
    (poll,) = (each for each in archive["debates"][0]["polls"] if "repeats" not in each)
    spoil(poll, poll["rounds"][0]["named_ballots"])
    with refused(db, InvalidInput, field):
        imported(host, archive, tmp_path)
