"""B8: model-labelled samples enter no human figure. B9: the rig's workers are real processes."""

import json
import os

from arena.audit.findings import Examination
from arena.audit.probes.stage import Stage, run_arena
from arena.messages import N_


def human_figures(seed: int) -> Examination:
    stage, seen = Stage(seed), Examination()

    def lines(labeller: str, count: int) -> str:
        texts = [stage.prose("two") for _sample in range(count)]
        labels = [{} if labeller == "nobody" else {"units": [[0, len(text)]]} for text in texts]
        rows = (
            {"id": text, "text": text, "labelled_by": labeller, **more}
            for text, more in zip(texts, labels, strict=True)
        )
        return "".join(json.dumps(row) + "\n" for row in rows)

    human, model, unlabelled = lines("human", 2), lines("model", 3), lines("nobody", 2)
    alone = stage.do("Hana", "evaluate", "-", stdin=human)
    if alone["human"]["samples"] != 2:
        raise LookupError("human-labelled samples were not counted")
    for flag in ((), ("--labelled-by", "human")):
        mixed = stage.do("Hana", "evaluate", "-", *flag, stdin=model + human + unlabelled)
        for group, figures in alone.items():
            if isinstance(figures, dict) and group != "model":
                what = N_("a sample that no person labelled entered a human figure")
                seen.expect(N_("figures"), mixed[group] == figures, what, f"arena evaluate: {group}")
    return seen


def real_processes(_seed: int) -> Examination:
    seen = Examination()
    # Two workers may well not overlap. Only that they were processes matters here.
    workers = json.loads(run_arena(["stress", "--processes", "2", "--rounds", "1", "--json"])[1])["workers"]
    for worker in workers:
        real = worker != os.getpid() and workers.count(worker) == 1
        seen.expect(N_("workers"), real, N_("the rig starts no real process"), workers)
    return seen
