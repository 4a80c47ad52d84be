"""A piece of evidence: its ten descriptions, and what each person who examined it said."""

from dataclasses import dataclass

from arena.core.cards.claim_cards import order_for
from arena.core.context import ReadContext
from arena.core.vocabulary import Aspect, Description
from arena.core.words import read_latest_words, read_names, read_words
from arena.features.evidence.examinations import latest_examinations, status_from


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


def evidence_of(ctx: ReadContext, claim: str) -> Evidence:
    tx = ctx.tx
    stated = {mark.key: mark.value for mark in tx.marks([claim], Aspect.DESCRIPTION) if mark.value}
    words = read_words(tx, list(stated.values()))
    examinations = latest_examinations(tx, [claim])[claim]
    notes = read_latest_words(tx, [made.id for made, _outdated in examinations])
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
            for made, outdated in order_for(ctx).arrange(claim, examinations, lambda e: (e[0].agent, e[0].id))
        ],
    )
