"""A person's posts, feedback to them, and the table of who posted what."""

import csv
import io
import json

import pytest

from arena.api import to_json
from arena.errors import InvalidInput, NotAllowed, NotFound, WrongState
from arena.exchange.exporting import FILE_TYPES
from arena.features.people.posts import present_text
from arena.features.people.views import person_page
from tests.helpers import accept, every_view, publish, refused, reword, say, vote_for
from tests.people import join


def id_of(person):
    return person.account().id


def rows(host, circle, separator=","):
    text = host.export_posts(circle)
    assert text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(text[1:], newline=""), delimiter=separator))


def test_the_page_has_their_whole_posts_from_the_tree_and_nothing_else(host, ann, bob, debate):
    claim = say(bob, debate, "Run them")
    accept(ann, ann.submit(debate, "They are dear. Nobody rides.", reply_to=claim, relation="contradicts"))
    subtopic = bob.open_subtopic(claim, reasons_shown=True)
    say(ann, subtopic, "Below")
    say(ann, host.ask("Elsewhere?"), "Elsewhere")
    ann.submit(debate, "A draft")
    posts = person_page(host, debate, id_of(ann)).posts
    assert {
        (present_text(each.post), each.debate, each.answered and each.answered.text) for each in posts
    } == {
        ("They are dear. Nobody rides.", debate, "Run them"),
        ("Below", subtopic, None),
    }
    assert len(posts) == 2
    with pytest.raises(NotAllowed):
        person_page(bob, subtopic, id_of(ann))


def test_posts_are_shuffled_for_each_host_and_both_lists_are_paged(host, ann, bob, debate):
    host.add_host(debate, "Bob")
    claims = [say(ann, debate, f"Point {number}") for number in range(21)]
    sent = [host.send_feedback(debate, id_of(ann), f"Remark {number}") for number in range(21)]
    orders = []
    for reader in (host, bob):
        first = person_page(reader, debate, id_of(ann))
        rest = person_page(reader, debate, id_of(ann), first.next)
        orders.append([each.post.lead.id for each in first.posts + rest.posts])
        later = person_page(reader, debate, id_of(ann), first.next_feedback).feedback
        assert [each.id for each in first.feedback + later] == sent
    assert sorted(orders[0]) == sorted(orders[1]) == sorted(claims)
    assert claims != orders[0] != orders[1]


def test_a_ballot_or_a_reaction_puts_nobody_on_a_page_or_in_the_table(host, ann, debate):
    claim, poll = say(host, debate, "Run them"), host.open_poll(debate, "Which?", ["This", "That"])
    before = host.export_posts(debate)
    vote_for(ann, poll, "This")
    ann.react(claim, "agree")
    ann.submit(debate, "A draft")
    host.open_round(debate)
    accept(ann, ann.submit(debate, "Sealed"))
    assert host.export_posts(debate) == before
    with pytest.raises(NotFound):
        person_page(host, debate, id_of(ann))


def test_a_groups_page_and_table_cover_all_its_debates(host, ann):
    group = host.make_group("7B")
    join(host, group, ann, name="Annie")
    first, second = (host.ask(question, group=group) for question in ("First?", "Second?"))
    claims = [say(ann, debate, "Yes") for debate in (first, second)]
    host.send_feedback(group, id_of(ann), "On the second", claim=claims[1])
    whole, one = (person_page(host, circle, id_of(ann)) for circle in (group, first))
    assert (whole.name, len(whole.posts), len(whole.feedback)) == ("Annie", 2, 1)
    assert (one.name, len(one.posts), one.feedback) == ("Annie", 1, [])
    assert {(row[0], row[5]) for row in rows(host, group)[1:]} == {
        ("Annie", "First?"),
        ("Annie", "Second?"),
        ("Hana", ""),
    }


def test_feedback_changes_nothing_that_anyone_else_is_shown(host, ann, bob, debate):
    claim = say(ann, debate, "Run them")

    def shown():
        files = [bob.export_debate(debate, format_) for format_ in FILE_TYPES]
        return every_view(bob), files, to_json(bob.search(debate, "tangerine")), host.export_posts(debate)

    now = host.store.clock()
    host.store.clock = lambda: now
    before = shown()
    host.send_feedback(debate, id_of(ann), "A tangerine", claim=claim)
    assert shown() == before
    (item,) = ann.inbox(news=True).items
    assert (item.said, item.to, item.your_text) == ("A tangerine", claim, "Run them")


