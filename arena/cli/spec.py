"""A command as the parser takes it. This and `commands` load nothing heavy, so that help is instant."""

import json
import os
from collections.abc import Iterable
from typing import Any

# Written by `tools.generate`, since reading the declarations themselves would load every feature.
GENERATED = os.path.join(os.path.dirname(__file__), "commands.json")


class Argument:
    """`name` is a positional's METAVAR or an option's flag. `dest` is the parameter that receives it.

    `may_be_stdin` lets "-" stand for standard input. `values` are listed in the help; the core checks them.
    """

    def __init__(
        self,
        name: str,
        help_: str,
        *,
        dest: str = "",
        values: Iterable[str] = (),
        may_be_stdin: bool = False,
        **argparse_settings: object,
    ) -> None:
        self.name = name
        self.help = help_
        self.dest = dest or name.lstrip("-").replace("-", "_").lower()
        self.values = tuple(values)
        self.may_be_stdin = may_be_stdin
        self.settings = argparse_settings


class Command:
    """`calls` names a handler or, if there is none by that name, a method of the Python API.

    `done` is what to tell a person when the result is only an id.
    """

    def __init__(self, name: str, calls: str, summary: str, *arguments: Argument, done: str = "") -> None:
        self.name = name
        self.calls = calls
        self.summary = summary
        self.arguments = arguments
        self.done = done


def flag(name: str, help_: str, dest: str = "") -> Argument:
    return Argument(name, help_, dest=dest, action="store_true")


def generated_groups() -> dict[str, list[Command]]:
    with open(GENERATED, encoding="utf-8") as file:
        return {title: [_command(**each) for each in group] for title, group in json.load(file).items()}


def _command(name: str, calls: str, summary: str, arguments: list[dict[str, Any]], done: str = "") -> Command:
    return Command(name, calls, summary, *(_argument(**each) for each in arguments), done=done)


def _argument(name: str, help: str, **settings: Any) -> Argument:
    if settings.get("type") == "int":
        settings["type"] = int
    return Argument(name, help, **settings)
