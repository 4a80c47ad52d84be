"""Who has posted in a debate, how many posts there are, and from when to when. Ballots add nothing."""

from collections.abc import Collection
from typing import NamedTuple

from arena.core.provenance import source_of
from arena.scaffold import Reader
from arena.scaffold.derived import Derived

_POSTS, _AUTHORS, _SPAN = "post", "author", "span"


class Turnout(NamedTuple):
    """`imported` posts are not among the `posts`. The times are None while nobody has posted here."""

    people: int
    posts: int
    imported: int
    first: int | None
    last: int | None


def add(tx: Reader, derived: Derived, new_claims: Collection[str]) -> None:
    by_post = {claim.origin or claim.id: claim for claim in tx.artifacts(new_claims).values()}
    new = {post: by_post[post] for post in by_post.keys() - derived.by_key(_POSTS, by_post).keys()}
    said = [claim for claim in new.values() if not source_of(claim)]
    authors = {str(claim.agent) for claim in said}
    authors -= derived.by_key(_AUTHORS, authors).keys()
    derived.put(_POSTS, dict.fromkeys(new, ("", 1)))
    derived.put(_AUTHORS, dict.fromkeys(authors, ("", 1)))
    derived.add_to_sums({"people": len(authors), "posts": len(said), "imported": len(new) - len(said)})
    if said:
        times = [*tx.times([claim.id for claim in said]).values(), *_span(derived).values()]
        derived.put(_SPAN, {"first": ("", min(times)), "last": ("", max(times))})


def turnout(derived: Derived) -> Turnout:
    span, sums = _span(derived), derived.sums(("people", "posts", "imported"))
    return Turnout(**sums, first=span.get("first"), last=span.get("last"))


def authors(derived: Derived) -> list[str]:
    return list(derived.by_value(_AUTHORS, [""]))


def _span(derived: Derived) -> dict[str, int]:
    return {end: at for end, (_value, at) in derived.by_key(_SPAN, ("first", "last")).items()}