def test_feedback_that_could_not_arrive_is_refused(db, host, ann, bob, debate):
    say(ann, debate, "Run them")
    others, elsewhere = say(bob, debate, "Do not"), say(ann, host.ask("Elsewhere?"), "Yes")
    me, her, him = map(id_of, (host, ann, bob))
    host.remove_member(debate, "Bob", "Rude")
    for error, cause, person, text, claim in (
        (InvalidInput, "not one of this person's", her, "Good", others),
        (InvalidInput, "not one of this person's", her, "Good", elsewhere),
        (InvalidInput, "empty", her, " ", None),
        (NotFound, "Nobody here", "Ann", "Good", None),
        (WrongState, "other people", me, "Good", None),
        (WrongState, "removed", him, "Good", None),
    ):
        with refused(db, error, cause):
            host.send_feedback(debate, person, text, claim=claim)
    host.erase_person("Ann", "Asked")
    with refused(db, WrongState, "no account"):
        host.send_feedback(debate, her, "Good")


def test_feedback_is_erased_by_the_operator_or_with_its_recipient(host, ann, bob, debate):
    for person in (ann, bob):
        say(person, debate, "Run them")
        host.send_feedback(debate, id_of(person), f"Kept for {person.name}")
    host.erase(host.send_feedback(debate, id_of(bob), "A slip of the pen"), "Asked")
    ann.erase_myself("Ann")
    assert [item.said for item in bob.inbox(news=True).items] == ["Kept for Bob"]
    sent = [each.texts for each in host.my_data().contributions if each.type == "feedback"]
    assert sent == [[], ["Kept for Bob"], []]
    assert json.loads(host.export_debate(debate, "archive"))


def test_the_table_has_each_post_as_it_reads_today_and_those_who_posted_nothing(
    arena, host, ann, bob, debate
):
    host.name_sides(debate, ["赞成", "反对"])
    first, second = accept(ann, ann.submit(debate, "公交太少。票价太高。", side="赞成")).claims
    reply = say(bob, debate, "Not so", reply_to=second.id)
    reword(ann, second.id, "票价很高。")
    ann.withdraw(first.id)
    host.conceal(publish(bob, bob.challenge(reply, "Fools")), "Abuse")
    join(host, debate, arena.participant("Cy"))
    host.invite(debate, ["Dee"])
    question, nothing = "Should the town run night buses?", ["No published post", *[""] * 6]
    heading, *found = rows(host, debate)
    assert all(row[4].startswith("20") == (row[2] != nothing[0]) for row in found)
    assert heading[:5] == ["Name", "Role", "Kind of post", "Text", "Time (UTC)"]
    assert sorted(row[:4] + row[5:] for row in found) == [
        ["Ann", "", "An answer", "公交太少。票价很高。", question, "赞成", "", "", "Partly taken back"],
        ["Bob", "", "A reply", "Not so", question, "", "Ann", "票价太高", ""],
        ["Bob", "", "A reply", "[concealed by a host]", question, "", "Bob", "Not so", ""],
        ["Cy", "", *nothing],
        ["Dee", "Invited, not joined yet", *nothing],
        ["Hana", "Host", *nothing],
    ]
    assert rows(arena.participant("Hana", language="zh"), debate)[0][0] == "名字"


@pytest.mark.sqlite_only
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_no_cell_is_a_formula_under_any_separator(arena, host, separator):
    debate = host.ask("=1+1;=2+2")
    for text in ("=A1", "a;=A1", 'a;"=A1', "a\n+A1", "a\r\n @A1", "a\t-A1", "a,=A1", "a; ＝A1", 'a",=A1'):
        draft = (person := arena.participant("-Eve;=A1")).submit(debate, text)
        person.confirm_all(draft.id, "whole", draft.version)
    for text in (host.export_posts(debate), host.export_debate(debate, "csv")):
        cells = [
            cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row
        ]
        assert sum("A1" in cell for cell in cells) >= 9
        assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] == []


@pytest.mark.sqlite_only
def test_words_that_look_like_numbers_stay_words(arena, host, debate):
    say(arena.participant("007"), debate, "3-4")
    assert rows(host, debate)[1][:4] == ["'007", "", "A post", "'3-4"]
