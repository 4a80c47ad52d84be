"""From a host's roster to a digest and a forgotten password, on a phone, through a real mail server."""

import pytest

from arena.features.accounts.actions import make_operator_link
from arena.features.mail.subscriptions import SCHEDULE
from tests.browser.test_every_page import faults_of
from tests.helpers import accept, say
from tests.mail.servers import SENDER, MailServer
from tools.screenshots import serving


@pytest.fixture(scope="module")
def smtp():
    server = MailServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def served_db(tmp_path_factory):
    return tmp_path_factory.mktemp("mailing") / "arena.db"


@pytest.fixture(scope="module")
def server(served_db, smtp):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARENA_SMTP_URL", smtp.url)
        patch.setenv("ARENA_MAIL_FROM", SENDER)
        with serving(served_db) as started:
            yield started


def bring_digests_forward(tx):
    for slot in SCHEDULE.due(tx):
        SCHEDULE.remove(tx, slot.holder, slot.key)
        SCHEDULE.add(tx, slot.holder, tx.now, slot.data)


def test_an_invited_guest_is_called_back_and_gets_in_again(visitor, arena, smtp):
    hana, mei, laptop = visitor("Hana").signed_up(), visitor(language="zh"), visitor(language="zh", width=900)
    host, faults = arena.participant(hana.name), []
    debate = host.ask("图书馆应该通宵开放吗？", visibility="private")
    smtp.refusals["omar@example.org"] = "550 5.1.1 <omar@example.org>: no such user"

    def check(person):
        faults.extend(f"{person.page.url}: {fault}" for fault in faults_of(person.page))

    hana.go(f"/d/{debate}/host")
    hana.page.locator("#invite [name=text]").fill(
        "Name,Email\n林梅,mei@example.org\nOmar,omar@example.org\nCy,"
    )
    hana.press("Check the names")
    check(hana)
    hana.press("Make and send the invitations")
    (invitation,) = smtp.wait_for()

    mei.go(invitation.path(r"/join\?"))
    mei.page.fill("[name=name]", "林梅")
    mei.open(mei.main.locator("form button").first)
    mei.say("考试周应该通宵开放")
    mei.open(mei.page.locator("button[name=way]").first)
    mei.follow("Hear by mail when someone answers you")
    check(mei)
    mei.field("Mail address").fill("mei@example.org")
    mei.press("Send me a link")
    mei.sees("A mail is on its way. Open the link in it to confirm the address.")

    laptop.go(smtp.wait_for()[0].path("/mail/confirm/"))
    check(laptop)
    laptop.field("Every day").check()
    laptop.press("Confirm this address")
    mei.page.reload()
    mei.sees("You get a daily digest.")
    check(mei)

    hers = host.outline(debate).claims[0].id
    accept(host, host.submit(debate, "夜里值班的人手不够。\n可以先试两周。", reply_to=hers))
    say(host, debate, "Longer hours matter less than more seats")
    host.store.write(bring_digests_forward)
    (digest,) = smtp.wait_for()
    reader = mei.page.context.new_page()
    reader.set_content(digest.html)
    faults += faults_of(reader)
    mei.go(digest.path("/c/"))
    mei.sees("夜里值班的人手不够")

    laptop.go(digest.path("/mail/stop/"))
    check(laptop)
    laptop.press("Stop this digest")
    laptop.sees("Your digest is stopped.")

    laptop.follow("Sign in")
    laptop.follow("Forgot your password, or never set one?")
    check(laptop)
    laptop.field("Mail address").fill("mei@example.org")
    laptop.press("Send me a link")
    laptop.go(smtp.wait_for()[0].path("/reset/"))
    laptop.page.fill("[name=password]", "a new password")
    laptop.press("Set my password")
    laptop.sees("You get no digest.")

    hana.go(f"/d/{debate}/invitations")
    hana.sees("Its mail could not be delivered. Check the address.")
    check(hana)
    hana.go(f"/operator/{make_operator_link(host).secret}")
    hana.press("Become the operator")
    hana.go("/operator")
    hana.sees("SMTPRecipientsRefused 550 5.1.1 … no such user")
    check(hana)
    assert faults == []
