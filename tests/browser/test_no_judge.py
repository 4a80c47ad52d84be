"""What a pupil reads about the promise, before any scrolling."""

import pytest
from playwright.sync_api import expect

from arena.audit.record import promises
from arena.features.operating.audit_record import record_audit


@pytest.mark.parametrize(
    ("language", "result", "says"),
    [
        ("en", "holds", "Every check that was run found its promise kept."),
        ("en", "cannot_tell", "Some checks could not tell whether a promise is kept."),
        ("zh", "violated", "A check found a broken promise."),
    ],
)
def test_the_promise_and_its_last_check_fit_on_a_phones_first_screen(visitor, host, language, result, says):
    first, *others, _not_run = promises()
    results = dict.fromkeys(others, "holds") | {first: result}
    checks = {id_: {"result": each, "examined": 12} for id_, each in results.items()}
    record_audit(host, {"code": "of an earlier day", "checks": checks})
    pupil = visitor(language=language)
    pupil.go("/no-judge")
    for message in (says, "Some checks were not run."):
        expect(pupil.page.locator("#last-checked")).to_contain_text(pupil.words(message))
    for part in ("#promised", "#last-checked"):
        expect(pupil.page.locator(part)).to_be_in_viewport(ratio=1)
