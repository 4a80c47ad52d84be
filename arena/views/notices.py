"""The public log of concealments and erasures, in the order in which they happened."""

from collections.abc import Collection
from dataclasses import dataclass

from arena.discussion.lookup import find
from arena.discussion.session import Look, view
from arena.discussion.vocabulary import Thing
from arena.discussion.words import read_names, read_sole_words
from arena.scaffold import Member
from arena.views.plain import timestamp


@dataclass(frozen=True)
class Notice:
    """`action` is "concealed", "restored", "erased" or "identity_erased"."""

    id: str
    action: str
    subject: str
    by: str
    reason: str
    at: str


@dataclass(frozen=True)
class Notices:
    notices: list[Notice]


@view
def notices(look: Look, debate: str | None = None) -> Notices:
    """What hosts concealed or restored and what the operator erased, in one debate or the whole store."""
    if debate is not None:
        find(look.tx, debate, Thing.DEBATE)
    return Notices(_cards(look, look.tx.members(Thing.NOTICE, scope=debate)))


def notices_about(look: Look, things: Collection[str]) -> list[Notice]:
    return _cards(look, look.tx.members(Thing.NOTICE, parents=things))


def _cards(look: Look, members: list[Member]) -> list[Notice]:
    ids = [member.id for member in members]
    found, reasons = look.tx.artifacts(ids), read_sole_words(look.tx, ids)
    names = read_names(look.tx, (member.agent for member in members))
    return [
        Notice(
            id_,
            found[id_].data["action"],
            found[id_].parent or found[id_].data["person"],
            names[str(found[id_].agent)],
            reasons[id_].text,
            timestamp(found[id_].at),
        )
        for id_ in ids
    ]
