"""`arena backup`, `restore`, `copy` and `verify`."""

import os
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from arena.cli.console.screen import BOLD, Screen
from arena.cli.context import Context, Exit
from arena.cli.handlers.serving import serve
from arena.features.operating import backups as safekeeping
from arena.features.operating import verifying
from arena.features.operating.verifying import (
    CANNOT_TELL,
    CHECKS,
    HOLDS,
    NOTHING_TO_EXAMINE,
    VIOLATED,
    Verification,
)
from arena.messages import N_, _

_STATUS = {HOLDS: 0, VIOLATED: 1, CANNOT_TELL: 2}
_RESULTS = {
    HOLDS: N_("holds"),
    VIOLATED: N_("VIOLATED"),
    CANNOT_TELL: N_("CANNOT TELL"),
    NOTHING_TO_EXAMINE: N_("nothing to examine"),
}


def back_up(context: Context, file: str) -> Exit:
    copied = safekeeping.back_up(context.path, os.path.expanduser(file))
    return _show_copied(
        context,
        copied,
        _(
            "Keep it private: it holds every ballot, password hashes and invitation codes,"
            " and will still hold whatever is erased later."
        ),
    )


def restore_backup(context: Context, file: str) -> Exit:
    copied = safekeeping.restore(os.path.expanduser(file), context.path)
    return _show_copied(context, copied, _("Whatever was erased or revoked after the backup is back."))


def copy_store(context: Context, to: str) -> Exit:
    copied = safekeeping.copy(context.path, os.path.expanduser(to))
    return _show_copied(context, copied, _("What is written to the first store from now on is not copied."))


def verify_store(context: Context) -> Exit:
    verification = verifying.verify(context.path)
    if context.as_json:
        context.out.json(asdict(verification))
    else:
        _show_verification(verification, context.out)
    return Exit(_STATUS[verification.result])


def _show_copied(context: Context, copied: safekeeping.Copied, caution: str) -> Exit:
    rows = sum(copied.rows.values())
    if context.as_json:
        # The tables' names are not public.
        context.out.json({"rows": rows})
    else:
        context.out.line(_("Rows copied, read back and found the same: {count:,}", count=rows))
    context.out.flush()
    context.aside.line(caution)
    return Exit()


def _show_verification(verification: Verification, out: Screen) -> None:
    for check in verification.checks:
        out.line(_(CHECKS[check.id][0]))
        with out.indented():
            out.facts(
                _(_RESULTS[check.result]),
                _("examined: {count:,}", count=check.examined) if check.examined else None,
                _("damaged: {count:,}", count=check.damaged) if check.damaged else None,
                *check.places,
                style=BOLD if check.damaged else "",
            )
    if verification.result == CANNOT_TELL:
        out.line(_("Cannot tell whether the record is whole. {reason}", reason=verification.reason), BOLD)
    elif verification.result == VIOLATED:
        out.line(_("The store is damaged. Restore it from a backup."), BOLD)
    else:
        out.line(_("No damage was found."), BOLD)


HANDLERS: dict[str, Callable[..., Any]] = {
    handler.__name__: handler for handler in (serve, back_up, restore_backup, copy_store, verify_store)
}
