import json
from itertools import pairwise

import pytest

from arena import Arena
from arena.errors import InvalidInput, NotAllowed
from tests.exchange.random_debate import RandomDebate
from tests.helpers import ballots, cast, every_view, refused, say, vote_for


@pytest.fixture
def saved(tmp_path):
    def save(archive):
        path = tmp_path / "debate.json"
        path.write_text(archive if isinstance(archive, str) else json.dumps(archive, indent=1), "utf-8")
        return path

    return save


def archive_of(reader, debate):
    return json.loads(reader.export_debate(debate, "archive"))


def as_shown(reader, debate):
    """What a reader makes of a debate and its subtopics, whatever the ids, order and marks of import."""

    def said(text):
        lines = (
            "[withheld]" if line.startswith(("[concealed", "[erased")) else line for line in text.split("\n")
        )
        return sorted(lines)

    def claim(card):
        detail = reader.claim(card.id)
        evidence = detail.evidence and (detail.evidence.status, len(detail.evidence.examinations))
        history = sorted((said(each.text), len(each.parents), each.at) for each in detail.history.revisions)
        flags = (
            card.position,
            card.no_longer_held,
            card.disputed,
            card.on_earlier_wording,
            card.kind_by_machine,
        )
        author = card.author.removeprefix("[imported] ")
        return (
            author,
            history,
            said(detail.source.text),
            card.kind,
            card.filed_as,
            card.depth,
            flags,
            evidence,
        )

    def link(card):
        flags = card.by_machine, card.on_earlier_wording, card.disputed
        return card.kind, card.state, said(card.reason or ""), card.connectives, flags

    def result(each):
        count = each.count
        counted = sorted((said(option.text), option.ballots) for option in getattr(count, "options", []))
        return said(each.question), counted, getattr(count, "conditions", None)

    whole = reader.whole_debate(debate)
    results = [each.results for each in getattr(whole.quantities.public_preference, "polls", [])]
    counts = [
        result(each) for found in results if found.closed for each in (found.current, *found.earlier_wordings)
    ]
    parts = (
        map(claim, whole.claims),
        map(link, whole.relations + whole.overruled_relations),
        (count for count in counts if count[1]),
        ((each.sits_on, len(each.contested_by)) for each in whole.disputes),
        (each.in_words for each in getattr(whole.quantities.argument_support, "positions", [])),
        (as_shown(reader, child.id) for child in whole.heading.subtopics),
    )
    return (
        said(whole.heading.card.question),
        whole.heading.card.closed,
        [sorted(map(repr, part)) for part in parts],
    )


@pytest.mark.parametrize("seed", range(6))
def test_export_import_and_export_again_gives_the_same_content(seed, saved):
    with Arena(":memory:") as here, Arena(":memory:") as there:
        world, importer = RandomDebate(here, seed), there.participant("Imogen")
        first = archive_of(world.host, world.debate)
        copy = importer.import_debate(saved(first)).id
        second = archive_of(importer, copy)

        assert first.pop("imported") == []
        assert second | {"imported": None} == first | {"imported": None}
        assert as_shown(importer, copy) == as_shown(world.host, world.debate)
        assert archive_of(importer, importer.import_debate(saved(second), again=True).id) == second
        assert all("cannot_compute" in vars(reading) for reading in vars(importer.observe()).values())


def test_a_subtopic_can_be_exported_alone(host, ann, bob, debate, saved):
    claim = say(ann, debate, "Night buses are safe.")
    say(bob, debate, "They are not.", reply_to=claim, relation="contradicts")
    child = bob.open_subtopic(claim, reasons_shown=True)
    say(ann, child, "Drivers are trained.")
    whole = host.whole_debate(host.import_debate(saved(archive_of(host, child))).id)
    assert (whole.heading.card.question, whole.heading.card.parent) == ("Night buses are safe", None)
    assert [card.text for card in whole.claims] == ["Drivers are trained"]


def test_an_archive_cannot_speak_for_a_local_person(arena, host, ann, bob, debate, saved):
    evidence = say(ann, debate, "The count was 40.", kind="evidence")
    bob.examine(evidence, "verified")
    copy = bob.import_debate(saved(archive_of(host, debate))).id

    whole = bob.whole_debate(copy)
    (card,) = whole.claims
    assert (card.author, card.imported) == ("[imported] Ann", "Arena")
    assert (whole.heading.card.asked_by, whole.heading.hosts) == ("[imported] Hana", ["Bob"])
    assert [each.by for each in bob.claim(card.id).evidence.examinations] == ["[imported] Bob"]
    assert ann.outline(copy, only=["mine"]).claims == []
    for person in (ann, arena.participant("[imported] Ann")):
        with pytest.raises(NotAllowed):
            person.withdraw(card.id)
    again = archive_of(bob, copy)
    assert {person["id"] for person in again["people"]} <= set(again["imported"][0]["ids"])


