"""What several renderers need."""

from collections.abc import Callable
from typing import Any

from arena.cli.console.screen import Screen
from arena.messages import _

Renderers = dict[type, Callable[[Any, Screen], None]]


def when(condition: object, message: str) -> str | None:
    return message if condition else None


def quoted(words: str) -> str:
    return _("“{words}”", words=words)


def show_next_page(cursor: str | None, screen: Screen) -> None:
    if cursor:
        screen.line()
        screen.line(_("There is more. Repeat the command with:"))
        screen.parts([(f"--after {cursor}", "")])
