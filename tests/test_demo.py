"""The demo shows every kind of object, says that it is invented, and favours no side."""

import re
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

from arena import Arena, InvalidInput, Participant, to_json
from arena.core.vocabulary import Kind
from arena.demo import Demo, build_demo, english
from arena.features.posting.layout import Layout

INVENTED = {"en": "invented", "zh": "虚构"}


@dataclass
class Built:
    language: str
    path: Path
    demo: Demo
    reader: Participant
    view: dict

    def claims(self, **having):
        return [claim for claim in self.view["claims"] if having.items() <= claim.items()]


@pytest.fixture(scope="module", params=INVENTED)
def built(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "arena.db"
    with Arena(path) as arena:
        demo, reader = build_demo(arena, request.param), arena.participant("Reader")
        yield Built(request.param, path, demo, reader, to_json(reader.whole_debate(demo.id)))


def test_it_says_that_it_and_everyone_in_it_is_invented(built):
    with closing(sqlite3.connect(built.path)) as connection:
        names = [name for (name,) in connection.execute("SELECT name FROM agents")]
    assert len(names) == 36
    assert all(INVENTED[built.language] in text for text in [built.view["briefing"], *names])


def test_it_is_written_in_the_language_asked_for(built):
    texts = [built.view["question"], *(c["text"] for c in built.claims() if not c["wordings"][0]["withheld"])]
    assert {bool(re.search("[一-鿿]", text)) for text in texts} == {built.language == "zh"}


def test_it_has_every_kind_and_state_of_claim(built):
    assert {claim["kind"] for claim in built.claims()} == set(Kind)
    assert len({claim["utterance"] for claim in built.claims()}) == 66
    assert len(built.claims(no_longer_held=True)) == 1
    assert len(built.claims(filed_as=["unrelated"])) == 1
    assert [c["kind"] for c in built.claims() if "unanswered_question" in c["hints"]] == ["question"]
    assert [c["wordings"][0]["withheld"] for c in built.claims()].count("concealed") == 1


def test_the_secretary_s_links_are_kept_challenged_and_rejected(built):
    links = [relation for relation in built.view["relations"] if relation["by_machine"]]
    assert {link["kind"] for link in links} == {"explains", "qualifies"}
    assert [link["kind"] for link in links if link["disputed"]] == ["explains"]
    assert [(link["by_machine"], link["state"]) for link in built.view["overruled_relations"]] == [
        (True, "rejected")
    ]


def test_its_evidence_is_described_and_in_every_state(built):
    evidence = [built.reader.claim(claim["id"]).evidence for claim in built.claims(kind="evidence")]
    statuses = sorted(each.status for each in evidence)
    assert statuses == ["not_yet_examined", "people_differ", "unresolved", "verified"]
    assert all(each.descriptions["source"] for each in evidence)


def test_a_claim_has_branches_a_merge_and_a_proposal(built):
    histories = [built.reader.history(claim["id"]) for claim in built.claims()]
    (history,) = [history for history in histories if len(history.revisions) > 1]
    assert [len(revision.parents) for revision in history.revisions] == [0, 1, 1, 2]
    assert len(history.proposals) == 1


def test_every_observation_has_something_to_count(built):
    observed = to_json(built.reader.observe())
    assert [key for key, reading in observed.items() if not reading.get("numerator")] == [
        "left_without_typing",
        # The demo's own themes are the host's.
        "refiled",
    ]


def test_the_child_has_its_own_claims_and_an_open_poll(built):
    child = to_json(built.reader.whole_debate(built.demo.child))
    assert child["parent"] == built.demo.id
    assert [claim["position"] for claim in child["claims"]] == [True, True]
    assert [each["poll"]["closed"] for each in child["public_preference"]["polls"]] == [False]


def test_the_closed_poll_has_a_changed_and_a_late_ballot(built):
    results = to_json(built.reader.results(built.demo.poll))
    with closing(sqlite3.connect(built.path)) as connection:
        pages = [page for (page,) in connection.execute("SELECT page FROM entries WHERE book LIKE 'p%'")]
    assert (results["closed"], results["voters"], results["conditions"]["voted_before"]) == (True, 10, 1)
    assert (len(pages), pages.count("late")) == (12, 1)


def test_no_side_looks_right(built):
    options = to_json(built.reader.results(built.demo.poll))["options"]
    support = built.view["argument_support"]["positions"]
    assert [option["ballots"] for option in options] == [3, 3, 3, 1]
    side_of = {claim["author"]: claim["side"] for claim in built.claims(position=True)}
    authors = {claim["id"]: claim["author"] for claim in built.claims()}
    authors |= {relation["id"]: authors.get(relation["from"]) for relation in built.view["relations"]}
    divided = built.reader.outline(built.demo.id, only=["divided"]).claims
    for ids, each in (
        ([answer["id"] for answer in support], 8),
        ([answer["id"] for answer in support if answer["with_material"]], 1),
        ([dispute["id"] for dispute in built.view["disputes"]], 5),
        ([claim.id for claim in divided], 1),
    ):
        assert list(Counter(side_of[authors[id_]] for id_ in ids).values()) == [each] * 3
    for claim in built.claims(kind="evidence", kind_by_machine=False):
        assert (built.reader.claim(claim["id"]).evidence.status == "verified") != (claim["author"] in side_of)


def test_it_can_be_built_twice_in_one_store(arena, ann):
    first, second = build_demo(arena, "en"), build_demo(arena, "en")
    assert len(ann.debates().debates) == 4
    texts = [sorted(claim.text for claim in ann.whole_debate(demo.id).claims) for demo in (first, second)]
    assert texts[0] == texts[1]


def test_a_secretary_that_cuts_more_finely_does_no_harm(arena, ann, monkeypatch):
    ground, split = english.SCRIPT.sides[0].ground, Layout.split
    monkeypatch.setattr(
        Layout,
        "split",
        lambda text: split(text).cut(text, text.index("hurry")) if text == ground else split(text),
    )
    claims = ann.whole_debate(build_demo(arena, "en").id).claims
    assert ground.rstrip(".") in [claim.text for claim in claims if claim.kind == "mechanism"]


def test_an_unknown_language_is_refused_before_anything_is_written(arena, ann):
    with pytest.raises(InvalidInput, match="fr"):
        build_demo(arena, "fr")
    assert ann.debates().debates == []
