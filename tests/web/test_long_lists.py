"""Every list on a page is cut, and following "Show more" gives each item once."""

import re
from html import unescape

import pytest

from arena import InvalidInput
from tests.helpers import head, publish, reword, say

MANY = 23


def critics(arena, many=MANY):
    return [(arena.participant(f"Critic {number}"), f"Item {number:03}") for number in range(many)]


def objections(arena, ann, debate, claim):
    for critic, words in critics(arena):
        other = say(critic, debate, words)
        critic.link(other, "contradicts", claim)


def links(arena, ann, debate, claim):
    for critic, words in critics(arena):
        critic.link(say(critic, debate, words), "supports", claim)


def examinations(arena, ann, debate, claim):
    ann.set_kind(claim, "evidence")
    for critic, words in critics(arena):
        critic.examine(claim, "verified", note=words)


def proposals(arena, ann, debate, claim):
    for critic, words in critics(arena):
        critic.propose(claim, words, base=head(ann, claim))


def wordings(arena, ann, debate, claim):
    for _critic, words in critics(arena):
        reword(ann, claim, words)


def notices(arena, ann, debate, claim):
    host = arena.participant("Hana")
    for number, (_critic, words) in enumerate(critics(arena)):
        (host.restore if number % 2 else host.conceal)(claim, words)


def positions(arena, ann, debate, claim):
    for critic, words in critics(arena):
        say(critic, debate, words, position=True)


def polls(arena, ann, debate, claim):
    for critic, words in critics(arena):
        critic.open_poll(debate, words, ["This", "That"])


def subtopics(arena, ann, debate, claim):
    for critic, words in critics(arena):
        contested = say(ann, debate, "More", reply_to=claim)
        publish(critic, critic.challenge(contested, "No"))
        critic.open_subtopic(contested, reasons_shown=True, question=words)


def questions(arena, ann, debate, claim):
    for _critic, words in critics(arena):
        arena.participant("Hana").reword_question(debate, words)


def reports(arena, ann, debate, claim):
    for critic, words in critics(arena):
        critic.report(claim, words)


def drafts(arena, ann, debate, claim):
    for _critic, words in critics(arena):
        arena.participant("Hana").submit(debate, words)


def invitations(arena, ann, debate, claim):
    arena.participant("Hana").invite(debate, [words for _critic, words in critics(arena, 110)])


# What fills a list, its page, and where on the page it starts and its way on ends.
LISTS = [
    (objections, "/c/{claim}", 'id="dispute"', "</section>"),
    (links, "/c/{claim}", 'id="links"', "</details>"),
    (examinations, "/c/{claim}", 'id="evidence"', "</section>"),
    (notices, "/c/{claim}", 'id="notices"', "</section>"),
    (proposals, "/c/{claim}/wordings", "<h1>", "</main>"),
    (wordings, "/c/{claim}/wordings", "<h1>", "</main>"),
    (notices, "/d/{debate}/log", "<h1>", "</main>"),
    (positions, "/d/{debate}/overview", 'id="argument-support"', "</section>"),
    (polls, "/d/{debate}/overview", 'id="public-preference"', "</section>"),
    (subtopics, "/d/{debate}", 'id="subtopics"', "</main>"),
    (questions, "/d/{debate}/wordings", "<h1>", "</main>"),
    (reports, "/d/{debate}/host", 'id="reports"', "</section>"),
    (invitations, "/d/{debate}/host", 'id="people"', "</section>"),
    (invitations, "/d/{debate}/invitations", "</h1>", "</main>"),
    (drafts, "/inbox", 'id="drafts"', "</section>"),
]


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("fill", "path", "start", "end"), LISTS)
def test_following_the_links_gives_each_item_once(web, fill, path, start, end):
    browser, ann = web.browser("Hana"), web.arena.participant("Ann")
    debate = web.arena.participant("Hana").ask("Buses?")
    claim = say(ann, debate, "Run them")
    fill(web.arena, ann, debate, claim)
    addresses, pages = [path.format(debate=debate, claim=claim)], []
    while addresses:
        part = browser.get(addresses[0]).text.partition(start)[2].partition(end)[0]
        # A form to change a text, and what changed, repeat it.
        shown = re.sub(r'<p class="words difference".*?</p>', "", part, flags=re.DOTALL)
        pages.append(re.findall(r">(Item \d+)</", shown))
        addresses = [unescape(link) for link in re.findall(r'href="([^"]*)"[^>]*>Show more', part)]
    every = [item for page in pages for item in page]
    assert len(pages) > 1
    assert sorted(every) == [f"Item {number:03}" for number in range(max(len(every), MANY))]


def test_released_fields_stay_whole_and_a_limit_pages_them(arena, ann, debate):
    claim = say(ann, debate, "Run them")
    objections(arena, ann, debate, claim)
    whole, first = ann.claim(claim).around, ann.claim(claim, limit=20).around
    assert (len(whole.relations), len(whole.dispute.contested_by), whole.next_relations) == (MANY, MANY, None)
    rest = ann.claim(claim, limit=20, after=first.dispute.next).around
    assert first.dispute.contested_by + rest.dispute.contested_by == whole.dispute.contested_by
    assert rest.relations == first.relations == whole.relations[:20]
    with pytest.raises(InvalidInput, match="not from this list"):
        ann.history(claim, after=first.dispute.next)