def test_concealing_an_imported_claim_reaches_all_that_quotes_it(host, ann, bob, debate, saved):
    claim = say(ann, debate, "Night buses are a menace.", position=True)
    say(bob, debate, "They are not.", reply_to=claim, relation="contradicts")
    bob.open_subtopic(claim, reasons_shown=True)
    host.open_poll(debate, "Which?", [claim, "Neither"])
    with Arena(":memory:") as there:
        importer = there.participant("Imogen")
        copy = importer.import_debate(saved(archive_of(host, debate))).id
        (found,) = importer.search(copy, "menace").claims
        importer.conceal(found.id, "Abuse")
        assert "menace" not in every_view(importer) + importer.export_debate(copy, "archive")


def test_an_open_poll_travels_without_its_ballots(arena, host, debate, saved):
    poll = host.open_poll(debate, "Which?", ["Yes", "No"])
    cast(arena, poll, ["Yes"] * 7)
    vote_for(host, poll, "No")
    archive = archive_of(host, debate)
    assert archive["debates"][0]["polls"][0]["rounds"][0]["result"] is None
    outcome = host.import_debate(saved(archive))
    (copy,) = host.quantities(outcome.id).public_preference.polls
    assert "still open" in copy.results.current.count.cannot_compute
    assert (outcome.ballots, len(outcome.skipped)) == (0, 1)


@pytest.mark.parametrize(("changed", "expected"), [(0, [12]), (1, [12]), (4, [12]), (5, [5, 7]), (8, [12])])
def test_no_set_of_conditions_holds_fewer_than_five_voters(arena, host, debate, changed, expected):
    poll = host.open_poll(debate, "Which?", ["Yes", "No"])
    cast(arena, poll, ["Yes"] * 11)
    say(host, debate, "This makes a new version of the arguments.")
    cast(arena, poll, ["No"], first=11)
    cast(arena, poll, ["No"] * changed)
    host.close_poll(poll)
    (only,) = archive_of(host, debate)["debates"][0]["polls"][0]["rounds"]
    result = only["result"]
    assert sorted(sum(share["ballots"]) for share in result["by_conditions"]) == expected
    assert sorted(result["ballots"]) == sorted(ballots(host.results(poll).current.count.options).values())
    assert (result["argument_versions"], result["voted_before"]) == (2, changed)
    casts = [0, *(moment["cast"] for moment in result["over_time"])]
    assert min(b - a for a, b in pairwise(casts)) >= 5
    assert {moment["at"] % 3600 for moment in result["over_time"]} == {0}


def _claim(archive):
    return next(claim for claim in archive["debates"][0]["claims"] if not claim["reply_to"])


def _reply(archive):
    return next(claim for claim in archive["debates"][0]["claims"] if claim["reply_to"])


DAMAGE = {
    "version 1 only": lambda a: a.update(version=2),
    "There is no field “hosts”": lambda a: a["debates"][0].update(hosts=["Ann"]),
    r"line \d+: c\w+: “position” has the wrong kind": lambda a: _claim(a).update(position=1),
    "“by” is missing": lambda a: _claim(a).pop("by"),
    "“by” does not fit": lambda a: _claim(a).update(by="Ann"),
    "names one thing": lambda a: a["people"].append(a["people"][0]),
    "in a circle": lambda a: _claim(a).update(reply_to=_reply(a)["id"]),
    "“withheld” does not fit": lambda a: _claim(a)["wordings"][0]["words"].update(withheld="erased"),
    "The text is empty": lambda a: _claim(a)["wordings"][0]["words"].update(text="\x1f"),
    "“machine” does not fit": lambda a: a["debates"][0]["relations"][0].update(by=None, machine="Ann says"),
    "“source” does not fit": lambda a: a.update(imported=[{"source": "Ann", "ids": []}]),
    r"(?s)“kind” has.*\n.*“kind” has": lambda a: [each(a).update(kind="fact") for each in (_claim, _reply)],
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_archive_is_refused_with_its_cause(db, host, ann, debate, saved, cause):
    say(host, debate, "Yes.", reply_to=say(ann, debate, "Buses are good."), relation="supports")
    archive = archive_of(host, debate)
    DAMAGE[cause](archive)
    with refused(db, InvalidInput, cause):
        host.import_debate(saved(archive))


@pytest.mark.parametrize(("levels", "is_taken"), [(1_000, True), (1_001, False)])
def test_replies_nest_a_thousand_levels_deep(host, debate, saved, levels, is_taken):
    archive = archive_of(host, debate)
    by = archive["people"][0]["id"]
    archive["debates"][0]["claims"] = [
        {
            "id": f"c{n}",
            "by": by,
            "kind": "claim",
            "reply_to": f"c{n - 1}" if n else None,
            "wordings": [{"id": f"w{n}", "by": by, "words": {"text": f"Reply {n}"}}],
        }
        for n in range(levels)
    ]
    if is_taken:
        copy = host.import_debate(saved(archive)).id
        assert all(
            "Reply 999" in host.export_debate(copy, each) for each in ("archive", "html", "csv", "aif")
        )
    else:
        with pytest.raises(InvalidInput, match="1,000 levels"):
            host.import_debate(saved(archive))


def test_json_that_is_nested_too_deeply_is_refused_as_that(host, saved):
    with pytest.raises(InvalidInput, match="1,000 levels"):
        host.import_debate(saved('{"format": "arena-archive", "people": ' + "[" * 100_000))
