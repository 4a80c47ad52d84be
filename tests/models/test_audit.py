"""The checks on the secretary hold when the real models compare."""

from arena.audit.run import run_audit


def test_mirroring_peoples_words_and_blindness_hold_with_the_models():
    report = run_audit(["N3", "N4", "N8"], seed=1, secretary="models")
    assert [(check.id, check.result, check.violations, check.why) for check in report.checks] == [
        (id_, "holds", [], []) for id_ in ("N3", "N4", "N8")
    ]
    assert "compared by the models" in report.scope
