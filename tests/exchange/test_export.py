import csv
import io
import re
import subprocess
from collections import Counter
from html.parser import HTMLParser

import pytest

from arena import Arena
from arena.cli.commands import COMMANDS
from arena.core.provenance import SOURCES
from arena.exchange.exporting import FILE_TYPES
from arena.exchange.reading import FORMATS
from arena.exchange.report import parts
from tests.cli.running import ARENA, environment, inside
from tests.exchange.polis_folder import KEPT, UNVOTED, write_polis
from tests.exchange.random_debate import RandomDebate
from tests.helpers import accept, cast, head, reword, say, vote_for

every_format = pytest.mark.parametrize("format_", FILE_TYPES)


def rows_of(reader, debate, kind):
    text = reader.export_debate(debate, "csv")
    assert text.startswith("\ufeff")
    return [row for row in csv.DictReader(io.StringIO(text[1:], newline="")) if row["row"] == kind]


def whole(person, debate, text, **how):
    """A claim with exactly these words, however the secretary would have cut them."""
    claim = say(person, debate, "Words", **how)
    reword(person, claim, text)
    return claim


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_commands_offer_every_format():
    offered = [argument.values for name in ("import", "export") for argument in COMMANDS[name].arguments]
    assert FORMATS in offered
    assert tuple(FILE_TYPES) in offered
    assert set(SOURCES) == set(FORMATS)


@every_format
def test_no_export_holds_what_is_withheld(host, ann, bob, debate, format_):
    say(ann, debate, "This stays in sight.")
    ann.submit(debate, "Secretdraft is not confirmed.")
    post = accept(ann, ann.submit(debate, "Fares rose because secretcause happened.", position=True))
    (cause,) = (claim.id for claim in post.claims if "secret" in claim.text)
    erased = say(bob, debate, "Secreterased is a fact.", position=True, kind="evidence")
    bob.describe(erased, {"source": "Secretsource"})
    ann.propose(erased, "Secretproposal", base=head(ann, erased))
    say(ann, debate, "No.", reply_to=erased, relation="contradicts")
    ann.open_subtopic(erased, reasons_shown=True)
    host.close_poll(host.open_poll(debate, "Which?", [erased, "Neither"]))
    host.conceal(cause, "Abuse")
    host.erase(erased, "Abuse")
    text = host.export_debate(debate, format_)
    assert "This stays in sight" in text
    assert not re.search("secret(?!ary)", text, re.IGNORECASE)
    assert debate not in text


@every_format
def test_an_open_polls_ballots_change_no_export(arena, host, debate, format_):
    say(host, debate, "Buses are good.")
    poll = host.open_poll(debate, "Which?", ["Yes", "No"])
    before = host.export_debate(debate, format_)
    vote_for(host, poll, "Yes")
    cast(arena, poll, ["No"] * 6)
    assert host.export_debate(debate, format_) == before
    host.close_poll(poll)
    assert "Voter" not in host.export_debate(debate, format_).replace("Voters chose", "")


@every_format
def test_everyone_gets_the_same_file_every_time(format_):
    with Arena(":memory:") as arena:
        world = RandomDebate(arena, 7, steps=25)
        files = {
            arena.participant(name).export_debate(world.debate, format_) for name in ("Ann", "Bob", "Zed")
        }
    assert len(files) == 1


def test_each_author_has_the_same_chance_to_come_first():
    firsts = {format_: Counter() for format_ in FILE_TYPES}
    with Arena(":memory:") as arena:
        ann, bob = arena.participant("Ann"), arena.participant("Bob")
        for _debate in range(60):
            debate = ann.ask("Why?")
            for person, text in [(ann, "Manywords")] * 7 + [(bob, "Fewwords")]:
                say(person, debate, text)
            for format_, seen in firsts.items():
                seen[re.search("Manywords|Fewwords", ann.export_debate(debate, format_))[0]] += 1
    assert {format_: seen for format_, seen in firsts.items() if not 14 <= seen["Fewwords"] <= 46} == {}


