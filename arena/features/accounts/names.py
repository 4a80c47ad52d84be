"""Taking a name, and finding the person whom a typed name means."""

import re
import secrets
import unicodedata

from arena.core import limits
from arena.core.context import ReadContext, WriteContext
from arena.core.lookup import looks_like_id
from arena.core.names import seat_names
from arena.core.terms import folded
from arena.errors import InvalidInput, NotFound, WrongState
from arena.messages import _
from arena.scaffold import Reader

# Joiners, fillers and variation selectors take up no room of their own.
_UNSEEN = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U000e0100-\U000e01ef]"
)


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
    name = plain_name(name)
    if name.startswith(("[", "［", "【")):
        raise InvalidInput(_("A name cannot start with a bracket: Arena's own markers do."))
    return name


def plain_name(name: str) -> str:
    """Full-width letters or unseen characters would make a second "Ann" that looks like the first."""
    name = limits.checked_name(name)
    plain = "".join(unicodedata.normalize("NFKC", c) if c.isalnum() else c for c in _UNSEEN.sub("", name))
    return limits.checked_name(plain)


def account_named(tx: Reader, name: str) -> str | None:
    """Capitals count only between accounts that differ in nothing else, which the command line can make."""
    if person := tx.agent_named(limits.checked_name(name)) or tx.agent_named(plain_name(name)):
        return person
    alike = tx.agents_named_like(plain_name(name))
    return alike[0] if len(alike) == 1 else None


def find_person(ctx: ReadContext, name: str, circle: str | None = None) -> str | None:
    """By their id, by their name in a group, or by their account's."""
    if looks_like_id(name) and ctx.tx.names([name]).get(name):
        return name
    wanted, seats = folded(plain_name(name)), seat_names(ctx.tx, circle) if circle else {}
    seated = (person for person, seat in seats.items() if folded(seat) == wanted)
    return next(seated, None) or account_named(ctx.tx, name)


def person_named(ctx: WriteContext, name: str, circle: str | None = None) -> str:
    """Only whoever holds the database may name someone who has not come yet."""
    if person := find_person(ctx, name, circle):
        return person
    if not ctx.session.holds_database:
        raise NotFound(_("Nobody here is named {name}.", name=limits.checked_name(name)))
    return ctx.tx.add_agent(limits.checked_name(name))
