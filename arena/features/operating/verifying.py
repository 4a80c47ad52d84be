"""Whether a store's record is whole. Like the audit, each check says how much it examined."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse, islice

from arena.core.provenance import source_of
from arena.core.vocabulary import Aspect, DraftState, Thing
from arena.errors import StoreError
from arena.features.posting.layout import Layout
from arena.messages import N_, _
from arena.scaffold import Artifact, Reader, Store, open_store
from arena.scaffold.maintenance import integrity
from arena.scaffold.maintenance.integrity import Damage

HOLDS, VIOLATED, CANNOT_TELL = "holds", "violated", "cannot_tell"
NOTHING_TO_EXAMINE = "nothing_to_examine"

_WORDED = (Thing.DEBATE, Thing.UTTERANCE, Thing.CLAIM, Thing.POLL, Thing.PROPOSAL)
_AT_ONCE = 500


@dataclass(frozen=True)
class Examination:
    """`examined` and `damaged` are None where nothing was examined. `places` has the first few."""

    id: str
    result: str
    examined: int | None = None
    damaged: int | None = None
    places: tuple[str, ...] = ()


@dataclass(frozen=True)
class Verification:
    """`reason` says why the result is "cannot_tell"."""

    result: str
    checks: list[Examination]
    reason: str | None = None


def _confirmed_pieces(tx: Reader) -> Damage:
    # An imported post was cut and confirmed elsewhere.
    damage, utterances = Damage(), filterfalse(source_of, tx.each_artifact(Thing.UTTERANCE))
    while some := [utterance.id for utterance in islice(utterances, _AT_ONCE)]:
        layouts = {
            mark.subject: Layout.from_data(mark.data["layout"])
            for mark in tx.marks(some, Aspect.ENDING)
            if mark.value == DraftState.CONFIRMED
        }
        damage.add(len(layouts), _not_as_confirmed(tx, layouts))
    return damage


def _not_as_confirmed(tx: Reader, layouts: dict[str, Layout]) -> Iterator[str]:
    claims = tx.artifacts([claim.id for claim in tx.members(Thing.CLAIM, origins=layouts)])
    firsts = {id_: found[0].text for id_, found in tx.revisions([*layouts, *claims]).items()}
    texts = tx.texts(firsts.values())
    words = {id_: texts[text].body for id_, text in firsts.items() if text in texts}
    pieces: dict[str, list[Artifact]] = {utterance: [] for utterance in layouts}
    for claim in claims.values():
        pieces[str(claim.origin)].append(claim)
    for utterance, layout in layouts.items():
        spans = {claim.id: tuple(claim.data["span"]) for claim in pieces[utterance]}
        whole = words.get(utterance)
        if sorted(spans.values()) != sorted(piece.span for piece in layout.pieces) or (
            whole and any(words.get(id_) not in (None, whole[slice(*span)]) for id_, span in spans.items())
        ):
            yield utterance


CHECKS: dict[str, tuple[str, Callable[[Reader], Damage]]] = {
    "file": (N_("The pages and indexes of an SQLite file are sound"), integrity.file_pages),
    "guards": (N_("The database still refuses to change the record"), integrity.guards),
    "references": (N_("Whatever a row refers to exists"), integrity.references),
    "data": (N_("Stored details can be read"), integrity.stored_data),
    "erasures": (N_("Texts and names are blank exactly where an erasure is logged"), integrity.erasures),
    "wordings": (N_("A wording comes from earlier wordings of the same thing"), integrity.ancestry),
    "ballots": (N_("A ballot is for an option of its poll"), integrity.ledgers),
    "actions": (
        N_("Nothing lacks its words, its ends or its subject"),
        partial(integrity.completeness, worded=_WORDED, with_ends=Thing.RELATION),
    ),
    "pieces": (N_("A confirmed text has all its claims, each a slice of it"), _confirmed_pieces),
}


def verify(location: str) -> Verification:
    try:
        with closing(open_store(location, create=False)) as store:
            return verify_store(store)
    except StoreError as error:
        return Verification(CANNOT_TELL, [], str(error))


def verify_store(store: Store) -> Verification:
    checks, reasons = [], []
    for id_, (_promise, examine) in CHECKS.items():
        try:
            checks.append(_examination(id_, store.read(examine)))
        except (StoreError, ValueError, LookupError, TypeError) as error:
            # Damage that one check reports can keep another from finishing.
            checks.append(Examination(id_, CANNOT_TELL))
            reasons.append(str(error) if isinstance(error, StoreError) else _("A row could not be read."))
    if any(check.result == VIOLATED for check in checks):
        return Verification(VIOLATED, checks)
    if not reasons and store.read(Reader.pin) == "":
        reasons.append(_("The store holds no record yet."))
    return Verification(CANNOT_TELL, checks, reasons[0]) if reasons else Verification(HOLDS, checks)


def _examination(id_: str, damage: Damage) -> Examination:
    if not (damage.examined or damage.found):
        return Examination(id_, NOTHING_TO_EXAMINE)
    result = VIOLATED if damage.found else HOLDS
    return Examination(id_, result, damage.examined, damage.found, tuple(damage.places))
