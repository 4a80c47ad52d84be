"""Describing evidence, and examining someone else's."""

from collections.abc import Iterable, Mapping

from arena.discussion import limits, permissions
from arena.discussion.claims import own_claim
from arena.discussion.draft_state import descriptions_of
from arena.discussion.links import wordings_seen
from arena.discussion.lookup import find
from arena.discussion.session import Act, action
from arena.discussion.vocabulary import Aspect, Description, Examined, Kind, Thing
from arena.errors import InvalidInput, NotAllowed, WrongState
from arena.messages import _
from arena.scaffold import Artifact, Mark


@action
def describe(act: Act, claim: str, descriptions: Mapping[str, str]) -> str:
    """Fill in any of your evidence's ten descriptions. An empty one goes back to "not stated"."""
    found = own_claim(act, claim)
    _require_evidence(act, found)
    permissions.require_unconcealed(act, found)
    if not descriptions:
        raise InvalidInput(_("Give at least one description."))
    act.log_on("evidence_described", found)
    stated = descriptions_of(act.tx, found)
    for name, words in checked_descriptions(descriptions).items():
        # Sending the same words again must not put the examinations out of date.
        if words != stated.get(name, ""):
            act.tx.add_mark(found, Aspect.DESCRIPTION, words and act.tx.add_text(claim, words), key=name)
    return claim


@action
def examine(act: Act, claim: str, status: str, *, note: str | None = None, wording: str | None = None) -> str:
    """Mark someone else's evidence "verified" or "unresolved", in your own name."""
    found = find(act, claim, Thing.CLAIM)
    if act.made(found):
        raise NotAllowed(_("You brought this evidence, so someone else must examine it."))
    permissions.require_open(act, found.scope)
    permissions.require_unconcealed(act, found)
    _require_evidence(act, found)

    id_ = act.new_id(Thing.EXAMINATION)
    act.log("evidence_examined", claim, found.scope)
    data = {
        "status": limits.one_of(status, Examined),
        "wordings": wordings_seen(act.tx, found, wording),
        "descriptions": description_texts(act.tx.marks([claim], Aspect.DESCRIPTION)),
    }
    act.tx.add_artifact(id_, Thing.EXAMINATION, found.scope, parent=claim, data=data)
    if note is not None:
        act.write_wording(id_, limits.checked_text(note, _("The note"), limits.NOTE))
    return id_


def description_texts(marks: Iterable[Mark]) -> list[str]:
    """An examination is of these descriptions too, and does not carry over to others."""
    return sorted(mark.value for mark in marks if mark.aspect == Aspect.DESCRIPTION and mark.value)


def checked_descriptions(descriptions: Mapping[str, str]) -> dict[str, str]:
    def checked(words: str) -> str:
        if isinstance(words, str) and limits.is_blank(words):
            return ""
        return limits.checked_text(words, _("A description"), limits.NOTE)

    given = limits.checked_mapping(descriptions)
    return {limits.one_of(name, Description): checked(words) for name, words in given.items()}


def _require_evidence(act: Act, claim: Artifact) -> None:
    if act.tx.mark_value(claim.id, Aspect.KIND) != Kind.EVIDENCE:
        raise WrongState(_("The claim {id} is not evidence. Its author can change its kind.", id=claim.id))
