"""What calls a person back, and what must not."""

from datetime import UTC, datetime

import pytest

from arena.features.inbox.views import has_news
from arena.features.rounds.revealing import reveal_due_rounds
from tests.helpers import accept, publish, reword, say, vote_for
from tests.people import by_slip, join, web_people

LATER, LATEST = "2990-01-01T00:00Z", "2991-01-01T00:00Z"


@pytest.fixture
def people(arena):
    return web_people(arena, "Hana", "Ann", "Bob")


@pytest.fixture
def host(people):
    return people[0]


@pytest.fixture
def ann(people):
    return people[1]


@pytest.fixture
def bob(people):
    return people[2]


@pytest.fixture
def debate(host, ann):
    debate = host.ask("Night buses?", visibility="link")
    join(host, debate, ann)
    return debate


def items(person, **how):
    found = person.inbox(everything=True, news=True, **how).items
    assert how or has_news(person) == bool(found)
    return found


def news(person):
    return sorted((item.type, item.author, item.said) for item in items(person))


def move_clock_to(person, time):
    person.store.clock = lambda: int(datetime.fromisoformat(time).astimezone(UTC).timestamp() * 1000)


def test_each_kind_is_told_to_members_but_not_to_who_did_it_or_to_strangers(host, ann, bob, debate):
    host.open_poll(debate, "Which?", ["This", "That"])
    host.set_closing_time(debate, LATER)
    host.write_note(debate, "update", "Read the survey")
    host.open_round(debate)
    host.reveal_round(debate)
    say(host, debate, "Over to you, @Ann, @Bob and @Hana")
    host.send_feedback(debate, ann.account().id, "Speak up")
    assert news(ann) == [
        ("deadline", "Hana", ""),
        ("feedback", "Hana", "Speak up"),
        ("mention", "Hana", "Over to you, @Ann, @Bob and @Hana"),
        ("note", "Hana", "Read the survey"),
        ("poll", "Hana", "Which?"),
        ("round", "Hana", ""),
    ]
    assert news(host) == news(bob) == []
    assert ann.inbox().items == ann.inbox(everything=True).items == []

    shown = [item.id for item in items(ann)]
    ann.clear_inbox(shown)
    assert news(ann) == []
    assert {item.id for item in items(ann, seen=True)} == set(shown)


def test_a_newcomer_hears_only_of_what_still_lies_ahead(host, bob, debate):
    host.close_poll(host.open_poll(debate, "Over?", ["This", "That"]))
    poll = host.open_poll(debate, "Open?", ["This", "That"])
    host.write_note(debate, "start", "Long ago")
    vote_for(bob, poll, "This")
    assert news(bob) == []
    say(bob, debate, "Here I am")
    assert news(bob) == [("poll", "Hana", "Open?")]


def test_taking_part_anywhere_follows_the_whole_tree(host, ann, bob, debate):
    claim = say(host, debate, "Run them")
    publish(ann, ann.challenge(claim, "Too dear"))
    subtopic = ann.open_subtopic(claim, reasons_shown=True)
    say(bob, subtopic, "Fares cover it")
    above, below = (host.open_poll(each, "Which?", ["This", "That"]) for each in (debate, subtopic))
    assert {item.to for item in items(bob)} == {item.to for item in items(ann)} == {above, below}


def test_a_group_hears_of_its_new_debates_under_the_names_of_its_seats(arena, host, ann):
    group = host.make_group("7B")
    host.ask("Before anyone came?", group=group, visibility="private")
    join(host, group, ann, name="王小明")
    debate = host.ask("Homework?", group=group, visibility="private")
    say(host, debate, "@Ann is nobody here")
    say(host, debate, "请@王小明回答")
    host.send_feedback(group, ann.account().id, "Welcome")
    assert {(item.type, item.question, item.said) for item in items(ann)} == {
        ("debate", "Homework?", ""),
        ("mention", "Homework?", "请@王小明回答"),
        ("feedback", "7B", "Welcome"),
    }


