"""What a digest holds, when it comes, and how it is stopped."""

import re

import pytest

from arena.features.digests.contents import MOST_ITEMS, MOST_POSTS
from tests.helpers import accept, cast, publish, say
from tests.mail.servers import URL

A_DAY = {"days": 1, "minutes": 1}


class Scene:
    def __init__(self, web, frequency="daily", language="en", visibility="link"):
        self.web, self.client = web, web.subscriber("Ann", frequency, language)
        self.ann, self.bob, self.host = map(web.arena.participant, ("Ann", "Bob", "Hana"))
        self.debate = self.host.ask("Night buses?", visibility=visibility)
        self.host.make_join_code(self.debate)
        self.ann.accept_invitation(self.host.invitations(self.debate).join_code.code)
        self.mine = say(self.ann, self.debate, "Run them hourly")

    def reply(self, text):
        return say(self.bob, self.debate, text, reply_to=self.mine)


@pytest.mark.both_databases
def test_it_holds_the_inbox_and_unseen_posts_once_and_marks_nothing_as_read(web):
    scene = Scene(web)
    reply = accept(scene.bob, scene.bob.submit(scene.debate, "Too dear. Nobody rides.", reply_to=scene.mine))
    other = say(scene.host, scene.debate, "Try <b>trams</b>\ninstead")
    assert web.send(hours=23) == []

    (digest,) = web.send(hours=1, minutes=1)
    inbox, unseen = digest.text.split("== Some posts that you have not seen ==")
    assert digest.to == ["ann@example.org"]
    assert "Bob · replies\nYou wrote “Run them hourly”\n> Too dear. Nobody rides.\n" in inbox
    assert f"{URL}/c/{reply.claims[0].id}" in inbox
    assert re.findall("^> .*", unseen, re.MULTILINE) == ["> Try <b>trams</b>", "> instead"]
    assert "Try &lt;b&gt;trams" in digest.html and f'href="{URL}/c/{other}"' in digest.html
    assert len(scene.client.read("inbox")["items"]) == 1

    assert web.send(**A_DAY) == []
    scene.reply("And slow")
    (second,) = web.send(**A_DAY)
    assert re.findall("^> .*", second.text, re.MULTILINE) == ["> And slow"]


@pytest.mark.parametrize(
    ("frequency", "days"), [("daily", [1, 2, 7]), ("weekly", [7]), ("none", []), (None, [])]
)
def test_it_comes_as_often_as_was_chosen(web, frequency, days):
    scene, came = Scene(web, frequency), []
    for day in range(1, 8):
        if day in (1, 2, 7):
            scene.reply(f"On day {day}")
        came += [day] * len(web.send(**A_DAY))
    assert came == days


def test_what_was_seen_or_taken_back_is_left_out_and_an_empty_one_is_not_sent(web):
    scene = Scene(web)
    read, reacted, withdrawn = (say(scene.bob, scene.debate, each) for each in ("One", "Two", "Three"))
    scene.ann.mark_read(scene.debate, [read])
    scene.ann.react(reacted, "agree")
    scene.bob.withdraw(withdrawn)
    scene.bob.withdraw(scene.reply("Taken back"))
    say(scene.ann, scene.debate, "Quite", reply_to=say(scene.bob, scene.debate, "Answered"))
    scene.ann.clear_inbox([scene.reply("Four")])
    say(scene.bob, scene.host.ask("Not hers?", visibility="listed"), "Five")
    assert web.send(**A_DAY) == []
    assert web.operator().read("outbox")["waiting"]["number"] == 0


def test_long_lists_are_cut_and_a_quiet_debate_is_not_dealt_out_for_ever(web):
    scene = Scene(web)
    for number in range(MOST_ITEMS + 1):
        scene.reply(f"Reply {number}")
    for number in range(MOST_POSTS + 2):
        say(scene.bob, scene.debate, f"Post {number}")
    (digest,) = web.send(**A_DAY)
    assert (digest.text.count("> Reply"), digest.text.count("> Post")) == (MOST_ITEMS, MOST_POSTS)
    assert digest.path("/inbox")

    (second,) = web.send(**A_DAY)
    assert (second.text.count("> Reply"), second.text.count("> Post")) == (1, 0)
    say(scene.bob, scene.debate, "Post 99")
    assert web.send(**A_DAY)[0].text.count("> Post") == 3


