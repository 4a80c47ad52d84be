"""Giving, confirming and losing an address, and a new password by mail."""

import logging
import re

import pytest

from arena.web.security.throttling import Throttle
from tests import databases
from tests.mail.servers import URL
from tests.web.clients import PASSWORD, Client, problem

ADDRESS = "ann@example.org"


@pytest.mark.both_databases
def test_an_address_counts_once_its_link_is_confirmed_and_a_scanner_uses_nothing_up(web):
    ann, elsewhere = web.client("Ann"), web.browser()
    ann.http.headers["Host"] = "elsewhere.example"
    ann.set_mail(address=ADDRESS)
    (asking,) = web.send()
    link = asking.path("/mail/confirm/")
    assert asking.to == [ADDRESS] and URL + link in asking.html and "elsewhere" not in asking.text
    assert asking.secret("/mail/confirm/").encode() not in databases.stored_bytes(web.db)

    with web.unchanged():
        assert [elsewhere.http.request(how, link).status_code for how in ("HEAD", "GET", "GET")] == [200] * 3
    assert [*ann.read("mail").values()] == [None, ADDRESS, None, False, False]
    assert ann.post("set_digest", frequency="daily").status_code == 409
    web.client().request_reset(address=ADDRESS)
    assert web.send() == []

    assert elsewhere.do("confirm_mail", secret=asking.secret("/mail/confirm/")).status_code == 303
    assert [*ann.read("mail").values()] == [ADDRESS, None, None, False, False]
    assert elsewhere.name is None
    assert "confirmed already" in elsewhere.get(link).text
    assert elsewhere.do("confirm_mail", secret=asking.secret("/mail/confirm/")).status_code == 404


def test_a_link_ends_with_time_and_with_another_address_but_not_by_asking_again(web):
    ann, links = web.client("Ann"), []
    for address in ("typo@example.org", ADDRESS, ADDRESS):
        ann.set_mail(address=address)
        links += (each.path("/mail/confirm/") for each in web.send())
    assert [web.http().get(link).status_code for link in links] == [404, 200, 200]
    web.pass_time(days=8)
    assert web.http().get(links[-1]).status_code == 404


def test_verification_mails_are_limited_for_a_person_a_mailbox_and_a_network(web):
    ann = web.client("Ann")
    assert [ann.post("set_mail", address=f"a{n}@example.org").status_code for n in range(6)] == [200] * 5 + [
        409
    ]
    spellings = (
        "vic@example.org",
        "VIC@example.org",
        "v.ic@example.org",
        "vic+1@example.org",
        "vic+2@example.org",
    )
    for number, address in enumerate(spellings):
        web.client(f"Guest {number}").set_mail(address=address)
    assert "That address" in problem((bob := web.client("Bob")).post("set_mail", address="vi.c@example.org"))

    web.pass_time(days=1, minutes=1)
    web.site.throttles.mails_by_address = Throttle(1, 60)
    ann.set_mail(address="vic@example.org")
    assert bob.post("set_mail", address="bob@example.org").status_code == 429
    assert bob.post("request_reset", address="bob@example.org").status_code == 429


@pytest.mark.both_databases
def test_a_password_is_reset_by_mail_and_the_reply_tells_nothing(web):
    ann, browser = web.subscriber("Ann"), web.browser()
    replies = [browser.do("request_reset", address=each) for each in ("ANN@example.org", "no@example.org")]
    assert len({(each.status_code, each.text, str(each.headers)) for each in replies}) == 1
    (mail,) = web.send()
    assert mail.to == [ADDRESS]
    assert [browser.get(mail.path("/reset/")).status_code for _scan in range(2)] == [200, 200]

    assert (
        browser.do("reset_password", secret=mail.secret("/reset/"), password="a new one").status_code == 303
    )
    assert browser.name == "Ann"
    assert ann.get("account").status_code == 401
    assert web.client().post("sign_in", name="Ann", password=PASSWORD).status_code == 401
    assert browser.get(mail.path("/reset/")).status_code == 404


@pytest.mark.parametrize(("password", "status"), [(PASSWORD, 404), (None, 200)])
def test_a_new_password_ends_a_link_to_another_address_unless_it_is_the_first(web, password, status):
    ann = web.client("Ann", password)
    ann.set_mail(address="theirs@example.org")
    (asking,) = web.send()
    ann.set_mail(address="theirs@example.org")
    ann.set_password(password="a new one", current=PASSWORD)
    assert web.http().get(asking.path("/mail/confirm/")).status_code == status
    assert len(web.send()) == (status == 200)


def test_a_mistyped_address_comes_back_to_the_same_form(web):
    page = web.browser().do("request_reset", address="ann@gmail").text
    assert 'name="address" value="ann@gmail"' in page and "login_password" not in page


def test_a_dead_old_address_is_not_held_against_the_new_one(web):
    ann = web.subscriber("Ann")
    web.smtp.refusals[ADDRESS] = "550 Gone"
    ann.set_mail(address="new@example.org")
    ann.confirm_mail(secret=web.send()[0].secret("/mail/confirm/"))
    web.send()
    assert web.operator().read("outbox")["failed"]["number"] == 1
    assert not ann.read("mail")["undelivered"]


