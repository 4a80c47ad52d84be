"""A teacher at a desk and two pupils on phones go through everything, using only what the pages offer."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

ENGLISH = SimpleNamespace(
    question="Should the school ban phones?",
    opening="We should ban phones because they distract us.",
    position="We should ban phones",
    reason="they distract us",
    two_sentences="Lockers are small. Bags are heavy.",
    run_on="Phones help shy pupils teachers like them too",
    halves=("Phones help shy pupils", "teachers like them too"),
    evidence="Our class checked phones ninety times in one lesson",
    source="https://example.org/tally",
    note="I recounted the tally",
    doubt="Windows are just as distracting",
    subtopic="What distracts us most?",
    branches=("We should ban phones in lessons", "We should ban phones before noon"),
    merged="We should ban phones in morning lessons",
    proposal="We should ban phones in most morning lessons",
    poll="Which rule do you prefer?",
    option="No rule",
)
CHINESE = SimpleNamespace(
    question="学校应该禁止带手机吗？",
    opening="手机让我们分心，所以学校应该禁止手机。",
    position="学校应该禁止手机",
    reason="手机让我们分心",
    two_sentences="储物柜太小了。书包太重了。",
    run_on="手机能帮助内向的同学老师也喜欢用",
    halves=("手机能帮助内向的同学", "老师也喜欢用"),
    evidence="我们班一节课看了九十次手机",
    source="https://example.org/tally",
    note="我重新数了一遍",
    doubt="窗外的风景同样让人分心",
    subtopic="什么最让我们分心？",
    branches=("上课时应该禁止手机", "中午以前应该禁止手机"),
    merged="上午的课应该禁止手机",
    proposal="上午的大多数课应该禁止手机",
    poll="你更喜欢哪条规定？",
    option="不设规定",
)


@pytest.mark.parametrize(("language", "lines"), [("en", ENGLISH), ("zh", CHINESE)], ids=["en", "zh"])
def test_three_people_go_through_the_whole_chain(visitor, language, lines):
    teacher = visitor("Teacher", language=language, width=1280).signed_up()
    mei, omar = visitor("Mei", language=language), visitor("Omar", language=language)

    debate = ask_and_invite(teacher, [mei, omar], lines)
    assert teacher.page.get_attribute("html", "lang") == {"en": "en", "zh": "zh-Hans"}[language]
    state_a_position(mei, lines)
    join_and_cut(omar, debate, lines)
    bring_and_check_evidence(teacher, omar, debate, lines)
    challenge_the_link(omar, debate, lines)
    nest_and_come_back(teacher, debate, lines)
    branch_and_merge(mei, debate, lines)
    propose_and_read_the_inbox(omar, mei, debate, lines)
    hold_a_poll(teacher, mei, omar, debate, lines)


def ask_and_invite(teacher, pupils, lines):
    teacher.follow("Ask a question")
    teacher.page.fill("[name=question]", lines.question)
    teacher.field("Only people you invite can read it.").check()
    teacher.press("Open the debate")
    debate = teacher.page.url
    teacher.follow("Invite people")
    teacher.page.fill("[name='names:lines']", "\n".join(pupil.name for pupil in pupils))
    teacher.press("Make invitations")
    for pupil in pupils:
        slip = teacher.page.locator(".slips li", has_text=pupil.name)
        pupil.go(slip.locator("a.address").inner_text())
        expect(pupil.field("Your name")).to_have_value(pupil.name)
        pupil.press("Join")
        expect(pupil.page.locator("h1")).to_have_text(lines.question)
    return debate


def state_a_position(mei, lines):
    mei.field("This is my answer to the question").check()
    mei.say(lines.opening)
    expect(mei.page.locator(".marked")).to_have_text(lines.opening)
    expect(mei.page.locator(".proposition")).to_have_count(3)
    mei.accept_each()
    mei.open(mei.page.locator(".up a"))
    expect(mei.page.locator(".answers .words")).to_have_text([lines.position])


def join_and_cut(omar, debate, lines):
    pieces = omar.page.locator(".marked mark")
    omar.say(lines.two_sentences)
    expect(pieces).to_have_count(2)
    omar.press("Join pieces {first} and {second}", first=1, second=2)
    expect(pieces).to_have_count(1)
    omar.publish()

    omar.go(debate)
    omar.say(lines.run_on)
    omar.unfold("Cut a piece in two")
    place = omar.page.locator("option", has_text=f"✂ {lines.halves[1][:6]}")
    omar.field("Where?").select_option(place.get_attribute("value"))
    omar.press("Cut it")
    expect(pieces).to_have_text(lines.halves)
    omar.accept_each()


def bring_and_check_evidence(teacher, omar, debate, lines):
    teacher.go(debate)
    teacher.read(lines.reason)
    teacher.unfold("Bring evidence")
    teacher.field("What does the evidence say?").fill(lines.evidence)
    teacher.field("It supports this").check()
    teacher.field("Where is it from?").fill(lines.source)
    teacher.press("Review my evidence")
    teacher.publish()
    teacher.sees("Not checked yet")

    omar.go(debate)
    omar.page.locator(".replies > summary", has_text=lines.reason).click()
    omar.read(lines.evidence)
    expect(omar.page.locator(".facts a")).to_have_attribute("href", lines.source)
    omar.unfold("I have checked this evidence")
    omar.field("I could verify it").check()
    omar.field("What did you check? (optional)").fill(lines.note)
    omar.press("Record it in my name")
    omar.sees("Checked and verified")
    omar.sees(lines.note)


def challenge_the_link(omar, debate, lines):
    omar.go(debate)
    omar.open(omar.page.locator(".link-line"))
    omar.sees("The machine made this link from the author's own words.")
    omar.reply(lines.doubt, "I doubt it")


def nest_and_come_back(teacher, debate, lines):
    teacher.go(debate)
    teacher.tab("Disputes")
    teacher.sees("They part over whether one thing is the reason for another")
    one_side, other_side = teacher.page.locator(".sides > *").all()
    assert sorted(one_side.locator(".words").all_inner_texts()) == sorted([lines.position, lines.reason])
    expect(other_side.locator(".words")).to_have_text([lines.doubt])

    teacher.follow("Give it a debate of its own…")
    expect(teacher.main.locator("ol > li")).to_have_count(4)
    teacher.page.fill("[name=question]", lines.subtopic)
    teacher.press("Open the subtopic")
    expect(teacher.page.locator("h1")).to_have_text(lines.subtopic)
    subtopic = teacher.page.url
    teacher.follow("Back to the dispute it came from")
    expect(teacher.page.locator("#dispute")).to_contain_text(lines.doubt)
    teacher.follow("Go to its subtopic")
    assert teacher.page.url == subtopic


def branch_and_merge(mei, debate, lines):
    mei.go(debate)
    mei.read(lines.position)
    tabs = [mei.page.context.new_page(), mei.page]
    tabs[0].goto(mei.page.url)
    for mei.page, wording in zip(tabs, lines.branches, strict=True):
        mei.unfold("Change the wording")
        mei.field("New wording").fill(wording)
        mei.press("Publish this wording")
    tabs[0].close()
    assert sorted(mei.page.locator(".focus > .words").all_inner_texts()) == sorted(lines.branches)

    mei.follow("Bring your wordings together")
    mei.field("One wording in place of both").fill(lines.merged)
    mei.press("Publish this wording")
    mei.sees("Brings two wordings together")
    mei.follow("Back to the claim")
    expect(mei.page.locator(".focus > .words")).to_have_text([lines.merged])


def propose_and_read_the_inbox(omar, mei, debate, lines):
    omar.go(debate)
    omar.read(lines.merged)
    omar.unfold("Suggest other words")
    omar.field("New wording").fill(lines.proposal)
    omar.press("Suggest it")

    mei.follow("Inbox")
    waiting = mei.main.locator("a.words")
    assert sorted(waiting.all_inner_texts()) == sorted([lines.evidence, lines.doubt, lines.proposal])
    mei.sees("{name} disputes it", name=omar.name)
    mei.read(lines.proposal)
    mei.press("Take this wording")
    mei.follow("Inbox")
    mei.press("Mark these as seen")
    mei.sees("Nothing new is waiting for you.")


def hold_a_poll(teacher, mei, omar, debate, lines):
    teacher.go(debate)
    teacher.tab("Polls")
    teacher.field("The poll's question").fill(lines.poll)
    teacher.field(lines.proposal).check()
    teacher.field("Options in your own words").fill(lines.option)
    teacher.press("Open the poll")

    for pupil, choice in ((mei, lines.proposal), (omar, lines.option)):
        pupil.go(debate)
        pupil.tab("Polls")
        pupil.read(lines.poll)
        pupil.sees("Everyone here came by an invitation of their own, so each person has one vote.")
        expect(pupil.page.locator("[data-ballots]")).to_have_count(0)
        pupil.field(choice).check()
        pupil.press("Vote")
        pupil.sees("Your vote is counted.")

    teacher.unfold("Close the poll")
    teacher.press("Close it for good")
    omar.go(debate)
    omar.tab("Overview")
    cells = omar.page.locator("#public-preference td").all_inner_texts()
    counted = dict(zip(cells[::2], cells[1::2], strict=True))
    assert counted == {lines.proposal: "1", lines.option: "1", omar.words("None of these"): "0"}
    expect(omar.page.locator(".panels > section")).to_have_count(4)
