"""`import` and `export`."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from arena.api import to_json
from arena.cli.console.screen import FAINT, Screen
from arena.cli.console.terminal import harmless_lines
from arena.cli.context import Context, Exit
from arena.errors import InvalidInput
from arena.exchange.exporting import export_debate as exported
from arena.exchange.exporting import file_name
from arena.exchange.importing import READING, Imported, deliver, prepare
from arena.messages import _, ngettext

_SECONDS_BETWEEN_LINES = 1.5
_SECONDS_BETWEEN_REDRAWS = 0.1


class _Meter:
    """Progress on standard error: redrawn on a terminal, a line now and then elsewhere."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._redraws = screen, sys.stderr.isatty()
        self._pause = _SECONDS_BETWEEN_REDRAWS if self._redraws else _SECONDS_BETWEEN_LINES
        # Reading starts silently, so that a quick refusal is the only message.
        self._stage, self._due, self._drawn = READING, time.monotonic() + self._pause, False

    def show(self, stage: str, done: int, total: int) -> None:
        is_news = stage != self._stage or (stage != READING and done == total)
        if not total or not (is_news or time.monotonic() >= self._due):
            return
        self._stage, self._due = stage, time.monotonic() + self._pause
        doing = _("Reading the file") if stage == READING else _("Storing the debate")
        line = f"{doing}: {min(100, 100 * done // total)}%"
        self._screen.parts([(line.ljust(30 * self._redraws), "")], end="\r" if self._redraws else "\n")
        self._screen.flush()
        self._drawn = self._redraws

    def close(self) -> None:
        if self._drawn:
            self._screen.parts([(" " * 40, "")], end="\r")


def import_debate(context: Context, path: str, dry_run: bool, again: bool, **options: Any) -> Exit:
    name = context.name
    with closing(_Meter(context.aside)) as meter:
        # Before the store is opened, so that a refused file leaves no new, empty one behind.
        prepared = prepare(path, progress=meter.show, **options)
        if dry_run and context.store_is_missing:
            outcome = prepared.outcome
        else:
            me = context.open(create=not dry_run).participant(name)
            outcome = deliver(me, prepared, dry_run=dry_run, again=again, progress=meter.show)
    if context.as_json:
        context.out.json(to_json(outcome))
        if outcome.already_imported:
            context.aside.line(_what_happened(outcome))
    elif dry_run:
        _show(outcome, context.out)
    else:
        # Only the id goes to standard output, so that a script can capture it.
        context.out.parts([(str(outcome.id), "")])
        context.out.flush()
        _show(outcome, context.aside)
    return Exit()


def export_debate(context: Context, debate: str, format: str, output: str | None = None) -> Exit:
    text = exported(context.me, debate, format)
    if output is not None:
        save(context, output, lambda: file_name(context.me, debate, format), text)
    elif sys.stdout.isatty():
        for line in harmless_lines(text.removesuffix("\n").removesuffix("\r")):
            context.out.parts([(line, "")])
    elif hasattr(sys.stdout, "buffer"):
        # As bytes, so that no system changes the encoding or the line ends.
        sys.stdout.buffer.write(text.encode())
    else:
        sys.stdout.write(text)
    return Exit()


def save(context: Context, output: str, name_in_folder: Callable[[], str], text: str) -> None:
    # PowerShell leaves "~" to the program.
    path = Path(os.path.expanduser(output))
    store = [each for end in ("", "-wal", "-shm") if os.path.exists(each := f"{context.path}{end}")]
    try:
        if path.is_dir() or output.endswith(("/", os.sep)):
            path /= name_in_folder()
        if path.exists() and any(map(path.samefile, store)):
            raise InvalidInput(_("That is the store itself. Name another file."))
        path.write_bytes(text.encode())
    except OSError as failure:
        raise InvalidInput(
            _("{path} cannot be written: {cause}", path=path, cause=failure.strerror)
        ) from None
    if context.as_json:
        context.out.json({"file": str(path)})
    else:
        context.aside.line(_("Saved as {path}.", path=path))


def _what_happened(outcome: Imported) -> str:
    if outcome.already_imported:
        return _(
            "You have already imported this file, as {id}. Nothing was changed. For a copy, add --again.",
            id=outcome.id,
        )
    if outcome.dry_run:
        return _("A dry run: nothing was written. This is what would be imported.")
    return _("Imported. You are its host.")


def _show(outcome: Imported, screen: Screen) -> None:
    screen.line(_what_happened(outcome))
    if outcome.question:
        screen.quote(outcome.question)
    votes = outcome.votes
    screen.facts(
        _("read as {format}", format=outcome.format),
        ngettext("{n} claim", "{n} claims", outcome.claims),
        ngettext("{n} relation", "{n} relations", outcome.relations),
        ngettext("{n} ballot", "{n} ballots", outcome.ballots) if outcome.ballots else _("no ballots in it"),
        _(
            "{agree} agree, {disagree} disagree, {passed} pass",
            agree=votes.agree,
            disagree=votes.disagree,
            passed=votes.pass_,
        )
        if votes
        else None,
        style="",
    )
    for title, lines in ((_("Assumed"), outcome.assumed), (_("Skipped"), outcome.skipped)):
        if lines:
            screen.heading(title)
        for line in lines:
            screen.line(f"- {line}")
    screen.line()
    if outcome.visibility == "private":
        screen.line(_("It is private: in the web app, only people whom you invite can read it."), FAINT)
    if outcome.id:
        screen.advice(_("To read it: arena view {id}", id=outcome.id), FAINT)


HANDLERS: dict[str, Callable[..., Any]] = {"import_debate": import_debate, "export_debate": export_debate}
