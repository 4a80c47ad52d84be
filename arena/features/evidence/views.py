"""A piece of evidence: its ten descriptions, and what each person who examined it said."""

from dataclasses import dataclass

from arena.core.cards.claim_cards import order_for
from arena.core.context import ReadContext
from arena.core.names import read_names
from arena.core.paging import Pager
from arena.core.vocabulary import Aspect, Description
from arena.core.words import read_latest_words, read_words
from arena.features.evidence.descriptions import version_of
from arena.features.evidence.examinations import latest_examinations, status_from
from arena.scaffold import Member, Reader


@dataclass(frozen=True)
class Examination:
    id: str
    by: str
    status: str
    note: str | None
    on_earlier_wording: bool


@dataclass(frozen=True)
class Evidence:
    """A description of None is "not stated". An examiner can name the `version` that they checked."""

    descriptions: dict[str, str | None]
    status: str
    examinations: list[Examination]
    next: str | None
    version: str


def evidence_of(ctx: ReadContext, claim: str, pager: Pager) -> Evidence:
    tx = ctx.tx
    stated = {mark.key: mark.value for mark in tx.marks([claim], Aspect.DESCRIPTION) if mark.value}
    words = read_words(tx, list(stated.values()))
    examinations = latest_examinations(tx, [claim])[claim]

    def in_order(then: Reader) -> list[str]:
        found = examinations if then is tx else latest_examinations(then, [claim])[claim]
        return order_for(ctx).things(claim, [Member(made.id, made.agent, None, claim) for made, _ in found])

    ids, cursor = pager.page(f"examinations {claim}", in_order)
    tx.prefetch(ids)
    standing = {made.id: (made, outdated) for made, outdated in examinations}
    shown, notes = [standing[id_] for id_ in ids if id_ in standing], read_latest_words(tx, ids)
    names = read_names(tx, (made.agent for made, _outdated in shown), claim)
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
            for made, outdated in shown
        ],
        cursor,
        version_of(tx, claim),
    )
