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
    teacher.page.fill("#invite [name=text]", "\n".join(pupil.name for pupil in pupils))
    teacher.press("Check the names")
    teacher.press("Make invitations")
    for pupil in pupils:
        slip = teacher.page.locator(".slips li", has_text=pupil.name)
        pupil.go(slip.locator("a.address").inner_text())
        expect(pupil.field("Your name")).to_have_value(pupil.name)
        pupil.press("Join")
        expect(pupil.page.locator("h1")).to_have_text(lines.question)
    return debate


def state_a_position(mei, lines):
    mei.field("This is my answer").check()
    mei.say(lines.opening)
    expect(mei.page.locator(".whole-text .words")).to_have_text(lines.opening)
    expect(mei.page.locator(".propositions > li")).to_have_count(3)
    expect(mei.page.locator(".propositions li:has(.chip)")).to_contain_text(lines.position)
    mei.publish()
    expect(mei.page.locator("#yours .words")).to_have_text(lines.opening)


def join_and_cut(omar, debate, lines):
    pieces = omar.page.locator(".whole-text mark")
    omar.say(lines.two_sentences)
    expect(pieces).to_have_count(2)
    omar.unfold("That is not what I mean: change the pieces")
    omar.button("Join {first} and {second}", first=1, second=2).click()
    expect(pieces).to_have_count(0)
    omar.button("Undo the last change").click()
    expect(pieces).to_have_count(2)
    omar.press("Post it as one piece")
    expect(omar.page.locator("#yours .piece")).to_have_count(1)

    omar.say(lines.run_on)
    omar.unfold("That is not what I mean: change it")
    place = omar.page.locator("option", has_text=f"✂ {lines.halves[1][:6]}")
    omar.field("Cut a piece in two").select_option(place.get_attribute("value"))
    omar.button("Cut it").click()
    expect(pieces).to_have_text(lines.halves)
    omar.publish()


def bring_and_check_evidence(teacher, omar, debate, lines):
    teacher.go(debate)
    teacher.piece(lines.reason).click()
    teacher.unfold("Add evidence")
    teacher.field("What does the evidence say?").fill(lines.evidence)
    teacher.field("It supports this").check()
    teacher.field("Where is it from?").fill(lines.source)
    teacher.open(teacher.page.locator("[action='/do/add_evidence'] .go-on button"))
    teacher.publish()
    teacher.sees("adds evidence for it")

    omar.go(debate)
    omar.link("Read replies").click()
    omar.read(lines.evidence)
    omar.sees("Not checked yet")
    expect(omar.page.locator(".facts a")).to_have_attribute("href", lines.source)
    omar.unfold("I have checked this evidence")
    omar.field("I could verify it").check()
    omar.field("What did you check? (optional)").fill(lines.note)
    omar.press("Record it in my name")
    omar.sees("Checked and verified")
    omar.sees(lines.note)
    teacher.follow("Inbox")
    teacher.sees("checked your evidence, and could verify it")


def challenge_the_link(omar, debate, lines):
    omar.go(debate)
    omar.read(lines.position)
    omar.open(omar.page.locator(".connection"))
    omar.sees("The machine made this connection from the author's own words.")
    omar.unfold("More…")
    omar.reply(lines.doubt, "I doubt it")


def nest_and_come_back(teacher, debate, lines):
    teacher.go(debate)
    teacher.tab("Disagreements")
    teacher.sees("About whether one thing is the reason for another")
    expect(teacher.page.locator(".sides .words")).to_have_text([lines.opening, lines.doubt])

    teacher.follow("Give it its own page")
    expect(teacher.main.locator("ol > li")).to_have_count(4)
    teacher.page.fill("[name=question]", lines.subtopic)
    teacher.press("Give it its own page")
    expect(teacher.page.locator("h1")).to_have_text(lines.subtopic)
    subtopic = teacher.page.url
    teacher.page.go_back()
    teacher.follow("Go to its own page")
    teacher.follow("Back to the disagreement it came from")
    expect(teacher.page.locator("#dispute")).to_contain_text(lines.doubt)
    teacher.follow("Go to its own page")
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
    assert sorted(mei.page.locator(".focus > .branch").all_inner_texts()) == sorted(lines.branches)

    mei.follow("Bring your wordings together")
    mei.field("One wording in place of both").fill(lines.merged)
    mei.press("Publish this wording")
    mei.sees("Brings two wordings together")
    mei.follow("Back to the point")
    expect(mei.page.locator(".focus .marked")).to_have_text([lines.merged])


def propose_and_read_the_inbox(omar, mei, debate, lines):
    omar.go(debate)
    omar.read(lines.merged)
    omar.unfold("Suggest other words")
    omar.field("New wording").fill(lines.proposal)
    omar.press("Suggest it")

    mei.follow("Inbox")
    waiting = mei.page.locator("#new .post > .words")
    assert sorted(waiting.all_inner_texts()) == sorted([lines.evidence, lines.doubt, lines.proposal])
    mei.sees("doubts it")
    mei.follow("Open it")
    mei.press("Take this wording")
    omar.follow("Inbox")
    omar.sees("took the words that you suggested")
    mei.follow("Inbox")
    mei.sees("Nothing new is waiting for you.")


def hold_a_poll(teacher, mei, omar, debate, lines):
    teacher.go(debate)
    teacher.tab("Polls")
    teacher.field("The poll's question").fill(lines.poll)
    teacher.unfold("Offer people's answers as options")
    teacher.field(lines.proposal).check()
    teacher.field("Options in your own words").fill(lines.option)
    teacher.press("Open the poll")

    for pupil, choice in ((mei, lines.proposal), (omar, lines.option)):
        pupil.go(debate)
        pupil.follow("A poll is open")
        pupil.sees("Everyone here came by an invitation of their own, so each person has one vote.")
        expect(pupil.page.locator("[data-ballots]")).to_have_count(0)
        pupil.field(choice).check()
        pupil.press("Vote")
        pupil.sees("Your vote is counted.")
        pupil.go(debate)
        pupil.sees("You have voted")

    teacher.unfold("Close the poll")
    teacher.press("Close it for good")
    omar.go(debate)
    omar.tab("Overview")
    cells = omar.page.locator(".bars li > :not(svg)").all_inner_texts()
    counted = dict(zip(cells[::2], cells[1::2], strict=True))
    assert counted == {lines.proposal: "1", lines.option: "1", omar.words("None of these"): "0"}
    expect(omar.page.locator(".panels section")).to_have_count(4)
