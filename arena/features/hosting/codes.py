"""The codes of invitations. Hosts can read one until it is used; a used slip is kept only as a digest."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from arena.core.context import ReadContext, WriteContext
from arena.core.terms import folded
from arena.core.vocabulary import Aspect, Invitation, Thing
from arena.errors import NotFound
from arena.features.accounts.actions import Secret, digest_of, is_guest
from arena.messages import _
from arena.scaffold import Artifact, Reader

_TOPIC = "invitation"
# No 0/O or 1/I/L, since codes are read off a wall.
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH = 10


class Code(NamedTuple):
    """A personal one that has a `person` leads back to their seat."""

    code: str
    invitation: str
    shared: bool = False
    person: str | None = None


def unused_codes(tx: Reader, circle: str) -> dict[str, Code]:
    """By invitation. The join code is among them, however often it has been used."""
    return {data["invitation"]: Code(code, **data) for code, data in tx.all_scratch(circle, _TOPIC).items()}


def working_code(ctx: ReadContext, typed: str) -> tuple[Code, Artifact]:
    """With its invitation."""
    tx, now = ctx.tx, ctx.session.store.clock()
    plain = "".join(char for char in folded(typed[:100]).upper() if char.isascii() and char.isalnum())
    code = None
    if found := tx.find_scratch(_TOPIC, plain, now):
        code = Code(plain, **found[1])
    elif found := tx.find_scratch(Secret.SLIP, digest_of(plain), now):
        code = Code(plain, found[1]["invitation"], person=found[0])
    if code is None or (code.person and not is_guest(tx, code.person)):
        raise NotFound(
            _(
                "That code does not work. It may be mistyped, withdrawn or replaced."
                " If you have set a password, sign in with that."
            )
        )
    return code, tx.artifacts([code.invitation])[code.invitation]


def readable(code: Code) -> str:
    return f"{code.code[: _LENGTH // 2]}-{code.code[_LENGTH // 2 :]}"


def write_invitation(
    ctx: WriteContext, circle: Artifact, state: Invitation, unique_key: str | None = None, **data: str
) -> str:
    id_ = ctx.new_id(Thing.INVITATION)
    ctx.log("invitation_made", id_, None)
    made = ctx.tx.add_artifact(id_, Thing.INVITATION, circle.id, parent=circle.id, unique_key=unique_key)
    ctx.tx.add_mark(made, Aspect.INVITATION, state)
    code = "".join(secrets.choice(_LETTERS) for _letter in range(_LENGTH))
    ctx.tx.keep_scratch(
        circle.id, _TOPIC, [code], {"invitation": id_, "shared": state == Invitation.SHARED, **data}
    )
    return id_


def use_up(ctx: WriteContext, invitation: Artifact, code: Code, person: str) -> None:
    """From now on it is this person's one slip here, unless they have a password."""
    ctx.tx.add_mark(invitation, Aspect.INVITATION, Invitation.PERSONAL_USED)
    _forget(ctx, invitation.scope, code)
    if is_guest(ctx.tx, person):
        kept = {"invitation": invitation.id, "circle": invitation.scope}
        ctx.tx.keep_scratch(person, Secret.SLIP, [digest_of(code.code)], kept)


def withdraw(ctx: WriteContext, circle: str, code: Code) -> None:
    _forget(ctx, circle, code)
    # A code that let people in stays marked as used: no poll here can promise one ballot each.
    if ctx.tx.mark_value(code.invitation, Aspect.INVITATION) != Invitation.SHARED_USED:
        invitation = ctx.tx.artifacts([code.invitation])[code.invitation]
        ctx.tx.add_mark(invitation, Aspect.INVITATION, Invitation.REVOKED)


def _forget(ctx: WriteContext, circle: str, code: Code) -> None:
    """With any address that it was still to be mailed to."""
    ctx.tx.drop_scratch(circle, _TOPIC, code.code)
    ctx.tx.drop_all_scratch(code.invitation)


def end_slips(ctx: WriteContext, circle: str, person: str, but: str = "") -> None:
    """Their slips for one group or debate stop working, with every login that came back by them."""
    for code in unused_codes(ctx.tx, circle).values():
        if code.person == person and code.invitation != but:
            withdraw(ctx, circle, code)
    for kind in (Secret.SLIP, Secret.LOGIN, Secret.TOKEN):
        for digest, data in ctx.tx.all_scratch(person, kind).items():
            if data.get("circle") == circle:
                ctx.tx.drop_scratch(person, kind, digest)


def withdraw_all_of(ctx: WriteContext, circle: str, person: str, names: Collection[str]) -> set[str]:
    """Returns the invitations that were theirs: those they used, and those in their name that nobody did."""
    tx = ctx.tx
    end_slips(ctx, circle, person)
    unused = tx.marks_in(circle, Aspect.INVITATION, [Invitation.PERSONAL, Invitation.REVOKED])
    theirs = {
        text.owner for text in tx.texts_of([m.subject for m in unused]) if folded(text.body or "") in names
    }
    for code in unused_codes(tx, circle).values():
        if code.invitation in theirs:
            withdraw(ctx, circle, code)
    joined = [mark for mark in tx.every_mark([circle], Aspect.MEMBER) if mark.key == person]
    return theirs | {mark.data["invitation"] for mark in joined if mark.data}
