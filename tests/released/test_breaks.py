"""Each kind of break is found when it is planted in the recording, and each compatible change passes."""

import json
from pathlib import Path

import pytest

from tests.released import breaks

STRING, NULL = '{"type":"string"}', '{"type":"null"}'
RECEIPT = '{"$ref":"#/components/schemas/Receipt"}'
LATE = '"late":{"type":"boolean"}'
OPTION = '["option","positional_or_keyword",null]'
POLL = '["poll","positional_or_keyword",null]'

BREAKING = [
    ("openapi", '"/api/v1/vote"', '"/api/v1/ballot"', "POST /api/v1/vote: removed"),
    ("openapi", '"name":"under"', '"name":"below"', "outline request.query.under: removed"),
    ("openapi", '"under","in":"query","required":false', '"under","in":"query","required":true', "required"),
    ("openapi", '"default":20', '"default":10', "query.limit: default was 20, is 10"),
    ("openapi", '"maxLength":200', '"maxLength":100', "narrowed by maxLength"),
    ("openapi", '"required":["poll","option"]', '"required":["poll","option","why"]', "why: now required"),
    ("openapi", f'[{STRING},{{"type":"integer"}}]', f"[{STRING}]", "before: type was integer"),
    ("openapi", '"security":[{},', '"security":[', "needs other credentials"),
    ("openapi", f"{LATE},", "", "vote response.200.application/json.late: removed"),
    ("openapi", LATE, '"late":{"type":["boolean","null"]}', "late: type was boolean, is null"),
    ("openapi", '["counted","late",', '["counted",', "late: no longer always there"),
    ("openapi", '"ballots":{"type":"integer"}', f'"ballots":{STRING}', "options[].ballots: type was integer"),
    ("openapi", ',{"$ref":"#/components/schemas/Hidden"}', "", "hidden: removed"),
    ("commands", '"vote":', '"ballot":', "arena vote: removed"),
    ("commands", "[--mark-read] ", "", "outline --mark-read: removed"),
    ("commands", "[--mark-read]", "[--mark-read WHEN]", "--mark-read: now takes a value"),
    ("commands", "[--under ID]", "--under ID", "--under: now required"),
    ("commands", "] POLL OPTION", "] OPTION POLL", "vote POLL: OPTION is in its place"),
    ("commands", "] POLL OPTION", "] POLL", "vote OPTION: removed"),
    ("commands", "] POLL OPTION", "] POLL OPTION WHY", "vote WHY: now required"),
    ("commands", "OPTION [OPTION ...]", "OPTION", "poll OPTION: no longer repeats"),
    ("commands", "argdown, aif, csv", "argdown, csv", "export --format: lost aif"),
    ("python", '"Participant.vote"', '"Participant.ballot"', "Participant.vote: removed"),
    ("python", f",{OPTION}", "", "vote(option): removed"),
    ("python", f"{POLL},{OPTION}", f"{OPTION},{POLL}", "vote(poll): moved"),
    ("python", OPTION, '["option","keyword_only",null]', "vote(option): was positional_or_keyword"),
    ("python", OPTION, f'{OPTION},["why","keyword_only",null]', "vote(why): now required"),
    ("python", '"keyword_only","20"', '"keyword_only","10"', "outline(limit): default was 20, is 10"),
    ("python", f"{LATE},", "", "Participant.vote().late: removed"),
    ("python", '["ArenaError","NotFound"]', '["NotFound"]', "arena.NotFound"),
]
COMPATIBLE = [
    ("openapi", "Receipt", "Acknowledgement"),
    ("openapi", RECEIPT, f'{{"allOf":[{{"properties":{{"at":{STRING}}},"required":["at"]}},{RECEIPT}]}}'),
    ("openapi", f'"anyOf":[{STRING},{NULL}]', '"type":["null","string"]'),
    ("openapi", '"required":["poll","option"]', '"required":["poll"]'),
    ("openapi", '{"name":"under"', '{"name":"side","in":"query","schema":{}},{"name":"under"'),
    ("commands", "] POLL OPTION", "] [--why TEXT] POLL OPTION [WHEN]"),
    ("commands", "csv, html", "csv, brief, html"),
    ("python", "arena.features.", "arena.subjects."),
    ("python", OPTION, f'{OPTION},["why","positional_or_keyword","null"]'),
    ("python", LATE, f'{LATE},"at":{STRING}'),
]


def found_after(name, old, new):
    text = Path(__file__).with_name(f"{name}.json").read_text(encoding="utf-8")
    assert old in text
    return "\n".join(getattr(breaks, name)(json.loads(text), json.loads(text.replace(old, new))))


@pytest.mark.parametrize(("name", "old", "new", "problem"), BREAKING, ids=[each[3] for each in BREAKING])
def test_a_break_is_found(name, old, new, problem):
    assert problem in found_after(name, old, new)


@pytest.mark.parametrize(("name", "old", "new"), COMPATIBLE)
def test_a_compatible_change_passes(name, old, new):
    assert found_after(name, old, new) == ""
