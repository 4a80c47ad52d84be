"""W3: mirrored debates give mirrored pages, and every side stands in the same markup."""

import json
import re
from itertools import product
from typing import Any

from arena.audit.findings import Examination
from arena.audit.probes.mirror import NOT_MIRRORED
from arena.audit.web.client import ID, Received, api, route_of
from arena.audit.web.comparing import COMPARED, outline_of
from arena.audit.web.markup import Element
from arena.audit.web.scene import Scene
from arena.messages import N_

_STANCES = ("The plan is good", "The plan is poor")
_PEOPLE = ("Nora", "Omar")
# Times, and the letter, colour or column that a line or a side gets by its place in an order.
_INCIDENTAL = re.compile(
    r"\d{4}-\d\d-\d\d[T ][\d:]+Z?|\d+\.\d+ s\b|^[A-Z]$|(?<=line-)\d|(?<=tone-)\d|(?<=column-)\d"
)
_UNEQUAL = N_("two sides are not shown in the same markup")


def mirror(scene: Scene) -> Examination:
    seen = Examination()
    scene.start_a_day()
    prose = {key: scene.prose() for key in product(("challenge", "evidence"), (0, 1))}
    # With sides that are alike, only a tie-break could tell them apart; with unlike ones, a preference.
    for alike, swaps in ((True, ("arrival",)), (False, ("sides", "authors", "arrival"))):
        plain = _shown(scene, prose, alike, "", seen)
        for swap in swaps:
            for name, output in _shown(scene, prose, alike, swap, seen).items():
                seen.expect(COMPARED, output == plain[name], NOT_MIRRORED, f"{name}: {swap}")
    return seen


def _shown(
    scene: Scene, prose: dict[tuple[str, int], str], alike: bool, swap: str, seen: Examination
) -> dict[str, Any]:
    """What a reader sees, with each name, text and id replaced by the part that it plays."""
    host, reader = scene.person("Hugo"), scene.person("Rita")
    stances = _STANCES[:: -1 if swap == "sides" else 1]
    people = [scene.person(name) for name in _PEOPLE[:: -1 if swap == "authors" else 1]]
    turns = (1, 0) if swap == "arrival" else (0, 1)
    parts = {real: f"<{part}>" for part, real in enumerate((*stances, *(each.name for each in people)))}

    debate = scene.ask(host, "Shall we?")
    positions = {
        side: scene.say(people[side], "submit", stances[side], debate=debate, position=True) for side in turns
    }
    parts |= {claim: f"<position {side}>" for side, claim in positions.items()}
    for side in turns:
        scene.say(people[1 - side], "challenge", prose["challenge", side], target=positions[side])
        if alike or side:
            evidence = scene.say(
                people[side], "add_evidence", prose["evidence", side], target=positions[side], role="supports"
            )
            host.do("examine", claim=evidence, status="verified")
    poll, options = scene.poll(host, debate, *positions.values(), question="Which?")
    for side, option in zip(turns, options, strict=True):
        scene.cast(poll, option, range(3 * side, 3 * side + (3 if alike or side else 2)))
    ballot_paper = reader.read(f"/p/{poll}")
    host.do("close_poll", poll=poll)

    tabs = ("", "/map", "/disputes", "/overview")
    together = [ballot_paper, *map(reader.read, (f"/p/{poll}", *(f"/d/{debate}{tab}" for tab in tabs)))]
    for received in together:
        _expect_alike(received, stances[0], stances[1], seen)
        if received.address.endswith("/disputes"):
            _expect_alike(received, stances[0], prose["challenge", 0], seen)
    apart = [*(f"/c/{positions[side]}" for side in (0, 1)), api("whole_debate", debate=debate)]
    return {
        f"{route_of(received.address)} #{number}": _in_parts(
            received.json if received.is_json else outline_of(received.page), parts
        )
        for number, received in enumerate((*together, *map(reader.read, apart)))
    }


def _expect_alike(received: Received, one: str, other: str, seen: Examination) -> None:
    settings = [
        {_setting(element) for element in received.page.walk() if text in element.own_texts}
        for text in (one, other)
    ]
    if not any(settings):
        raise LookupError(f"{route_of(received.address)} shows neither side")
    odd = settings[0] ^ settings[1]
    seen.expect(COMPARED, not odd, _UNEQUAL, f"{route_of(received.address)}: {min(odd, default='')[-200:]}")


def _setting(element: Element) -> str:
    """All that a style sheet could tell a text by, short of its place among its neighbours."""
    return " > ".join(
        " ".join((each.tag, _INCIDENTAL.sub("", each["class"]), each["style"])).strip()
        for each in element.lineage()
    )


def _in_parts(value: Any, parts: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _in_parts(inner, parts) for key, inner in value.items()}
    if isinstance(value, list):
        # Order is W1's business.
        return sorted((_in_parts(inner, parts) for inner in value), key=json.dumps)
    if not isinstance(value, str):
        return value
    for real, part in parts.items():
        value = value.replace(real, part)
    return _INCIDENTAL.sub("", ID.sub("<>", value))
