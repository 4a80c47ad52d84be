"""From the ids that a host gives to a circle and a person in it."""

from arena.core import permissions
from arena.core.context import ReadContext
from arena.core.limits import excerpt
from arena.core.lookup import NOT_THERE, find, looks_like_id
from arena.core.roster import roster_of
from arena.core.vocabulary import Thing
from arena.errors import NotFound
from arena.messages import _
from arena.scaffold import Artifact


def hosted_circle_with(ctx: ReadContext, circle: str, person: str) -> Artifact:
    """Someone who has no part in it looks like someone who does not exist."""
    found = find(ctx, circle, Thing.DEBATE, Thing.GROUP)
    permissions.require_head_host(ctx, circle)
    if not (looks_like_id(person) and person in roster_of(ctx.tx, circle)):
        raise NotFound(_("Nobody here has the id {id}.", id=excerpt(person)), plain=_(NOT_THERE))
    return found
