"""W checks can be violated, and say that they cannot tell. `make test` shows that they hold."""

import json

import pytest

from arena.audit import run
from arena.audit.web.markup import offers, parse, untouched
from tests.audit.conftest import Clone
from tests.audit.test_three_results import python

IDS = [f"W{number}" for number in range(1, 11)]
LATER = ["W11", "W12", "R1", "R2", "R3", "R4"]

BASE = "arena/web/templates/base.html"


def in_pages(change):
    return "arena/web/rendering.py", (
        "def _changed(page):\n"
        "    def changed(visit, template, status=200, **context):\n"
        f"        {change}\n"
        "        return page(visit, template, status, **context)\n"
        "    return changed\n"
        "page = _changed(page)"
    )


def in_view(name, change):
    return "arena/web/operations/table.py", (
        "from dataclasses import replace\n"
        f"_{name} = VIEWS['{name}'].function\n"
        f"VIEWS['{name}'].function = lambda me, **asked: (lambda shown: {change})(_{name}(me, **asked))"
    )


# Each fault, none of them a canary, and the words by which its own check must report it.
FAULTS = {
    "W1": (
        in_pages(
            "'home.html' in template and context['listed'].debates.sort(key=lambda each: each.asked_by)"
        ),
        "not in fair order / ",
    ),
    "W2": (
        in_view(
            "whole_debate",
            "replace(shown, disputes=[])"
            " if 'ballots=10' in repr(Participant.quantities(me, **asked)) else shown",
        ),
        "other than Public Preference /api/v1/whole_debate",
    ),
    "W3": (
        in_pages(
            "template == 'claims/claim.html' and 'poor' in context['found'].claim.text"
            " and context.update(done='vote')"
        ),
        "another result /c/*",
    ),
    "W4": (
        in_view(
            "claim",
            "replace(shown, source=replace(shown.source, text='In short: ' + shown.source.text))"
            " if shown.source else shown",
        ),
        "nobody wrote /api/v1/claim: source.text",
    ),
    "W5": (
        (
            BASE,
            '<form action="/do/set_kind"><select name="kind"><option value="claim"></option></select></form>',
        ),
        "/do/set_kind kind",
    ),
    "W6": (
        ("arena/web/operations/table.py", "ACTIONS['reject'].function = lambda me, relation: relation"),
        "cannot be raised forms: override",
    ),
    "W7": (
        (
            "arena/features/quantities/evidence_status.py",
            "CannotCompute = lambda why: EvidenceStatus(0, 0, 0, 0, 0)",
        ),
        "reads as a number /d/*/overview: evidence_status",
    ),
    "W8": ((BASE, '<meter value="1"></meter>'), ": meter"),
    "W9": (
        (
            "arena/features/polls/views.py",
            "_stepped = stepped_tally\n"
            "stepped_tally = lambda tx, poll, wording: _stepped(tx, poll, tx.revisions([poll])[poll][0].id)",
        ),
        "inherited reword_poll",
    ),
    "W10": (
        ("arena/features/polls/chart.py", "hidden_from = lambda ctx, poll, wording: None"),
        "has not voted /api/v1/chart: host",
    ),
}


def said(places):
    return "\n".join(f"{place.what} {place.detail}" for place in places)


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    clone = Clone(tmp_path_factory.mktemp("faulty") / "clone")
    for (file, code), _sign in FAULTS.values():
        clone.append(file, code)
    clone.append(
        "arena/web/operations/table.py",
        "OPERATIONS['league'] = Operation(replace(VIEWS['split'].declared, name='league'))",
    )
    clone.append(
        "arena/web/operations/api.py",
        "schemas.components['ClaimCard']['properties']['heat'] = {'type': 'integer'}",
    )
    clone.append(BASE, '<a href="/hall-of-fame"></a>')
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(run, "CANARIES", ())
        return clone.audit(*IDS)


@pytest.fixture(scope="module")
def without_libraries(tmp_path_factory):
    clone = Clone(tmp_path_factory.mktemp("bare") / "clone")
    done = python("checks.py", *IDS, *LATER, "--json", cwd=clone.root)
    assert done.returncode == 2
    return {check["id"]: check for check in json.loads(done.stdout)["checks"]}


@pytest.mark.parametrize("id_", IDS)
def test_it_is_violated(faulty, id_):
    check = faulty[id_]
    assert check.result == "violated", check.why
    assert FAULTS[id_][1] in said(check.violations)
    assert check.files


@pytest.mark.parametrize("id_", IDS + LATER)
def test_it_cannot_tell_without_the_webs_libraries(without_libraries, id_):
    check = without_libraries[id_]
    assert (check["result"], check["examined"]) == ("cannot_tell", None)
    assert "which is not installed" in check["why"][0]["detail"]


@pytest.mark.parametrize("id_", IDS)
def test_an_unknown_operation_or_field_is_a_blind_spot(faulty, id_):
    assert "/openapi.json /api/v1/league" in said(faulty[id_].why)
    assert "/openapi.json ClaimCard: heat" in said(faulty[id_].why)


def test_a_link_to_an_unknown_page_is_a_blind_spot(faulty):
    assert "does not know this surface /hall-of-fame" in said(faulty["W4"].why)


def test_an_untouched_form_is_sent_as_a_browser_sends_it():
    (form,) = parse(
        """<form><input type="hidden" name="a" value="1"><input type="radio" name="b" value="2">
        <input type="checkbox" name="c" value="3" checked><textarea name="d">\n4</textarea>
        <select name="e"><option value="5"></option><option value="6"></option></select>
        <button name="f" value="7"></button><button name="f" value="8"></button></form>"""
    ).tagged("form")
    assert untouched(form) == {"a": "1", "c": "3", "d": "4", "e": "5", "f": "7"}
    asked = [("a", "9"), ("b", "2"), ("b", "9"), ("d", "9"), ("e", "6"), ("e", "9"), ("f", "8"), ("g", "9")]
    assert [each for each in asked if offers(form, *each)] == [("b", "2"), ("d", "9"), ("e", "6"), ("f", "8")]
