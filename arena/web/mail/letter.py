"""A mail's words, and the message made of them. Its text and its HTML come from the same parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from email import policy
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate
from typing import NamedTuple
from urllib.parse import urlsplit

from arena.core.limits import without_direction_marks
from arena.web.rendering import mail_as_html

# Headers that are set raw stay as they are. Folding would turn a long web address into encoded words.
_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")


class Link(NamedTuple):
    label: str
    url: str


class Entry(NamedTuple):
    """Someone's `words`, under the `question`. `notes` say what they answer, or when something closes."""

    question: str
    author: str
    did: str
    notes: Sequence[str]
    words: str
    link: Link


class Section(NamedTuple):
    id: str
    title: str
    entries: Sequence[Entry]
    more: Link | None = None


@dataclass(frozen=True)
class Letter:
    """`quoted` are someone's words. `stop` unsubscribes."""

    to: str
    subject: str
    opening: str
    closing: str
    link: Link
    quoted: str = ""
    sections: Sequence[Section] = ()
    stop: Link | None = None


def as_message(letter: Letter, sender: Address, id_: str, now: int) -> EmailMessage:
    """`id_` is the same for every try, so a reader's program can drop a mail that came twice."""
    message, subject = EmailMessage(_POLICY), _one_line(letter.subject)
    message["From"], message["To"] = sender, letter.to
    # Set in the usual way, someone's =?utf-8?…?= would be decoded, line breaks and all.
    charset = None if subject.isascii() and "=?" not in subject else "utf-8"
    message.set_raw("Subject", Header(subject, charset, header_name="Subject").encode())
    message["Date"] = formatdate(now / 1000, usegmt=True)
    message.set_raw("Message-ID", f"<{id_}@{sender.domain}>")
    message["Auto-Submitted"] = "auto-generated"
    if letter.stop:
        url = urlsplit(letter.stop.url)
        message.set_raw(
            "List-Unsubscribe", f"<{url.scheme}://{url.netloc.encode('idna').decode()}{url.path}>"
        )
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message.set_content("\n\n".join(_paragraphs(letter)) + "\n")
    message.add_alternative(mail_as_html(letter), subtype="html")
    return message


def _paragraphs(letter: Letter) -> Iterator[str]:
    yield _one_line(letter.opening)
    if letter.quoted:
        yield _quoted(letter.quoted)
    for section in letter.sections:
        yield f"== {section.title} =="
        for entry in section.entries:
            lines = [f"* {entry.question}", f"{entry.author} · {entry.did}".removesuffix(" · "), *entry.notes]
            words = [_quoted(entry.words)] if entry.words else []
            yield "\n".join([*map(_one_line, lines), *words, _written_out(entry.link)])
        if section.more:
            yield _written_out(section.more)
    yield _written_out(letter.link)
    yield _one_line(letter.closing)
    if letter.stop:
        yield _written_out(letter.stop)


def _written_out(link: Link) -> str:
    return f"{link.label}:\n{link.url}"


def _quoted(words: str) -> str:
    """Every line is marked, so that nobody's words can pass for Arena's."""
    return "\n".join(f"> {_printable(line)}" for line in words.splitlines())


def _one_line(text: str) -> str:
    return " ".join(_printable(without_direction_marks(text)).split())


def _printable(text: str) -> str:
    """Some read their mail in a terminal."""
    return "".join(" " if char < " " or "\x7f" <= char <= "\x9f" else char for char in text)
