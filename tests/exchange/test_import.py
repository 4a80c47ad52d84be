import json
from collections import Counter

import pytest

from arena import Arena
from arena.api import to_json
from arena.core.vocabulary import Link
from arena.errors import InvalidInput
from arena.exchange.exporting import FILE_TYPES
from arena.features.hosting import views as hosting
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement
from arena.features.importing.storing import CheckedImport, store_import
from arena.features.importing.unpacking import unpacked
from arena.features.moderation.reports import report, reports
from arena.features.polls.views import Conditions
from arena.scaffold.sqlite import SQLiteConnection
from tests.cli.running import inside, process
from tests.exchange.polis_folder import KEPT, REJECTED, UNVOTED, VOTES, write_polis
from tests.helpers import ballots, contents, every_view, refused, say, vote_for


@pytest.fixture
def polis(tmp_path):
    return write_polis(tmp_path / "buses")


@pytest.fixture
def imported(host, polis):
    return host.import_debate(polis, question="Night buses?").id


def claim_saying(reader, debate, start):
    (card,) = (card for card in reader.whole_debate(debate).claims if card.text.startswith(start))
    return reader.claim(card.id)


def everything(reader, debate):
    return every_view(reader) + "".join(reader.export_debate(debate, each) for each in FILE_TYPES)


def stored(importer, statements, relations=()):
    record, skipped = unpacked(ImportedDebate(None, None, statements, list(relations)), "Why?", "AIF")
    delivery = CheckedImport(record, "AIF", "file.json", "digest", keeps_ids=False)
    return store_import(importer, delivery, "private", True, lambda *_progress: None).debate, skipped


def test_comments_arrive_as_marked_claims_with_closed_polls(host, polis):
    outcome = to_json(host.import_debate(polis))
    assert (outcome["claims"], outcome["relations"], outcome["ballots"], outcome["votes"]) == (
        3,
        0,
        14,
        VOTES,
    )
    assert outcome["visibility"] == "private"
    found = claim_saying(host, outcome["id"], KEPT)
    assert (found.claim.text, found.claim.author, found.claim.imported) == (KEPT, "[imported] 7", "Polis")
    assert (found.source, found.provenance.file) == (None, "buses")
    results = host.results(found.provenance.poll)
    assert (results.closed, results.current.question) == (True, KEPT)
    assert ballots(results.current.count.options) == {"Agree": 8, "Disagree": 3, "Pass": 1}
    assert results.current.count.conditions == Conditions(None, None, None, None)
    assert all("cannot_compute" in reading for reading in to_json(host.observe()).values())


def test_a_comment_without_votes_has_no_count_of_zero(host, imported):
    poll = claim_saying(host, imported, UNVOTED).provenance.poll
    assert "no ballot" in host.results(poll).current.count.cannot_compute
    assert "no ballot" in host.chart(poll).cannot_compute


def test_the_chart_moves_five_voters_at_a_time_to_the_result(host, imported):
    chart = host.chart(claim_saying(host, imported, KEPT).provenance.poll)
    assert ballots(chart.legend) == {"Agree": 8, "Disagree": 3, "Pass": 1}
    assert [sum(point.ballots) for point in chart.points] == [5, 12]
    assert {point.x % 3600 for point in chart.points} == {0}


def test_a_late_ballot_changes_no_imported_result(host, ann, imported):
    poll = claim_saying(host, imported, KEPT).provenance.poll
    before = host.results(poll)
    assert vote_for(ann, poll, "Pass").late
    assert host.results(poll) == before


def test_a_rejected_comment_arrives_concealed_with_its_votes(host, imported):
    found = claim_saying(host, imported, "[concealed")
    assert ballots(host.results(found.provenance.poll).current.count.options)["Disagree"] == 2
    assert [(notice.action, notice.by) for notice in found.around.notices] == [
        ("concealed", "[imported] Polis")
    ]
    assert "swindlers" not in everything(host, imported)
    assert host.search(imported, "swindlers").claims == []
    host.restore(found.claim.id, "It is an opinion.")
    assert host.poll(found.provenance.poll).question == REJECTED
    assert len(host.search(imported, "swindlers").claims) == 1


@pytest.mark.parametrize("how", ["conceal", "erase"])
def test_withholding_a_comment_reaches_its_poll(host, imported, how):
    assert "shift workers" in everything(host, imported)
    getattr(host, how)(claim_saying(host, imported, KEPT).claim.id, "Abuse")
    assert "shift workers" not in everything(host, imported)


def test_an_imported_wording_can_be_erased_by_its_revision(db, host, imported):
    host.erase(claim_saying(host, imported, KEPT).history.heads[0], "Abuse")
    assert b"shift workers" not in db.read_bytes()


def test_people_can_answer_link_and_report_what_was_imported(host, ann, imported):
    claim = claim_saying(host, imported, KEPT).claim.id
    reply = say(ann, imported, "They do not.", reply_to=claim, relation="contradicts")
    ann.link(reply, "related_to", claim_saying(host, imported, UNVOTED).claim.id)
    report(ann, claim, "Spam")
    assert [dispute.id for dispute in host.disputes(imported).disputes] == [claim]
    assert [(each.author, each.imported) for each in reports(host, imported).reports] == [
        ("[imported] 7", "Polis")
    ]
    assert [person.name for person in hosting.attendance(host, imported).people] == ["Ann", "Hana"]
    assert host.observe().self_revision.denominator == 1