def test_an_author_who_wrote_much_takes_no_more_places_than_their_turns(web):
    scene = Scene(web)
    for number in range(12):
        say(scene.bob, scene.debate, f"Bob says {number}")
    for name in ("Cy", "Dee", "Eli", "Fay"):
        say(web.arena.participant(name), scene.debate, f"{name} says so")
    (digest,) = web.send(**A_DAY)
    assert sorted(re.findall(r"> (\w+) says", digest.text)) == ["Bob", "Cy", "Dee", "Eli", "Fay"]


def test_it_holds_no_result_no_draft_and_no_sealed_post(web):
    scene = Scene(web)
    poll = scene.host.open_poll(scene.debate, "Which line?", ["North", "South"], named=True)
    cast(web.arena, poll, ["North"] * 17)
    scene.bob.vote(poll, scene.bob.poll(poll).options[0].id, reason="My reason")
    scene.bob.submit(scene.debate, "Half baked", reply_to=scene.mine)
    scene.host.open_round(scene.debate)
    accept(scene.bob, scene.bob.submit(scene.debate, "Under wraps"))

    (digest,) = web.send(**A_DAY)
    assert "Hana · opened a poll\n> Which line?" in digest.text
    assert not re.search(r"North|voter|My reason|baked|wraps", digest.text + digest.html)
    assert not re.search(r"\d", re.sub(r"https://\S+", "", digest.text))
    scene.host.reveal_round(scene.debate)
    scene.host.close_poll(scene.host.open_poll(scene.debate, "When?", ["Now", "Never"]))
    (later,) = web.send(**A_DAY)
    assert "> Under wraps" in later.text and "> When?\nIt has closed." in later.text


@pytest.mark.parametrize("change", ["concealed", "erased", "removed", "nothing"])
def test_what_may_be_read_is_decided_at_the_sending(web, change):
    scene = Scene(web, visibility="private")
    posts = [scene.reply("Hush one"), say(scene.bob, scene.debate, "Hush two")]
    web.smtp.stop()
    assert web.send(**A_DAY) == []
    for post in posts if change in ("concealed", "erased") else ():
        (scene.host.conceal if change == "concealed" else scene.host.erase)(post, "Abuse")
    if change == "removed":
        scene.host.remove_member(scene.debate, "Ann", "Rude")
    web.smtp.start()
    assert [each.text.count("Hush") for each in web.send(minutes=1)] == [2] * (change == "nothing")


def test_a_reply_does_not_bring_back_the_concealed_words_that_it_answers(web):
    scene = Scene(web)
    abuse = say(scene.bob, scene.debate, "Hush now")
    publish(scene.host, scene.host.challenge(abuse, "Not so"))
    scene.host.conceal(abuse, "Abuse")
    (digest,) = web.send(**A_DAY)
    assert "Not so" in digest.text and "Hush" not in digest.text + digest.html


def test_it_is_in_the_language_that_they_last_used(web):
    scene = Scene(web, language="zh")
    scene.reply("太贵了")
    (digest,) = web.send(**A_DAY)
    assert digest.subject == "你在 Arena 的收件箱有新消息"
    assert "> 太贵了" in digest.text and 'lang="zh-Hans"' in digest.html

    browser = web.browser()
    browser.do("sign_in", name="Ann", password="correct horse")
    browser.do("language", language="en")
    scene.reply("Too dear")
    assert web.send(**A_DAY)[0].subject == "New in your inbox on Arena"


@pytest.mark.parametrize("body", ["data", "files"])
def test_one_post_stops_it_and_opening_the_link_does_not(web, body):
    scene = Scene(web)
    scene.reply("Too dear")
    (digest,) = web.send(**A_DAY)
    link = digest.path("/mail/stop/")
    assert digest.message["List-Unsubscribe"] == f"<{URL}{link}>"
    assert digest.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    with web.unchanged():
        assert "<button>Stop this digest" in web.http().get(link).text

    scene.client.set_mail(address="new@example.org")
    scene.client.confirm_mail(secret=web.send()[0].secret("/mail/confirm/"))
    web.send()
    scene.reply("Still too dear")
    web.smtp.stop()
    web.send(**A_DAY)
    one_click = {"List-Unsubscribe": "One-Click" if body == "data" else (None, "One-Click")}
    assert [web.http().post(link, **{body: one_click}).status_code for _again in range(2)] == [200, 200]
    web.smtp.start()
    assert scene.client.read("mail")["digest"] == "none"
    assert web.send(days=8) == []
