"""One check alone, what is printed, the exemptions, and the odds that N1 rests on."""

import re

import pytest

from arena.audit.checks import CHECKS
from arena.audit.exemptions import EXEMPTIONS
from arena.audit.probes.odds import surprise
from arena.audit.recorded.words import Sources
from arena.audit.target import PACKAGE, Target
from arena.audit.transcript import NOT_BY_LOT, unordered
from tests.cli.running import inside


def test_one_check_runs_alone(db):
    report = inside("audit", "b7", "--seed", 5, "--db", db, "--json").json
    assert [(check["id"], check["result"]) for check in report["checks"]] == [("B7", "holds")]
    assert report["seed"] == 5
    assert not db.exists()


def test_the_text_gives_promise_count_canaries_exemptions_and_scope():
    ran = inside("audit", "B6")
    assert ran.status == 0
    text = " ".join(ran.out.split())
    assert re.search(r"examined source files: [1-9]", text)
    for said in (
        "B6 holds",
        "No observation is compared with a number.",
        "canary caught a threshold on the left",
        "exempt arena/secretary/",
        "No running web app was examined.",
        "Canaries caught: 2 of 2.",
    ):
        assert said in text


def test_the_text_in_chinese():
    assert "B7  成立" in inside("audit", "B7", "--lang", "zh").out


def test_an_unknown_check_is_refused_without_looking_violated():
    ran = inside("audit", "B14")
    assert "B14" in ran.refusal
    assert ran.status == 2


def test_the_exemptions_are_these():
    pinned = {id_: [(each.where, *each.only) for each in listed] for id_, listed in EXEMPTIONS.items()}
    by_a_number = "something is ordered or picked by a number"
    reads_voters, erases = "code reads who cast which ballot", "a statement erases a text or a name"
    in_files = [
        ("arena/exchange/tables/layout.py", by_a_number),
        ("arena/exchange/archive/checking.py:_result", "a quantity is compared to reach a verdict"),
        ("arena/features/importing/unpacking.py:_moments",),
        ("arena/features/hosting/views.py:in_order", by_a_number),
        ("arena/features/people/views.py:who_posted_what", by_a_number),
    ]
    own_fields = "cannot_compute, hidden, in_words, note, notes, cannot_see, assumed, skipped"
    marks = "[erased by the operator], [concealed by a host], [erased person]"
    placeholders = (f"{marks}, None of these, [no name yet]",)
    imported = ("Agree; Disagree; Pass; Not sure; [imported, author unknown]; [imported] {name}",)
    unnamed = "something is merged, nested or published by no named person"
    a_default = "a kind of claim is used as a default"
    divides = ("arena/features/reactions/divided.py:_is_divided",)
    may_show = [
        ("has replies, disputed, has evidence; a link to the replies; checked or not",),
        (
            "Argument Support; its time, and where its words stand in their post;"
            " whether its words fit a question; the rest of a list that is cut",
        ),
    ]
    excerpts = ("<q>, <title>, map, brief",)
    # These end with the surfaces that surfaces.toml names, which the next test pins.
    for id_ in ("N13", "W12"):
        del pinned[id_][-len(NOT_BY_LOT) :]
    assert pinned == {
        "B2": [
            ("arena/secretary/", "a weight, score, rank or truth value", by_a_number),
            ("seconds_to_confirm",),
            ("arena/exchange/foreign_figures.py", "a weight, score, rank or truth value"),
            ("arena/features/hosting/pasted_names.py", "a weight, score, rank or truth value"),
            divides,
            *in_files,
        ],
        "B3": [
            (
                "arena/audit/probes/minimal_pairs.py",
                unnamed,
            )
        ],
        "B4": [
            ("arena/secretary/grouping/", "clustering or consensus"),
            ("arena/features/polls/replay.py:__init__", reads_voters),
            ("arena/features/polls/voting.py:has_a_full_step", reads_voters),
        ],
        "B5": [("arena/secretary/", by_a_number), divides, *in_files],
        "B6": [
            ("arena/secretary/", "a share is compared with a threshold"),
            ("arena/audit/probes/readings.py:expect_each_to_rise",),
            ("arena/audit/browser/colours.py", "a share is compared with a threshold"),
        ],
        "B10": [("arena/audit/recorded/stored.py:_attempts",)],
        "B11": [
            ("scratch, terms, derived, checkpoints",),
            ("arena/scaffold/writer.py:erase_text", erases),
            ("arena/scaffold/writer.py:erase_name", erases),
            ("arena/audit/recorded/stored.py:_attempts",),
        ],
        "B12": [
            ("arena/secretary/kinds.py", a_default),
            ("arena/features/importing/imported_debate.py", a_default),
        ],
        "N1": [("revisions, ancestors, notices, written",), ("None of these",), ("scale",)],
        "N2": [("divided",)],
        "N4": [
            (own_fields,),
            placeholders,
            imported,
        ],
        "N8": [
            ("arena/secretary/comparing/runtime.py", "the secretary can reach something other than its text")
        ],
        "W1": [
            ("revisions, ancestors, notices, written, <ol>",),
            (".sides",),
            ("None of these",),
            ("scale",),
        ],
        "W4": [
            (f"{own_fields}, reasons_to_nest, why_empty",),
            placeholders,
            imported,
            ("Arena, API, UTC, English, 中文",),
        ],
        "W8": [("seconds_to_confirm",), ("/import",)],
        **dict.fromkeys(("N11", "W11", "R4"), may_show),
        **{id_: [*may_show, excerpts] for id_ in ("N13", "W12")},
        "R2": [excerpts],
        "R3": [*may_show, ("hue",)],
    }