def test_the_operator_can_erase_an_imported_name(db, host):
    said = [Statement("1", "First.", author="Zebedee\u202e\n Quux"), Statement("2", "Next.", author="Ann")]
    first, second = stored(host, said)[0], stored(host, said[1:])[0]
    host.erase_person("[imported] Zebedee Quux", "Asked for")
    assert b"Zebedee" not in db.read_bytes()
    with refused(db, InvalidInput, "More than one"):
        host.erase_person("[imported] Ann", "Asked for")
    host.erase_person(claim_saying(host, first, "Next").claim.author_id, "Asked for")
    assert {card.author for card in host.whole_debate(first).claims} == {"[erased person]"}
    assert claim_saying(host, second, "Next").claim.author == "[imported] Ann"


def test_an_item_without_an_author_is_its_own_author_in_fair_order(arena, host):
    said = [Statement(f"k{n}", f"Known {n}", author="Prolific") for n in range(9)]
    debate, _skipped = stored(host, said + [Statement(f"u{n}", f"Unknown {n}") for n in range(3)])
    firsts = Counter(arena.participant(f"R{n}").outline(debate, limit=1).claims[0].author for n in range(200))
    assert 25 < firsts["[imported] Prolific"] < 80
    assert firsts["[imported, author unknown]"] == 200 - firsts["[imported] Prolific"]


def test_what_cannot_be_shown_where_it_stands_is_moved_or_listed(host):
    said = [
        Statement("a", "A", parent="t1"),
        Statement("b", "B", parent="a"),
        Statement("c", "C", parent="t2"),
    ]
    relations = [
        ImportedRelation("t0", "c", Link.CHALLENGED_BY, "b"),
        ImportedRelation("t1", "b", Link.SUPPORTS, "a"),
        ImportedRelation("t2", "a", Link.SUPPORTS, "a"),
        ImportedRelation("t3", "b", Link.CONTRADICTS, "t2"),
    ]
    debate, skipped = stored(host, said, relations)
    whole = host.whole_debate(debate)
    assert (sorted(card.text for card in whole.claims), len(whole.relations)) == (["A", "B", "C"], 2)
    assert skipped == ["2 relations that do not run from a claim to something else."]


def test_importing_again_says_so_and_writes_nothing(db, host, ann, polis, imported):
    before = contents(db)
    for dry_run in (False, True):
        again = host.import_debate(polis, visibility="link", dry_run=dry_run)
        assert (again.id, again.already_imported, again.visibility) == (imported, True, "private")
    assert contents(db) == before
    for other in (ann.import_debate(polis), host.import_debate(polis, again=True)):
        assert (other.already_imported, other.id == imported) == (False, False)


def test_an_import_that_fails_halfway_leaves_nothing(db, host, polis):
    def give_up(stage, done, _total):
        if stage == "storing" and done == 4:
            raise KeyboardInterrupt

    with refused(db, KeyboardInterrupt):
        host.import_debate(polis, progress=give_up)


def test_many_polls_are_read_with_no_more_queries_than_few(tmp_path, monkeypatch):
    def queries(comments):
        folder = tmp_path / str(comments)
        folder.mkdir()
        rows = [f"{n},1,1,0,1,Comment {n}" for n in range(comments)]
        (folder / "comments.csv").write_text(
            "\n".join(["comment-id,author-id,agrees,disagrees,moderated,comment-body", *rows])
        )
        votes = [f"1500000000000,{n},1,1" for n in range(comments)]
        (folder / "votes.csv").write_text("\n".join(["timestamp,comment-id,voter-id,vote", *votes]))
        with Arena(":memory:") as arena, monkeypatch.context() as patch:
            reader, run, asked = arena.participant("Ann"), SQLiteConnection.run, []
            debate = reader.import_debate(folder).id
            patch.setattr(SQLiteConnection, "run", lambda *given: asked.append(given) or run(*given))
            assert len(reader.quantities(debate).public_preference.polls) == comments
            return len(asked)

    assert queries(60) == queries(6)


def test_the_command_prints_the_contract_and_its_progress(db, polis):
    ran = process("import", polis, "--db", db, "--as", "Hana", "--visibility", "link", "--json")
    assert {"claims": 3, "relations": 0, "ballots": 14, "votes": VOTES}.items() <= ran.json.items()
    assert "Storing the debate" in ran.err
    again = inside("import", polis, "--db", db, "--as", "Hana")
    assert (again.status, again.out.strip()) == (0, ran.json["id"])
    assert "already imported" in again.err
    shown = inside("view", ran.json["id"], "--db", db).out
    assert "other conditions are unknown" in shown
    assert "None of these" not in shown
    claims = inside("view", ran.json["id"], "--db", db, "--json").json["claims"]
    assert all("Imported from Polis" in inside("show", claim["id"], "--db", db).out for claim in claims)


def test_a_dry_run_or_a_refusal_creates_no_store(db, polis, tmp_path):
    outcome = inside("import", polis, "--db", db, "--dry-run", "--json").json
    assert (outcome["id"], outcome["dry_run"], outcome["claims"]) == (None, True, 3)
    (tmp_path / "bad.json").write_text(json.dumps({"format": "arena-archive", "version": 9}))
    assert "version 1 only" in inside("import", tmp_path / "bad.json", "--db", db).refusal
    assert "not one of" in inside("import", polis, "--db", db, "--visibility", "public").refusal
    assert not db.exists()


@pytest.mark.parametrize("rows", [0, 6])
def test_a_votes_file_that_was_cut_short_is_mentioned(host, tmp_path, rows):
    folder = write_polis(tmp_path / "polis")
    assert host.import_debate(folder, question="Buses?", dry_run=True).assumed == []
    votes = folder / "votes.csv"
    votes.write_text("\n".join(votes.read_text().splitlines()[: 1 + rows]))
    (note,) = host.import_debate(folder, question="Buses?", agree=1).assumed
    assert f"holds {rows} of the 13 " in note
