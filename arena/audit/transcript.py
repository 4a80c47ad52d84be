"""The recorded tour of every command, as the checks that read it need it."""

import json
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from arena.audit.findings import Finding
from arena.audit.probes.stage import Reply, leaves
from arena.audit.static import routes
from arena.audit.target import Target
from arena.messages import N_

KNOWN: dict[str, Any] = tomllib.loads(Path(__file__).with_name("surfaces.toml").read_text(encoding="utf-8"))
OPERATIONS: list[str] = [*KNOWN["methods"].split(), *KNOWN["web"]["operations"].split()]

NOT_BY_LOT: dict[str, list[str]] = {why: KNOWN["order"][why].split() for why in ("history", "own", "single")}

# The audit cannot tour itself, B9 runs the rig, and the W checks run the server.
NOT_TOURED = ("audit", "stress", "serve")


def replies(target: Target) -> list[Reply]:
    return [Reply(*reply) for reply in target.probe("tour")["replies"]]


def values(target: Target) -> Iterator[tuple[Reply, tuple[str, ...], Any]]:
    """Every plain value that any command gave as JSON, with the keys that lead to it."""
    for reply in replies(target):
        if reply.as_json:
            documents = reply.out.splitlines() if "--jsonl" in reply.words else [reply.out]
            yield from ((reply, path, value) for path, value in leaves(list(map(json.loads, documents))))


def place(reply: Reply, path: tuple[str, ...]) -> str:
    return f"arena {reply.words[0]}: {'.'.join(path)}"


def unknown_surfaces(target: Target) -> list[Finding]:
    """Nothing can be said about behaviour while there is a way in that no probe takes."""
    real = target.probe("surfaces")
    unknown = [f"arena {command}" for command in real["commands"] if command not in KNOWN["commands"]]
    for command, options in real["commands"].items():
        known = KNOWN["commands"].get(command, " ".join(options)).split()
        unknown += (f"arena {command} {option}" for option in options if option not in known)
    for name, offered in real["values"].items():
        unknown += (
            f"{name} {value}" for value in offered if value not in KNOWN["values"].get(name, "").split()
        )
    for group in ("common", "methods"):
        unknown += (name for name in real[group] if name not in KNOWN[group].split())
    unknown += _unknown_in_web_source(target)
    return [Finding(N_("the audit does not know this surface"), name) for name in dict.fromkeys(unknown)]


def _unknown_in_web_source(target: Target) -> Iterator[str]:
    known = Counter(KNOWN["web"]["routes"])
    yield from Counter(routes.routes(target.sources)) - known
    operations = routes.operations(target.sources)
    if operations is None:
        yield routes.DECLARATIONS
    yield from (name for name in operations or () if name not in OPERATIONS)


def unordered(check: str, surfaces: Iterable[str], read: set[str]) -> list[Finding]:
    """Each of `surfaces` names the check of its order, or why it has none. `read` is what `check` read."""
    named = {name: why for why, names in KNOWN["order"].items() for name in names.split()}
    unnamed = (name for name in surfaces if named.get(name, check) == check and name not in read)
    return [Finding(N_("no check examines the order of this surface"), name) for name in unnamed]


def commands_not_toured(target: Target) -> list[Finding]:
    missed = KNOWN["commands"].keys() - {reply.words[0] for reply in replies(target)} - set(NOT_TOURED)
    return [Finding(N_("the audit does not know this surface"), f"arena {name}") for name in sorted(missed)]
