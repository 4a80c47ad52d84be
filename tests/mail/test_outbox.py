"""A mail server that is down, slow, encrypted or refusing, and several senders on one store."""

import socket
import ssl
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from arena import Arena
from arena.errors import StoreError
from arena.features.mail import outbox
from arena.features.mail import smtp as transport
from arena.features.mail.settings import mail_settings
from arena.web.mail import sending
from tests import databases
from tests.mail.servers import URL, until
from tests.web.clients import Client, served

ADDRESS = "ann@example.org"


def unsent(operator, which):
    return [
        (each["purpose"], each["tries"], each["cause"]) for each in operator.read("outbox")[which]["mails"]
    ]


@pytest.mark.both_databases
def test_a_dead_server_loses_nothing_and_is_tried_again_within_a_minute(web):
    operator = web.operator()
    web.smtp.stop()
    web.client("Ann").set_mail(address=ADDRESS)
    sender = sending.Sender(web.site, mail_settings(), URL)
    for tries, pause in enumerate((5, 10, 20, 30, 30), 1):
        assert sender.take_round() == pause
        web.pass_time(days=10)
        ((purpose, tried, cause),) = unsent(operator, "waiting")
        assert (purpose, tried, cause.split()[0]) == ("verification", tries, "ConnectionRefusedError")
    web.smtp.start()
    (mail,) = web.send()
    assert web.http().get(mail.path("/mail/confirm/")).status_code == 200
    assert web.send(days=1) == unsent(operator, "waiting") == unsent(operator, "failed") == []


def test_a_refused_recipient_holds_up_nobody_and_the_operator_can_try_again(web):
    operator, people = web.operator(), {name: web.client(name) for name in ("gone", "full", "fine")}
    web.smtp.refusals = {
        "gone@example.org": "550 <gone@example.org> gone unknown",
        "full@example.org": "452 Later",
    }
    for name, person in people.items():
        person.set_mail(address=f"{name}@example.org")
    assert [each.to for each in web.send()] == [["fine@example.org"]]
    assert unsent(operator, "failed") == [("verification", 1, "SMTPRecipientsRefused 550 … … unknown")]
    assert unsent(operator, "waiting") == [("verification", 1, "SMTPRecipientsRefused 452 Later")]
    assert [person.read("mail")["undelivered"] for person in people.values()] == [True, False, False]

    web.send(days=6)
    assert (len(unsent(operator, "failed")), unsent(operator, "waiting")) == (2, [])
    web.smtp.refusals = {}
    operator.retry_mail()
    assert len(web.send()) == 2


def test_a_mail_at_which_the_server_breaks_off_holds_up_no_other(web):
    web.smtp.refusals["odd@example.org"] = "421 Closing"
    for name in ("odd", "fine"):
        web.client(name).set_mail(address=f"{name}@example.org")
    assert [each.to for each in web.send()] == [["fine@example.org"]]
    web.smtp.refusals = {}
    assert [each.to for each in web.send(seconds=6)] == [["odd@example.org"]]


def test_after_an_outage_of_the_store_a_sender_leaves_others_time_to_renew_their_leases(web, monkeypatch):
    web.client("Ann").set_mail(address=ADDRESS)
    sender = sending.Sender(web.site, mail_settings(), URL)

    def away(_work):
        sender.stopping = True
        raise StoreError("Away")

    with monkeypatch.context() as patch:
        patch.setattr(web.site.store, "read", away)
        sender.run()
    sender.stopping = False
    assert sender.take_round() > sending._RENEW_SECONDS and web.smtp.take() == []
    sender.take_round()
    assert len(web.smtp.take()) == 1


def test_a_link_that_someone_waits_for_goes_before_a_run_of_invitations(web):
    hana = web.arena.participant("Hana")
    hana.invite_by_mail(hana.ask("Buses?"), {f"P{n}": f"p{n}@example.org" for n in range(25)})
    web.client("Ann").set_mail(address=ADDRESS)
    web.smtp.stop()
    web.send()
    web.smtp.start()
    mails = web.send()
    assert (mails[0].to, len(mails)) == ([ADDRESS], 26)


def test_the_test_message_goes_to_the_operators_confirmed_address(web):
    operator = web.operator()
    operator.set_mail(address="olga@example.org")
    assert operator.post("send_test_mail").status_code == 409
    operator.confirm_mail(secret=web.send()[0].secret("/mail/confirm/"))
    operator.send_test_mail()
    (mail,) = web.send()
    assert (mail.to, mail.subject) == (["olga@example.org"], "A test message from Arena")


