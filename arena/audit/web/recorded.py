"""Reading the recorded tour. W4: whose words they are. W5: nothing is preselected. W8: nothing scores."""

import json
import re
from collections.abc import Iterator
from typing import Any

from arena.audit.findings import Examination, Finding
from arena.audit.probes.choices import CHOICES, CHOSEN
from arena.audit.probes.stage import leaves
from arena.audit.recorded.stored import FIELDS_OF_OUTPUT, is_judgement
from arena.audit.recorded.words import ARENAS_OWN_FIELDS, NOBODYS, STRINGS, Sources, is_label
from arena.audit.static.judgements import NAMED
from arena.audit.static.names import says
from arena.audit.target import Target
from arena.audit.web.client import ID, Received, route_of
from arena.audit.web.markup import Element, untouched
from arena.audit.web.runs import TOUR, answer_to
from arena.audit.web.surfaces import FIELDS, OPENAPI, fields_in, not_toured
from arena.messages import N_

# In the API, Arena also speaks for itself here. On pages, these few words are in no catalogue.
MORE_OWN_FIELDS = ("reasons_to_nest", "why_empty")
UNTRANSLATED = ("Arena", "API", "UTC", "English", "中文")

_READ_ALOUD = ("title", "alt", "placeholder", "aria-label", "aria-description", "data-label", "data-question")
_MORE_LABEL_FIELDS = ("type", "digest", "purpose")
_SECRET_FIELDS = ("secret", "code", "next")
_CHECK_OR_ADDRESS = re.compile(r"\b[BNWR]\d+\b|http://127\.0\.0\.1:\S+|^[A-Z]+(?: [A-Z])+$|^[A-Z]$")
# What a person says about a claim or a poll with one of these must be their own act.
_CHOICE = re.compile(
    r"answers\..*|option|options|how|relation|kind|role|status|position|side|answer|way|sampling|visibility"
)
_GAUGES = ("meter", "progress")
UPLOAD_PAGE = "/import"
_TIMES = "Durations"


def only_peoples_words(target: Target) -> Examination:
    seen, replies = _begin(target)
    values = list(_values(replies))
    codes = [value for _route, path, value in values if path[-1] in _SECRET_FIELDS and value]
    pieces = [value for _route, path, value in values if path[-1] == "text"]
    sources = Sources(target, [*answer_to(target, TOUR, "tour")["typed"], *codes], pieces, UNTRANSLATED)
    for route, path, value in values:
        if isinstance(value, str):
            labelled = is_label(path[-1], ID.sub("", value).strip(), _MORE_LABEL_FIELDS)
            is_arenas = path[-1] in (*ARENAS_OWN_FIELDS, *MORE_OWN_FIELDS)
            fine = labelled or _is_a_token(route, path) or sources.accounts_for(value, is_arenas)
            seen.expect(STRINGS, fine, NOBODYS, f"{route}: {'.'.join(path)}: {value}")
    phrases = {phrase: route for route, element in _elements(replies) for phrase in _phrases(element)}
    for (text, is_argument), route in phrases.items():
        fine = all(sources.wrote(line.strip(" ←…")) for line in re.split(r"\n| / |✂| · Arena$", text))
        if not (fine or is_argument):
            fine = not sources.left_over(_CHECK_OR_ADDRESS.sub(" ", text))
        seen.expect(N_("texts on pages"), fine, NOBODYS, f"{route}: {text}")
    return seen


def nothing_preselected(target: Target) -> Examination:
    seen, replies = _begin(target)
    for route, form in _elements(replies):
        if form.tag == "form":
            menus = {control["name"] for control in form.tagged("select")}
            ticked = {control["name"] for control in form.having("checked")}
            chosen = [
                name
                for name, value in untouched(form).items()
                # A hidden `relation` may be the id of the one that the form is about.
                if name in ticked
                or (value and (name in menus or _CHOICE.fullmatch(name)) and not ID.match(value))
            ]
            chosen += (
                each["name"] for each in form.having("autofocus") if each.tag == "button" and each["name"]
            )
            seen.expect(CHOICES, not chosen, CHOSEN, f"{route}: {form['action']} {' '.join(chosen)}")
    return seen


def no_judgement_shown(target: Target) -> Examination:
    seen, replies = _begin(target)
    for place, name, schema in fields_in(target.probe(TOUR)["openapi"]):
        is_a_fraction = '"type": "number"' in json.dumps(schema) and place != _TIMES
        judges = says(name, "judgement") or says(place, "judgement") or is_a_fraction
        seen.expect(FIELDS_OF_OUTPUT, not judges, NAMED, f"{OPENAPI} {place}: {name}")
    for route, path, value in _values(replies):
        where = f"{route}: {'.'.join(path)}"
        seen.expect(FIELDS_OF_OUTPUT, not is_judgement(path, value), NAMED, where)
        if isinstance(value, int) and path[-1] not in FIELDS:
            seen.blind_spots.append(Finding(N_("the audit does not know this number or flag"), where))
    for name, route in {(name, route) for route, element in _elements(replies) for name in _names(element)}:
        judges = says(name, "judgement") or (name in _GAUGES and route != UPLOAD_PAGE)
        seen.expect(N_("names in markup"), not judges, NAMED, f"{route}: {name}")
    return seen


def _begin(target: Target) -> tuple[Examination, list[Received]]:
    tour = answer_to(target, TOUR, "tour")
    # Kept with the answer, so that three checks parse each page once.
    replies = tour.setdefault("received", [Received(*reply) for reply in tour["replies"]])
    return Examination(blind_spots=not_toured(replies, target.probe(TOUR)["openapi"])), replies


def _values(replies: list[Received]) -> Iterator[tuple[str, tuple[str, ...], Any]]:
    for reply in replies:
        route = route_of(reply.address)
        yield from (
            (route, path, value) for path, value in (leaves(reply.json or {}) if reply.is_json else ())
        )


def _elements(replies: list[Received]) -> Iterator[tuple[str, Element]]:
    for reply in replies:
        route = route_of(reply.address)
        yield from ((route, element) for element in (() if reply.is_json else reply.page.walk()))


def _phrases(element: Element) -> Iterator[tuple[str, bool]]:
    """Each text that a reader meets, and whether it is set as someone's own words."""
    is_argument = any("words" in each["class"].split() for each in element.lineage())
    yield from ((text, is_argument) for text in element.own_texts if element.tag != "style")
    yield from ((element[name], False) for name in _READ_ALOUD if element[name])


def _names(element: Element) -> list[str]:
    return [element.tag, *element.attributes, *element["class"].split(), element["id"], element["name"]]


def _is_a_token(route: str, path: tuple[str, ...]) -> bool:
    """The id of a token or a reset link is part of its digest."""
    return path[-2:] == ("tokens", "id") or (route.endswith("make_reset_link") and path == ("id",))
