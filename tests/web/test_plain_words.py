"""No page or error shows a participant an id, a flag, or one of the design's own terms."""

import ast
import re
from pathlib import Path

import pytest

import arena
from arena.audit.web.markup import parse
from arena.messages import LANGUAGES, _, speaking
from tests.web.routes import ROUTES, filled, send
from tests.web.town import named
from tools.messages import messages_in

pytestmark = pytest.mark.sqlite_only

PACKAGE = Path(arena.__file__).parent
JARGON = re.compile(
    r"\b[a-z][0-9a-f]{16}\b|\{id\}|(?<![\w-])--[a-z]|\barena [a-z]|\b(?:rules|learned|models)-\d"
    r"|(?i:\b(?:utterance|claim|proposition|position|relation|dispute|subtopic|secretary|distort)(?:s|d|ed)?\b"
    r"|cannot compute|no longer held)|主张|命题|立场|争议|子议题|秘书|算不出"
)
# Only an operator is shown these.
FOR_OPERATORS = re.compile(r"--host 0\.0\.0\.0|--operator-link|The notice is \{id\}")
REFUSALS = ("InvalidInput", "NotFound", "NotAllowed", "WrongState", "NotSignedIn", "CannotCompute", "Hidden")


def jargon_in(html):
    texts = []
    for element in parse(html).walk():
        # A debate's own address is there to be copied.
        if element.tag != "style" and "address" not in element["class"].split():
            texts += (*element.own_texts, *(element[name] for name in ("aria-label", "placeholder", "alt")))
    return {text for text in texts if JARGON.search(text.replace(named("subtopic host"), ""))}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_and_every_forms_answer(town, language):
    found, seen = set(), 0
    for route, rule in ROUTES.items():
        for role in ("nobody", "removed", "author", "host") if not route[1].startswith("/api/") else ():
            town.browsers[role].http.cookies.set("arena_language", language)
            given, before = filled(town, "link", role, rule.given), town.web.writes()
            response = send(town, role, route, given)
            if "html" in response.headers.get("content-type", ""):
                seen += f'lang="{language}' in response.text[:60]
                found |= jargon_in(response.text)
            town.browsers[role].http.cookies.delete("arena_language")
            if town.web.writes() != before:
                town.reset()
    assert seen > len(ROUTES)
    assert found == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_without_a_mail_server_no_page_mentions_mail(town, monkeypatch, language):
    pages = [
        route for route in ROUTES if route[0] == "GET" and not route[1].startswith(("/api/", "/openapi"))
    ]

    def mentioning():
        found = set()
        for route in (*pages, ("POST", "/do/roster")):
            role = next(each for each in ("host", "author", "operator") if each in ROUTES[route].who("link"))
            town.browsers[role].http.cookies.set("arena_language", language)
            response = send(town, role, route, filled(town, "link", role, ROUTES[route].given))
            town.browsers[role].http.cookies.delete("arena_language")
            # A refusal's form leads back to the address that was asked for.
            shown = re.sub(r"(/|%2F)mail(/|%2F)", "", response.text)
            found |= {route[1]} if re.search("(?i)mail|digest|邮[件箱]", shown) else set()
        return found

    assert {"/account", "/reset", "/operator", "/d/{debate}/host", "/do/roster"} <= mentioning()
    monkeypatch.delenv("ARENA_SMTP_URL")
    monkeypatch.delenv("ARENA_MAIL_FROM")
    assert mentioning() == set()


def refusals():
    """What a page would show of each refusal that the core or a feature can make."""
    for path in (*PACKAGE.glob("core/**/*.py"), *PACKAGE.glob("features/**/*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
        for call in calls if path.parent.name not in ("operating", "live") else ():
            if getattr(call.func, "id", "") in REFUSALS:
                shown = next((each.value for each in call.keywords if each.arg == "plain"), call.args[0])
                if isinstance(shown, ast.Call) and isinstance(shown.args[0], ast.Constant):
                    yield shown.args[0].value


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_that_a_page_or_a_refusal_could_show(language):
    on_pages = ("web/templates/", "web/labels", "exchange/report/")
    found = [each for each, file in messages_in(PACKAGE) if file.startswith(on_pages)]
    messages = [
        *refusals(),
        *(form for each in found for form in ([each] if isinstance(each, str) else each)),
    ]
    with speaking(language):
        shown = [
            re.sub(r"\{(?!id\})\w+\}", "", _(each)) for each in messages if not FOR_OPERATORS.search(each)
        ]
    assert len(shown) > 500
    assert [text for text in shown if JARGON.search(text)] == []


@pytest.mark.parametrize(
    "text", ["No c0123456789abcdef", "Give --column", "Disputed", "2 claims", "这条主张"]
)
def test_each_kind_would_be_noticed(text):
    assert jargon_in(f"<p>{text}</p>") == {text}
