"""Addresses, settings, and people's words in a message."""

import re
from email import message_from_bytes, policy
from email.headerregistry import Address
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from arena.audit.web.markup import parse
from arena.errors import InvalidInput
from arena.features.mail import quotas
from arena.features.mail.settings import mail_settings
from arena.features.mail.syntax import checked_address
from arena.web.mail.letter import Entry, Letter, Link, Section, as_message


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" Ann.O'Neil+x@Example.ORG ", "Ann.O'Neil+x@example.org"),
        ("ｌｉ＠１６３。ｃｏｍ", "li@163.com"),
        ("\u200e<ann@example.org>", "ann@example.org"),
        ("li@例子.中国", "li@xn--fsqu00a.xn--fiqs8s"),
    ],
)
def test_an_address_as_people_type_it(typed, address):
    assert checked_address(typed) == address


@pytest.mark.parametrize(
    "typed",
    [
        *("ann", "ann@gmail", "@example.org", "a..b@example.org", "ann@example.org.", "ann@127.0.0.1"),
        *("a@example.org, b@example.org", "a@example.org\r\nBcc: b@example.org", "a@b@example.org"),
        *("=?utf-8?q?b?=@example.org", "a%b.org@example.org", "a@straße.de", "李@example.org"),
        "a" * 65 + "@example.org",
    ],
)
def test_what_is_not_one_address_is_refused(typed):
    with pytest.raises(InvalidInput, match="not one address"):
        checked_address(typed)


def test_settings(monkeypatch):
    assert mail_settings() is None
    monkeypatch.setenv("ARENA_SMTP_URL", "smtps://me%40example.org:s%2Fcret@mail.example.org")
    with pytest.raises(InvalidInput, match="both"):
        mail_settings()
    monkeypatch.setenv("ARENA_MAIL_FROM", "市民议事 <arena@example.org>")
    found = mail_settings()
    assert (found.port, found.implicit_tls, found.user, found.password) == (
        465,
        True,
        "me@example.org",
        "s/cret",
    )
    assert found.sender.display_name == "市民议事"
    assert "cret" not in repr(found)


@pytest.mark.parametrize(
    "url", ["mail.example.org", "http://a:hush@b", "smtp://a:hu/sh@b", "smtp://a:hush@b:x"]
)
def test_a_bad_url_is_named_and_not_repeated(monkeypatch, url):
    monkeypatch.setenv("ARENA_SMTP_URL", url)
    monkeypatch.setenv("ARENA_MAIL_FROM", "arena@example.org")
    with pytest.raises(InvalidInput, match="ARENA_SMTP_URL must") as refused:
        mail_settings()
    assert "hu" not in str(refused.value)


HEADERS = """From To Subject Date Message-ID Auto-Submitted List-Unsubscribe List-Unsubscribe-Post
MIME-Version Content-Type"""
PARTS = [
    "\r\n",
    "\nBcc: x@example.org",
    "=?utf-8?q?=0ABcc:_x?=",
    "<b>",
    "\u2028",
    "\x1b[2J",
    "议",
    "w" * 90,
    " ",
    "\n.",
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PARTS), max_size=8).map("".join))
@example("=?utf-8?q?a?=")
def test_peoples_words_stay_text_in_headers_and_bodies(words):
    text, link = f"A{words}Z", Link("Open", f"https://例子.中国/mail/stop/{'s' * 90}")
    entry = Entry(text, text, text, [text], text, link)
    letter = Letter("a@example.org", text, text, "End", link, text, [Section("inbox", "In", [entry])], link)
    raw = as_message(letter, Address("", "arena", "example.org"), "1", 0).as_bytes()
    message = message_from_bytes(raw, policy=policy.default)

    assert raw.isascii() and max(map(len, raw.split(b"\r\n"))) < 998
    assert list(message) == HEADERS.split()
    assert str(message["Subject"]).split() == text.replace("\x1b", " ").split()
    assert f"List-Unsubscribe: <https://xn--fsqu00a.xn--fiqs8s/mail/stop/{'s' * 90}>\r\n".encode() in raw
    plain, html = (message.get_body([kind]).get_content() for kind in ("plain", "html"))
    assert "\x1b" not in plain
    assert not [line for line in plain.splitlines() if line.startswith(("Bcc", "."))]
    assert len(parse(html).tagged("b")) == 1


def test_the_manual_states_the_real_limits():
    page = (Path(__file__).parents[2] / "docs/operating/mail.md").read_text(encoding="utf-8")
    real = [each for each in vars(quotas).values() if isinstance(each, quotas.Quota)]
    stated = re.findall(r"\| ([\d,]+) \| (\d+) \|", page)
    assert stated == [(f"{each.most:,}", str(each.milliseconds // quotas.HOUR)) for each in real]
