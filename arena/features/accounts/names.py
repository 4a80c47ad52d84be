"""Taking a name, and finding the person whom a typed name means."""

import secrets

from arena.core import limits
from arena.core.access import circle_of
from arena.core.context import ReadContext, WriteContext
from arena.core.lookup import looks_like_id
from arena.core.names import account_named, normalised_name, seat_names
from arena.core.provenance import imported_author_from
from arena.core.terms import folded
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_latest_words
from arena.errors import InvalidInput, NotFound, WrongState
from arena.messages import _
from arena.scaffold import Reader

_STANDINGS = (Aspect.MEMBER, Aspect.HOST, Aspect.REMOVED, Aspect.NAME_HIDDEN)
_PRIVATE = (Thing.UTTERANCE, Thing.CONSENT)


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
    """By their id, by their name in a group, or by their account's.

    Ids are public, and an account's name need not be. So a host's id finds only those who came to `circle`.
    """
    if looks_like_id(name) and ctx.tx.names([name]).get(name):
        return name if ctx.session.is_operator or (circle and _is_known_in(ctx.tx, name, circle)) else None
    wanted, seats = folded(normalised_name(name)), seat_names(ctx.tx, circle) if circle else {}
    seated = (person for person, seat in seats.items() if folded(seat) == wanted)
    return next(seated, None) or account_named(ctx.tx, name)


def _is_known_in(tx: Reader, person: str, circle: str) -> bool:
    marked = (mark.subject for aspect in _STANDINGS for mark in tx.marks_keyed(person, aspect))
    # A draft or a sealed post is nobody else's to know of.
    written = (scope for thing in Thing if thing not in _PRIVATE for scope in tx.scopes_of(thing, person))
    return any(circle_of(tx, each) == circle for each in {*marked, *written})


def person_on_server(ctx: ReadContext, name: str) -> str | None:
    """For the operator, who may have been told a name that is one person's account and another's seat."""
    tx, person = ctx.tx, find_person(ctx, name)
    if person == name:
        return person
    seats, wanted = [seat.id for seat in tx.members(Thing.SEAT)], folded(normalised_name(name))
    alike = tx.artifacts({text.owner for text in tx.texts_of(seats) if folded(text.body or "") == wanted})
    groups: dict[str, list[str]] = {person: []} if person else {}
    for seat in alike.values():
        groups.setdefault(str(seat.agent), []).append(read_latest_words(tx, [seat.scope])[seat.scope].text)
    if groups.keys() <= {person}:
        return person
    accounts = tx.names(groups)
    people = (f"{id_} ({'; '.join([str(accounts[id_]), *sorted(groups[id_])])})" for id_ in sorted(groups))
    raise InvalidInput(
        _(
            "{name} is what a group calls someone whose account has another name."
            " Give the id of the person you mean: {people}.",
            name=name,
            people=", ".join(people),
        )
    )


def require_account(tx: Reader, person: str) -> None:
    if imported_author_from(tx.names([person])[person]):
        raise WrongState(_("That author was imported, and has no account here."))


def person_named(ctx: WriteContext, name: str, circle: str | None = None) -> str:
    """Only whoever holds the database may name someone who has not come yet."""
    if person := find_person(ctx, name, circle):
        return person
    if not ctx.session.holds_database:
        raise NotFound(_("Nobody here is named {name}.", name=limits.checked_name(name)))
    return ctx.tx.add_agent(limits.checked_name(name))
