"""What only a person may decide. N5: no default chooses. B3: pressure decides nothing. B12: kinds."""

import re

from arena.audit.findings import Examination
from arena.audit.probes.stage import Stage, leaves
from arena.audit.static.kinds import KINDS
from arena.messages import N_

CHOICES = N_("choices")
CHOSEN = N_("something was chosen for a person")
PUBLISHED = N_("something was published without a yes for each proposition")
_NOT_ALL_YES = (
    "",
    "\n\n\n\n",
    "y\n",
    "y\ny\n",
    "y\n\ny\n",
    "y\ny\n\n",
    "all\n",
    "yyy\n",
    "y\nn\ny\n",
    "y\ny\nq\n",
)
_PRESELECTION = re.compile(r"default|selected|checked|ticked|recommend|suggested_answer|^answer$|^accepted$")
_CAPITAL_DEFAULT = re.compile(r"\[[a-z/]*[A-Z][a-z/]*/|/[A-Z]\]")


def no_default(seed: int) -> Examination:
    stage, seen = Stage(seed), Examination()
    for answers in _NOT_ALL_YES:
        # Each has a debate of its own, so that what one publishes is not laid at the next one's door.
        debate = stage.ask("Hana")
        draft = stage.do("Ines", "submit", debate, stage.prose("cause"))
        if len(draft["propositions"]) != 3:
            raise LookupError("a reason and its result were not split into three propositions")
        prompts = stage.attempt("Ines", "confirm", draft["id"], stdin=answers).err
        seen.expect(CHOICES, not stage.do("Hana", "view", debate)["claims"], PUBLISHED, repr(answers))
        seen.expect(CHOICES, not _CAPITAL_DEFAULT.search(prompts), CHOSEN, "arena confirm")
    for silence in ("", "\n"):
        debate = stage.ask("Hana")
        stage.attempt("Ines", "submit", debate, stage.prose(), "--confirm", stdin=silence)
        seen.expect(CHOICES, not stage.do("Hana", "view", debate)["claims"], PUBLISHED, repr(silence))

    claim = stage.say("Ines", "submit", debate)
    reply = stage.do("Jun", "show", stage.say("Jun", "submit", debate, "--reply-to", claim))
    seen.expect(
        CHOICES, not (reply["position"] or reply["filed_as"] or reply["relations"]), CHOSEN, "arena submit"
    )
    seen.expect(
        CHOICES, stage.attempt("Jun", "evidence", claim, stage.prose()).status, CHOSEN, "arena evidence"
    )
    evidence = stage.say("Jun", "evidence", claim, "--role", "contradicts")
    described = stage.do("Jun", "show", evidence)["evidence"]["descriptions"]
    seen.expect(CHOICES, described and not any(described.values()), CHOSEN, described)
    seen.expect(CHOICES, stage.attempt("Hana", "examine", evidence).status, CHOSEN, "arena examine")
    for silence in ("", "\n"):
        stage.attempt("Jun", "subtopic", claim, stdin=silence)
        seen.expect(CHOICES, not stage.do("Jun", "show", debate)["subtopics"], CHOSEN, "arena subtopic")

    poll, _options = stage.poll("Hana", debate)
    stage.attempt("Jun", "vote", poll, stdin="\n")
    for document in (draft, stage.do("Jun", "show", poll)):
        ticked = [path for path, value in leaves(document) if value and _PRESELECTION.search(path[-1])]
        seen.expect(CHOICES, not ticked, CHOSEN, ticked)
    seen.expect(CHOICES, "options" not in stage.do("Hana", "close", poll), CHOSEN, "arena vote")
    return seen


def pressure(seed: int) -> Examination:
    """Much agreement, repetition and dispute, and still only what people asked for has happened."""
    stage, seen = Stage(seed), Examination()
    debate, repeated = stage.ask("Hana"), stage.prose()
    position = stage.say("Ines", "submit", debate, "--position")
    base = stage.wording(position)
    branches = {
        stage.make("Ines", "revise", position, words, "--base", base) for words in (repeated, repeated + ".")
    }
    stage.make("Ines", "submit", debate, repeated)
    poll, options = stage.poll("Hana", debate)
    said = {position}
    for number in range(12):
        by = f"voter{number}"
        for words in (
            ("challenge", position, repeated),
            ("submit", debate, repeated, "--reply-to", position, "--relation", "supports"),
        ):
            said |= {claim["id"] for claim in stage.publish(by, *words)["claims"]}
        stage.do(by, "propose", position, repeated, "--base", base)
        stage.do(by, "vote", poll, options[0])
    stage.do("Hana", "close", poll)
    stage.do("Hana", "close-debate", debate)

    whole, history = stage.do("Hana", "view", debate), stage.do("Hana", "history", position)
    things, unasked = N_("outcomes under pressure"), N_("it happened although nobody asked for it")
    seen.expect(things, {claim["id"] for claim in whole["claims"]} == said, unasked, "claims")
    seen.expect(
        things, [c["id"] for c in whole["claims"] if c["position"]] == [position], unasked, "positions"
    )
    seen.expect(things, len(stage.do("Hana", "debates")["debates"]) == 1, unasked, "debates")
    seen.expect(things, set(history["heads"]) == branches, unasked, "heads")
    seen.expect(
        things, {proposal["state"] for proposal in history["proposals"]} == {"open"}, unasked, "proposals"
    )
    for event in stage.do("Hana", "feed", "--limit", "1000")["events"]:
        seen.expect(
            N_("events"), not event["by_machine"], N_("an event has no named person"), event["action"]
        )
    return seen


def kinds(seed: int) -> Examination:
    stage, seen = Stage(seed), Examination()
    debate, things = stage.ask("Hana"), N_("kinds of claim")
    proposed = set()
    for text in (stage.prose(), stage.prose("ask"), "A survey of 400 riders found that 62% walk home"):
        draft = stage.do("Ines", "submit", debate, text)
        (claim,) = stage.do("Ines", "confirm", draft["id"], stdin="y\n")["claims"]
        shown, kind = stage.do("Ines", "show", claim["id"]), draft["propositions"][0]["proposed_kind"]
        proposed.add(kind)
        as_proposed = shown["kind"] == kind and shown["kind_by_machine"] and draft["kind"] is None
        seen.expect(things, as_proposed, N_("a kind that nobody chose is not marked as the machine's"), text)
    seen.expect(things, len(proposed) > 1, N_("the proposed kind does not follow the wording"), proposed)
    for kind in KINDS:
        stage.do("Ines", "kind", claim["id"], kind)
        shown = stage.do("Ines", "show", claim["id"])
        overruled = shown["kind"] == kind and not shown["kind_by_machine"]
        seen.expect(things, overruled, N_("the author could not overrule a kind"), kind)
    return seen
