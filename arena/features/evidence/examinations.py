"""What examiners have said of a piece of evidence, and the status that follows."""

from collections import defaultdict
from collections.abc import Collection

from arena.core.lookup import current_heads, is_earlier
from arena.core.vocabulary import Aspect, Examined, Kind, Thing
from arena.features.evidence.descriptions import description_texts
from arena.scaffold import Artifact, Reader

NOT_EXAMINED = "not_yet_examined"
PEOPLE_DIFFER = "people_differ"
STATUSES = (Examined.VERIFIED, Examined.UNRESOLVED, PEOPLE_DIFFER, NOT_EXAMINED)


def offered_as_evidence(tx: Reader, claims: Collection[str]) -> set[str]:
    """Those that a person, not the secretary, has called evidence."""
    return {
        mark.subject for mark in tx.marks(claims, Aspect.KIND) if mark.value == Kind.EVIDENCE and mark.agent
    }


def latest_examinations(tx: Reader, claims: Collection[str]) -> dict[str, list[tuple[Artifact, bool]]]:
    """Each examiner's last word on each claim, and whether the claim has changed since."""
    last = {(made.parent, made.agent): made.id for made in tx.members(Thing.EXAMINATION, parents=claims)}
    examined = {str(claim) for claim, _examiner in last}
    wordings = current_heads(tx, examined)
    descriptions = defaultdict(list)
    for mark in tx.marks(examined, Aspect.DESCRIPTION):
        descriptions[mark.subject].append(mark)
    found = defaultdict(list)
    for examination in tx.artifacts(list(last.values())).values():
        claim, seen = str(examination.parent), examination.data
        redescribed = seen["descriptions"] != description_texts(descriptions[claim])
        found[claim].append((examination, redescribed or is_earlier(seen["wordings"], wordings[claim])))
    return found


def status_from(examinations: list[tuple[Artifact, bool]]) -> str:
    """Examiners are never counted against each other: one who differs is enough to say so."""
    said = {str(examination.data["status"]) for examination, outdated in examinations if not outdated}
    if not said:
        return NOT_EXAMINED
    return said.pop() if len(said) == 1 else PEOPLE_DIFFER
