import pytest

from tests.mail.servers import SENDER, MailingWeb, MailServer
from tests.web.conftest import without_deliberate_slowness  # noqa: F401


@pytest.fixture
def smtp(monkeypatch):
    server = MailServer()
    monkeypatch.setenv("ARENA_SMTP_URL", server.url)
    monkeypatch.setenv("ARENA_MAIL_FROM", SENDER)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def web(db, smtp):
    with MailingWeb(db, smtp) as started:
        yield started
