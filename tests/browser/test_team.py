"""A team, from its question to its outcome."""

from playwright.sync_api import expect

QUESTION = "Should we move to a four-day week?"
POLL = "Do you consent to a trial from March?"
OBJECTION = "Nobody covers support on Fridays."
OUTCOME = "We will try it for three months, with a Friday rota."


def test_a_team_goes_from_a_question_past_an_objection_to_an_outcome(visitor):
    lead = visitor("Lena", width=1200, timezone_id="Europe/Berlin").signed_up()
    omar, mei = visitor("Omar"), visitor("Mei", language="zh", timezone_id="Asia/Shanghai")
    debate = gather(lead, omar, mei)
    for person, text in ((omar, "Customers expect us every weekday"), (mei, "四天工作制值得一试")):
        person.go(debate)
        person.say(text)
        person.publish()

    lead.go(debate)
    expect(lead.main).to_contain_text("Customers expect us every weekday")
    open_named_poll(lead)
    vote(omar, debate, "I object", OBJECTION)
    vote(mei, debate, "I consent")
    expect(mei.page.locator(".poll-facts time")).to_contain_text("16:00")
    mei.sees("Results are hidden from everyone until the poll is closed.")
    assert OBJECTION not in mei.page.content()

    close(lead)
    assert voters(lead) == {omar.name: ["I object", OBJECTION], mei.name: ["I consent"]}
    lead.unfold("Ask this poll again")
    lead.press("Ask it again")
    vote(omar, debate, "I consent", "The rota settles it.")
    vote(mei, debate, "I consent")
    close(lead)
    omar.page.reload()
    before, now = (counts(each) for each in omar.page.locator(".both-times > div").all())
    assert before == {"I consent": "1", "I object": "1", "None of these": "0"}
    assert now == {"I consent": "2", "I object": "0", "None of these": "0"}
    assert list(before) == list(now)
    omar.follow("Repeats an earlier poll")
    assert voters(omar)[omar.name] == ["I object", OBJECTION]

    lead.go(debate)
    lead.tab("Host")
    lead.press("Close the debate")
    lead.follow("Write a note")
    lead.field("Outcome").check()
    lead.field("Your note").fill(OUTCOME)
    lead.press("Publish the note")
    mei.go(debate)
    expect(mei.main).to_contain_text(OUTCOME)


def gather(lead, *team):
    lead.unfold("Make a group")
    lead.field("The group's name").fill("Support team")
    lead.open(lead.page.locator("[action='/do/make_group'] button"))
    group = lead.page.url
    lead.follow("Ask this group a question")
    lead.page.fill("[name=question]", QUESTION)
    lead.page.check("[name=visibility][value=private]")
    lead.press("Open the debate")
    debate = lead.page.url

    lead.go(f"{group}#invite")
    lead.page.fill("#invite [name=text]", "\n".join(person.name for person in team))
    lead.press("Check the names")
    lead.press("Make invitations")
    for person in team:
        person.go(lead.page.locator(".slips li", has_text=person.name).locator("a.address").inner_text())
        person.press("Join")
    return debate


def open_named_poll(lead):
    lead.tab("Polls")
    lead.field("The poll's question").fill(POLL)
    lead.field("Options in your own words").fill("I consent\nI object")
    lead.field("Show each voter's name, choice and reason").check()
    lead.field("Close the poll at (optional)").fill("2099-03-01T09:00")
    lead.press("Open the poll")


def vote(person, debate, choice, reason=""):
    person.go(debate)
    person.follow("A poll is open")
    person.sees(
        "This vote is not secret. Whoever sees the results sees your name, your choice and your reason."
    )
    person.sees("Everyone here came by an invitation of their own, so each person has one vote.")
    person.field(choice).check()
    person.field("Why? (optional)").fill(reason)
    person.press("Vote")
    person.sees("Your vote is counted.")


def close(lead):
    lead.unfold("Close the poll")
    lead.press("Close it for good")


def voters(person):
    return {
        each.locator("bdi").inner_text(): each.locator(".words").all_inner_texts()
        for each in person.page.locator(".voters > li").all()
    }


def counts(column):
    cells = column.locator(".bars li > :not(svg)").all_inner_texts()
    return dict(zip(cells[::2], cells[1::2], strict=True))
