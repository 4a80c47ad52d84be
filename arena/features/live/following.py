"""What a server needs in order to pass the feed on to many listeners, read on one snapshot."""

from collections.abc import Collection, Mapping
from hashlib import sha256
from typing import NamedTuple

from arena.core.access import root_of, visibility_of
from arena.core.context import ReadContext, view
from arena.core.feed import WHOLE_STORE, read_on
from arena.core.permissions import require_operator
from arena.core.vocabulary import Visibility
from arena.features.accounts.actions import Secret
from arena.scaffold import Event

# These can shut a listener out of debates other than the one in which they are logged.
_CHANGES_OF_ACCESS = {"removed", "visibility_set", "identity_erased"}
_MOST_AT_ONCE = 2_000


class Audience(NamedTuple):
    """A debate's listeners: the last event that they are known to have had, and their `login_key`s."""

    cursor: str | None
    logins: Collection[str]


class News(NamedTuple):
    """All that follows an audience's cursor. With `only_for`, no other login may be told unasked."""

    events: list[Event]
    only_for: Collection[str] | None


class Round(NamedTuple):
    """`news` has each debate in which something changed. None means that each listener must look."""

    cursor: str
    news: dict[str, News | None]
    access_changed: bool


def login_key(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


@view
def next_round(ctx: ReadContext, cursor: str, audiences: Mapping[str, Audience]) -> Round:
    require_operator(ctx)
    events, cursor = read_on(ctx.tx, WHOLE_STORE, cursor)
    if events is None:
        return Round(cursor, dict.fromkeys(audiences), access_changed=True)
    changed = {event.scope for event in events}
    access_changed = any(event.action in _CHANGES_OF_ACCESS for event in events)
    news: dict[str, News | None] = dict.fromkeys(changed)
    for debate in audiences.keys() if access_changed else audiences.keys() & changed:
        is_private = visibility_of(ctx.tx, root_of(ctx, debate)) == Visibility.PRIVATE
        if is_private and access_changed:
            news[debate] = None
        elif debate in changed:
            news[debate] = _news(ctx, debate, audiences[debate], is_private)
    return Round(cursor, news, access_changed)


def _news(ctx: ReadContext, debate: str, audience: Audience, is_private: bool) -> News | None:
    events = ctx.tx.events(debate, audience.cursor, _MOST_AT_ONCE) if audience.cursor else None
    if events is None or len(events) == _MOST_AT_ONCE:
        return None
    if not is_private:
        return News(events, None)
    return News(events, ctx.tx.unexpired_scratch(Secret.LOGIN, audience.logins, ctx.session.store.clock()))
