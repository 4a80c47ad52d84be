"""Server-sent events. One task follows the feed for the whole server, and tells each debate's listeners."""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import AsyncIterator

from fastapi import APIRouter
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from arena.discussion.limits import PAGE
from arena.errors import ArenaError
from arena.views.feed import Happening, feed
from arena.web.site import Site
from arena.web.visit import Browsing, Visit, from_browser

router = APIRouter(include_in_schema=False)

_POLL_SECONDS = 0.4
_KEEPALIVE_SECONDS = 20
# These can shut a listener out of debates other than the one in which they are logged.
_CHANGES_OF_ACCESS = {"removed", "visibility_set", "identity_erased"}


class Followers:
    """It follows the store, not this process, so what the command line writes arrives too."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._waiting: dict[str, set[asyncio.Queue[bool]]] = defaultdict(set)
        self.stopping = False

    async def follow(self, cursor: str | None) -> None:
        while True:
            try:
                page = await run_in_threadpool(feed, self._site.itself(), after=cursor, limit=PAGE)
            except ArenaError as error:
                logging.getLogger("arena").error("%s", error)
            else:
                cursor = page.next
                everyone = any(event.action in _CHANGES_OF_ACCESS for event in page.events)
                self._nudge(set(self._waiting) if everyone else {event.debate for event in page.events})
            await asyncio.sleep(_POLL_SECONDS)

    def stop(self) -> None:
        self.stopping = True
        self._nudge(set(self._waiting))

    async def events(self, visit: Visit, debate: str, cursor: str | None) -> AsyncIterator[str]:
        """Each listener reads the feed as themselves, so one who has lost access hears nothing more."""
        nudges: asyncio.Queue[bool] = asyncio.Queue(maxsize=1)
        self._waiting[debate].add(nudges)
        try:
            yield "retry: 2000\n\n"
            while not self.stopping:
                happened = await run_in_threadpool(_read_on, visit, debate, cursor)
                for event in happened:
                    cursor = event.cursor
                    data = json.dumps({"action": event.action, "subject": event.subject})
                    yield f"id: {cursor}\ndata: {data}\n\n"
                if len(happened) < PAGE:
                    try:
                        await asyncio.wait_for(nudges.get(), _KEEPALIVE_SECONDS)
                    except TimeoutError:
                        yield ":\n\n"
        except ArenaError:
            return
        finally:
            self._waiting[debate].discard(nudges)
            if not self._waiting[debate]:
                del self._waiting[debate]

    def _nudge(self, debates: set[str | None]) -> None:
        for debate in debates & self._waiting.keys():
            for nudges in self._waiting[str(debate)]:
                if nudges.empty():
                    nudges.put_nowait(True)


@router.get("/d/{debate}/live")
def live(visit: Browsing, debate: str, after: str | None = None) -> StreamingResponse:
    cursor = visit.request.headers.get("last-event-id") or after
    # A refusal has to come before the stream starts.
    feed(visit.me, debate, after=cursor, limit=1)
    followers: Followers = visit.request.app.state.followers
    stream = followers.events(visit, debate, cursor)
    return StreamingResponse(stream, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


def _read_on(visit: Visit, debate: str, cursor: str | None) -> list[Happening]:
    return feed(from_browser(visit.request).me, debate, after=cursor, limit=PAGE).events