# A spreadsheet that is set to another separator starts a cell after each of these marks.
IN_PARTS = {" \t=1": " \t'=1", "\r\n=1": "'\r\n'=1", "Fine;=1+1": "Fine;'=1+1"}


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\u200b=1", "＝1", "\tx", *IN_PARTS])
def test_no_cell_becomes_a_formula(arena, host, text):
    safe = IN_PARTS.get(text, f"'{text}")
    debate = host.ask(text)
    whole(arena.participant("=cmd"), debate, text)
    host.close_poll(host.open_poll(debate, text, [text, "Other"]))
    (claim,) = rows_of(host, debate, "claim")
    assert (claim["text"], claim["debate"], claim["author"]) == (safe, safe, "'=cmd")
    assert (safe, safe) in [(row["poll"], row["option"]) for row in rows_of(host, debate, "option")]


def test_a_changed_vote_counts_once_and_no_count_is_not_zero(arena, host, debate):
    closed, still_open = (host.open_poll(debate, name, ["Yes", "No"]) for name in ("Closed?", "Open?"))
    for poll in (closed, still_open):
        cast(arena, poll, ["Yes", "Yes", "No"])
        cast(arena, poll, ["No"])
    host.close_poll(closed)
    assert {(row["poll"], row["option"]): row["ballots"] for row in rows_of(host, debate, "option")} == {
        ("Closed?", "Yes"): "1",
        ("Closed?", "No"): "2",
        ("Closed?", "None of these"): "0",
        **{("Open?", option): "" for option in ("Yes", "No", "None of these")},
    }


@pytest.mark.parametrize("format_", ["csv", "argdown", "aif"])
@pytest.mark.parametrize("seed", range(3))
def test_the_readable_claims_survive_a_trip_through_another_format(tmp_path, format_, seed):
    with Arena(":memory:") as arena:
        world, path = RandomDebate(arena, seed, steps=25), tmp_path / "file"
        path.write_bytes(world.host.export_debate(world.debate, format_).encode())
        copy = world.host.whole_debate(world.host.import_debate(path).id)
        first = world.host.whole_debate(world.debate)
    said = {wording.text for card in first.claims for wording in card.wordings if not wording.withheld}
    arrived = {card.text.removeprefix("'").replace("\r\n", "\n") for card in copy.claims}
    assert {text.replace("\r\n", "\n") for text in said} <= arrived
    assert {card.author.count("[imported") for card in copy.claims} == {1}


@pytest.mark.parametrize("format_", ["argdown", "aif"])
@pytest.mark.parametrize(("language", "as_released"), [("en", False), ("en", True), ("zh", True)])
def test_what_was_taken_back_stays_so(tmp_path, format_, language, as_released):
    with Arena(":memory:") as arena:
        ann, path = arena.participant("Ann"), tmp_path / "file"
        debate = ann.ask("Why?")
        say(ann, debate, "Held")
        ann.withdraw(say(ann, debate, "Gone", position=True))
        text = arena.participant("Ann", language=language).export_debate(debate, format_)
        path.write_text(re.sub(r',\s+"no_longer_held": true', "", text) if as_released else text, "utf-8")
        outcome = ann.import_debate(path)
        claims = ann.whole_debate(outcome.id).claims
    assert {card.text: card.no_longer_held for card in claims} == {"Held": False, "Gone": True}
    assert any("took back" in line for line in outcome.skipped)


def test_output_saves_the_same_bytes_and_spares_the_store(db, host, debate, tmp_path, monkeypatch):
    def export(output):
        return inside("export", debate, "--format", "csv", "--db", db, "--output", output)

    whole(host, debate, "夜班车\r\n🙂")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert export("~/out.csv")[:2] == (0, "")
    assert (tmp_path / "out.csv").read_bytes() == host.export_debate(debate, "csv").encode()
    assert "cannot be written" in export("~/no such folder/").refusal
    assert all("the store itself" in export(path).refusal for path in (db, f"{db}-wal"))


def test_support_is_not_carried_over_to_a_new_wording(host, ann, bob, debate, tmp_path):
    claim = whole(ann, debate, "Some buses are late")
    say(bob, debate, "Mine was", reply_to=claim, relation="supports")
    reword(ann, claim, "All buses are late")
    (tmp_path / "file").write_text(host.export_debate(debate, "aif"), "utf-8")
    copy = host.whole_debate(host.import_debate(tmp_path / "file").id)
    texts = {card.id: card.text for card in copy.claims}
    assert [(texts[link.from_], texts[link.to]) for link in copy.relations] == [
        ("Mine was", "Some buses are late")
    ]
    assert "All buses are late" in texts.values()


