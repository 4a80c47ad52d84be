"""Nobody is misquoted, on a page or in the report."""

import re

import pytest

from arena.audit.web.markup import parse
from tests.features.findings.working import compare_all
from tests.helpers import accept, head, publish, reword, say
from tests.web.clients import problem

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def amy(web):
    """At a browser. `me` is the same person in Python."""
    browser = web.browser("Amy")
    browser.me = web.arena.participant("Amy")
    return browser


@pytest.fixture
def ben(web):
    return web.arena.participant("Ben")


@pytest.fixture
def debate(amy):
    return amy.me.ask("Close the square?")


def parts(browser, path, class_):
    response = browser.get(path)
    assert response.status_code == 200, problem(response)
    found = [each for each in parse(response.text).walk() if class_ in each["class"].split()]
    return [" ".join(each.text.split()) for each in found]


def report(debate):
    return f"/d/{debate}/export?format=html"


def test_a_reply_stands_under_the_words_that_it_answered(amy, ben, debate):
    claim = say(amy.me, debate, "Close it")
    reply = say(ben, debate, "I agree completely", reply_to=claim, relation="supports")
    reword(amy.me, claim, "Keep it open")
    for path, class_ in (("/inbox", "post"), (f"/c/{reply}", "answered"), (f"/c/{claim}", "answering")):
        (shown,) = parts(amy, path, class_)
        assert "Close it" in shown and "Keep it open" not in shown, path
    for path, class_ in ((f"/d/{debate}/map", "node"), (report(debate), "claim")):
        assert ["Close it" in each for each in parts(amy, path, class_) if "completely" in each] == [True], (
            path
        )
    (item,) = amy.me.inbox(seen=True).items
    assert (item.your_text, item.answered) == ("Keep it open", "Close it")


def test_a_challenge_to_a_because_is_about_the_whole_sentence_as_it_was(amy, ben, debate):
    said = accept(amy.me, amy.me.submit(debate, "Shops gain because people linger."))
    conclusion, link = said.claims[0].id, said.relations[0].id
    publish(ben, ben.challenge(link, "That does not follow"))
    reword(amy.me, conclusion, "Shops lose")
    for path, class_ in (
        ("/inbox", "post"),
        (f"/d/{debate}/disputes", "dispute"),
        (f"/c/{conclusion}", "dispute"),
        (report(debate), "dispute"),
    ):
        (shown,) = parts(amy, path, class_)
        assert "Shops gain because people linger" in shown and "does not follow" in shown, path
        assert "Shops lose" not in shown, path


def test_someone_elses_link_is_in_their_name(web, amy, ben, debate):
    mine, his = say(amy.me, debate, "Close it"), say(ben, debate, "Trade matters")
    web.arena.participant("Cara").link(his, "contradicts", mine)
    (item,) = parts(amy, "/inbox", "post")
    assert "Cara who connected" in item and "Ben disagrees" not in item
    for path in (f"/d/{debate}/disputes", f"/c/{mine}", f"/c/{his}", report(debate)):
        (shown,) = parts(amy, path, "dispute")
        assert "said by Cara" in shown, path


@pytest.fixture
def suggested(amy, ben, debate):
    claims = say(amy.me, debate, "The square is safe"), say(ben, debate, "The square is not safe")
    compare_all(ben)
    return claims, ben.findings(debate).findings[0].id


def test_old_words_stay_above_their_own_authors_name(amy, ben, debate, suggested):
    (_mine, his), finding = suggested
    reword(ben, his, "The square is dark")
    amy.me.accept_finding(finding)
    sides = parts(amy, f"/d/{debate}/disputes", "quoted")[:2]
    assert sorted((each.split()[0], "not safe" in each, "dark" in each) for each in sides) == [
        ("Amy", False, False),
        ("Ben", True, False),
    ]


