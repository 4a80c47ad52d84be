"""From a command's declaration to its parser and its help."""

import argparse
from typing import Any, NoReturn

from arena.cli.commands import COMMON, GROUPS
from arena.cli.spec import Argument, Command
from arena.errors import InvalidInput
from arena.messages import _, later

# How argparse begins its complaints, and our own words for them.
_COMPLAINTS = {
    "the following arguments are required: ": later("Missing: {detail}."),
    "unrecognized arguments: ": later("Not understood: {detail}. Put quotes around text that has spaces."),
    "argument ": later("Bad value for {detail}."),
}


class UsageError(InvalidInput):
    """The words on the command line do not make a command."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        for start, ours in _COMPLAINTS.items():
            if message.startswith(start):
                message = _(ours, detail=message.removeprefix(start)[:200])
        raise UsageError(_("{problem} See: {command} --help", problem=message, command=self.prog))


def overview() -> str:
    lines = [_("Arena: work through a contested question. The machine is never the judge."), ""]
    lines.append(_("usage: arena COMMAND [ARGUMENTS] [--db PATH] [--as NAME] [--lang en|zh] [--json]"))
    for title, commands in GROUPS.items():
        lines += ["", _(title), *(f"  {command.name:<16}{_(command.summary)}" for command in commands)]
    lines += ["", _("Start with “arena demo”. For one command's details: arena COMMAND --help")]
    return "\n".join(lines)


def parser_for(command: Command) -> argparse.ArgumentParser:
    parser = _Parser(
        prog=f"arena {command.name}", description=_(command.summary), add_help=False, allow_abbrev=False
    )
    own, common = parser.add_argument_group(_("arguments")), parser.add_argument_group(_("for every command"))
    for group, arguments in ((own, command.arguments), (common, COMMON)):
        for argument in arguments:
            settings: dict[str, Any] = {"help": help_for(argument), **argument.settings}
            if argument.name.startswith("-"):
                group.add_argument(argument.name, dest=argument.dest, **settings)
            else:
                group.add_argument(argument.dest, metavar=argument.name, **settings)
    common.add_argument("-h", "--help", action="help", help=_("show this help"))
    return parser


def help_for(argument: Argument) -> str:
    return _(argument.help) + (f" ({', '.join(argument.values)})" if argument.values else "")
