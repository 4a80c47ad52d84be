"""`arena secretary` and `arena rebuild`: work on a whole store, in nobody's name."""

import os
from contextlib import closing

from arena.cli.context import Context, Exit
from arena.discussion.comparing.turns import Secretary
from arena.discussion.comparing.worker import Worker, keep_working
from arena.discussion.counts.upkeep import rebuild_all
from arena.discussion.secretaries import chosen_comparer
from arena.messages import _
from arena.scaffold import open_store


def secretary(context: Context, once: bool, secretary: str | None = None) -> Exit:
    name = secretary or os.environ.get("ARENA_SECRETARY") or "rules"
    failures: list[str] = []

    def complain(message: str) -> None:
        failures.append(message)
        context.aside.line(message)
        context.aside.flush()

    with closing(open_store(context.path, create=False)) as store:
        comparer = chosen_comparer(name)
        worker = Worker(store, Secretary(name, comparer))
        if not once:
            context.aside.line(_("Comparing claims as they arrive. Stop it with Ctrl-C."))
            context.aside.flush()
            keep_working(worker, complain)
        while worker.take_round(complain):
            pass
    if context.as_json:
        context.out.json({"secretary": comparer.version, "finished": not failures})
    elif not failures:
        context.out.advice(_("No pair is left waiting. See what it found with: arena findings DEBATE"))
    return Exit(1 if failures else 0)


def rebuild(context: Context) -> Exit:
    with closing(open_store(context.path, create=False)) as store:
        debates, claims = rebuild_all(store)
    if context.as_json:
        context.out.json({"debates": debates, "claims": claims})
    else:
        context.out.line(
            _(
                "Rebuilt from the record. Debates: {debates}. Claims: {claims}.",
                debates=debates,
                claims=claims,
            )
        )
    return Exit()