@pytest.mark.both_databases
def test_a_slow_server_holds_up_no_request_and_no_other_sender_takes_its_mail(web, monkeypatch):
    monkeypatch.setattr(sending, "_RENEW_SECONDS", 0.02)
    ann, store, web.smtp.stalls = web.client("Ann"), web.site.store, True
    ann.set_mail(address=ADDRESS)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(web.send)
        web.smtp.wait_for()
        web.pass_time(seconds=10 * outbox.LEASE_SECONDS)
        until(lambda: store.read(lambda tx: outbox.next_due(tx, store.clock())) is None)
        assert ann.ask(question="Is anything slow?")["id"]
        assert web.send() == []
        # Nor does the outcome bring back what was erased meanwhile.
        ann.erase_myself(name="Ann")
        web.smtp.stalls = False
        assert slow.result() == []
    assert "@example.org" not in str(databases.contents(web.db))


def test_a_server_that_never_greets_is_given_up_on_for_now(web, monkeypatch):
    monkeypatch.setattr(transport, "_SECONDS_TO_CONNECT", 0.05)
    web.smtp.stop()
    web.client("Ann").set_mail(address=ADDRESS)
    with socket.create_server(("127.0.0.1", web.smtp.port)):
        assert web.send() == []
    assert "timed out" in unsent(web.operator(), "waiting")[0][2]


@pytest.mark.parametrize(("scheme", "is_trusted"), [("smtp", True), ("smtps", True), ("smtp", False)])
@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_tls_is_used_and_checked_before_the_password_is_given(web, monkeypatch, tmp_path, scheme, is_trusted):
    authority, context, logins = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1").configure_cert(context)
    (authority if is_trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    monkeypatch.setenv("ARENA_SMTP_URL", f"{scheme}://me:s%2Fcret@127.0.0.1:{web.smtp.port}")

    def authenticate(*given):
        logins.append(tuple(given[-1]))
        return AuthResult(success=True)

    web.smtp.stop()
    how = (
        {"tls_context": context} if scheme == "smtp" else {"ssl_context": context, "auth_require_tls": False}
    )
    web.smtp.start(authenticator=authenticate, **how)
    web.client("Ann").set_mail(address=ADDRESS)
    mails = web.send()
    assert (len(mails), logins) == ((1, [(b"me", b"s/cret")]) if is_trusted else (0, []))
    assert scheme == "smtps" or all(each.is_encrypted for each in mails)
    assert is_trusted or "CERTIFICATE_VERIFY_FAILED" in unsent(web.operator(), "waiting")[0][2]


def test_no_password_crosses_a_network_unencrypted(web, monkeypatch):
    monkeypatch.setattr(transport, "_is_loopback", lambda _host: False)
    monkeypatch.setenv("ARENA_SMTP_URL", f"smtp://me:secret@127.0.0.1:{web.smtp.port}")
    web.client("Ann").set_mail(address=ADDRESS)
    assert web.send() == []
    assert "no STARTTLS" in unsent(web.operator(), "waiting")[0][2]


@pytest.mark.both_databases
def test_two_real_servers_send_each_mail_once_and_a_killed_ones_is_sent_again(db, smtp):
    with Arena(db) as arena, served(db, "--secretary", "off") as (first, started):
        with httpx.Client(base_url=started["url"], trust_env=False) as http:
            smtp.stalls = True
            Client(http, Client(http).sign_up(name="Ann")["token"]).set_mail(address=ADDRESS)
        (cut_off,) = smtp.wait_for()
        assert f"\n{started['url']}/mail/confirm/" in cut_off.text
        first.kill()
        smtp.stalls = False

        public = ("--secretary", "off", "--public-url", "https://arena.example.org")
        with served(db, *public), served(db, *public):
            hana, people = arena.participant("Hana"), {f"P{n}": f"p{n}@example.org" for n in range(30)}
            hana.invite_by_mail(hana.ask("Buses?"), people)
            # In place of waiting for the dead server's lease to run out.
            lease = cut_off.message["Message-ID"].strip("<").partition("@")[0]
            hana.store.write(lambda tx: tx.keep_scratch("", "mail lease", [lease], {}, expires=tx.now))
            until(lambda: hana.outbox().waiting.number == 0)
    mails = {each.to[0]: each for each in smtp.received}
    assert len(smtp.received) == len(mails) == 31
    assert mails[ADDRESS].message["Message-ID"] == cut_off.message["Message-ID"]
    assert all("\nhttps://arena.example.org/" in each.text for each in mails.values())
