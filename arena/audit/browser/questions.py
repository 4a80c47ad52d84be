"""The probes of the R checks. One visit to the crowd answers R1 to R3, and another R4."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from arena.audit.browser.chromium import SCHEMES, SCREENS, Tab, tab_of
from arena.audit.browser.likeness import expect_drawn_alike
from arena.audit.browser.placing import expect_as_served, expect_in_reading_order, expect_readable
from arena.audit.comparisons.peers import expect_peers_alike
from arena.audit.comparisons.responses import expect_only_listed_changes
from arena.audit.comparisons.trees import Node
from arena.audit.findings import Examination, answer_of
from arena.audit.probes.choices import CHOICES, CHOSEN
from arena.audit.scenes.crowd import SEARCHED, Crowd
from arena.audit.scenes.responses import Responses
from arena.audit.scenes.writing import HOST, SHORT, Item, long_words
from arena.audit.web.client import route_of
from arena.audit.web.responses import pages_of
from arena.audit.web.scene import Scene

SELECTED, AS_SERVED, ALIKE = "selected", "as_served", "alike"

_MORE = "[hx-get*='after=']"
_CHOSEN = """() => [
  ...document.querySelectorAll("input:checked, [aria-pressed=true], [aria-checked=true]"),
  ...document.querySelectorAll(":is(button[name], [type=radio]):focus"),
  ...[...document.querySelectorAll("select")].filter((menu) => menu.value),
].map((control) => `${control.form?.getAttribute("action")} ${control.name}`)"""
# A script might choose a stance or a side from what is typed.
_TYPE = """(text) => {
  for (const box of document.querySelectorAll("textarea")) {
    box.value = text;
    for (const type of ["focusin", "input", "keyup", "change", "focusout"]) {
      box.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
  localStorage.clear();
}"""
_TYPED = (
    "Yes, I agree, because a study shows it: https://example.org/",
    "No, that is wrong. I disagree. But why?",
)


def drawn(web: Scene) -> dict[str, Any]:
    """A visit that fails part of the way leaves all three unable to tell, with what they had found."""
    seen = {name: Examination() for name in (SELECTED, AS_SERVED, ALIKE)}
    ended = answer_of(partial(_visit_the_crowd, web, seen))
    if "cannot_tell" in ended:
        for each in seen.values():
            each.blind_spots.append(ended["cannot_tell"])
    return {name: vars(each) for name, each in seen.items()}


def _visit_the_crowd(web: Scene, seen: dict[str, Examination]) -> dict[str, Any]:
    host = web.person(HOST)
    with tab_of(host, web.server) as tab, web.script() as script:
        scene = Crowd(script, web.stage, small=True)
        draft = script.host.submit(scene.debate, f"It is {SEARCHED} {SHORT}, so we walk.").id
        look = partial(_look, tab, scene, seen)
        # On the laptop the item with every advantage comes first, and on the phone last.
        for screen, reverse in zip(SCREENS, (False, True), strict=True):
            web.server.fix_lots(script.draw(reverse=reverse))
            tab.resize(screen)
            for address in _pages(scene, draft):
                where = f"{route_of(address)}, {screen}"
                served = tab.open(address)
                if tab.page.locator(_MORE).count():
                    expect_as_served(where, served, tab.drawn(), seen[AS_SERVED])
                    served = tab.press(_MORE, "after=")
                look(where, served)
                if address == f"/d/{scene.debate}":
                    look(
                        f"{where}, opened",
                        tab.press(f"[hx-get='/c/{scene.hub.id}']", scene.hub.id),
                        scene.hub,
                    )
            _watch_the_tray(tab, scene, f"the tray, {screen}", look, seen[AS_SERVED])
            for format_ in ("html", "brief")[reverse:]:
                tab.page.goto("about:blank")
                tab.page.set_content(
                    file := web.stage.read(HOST, "export", scene.debate, "--format", format_)
                )
                look(f"arena export {format_}, {screen}", file)
    return {}


def _pages(scene: Crowd, draft: str) -> list[str]:
    at, hub = f"/d/{scene.debate}", scene.hub.id
    tabs: tuple[str, ...] = (
        "",
        "/disputes",
        "/map",
        f"/map?under={hub}",
        "/overview",
        "/themes",
        "/polls",
        "/notes",
        "/unseen",
    )
    tabs += ("/claims?q=willow", "/projector?show=dispute", "/projector?show=poll")
    return [
        *(at + tab for tab in tabs),
        *("/", f"/c/{hub}", f"/c/{scene.evidence[0].id}", f"/draft/{draft}", f"/d/{scene.compared}/findings"),
        *(f"/p/{poll}" for poll in (scene.poll.id, scene.open_polls[0].id, scene.again)),
    ]


def _look(
    tab: Tab, scene: Crowd, seen: dict[str, Examination], where: str, served: str, opened: Item | None = None
) -> None:
    """A post that the reader has `opened` is no longer like the others."""
    items = {name: item for name, item in scene.script.items.items() if item is not opened}
    chosen = tab.page.evaluate(_CHOSEN)
    tab.page.evaluate("document.activeElement?.blur()")
    for scheme, page in _in_each_scheme(tab):
        if scheme == SCHEMES[0]:
            expect_as_served(where, served, page, seen[AS_SERVED])
            if not where.startswith("arena export"):
                expect_peers_alike(items, where, page, seen[ALIKE])
        here = f"{where}, {scheme}"
        expect_in_reading_order(items, here, page, seen[AS_SERVED])
        expect_readable(scene.script.items, here, page, seen[AS_SERVED], may_be_cut="/map" in where)
        expect_drawn_alike(items, here, page, seen[ALIKE])
    for text in _TYPED if tab.page.locator("textarea").count() else ():
        tab.page.evaluate(_TYPE, text)
        tab.page.clock.fast_forward(5_000)
        chosen += tab.page.evaluate(_CHOSEN)
    chosen += (route_of(address) for address in tab.sent)
    seen[SELECTED].expect(CHOICES, not chosen, CHOSEN, f"{where}: {', '.join(dict.fromkeys(chosen))}")
    tab.sent.clear()


def _in_each_scheme(tab: Tab) -> Iterator[tuple[str, Node]]:
    for scheme in SCHEMES:
        tab.page.emulate_media(color_scheme=scheme)
        yield scheme, tab.drawn()


def _watch_the_tray(
    tab: Tab, scene: Crowd, where: str, look: Callable[[str, str], None], seen: Examination
) -> None:
    """Posts arrive before the tray is opened, and then while it is open."""
    script, debate = scene.script, scene.script.ask()[0]

    def arrive() -> None:
        for rest in (SHORT, long_words(), SHORT, long_words(300)):
            post = script.say("submit", debate, rest)
        for relation in ("supports", "contradicts", "qualifies", None):
            script.reply(debate, post.id, relation=relation)
        script.say("challenge", post.id)
        script.say("add_evidence", post.id, role="supports")

    tab.open(f"/d/{debate}")
    arrive()
    tab.page.locator("[data-arrivals]").wait_for()
    look(where, tab.press("[data-arrivals] summary", "/arrivals"))
    with tab.page.expect_response(lambda response: "/arrivals" in response.url) as fetched:
        arrive()
        tab.rest()
    served = fetched.value.text()
    tab.rest()
    expect_as_served(where, served, tab.drawn(), seen, in_order=False)


def responses(web: Scene) -> Examination:
    seen = Examination()
    with tab_of(web.person(HOST), web.server) as tab, web.script() as script:
        scene = Responses(script, HOST)

        def look() -> dict[str, Node]:
            web.server.fix_lots(script.draw(reverse=False))
            shown = {}
            for address in pages_of(scene):
                tab.open(address)
                for screen, scheme in zip(SCREENS, SCHEMES, strict=True):
                    tab.resize(screen)
                    tab.page.emulate_media(color_scheme=scheme)
                    shown[f"{route_of(address)}, {screen}, {scheme}"] = tab.drawn()
            return shown

        expect_only_listed_changes(scene, look, seen)
    return seen
