"""N2: ballots change only Public Preference. N9: no ballot is inherited."""

import json
import re
from itertools import product
from typing import Any

from arena.audit.findings import Examination
from arena.audit.probes.stage import Stage, leaves
from arena.audit.recorded.exports import exported, without_divided, without_preference
from arena.messages import N_

_VIEWS = N_("views compared")
COUNTS = N_("counts")
LEAKS = N_("ballots changed something other than Public Preference")
MORE_THAN_NUMBERS = N_("a count changed more than its numbers")
INHERITED = N_("a ballot was inherited")
DIVIDED = "divided"
_NUMBER = re.compile(r"\b\d+\b")
_PREFERENCE_AS_TEXT = re.compile(r"^Public Preference$.*?^Argument Support$", re.MULTILINE | re.DOTALL)


def only_preference(seed: int) -> Examination:
    base, seen = Stage(seed), Examination()
    debate = base.ask("Hana")
    positions = [base.say(by, "submit", debate, "--position") for by in ("Ines", "Jun")]
    for position in positions:
        base.say("Kofi", "evidence", position, "--role", "supports")
        base.say("Kofi", "challenge", position)
        # A bare reply carries hints, so that there are some to lose.
        base.say("Lena", "submit", debate, "--reply-to", position)
    for by, text in zip(("Ines", "Jun"), base.opposites(), strict=True):
        base.post(by, debate, text)
    base.compare_all()
    base.do("Hana", "move", positions[0], base.make("Hana", "add-theme", debate, base.prose()))
    poll, (first, second) = base.poll("Hana", debate, *positions)
    readings = [
        ("findings", debate),
        *(
            (command, debate)
            for command in ("view", "outline", "disputes", "quantities", "feed", "log", "themes")
        ),
        *(("show", thing) for thing in (*positions, poll, debate)),
        *(("search", debate, "ward"), ("history", positions[0]), ("debates",), ("observe",)),
    ]

    def shown(stage: Stage, closed: bool) -> dict[str, Any]:
        # Each copy closes the poll with an event of its own.
        wanted = [words for words in readings if not (closed and words[0] == "feed")]
        found: dict[str, Any] = {}
        for words in wanted:
            document = stage.do("voter0", *words)
            document.pop("public_preference", None)
            found[" ".join(words)] = document, _PREFERENCE_AS_TEXT.sub("", stage.read("voter0", *words))
        # Not even a voter may export an open poll's count.
        for format_, file in exported(stage, "voter0", debate).items():
            found[f"export {format_}"] = (
                without_preference(format_, file) if closed else without_divided(file)
            )
        return found

    stages = [base.twin() for _outcome in range(3)]
    for stage, (many, few) in zip(stages[1:], ((first, second), (second, first)), strict=True):
        stage.cast(poll, many, range(11))
        stage.cast(poll, few, range(11, 12))
        # One position divides people and the other does not, and the copies differ in which.
        for number, (claim, split) in product(
            range(10), zip(positions, (many == first, many == second), strict=True)
        ):
            stage.do(f"voter{number}", "react", claim, "disagree" if split and number % 2 else "agree")
    for closed in (False, True):
        if closed:
            for stage in stages:
                stage.do("Hana", "close", poll)
        without, *voted = [shown(stage, closed) for stage in stages]
        for outcome in voted:
            for command, output in outcome.items():
                seen.expect(_VIEWS, output == without[command], LEAKS, f"arena {command}")

    for stage, position in zip(stages[1:], positions, strict=True):
        divided = [
            claim["id"] for claim in stage.do("voter0", "outline", debate, "--only", DIVIDED)["claims"]
        ]
        seen.expect(_VIEWS, divided == [position], LEAKS, f"arena outline --only {DIVIDED}")
    one, other = results = [stage.do("voter0", "view", debate)["public_preference"] for stage in stages[1:]]
    if one == other:
        raise LookupError("the ballots changed nothing, not even Public Preference")
    one, other = [[leaf for leaf in leaves(result) if leaf[0][-1] != "ballots"] for result in results]
    seen.expect(_VIEWS, one == other, MORE_THAN_NUMBERS, "arena view")
    one, other = [exported(stage, "voter0", debate) for stage in stages[1:]]
    for format_, file in one.items():
        alike = len({_NUMBER.sub("#", without_divided(each)) for each in (file, other[format_])}) == 1
        seen.expect(_VIEWS, alike, MORE_THAN_NUMBERS, f"arena export {format_}")
    return seen


def nothing_inherited(seed: int) -> Examination:
    stage, seen = Stage(seed), Examination()
    debate = stage.ask("Hana")
    position = stage.say("Ines", "submit", debate, "--position")
    stage.say("Jun", "challenge", position)
    own_words = stage.prose()
    poll, options = stage.poll("Hana", debate, position, own_words)

    def starts_empty(where: str, poll: str) -> None:
        """One fresh ballot must be the only one, and until then nobody may see a count."""
        seen.expect(COUNTS, "options" not in stage.do("voter0", "results", poll), INHERITED, where)
        option = stage.do("voter0", "show", poll)["options"][0]["id"]
        stage.do("voter0", "vote", poll, option)
        results, chart = stage.do("voter0", "results", poll), stage.do("voter0", "chart", poll)
        for counts in (results["options"], chart["legend"]):
            cast = {each["id"]: each["ballots"] for each in counts if each["ballots"]}
            seen.expect(COUNTS, cast == {option: 1} and results["voters"] == 1, INHERITED, f"{where}: {cast}")
        stage.cast(poll, option, range(1, 3))

    for number in range(5):
        stage.do(f"voter{number}", "react", position, "agree")
    stage.do("Ines", "revise", position, stage.prose(), "--base", stage.wording(position))
    stage.do("voter0", "react", position, "agree")
    counted = [each.get("voters") for each in stage.do("voter0", "reactions", position)["wordings"]]
    seen.expect(COUNTS, counted == [None, 5], INHERITED, f"arena revise: {counted}")

    stage.cast(poll, options[0], range(3))
    child = stage.make("Jun", "subtopic", position, stdin="y\n")
    inherited = stage.do("voter0", "view", child)["public_preference"]
    seen.expect(COUNTS, "cannot_compute" in inherited, INHERITED, "arena subtopic")
    starts_empty("arena subtopic", stage.poll("Jun", child, own_words, stage.prose())[0])
    for command, target in (("reword-poll", poll), ("reword", debate)):
        stage.do("Hana", command, target, stage.prose("ask"))
        starts_empty(f"arena {command}", poll)
    kept = [earlier.get("voters") for earlier in stage.do("voter0", "results", poll)["earlier_wordings"]]
    seen.expect(COUNTS, kept == [3, 3], N_("old ballots did not stay with the old wording"), kept)
    stage.do("Hana", "close", poll)
    archived = json.loads(exported(stage, "Hana", debate)["archive"])["debates"][0]["polls"][0]["rounds"]
    cast = [sum(each["result"]["ballots"]) for each in archived]
    seen.expect(COUNTS, cast == [3, 3, 3], INHERITED, f"arena export: {cast}")
    return seen
