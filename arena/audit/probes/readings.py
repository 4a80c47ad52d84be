"""N6: every observation's numerator can be raised. N7: an empty store reads as cannot compute."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import arena
from arena.audit.findings import CannotTell, Examination
from arena.audit.probes.stage import Stage, leaves, new_path
from arena.messages import N_

NOT_MEASURABLE = "left_without_typing"

# The secretary passes over the question's words, so a text that shared them would get no theme.
UNRELATED_QUESTION = "What next?"

QUANTITIES = ("public_preference", "argument_support", "evidence_status", "main_dispute")
READINGS = N_("readings")
LOOKS_MEASURED = N_("nothing was there to measure, but it reads as a number")
_A_ZERO = re.compile(r"(?<![\w.:-])0(?![\w:-])")


def numerators(seed: int) -> Examination:
    stage, seen = Stage(seed), Examination()
    debate = stage.make("Hana", "new", stage.types(UNRELATED_QUESTION))
    target = stage.say("Hana", "submit", debate)
    with arena.Arena(stage.db) as store:
        surfaces = {
            "arena": _by_command(stage, debate, target),
            "Python": _by_method(stage, store.participant("Jun"), debate, target),
        }
        expect_each_to_rise(surfaces, lambda: stage.do("Hana", "observe"), seen)
    return seen


def expect_each_to_rise(
    surfaces: dict[str, dict[str, Callable[[], Any]]], observe: Callable[[], Any], seen: Examination
) -> None:
    for surface, ways in surfaces.items():
        for key, raise_it in ways.items():
            before = observe()[key].get("numerator", 0)
            raise_it()
            after = observe()
            risen = after[key].get("numerator", 0) > before
            seen.expect(N_("numerators"), risen, N_("a numerator cannot be raised"), f"{surface}: {key}")
        if unknown := set(after) - {*ways, NOT_MEASURABLE}:
            raise CannotTell(N_("the audit does not know this observation"), ", ".join(unknown))
    estimated = "cannot_compute" not in after[NOT_MEASURABLE]
    seen.expect(N_("numerators"), not estimated, LOOKS_MEASURED, NOT_MEASURABLE)


def filed_by_machine(stage: Stage, debate: str, post: Callable[[str], str]) -> str:
    """A new claim, which the secretary has put in the theme that has its words for a name."""
    stage.do("Hana", "add-theme", debate, text := stage.prose())
    claim = post(text)
    stage.compare_all()
    return claim


def _by_command(stage: Stage, debate: str, target: str) -> dict[str, Callable[[], object]]:
    def draft(form: str) -> str:
        return stage.make("Ines", "submit", debate, stage.prose(form))

    def rephrase() -> None:
        flagged = draft("one")
        stage.do("Ines", "confirm", flagged, stdin="n\n")
        stage.do("Ines", "rephrase", flagged, stage.prose())

    def reject() -> None:
        (link,) = stage.publish("Ines", "submit", debate, stage.prose("cause"))["relations"]
        stage.do("Ines", "reject", link["id"])

    def revise() -> None:
        claim = stage.say("Ines", "submit", debate)
        stage.do("Ines", "revise", claim, stage.prose(), "--base", stage.wording(claim))

    def keep_whole() -> None:
        joined = stage.make("Ines", "join", draft("two"), "1")
        stage.do("Ines", "confirm", joined, stdin="y\n")

    return {
        "refiled": lambda: stage.do(
            "Ines", "move", filed_by_machine(stage, debate, lambda text: stage.post("Ines", debate, text))
        ),
        "rephrase": rephrase,
        "kept_whole": keep_whole,
        "unused_text": lambda: draft("contrast"),
        "override": reject,
        "self_revision": revise,
        "unrelated": lambda: stage.do(
            "Ines", "file", stage.say("Ines", "submit", debate, "--reply-to", target), "unrelated"
        ),
        "abandonment": lambda: stage.do("Ines", "confirm", draft("one"), stdin="q\n"),
    }


def _by_method(stage: Stage, me: Any, debate: str, target: str) -> dict[str, Callable[[], object]]:
    def answered(answer: str, form: str, **how: str) -> Any:
        draft = me.submit(debate, stage.prose(form), **how)
        return me.confirm(draft.id, {proposition.id: answer for proposition in draft.propositions})

    def revise() -> None:
        (claim,) = answered("accept", "one").claims
        me.revise(claim.id, stage.prose(), base=claim.revision)

    def keep_whole() -> None:
        draft = me.submit(debate, stage.prose("two"))
        me.confirm_all(draft.id, "whole", draft.version)

    return {
        "refiled": lambda: me.set_theme(
            filed_by_machine(stage, debate, lambda text: stage.post(me.name, debate, text))
        ),
        "kept_whole": keep_whole,
        "rephrase": lambda: me.rephrase(answered("distorted", "one").id, stage.prose()),
        "unused_text": lambda: me.submit(debate, stage.prose("contrast")),
        "override": lambda: me.reject(answered("accept", "cause").relations[0].id),
        "self_revision": revise,
        "unrelated": lambda: me.file_reply(
            answered("accept", "one", reply_to=target).claims[0].id, "unrelated"
        ),
        "abandonment": lambda: me.leave(me.submit(debate, stage.prose()).id),
    }


def emptiness(seed: int) -> Examination:
    stage, seen = Stage(seed), Examination()

    def nothing_to_measure(words: tuple[str, ...], *but: str, among: tuple[str, ...] = ()) -> None:
        document = stage.do("Hana", *words)
        for key in among or document:
            if key not in but:
                seen.expect(
                    READINGS, cannot_compute(document[key]), LOOKS_MEASURED, f"arena {words[0]}: {key}"
                )
        if not but:
            zeros = _A_ZERO.findall(stage.read("Hana", *words))
            seen.expect(READINGS, not zeros, LOOKS_MEASURED, f"arena {words[0]}, as text")

    nothing_to_measure(("observe",))
    debate = stage.ask("Hana")
    nothing_to_measure(("observe",))
    for command in ("view", "quantities"):
        nothing_to_measure((command, debate), among=QUANTITIES)
    survey = Path(new_path("survey.txt"))
    survey.write_text("\n\n".join(stage.opposites()), "utf-8")
    stage.do("Hana", "import", str(survey), "--question", stage.prose("ask"))
    stage.compare_all()
    nothing_to_measure(("observe",))
    nothing_to_measure(("findings", debate), among=("coverage",))
    draft = stage.make("Ines", "submit", debate, stage.prose())
    nothing_to_measure(("observe",), "unused_text")
    nothing_to_measure(("view", debate), among=QUANTITIES)
    stage.do("Ines", "leave", draft)
    times = stage.do("Hana", "observe")["abandonment"]["seconds_to_confirm"]
    seen.expect(READINGS, cannot_compute(times), LOOKS_MEASURED, "seconds_to_confirm")

    # One unfiled reply, and no link: there are claims now, but still nothing to reject or to file.
    stage.say("Jun", "submit", debate, "--reply-to", stage.say("Ines", "submit", debate))
    nothing_to_measure(("observe",), "unused_text", "rephrase", "self_revision", "abandonment")
    nothing_to_measure(("view", debate), "main_dispute", among=QUANTITIES)

    empty, _options = stage.poll("Hana", debate)
    for command in ("close", "results", "chart"):
        document = stage.do("Hana", command, empty)
        counts = [path for path, _value in leaves(document) if path[-1] in ("ballots", "voters")]
        seen.expect(READINGS, cannot_compute(document) and not counts, LOOKS_MEASURED, f"arena {command}")
    single, options = stage.poll("Hana", debate)
    stage.do("Hana", "vote", single, options[0])
    has_a_line = re.search("[\u2801-\u28ff]", stage.read("Hana", "chart", single))
    says_why = stage.do("Hana", "chart", single)["notes"]
    seen.expect(READINGS, says_why and not has_a_line, N_("one point was drawn as a line"), "arena chart")
    return seen


def cannot_compute(reading: Any) -> bool:
    return isinstance(reading, dict) and bool(reading.get("cannot_compute")) and "numerator" not in reading