def test_the_lists_that_no_lot_orders_are_these():
    named = {
        why: " ".join(name.removeprefix("/api/v1/") for name in NOT_BY_LOT[why]) for why in ("history", "own")
    }
    assert named == {
        "history": "feed log diff /d/*/live /d/*/log /d/*/wordings feed notices diff",
        "own": "drafts sealed operators policy samples /account /account/data /account/written /operator"
        " /operator/texts/* /samples.jsonl /d/*/host /d/*/invitations /g/*/invitations /people/*/posts.csv"
        " /export_posts my_data account groups invitations attendance reports operators policy drafts"
        " sealed_posts author_samples export_posts outbox",
    }


def test_a_surface_must_name_its_order_check_and_be_read_by_it():
    unseen = unordered("N13", ["outline", "disputes", "league", "feed"], {"outline"})
    assert [each.detail for each in unseen] == ["disputes", "league"]


def test_no_function_keeps_an_exemption_that_it_does_not_need(tmp_path):
    product = Target(PACKAGE, tmp_path, 1)
    for check in CHECKS:
        for exemption in EXEMPTIONS.get(check.id, ()):
            if ".py" in exemption.where:
                parts = (part for part in check.parts if not part.probe)
                assert any(exemption.covers(f) for p in parts for f in p.examine(product).findings), exemption


def test_a_box_may_cut_arenas_own_phrase_short_but_hide_no_other_words(tmp_path):
    is_cut = Sources(Target(PACKAGE, tmp_path, 1), [], []).is_cut_in_a_phrase
    assert is_cut("§6 · 按旧措辞：反驳 §4 · 按旧措辞：反…")
    assert is_cut("§6 · old wor…")
    assert not any(map(is_cut, ["§6 · old wor", "§6 · triumphant · old wor…", "§6 · triumph…"]))


@pytest.mark.parametrize(
    ("hits", "draws", "one_in", "chance"),
    [(0, 10, 2, 1 / 1024), (9, 10, 2, 11 / 1024), (3, 3, 3, 1 / 27), (0, 3, 3, 8 / 27), (1, 2, 2, 3 / 4)],
)
def test_the_odds_are_the_binomial_tail(hits, draws, one_in, chance):
    assert surprise(hits, draws, one_in) == pytest.approx(chance)
