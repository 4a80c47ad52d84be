"""One discussion in each language that uses every command, recorded for several checks to read."""

import json
import re
import sqlite3
from typing import Any

from arena.audit import server_stores
from arena.audit.probes.stage import Stage

PEOPLE = ("Hana", "Ines", "Jun", "Kofi", "Leaver")

_LITERAL = re.compile(r"'(?:[^']|'')*'|\$?\b\d+\b")


def tour(seed: int) -> dict[str, Any]:
    statements = _record_sql()
    stage = Stage(seed)
    laps = []
    # Both in one store, so that the second meets higher allocation numbers than the first.
    for stage.language in ("en", "zh"):
        laps.append(_discuss(stage))
    demo = Stage(seed)
    demo.do("Hana", "demo")
    return {
        "db": stage.db,
        "replies": [*stage.replies, *demo.replies],
        "typed": stage.typed,
        "laps": laps,
        "sql": sorted({_LITERAL.sub("?", statement) for statement in statements}),
    }


def _record_sql() -> set[str]:
    statements: set[str] = set()
    if server_stores.are_used():
        server_stores.record_sql(statements)
        return statements
    connect = sqlite3.connect

    def traced(*arguments: Any, **options: Any) -> Any:
        connection = connect(*arguments, **options)
        connection.set_trace_callback(statements.add)
        return connection

    vars(sqlite3)["connect"] = traced
    return statements


def _discuss(stage: Stage) -> dict[str, Any]:
    debate = stage.make("Hana", "new", stage.prose("ask"), "--briefing", stage.prose())
    stage.do("Hana", "new", stage.prose("ask"), "--visibility", "private")
    stage.do("Hana", "reword", debate, stage.prose("ask"))
    stage.do("Hana", "brief", debate, stage.prose())
    stage.do("Hana", "add-host", debate, "Kofi")
    stage.do("Ines", "samples", "allow")

    caused = stage.publish("Ines", "submit", debate, stage.prose("cause"), "--position")
    position, link = caused["claims"][-1]["id"], caused["relations"][0]["id"]
    rival = stage.say("Jun", "submit", debate)
    stage.do("Jun", "position", rival)
    _drafts(stage, debate)
    evidence = _answers(stage, debate, position, link, rival)
    branches = _wordings(stage, rival)
    child = stage.make("Kofi", "subtopic", link, stdin="y\n")
    poll = _polls(stage, debate, position)
    _exceptions(stage, debate)

    readings = [
        *(("view", debate), ("view", child), ("outline", debate), ("outline", debate, "--only", "disputed")),
        *(("search", debate, "ward" if stage.language == "en" else "区的"), ("disputes", debate)),
        *(("show", thing) for thing in (position, rival, evidence, link, poll, child)),
        *(("history", rival), ("diff", rival, *branches), ("quantities", debate), ("log", debate)),
        *(("results", poll), ("chart", poll), ("chart", poll, "--in-steps"), ("feed", debate)),
    ]
    shown = [stage.do("Hana", *words) for words in readings]
    whole_store = [("debates",), ("observe",), ("split", stage.prose("cause")), ("evaluate", "shipped")]
    for words in whole_store:
        stage.do("Hana", *words)
    for words in (*readings, *whole_store[:-1]):
        stage.read("Hana", *words)
    stage.do("Hana", "samples", "export")
    stage.do("Hana", "split", "--jsonl", stdin=json.dumps({"id": 1, "text": stage.prose("cause")}))
    return {"shown": shown, "feed": _follow(stage, debate), "whole_feed": shown[-1]["events"]}


def _drafts(stage: Stage, debate: str) -> None:
    first = stage.make("Jun", "submit", debate, stage.prose("two"))
    stage.do("Jun", "confirm", first, stdin="n\ny\n")
    second = stage.do("Jun", "rephrase", first, stage.prose("contrast"))
    stage.do("Jun", "unlink", second["id"], "1")
    stage.read("Jun", "join", second["id"], "1")
    stage.do("Jun", "cut", second["id"], second["propositions"][1]["text"])
    stage.do("Jun", "leave", second["id"])
    stage.do("Jun", "drafts")
    stage.read("Jun", "drafts")
    stage.read("Jun", "resume", second["id"], stdin="y\ny\n")


def _answers(stage: Stage, debate: str, position: str, link: str, rival: str) -> str:
    evidence = stage.say("Jun", "evidence", position, "--role", "supports", "--source", stage.prose())
    stage.do("Jun", "describe", evidence, "--sample", stage.prose())
    stage.do("Kofi", "examine", evidence, "verified", "--note", stage.prose())
    stage.say("Kofi", "mechanism", position)
    stage.say("Kofi", "assumption", position)
    stage.say("Ines", "counterexample", rival)
    stage.say("Jun", "challenge", link)
    reply = stage.say("Kofi", "submit", debate, "--reply-to", rival)
    stage.do("Kofi", "file", reply, "unrelated")
    stage.do("Kofi", "kind", reply, "question")
    stage.do("Kofi", "withdraw", reply)
    stated = stage.make("Kofi", "link", rival, "related_to", position, "--reason", stage.prose())
    stage.do("Kofi", "reject", stage.make("Kofi", "relink", stated, "qualifies"))
    stage.do("Kofi", "link", rival, "contradicts", position)
    return evidence


def _wordings(stage: Stage, claim: str) -> list[str]:
    base = stage.wording(claim)
    branches = [stage.make("Jun", "revise", claim, stage.prose(), "--base", base) for _branch in range(2)]
    merged = stage.make("Jun", "merge", claim, *branches, stage.prose())
    for decision in ("take", "decline"):
        stage.do("Jun", decision, stage.make("Ines", "propose", claim, stage.prose(), "--base", merged))
    stage.do("Jun", "revise", claim, stage.prose(), "--base", merged)
    return branches


def _polls(stage: Stage, debate: str, position: str) -> str:
    poll, options = stage.poll("Hana", debate, position, stage.prose())
    stage.read("Ines", "vote", poll, options[0])
    reworded = stage.do("Hana", "reword-poll", poll, stage.prose("ask"))
    (choice,) = (option["id"] for option in reworded["options"] if option["position"])
    stage.cast(poll, choice, range(5))
    stage.do("Hana", "close", poll)
    stage.do("Jun", "vote", poll, choice)
    stage.poll("Jun", debate)
    return poll


def _exceptions(stage: Stage, debate: str) -> None:
    abuse, private = (stage.say("Leaver", "submit", debate) for _claim in range(2))
    for command in ("conceal", "restore", "conceal"):
        stage.do("Hana", command, abuse, stage.prose())
    stage.do("Hana", "erase", private, stage.prose())
    stage.do("Hana", "erase-person", "Leaver", stage.prose())
    stage.do("Hana", "scrub")
    stage.do("Hana", "close-debate", debate)
    stage.do("Hana", "reopen", debate)


def _follow(stage: Stage, debate: str) -> list[Any]:
    events: list[Any] = []
    for _page in range(10):
        after = ["--after", events[-1]["cursor"]] if events else []
        events += (page := stage.do("Hana", "feed", debate, "--limit", "12", *after)["events"])
        if not page:
            break
    return events
