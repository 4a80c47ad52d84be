"""The operator picks a text where it is shown, and goes on to wherever else its words are."""

import re

import pytest

from tests.helpers import say
from tests.web.test_operating import as_operator


def erasable(response):
    forms = re.findall(r'action="/do/erase".*?</form>', response.text, re.DOTALL)
    return [target for form in forms for target in re.findall(r'name="target" value="(\w+)"', form)]


def test_a_reason_or_a_name_can_be_picked_wherever_it_is_shown(web, host, ann, bob, debate):
    olga, pia = as_operator(web), web.browser("Pia")
    for name in ("Olga", "Pia"):
        host.add_host(debate, name)
    claim = say(ann, debate, "You fools")
    notice = host.conceal(claim, "It insults Quillon")
    shown_on = {
        notice: ["/operator", f"/d/{debate}/log", f"/c/{claim}"],
        bob.report(debate, "It is about Quillon"): [f"/d/{debate}/host"],
        host.add_theme(debate, "Quillon's idea"): [f"/d/{debate}/themes"],
        host.invite(debate, ["Quillon Ash"])[0]: [f"/d/{debate}/invitations"],
    }
    for target, paths in shown_on.items():
        for path in paths:
            assert (target in erasable(olga.get(path)), erasable(pia.get(path))) == (True, []), path
        assert olga.do("erase", target=target, reason="Asked to").status_code == 200
    for target, paths in shown_on.items():
        for path in paths:
            after = olga.get(path)
            assert ("Quillon" in after.text, target in erasable(after)) == (False, False), path


@pytest.mark.parametrize("part", ["Thanks to Quillon", "With Quillon", "Ask Quillon"])
def test_one_part_of_a_debate_or_a_poll_is_erased_alone(web, host, part):
    olga, debate = (
        as_operator(web),
        host.ask("Buses?", briefing="Thanks to Quillon", sides=["With Quillon", "No"]),
    )
    poll = host.open_poll(debate, "Which?", ["Ask Quillon", "Wait"])
    thing, page = (poll, f"/p/{poll}") if part == "Ask Quillon" else (debate, f"/d/{debate}")
    assert f'href="/operator/texts/{thing}"' in olga.get(page).text
    picker = olga.get(f"/operator/texts/{thing}").text
    target = re.search(part + r'</p>.*?name="target" value="(\w+)"', picker, re.DOTALL)[1]
    olga.do("erase", target=target, reason="Asked to")
    shown = olga.get(f"/d/{debate}").text + olga.get(f"/p/{poll}").text
    every = ("Buses?", "Thanks to Quillon", "With Quillon", "Which?", "Ask Quillon", "Wait")
    assert [words for words in every if words not in shown] == [part]


def test_what_else_holds_the_words_is_shown_until_each_is_decided(web, host, ann, bob, debate):
    olga = as_operator(web)
    say(web.arena.participant("Quillon"), debate, "Hello")
    claim, draft = say(ann, debate, "I agree with Quillon"), bob.submit(debate, "Quillon halfbaked").id
    notice = host.conceal(say(bob, debate, "Fool"), "Rude to Quillon")
    left, done = {claim, draft, notice}, olga.do("erase_person", name="Quillon", reason="Asked to")
    assert "halfbaked" not in done.text
    for words in ("I agree with Quillon", "Rude to Quillon", f'href="/c/{claim}"', f'href="/d/{debate}/log"'):
        assert words in done.text
    while left:
        assert set(erasable(done)) == left
        carried = re.search(r'name="also_in" value="([\w ]+)"', done.text)[1]
        done = olga.do("erase", target=left.pop(), reason="Asked to", also_in=carried)
    assert erasable(done) == []
