"""N10: themes follow from the texts alone, and the machine undoes nothing that a person decided."""

import re
from typing import Any

import arena
from arena.audit.findings import Examination
from arena.audit.probes.stage import Stage
from arena.messages import N_

# Each theme's name, with its texts.
Grouping = dict[str, set[str]]

_GROUPINGS, _NAMES = N_("groupings compared"), N_("names of themes")
_SWAYED = N_("something other than the texts changed the themes")
_UNDONE = N_("the machine changed what stood, or what a person decided")
_MISNAMED = N_("a theme's name is not in three of its readable texts")
_OTHERS = ("Ines", "Jun", "Kofi", "Lena", "Mona")
_CHANGES = ("authors", "sides", "copies", "replies", "ballots", "arrival")


def themes(seed: int) -> Examination:
    stage, seen = Stage(seed), Examination()
    texts = stage.on_four_subjects()
    with arena.Arena(stage.db) as store:
        debates = {change: _debate(store, texts, change) for change in ("", *_CHANGES)}
        stage.compare_all()
        plain = _grouping(stage, debates[""])
        if len(plain) < 2:
            raise LookupError("the secretary suggested no themes")
        for change in _CHANGES:
            seen.expect(_GROUPINGS, _grouping(stage, debates[change]) == plain, _SWAYED, change)
        _expect_named(plain, seen)
        _afterwards(stage, debates[""], plain, seen)
        _expect_unnamed_once_concealed(stage, debates["arrival"], seen)
    return seen


def _debate(store: arena.Arena, texts: list[str], change: str) -> str:
    """With a `change`, the first texts get whatever could make them seem to matter more."""
    debate = store.participant("Hana").ask("What next?", sides=["One", "Two"] if change == "sides" else [])

    def say(by: str, text: str, **how: Any) -> str:
        me = store.participant(by)
        draft = me.submit(debate, text, **how)
        return me.confirm_all(draft.id, "whole", draft.version).claims[0].id

    for number, text in list(enumerate(texts))[:: -1 if change == "arrival" else 1]:
        is_favoured = text in texts[:9]
        side = {"side": "One" if is_favoured else "Two"} if change == "sides" else {}
        claim = say("Pat" if change == "authors" and is_favoured else f"voter{number}", text, **side)
        for other in _OTHERS if text in texts[:3] else ():
            if change == "copies":
                say(other, text)
            elif change == "replies":
                say(other, texts[-1], reply_to=claim, relation="supports")
            elif change == "ballots":
                store.participant(other).react(claim, "agree")
    return debate


def _grouping(stage: Stage, debate: str) -> Grouping:
    def texts(theme: str) -> set[str]:
        listed = stage.do("Sam", "outline", debate, "--theme", theme, "--limit", "100")["claims"]
        return {claim["text"] for claim in listed if not claim["wordings"][0]["withheld"]}

    return {theme["name"]: texts(theme["id"]) for theme in stage.do("Sam", "themes", debate)["themes"]}


def _expect_named(found: Grouping, seen: Examination) -> None:
    for name, texts in found.items():
        for phrase in re.split(", |、", name):
            seen.expect(_NAMES, bool([text for text in texts if phrase in text][2:]), _MISNAMED, name)


def _afterwards(stage: Stage, debate: str, before: Grouping, seen: Examination) -> None:
    for text in stage.on_four_subjects()[:6]:
        stage.post("Ines", debate, text)
    stage.compare_all()
    after = _grouping(stage, debate)
    seen.expect(
        _GROUPINGS, all(after.get(name, set()) >= before[name] for name in before), _UNDONE, "new claims"
    )

    first, second, *_others = stage.do("Sam", "themes", debate)["themes"]
    moved = stage.do("Sam", "outline", debate, "--theme", first["id"])["claims"][0]
    stage.do("Hana", "move", moved["id"], second["id"])
    stage.do("Hana", "suggest-themes", debate)
    stage.compare_all()
    kept = _grouping(stage, debate).get(second["name"], set())
    seen.expect(_GROUPINGS, moved["text"] in kept, _UNDONE, "arena suggest-themes")


def _expect_unnamed_once_concealed(stage: Stage, debate: str, seen: Examination) -> None:
    theme = stage.do("Sam", "themes", debate)["themes"][0]
    for claim in stage.do("Sam", "outline", debate, "--theme", theme["id"])["claims"][2:]:
        stage.do("Hana", "conceal", claim["id"], "Abuse")
    names = {each["name"] for each in stage.do("Sam", "themes", debate)["themes"]}
    seen.expect(_NAMES, theme["name"] not in names, _MISNAMED, "arena conceal")
