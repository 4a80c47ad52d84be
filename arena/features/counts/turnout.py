"""Who has posted in a debate, how many posts there are, and from when to when. Ballots add nothing."""

from collections.abc import Collection

from arena.core.provenance import source_of
from arena.scaffold import Reader
from arena.scaffold.derived import Derived

_POSTS, _AUTHORS = "post", "author"
# `imported` posts are not among the `posts`. The two times are kept as sums too.
SUMS = ("people", "posts", "imported", "first", "last")


def add(tx: Reader, derived: Derived, new_claims: Collection[str]) -> None:
    by_post = {claim.origin or claim.id: claim for claim in tx.artifacts(new_claims).values()}
    new = {post: by_post[post] for post in by_post.keys() - derived.by_key(_POSTS, by_post).keys()}
    said = [claim for claim in new.values() if not source_of(claim)]
    authors = {str(claim.agent) for claim in said}
    authors -= derived.by_key(_AUTHORS, authors).keys()
    derived.put(_POSTS, dict.fromkeys(new, ("", 1)))
    derived.put(_AUTHORS, dict.fromkeys(authors, ("", 1)))
    change = {"people": len(authors), "posts": len(said), "imported": len(new) - len(said)}
    if times := list(tx.times([claim.id for claim in said]).values()):
        span = derived.sums(("first", "last"))
        times += filter(None, span.values())
        change |= {"first": min(times) - span["first"], "last": max(times) - span["last"]}
    derived.add_to_sums(change)


def authors(derived: Derived) -> list[str]:
    return list(derived.by_value(_AUTHORS, [""]))
