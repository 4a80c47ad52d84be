"""The server about itself: that it is up and ready, that it does not judge, and its operator's page."""

import asyncio
import json
import os
import subprocess
import sys

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from arena.api import to_json
from arena.audit.record import fingerprint, promises
from arena.audit.target import PACKAGE
from arena.core.context import view
from arena.core.json_values import timestamp
from arena.core.paging import PAGE_SIZE
from arena.core.permissions import require_operator
from arena.errors import StoreError
from arena.features.live.feed import latest_cursor
from arena.features.mail.addresses import mail
from arena.features.mail.operating import outbox
from arena.features.mail.settings import mail_is_on
from arena.features.moderation import erasable, notices
from arena.features.observations import views as observations
from arena.features.operating.audit_record import recorded_audit
from arena.features.operating.operators import operators
from arena.features.operating.policy import policy
from arena.features.samples import views as samples
from arena.web.operations.fields import Posted
from arena.web.pages.endpoints import reads, scans
from arena.web.rendering import page, redirect
from arena.web.visit import Browsing, Visit, site_of

router = APIRouter(include_in_schema=False)

_READY_WITHIN_SECONDS = 3
_LAUNCH = "import sys; sys.path.insert(0, sys.argv.pop(1)); from arena.cli.main import main; main()"


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/readyz")
async def readiness(request: Request) -> Response:
    reading = asyncio.to_thread(latest_cursor, site_of(request).itself())
    try:
        await asyncio.wait_for(reading, _READY_WITHIN_SECONDS)
    except (StoreError, TimeoutError):
        return JSONResponse({"status": "store_unreachable"}, 503)
    return JSONResponse({"status": "ready"})


@router.get("/no-judge")
@scans
def no_judge(visit: Browsing) -> Response:
    last = recorded_audit(visit.me)
    return page(
        visit,
        "server/no_judge.html",
        promises=promises(),
        results=last["checks"] if last else {},
        audited_at=timestamp(last["at"]) if last else None,
        code_has_changed=bool(last and last["code"] != fingerprint()),
        observed=observations.observe(visit.me),
    )


@router.get("/operator")
@reads
def operator(visit: Browsing, after: str | None = None) -> Response:
    _require_operator(visit)
    return page(
        visit,
        "server/operator.html",
        policy=policy(visit.me),
        operators=operators(visit.me).operators,
        outbox=outbox(visit.me) if mail_is_on() else None,
        mail=mail(visit.me) if mail_is_on() else None,
        listed=notices.notices(visit.me, limit=PAGE_SIZE, after=after),
    )


@router.get("/operator/texts/{thing}")
@reads
def texts(visit: Browsing, thing: str) -> Response:
    _require_operator(visit)
    return page(visit, "server/texts.html", thing=thing, parts=erasable.parts_of(visit.me, thing))


@router.get("/samples.jsonl")
async def shared_samples(visit: Browsing) -> Response:
    await run_in_threadpool(_require_operator, visit)
    found = await visit.site.background.run(samples.author_samples, await visit.session())
    if found.why_empty:
        return await run_in_threadpool(
            page,
            visit,
            "server/refused.html",
            404,
            problem=found.why_empty,
            status_code=409,
            typed=[],
            others=[],
            back="/operator",
        )
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in to_json(found.samples))
    return Response(lines, media_type="application/jsonl", headers={"Content-Disposition": "attachment"})


@router.post("/do/run_audit")
def run_audit(_fields: Posted, visit: Browsing) -> Response:
    _require_operator(visit)
    site = visit.site
    if site.running_audit is None or site.running_audit.poll() is not None:
        site.running_audit = subprocess.Popen(
            [sys.executable, "-c", _LAUNCH, str(PACKAGE.parent), "audit", "--web", "--record"],
            # Anyone on the machine can read a command line, and a database's address may hold a password.
            env={**os.environ, "ARENA_DB": site.location},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
    return redirect(visit, "/no-judge", "run_audit")


def _require_operator(visit: Visit) -> None:
    visit.require_name()
    view(require_operator)(visit.me)
