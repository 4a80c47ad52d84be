"""Running checks: copy the package, plant the canaries, run the probes side by side, then conclude."""

import os
import secrets
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from arena.audit import server_stores
from arena.audit.canaries import CANARIES, Canary
from arena.audit.checks import CHECKS, Check, Part
from arena.audit.findings import CannotTell, Examination, Finding
from arena.audit.probes.stage import MODEL_VARIABLES, SECRETARY_VARIABLE
from arena.audit.report import CheckResult, Report, conclude, overall, unexempt
from arena.audit.suspects import suspects
from arena.audit.target import PACKAGE, Target
from arena.audit.transcript import unknown_surfaces
from arena.audit.web.runs import BALLOTS, CROWD, DRAWN, DRAWN_RESPONSES, ORDER, TOUR
from arena.errors import InvalidInput
from arena.messages import N_, _
from arena.secretary import grouping

_MOST_PROCESSES = 8
# Started first, so that no core is left to finish a long one alone.
_SLOWEST = (DRAWN, CROWD, ORDER, BALLOTS, DRAWN_RESPONSES, TOUR, "crowd", "order", "tour", "export_order")


def run_audit(
    ids: Sequence[str] = (),
    seed: int | None = None,
    package: Path = PACKAGE,
    on_result: Callable[[CheckResult], None] = lambda _result: None,
    *,
    web: bool = False,
    browser: bool = False,
    postgres: str | None = None,
    secretary: str = "rules",
) -> Report:
    """With a `postgres` URL, the probes' stores are new schemas in that database, and not files."""
    checks = _chosen(ids, web, browser)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    probes = {part.probe for check in checks for part in check.parts if part.probe}
    with (
        tempfile.TemporaryDirectory(prefix="arena-audit-", ignore_cleanup_errors=True) as workspace,
        server_stores.reserved(postgres) as stores,
    ):
        product = Target(package, Path(workspace), seed, stores | _settings_for(secretary))
        if probes:
            _run_quietly(product, "surfaces")
        canaries = [canary for canary in CANARIES if canary.check in {check.id for check in checks}]
        canaries = [each for each in canaries if each.only_on in ("", "postgres" if postgres else "sqlite")]
        hosts = _plant(product, canaries)
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_PROCESSES))
        try:
            runs = [(product, probe) for probe in sorted(probes)]
            runs += [(host, canary.probe) for canary, host in hosts.items() if canary.probe]
            runs.sort(key=lambda run: run[1] not in _SLOWEST)
            started = {run: pool.submit(_run_quietly, *run) for run in dict.fromkeys(runs)}
            for check in checks:
                # The source is read while the probes run; the rules keep their answers.
                for part in check.parts:
                    if not part.probe:
                        examine(part, product)
            results = []
            for check in checks:
                results.append(_check(check, product, canaries, hosts, started))
                on_result(results[-1])
        finally:
            pool.shutdown(cancel_futures=True)
    where = [_("Its stores were on PostgreSQL.")] if postgres and probes else []
    where += [_("Claims were compared by the models.")] if secretary != "rules" and probes else []
    if any(check.needs_the_web for check in checks):
        where += [
            _("Pages were drawn in Chromium: light and dark, on a phone and on a laptop.")
            if any(check.needs_a_browser for check in checks)
            else _("No script or style sheet was run. --browser adds that.")
        ]
    if "themes" in probes and not grouping.is_installed():
        where += [
            _("The libraries that group texts are not installed, so the audit's own stood in for them.")
        ]
    return Report(overall(results), seed, " ".join([_scope(checks), *where]), results)


def _settings_for(secretary: str) -> dict[str, str]:
    models = {name: os.environ[name] for name in MODEL_VARIABLES if name in os.environ}
    # The probes already run side by side, one on each core.
    # A first download's progress would read as Arena's own words.
    quiet = {"OMP_NUM_THREADS": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1", "HF_HUB_VERBOSITY": "error"}
    return {} if secretary == "rules" else {SECRETARY_VARIABLE: secretary, **quiet, **models}


def _scope(checks: list[Check]) -> str:
    if not any(check.needs_the_web for check in checks):
        return _(
            "Examined: the core, the command line, the Python API and the web app's source."
            " No running web app was examined. --web adds that."
        )
    if all(check.needs_the_web for check in checks):
        return _("Examined: the running web app only.")
    return _("Examined: the core, the command line, the Python API and the running web app.")


def _chosen(ids: Sequence[str], web: bool, browser: bool) -> list[Check]:
    wanted = {id_.upper() for id_ in ids}
    for unknown in wanted - {check.id for check in CHECKS}:
        raise InvalidInput(
            _(
                "There is no check {id}. They are B1 to B13, N1 to N13, W1 to W12 and R1 to R4.",
                id=unknown[:40],
            )
        )
    if wanted:
        return [check for check in CHECKS if check.id in wanted]
    return [
        check for check in CHECKS if (browser if check.needs_a_browser else web or not check.needs_the_web)
    ]


def _plant(product: Target, canaries: list[Canary]) -> dict[Canary, Target]:
    """A canary that cannot be planted is absent, and so counts as missed."""
    copies = {name: product.copy() for name in {canary.copy for canary in canaries}}
    hosts = {}
    for canary in canaries:
        with suppress(CannotTell):
            copies[canary.copy].plant(canary.file, canary.code, in_a_new_file=not canary.probe)
            hosts[canary] = copies[canary.copy]
    return hosts


def _check(
    check: Check,
    product: Target,
    canaries: list[Canary],
    hosts: dict[Canary, Target],
    started: dict[tuple[Target, str], Future[None]],
) -> CheckResult:
    def examined(part: Part, target: Target) -> Examination:
        wait([started[target, part.probe]] if part.probe else [])
        return examine(part, target)

    def is_caught(canary: Canary) -> bool:
        parts = [part for part in check.parts if part.probe == canary.probe and canary in hosts]
        found = (finding for part in parts for finding in examined(part, hosts[canary]).findings)
        return any(map(canary.is_shown_by, unexempt(check, found)))

    seen = Examination()
    unplaced: list[tuple[str, Finding]] = []
    for part in check.parts:
        seen.absorb(by_part := examined(part, product))
        unplaced += ((part.probe, found) for found in unexempt(check, by_part.findings) if not found.file)
    if any(part.probe for part in check.parts):
        try:
            seen.blind_spots += unknown_surfaces(product)
        except CannotTell as reason:
            seen.blind_spots.append(reason.blind_spot)
    fates = [(canary, is_caught(canary)) for canary in canaries if canary.check == check.id]
    in_code = any(finding.file for finding in unexempt(check, seen.findings))
    # The server is a process of its own, so what ran in it is not traced.
    can_trace = unplaced and not in_code and not check.needs_the_web
    return conclude(check, seen, fates, suspects(check, product, unplaced) if can_trace else ())


def examine(part: Part, target: Target) -> Examination:
    try:
        seen = part.examine(target)
    except CannotTell as reason:
        return Examination(blind_spots=[reason.blind_spot])
    except Exception as failure:
        # A check that broke has not passed.
        return Examination(blind_spots=[Finding(N_("the check itself failed"), repr(failure))])
    if not any(seen.examined.values()):
        seen.blind_spots.append(Finding(N_("there was nothing to examine"), part.probe))
    return seen


def _run_quietly(target: Target, probe: str) -> None:
    """The target keeps the answer, or the failure, for whichever check asks."""
    with suppress(CannotTell):
        target.probe(probe)
