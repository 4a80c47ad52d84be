"""Taking a name, and finding the person whom a typed name means."""

import secrets

from arena.core import limits
from arena.core.context import ReadContext, WriteContext
from arena.core.lookup import looks_like_id
from arena.core.names import account_named, normalised_name, seat_names
from arena.core.terms import folded
from arena.errors import InvalidInput, NotFound, WrongState
from arena.messages import _


def register(ctx: WriteContext, name: str) -> None:
    """A name that exists is never handed over, whether or not it has a password."""
    typed, name = limits.checked_name(name), checked_web_name(name)
    if any(map(ctx.tx.agents_named_like, {typed, name})):
        raise WrongState(_("The name {name} is taken. Add an initial or a number, or sign in.", name=name))
    ctx.me = ctx.tx.add_agent(name)


def register_like(ctx: WriteContext, name: str) -> None:
    """With a number after the name, if someone on the server has it already."""
    wanted = name = checked_web_name(name)
    while ctx.tx.agents_named_like(name):
        name = f"{wanted[: limits.NAME - 5].rstrip()} {1000 + secrets.randbelow(9000)}"
    ctx.me = ctx.tx.add_agent(name)


def checked_web_name(name: str) -> str:
    name = normalised_name(name)
    if name.startswith(("[", "［", "【")):
        raise InvalidInput(_("A name cannot start with a bracket: Arena's own markers do."))
    return name


def find_person(ctx: ReadContext, name: str, circle: str | None = None) -> str | None:
    """By their id, by their name in a group, or by their account's."""
    if looks_like_id(name) and ctx.tx.names([name]).get(name):
        return name
    wanted, seats = folded(normalised_name(name)), seat_names(ctx.tx, circle) if circle else {}
    seated = (person for person, seat in seats.items() if folded(seat) == wanted)
    return next(seated, None) or account_named(ctx.tx, name)


def person_named(ctx: WriteContext, name: str, circle: str | None = None) -> str:
    """Only whoever holds the database may name someone who has not come yet."""
    if person := find_person(ctx, name, circle):
        return person
    if not ctx.session.holds_database:
        raise NotFound(_("Nobody here is named {name}.", name=limits.checked_name(name)))
    return ctx.tx.add_agent(limits.checked_name(name))
