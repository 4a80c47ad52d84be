import pytest

from arena import Arena
from arena.core.context import Visitor
from arena.demo import build_demo
from arena.features.accounts import actions as accounts
from arena.web.security import passwords
from tests import databases
from tests.exchange.polis_folder import write_polis
from tests.features.findings.working import compare_all
from tests.helpers import cast, say
from tests.web.clients import PASSWORD


@pytest.fixture(scope="session")
def lived_in(tmp_path_factory):
    """An SQLite store with the demos, imports, findings, and rows in every table. Tests copy it."""
    folder = tmp_path_factory.mktemp("lived-in")
    path, archive = folder / "arena.db", folder / "demo.json"
    with Arena(path) as arena:
        build_demo(arena, "zh")
        ann = arena.participant("Ann")
        archive.write_text(ann.export_debate(build_demo(arena, "en").id, "archive"), encoding="utf-8")
        ann.import_debate(archive, visibility="listed")
        ann.import_debate(write_polis(folder / "polis"), question="Night buses?", visibility="listed")
        ferries = ann.ask("Ferries?", visibility="listed")
        for name in ("Ann", "Bob"):
            say(arena.participant(name), ferries, "The ferry is safe")
        compare_all(ann)
        ann.fold(ann.findings(ferries, kind="same").findings[0].id)
        poll = ann.open_poll(ferries, "Which?", ["Old", "New"])
        cast(arena, poll, ["Old", "New"] * 26)
        ann.close_poll(poll)
        ann.results(poll)
        ann.erase(say(ann, ann.ask("Trams?"), "A private address"), "It names a home.")
        accounts.sign_up(Visitor(ann.store, "[nobody]", "en"), "Noor", passwords.hashed(PASSWORD))
    assert all(databases.contents(path).values())
    return path
