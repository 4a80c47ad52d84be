"""Every server keeps the time for rounds, whether or not it runs a secretary."""

import asyncio
import logging

from arena.errors import StoreError
from arena.features.rounds.revealing import reveal_due_rounds
from arena.web.site import Site

_POLL_SECONDS = 0.5


async def keep_revealing(site: Site) -> None:
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        try:
            await asyncio.to_thread(reveal_due_rounds, site.itself())
        except StoreError as error:
            site.failures.note(error)
        except Exception:
            # If this task ended, posts would stay sealed with no sign of why.
            logging.getLogger("arena").exception("A round could not be revealed")
