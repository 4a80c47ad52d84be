import pytest

from arena.core.vocabulary import Filter
from arena.errors import InvalidInput, WrongState
from tests.helpers import ids, publish, reword, say


def test_each_filter_keeps_what_it_names_at_any_depth(ann, bob, debate):
    position = say(ann, debate, "Run them", position=True)
    question = say(bob, debate, "Who would pay?", reply_to=position)
    evidence = publish(bob, bob.add_evidence(position, "A count", role="contradicts"))
    aside = say(bob, debate, "Nights are dark")
    ann.mark_read(debate, [question])

    def kept(*only, under=None):
        return set(ids(ann.outline(debate, only=only, under=under).claims))

    assert {str(name): kept(name) for name in Filter} == {
        "new": {evidence, aside},
        "replies-to-me": {question, evidence},
        "unanswered": {question, evidence, aside},
        "no-evidence": {aside},
        "disputed": {position, evidence},
        "positions": {position},
        "questions": {question},
        "mine": {position},
        "divided": set(),
    }
    assert kept() == {position, aside}
    assert kept("new", "replies-to-me") == kept("new", under=position) == {evidence}
    with pytest.raises(InvalidInput, match="not one of"):
        kept("best")


LISTS = {
    "top": lambda reader, debate, **page: reader.outline(debate, **page),
    "search": lambda reader, debate, **page: reader.search(debate, "point", only=["new"], **page),
    **{
        str(name): lambda reader, debate, name=name, **page: reader.outline(debate, only=[name], **page)
        for name in Filter
        if name != Filter.DIVIDED
    },
}


@pytest.mark.parametrize("name", LISTS)
def test_each_item_comes_exactly_once_while_others_write(name, arena, ann, debate):
    authors = [arena.participant(who) for who in ("Ann", "Bob", "Cy")]

    def write(number):
        author = authors[number % 3]
        claim = say(author, debate, f"Point {number}", position=True)
        say(authors[number % 2 + 1], debate, "What is the point?", reply_to=claim, relation="contradicts")

    for number in range(9):
        write(number)
        say(authors[1], debate, "A lone point")
    expected = ids(LISTS[name](ann, debate, limit=1000).claims)
    assert len(expected) > 2

    seen, page = [], LISTS[name](ann, debate, limit=2)
    while True:
        seen += ids(page.claims)
        if page.next is None:
            break
        # Take what was read out of every filter, and add new items to each.
        ann.mark_read(debate, seen)
        for card in page.claims:
            author = arena.participant(card.author)
            reword(author, card.id, "Other words")
            author.set_kind(card.id, "claim")
            author.offer_position(card.id, undo=card.position)
            author.withdraw(card.id)
            publish(ann, ann.add_evidence(card.id, "A count", role="supports"))
        write(len(seen))
        page = LISTS[name](ann, debate, limit=2, after=page.next)
    assert seen == expected


def test_disputes_and_debates_come_exactly_once_while_others_write(ann, bob, debate):
    def write():
        ann.ask("Another?")
        publish(bob, bob.challenge(say(ann, debate, "A point"), "Show me"))

    for listed in (
        lambda **page: vars(bob.disputes(debate, **page)),
        lambda **page: vars(bob.debates(**page)),
    ):
        for _ in range(5):
            write()
        whole = listed(limit=1000)
        key = "disputes" if "disputes" in whole else "debates"
        pages = [listed(limit=2)]
        while pages[-1]["next"]:
            write()
            pages.append(listed(limit=2, after=pages[-1]["next"]))
        assert [id_ for page in pages for id_ in ids(page[key])] == ids(whole[key])


@pytest.mark.parametrize("removal", ["conceal", "erase"])
def test_a_search_that_lost_an_item_says_so_and_skips_nothing(removal, host, ann, debate):
    for number in range(4):
        say(ann, debate, f"Point {number}")
    found, top = host.search(debate, "point", limit=2), host.outline(debate, limit=2)
    getattr(host, removal)(found.claims[0].id, "Abuse")
    with pytest.raises(WrongState, match="Start again"):
        host.search(debate, "point", limit=2, after=found.next)
    assert len(set(ids(top.claims + host.outline(debate, after=top.next).claims))) == 4


def test_a_cursor_serves_one_list_and_one_reader(ann, bob, debate):
    for number in range(2):
        say(ann, debate, f"Point {number}")
    cursor = ann.outline(debate, limit=1).next
    assert ann.outline(debate, limit=1, after=cursor).next is None
    for reader, only, after in (
        (bob, [], cursor),
        (ann, ["mine"], cursor),
        (ann, [], "乱"),
        (ann, [], ""),
        (ann, [], 3),
    ):
        with pytest.raises(InvalidInput, match="cursor"):
            reader.outline(debate, only=only, after=after)


def test_the_feed_can_be_followed_and_holds_only_public_events(host, ann, debate):
    start = ann.feed(debate)
    ann.submit(debate, "A private draft")
    host.ask("Elsewhere?")
    assert ann.feed(debate, after=start.next).events == []
    ann.withdraw(say(ann, debate, "A point"))
    first = ann.feed(debate, after=start.next, limit=1)
    events = start.events + first.events + ann.feed(debate, after=first.next).events
    assert [event.action for event in events] == ["debate_opened", "utterance_confirmed", "claim_withdrawn"]
    with pytest.raises(InvalidInput, match="cursor"):
        ann.feed(debate, after="1")
