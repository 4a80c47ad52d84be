"""Running a parsed command: call its handler or API method, then show what comes back."""

import os
from contextlib import closing
from typing import Any

from arena.cli.console import stdin
from arena.cli.console.encodings import recovered
from arena.cli.context import Context, Exit
from arena.cli.handlers import comparing, exchange, operating
from arena.cli.handlers import general as handlers
from arena.cli.handlers.confirming import confirm
from arena.cli.spec import Command
from arena.messages import _

HANDLERS = handlers.HANDLERS | comparing.HANDLERS | exchange.HANDLERS | operating.HANDLERS


def run(command: Command, parsed: dict[str, Any]) -> int:
    with closing(Context(parsed["db"], parsed["as_"], parsed["json"])) as context:
        # An option that was not given is left out, so that the core's own default applies.
        arguments = {
            argument.dest: _read_text(context, parsed.get("encoding"))
            if argument.may_be_stdin and value == "-"
            else _decoded(value)
            for argument in command.arguments
            if (value := parsed[argument.dest]) not in (None, [])
        }
        confirm_at_once = arguments.pop("confirm", False)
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


def _read_text(context: Context, encoding: str | None) -> str:
    if stdin.is_a_person():
        keys = "Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"
        context.aside.line(_("Type your text. To finish, press {keys} on an empty line.", keys=keys))
    return stdin.read_text(encoding)


def _decoded(value: Any) -> Any:
    if isinstance(value, list):
        return [_decoded(each) for each in value]
    return recovered(value) if isinstance(value, str) else value


def _show_id(context: Context, command: Command, id_: str) -> None:
    """Only the id goes to standard output, so that a script can capture it."""
    if context.as_json:
        context.out.json({"id": id_})
        return
    context.out.parts([(id_, "")])
    context.out.flush()
    context.aside.advice(_(command.done, id=id_))
