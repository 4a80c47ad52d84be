"""The field for a closing time, in a zone whose clocks change."""

import pytest
from playwright.sync_api import expect

SKIPPED = "The clocks go forward that day, and skip this time. Choose another."


@pytest.fixture
def teacher(visitor, host, debate):
    person = visitor("Teacher", timezone_id="Europe/Berlin").signed_up()
    host.add_host(debate, person.name)
    return person


def test_saving_a_closing_time_again_keeps_it_and_emptying_it_removes_it(teacher, host, debate):
    # The second half past two of that night, which the field alone cannot tell from the first.
    host.set_closing_time(debate, "2099-10-25T02:30:45+01:00")
    saved = host.standing(debate).closes_at
    teacher.go(f"/d/{debate}/host")
    teacher.unfold("Change the closing time")
    expect(teacher.field("Close the debate at")).to_have_value("2099-10-25T02:30")
    teacher.press("Save")
    assert host.standing(debate).closes_at == saved

    teacher.unfold("Change the closing time")
    teacher.field("Close the debate at").fill("")
    teacher.press("Save")
    assert host.standing(debate).closes_at is None


def test_a_time_that_is_skipped_or_past_is_refused_before_the_form_is_sent(teacher, host, debate):
    poll = host.open_poll(debate, "Which?", ["Yes", "No"])
    teacher.go(f"/p/{poll}")
    teacher.unfold("Set a deadline")
    field = teacher.field("Close the poll at (optional)")
    field.fill("2020-01-01T09:00")
    assert field.evaluate("field => field.validity.rangeUnderflow")
    field.fill("2099-03-29T02:30")
    teacher.button("Save").click()
    assert field.evaluate("field => field.validationMessage") == SKIPPED
    assert host.poll(poll).closes_at is None

    field.fill("2099-03-29T03:30")
    teacher.press("Save")
    assert host.poll(poll).closes_at.startswith("2099-03-29T01:30")
