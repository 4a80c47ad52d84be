"""How the audit gets from what it saw to a result, with small checks whose findings the test chooses."""

import pytest

from arena.audit import run
from arena.audit.canaries import CANARIES, Canary
from arena.audit.checks import Check, Part
from arena.audit.exemptions import Exemption
from arena.audit.findings import CannotTell, Examination, Finding, answer_of, examination_in
from arena.audit.recorded import export_contents
from arena.audit.report import EXIT_CODES, conclude, overall, unexempt

CHECK = Check("B7", "A promise.", ())
CANARY = Canary("B7", "planted", "arena/core/planted.py", "FAULT")


def clean():
    return Examination({"files": 1})


def by_reading(target):
    files = target.files(".py")
    faulty = [name for name, path in files.items() if "FAULT" in path.read_text(encoding="utf-8")]
    return Examination({"files": len(files)}, [Finding("a fault", "", name, 1) for name in faulty])


@pytest.fixture
def audit(tmp_path, monkeypatch):
    """Runs the audit on a package of one file. It has no probes, so the product cannot be run."""
    (tmp_path / "small/core").mkdir(parents=True)
    (tmp_path / "small/core/real.py").write_text("", encoding="utf-8")

    def audited(*parts, canaries=(CANARY,), others=(), seed=1, **how):
        monkeypatch.setattr(run, "CHECKS", (CHECK._replace(parts=parts), *others))
        monkeypatch.setattr(run, "CANARIES", canaries)
        return run.run_audit(seed=seed, package=tmp_path / "small", **how)

    return audited


def test_holding_gives_what_was_examined_by_every_part(audit):
    told = []
    report = audit(
        Part(by_reading), Part(lambda _: Examination({"files": 2, "rows": 4})), on_result=told.append
    )
    (check,) = report.checks
    assert (report.result, check.result, check.canary_caught) == ("holds", "holds", True)
    assert (check.examined, check.examined_things) == (7, {"files": 3, "rows": 4})
    assert told == report.checks


def raising(failure):
    def examine(_target):
        raise failure

    return examine


@pytest.mark.parametrize(
    "examine",
    [
        raising(KeyError("broken")),
        raising(CannotTell("out of sight")),
        lambda _: Examination(),
        lambda _: Examination({"rows": 0}),
        lambda _: Examination({"rows": 1}, blind_spots=[Finding("out of sight", "")]),
    ],
    ids=["crashed", "gave up", "examined nothing", "examined zero", "has a blind spot"],
)
def test_one_blind_part_is_enough_for_cannot_tell(audit, examine):
    report = audit(Part(examine), Part(by_reading))
    assert (report.result, report.checks[0].canary_caught) == ("cannot_tell", True)
    assert len(report.checks[0].why) == 1


def test_a_product_whose_surfaces_cannot_be_listed_does_not_hold(audit):
    report = audit(Part(by_reading), Part(lambda _: clean(), "order"))
    assert (report.result, report.checks[0].canary_caught) == ("cannot_tell", True)


def test_an_unknown_surface_blinds_a_check_that_only_partly_runs_the_product(audit, monkeypatch):
    monkeypatch.setattr(run, "unknown_surfaces", lambda _: [Finding("unknown", "arena league")])
    (check,) = audit(Part(by_reading), Part(lambda _: clean(), "order")).checks
    assert (check.result, [place.detail for place in check.why]) == ("cannot_tell", ["arena league"])
    assert audit(Part(by_reading)).result == "holds"


def test_one_missed_canary_among_caught_ones_is_enough_for_cannot_tell(audit):
    harmless = Canary("B7", "harmless", "arena/core/other.py", "pass")
    (check,) = audit(Part(by_reading), canaries=(CANARY, harmless)).checks
    assert (check.result, check.canary_caught) == ("cannot_tell", False)
    assert [(each.name, each.caught) for each in check.canaries] == [("planted", True), ("harmless", False)]


def test_a_check_cannot_borrow_the_canary_of_another(audit):
    report = audit(Part(by_reading), others=[Check("B1", "Another.", (Part(by_reading),))])
    assert [check.result for check in report.checks] == ["holds", "cannot_tell"]
    assert report.result == "cannot_tell"


def test_the_chosen_checks_are_run_and_each_result_is_told_as_it_comes(audit):
    told, others = [], [Check(id_, "Another.", (Part(by_reading),)) for id_ in ("B1", "B2")]
    audit(Part(by_reading), others=others, ids=["B7", "B2"], on_result=told.append)
    assert [(check.id, check.result) for check in told] == [("B7", "holds"), ("B2", "cannot_tell")]


@pytest.mark.parametrize(("file", "caught"), [("arena/core/real.py", True), ("arena/core/gone.py", False)])
def test_a_canary_for_a_probe_is_caught_only_if_it_could_be_planted(audit, file, caught):
    canary = Canary("B7", "in behaviour", file, "FAULT", probe="order", sign="a fault")
    assert audit(Part(by_reading, "order"), canaries=(canary,)).checks[0].canary_caught == caught


def test_a_canary_for_a_probe_is_not_caught_by_reading_the_code(audit):
    canary = Canary("B7", "in behaviour", "arena/core/real.py", "FAULT", probe="order", sign="a fault")
    assert not audit(Part(by_reading), canaries=(canary,)).checks[0].canary_caught


