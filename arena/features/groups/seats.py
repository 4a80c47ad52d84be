"""A person's seat in a group: the name under which the others there know them."""

from arena.core.access import people_in
from arena.core.context import WriteContext
from arena.core.names import read_names, seat_names
from arena.core.terms import folded
from arena.core.vocabulary import Thing
from arena.errors import WrongState
from arena.features.accounts.names import checked_web_name
from arena.messages import _
from arena.scaffold import Artifact, Maker


def give_seat(ctx: WriteContext, circle: Artifact, person: str, name: str | None = None) -> None:
    """Under their account's name, unless another is given. A debate outside any group has no seats."""
    tx = ctx.tx
    if circle.type != Thing.GROUP or person in (seats := seat_names(tx, circle.id)):
        return
    name = checked_web_name(name) if name else str(tx.names([person])[person])
    outsiders = read_names(tx, people_in(tx, circle.id) - seats.keys() - {person}, None)
    if folded(name) in map(folded, (*seats.values(), *outsiders.values())):
        raise WrongState(_("Someone in this group is already called {name}. Add an initial.", name=name))
    seat = ctx.new_id(Thing.SEAT)
    tx.add_artifact(seat, Thing.SEAT, circle.id, parent=circle.id, maker=Maker(agent=person))
    ctx.write_wording(seat, name)
