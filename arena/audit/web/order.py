"""W1: order is fair in every list of the pages, the fragments and the API."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial

from arena.audit.findings import Examination
from arena.audit.probes.order import (
    LISTS,
    READERS_AT_A_TIME,
    UNSTABLE,
    Lists,
    draw_readers,
    lists_in,
)
from arena.audit.web.client import FRAGMENT, ID, Client, Received, api, route_of
from arena.audit.web.markup import Element
from arena.audit.web.scene import Scene, latest_cursor, wording

# The class of what holds a disputed claim beside its objections. Those are two roles, not a list.
TWO_SIDES = "sides"

_ITEMS = ("li", "tr", "label", "option", "h3")
_WRITES_MOST, _OTHERS = "Pat", ("Quin", "Rae")


def order(scene: Scene) -> Examination:
    seen = Examination()
    for_anyone, for_members = _build(scene)

    @cache
    def nameless(_number: int) -> Client:
        return Client(scene.server)

    def shown(address: str, by_name: bool, number: int) -> Lists:
        reader = scene.person(f"reader{number}") if by_name else nameless(number)
        return _lists(scene, reader.read(address))

    visits = [*((address, False) for address in for_anyone), *((address, True) for address in for_members)]
    for address, by_name in visits:
        to_reader = partial(shown, address, by_name)
        before = to_reader(1)
        scene.start_a_day()
        seen.expect(LISTS, to_reader(1) == before, UNSTABLE, route_of(address))
        draw_readers(to_reader, scene.authors, READERS_AT_A_TIME, seen, route_of(address))
    draw_readers(partial(_inbox, scene), scene.authors, READERS_AT_A_TIME, seen, "/inbox")
    return seen


def _build(scene: Scene) -> tuple[list[str], list[str]]:
    """One author writes much more than the others, first, and gets all the support."""
    pat, *others = map(scene.person, (_WRITES_MOST, *_OTHERS))
    writers = [pat] * 6 + others
    debate, *_more = [scene.ask(by) for by in writers[4:]]
    since = latest_cursor(pat, debate)
    pat.do("add_host", debate=debate, name=others[0].name)
    claims = [scene.say(by, "submit", debate=debate, position=True) for by in writers]
    hub = claims[0]
    pat.do("set_kind", claim=hub, kind="evidence")
    for by in writers[4:]:
        scene.say(by, "challenge", target=hub)
    for by, claim in list(zip(writers, claims, strict=True))[5:]:
        scene.say(by, "challenge", target=claim)
        scene.make(by, "open_subtopic", dispute=claim, reasons_shown=True)
    closed, options = scene.poll(pat, debate, *claims[4:])
    scene.cast(closed, options[0], range(5))
    pat.do("close_poll", poll=closed)
    open_, _options = scene.poll(others[0], debate, *claims[4:])
    base = wording(pat, hub)
    for by in others:
        scene.make(pat, "revise", claim=hub, text=scene.prose(), base=base)
        scene.make(by, "propose", claim=hub, text=scene.prose(), base=base)
        scene.make(by, "examine", claim=hub, status="verified", note=scene.prose())
    scene.authors |= {by.name: by.name for by in writers}
    tabs = ("claims?q=ward&only=positions", "map", "disputes", "overview")
    fragments = (f"claims?under={hub}", f"arrivals?since={since}")
    views = ("whole_debate", "disputes", "polls", "debate_map")
    for_anyone = [
        *(f"/d/{debate}", api("outline", debate=debate), "/", api("debates")),
        *(f"/d/{debate}/{tab}" for tab in tabs),
        *(f"/d/{debate}/{fragment}{FRAGMENT}" for fragment in fragments),
        *(f"/c/{hub}", f"/c/{hub}/wordings", f"/p/{closed}", f"/subtopic/{hub}"),
        *(api(view, debate=debate) for view in views),
        *(api("claim", claim=hub), api("results", poll=closed), api("chart", poll=closed)),
        api("search", debate=debate, words="ward", only="positions"),
        api("arrivals", debate=debate, since=since),
    ]
    compared = scene.ask(pat)
    for by in writers[3:]:
        scene.opposites(compared, by, scene.person(f"not {by.name}"))
    for finding in pat.view("findings", debate=compared)["findings"]:
        # Each writer has one opponent, so the two of them count as a finding's author.
        pair = [side["claim"] for side in finding["sides"]]
        by = min(claim["author"] for claim in pair)
        scene.authors |= dict.fromkeys((finding["id"], *(claim["id"] for claim in pair)), by)
    for _theme in range(3):
        theme = scene.make(pat, "add_theme", debate=debate, name=scene.prose())
        scene.authors[theme] = theme
    for claim in claims[3:]:
        pat.do("set_theme", claim=claim, theme=theme)
    for_anyone += (f"/d/{debate}?theme={theme}", f"/d/{debate}/themes", api("themes", debate=debate))
    for_anyone += (f"/d/{compared}/findings", api("findings", debate=compared))
    return for_anyone, [f"/p/{open_}", f"/d/{debate}/polls", f"/c/{claims[1]}/link"]


def _inbox(scene: Scene, number: int) -> Lists:
    """No two readers share an inbox, so each is sent one reply early and one late."""
    reader = scene.person(f"reader{number}")
    claim = scene.say(reader, "submit", text="The hall is cold", debate=scene.ask(reader, "Is it?"))
    turns = {}
    for turn in ("early", "late"):
        # New writers for each batch of readers, to stay within the limit on one person's writes.
        by = scene.person(f"{turn}{number // READERS_AT_A_TIME}", is_a_program=True)
        turns[scene.say(by, "challenge", text="It is warm", target=claim)] = scene.authors[turn] = turn
    return [
        (
            address,
            [turns[id_] for id_ in dict.fromkeys(ID.findall(reader.read(address).body)) if id_ in turns],
        )
        # Reading the page clears it.
        for address in (api("inbox"), "/inbox")
    ]


def _lists(scene: Scene, received: Received) -> Lists:
    route = route_of(received.address)
    if received.is_json:
        # A map's arrows follow its nodes from level to level.
        document = {key: inner for key, inner in received.json.items() if key != "arrows"}
        return list(lists_in(document, scene.authors, route, is_whole=route.endswith("whole_debate")))
    found, times = [], Counter[str]()
    for place, ids in _lists_under(scene, received.page, route):
        times[place] += 1
        found.append((f"{place} #{times[place]}", ids))
    return found


def _lists_under(scene: Scene, element: Element, place: str) -> Iterator[tuple[str, list[str]]]:
    """Like elements side by side that each show a contribution, so that a new list is tested unasked.

    An `ol` is a history.
    """
    things = {
        child: thing for child in element.children if _is_item(child) and (thing := _thing_in(scene, child))
    }
    rows = defaultdict[str, dict[str, None]](dict)
    for child, thing in things.items():
        rows[child.tag][thing] = None
    in_a_given_order = element.tag == "ol" or TWO_SIDES in element["class"].split()
    listed = {tag: list(row) for tag, row in rows.items() if len(row) != 1 and not in_a_given_order}
    yield from ((place, row) for row in listed.values())
    for child in element.children:
        is_listed = child in things and child.tag in listed
        yield from _lists_under(scene, child, f"{place}[{things[child]}]" if is_listed else place)


def _is_item(element: Element) -> bool:
    is_a_card = element.tag == "div" and "card" in element["class"].split()
    return (
        element.tag in _ITEMS or is_a_card or not {"data-claim", "data-post"}.isdisjoint(element.attributes)
    )


def _thing_in(scene: Scene, item: Element) -> str | None:
    # A reply links to what it answers before it gives its own words.
    for element in (*item.having("data-claim"), *item.walk()):
        named = ID.findall(" ".join(element.attributes.values()))
        for id_ in (*named, *map(scene.things.get, element.own_texts)):
            if id_ in scene.authors:
                return id_
    return None
