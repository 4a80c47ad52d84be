"""N3: swapping sides, authors or arrival order gives the mirrored result."""

import json
import re
from itertools import product
from typing import Any

from arena.audit.findings import Examination
from arena.audit.probes.stage import Stage
from arena.audit.recorded.exports import exported, fields_of
from arena.messages import N_

NOT_MIRRORED = N_("the mirrored debate gave another result")

_STANCES = ("The plan is good", "The plan is not good")
_PEOPLE = ("Ines", "Juno")
_NUMBERED = re.compile(r"\b[a-z][0-9a-f]{14}\b|\d+")
_UNNAMED = re.compile(r"\b[a-z][0-9a-f]{16}\b|\d{4}-\d\d-\d\dT[\d:]+Z")


def mirror(seed: int) -> Examination:
    seen = Examination()
    # With sides that are alike, only a tie-break could tell them apart; with unlike ones, a preference.
    for alike in (True, False):
        plain = _shown(seed, alike, "")
        for swap in ("sides", "authors", "arrival"):
            for command, output in _shown(seed, alike, swap).items():
                seen.expect(
                    N_("views compared"),
                    output == plain[command],
                    NOT_MIRRORED,
                    f"arena {command}: {swap}",
                )
    return seen


def _shown(seed: int, alike: bool, swap: str) -> dict[str, Any]:
    """What readers see, with each name, text and id replaced by the part that it plays."""
    stage = Stage(seed)
    stances = _STANCES[:: -1 if swap == "sides" else 1]
    people = _PEOPLE[:: -1 if swap == "authors" else 1]
    turns = (1, 0) if swap == "arrival" else (0, 1)
    prose = {key: stage.prose() for key in product(("challenge", "evidence"), (0, 1))}
    parts = {real: f"<{part}>" for part, real in enumerate((*stances, *people))}

    def say(by: str, part: str, *words: str) -> str:
        (claim,) = stage.publish(by, *words)["claims"]
        parts[claim["id"]] = f"<{part}>"
        return str(claim["id"])

    debate = stage.ask("Hana")
    positions = {
        side: say(people[side], f"position {side}", "submit", debate, stances[side], "--position")
        for side in turns
    }
    for side in turns:
        say(people[1 - side], f"challenge {side}", "challenge", positions[side], prose["challenge", side])
        if alike or side:
            evidence = say(
                people[side],
                f"evidence {side}",
                "evidence",
                positions[side],
                prose["evidence", side],
                "--role",
                "supports",
            )
            stage.do("Hana", "examine", evidence, "verified")
    stage.compare_all()
    poll, options = stage.poll("Hana", debate, *positions.values())
    for side, option in zip(turns, options, strict=True):
        stage.cast(poll, option, range(2 * side, 2 * side + (2 if alike or side else 1)))
    stage.do("Hana", "close", poll)

    readings = {"view": ("view", debate), "outline": ("outline", debate), "results": ("results", poll)}
    readings |= {f"show {side}": ("show", positions[side]) for side in (0, 1)}
    readings["findings"] = ("findings", debate)
    shown = {name: stage.do("Hana", *words) for name, words in readings.items()}
    if not shown["findings"]["findings"]:
        raise LookupError("the secretary found no conflict")
    for format_, file in exported(stage, "Hana", debate).items():
        shown[f"export {format_}"] = _words_in(format_, file, parts)
    return {name: _in_parts(document, parts) for name, document in shown.items()}


def _words_in(format_: str, file: str, parts: dict[str, str]) -> list[str]:
    """A file numbers its claims by lot, so only its words are compared."""
    words: list[str] = []
    # The lines of a map depend on where the lot has put its boxes.
    for path, value in (field for field in fields_of(format_, file) if "path" not in field[0]):
        text = re.sub("|".join(parts), lambda real: parts[real[0]], _NUMBERED.sub("", str(value)))
        words += (f"{path}: {word}" for word in text.split())
    return words


def _in_parts(value: Any, parts: dict[str, str]) -> Any:
    if isinstance(value, dict):
        # A denial is longer than what it denies.
        return {key: _in_parts(inner, parts) for key, inner in value.items() if key != "span"}
    if isinstance(value, list):
        # Order is N1's business.
        return sorted((_in_parts(inner, parts) for inner in value), key=json.dumps)
    return _UNNAMED.sub("<>", parts.get(value, value)) if isinstance(value, str) else value