def test_many_who_accept_one_suggestion_make_one_dispute(web, amy, ben, debate, suggested):
    claims, finding = suggested
    cara = web.arena.participant("Cara")
    for person in (amy.me, ben, cara):
        person.accept_finding(finding)
    (dispute,) = ben.disputes(debate).disputes
    assert [sorted(each.stated_by) for each in dispute.contested_by] == [["Amy", "Ben", "Cara"]]
    assert [ben.claim(claim).contests for claim in claims] == [[dispute.id], []]
    for claim in claims:
        assert parts(amy, f"/c/{claim}", "dispute")[0].count("The square") == 2

    for person, left in ((cara, ["Amy", "Ben"]), (amy.me, ["Ben"])):
        person.reject_finding(finding)
        assert [sorted(d.contested_by[0].stated_by) for d in ben.disputes(debate).disputes] == [left]
    ben.reject_finding(finding)
    assert ben.disputes(debate).disputes == []


def test_a_check_of_a_source_that_has_since_changed_is_refused(amy, ben, debate):
    claim = say(amy.me, debate, "Close it")
    evidence = publish(ben, ben.add_evidence(claim, "A count", role="supports", descriptions={"source": "A"}))
    version = re.search(r'name="version" value="(\w+)"', amy.get(f"/c/{evidence}").text)[1]
    ben.describe(evidence, {"source": "B"})
    refusal = amy.do("examine", claim=evidence, status="verified", note="I read it", version=version)
    assert "has changed this evidence" in problem(refusal) and "I read it" in refusal.text
    assert ben.claim(evidence).evidence.status == "not_yet_examined"


def test_a_proposal_for_older_words_is_offered_as_a_merge(amy, ben, debate):
    claim = say(amy.me, debate, "Close it")
    base = head(ben, claim)
    proposal = ben.propose(claim, "Close it soon", base=base)
    present = reword(amy.me, claim, "Close it on Sundays")
    assert "reworded it since" in problem(amy.do("take", proposal=proposal, base=base))
    page = amy.get(f"/c/{claim}/wordings").text
    assert "older words" in page and "Close it soon</textarea>" in page and "Take this wording" not in page
    amy.do("take", proposal=proposal, base=present, merged="Close it on Sundays soon")
    assert [each.text for each in ben.claim(claim).claim.wordings] == ["Close it on Sundays soon"]


def test_concealed_posts_leave_the_lists_unless_something_answers_them(amy, ben, debate):
    claim = say(amy.me, debate, "Close it", position=True)
    for spam in (say(ben, debate, "Spam", position=True), publish(ben, ben.challenge(claim, "More spam"))):
        amy.me.conceal(spam, "Spam")
    tabs = [f"/d/{debate}{tab}" for tab in ("", "/map", "/disputes", "/overview")]
    for path in (*tabs, f"/c/{claim}", report(debate), "/inbox"):
        text = amy.get(path).text
        assert "[concealed" not in text and ("left out, because" in text or path == "/inbox"), path
    assert 'class="dot"' not in amy.get("/").text
    say(amy.me, debate, "Please stop", reply_to=spam)
    assert "[concealed by a host]" in amy.get(f"/c/{claim}").text


def test_a_briefing_is_markdown_without_html_or_remote_images(amy, debate):
    amy.me.brief(debate, "**Read** <b>this</b> ![x](https://example.org/x.png) [y](javascript:alert(1))")
    (briefing,) = (each for each in parse(amy.get(f"/d/{debate}").text).walk() if "briefing" in each["class"])
    assert [each.text for each in briefing.tagged("strong", "b", "img")] == ["Read"]
    assert not [link for link in briefing.having("href") if "javascript" in link["href"]]


def test_search_finds_a_persons_posts_and_says_how_many(amy, ben, debate):
    accept(ben, ben.submit(debate, "Fares are high. Buses are late."))
    say(ben, debate, "Stops are dark")
    say(amy.me, debate, "Close it")
    assert "2 posts found" in amy.get(f"/d/{debate}/claims?q=ben").text
