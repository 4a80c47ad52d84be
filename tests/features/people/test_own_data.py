"""Everything that one has written, as data and arranged for reading."""

from arena.features.accounts.my_writing import my_writing
from tests.helpers import accept, option_named, reword, say, vote_for
from tests.people import by_slip, join, web_people


def entries(person):
    return {
        place.title: sorted((each.kind, *each.texts, *filter(None, [each.person])) for each in place.entries)
        for place in my_writing(person)
    }


def test_each_text_is_there_once_under_its_debate(arena):
    host, ann = web_people(arena, "Hana", "Ann")
    debate = host.ask("Buses?", visibility="private")
    join(host, debate, ann)
    first, _second = accept(ann, ann.submit(debate, "Fares are high because nobody rides")).claims
    reword(ann, first.id, "Fares are")
    ann.submit(debate, "A draft")
    poll = host.open_poll(debate, "Which?", ["This", "That"], named=True)
    ann.vote(poll, option_named(ann, poll, "That"), reason="It is cheaper")
    host.send_feedback(debate, ann.account().id, "Well put", claim=first.id)
    written = [
        ("ballot", "It is cheaper"),
        ("claim", "Fares are"),
        ("confirmed", "Fares are high because nobody rides"),
        ("received", "Well put", "Hana"),
        ("waiting", "A draft"),
    ]
    assert entries(ann) == {"Buses?": written}
    assert my_writing(ann)[0].voted_in == {poll: "Which?"}
    assert ("feedback", "Well put", "Ann") in entries(host)["Buses?"]

    host.remove_member(debate, "Ann", "Left the town")
    assert entries(ann) == {None: written}
    assert my_writing(ann)[0].voted_in == {}


def test_a_slip_shows_nothing_private_from_before_it_and_nothing_from_elsewhere(arena):
    host, ann = web_people(arena, "Hana", "Ann")
    debate, elsewhere = host.ask("Buses?"), host.ask("Elsewhere?")
    polls = {}
    for place in (debate, elsewhere):
        join(host, place, ann)
        say(ann, place, "Public")
        host.send_feedback(place, ann.account().id, "Well put")
        polls[place] = host.open_poll(place, "Which?", ["This", "That"], named=True)
        ann.vote(polls[place], option_named(ann, polls[place], "That"), reason="Earlier reason")
    ann.submit(debate, "Earlier draft")
    host.open_round(debate)
    accept(ann, ann.submit(debate, "Sealed"))
    assert ("sealed", "Sealed") in entries(ann)["Buses?"]

    later = by_slip(ann, debate)
    later.submit(debate, "Later draft")
    vote_for(ann, polls[elsewhere], "This")
    assert entries(later) == {
        "Buses?": [("confirmed", "Public"), ("received", "Well put", "Hana"), ("waiting", "Later draft")]
    }
    assert (later.my_data().joined, later.my_data().voted_in) == ([debate], [])
    vote_for(later, polls[debate], "This")
    assert later.my_data().voted_in == [polls[debate]]
