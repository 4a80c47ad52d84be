"""From an id that someone typed to the thing it names, and that thing's present state."""

import re
from collections.abc import Collection, Sequence

from arena.core.access import circle_of_debate, may_read, why_shut_out
from arena.core.context import ReadContext
from arena.core.limits import excerpt
from arena.core.vocabulary import YES, Aspect, Thing
from arena.errors import InvalidInput, NotFound
from arena.messages import N_, _
from arena.scaffold import Artifact, Reader, Revision

NOT_THERE = N_("That is not here, or you may not read it.")

_ID = re.compile(r"[a-z][0-9a-f]{16}")
_BATCH = 2_000
_NOUNS = {
    Thing.DEBATE: N_("debate"),
    Thing.UTTERANCE: N_("draft or utterance"),
    Thing.CLAIM: N_("claim"),
    Thing.RELATION: N_("relation"),
    Thing.PROPOSAL: N_("proposal"),
    Thing.EXAMINATION: N_("examination"),
    Thing.POLL: N_("poll"),
    Thing.OPTION: N_("option"),
    Thing.BALLOT: N_("named ballot"),
    Thing.NOTICE: N_("notice"),
    Thing.INVITATION: N_("invitation"),
    Thing.REPORT: N_("report"),
    Thing.FEEDBACK: N_("feedback"),
    Thing.THEME: N_("theme"),
    Thing.GROUP: N_("group"),
    Thing.CONFLICT: N_("suggested conflict"),
    Thing.LIKENESS: N_("suggestion that two claims say the same"),
}


def looks_like_id(text: object) -> bool:
    return isinstance(text, str) and _ID.fullmatch(text) is not None


def find(ctx: ReadContext, id_: str, *things: Thing) -> Artifact:
    """Every id passes through here. One that this person could never read looks like one that is unknown."""
    found = _whole(ctx.tx, id_) if looks_like_id(id_) else None
    if found is None or found.type not in things or not may_read(ctx, found.scope):
        if found and found.type in things and (why := why_shut_out(ctx, found.scope)):
            raise NotFound(why)
        wanted = " / ".join(_(_NOUNS[thing]) for thing in things)
        raise NotFound(_("No {thing} has the id {id}.", thing=wanted, id=excerpt(id_)), plain=_(NOT_THERE))
    return found


def find_circle(ctx: ReadContext, debate: str) -> Artifact:
    """What holds the hosts and members of a debate or a group. See `circle_of`."""
    found = find(ctx, debate, Thing.DEBATE, Thing.GROUP)
    circle = circle_of_debate(ctx, debate)
    return found if circle == debate else ctx.tx.artifacts([circle])[circle]


def _whole(tx: Reader, id_: str) -> Artifact | None:
    """Whatever is looked up is about to be read, and so is its debate."""
    tx.prefetch([id_])
    if (found := tx.artifact(id_)) and found.scope != id_:
        tx.prefetch([found.scope])
    return found


def find_in(ctx: ReadContext, debate: str, id_: str, *things: Thing) -> Artifact:
    found = find(ctx, id_, *things)
    if found.scope != debate:
        raise InvalidInput(_("That belongs to another debate."), id_)
    return found


def find_revision(tx: Reader, thing: Artifact, id_: str) -> Revision:
    found = tx.revision(id_) if looks_like_id(id_) else None
    if found is None or found.artifact != thing.id:
        raise NotFound(
            _("{thing} has no revision {id}.", thing=thing.id, id=excerpt(id_)), plain=_(NOT_THERE)
        )
    return found


def heads(revisions: Sequence[Revision]) -> list[Revision]:
    """The wordings that nothing has replaced. More than one means branches."""
    replaced = {parent for revision in revisions for parent in revision.parents}
    return [revision for revision in revisions if revision.id not in replaced]


def heads_of(tx: Reader, thing: str) -> list[Revision]:
    return heads(tx.revisions([thing])[thing])


def current_heads(tx: Reader, things: Collection[str]) -> dict[str, list[Revision]]:
    return {thing: heads(revisions) for thing, revisions in tx.revisions(things).items()}


def is_earlier(seen: Collection[str], current: Collection[Revision]) -> bool:
    """Whether something has been reworded since these wordings of it were seen."""
    return bool(seen) and set(seen) != {revision.id for revision in current}


def ids_of(revisions: Sequence[Revision]) -> list[str]:
    """In one fixed order, so that two sets of wordings can be compared."""
    return sorted(revision.id for revision in revisions)


def body_of(tx: Reader, text: str) -> str | None:
    return tx.texts([text])[text].body


def is_set(tx: Reader, thing: str, aspect: Aspect, key: str = "") -> bool:
    return tx.mark_value(thing, aspect, key) == YES


def those_set(tx: Reader, things: Collection[str], aspect: Aspect) -> set[str]:
    return {mark.subject for mark in tx.marks(things, aspect) if mark.value == YES}


def positions_in(tx: Reader, debate: str) -> set[str]:
    """Those that are no longer held too."""

    def find_them(_debates: list[str]) -> dict[str, set[str]]:
        return {debate: {mark.subject for mark in tx.marks_in(debate, Aspect.POSITION, [YES])}}

    return tx.memoized("positions", [debate], find_them)[debate]


def hosts_of(tx: Reader, debate: str) -> list[str]:
    """A group's debate has the group's."""
    holder = found.data.get("group", debate) if (found := tx.artifact(debate)) else debate
    return [mark.key for mark in tx.marks([holder], Aspect.HOST) if mark.value == YES]


def in_batches(ids: Collection[str]) -> list[list[str]]:
    """For work on a whole debate or store, which should not hold all of it at once."""
    ordered = sorted(ids)
    return [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
