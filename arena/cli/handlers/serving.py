"""`arena serve`."""

from typing import Any

from arena.cli.context import Context, Exit
from arena.errors import InvalidInput
from arena.messages import _


def serve(context: Context, **options: Any) -> Exit:
    try:
        from arena.web.serving import server
    except ModuleNotFoundError as missing:
        raise InvalidInput(
            _(
                "The web app needs {library}, which is not installed. In a clone, use: make run",
                library=missing.name,
            )
        ) from None

    def announce(started: server.Started, store: str) -> None:
        if context.as_json:
            context.out.json(started._asdict())
        else:
            context.out.line(_("Arena is running on the store {path}. Stop it with Ctrl-C.", path=store))
            context.out.parts([(started.url, "")])
            if started.operator_link:
                context.out.line(_("To become its operator, open this link. It works once, for a day:"))
                context.out.parts([(started.operator_link, "")])
        context.out.flush()

    server.serve(context.path, announce, **options)
    return Exit()
