"""Running a parsed command: call its handler or API method, then show what comes back."""

from contextlib import closing
from typing import Any

from arena.cli import stdin
from arena.cli.confirming import confirm
from arena.cli.context import Context
from arena.cli.handlers import HANDLERS, Exit
from arena.cli.spec import Command
from arena.messages import _


def run(command: Command, parsed: dict[str, Any]) -> int:
    # An option that was not given is left out, so that the core's own default applies.
    arguments = {
        argument.dest: stdin.read_text() if argument.may_be_stdin and value == "-" else value
        for argument in command.arguments
        if (value := parsed[argument.dest]) not in (None, [])
    }
    confirm_at_once = arguments.pop("confirm", False)
    with closing(Context(parsed["db"], parsed["as_"], parsed["json"])) as context:
        if command.calls in HANDLERS:
            result = HANDLERS[command.calls](context, **arguments)
        else:
            result = getattr(context.me, command.calls)(**arguments)
        if confirm_at_once:
            result = confirm(context, result.id)

        if isinstance(result, Exit):
            return result.status
        if isinstance(result, str):
            _show_id(context, command, result)
        else:
            context.show(result)
    return 0


def _show_id(context: Context, command: Command, id_: str) -> None:
    """Only the id goes to standard output, so that a script can capture it."""
    if context.as_json:
        context.out.json({"id": id_})
        return
    context.out.parts([(id_, "")])
    context.out.flush()
    context.aside.line(_(command.done, id=id_))
