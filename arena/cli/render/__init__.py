"""Results as text for a person to read."""

from collections.abc import Callable
from typing import Any

from arena.cli.console.screen import Screen
from arena.cli.render import (
    chart,
    claims,
    debates,
    disputes,
    drafts,
    findings,
    operating,
    organising,
    polls,
    quantities,
    records,
    wordings,
)

_RENDERERS: dict[type, Callable[[Any, Screen], None]] = {
    type_: renderer
    for module in (
        chart,
        claims,
        debates,
        disputes,
        drafts,
        findings,
        operating,
        organising,
        polls,
        quantities,
        records,
        wordings,
    )
    for type_, renderer in module.RENDERERS.items()
}


def render(result: object, screen: Screen) -> None:
    _RENDERERS[type(result)](result, screen)
