"""The commands, options and API methods that the product really has."""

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
    # Loading the whole product here also leaves it compiled for the probes that follow.
    run_arena(["split", "text"])
    return {
        "commands": options,
        "common": [argument.name for argument in declared["COMMON"]],
        "filters": [value for each in declared["COMMANDS"]["outline"].arguments for value in each.values],
        "methods": [name for name in dir(arena.Participant) if not name.startswith("_")],
    }
