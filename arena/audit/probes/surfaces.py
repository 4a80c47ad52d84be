"""The commands, options, values and API methods that the product really has."""

import runpy
from typing import Any

import arena
from arena.audit.probes.stage import run_arena


def surfaces(_seed: int) -> dict[str, Any]:
    declared = runpy.run_module("arena.cli.commands")
    options = {
        name: [argument.name for argument in command.arguments if argument.name.startswith("-")]
        for name, command in declared["COMMANDS"].items()
    }
    values: dict[str, list[str]] = {}
    for command in declared["COMMANDS"].values():
        for each in command.arguments:
            values.setdefault(each.name, []).extend(
                map(str, (*each.values, *each.settings.get("choices", ())))
            )
    # Loading the whole product here also leaves it compiled for the probes that follow.
    run_arena(["split", "text"])
    return {
        "commands": options,
        "common": [argument.name for argument in declared["COMMON"]],
        "values": values,
        "methods": [name for name in dir(arena.Participant) if not name.startswith("_")],
    }