def test_a_deadline_is_news_each_time_it_moves_until_it_has_passed(host, ann, debate):
    poll = host.open_poll(debate, "Which?", ["This", "That"], closes_at=LATEST)
    (opened,) = items(ann)
    assert (opened.type, opened.closes_at[:4]) == ("poll", "2991")
    ann.clear_inbox([opened.id])
    host.set_poll_deadline(poll, LATER)
    (moved,) = items(ann)
    assert (moved.type, moved.to, moved.said, moved.closes_at[:4]) == ("deadline", poll, "Which?", "2990")
    move_clock_to(ann, LATER)
    assert news(ann) == []
    assert [(item.how, item.closes_at) for item in items(ann, seen=True)] == [("closed", None)]


def test_a_sealed_mention_waits_for_the_reveal_which_tells_the_host_too_if_it_is_timed(
    host, ann, bob, debate
):
    host.open_round(debate, at=LATER)
    accept(bob, bob.submit(debate, "Ask @Ann"))
    assert news(ann) == news(host) == []
    move_clock_to(ann, LATER)
    reveal_due_rounds(host)
    assert news(ann) == [("mention", "Bob", "Ask @Ann"), ("round", "Hana", "")]
    assert news(host) == [("round", "Hana", "")]


def test_a_post_is_one_item_and_a_draft_or_an_edit_is_none(host, ann, bob, debate):
    claim = say(ann, debate, "Run them")
    accept(bob, bob.submit(debate, "You are wrong, @Ann. They are dear.", reply_to=claim))
    host.write_note(debate, "update", "Thanks, @Ann")
    bob.submit(debate, "Not yet, @Ann")
    reword(bob, say(bob, debate, "Plain"), "Plain, @Ann")
    assert [(type_, author) for type_, author, _said in news(ann)] == [("mention", "Hana"), ("reply", "Bob")]


def test_nothing_concealed_or_erased_is_told(arena, host, ann, bob, debate):
    pieces = accept(bob, bob.submit(debate, "Listen to me, @Ann. You are a fool.")).claims
    host.conceal(pieces[-1].id, "Abuse")
    poll = bob.open_poll(debate, "Rude?", ["This", "That"])
    host.set_poll_deadline(poll, LATER)
    host.conceal(poll, "Abuse")
    arena.participant("Olga").erase(host.write_note(debate, "update", "A mistake"), "Private")
    assert news(ann) == []
    host.restore(pieces[-1].id, "Misread")
    assert news(ann) == [("mention", "Bob", "Listen to me, @Ann. You are a fool.")]


@pytest.mark.parametrize("visibility", ["link", "private"])
def test_someone_who_was_removed_is_not_called_back(host, ann, debate, visibility):
    host.set_visibility(debate, visibility)
    host.open_poll(debate, "Which?", ["This", "That"])
    host.remove_member(debate, "Ann", "Rude")
    assert news(ann) == []
    host.readmit(debate, "Ann", "Sorry")
    assert news(ann) == [("poll", "Hana", "Which?")]


def test_a_report_is_for_head_hosts_until_it_is_decided(host, ann, bob, debate):
    claim = say(bob, debate, "Run them")
    publish(bob, bob.challenge(claim, "Too dear"))
    rude = say(bob, ann.open_subtopic(claim, reasons_shown=True), "Fools")
    report = bob.report(rude, "I regret it")
    assert [(item.type, item.to, item.said) for item in items(host)] == [("report", rude, "I regret it")]
    assert news(ann) == []
    host.dismiss_report(report)
    assert news(host) == []


def test_a_slip_shows_its_own_circle_and_not_whether_its_owner_voted(host, ann, bob, debate):
    elsewhere = bob.ask("Elsewhere?", visibility="link")
    say(bob, elsewhere, "No", reply_to=say(ann, elsewhere, "Yes"))
    bob.send_feedback(elsewhere, ann.account().id, "Private")
    poll = host.open_poll(debate, "Which?", ["This", "That"])
    before = items(by_slip(ann, debate))
    vote_for(ann, poll, "This")
    assert items(by_slip(ann, debate)) == before
    assert ([item.to for item in before], len(items(ann))) == ([poll], 3)


def test_pages_hold_each_item_once_while_more_arrive(host, ann, debate):
    notes = {host.write_note(debate, "update", f"Note {number}") for number in range(5)}
    shown, after = [], None
    for _page in range(3):
        page = ann.inbox(news=True, limit=2, after=after)
        shown, after = shown + [item.id for item in page.items], page.next
        ann.clear_inbox(shown)
        host.write_note(debate, "update", "Later")
    assert (sorted(shown), after) == (sorted(notes), None)
