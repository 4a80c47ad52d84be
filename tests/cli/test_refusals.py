"""Bad input gets one message and a failing status, and writes nothing."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.cli.examples import EXAMPLES
from tests.cli.running import contents, inside

OPTIONS = [f"Option{number}" for number in range(101)]
REFUSED = [
    ("new ''", "is empty"),
    ("submit {debate} ''", "is empty"),
    ("submit {debate} ' \n\u3000\u200b'", "is empty"),
    ("submit {debate} -", "is empty"),
    ("submit {debate} 'caf\udce9'", "Use UTF-8"),
    ("revise {claim} '' --base {wording}", "is empty"),
    ("poll {debate} When? Friday ''", "is empty"),
    ("new Why? --as ''", "name is empty"),
    ("demo --as ''", "name is empty"),
    ("view {claim}", "{claim}"),
    ("link {claim} supports {claim}", "two different ends"),
    ("link {claim} beats {plain}", "not one of"),
    ("confirm {draft} --as Bob", "someone else's"),
    ("show {draft} --as Bob", "someone else's"),
    ("rephrase {draft} Mine --as Bob", "someone else's"),
    ("leave {draft} --as Bob", "someone else's"),
    ("revise {claim} Mine --base {wording} --as Bob", "someone else's"),
    ("withdraw {claim} --as Bob", "someone else's"),
    ("reject {machine_link} --as Bob", "not yours"),
    ("close-debate {debate}", "Only a host"),
    ("submit {closed} Hello", "is closed"),
    ("confirm {closed_draft}", "is closed"),
    ("challenge {closed_claim} Hardly", "is closed"),
    ("poll {closed} When? Friday Sunday", "is closed"),
    ("submit {debate} " + "字" * 20_001, "limit is 20,000"),
    ("new " + "字" * 1_001, "limit is 1,000"),
    ("poll {debate} When? " + " ".join(OPTIONS), "2 to 100"),
    ("poll {debate} When? Friday", "2 to 100"),
    ("outline {debate} --limit 0", "from 1 to"),
    ("outline {debate} --after nonsense", "cursor"),
    ("join {draft} first", "PIECE"),
    ("join {draft} 99999999999999999999", "no piece"),
    ("submit {debate}", "Missing: TEXT"),
    ("submit {debate} two words", "Put quotes"),
    ("submit {debate} -公交太少", "after --"),
    ("veiw {debate}", "Did you mean “view”"),
    ("--json view {debate}", "command comes first"),
    ("view {debate} --lang fr", "en or zh"),
    ("split", "either a TEXT"),
    ("split Hello --secretary oracle", "not one of"),
]
AN_ID = re.compile(r"\{(?!tail)\w+\}")
UNKNOWN_IDS = sorted(
    {
        example.line[: found.start()] + "{unknown}" + example.line[found.end() :]
        for example in EXAMPLES
        for found in AN_ID.finditer(example.line)
    }
)


@pytest.mark.parametrize(("line", "cause"), REFUSED, ids=[ascii(line[:40]) for line, _cause in REFUSED])
def test_the_cause_is_named(run, ids, db, line, cause):
    before = contents(db)
    assert cause.format(**ids) in run(line, stdin=b"" if line.endswith("-") else "y\ny\n").refusal
    assert contents(db) == before


@pytest.mark.parametrize("line", UNKNOWN_IDS)
def test_an_unknown_id_is_named_wherever_it_is_given(run, db, line):
    before, unknown = contents(db), "c0123456789abcdef"
    assert unknown in run(line.replace("{unknown}", unknown), "--json", stdin="y\n").refusal
    assert contents(db) == before


def test_the_limits_themselves_are_allowed(run):
    assert run("submit {debate} --json -", stdin="字" * 20_000 + "\r\n").json["text"] == "字" * 20_000
    assert run("new --json", "字" * 1_000).json["id"]
    assert len(run("poll {debate} When?", *OPTIONS[:100], "--json").json["options"]) == 101


def test_text_may_start_with_a_dash(run):
    assert run("submit {debate} --json -- --help").json["text"] == "--help"


@pytest.mark.parametrize(
    "words", [("new", ""), ("new", "Why?", "--as", ""), ("view", "d0"), ("demo", "--as", "")]
)
def test_a_refusal_leaves_no_new_store_behind(tmp_path, words):
    assert inside(*words).refusal
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("raw", [b"x", b"name,grade\nAnn,7\n" * 100])
def test_another_file_is_left_untouched(db, raw):
    db.write_bytes(raw)
    assert "not an Arena store" in inside("new", "Why?").refusal
    assert db.read_bytes() == raw


def test_another_programs_database_is_left_untouched(db):
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("CREATE TABLE grades (name)")
    before = db.read_bytes()
    assert "not an Arena store" in inside("new", "Why?").refusal
    assert db.read_bytes() == before


def test_a_newer_store_is_left_untouched(ids, db):
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = db.read_bytes()
    assert "newer version" in inside("new", "Why?").refusal
    assert db.read_bytes() == before


@pytest.mark.parametrize("place", ["", "missing/arena.db"])
def test_a_place_that_cannot_hold_a_store(tmp_path, place):
    assert str(tmp_path / place) in inside("new", "Why?", "--db", tmp_path / place).refusal
    assert list(tmp_path.iterdir()) == []


def test_a_cycle_of_relations_is_legal(run, ids):
    for line in ("link {claim} supports {plain}", "link {plain} supports {claim}"):
        assert run(line).status == 0
    view = run("view {debate}").out
    assert view.count("→ supports “夜班车") == 1
    assert view.count("→ supports “Run night buses”") == 2
