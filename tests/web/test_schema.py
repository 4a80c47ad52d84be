"""Schemathesis reads the API's own description, and tries every operation in it."""

import json

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.web.routes import ROUTES, UPLOADS, filled, send

pytestmark = pytest.mark.sqlite_only

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)


@pytest.fixture(scope="module")
def described(built_town):
    schemathesis.checks.load_all_checks()
    return schemathesis.openapi.from_dict(built_town.clients["nobody"].http.get("/openapi.json").json())


def test_the_description_is_valid_and_complete(described):
    described.validate()
    operations = {(each.ok().method.upper(), each.ok().path) for each in described.get_all_operations()}
    assert operations == {route for route in ROUTES if route[1].startswith("/api/")}


@pytest.mark.parametrize("route", [route for route in ROUTES if route[1].startswith("/api/")], ids=" ".join)
def test_no_request_breaks_it_and_replies_match_their_schemas(town, described, route):
    (method, path), rule = route, ROUTES[route]
    role = next(role for role in ("author", "host", "member", "operator") if role in rule.who("link"))
    client, operation = town.clients[role], described[path][method]
    good = filled(town, "link", role, rule.given)
    real_ids = st.sampled_from([thing for thing in town.places["link"].values() if isinstance(thing, str)])
    checks = schemathesis.checks.CHECKS.get_by_names(CHECKS)

    def attempt(case, arguments):
        before = town.web.writes()
        headers = {"Authorization": f"Bearer {client.token}"}
        if method == "GET":
            response = client.http.get(path, params=arguments, headers=headers)
        elif route in UPLOADS:
            response = send(town, role, route, arguments)
        else:
            response = client.http.post(path, content=json.dumps(arguments), headers=headers)
        case.validate_response(response, checks=checks)
        if town.web.writes() != before:
            town.reset()
        return response.status_code

    @settings(max_examples=10, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)), st.data())
    def fuzz(case, data):
        arguments = (case.query or {}) if method == "GET" or route in UPLOADS else case.body
        if isinstance(arguments, dict):
            # Invented ids would get no further than "not found".
            for name, value in good.items():
                if name in arguments and data.draw(st.integers(0, 3)) < 3:
                    arguments[name] = data.draw(st.just(value) | st.just(value) | real_ids)
        attempt(case, arguments if isinstance(arguments, dict | list | str | int | float) else {})

    assert attempt(operation.Case(), good) == (rule.status or 200)
    fuzz()
