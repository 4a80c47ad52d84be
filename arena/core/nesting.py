"""Looking outwards and inwards from a debate, through its tree of subtopics."""

from collections.abc import Iterator

from arena.core.access import root_of, with_subtopics
from arena.core.context import ReadContext
from arena.core.vocabulary import Aspect, Thing
from arena.scaffold import Reader


def enclosing(ctx: ReadContext, debate: str) -> Iterator[str]:
    """The debate itself, and then each one around it, ending with the outermost."""
    root = root_of(ctx, debate)
    while debate != root:
        yield debate
        debate = ctx.tx.artifacts([debate])[debate].origin or root
    yield root


def endings_within(tx: Reader, debate: str, person: str | None) -> dict[str, str]:
    """What became of each draft that a person has ended in a debate and its subtopics, as they wrote them."""
    if person is None:
        return {}
    scopes = sorted(with_subtopics(tx, {debate}) & tx.scopes_of(Thing.UTTERANCE, person))
    drafts = [each.id for scope in scopes for each in tx.members(Thing.UTTERANCE, scope=scope, agent=person)]
    endings = {mark.subject: mark.value for mark in tx.marks(drafts, Aspect.ENDING)}
    return {draft: endings[draft] for draft in drafts if draft in endings}
