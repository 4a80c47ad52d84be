"""The generated ends of the three reference pages."""

import inspect
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from arena.api import Participant
from arena.cli.commands import COMMANDS, COMMON, GROUPS
from arena.cli.spec import Argument, Command
from arena.core.operations import Declaration, declared_in
from arena.web.operations.table import ACTIONS, VIEWS


def command_reference() -> Iterator[str]:
    yield from ("## Options of every command", "", *_arguments(COMMON))
    # A flag is explained once if it means the same wherever it occurs.
    options = [each for command in COMMANDS.values() for each in command.arguments if each.name[0] == "-"]
    uses, meanings = Counter(each.name for each in options), Counter(map(_meaning, options))
    shared = {each.name: each for each in options if 1 < uses[each.name] == meanings[_meaning(each)]}
    yield from ("", "## Shared options", "", *_arguments(shared.values()), "")
    yield "`-` in place of a positional `TEXT` or `QUESTION` reads it from standard input."
    yield "`arena COMMAND --help` explains each of a command's arguments."
    for title, commands in GROUPS.items():
        yield from ("", f"## {title}", "", "| Command | What it does |", "|---|---|")
        yield from (_row(f"`{_usage(command)}`", command.summary) for command in commands)


def method_reference() -> Iterator[str]:
    yield from ("## Methods of `Participant`", "", "| Method | What it does |", "|---|---|")
    yield from map(_operation_row, declared_in(Participant).values())


def operation_reference() -> Iterator[str]:
    groups = {
        "Entrances": [each.declared for each in ACTIONS.values() if each.declared.entrance],
        "Actions": [each.declared for each in ACTIONS.values() if not each.declared.entrance],
        "Views": [each.declared for each in VIEWS.values()],
    }
    for title, declared in groups.items():
        shared = ", ".join(f"`{each.name}`" for each in declared if hasattr(Participant, each.name))
        yield from (f"## {title}", "", "As in the [Python API](python-api.md#methods-of-participant):")
        yield from (*textwrap.wrap(f"{shared}.", 110), "")
        if own := [_operation_row(each) for each in declared if not hasattr(Participant, each.name)]:
            yield from ("| Not in the Python API | What it does |", "|---|---|", *own, "")


PAGES: dict[str, Callable[[], Iterable[str]]] = {
    "commands.md": command_reference,
    "python-api.md": method_reference,
    "http-api.md": operation_reference,
}


def _operation_row(declared: Declaration) -> str:
    # The first parameter is whoever calls it.
    parameters = list(inspect.signature(declared.function).parameters.values())[1:]
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    return _row(f"`{declared.name}{bare}`", " ".join((declared.function.__doc__ or "").split()))


def _usage(command: Command) -> str:
    def spelled(argument: Argument) -> str:
        optional = argument.name[0] == "-" and not argument.settings.get("required")
        return f"[{_spelling(argument)}]" if optional else _spelling(argument)

    return " ".join(["arena", command.name, *map(spelled, command.arguments)])


def _spelling(argument: Argument) -> str:
    name, settings = argument.name, argument.settings
    if name[0] != "-":
        repeats = {"?": f"[{name}]", "+": f"{name}...", "*": f"[{name}...]"}
        return repeats.get(str(settings.get("nargs")), name)
    if settings.get("action") == "store_true":
        return name
    return f"{name} {settings.get('metavar') or argument.dest.upper()}"


def _meaning(argument: Argument) -> tuple[str, str]:
    values = ", ".join(f"`{value}`" for value in argument.values)
    return f"`{_spelling(argument)}`", argument.help + (f" ({values})" if values else "")


def _arguments(arguments: Iterable[Argument]) -> Iterator[str]:
    by_meaning: dict[str, list[str]] = {}
    for spelling, meaning in map(_meaning, arguments):
        by_meaning.setdefault(meaning, []).append(spelling)
    yield from ("| Option | Meaning |", "|---|---|")
    yield from (_row(", ".join(spellings), meaning) for meaning, spellings in by_meaning.items())


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
