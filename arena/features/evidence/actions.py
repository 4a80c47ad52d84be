"""Describing evidence, and examining someone else's."""

from collections.abc import Mapping

from arena.core import limits, permissions
from arena.core.context import WriteContext, action
from arena.core.links import wordings_seen
from arena.core.lookup import find
from arena.core.operations import Command, Group, Parameter, operation
from arena.core.permissions import own_claim
from arena.core.vocabulary import Aspect, Examined, Kind, Thing
from arena.errors import InvalidInput, NotAllowed, WrongState
from arena.features.evidence.descriptions import (
    checked_descriptions,
    description_texts,
    descriptions_of,
    version_of,
)
from arena.messages import N_, _
from arena.scaffold import Artifact


@operation(Command("describe", Group.CLAIMS, N_("Fill in your evidence's descriptions.")))
@action
def describe(ctx: WriteContext, claim: str, descriptions: Mapping[str, str]) -> str:
    """Fill in any of your evidence's ten descriptions. An empty one goes back to "not stated"."""
    found = own_claim(ctx, claim)
    _require_evidence(ctx, found)
    permissions.require_unconcealed(ctx, found)
    if not descriptions:
        raise InvalidInput(_("Give at least one description."))
    ctx.log_on("evidence_described", found)
    stated = descriptions_of(ctx.tx, found)
    for name, words in checked_descriptions(descriptions).items():
        # Sending the same words again must not put the examinations out of date.
        if words != stated.get(name, ""):
            ctx.tx.add_mark(found, Aspect.DESCRIPTION, words and ctx.tx.add_text(claim, words), key=name)
    return claim


@operation(
    Command(
        "examine",
        Group.CLAIMS,
        N_("Mark someone else's evidence verified or unresolved."),
        done=N_("Recorded in your name."),
        omits=["version"],
        status=Parameter(N_("what you found"), values=Examined),
        note=Parameter(N_("what you checked"), metavar="TEXT"),
    )
)
@action
def examine(
    ctx: WriteContext,
    claim: str,
    status: str,
    *,
    note: str | None = None,
    wording: str | None = None,
    version: str | None = None,
) -> str:
    """Mark someone else's evidence "verified" or "unresolved", in your own name.

    With `version`, it is refused if the evidence has been reworded or described differently since.
    """
    found = find(ctx, claim, Thing.CLAIM)
    if ctx.made(found):
        raise NotAllowed(_("You brought this evidence, so someone else must examine it."))
    permissions.require_open(ctx, found.scope)
    permissions.require_unconcealed(ctx, found)
    _require_evidence(ctx, found)
    if version not in (None, version_of(ctx.tx, claim)):
        raise WrongState(
            _("Its author has changed this evidence since you opened it. Go back and look again.")
        )

    id_ = ctx.new_id(Thing.EXAMINATION)
    ctx.log("evidence_examined", claim, found.scope)
    data = {
        "status": limits.one_of(status, Examined),
        "wordings": wordings_seen(ctx.tx, found, wording),
        "descriptions": description_texts(ctx.tx.marks([claim], Aspect.DESCRIPTION)),
    }
    ctx.tx.add_artifact(id_, Thing.EXAMINATION, found.scope, parent=claim, data=data)
    if note is not None:
        ctx.write_wording(id_, limits.checked_text(note, _("The note"), limits.NOTE))
    return id_


def _require_evidence(ctx: WriteContext, claim: Artifact) -> None:
    if ctx.tx.mark_value(claim.id, Aspect.KIND) != Kind.EVIDENCE:
        raise WrongState(_("That is not evidence. Its author can change its kind."), claim.id)
