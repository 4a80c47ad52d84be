"""How a command is declared. This and `commands` load nothing heavy, so that help is instant."""

from collections.abc import Iterable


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
