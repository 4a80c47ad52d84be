"""From a command's declaration to its parser and its help."""

import argparse
import sys
from typing import Any, NoReturn

from arena.cli.commands import COMMON, GROUPS
from arena.cli.console.terminal import columns_of, wrapped
from arena.cli.spec import Argument, Command
from arena.errors import InvalidInput
from arena.messages import N_, _

_NAME_CELLS = 18
# How argparse begins its complaints, and our own words for them.
_COMPLAINTS = {
    "the following arguments are required: ": N_("Missing: {detail}."),
    "unrecognized arguments: ": N_("Not understood: {detail}. Put quotes around text that has spaces."),
    "argument ": N_("Bad value for {detail}."),
}


class UsageError(InvalidInput):
    """The words on the command line do not make a command."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        for start, ours in _COMPLAINTS.items():
            if message.startswith(start):
                message = _(ours, detail=message.removeprefix(start)[:200])
        raise UsageError(_("{problem} See: {command} --help", problem=message, command=self.prog))


class _Formatter(argparse.HelpFormatter):
    """argparse counts characters; a terminal counts cells."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrapped(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in wrapped(text, width))


def overview() -> str:
    columns = columns_of(sys.stdout)
    room = max(columns - _NAME_CELLS, _NAME_CELLS) if columns else None
    usage = _("usage: arena COMMAND [ARGUMENTS] [--db PATH] [--as NAME] [--lang en|zh] [--json]")
    lines = wrapped(_("Arena: work through a contested question. The machine is never the judge."), columns)
    lines += ["", *wrapped(usage, columns)]
    for title, commands in GROUPS.items():
        lines += ["", _(title)]
        for command in commands:
            for index, part in enumerate(wrapped(_(command.summary), room)):
                lines.append(("" if index else f"  {command.name}").ljust(_NAME_CELLS) + part)
    closing = _("Start with “arena demo”. For one command's details: arena COMMAND --help")
    return "\n".join([*lines, "", *wrapped(closing, columns)])


def parse(command: Command, words: list[str]) -> dict[str, Any]:
    try:
        return vars(parser_for(command).parse_args(words))
    except UsageError:
        # argparse would call such a text missing, or an option that it does not know.
        dashed = [
            word for word in words if word[:1] == "-" and word[1:2] not in ("", "-") and " " not in word
        ]
        if "--" in words or not dashed or dashed[0][1:].isdecimal():
            raise
        raise UsageError(
            _(
                "“{word}” is not an option. If it is your text, put it last, after --.",
                word=dashed[0][:40],
            )
        ) from None


def parser_for(command: Command) -> argparse.ArgumentParser:
    parser = _Parser(
        prog=f"arena {command.name}",
        description=_(command.summary),
        add_help=False,
        allow_abbrev=False,
        formatter_class=_Formatter,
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
