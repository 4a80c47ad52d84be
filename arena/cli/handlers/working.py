"""`arena secretary` and `arena rebuild`: work on a whole store, in nobody's name."""

import os

from arena.cli.context import Context, Exit
from arena.features.operating.rebuilding import rebuild_store
from arena.features.working.worker import keep_working, worker_on
from arena.messages import _


def secretary(context: Context, once: bool, secretary: str | None = None) -> Exit:
    failures: list[str] = []

    def complain(message: str) -> None:
        failures.append(message)
        context.aside.line(message)
        context.aside.flush()

    with worker_on(context.path, secretary or os.environ.get("ARENA_SECRETARY") or "rules") as worker:
        if not once:
            context.aside.line(_("Comparing and grouping claims as they arrive. Stop it with Ctrl-C."))
            context.aside.flush()
            keep_working(worker, complain)
        while worker.take_round(complain):
            pass
    if context.as_json:
        context.out.json({"secretary": worker.version, "finished": not failures})
    elif not failures:
        context.out.advice(_("No pair is left waiting. See what it found with: arena findings DEBATE"))
    return Exit(1 if failures else 0)


def rebuild(context: Context) -> Exit:
    debates, claims = rebuild_store(context.path)
    if context.as_json:
        context.out.json({"debates": debates, "claims": claims})
    else:
        done = _(
            "Rebuilt from the record. Debates: {debates}. Claims: {claims}.", debates=debates, claims=claims
        )
        context.out.line(done)
    return Exit()
