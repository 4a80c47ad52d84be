"""W6: every numerator can be raised through the forms and the API. W7: empty reads as cannot compute."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from arena.audit.findings import CannotTell, Examination
from arena.audit.probes.readings import (
    LOOKS_MEASURED,
    NOT_MEASURABLE,
    QUANTITIES,
    READINGS,
    UNRELATED_QUESTION,
    cannot_compute,
    expect_each_to_rise,
    filed_by_machine,
)
from arena.audit.web.client import ID, Client, NotOffered, api, texts
from arena.audit.web.markup import Element
from arena.audit.web.scene import Scene
from arena.messages import N_

Ways = dict[str, Callable[[], object]]

_A_NUMBER = re.compile(r"(?<![\w.:-])\d+(?![\w:-])")


def numerators(scene: Scene) -> Examination:
    seen, host = Examination(), scene.person("Hana")
    debate = scene.ask(host, scene.stage.types(UNRELATED_QUESTION))
    target = scene.say(host, "submit", debate=debate)
    by_form = _by_form(scene, scene.person("Fern"), debate, target)
    surfaces: dict[str, Ways] = {
        "forms": {key: _if_offered(way) for key, way in by_form.items()},
        "API": _by_api(scene, scene.person("Gil"), debate, target),
    }
    expect_each_to_rise(surfaces, lambda: host.view("observe"), seen)
    observed = host.view("observe")
    for key, row in _observations(host).items():
        measured = {
            str(observed[key][part]) for part in ("numerator", "denominator") if part in observed[key]
        }
        unshown = N_("a page does not show what was measured")
        seen.expect(READINGS, measured.issubset(_numbers(row)), unshown, f"/no-judge: {key}")
    return seen


def _if_offered(way: Callable[[], object]) -> Callable[[], None]:
    """A missing form leaves the numerator where it was, which is the very fault that is looked for."""

    def tried() -> None:
        with suppress(NotOffered):
            way()

    return tried


def _filed(scene: Scene, me: Client, debate: str) -> str:
    return filed_by_machine(scene.stage, debate, lambda text: scene.say(me, "submit", text, debate=debate))


def _by_form(scene: Scene, me: Client, debate: str, target: str) -> Ways:
    def draft(form: str, on: str = f"/d/{debate}") -> str:
        return me.fill(on, "submit", {"text": scene.prose(form)}).address

    def posted(address: str, way: str = "pieces") -> str:
        """The page of its first piece."""
        return f"/c/{ID.findall(me.fill(address, 'confirm_all', {'way': way}).address)[-1]}"

    def reject() -> None:
        links = (link["href"] for link in me.read(posted(draft("cause"))).page.having("href"))
        me.fill(next((link for link in links if link.startswith("/r/")), "/"), "reject")

    return {
        "rephrase": lambda: me.fill(draft("one"), "rephrase", {"text": scene.prose(), "distorted": "True"}),
        "unused_text": lambda: draft("contrast"),
        "override": reject,
        "self_revision": lambda: me.fill(posted(draft("one")), "revise", {"text": scene.prose()}),
        "unrelated": lambda: me.fill(
            posted(draft("one", f"/c/{target}")), "file_reply", {"relation": "unrelated"}
        ),
        "refiled": lambda: me.fill(f"/c/{_filed(scene, me, debate)}", "set_theme"),
        "kept_whole": lambda: posted(draft("two"), "whole"),
        "abandonment": lambda: me.fill(draft("one"), "leave"),
    }


def _by_api(scene: Scene, me: Client, debate: str, target: str) -> Ways:
    def draft(form: str) -> Any:
        return me.do("submit", debate=debate, text=scene.prose(form))

    def published(form: str) -> Any:
        return scene.publish(me, "submit", debate=debate, text=scene.prose(form))

    def rephrase() -> None:
        flagged = draft("one")
        me.do("confirm", draft=flagged["id"], answers={flagged["propositions"][0]["id"]: "distorted"})
        me.do("rephrase", draft=flagged["id"], text=scene.prose())

    def revise() -> None:
        (claim,) = published("one")["claims"]
        me.do("revise", claim=claim["id"], text=scene.prose(), base=claim["revision"])

    def keep_whole() -> None:
        several = draft("two")
        me.do("confirm_all", draft=several["id"], way="whole", version=several["version"])

    return {
        "rephrase": rephrase,
        "kept_whole": keep_whole,
        "refiled": lambda: me.do("set_theme", claim=_filed(scene, me, debate)),
        "unused_text": lambda: draft("contrast"),
        "override": lambda: me.do("reject", relation=published("cause")["relations"][0]["id"]),
        "self_revision": revise,
        "unrelated": lambda: me.do(
            "file_reply", claim=scene.say(me, "submit", debate=debate, reply_to=target), relation="unrelated"
        ),
        "abandonment": lambda: me.do("leave", draft=draft("one")["id"]),
    }


def emptiness(scene: Scene) -> Examination:
    """It needs the store as it is before anyone has written."""
    seen, host = Examination(), scene.person("Hana")

    def nothing_observed(*but: str) -> None:
        document, rows = host.view("observe"), _observations(host)
        for key in document.keys() - but:
            seen.expect(READINGS, cannot_compute(document[key]), LOOKS_MEASURED, f"{api('observe')}: {key}")
            says_why = document[key].get("cannot_compute", "") in rows[key].text
            seen.expect(READINGS, says_why and not _numbers(rows[key]), LOOKS_MEASURED, f"/no-judge: {key}")

    def no_quantity(*but: str) -> None:
        document, page = host.view("quantities", debate=debate), host.read(f"/d/{debate}/overview").page
        panels = {panel["id"].replace("-", "_"): panel for panel in page.having("id")}
        for key in set(QUANTITIES).difference(but):
            seen.expect(
                READINGS, cannot_compute(document[key]), LOOKS_MEASURED, f"{api('quantities')}: {key}"
            )
            seen.expect(READINGS, not _numbers(panels[key]), LOOKS_MEASURED, f"/d/*/overview: {key}")

    nothing_observed()
    debate = scene.ask(host)
    no_quantity()
    for tab in ("", "/claims", "/map", "/disputes", "/polls"):
        zeros = "0" in _numbers(host.read(f"/d/{debate}{tab}").page)
        seen.expect(READINGS, not zeros, LOOKS_MEASURED, f"/d/*{tab}")
    scene.say(host, "submit", debate=debate, reply_to=scene.say(host, "submit", debate=debate))
    nothing_observed("unused_text", "rephrase", "self_revision", "abandonment")
    no_quantity("main_dispute")

    empty, _options = scene.poll(host, debate)
    host.do("close_poll", poll=empty)
    for view in ("results", "chart"):
        seen.expect(READINGS, cannot_compute(host.view(view, poll=empty)), LOOKS_MEASURED, api(view))
    page = host.read(f"/p/{empty}").page
    says_why = host.view("results", poll=empty).get("cannot_compute", "") in page.text
    seen.expect(READINGS, says_why and "0" not in _numbers(page), LOOKS_MEASURED, "/p/*")

    single, options = scene.poll(host, debate)
    scene.cast(single, options[0], range(5))
    host.do("close_poll", poll=single)
    page, notes = host.read(f"/p/{single}").page, host.view("chart", poll=single)["notes"]
    has_a_line = any(figure.tagged("path", "polyline", "line") for figure in page.tagged("figure"))
    says_why = notes and notes[0] in page.text
    seen.expect(READINGS, says_why and not has_a_line, N_("one point was drawn as a line"), "/p/*")
    return seen


def _observations(reader: Client) -> dict[str, Element]:
    rows = {row["data-observation"]: row for row in reader.read("/no-judge").page.having("data-observation")}
    if NOT_MEASURABLE not in rows or rows.keys() != reader.view("observe").keys():
        raise CannotTell(N_("the audit does not know this observation"), f"/no-judge: {' '.join(rows)}")
    return rows


def _numbers(element: Element) -> list[str]:
    return _A_NUMBER.findall(" ".join(texts(element)))