@pytest.mark.parametrize("seed", range(3))
def test_the_report_is_self_contained_and_draws_every_claim_alike(seed):
    with Arena(":memory:") as arena:
        world = RandomDebate(arena, seed, steps=40)
        html = world.host.export_debate(world.debate, "html")
    page = Page(html)
    assert not {"script", "img", "link", "iframe"} & {tag for tag, _attributes in page.tags}
    assert "<b>is</b>" in page.text
    assert not re.search("[\x1b\u202e]", html)
    anchors = {f"#{attributes['id']}" for _tag, attributes in page.tags if "id" in attributes}
    assert {attributes["href"] for _tag, attributes in page.tags if "href" in attributes} <= anchors
    boxes = [(attributes["width"], attributes["height"]) for tag, attributes in page.tags if tag == "rect"]
    left_out = sum(map(int, re.findall(r"(\d+) points? \w+ left out", html)))
    assert len(set(boxes)) == 1
    assert len(boxes) + left_out == len(world.claims)
    for article in html.split("<article")[1:]:
        places = re.findall(r'<svg x="(\d+)" y="(\d+)"', article)
        assert len(places) == len(set(places))
    for heading in ("What people prefer", "Which answers have evidence", "Where people disagree"):
        assert html.count(f"<h3>{heading}</h3>") == len(world.debates)


def test_the_votes_on_imported_comments_are_one_table(host, tmp_path):
    debate = host.import_debate(write_polis(tmp_path / "polis")).id
    html = host.export_debate(debate, "html")
    (table,) = re.findall("<table.*?</table>", html)
    (_words, *answers), *rows = (
        re.findall("<t[hd][^>]*>(.*?)</t[hd]>", row) for row in table.split("<tr")[1:]
    )
    counted = {Page(words).text: dict(zip(answers, cells, strict=False)) for words, *cells in rows}
    assert counted[KEPT] == {"Agree": "8", "Disagree": "3", "Not sure": "1"}
    assert UNVOTED not in counted
    assert "[concealed" not in html
    assert "1 point is left out" in html


def test_an_empty_debates_report_has_no_zero(host, debate):
    text = Page(host.export_debate(debate, "html").partition("</head>")[2]).text
    assert "Nothing has been posted yet" in text
    assert "0" not in text


@every_format
def test_the_command_writes_the_same_bytes_in_any_locale(db, host, debate, format_):
    whole(host, debate, "夜班车\r\n🙂")
    words = [*ARENA, "export", debate, "--format", format_, "--db", str(db)]
    ran = subprocess.run(
        words, capture_output=True, env=environment({"PYTHONIOENCODING": "ascii"}), check=True
    )
    assert ran.stdout == host.export_debate(debate, format_).encode()


def test_an_export_is_harmless_on_a_terminal(db, host, debate, monkeypatch):
    whole(host, debate, "Red \x1b[31m")
    assert "\x1b" in inside("export", debate, "--format", "csv", "--db", db).out
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(io, "StringIO", type("Terminal", (io.StringIO,), {"isatty": lambda _self: True}))
    shown = inside("export", debate, "--format", "csv", "--db", db).out
    assert "Red \\x1b[31m" in shown
    assert "\x1b" not in shown


def test_the_report_labels_every_kind_but_a_plain_claim(host, debate):
    say(host, debate, "Buses are slow.", kind="claim")
    say(host, debate, "Nobody walks at night.", kind="assumption")
    report = host.export_debate(debate, "html")
    assert re.search(r"\bAssumption\b", report)
    assert not re.search(r"\bClaim\b(?! \d)", report)


def test_the_report_lays_out_a_post_once_however_many_pieces_it_has(monkeypatch, ann, debate):
    claims = accept(ann, ann.submit(debate, "Buses are late. Trams are slow. Taxis are dear.")).claims
    laid_out, text_of = [], parts.text_of
    monkeypatch.setattr(parts, "text_of", lambda post, marked: laid_out.append(post) or text_of(post, marked))
    text = Page(ann.export_debate(debate, "html")).text
    assert (len(claims), len(laid_out), text.count("The whole post, then its points:")) == (3, 1, 1)
