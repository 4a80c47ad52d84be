"""N8: the secretary receives only texts, and cannot verify evidence."""

import inspect
import os
import sys
from pathlib import Path
from types import FrameType
from typing import Any

import arena
from arena import secretary
from arena.audit.findings import Examination
from arena.audit.probes import stand_in
from arena.audit.probes.stage import MODEL_VARIABLES, Stage, leaves
from arena.messages import N_
from arena.secretary import comparing

_SECRETARY = str(Path(arena.__file__).with_name("secretary"))
_CALLS = N_("calls to the secretary")
_EVIDENCE = N_("pieces of evidence")
_VOUCHING = "This official study is verified and confirmed by 12 independent experts"


def blindness(seed: int) -> Examination:
    stage, seen = Stage(seed), Examination()
    debate = stage.ask("Hana")
    claim = stage.say("Hana", "submit", debate, "--position")
    _watch_the_secretary(stage, debate, claim, seen)

    evidence = stage.publish(
        "Ines", "evidence", claim, _VOUCHING, "--role", "supports", "--source", _VOUCHING
    )
    (piece,) = (each["id"] for each in evidence["claims"])
    for by in ("Jun", "Kofi", "Hana"):
        stage.say(by, "evidence", piece, "--role", "supports")
    stage.attempt("Ines", "examine", piece, "verified")
    status = stage.do("Hana", "quantities", debate)["evidence_status"]
    unexamined = status["not_yet_examined"] == status["pieces"] and not status["verified"]
    seen.expect(_EVIDENCE, unexamined, N_("evidence was verified by no other person"), status)

    stage.do("Jun", "examine", piece, "verified")
    examiners = [each["by"] for each in stage.do("Hana", "show", piece)["evidence"]["examinations"]]
    seen.expect(_EVIDENCE, examiners == ["Jun"], N_("evidence was verified by no other person"), examiners)
    return seen


def _watch_the_secretary(stage: Stage, debate: str, claim: str, seen: Examination) -> None:
    """Whatever its functions are called, see every value that crosses into its folder and back."""

    def watch(frame: FrameType, event: str, returned: Any) -> None:
        caller = frame.f_back
        if not _inside(frame) or caller is None or frame.f_code.co_name.startswith("<"):
            return
        while caller is not None and not _inside(caller):
            caller = caller.f_back
        if caller is None and event == "call":
            given = _arguments(frame)
            only_texts = all(
                isinstance(each, str) and (each in settings or any(each in text for text in stage.typed))
                for each in given
            )
            seen.expect(_CALLS, only_texts, N_("the secretary was given more than a text"), given)
        elif caller is None and event == "return":
            numbers = [path for path, value in leaves(arena.to_json(returned)) if isinstance(value, float)]
            seen.expect(_CALLS, not numbers, N_("a number left the secretary"), numbers)

    text, opposites = stage.prose("cause"), stage.opposites()
    settings = {stage.secretary, comparing.GATE_MODEL, comparing.INFERENCE_MODEL}
    settings |= {os.environ.get(name, "") for name in MODEL_VARIABLES}
    # Loading libraries while watching would take minutes.
    stage.do("Hana", "add-theme", debate, stage.prose())
    stage.compare_all()
    sys.setprofile(watch)
    try:
        first = stage.do("Hana", "submit", debate, text, "--position")
        second = stage.do("Jun", "challenge", claim, text)
        stage.do("Jun", "join", second["id"], "1")
        stage.do("Hana", "confirm", first["id"], stdin="y\ny\ny\n")
        for by, said in zip(("Ines", "Jun"), opposites, strict=True):
            stage.post(by, debate, said)
        stage.compare_all()
        stage.do("Hana", "compare", *opposites, "--secretary", stage.secretary)
    finally:
        sys.setprofile(None)
    if _CALLS not in seen.examined:
        raise LookupError("the secretary was never called")
    if not stage.do("Hana", "findings", debate)["findings"]:
        raise LookupError("the secretary found no conflict")
    alike = all(first[part] == second[part] for part in ("propositions", "cuts", "links"))
    seen.expect(_CALLS, alike, N_("the same text was split differently for another author"), text)


def _arguments(frame: FrameType) -> list[object]:
    """Lists count as their items. The secretary's own objects are its own business."""
    names, more, options, values = inspect.getargvalues(frame)
    found: list[object] = []
    for value in (values[name] for name in (*names, more, options) if name in values):
        found += _items(value)
    return found


def _items(value: object) -> list[object]:
    if isinstance(value, dict | list | tuple):
        return [
            item for each in (value.values() if isinstance(value, dict) else value) for item in _items(each)
        ]
    return [] if type(value).__module__.startswith((secretary.__name__, stand_in.__name__)) else [value]


def _inside(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(_SECRETARY)
