"""One discussion in each language that uses every command, recorded for several checks to read."""

import json
import re
import sqlite3
from pathlib import Path
from typing import Any

from arena import secretary
from arena.audit import server_stores
from arena.audit.probes.stage import Stage, new_location, new_path
from arena.audit.recorded.exports import exported
from arena.audit.scenes import polis

PEOPLE = ("Hana", "Ines", "Jun", "Kofi", "Leaver")

_FAR_OFF = "2999-01-01T00:00Z"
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
    _operate(demo)
    secretaries = [
        stage.do("Hana", "compare", *stage.opposites(), "--secretary", stage.secretary)["secretary"],
        secretary.VERSION,
    ]
    return {
        "db": stage.db,
        "replies": [*stage.replies, *demo.replies],
        "typed": [*stage.typed, *demo.typed],
        "laps": laps,
        "secretaries": secretaries,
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
    sides = [stage.prose()[:30].strip() for _side in range(2)]
    stage.do("Hana", "sides", debate, *sides)
    stage.do("Jun", "side", rival, sides[0])
    for number in range(10):
        stage.do(f"voter{number}", "react", position, ("agree", "disagree")[number % 2])
    stage.read("Hana", "react", position, "pass")
    _drafts(stage, debate)
    _round(stage, debate)
    evidence = _answers(stage, debate, position, link, rival)
    branches = _wordings(stage, rival)
    child = stage.make("Kofi", "subtopic", link, stdin="y\n")
    poll = _polls(stage, debate, position)
    found = _findings(stage, debate)
    imported = _imports(stage)
    themed = _themes(stage, debate, position)
    withheld = _exceptions(stage, debate)

    readings = [
        *(("view", debate), ("view", child), ("outline", debate), ("outline", debate, "--only", "disputed")),
        *(("search", debate, "ward" if stage.language == "en" else "区的"), ("disputes", debate)),
        *(("show", thing) for thing in (position, rival, evidence, link, poll, child)),
        *(("history", rival), ("diff", rival, *branches), ("quantities", debate), ("log", debate)),
        *(
            ("results", poll),
            ("chart", poll),
            ("chart", poll, "--in-steps"),
        ),
        *(("findings", debate), ("findings", debate, "--kind", "same"), ("show", found), ("view", imported)),
        *(("reactions", position), ("outline", debate, "--only", "divided")),
        ("notes", debate),
        ("feed", debate),
    ]
    shown = [stage.do("Hana", *words) for words in readings]
    # These may differ between the laps: the store grows, and each language is grouped its own way.
    varying = [
        *(("themes", debate), ("themes", themed)),
        ("outline", themed, "--theme", "none"),
        *(("debates",), ("debates", "--limit", "1")),
        ("observe",),
        ("observe", "--debate", debate),
        ("split", stage.prose("cause")),
        ("evaluate", "shipped"),
    ]
    for words in varying:
        stage.do("Hana", *words)
    for words in (*readings, *varying[:-1]):
        stage.read("Hana", *words)
    stage.do("Hana", "samples", "export")
    stage.do("Hana", "split", "--jsonl", stdin=json.dumps({"id": 1, "text": stage.prose("cause")}))
    stage.read("Hana", "compare", *stage.opposites())
    pair = dict(zip("ab", stage.opposites(), strict=True))
    stage.do("Hana", "compare", "--jsonl", stdin=json.dumps({"id": 1, **pair}))
    feed = _follow(stage, debate)
    # Reactions are exported only from a closed debate.
    stage.do("Hana", "close-debate", debate)
    return {
        "shown": shown,
        "feed": feed,
        "whole_feed": shown[-1]["events"],
        "exports": exported(stage, "Hana", debate),
        "exported_import": exported(stage, "Hana", imported),
        "exported_themes": exported(stage, "Hana", themed),
        "withheld": withheld,
    }


def _drafts(stage: Stage, debate: str) -> None:
    first = stage.make("Jun", "submit", debate, stage.prose("two"))
    stage.do("Jun", "confirm", first, stdin="n\ny\n")
    second = stage.do("Jun", "rephrase", first, stage.prose("contrast"))
    stage.do("Jun", "unlink", second["id"], "1")
    stage.read("Jun", "join", second["id"], "1")
    stage.do("Jun", "cut", second["id"], second["propositions"][1]["text"])
    stage.do("Jun", "lead", second["id"], "2")
    stage.do("Jun", "discard", stage.make("Jun", "submit", debate, stage.prose()))
    stage.do("Jun", "leave", second["id"])
    stage.do("Jun", "drafts")
    stage.read("Jun", "drafts")
    stage.read("Jun", "resume", second["id"], stdin="y\ny\n")


def _round(stage: Stage, debate: str) -> None:
    stage.do("Hana", "round", debate)
    stage.do("Hana", "reveal-time", debate, "--at", "2999-01-01T00:00Z")
    kept, taken_back = (stage.make("Jun", "submit", debate, stage.prose()) for _post in range(2))
    stage.do("Jun", "confirm", kept, stdin="y\n")
    stage.read("Jun", "confirm", taken_back, stdin="y\n")
    stage.do("Jun", "unseal", taken_back)
    stage.do("Jun", "sealed", debate)
    stage.read("Jun", "sealed", debate)
    stage.do("Hana", "reveal", debate)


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
    stage.do("Jun", "poll", debate, stage.prose("ask"), stage.prose(), stage.prose(), "--scale")
    _named_poll(stage, debate)
    return poll


def _named_poll(stage: Stage, debate: str) -> None:
    asked = (debate, stage.prose("ask"), stage.prose(), stage.prose())
    opened = stage.do("Hana", "poll", *asked, "--named", "--results-after-closing", "--closes-at", _FAR_OFF)
    poll = opened["id"]
    stage.read("Hana", "poll-deadline", poll, _FAR_OFF)
    stage.read("Ines", "vote", poll, opened["options"][0]["id"], "--reason", stage.prose())
    stage.do("Hana", "close", poll)
    stage.read("Jun", "ballots", poll)
    again = stage.do("Hana", "ask-again", poll)["id"]
    stage.do("Hana", "close", again)
    stage.read("Jun", "results", again)


def _findings(stage: Stage, debate: str) -> str:
    """Returns a claim that the secretary found in conflict with one claim, and the same as another."""
    stated, denied = stage.opposites()
    claim = stage.post("Ines", debate, stated)
    stage.post("Jun", debate, denied)
    stage.post("Kofi", debate, stated)
    stage.compare_all()
    conflict, likeness = (
        stage.do("Ines", "findings", debate, "--kind", kind, "--about", claim)["findings"][0]["id"]
        for kind in ("conflict", "same")
    )
    stage.do("Jun", "accept-finding", conflict)
    stage.do("Ines", "reject-finding", conflict)
    stage.do("Hana", "fold", likeness)
    return claim


def with_imported_polls(stage: Stage, by: str) -> str:
    for name in ("Polis", polis.FOLDER, "comments.csv", "votes.csv"):
        stage.types(name)
    folder = polis.written([stage.prose(), stage.prose()])
    return stage.make(by, "import", folder, "--question", stage.prose("ask"), "--visibility", "link")


def _imports(stage: Stage) -> str:
    """An argument and a Polis export. Returns the second, which has polls."""
    kialo = Path(new_path(stage.types("Kialo.txt")))
    thesis = f"Discussion Title: {stage.prose('ask')}\n\n1. {stage.prose()}\n"
    kialo.write_text(f"{thesis}1.1. Pro: {stage.prose()}\n1.2. Con: {stage.prose()}\n", "utf-8")
    stage.read("Hana", "import", str(kialo), "--dry-run")
    stage.do("Hana", "view", stage.make("Hana", "import", str(kialo)))
    return with_imported_polls(stage, "Hana")


def _themes(stage: Stage, debate: str, position: str) -> str:
    """Also writes a note. Returns a debate with the secretary's themes."""
    first, second, third = (stage.make("Hana", "add-theme", debate, stage.prose()) for _theme in range(3))
    stage.do("Ines", "move", position, first)
    stage.do("Hana", "rename-theme", first, stage.prose())
    stage.do(
        "Hana", "merge-themes", stage.make("Hana", "split-theme", first, stage.prose(), position), second
    )
    stage.do("Hana", "dismiss-theme", third)
    stage.do("Hana", "quote", stage.make("Hana", "note", debate, "outcome", stage.prose()), position)

    # Questions are grouped but not compared, which for so many pairs would take the models minutes.
    texts, survey = stage.on_four_subjects("ask"), Path(new_path(stage.types("survey.txt")))
    stage.types("TXT")
    survey.write_text("\n\n".join(texts), "utf-8")
    themed = stage.make("Hana", "import", str(survey), "--question", question := stage.prose("ask"))
    stage.do("Hana", "suggest-themes", themed)
    stage.compare_all()
    lines = "".join(f"{json.dumps({'id': id_, 'text': text})}\n" for id_, text in enumerate(texts))
    stage.attempt("Hana", "group", "--jsonl", "--question", question, stdin=lines)
    stage.accounts_for_names(theme["name"] for theme in stage.do("Hana", "themes", themed)["themes"])
    return themed


def _operate(stage: Stage) -> None:
    backup = stage.types(new_path())
    for words in (("backup", backup), ("copy", stage.types(new_location())), ("verify",), ("rebuild",)):
        stage.do("Hana", *words)
    stage.db = stage.types(new_location())
    stage.do("Hana", "restore", backup)


def _exceptions(stage: Stage, debate: str) -> list[str]:
    """Returns the words that no export may hold."""
    withheld = [stage.prose() for _text in range(3)]
    abuse, private = (stage.post("Leaver", debate, text) for text in withheld[:2])
    stage.do("Hana", "submit", debate, withheld[2])
    for command in ("conceal", "unconceal", "conceal"):
        stage.do("Hana", command, abuse, stage.prose())
    stage.do("Hana", "erase", private, stage.prose())
    stage.do("Hana", "erase-person", "Leaver", stage.prose())
    stage.do("Hana", "scrub")
    stage.do("Hana", "set-policy", "--sign-up", "anyone", "--ask", "anyone")
    stage.do("Hana", "allow-asking", "Hana")
    stage.do("Hana", "policy")
    stage.do("Hana", "operators")
    # Only the web app makes operators, so this one is refused.
    stage.attempt("Hana", "remove-operator", "Hana", as_json=False)
    stage.do("Hana", "close-debate", debate)
    stage.do("Hana", "reopen", debate)
    return [*withheld, "Leaver"]


def _follow(stage: Stage, debate: str) -> list[Any]:
    events: list[Any] = []
    for _page in range(10):
        after = ["--after", events[-1]["cursor"]] if events else []
        events += (page := stage.do("Hana", "feed", debate, "--limit", "12", *after)["events"])
        if not page:
            break
    return events
