"""What a reader has read. This is working state: private, and no part of the record."""

from collections.abc import Collection

from arena.discussion.limits import checked_list
from arena.discussion.lookup import find, find_in, looks_like_id
from arena.discussion.session import Act, action
from arena.discussion.vocabulary import Thing
from arena.scaffold import Reader

_INBOX_TOPIC = "inbox"


@action
def mark_read(act: Act, debate: str, claims: Collection[str]) -> str:
    """Take these claims out of your "new" filter."""
    find(act, debate, Thing.DEBATE)
    claims = checked_list(claims)
    for claim in claims:
        find_in(act, debate, claim, Thing.CLAIM)
    read = already_read(act.tx, act.person, debate)
    act.tx.keep_scratch(act.person, _topic(debate), set(claims) - read, {"after": len(read)})
    return debate


def already_read(tx: Reader, person: str | None, debate: str, first: int | None = None) -> set[str]:
    """All that they have read, or the `first` so many: marking one page must not shift the next."""
    return _marked(tx, person, _topic(debate), first)


def has_read(tx: Reader, person: str, debate: str, claim: str) -> bool:
    return tx.scratch(person, _topic(debate), claim) is not None


def already_cleared(tx: Reader, person: str | None, first: int | None = None) -> set[str]:
    """The same for their inbox."""
    return _marked(tx, person, _INBOX_TOPIC, first)


def _marked(tx: Reader, person: str | None, topic: str, first: int | None) -> set[str]:
    marked = tx.all_scratch(person, topic) if person else {}
    return {id_ for id_, data in marked.items() if first is None or data.get("after", 0) < first}


def _topic(debate: str) -> str:
    return f"read in {debate}"


@action
def clear_inbox(act: Act, items: Collection[str]) -> None:
    """Mark these replies and proposals as seen in your inbox."""
    known = act.tx.artifacts([item for item in checked_list(items) if looks_like_id(item)])
    cleared = already_cleared(act.tx, act.person)
    act.tx.keep_scratch(act.person, _INBOX_TOPIC, known.keys() - cleared, {"after": len(cleared)})
