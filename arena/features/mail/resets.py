"""Asking for a password reset by mail.

A request does the same work whether or not anyone has the address, so not even its time tells. The owners
are looked up afterwards.
"""

import secrets

from arena.core.context import WriteContext, snapshot_action
from arena.features.mail import outbox, quotas
from arena.features.mail.addresses import owners_of
from arena.features.mail.settings import require_mail
from arena.features.mail.syntax import address_key, checked_address
from arena.scaffold import Store, Writer
from arena.scaffold.scratch_queue import ScratchQueue

_REQUESTS = ScratchQueue("reset request")
_AT_ONCE = 100


@snapshot_action
def request_reset(ctx: WriteContext, address: str) -> None:
    require_mail()
    asked = {"key": address_key(checked_address(address)), "language": ctx.session.language}
    _REQUESTS.add(ctx.tx, "", ctx.tx.now, asked, name=secrets.token_hex(8))


def enqueue_resets(store: Store) -> None:
    def look_up(tx: Writer) -> None:
        for request in _REQUESTS.due(tx, limit=_AT_ONCE):
            _REQUESTS.remove(tx, request.holder, request.key)
            for person in owners_of(tx, request.data["key"]):
                if quotas.RESETS_TO_PERSON.spend(tx, person):
                    outbox.enqueue(tx, person, outbox.Purpose.RESET, request.data["language"])

    if store.read(_REQUESTS.length):
        store.write(look_up)
