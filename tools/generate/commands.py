"""Each operation's command, worked out from its signature, as `arena.cli.spec` reads it."""

import inspect
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from arena.cli.parameters import PARAMETERS
from arena.core.operations import RECORDED, SAVED, Command, Declaration, Group, Parameter
from arena.core.vocabulary import Description


def commands_json(declared: Sequence[Declaration]) -> str:
    """One line for each command. In a group, actions come before views."""
    groups: dict[Group, list[str]] = {group: [] for group in Group}
    for each in sorted(declared, key=lambda each: not each.writes):
        if each.command:
            groups[each.command.group].append(json.dumps(command_of(each, each.command), ensure_ascii=False))
    blocks = (f'"{group}": [\n' + ",\n".join(lines) + "\n]" for group, lines in groups.items())
    return "{\n" + ",\n".join(blocks) + "\n}\n"


def command_of(declared: Declaration, command: Command) -> dict[str, Any]:
    signature = inspect.signature(declared.function)
    parameters = list(signature.parameters.values())[1:]
    parameters += (
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=type_)
        for name in command.flags
        for default, type_ in [(None, str | None) if _shown(command, name).metavar else (False, bool)]
    )
    if unknown := {*command.parameters, *command.omits} - {each.name for each in parameters}:
        raise ValueError(f"{declared.name} has no parameter {min(unknown)}.")
    offered = (each for each in parameters if each.name not in command.omits)
    arguments = [argument for each in offered for argument in _arguments(each, _shown(command, each.name))]
    found = {"name": command.name, "calls": declared.name, "summary": command.summary, "arguments": arguments}
    if signature.return_annotation is str:
        found["done"] = command.done or (
            RECORDED if declared.form.done in ("", SAVED) else declared.form.done
        )
    return found


def _shown(command: Command, name: str) -> Parameter:
    own = command.parameters.get(name, Parameter())
    # A parameter that has help of its own means something else, and takes nothing from the shared one.
    shared = Parameter() if own.help else PARAMETERS.get(own.like or name)
    if shared is None:
        raise ValueError(f"arena {command.name} needs help for {name}: give its Command {name}=N_(...).")
    return replace(shared, **{key: value for key, value in vars(own).items() if value})


def _arguments(parameter: inspect.Parameter, shown: Parameter) -> Iterator[dict[str, Any]]:
    if parameter.name == "descriptions":
        # One option for each. The command's handler gathers them again.
        for each in Description:
            yield {"name": _flag(each), "help": shown.help, "metavar": shown.metavar}
        return
    required = parameter.default is parameter.empty
    by_position = required and parameter.kind is not parameter.KEYWORD_ONLY
    name = shown.name or (parameter.name.upper() if by_position else _flag(parameter.name))
    types = get_args(hint) if isinstance(hint := parameter.annotation, UnionType) else (hint,)
    types = tuple(get_origin(each) or each for each in types if each is not NoneType)
    settings: dict[str, Any] = {"type": "int" if types == (int,) else ""}
    if name.startswith("-"):
        settings["metavar"] = shown.metavar or ("N" if types == (int,) else "")
        settings["action"] = {bool: "store_true", Sequence: "append"}.get(types[0])
        settings["required"] = required
    elif types == (Sequence,):
        settings["nargs"] = "+" if required else "*"
    elif not required:
        settings["nargs"] = "?"
    settings |= {"values": list(shown.values), "may_be_stdin": shown.may_be_stdin}
    stated = {key: value for key, value in settings.items() if value}
    yield {"name": name, "help": shown.help, "dest": parameter.name, **stated}


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
