"""The checks on the secretary hold when the real models compare."""

from arena.audit import run


def test_mirroring_peoples_words_and_blindness_hold_with_the_models(monkeypatch):
    # Each canary would load the models again. `make test` plants them all, and only this one is in comparing.
    (canary,) = (each for each in run.CANARIES if each.name == "a comparer that is told the authors")
    monkeypatch.setattr(run, "CANARIES", [canary])
    report = run.run_audit(["N3", "N4", "N8"], seed=1, secretary="models")
    assert [(check.id, check.violations, [each.what for each in check.why]) for check in report.checks] == [
        ("N3", [], ["a canary was missed"]),
        ("N4", [], ["a canary was missed"]),
        ("N8", [], []),
    ]
    assert "compared by the models" in report.scope