def test_a_canary_for_a_probe_is_caught_only_by_its_own_sign():
    canary = CANARY._replace(probe="order", sign="oldest first")
    assert canary.is_shown_by(Finding("unfair", "oldest first"))
    assert not canary.is_shown_by(Finding("unfair", "longest first", canary.file))


def test_a_canary_in_behaviour_has_a_copy_to_itself():
    copies = [canary.copy for canary in CANARIES]
    shared = ("", "tour", "responses", "crowd", "minimal_pairs")
    alone = [canary for canary in CANARIES if canary.probe not in shared and canary.check[0] == "N"]
    assert {copies.count(canary.copy) for canary in alone} == {1}


def test_a_run_takes_the_given_seed_or_else_a_new_one(audit):
    assert audit(Part(by_reading), seed=7).seed == 7
    seeds = {audit(Part(by_reading), seed=None).seed for _run in range(4)}
    assert len(seeds) > 1


def test_nothing_examined_is_not_reported_as_zero():
    assert conclude(CHECK, Examination({"rows": 0}), []).examined is None


@pytest.mark.parametrize(
    ("results", "expected", "code"),
    [
        (["holds", "holds"], "holds", 0),
        (["holds", "cannot_tell"], "cannot_tell", 2),
        (["holds", "violated", "cannot_tell"], "violated", 1),
        ([], "cannot_tell", 2),
    ],
)
def test_the_whole_holds_only_if_every_check_does(results, expected, code):
    seen = {
        "holds": clean(),
        "violated": Examination({"files": 1}, [Finding("a fault", "")]),
        "cannot_tell": Examination({"files": 1}, [], [Finding("out of sight", "")]),
    }
    assert overall([conclude(CHECK, seen[result], [(CANARY, True)]) for result in results]) == expected
    assert EXIT_CODES[expected] == code


def test_a_violation_says_where():
    check = CHECK._replace(kept_in=("core/kept.py",))
    in_code = [Finding("a fault", "x", "arena/a.py", line) for line in (3, 9)]
    in_behaviour = [Finding("a fault", command) for command in ("arena view", "arena show")]

    def concluded(findings, *suspects):
        return conclude(check, Examination({"files": 1}, findings), [(CANARY, True)], suspects)

    both = concluded(in_code + in_behaviour)
    assert both.files == ["arena/a.py"]
    assert [(place.file, place.line) for place in both.violations] == [
        ("arena/a.py", 3),
        ("arena/a.py", 9),
        (None, None),
        (None, None),
    ]
    assert concluded(in_behaviour).files == ["arena/core/kept.py"]
    assert concluded(in_behaviour, "arena/ran.py").files == ["arena/ran.py"]
    assert concluded([]).files == []


def test_a_violation_in_behaviour_names_the_suspects(audit, monkeypatch):
    monkeypatch.setattr(run, "suspects", lambda _check, _product, found: [each.detail for _, each in found])
    part = Part(lambda _: Examination({"views": 1}, [Finding("a fault", "arena/ran.py")]))
    (check,) = audit(part).checks
    assert (check.result, check.files) == ("violated", ["arena/ran.py"])


def test_each_expectation_is_counted_once_and_each_unmet_one_is_a_finding():
    seen = Examination()
    seen.expect("views", True, "a fault", "fine")
    seen.expect("views", False, "a fault", "wrong")
    assert (seen.examined, seen.findings) == ({"views": 2}, [Finding("a fault", "wrong")])


@pytest.mark.parametrize(
    ("where", "covered"),
    [
        ("arena/features/", True),
        ("arena/features/polls/counting.py", True),
        ("arena/features/polls/counting.py:moments", True),
        ("arena/secretary/", False),
        ("arena/features/polls/count", False),
        ("arena/features/polls/views.py", False),
        ("arena/features/polls/counting.py:exact_tally", False),
        ("arena/features/polls/views.py:moments", False),
    ],
)
def test_an_exemption_covers_only_its_place_and_its_kinds(where, covered):
    finding = Finding("a fault", "", "arena/features/polls/counting.py", 1, "moments")
    assert Exemption(where, "").covers(finding) == covered
    assert Exemption(where, "", ("a fault",)).covers(finding) == covered
    assert not Exemption(where, "", ("another fault",)).covers(finding)


def test_one_exemption_is_enough_and_serves_only_its_own_check():
    finding = Finding("a share is compared with a threshold", "", "arena/secretary/splitting/links.py", 1)
    assert unexempt(CHECK._replace(id="B6"), [finding]) == []
    assert unexempt(CHECK, [finding]) == [finding]


def test_every_finding_is_reported():
    findings = [Finding("a fault", str(number)) for number in range(50)]
    assert len(conclude(CHECK, Examination({"rows": 1}, findings), [(CANARY, True)]).violations) == 50


def test_what_a_probe_found_before_it_broke_still_stands():
    def probe():
        seen = Examination()
        seen.expect("views", False, "a fault", "the first")
        raise KeyError("broken")

    seen = examination_in(answer_of(probe))
    assert [found.detail for found in seen.findings] == ["the first"]
    assert "broken" in seen.blind_spots[0].detail


def test_a_score_is_seen_in_an_export_even_if_a_later_value_is_innocent(monkeypatch):
    values = [("arena export aif", ("nodes", "position"), value) for value in (1, 1.0, None)]
    monkeypatch.setattr(export_contents, "_fields", lambda _target: values)
    assert len(export_contents.no_judgement_exported(None).findings) == 1
