"""Six observations about the secretary. None has a threshold, and none steers anything."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from statistics import median
from typing import TypeVar

from arena.core.cards.found_pairs import claims_of
from arena.core.context import ReadContext, view
from arena.core.links import filings
from arena.core.operations import Command, Group, operation
from arena.core.readings import CannotCompute, Measured, reading
from arena.core.vocabulary import UNRELATED, Aspect, DraftState, Thing
from arena.features.findings.actions import FINDINGS
from arena.features.posting.layout import Layout
from arena.messages import N_, _
from arena.scaffold import Artifact, Reader

T = TypeVar("T")

_BATCH = 2_000
_IMPORTED = "imported"


@dataclass(frozen=True)
class LowerBound(Measured):
    note: str


@dataclass(frozen=True)
class Durations:
    drafts: int
    shortest: float
    median: float
    longest: float


@dataclass(frozen=True)
class Abandonment(Measured):
    seconds_to_confirm: Durations | CannotCompute


@dataclass(frozen=True)
class Observations:
    rephrase: LowerBound | CannotCompute
    unused_text: Measured | CannotCompute
    override: Measured | CannotCompute
    self_revision: Measured | CannotCompute
    unrelated: Measured | CannotCompute
    abandonment: Abandonment | CannotCompute
    left_without_typing: CannotCompute


@dataclass
class _Drafts:
    characters: int
    unused: int
    answered: int
    rephrased_as_distorted: int
    ended: int
    left: int
    seconds_to_confirm: list[float]


@operation(Command("observe", Group.READING, N_("Show the observations about the secretary.")), slow=True)
@view
def observe(ctx: ReadContext) -> Observations:
    """How people have fared with the secretary, over the whole store."""
    drafts = _survey_drafts(ctx.tx)
    return Observations(
        _rephrase(drafts),
        reading(drafts.unused, drafts.characters, _("No text has been split yet.")),
        _override(ctx.tx),
        _self_revision(ctx.tx),
        _unrelated(ctx.tx),
        _abandonment(drafts),
        CannotCompute(_("Not measurable from inside: someone who leaves without typing leaves no trace.")),
    )


def _survey_drafts(tx: Reader) -> _Drafts:
    found = _Drafts(0, 0, 0, 0, 0, 0, [])
    for batch in _batches(_not_imported(tx, Thing.UTTERANCE)):
        ids = [draft.id for draft in batch]
        endings = {mark.subject: mark for mark in tx.marks(ids, Aspect.ENDING)}
        flagged = {mark.subject for mark in tx.marks(ids, Aspect.DISTORTED)}
        for draft in batch:
            state = endings[draft.id].value if draft.id in endings else DraftState.WAITING
            # The secretary's own split, before any joins and cuts by the author.
            unused = Layout.from_data(draft.data["layout"]).unused(draft.data["length"])
            found.characters += draft.data["length"]
            found.unused += sum(end - start for start, end in unused)
            found.answered += draft.id in flagged or state == DraftState.CONFIRMED
            found.rephrased_as_distorted += draft.id in flagged and state == DraftState.REPHRASED
            found.ended += state != DraftState.WAITING
            found.left += state == DraftState.LEFT
            if state == DraftState.CONFIRMED:
                found.seconds_to_confirm.append(max(0, endings[draft.id].at - draft.at) / 1000)
    return found


def _rephrase(drafts: _Drafts) -> LowerBound | CannotCompute:
    if not drafts.answered:
        return CannotCompute(_("No draft has been answered yet."))
    note = _(
        "A lower bound: people who accept a distortion, or start afresh without saying so, are not counted."
    )
    return LowerBound(drafts.rephrased_as_distorted, drafts.answered, note)


def _abandonment(drafts: _Drafts) -> Abandonment | CannotCompute:
    if not drafts.ended:
        return CannotCompute(_("No draft has ended yet."))
    times = drafts.seconds_to_confirm
    if not times:
        return Abandonment(drafts.left, drafts.ended, CannotCompute(_("No draft has been confirmed yet.")))
    return Abandonment(
        drafts.left, drafts.ended, Durations(len(times), min(times), round(median(times), 3), max(times))
    )


def _override(tx: Reader) -> Measured | CannotCompute:
    made = overruled = 0
    links = (relation.id for relation in _not_imported(tx, Thing.RELATION) if relation.machine)
    for batch in _batches(chain(links, _findings_on_local_words(tx))):
        made += len(batch)
        overruled += len(tx.marks(batch, Aspect.OVERRULED))
    return reading(overruled, made, _("The secretary has made no relation that a person could reject."))


def _findings_on_local_words(tx: Reader) -> Iterator[str]:
    """Nobody here could reject one on two imported claims, and one such claim makes it imported material."""
    for batch in _batches(chain.from_iterable(map(tx.each_artifact, FINDINGS))):
        claims = tx.artifacts({claim for finding in batch for claim in claims_of(finding)})
        yield from (f.id for f in batch if all(_IMPORTED not in claims[end].data for end in claims_of(f)))


def _not_imported(tx: Reader, thing: Thing) -> Iterator[Artifact]:
    return (found for found in tx.each_artifact(thing) if _IMPORTED not in found.data)


def _self_revision(tx: Reader) -> Measured | CannotCompute:
    confirmed = revised = 0
    for batch in _batches(claim.id for claim in _not_imported(tx, Thing.CLAIM)):
        confirmed += len(batch)
        for revisions in tx.revisions(batch).values():
            revised += any(revision.parents and "proposal" not in revision.data for revision in revisions)
    return reading(revised, confirmed, _("No claim has been confirmed yet."))


def _unrelated(tx: Reader) -> Measured | CannotCompute:
    """A reply is one utterance, however many pieces it has. It is unrelated if all its filed pieces are."""
    related: dict[str | None, bool] = {}
    for batch in _batches(
        claim.id for claim in _not_imported(tx, Thing.CLAIM) if claim.parent != claim.scope
    ):
        pieces = {piece.id: piece for piece in tx.members(Thing.CLAIM, ids=batch)}
        for piece, filed_as in filings(tx, list(pieces.values())).items():
            reply = pieces[piece].origin
            related[reply] = related.get(reply, False) or filed_as != [UNRELATED]
    return reading(list(related.values()).count(False), len(related), _("No reply has been filed yet."))


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _BATCH)):
        yield batch
