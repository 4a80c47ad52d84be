"""Server-sent events. One task follows the feed for the whole server, and tells each debate's listeners.

A listener who has had everything before a round's news gets it from memory. In any doubt, be it a gap or a
change of access, they read the feed as themselves.
"""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass, field

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from arena.core.limits import PAGE
from arena.errors import ArenaError, StoreError
from arena.features.live.feed import Happening, feed
from arena.features.live.following import Audience, News, Round, login_key, next_round
from arena.web.pages.endpoints import reads
from arena.web.security.throttling import TooOften
from arena.web.site import Site
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)

MOST_LISTENERS = 4_000

_POLL_SECONDS = 0.4
# The more listeners a round has told, the later the next one comes, so that writers keep their share.
_SECONDS_PER_LISTENER = 0.0005
_KEEPALIVE_SECONDS = 20
_KEEPALIVE = b":\n\n"


class _Bulletin:
    """One round's news of a debate, encoded once for all who listen."""

    def __init__(self, after: str, news: News) -> None:
        frames = [_frame(event.id, event.action, event.subject) for event in news.events]
        self.last = news.events[-1].id if frames else after
        self.whole = b"".join(frames)
        self.starts, reached = {after: 0}, 0
        for event, frame in zip(news.events, frames, strict=True):
            self.starts[event.id] = reached = reached + len(frame)


@dataclass(eq=False)
class _Listener:
    """Only the newest bulletin is kept, so one who reads slowly costs no memory."""

    login: str
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    bulletin: _Bulletin | None = None
    must_look: bool = True


@dataclass
class _Channel:
    listeners: set[_Listener] = field(default_factory=set)
    cursor: str | None = None


class Followers:
    """It follows the store, not this process, so what other servers and the command line write arrives."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._channels: dict[str, _Channel] = {}
        self.stopping = False
        self.most_listeners = MOST_LISTENERS
        self._listening = 0

    async def follow(self, cursor: str) -> None:
        keepalive_at = time.monotonic() + _KEEPALIVE_SECONDS
        while True:
            audiences = {
                debate: Audience(channel.cursor, {listener.login for listener in channel.listeners})
                for debate, channel in self._channels.items()
            }
            told = 0
            try:
                # Not among the requests' threads, where it would queue behind them.
                round_ = await asyncio.to_thread(next_round, self._site.itself(), cursor, audiences)
            except StoreError as error:
                self._site.failures.unreachable(error)
            except Exception:
                # If this task ended, every page would go quiet with no sign of why.
                logging.getLogger("arena").exception("The feed could not be followed")
            else:
                self._site.failures.reached()
                cursor, told = round_.cursor, self._tell(round_, audiences)
            if time.monotonic() >= keepalive_at:
                keepalive_at = time.monotonic() + _KEEPALIVE_SECONDS
                self._wake_all()
            await asyncio.sleep(_POLL_SECONDS + told * _SECONDS_PER_LISTENER)

    def stop(self) -> None:
        self.stopping = True
        self._wake_all()

    def require_room(self) -> None:
        if self._listening >= self.most_listeners:
            raise TooOften(_KEEPALIVE_SECONDS)

    async def events(self, visit: Visit, debate: str, cursor: str | None) -> AsyncIterator[bytes]:
        listener, channel = _Listener(login_key(visit.secret)), self._channels.setdefault(debate, _Channel())
        channel.listeners.add(listener)
        self._listening += 1
        try:
            yield b"retry: 2000\n\n"
            while not self.stopping:
                listener.woken.clear()
                bulletin, listener.bulletin = listener.bulletin, None
                if listener.must_look or (bulletin and cursor not in bulletin.starts):
                    listener.must_look = False
                    try:
                        happened = await self._site.reads.run(_read_on, visit, debate, cursor)
                    except StoreError:
                        listener.must_look = True
                        yield _KEEPALIVE
                        await asyncio.sleep(_POLL_SECONDS + self._listening * 5 * _SECONDS_PER_LISTENER)
                        continue
                    cursor = happened[-1].cursor if happened else cursor
                    listener.must_look |= len(happened) == PAGE
                    if not listener.must_look:
                        channel.cursor = channel.cursor or cursor
                    yield b"".join(_frame(each.cursor, each.action, each.subject) for each in happened)
                elif bulletin:
                    start, cursor = bulletin.starts[str(cursor)], bulletin.last
                    yield bulletin.whole[start:]
                else:
                    yield _KEEPALIVE
                if not listener.must_look:
                    await listener.woken.wait()
        except ArenaError:
            return
        finally:
            self._listening -= 1
            channel.listeners.discard(listener)
            if not channel.listeners:
                del self._channels[debate]

    def _tell(self, round_: Round, audiences: dict[str, Audience]) -> int:
        """Returns how many listeners were woken."""
        told = 0
        for debate, channel in self._channels.items():
            # A debate's first listener may have come while the round was being read.
            if debate not in round_.news and (debate in audiences or not round_.access_changed):
                continue
            told += len(channel.listeners)
            if news := round_.news.get(debate):
                bulletin = _Bulletin(str(audiences[debate].cursor), news)
                channel.cursor = bulletin.last
                for listener in channel.listeners:
                    listener.bulletin = bulletin
                    listener.must_look |= news.only_for is not None and listener.login not in news.only_for
            else:
                channel.cursor = None
                for listener in channel.listeners:
                    listener.must_look = True
            _wake(channel.listeners)
        return told

    def _wake_all(self) -> None:
        for channel in self._channels.values():
            _wake(channel.listeners)


@router.get("/d/{debate}/live")
@reads
def live(visit: Browsing, debate: str, after: str | None = None) -> StreamingResponse:
    cursor = visit.request.headers.get("last-event-id") or after or None
    # A refusal has to come before the stream starts.
    followers: Followers = visit.request.app.state.followers
    followers.require_room()
    feed(visit.me, debate, after=cursor, limit=1)
    stream = followers.events(visit, debate, cursor)
    return StreamingResponse(stream, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


def _wake(listeners: Iterable[_Listener]) -> None:
    for listener in listeners:
        listener.woken.set()


def _frame(cursor: str, action: str, subject: str) -> bytes:
    return f"id: {cursor}\ndata: {json.dumps({'action': action, 'subject': subject})}\n\n".encode()


def _read_on(visit: Visit, debate: str, cursor: str | None) -> list[Happening]:
    return visit.on_one_snapshot(lambda: feed(visit.me, debate, after=cursor, limit=PAGE).events)
