"""The public log of concealments and erasures, in the order in which they happened."""

from collections.abc import Collection
from dataclasses import dataclass

from arena.discussion.lookup import find
from arena.discussion.session import Look, view
from arena.discussion.vocabulary import Thing
from arena.discussion.words import read_names, read_sole_words
from arena.errors import InvalidInput
from arena.messages import _
from arena.scaffold import Member
from arena.views.plain import timestamp


@dataclass(frozen=True)
class Notice:
    """`action` is "concealed", "restored", "erased", "identity_erased", "removed" or "readmitted".

    One about a person has their id as its `subject`, and their name as `person`.
    """

    id: str
    action: str
    subject: str
    by: str
    reason: str
    at: str
    person: str | None


@dataclass(frozen=True)
class Notices:
    notices: list[Notice]


@view
def notices(look: Look, debate: str | None = None) -> Notices:
    """What hosts concealed or restored and what the operator erased, in one debate or the whole store."""
    if debate is not None:
        find(look, debate, Thing.DEBATE)
    elif not look.session.sees_everything:
        raise InvalidInput(_("Say which debate's log you want."))
    return Notices(_cards(look, look.tx.members(Thing.NOTICE, scope=debate)))


def notices_about(look: Look, things: Collection[str]) -> list[Notice]:
    return _cards(look, look.tx.members(Thing.NOTICE, parents=things))


def _cards(look: Look, members: list[Member]) -> list[Notice]:
    ids = [member.id for member in members]
    found, reasons = look.tx.artifacts(ids), read_sole_words(look.tx, ids)
    names = read_names(
        look.tx, [*(member.agent for member in members), *(n.data.get("person") for n in found.values())]
    )
    return [
        Notice(
            id_,
            found[id_].data["action"],
            found[id_].data.get("person") or str(found[id_].parent),
            names[str(found[id_].agent)],
            reasons[id_].text,
            timestamp(found[id_].at),
            names.get(found[id_].data.get("person", "")),
        )
        for id_ in ids
    ]
