"""Everything that a person has written."""

import json

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from arena.api import to_json
from arena.features.accounts.my_data import my_data
from arena.features.accounts.my_writing import my_writing
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)


@router.get("/account/written")
async def written(visit: Browsing) -> Response:
    places = await visit.site.background.run(my_writing, await visit.session())
    return await run_in_threadpool(page, visit, "people/written.html", places=places)


@router.get("/account/data")
async def download(visit: Browsing) -> Response:
    mine = await visit.site.background.run(my_data, await visit.session())
    text = json.dumps(to_json(mine), ensure_ascii=False, indent=2)
    attachment = {"Content-Disposition": 'attachment; filename="my-arena-data.json"'}
    return Response(text, media_type="application/json", headers=attachment)
