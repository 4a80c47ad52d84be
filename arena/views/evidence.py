"""A piece of evidence: its ten descriptions, and what each person who examined it said."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from arena.discussion.evidence import description_texts
from arena.discussion.session import Look
from arena.discussion.vocabulary import Aspect, Description, Thing
from arena.discussion.words import read_names, read_sole_words, read_words
from arena.scaffold import Artifact, Reader
from arena.views.claim_cards import current_heads, is_earlier, order_for

NOT_EXAMINED = "not_yet_examined"
PEOPLE_DIFFER = "people_differ"


@dataclass(frozen=True)
class Examination:
    id: str
    by: str
    status: str
    note: str | None
    on_earlier_wording: bool


@dataclass(frozen=True)
class Evidence:
    """A description of None is "not stated"."""

    descriptions: dict[str, str | None]
    status: str
    examinations: list[Examination]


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


def evidence_of(look: Look, claim: str) -> Evidence:
    tx = look.tx
    stated = {mark.key: mark.value for mark in tx.marks([claim], Aspect.DESCRIPTION) if mark.value}
    words = read_words(tx, list(stated.values()))
    examinations = latest_examinations(tx, [claim])[claim]
    notes = read_sole_words(tx, [made.id for made, _outdated in examinations])
    names = read_names(tx, (made.agent for made, _outdated in examinations))
    return Evidence(
        {str(name): words[stated[name]].text if name in stated else None for name in Description},
        status_from(examinations),
        [
            Examination(
                made.id,
                names[str(made.agent)],
                made.data["status"],
                notes[made.id].text if made.id in notes else None,
                outdated,
            )
            for made, outdated in order_for(look).arrange(
                claim, examinations, lambda e: (e[0].agent, e[0].id)
            )
        ],
    )
