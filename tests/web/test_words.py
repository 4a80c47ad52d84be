"""What the pages say about addresses, names, searches and very long posts."""

import re
from html import unescape

import pytest

from arena import secretary
from arena.errors import InvalidInput
from arena.secretary.splitting import splitter
from tests.helpers import accept, say

pytestmark = pytest.mark.sqlite_only


def test_a_points_page_links_to_its_whole_addresses(web):
    ann = web.arena.participant("Ann")
    addresses = ["https://example.org/wiki/Tram_(vehicle)", "https://example.org/wiki/有轨电车's"]
    claim = say(ann, ann.ask("Trams?"), "详见（{} 和{}）".format(*addresses))
    page = web.browser().get(f"/c/{claim}").text
    assert [unescape(link) for link in re.findall('href="(http[^"]*)"', page)] == addresses


def test_direction_marks_in_a_name_are_dropped_on_each_surface(web):
    assert web.browser("ليلى حسن\u200f").name == "ليلى حسن"
    assert web.client().sign_in(name="\u202bليلى حسن\u202c", password="correct horse")["token"]
    host = web.client("\u2066Hana\u2069\u206c")
    assert host.read("account")["name"] == "Hana"
    code = host.join_code(host.ask(question="Buses?", visibility="private")["id"])
    guest = web.browser()
    guest.do("accept_invitation", code=code, name="Bo\u200b Lindqvist\u200e")
    assert guest.name == "Bo Lindqvist"


def test_a_pasted_class_list_gives_its_names(host, debate):
    lists = {
        "First name\tLast name\nAda\tOkafor\nBo\tLindqvist\n": ["Ada Okafor", "Bo Lindqvist"],
        "Ada Okafor\nBo\u200b Lindqvist\n\u200fCy Dunn\n": ["Ada Okafor", "Bo Lindqvist", "Cy Dunn"],
        'Student,ID,Section\n,,\n    Points Possible,,\n"Dunn, Cy",101,9B\n"Rao, Dee",102,9B\n': [
            "Dunn, Cy",
            "Rao, Dee",
        ],
    }
    assert {text: host.roster(debate, text).names for text in lists} == lists


def test_a_search_says_so_if_there_are_subtopics_that_it_left_out(web):
    ann, bob = map(web.arena.participant, ("Ann", "Bob"))
    debate, browser = ann.ask("Buses?"), web.browser()
    claim = say(ann, debate, "Buses are late")

    def said():
        return [
            "not searched" in browser.get(f"/d/{debate}/{page}?q=tram").text for page in ("claims", "map")
        ]

    say(bob, debate, "They run on time", reply_to=claim, relation="contradicts")
    assert said() == [False, False]
    ann.open_subtopic(ann.disputes(debate).disputes[0].id, reasons_shown=True, question="Are they late?")
    assert said() == [True, True]


def test_the_author_of_too_many_pieces_is_told_and_can_cut_no_more(web):
    browser, ann = web.browser("Ann"), web.arena.participant("Ann")
    debate, notice = ann.ask("Buses?"), "its end stays in one piece"
    full, over = (ann.submit(debate, "路窄。" * n) for n in (secretary.MOST_PIECES, 5_000))
    assert [notice in browser.get(f"/draft/{each.id}").text for each in (full, over)] == [False, True]
    with pytest.raises(InvalidInput, match="at most 100 pieces"):
        ann.cut(over.id, 3_000)
    ann.join(over.id, 1)
    claims = accept(ann, ann.cut(over.id, 3_000)).claims
    assert (len(claims), "。".join(claim.text for claim in claims) + "。") == (100, over.text)


def test_a_post_from_before_the_limit_still_opens(web, monkeypatch):
    browser, ann = web.browser("Ann"), web.arena.participant("Ann")
    debate = ann.ask("Buses?")
    with monkeypatch.context() as earlier:
        earlier.setattr(splitter, "MOST_PIECES", 1_000)
        draft = ann.submit(debate, "路窄。" * 120)
    assert browser.get(f"/draft/{draft.id}").text.count("<mark data-piece") == 120
    accept(ann, draft)
    assert browser.get(f"/d/{debate}").text.count('<a class="piece') == 120