def test_reset_mails_are_limited_in_silence_and_their_links_are_short_lived(web):
    web.subscriber("Ann")
    mails = []
    for _request in range(4):
        assert web.client().request_reset(address=ADDRESS) == {}
        mails += web.send()
    assert [web.http().get(each.path("/reset/")).status_code for each in mails] == [200] * 3
    web.pass_time(hours=2, minutes=1)
    assert web.http().get(mails[0].path("/reset/")).status_code == 404


def test_accounts_that_share_an_address_each_get_their_own_link(web):
    web.subscriber("Ann")
    web.subscriber("ANN2").set_mail(address=ADDRESS)
    web.client().confirm_mail(secret=web.send()[0].secret("/mail/confirm/"))
    web.send()
    web.client().request_reset(address=ADDRESS)
    assert sorted(re.search("“(.+)”", each.text)[1] for each in web.send()) == ["ANN2", "Ann"]


@pytest.mark.parametrize("way", ["replaced", "removed"])
def test_an_old_address_is_told_and_then_opens_nothing(web, way):
    ann = web.subscriber("Ann", "daily")
    web.client().request_reset(address=ADDRESS)
    (reset,) = web.send()
    if way == "replaced":
        ann.set_mail(address="new@example.org")
        assert ann.read("mail")["address"] == ADDRESS
        web.client().confirm_mail(secret=web.send()[0].secret("/mail/confirm/"))
    else:
        ann.remove_mail()
    web.client().request_reset(address=ADDRESS)

    (warning,) = web.send()
    assert (warning.to, warning.subject) == ([ADDRESS], "Your address on Arena was changed")
    assert "new@" not in warning.text
    assert web.http().get(reset.path("/reset/")).status_code == 404
    assert ann.read("mail")["digest"] == ("daily" if way == "replaced" else None)


def test_whoever_comes_in_by_a_slip_is_not_shown_the_address(web):
    host = web.client("Hana")
    group = host.make_group(name="Class")["id"]
    (code,) = host.codes(group, "Ann")
    ann = Client(web.http(), web.client().accept_invitation(code=code)["token"])
    ann.set_mail(address=ADDRESS)
    web.client().confirm_mail(secret=web.send()[0].secret("/mail/confirm/"))
    web.pass_time(minutes=1)

    intruder = web.browser()
    intruder.do("accept_invitation", code=code)
    assert intruder.do("set_mail", address="host@example.org").status_code == 403
    assert ADDRESS not in intruder.get("/account").text
    assert intruder.do("set_password", password=PASSWORD).status_code == 303
    page = intruder.get("/account").text
    assert ADDRESS not in page and "Remove that address" in page
    # By it, the owner gets the account back.
    web.client().request_reset(address=ADDRESS)
    assert web.send()[0].to == [ADDRESS]


@pytest.mark.both_databases
def test_an_address_is_in_no_export_log_or_hosts_page_and_is_erased_with_its_owner(web, caplog):
    caplog.set_level(logging.DEBUG, "arena")
    host, operator, ann = web.browser("Hana"), web.operator(), web.subscriber("Ann", "daily")
    hana = web.arena.participant("Hana")
    debate = hana.ask("Night buses?", visibility="listed")
    ann.say(debate, "Yes please")
    person = ann.read("account")["id"]
    web.smtp.refusals[ADDRESS] = f"550 5.1.1 <{ADDRESS}>: no mailbox Ann here"
    web.client().request_reset(address=ADDRESS)
    web.send()
    ann.set_mail(address="ann.next@example.org")
    hana.invite_by_mail(hana.ask("Trams?"), {"A. N. Other": ADDRESS})

    pages = [f"/d/{debate}/host", f"/people/{debate}/{person}", f"/people/{debate}/posts.csv"]
    pages += (f"/d/{debate}/export?format={each}" for each in ("archive", "csv", "html", "aif", "argdown"))
    shown = [*(host.get(page) for page in pages), ann.get("my_data"), operator.get("outbox")]
    assert all(each.status_code == 200 for each in shown)
    logged = str([vars(record) for record in caplog.records if record.name == "arena"])
    assert "mail_failed" in logged
    assert not [text for text in (*(each.text for each in shown), logged) if "@example.org" in text]

    assert b"@example.org" in databases.stored_bytes(web.db)
    assert ann.erase_myself(name="Ann")["scrubbed"]
    assert b"@example.org" not in databases.stored_bytes(web.db)
    assert web.send(days=2) == []


def test_without_the_settings_nothing_can_be_asked_for(web, monkeypatch):
    monkeypatch.delenv("ARENA_SMTP_URL")
    ann = web.client("Ann")
    with web.unchanged():
        for action in ("set_mail", "request_reset"):
            assert "ARENA_SMTP_URL" in problem(ann.post(action, address=ADDRESS))
