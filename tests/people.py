"""People as the web app has them: they read only what they may."""

from copy import copy

from arena.core.context import Visitor
from arena.features.accounts.actions import sign_up


def web_people(arena, *names):
    people = [arena.participant(name, holds_database=False) for name in names]
    for person in people:
        sign_up(Visitor(person.store, "[nobody]", "en"), person.name, None)
        person.sees_everything = False
    return people


def join(host, circle, person, **how):
    host.make_join_code(circle)
    person.accept_invitation(host.invitations(circle).join_code.code, **how)


def by_slip(person, circle):
    """As whoever comes in later, by a slip of theirs that was used before."""
    later, now = copy(person), person.store.clock() + 1
    later.confined_to, later.since = circle, now
    person.store.clock = lambda: now
    return later
