"""Handing mail to the mail server, and telling its failures apart."""

import re
import smtplib
import ssl
from contextlib import suppress
from email.message import EmailMessage
from ipaddress import ip_address

from arena.features.mail.outbox import Failure
from arena.features.mail.settings import MailSettings

_SECONDS_TO_CONNECT = 20
# A server that is still checking a mail may yet deliver it. Giving up early would send it twice.
_SECONDS_TO_ACCEPT = 600
_CLOSING = 421
_LONGEST_CAUSE = 300


class NotSent(Exception):
    """`cause` holds no address. `summary` holds nothing that the mail server worded, and may be logged."""

    def __init__(self, failure: Failure, summary: str, detail: str = "") -> None:
        super().__init__(summary)
        self.failure, self.summary = failure, summary
        self.cause = " ".join(f"{summary} {detail}".split())[:_LONGEST_CAUSE]


class MailServer:
    """One connection, kept until it is closed or something fails."""

    def __init__(self, settings: MailSettings) -> None:
        self._settings = settings
        self._smtp: smtplib.SMTP | None = None

    def connect(self) -> smtplib.SMTP:
        try:
            return self._smtp or self._signed_in()
        except (OSError, ValueError) as error:
            raise self._not_sent(error) from None

    def send(self, message: EmailMessage, to: str) -> None:
        smtp = self.connect()
        try:
            smtp.sendmail(self._settings.sender.addr_spec, [to], message.as_bytes())
        except OSError as error:
            raise self._not_sent(error, to) from None

    def close(self) -> None:
        smtp, self._smtp = self._smtp, None
        if smtp:
            with suppress(OSError):
                # Its answer is not waited for.
                smtp.putcmd("quit")
            smtp.close()

    def _signed_in(self) -> smtplib.SMTP:
        settings, tls = self._settings, ssl.create_default_context()
        where = settings.host, settings.port, settings.sender.domain
        if settings.implicit_tls:
            self._smtp = smtplib.SMTP_SSL(*where, timeout=_SECONDS_TO_CONNECT, context=tls)
        else:
            self._smtp = smtplib.SMTP(*where, timeout=_SECONDS_TO_CONNECT)
        smtp = self._smtp
        smtp.ehlo_or_helo_if_needed()
        if not settings.implicit_tls and smtp.has_extn("starttls"):
            smtp.starttls(context=tls)
        if settings.user:
            if not (isinstance(smtp.sock, ssl.SSLSocket) or _is_loopback(settings.host)):
                raise smtplib.SMTPNotSupportedError("The server offers no STARTTLS, so it gets no password.")
            smtp.login(settings.user, settings.password)
        if smtp.sock:
            smtp.sock.settimeout(_SECONDS_TO_ACCEPT)
        return smtp

    def _not_sent(self, error: Exception, to: str = "") -> NotSent:
        self.close()
        code, said = 0, str(error).encode(errors="replace")
        if isinstance(error, smtplib.SMTPRecipientsRefused):
            ((code, said),) = error.recipients.values()
        elif isinstance(error, smtplib.SMTPResponseException):
            code, reply = error.smtp_code, error.smtp_error
            said = reply if isinstance(reply, bytes) else reply.encode()
        is_outage = not to or isinstance(error, smtplib.SMTPSenderRefused)
        failure = Failure.OUTAGE if is_outage else Failure.BROKEN_OFF
        if isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError) and code != _CLOSING:
            failure = Failure.PERMANENT if code >= 500 else Failure.TEMPORARY
        # Servers quote the recipient, whole or by the part before the @.
        private = [r"\S*@\S*", *(rf"\b{re.escape(each)}\b" for each in to.split("@")[:1] if each)]
        detail = re.sub("|".join(private), "…", said.decode(errors="replace")[:2_000], flags=re.IGNORECASE)
        summary = f"{type(error).__name__} {code or ''}".strip()
        return NotSent(failure, summary, "".join(char if char.isprintable() else " " for char in detail))


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
