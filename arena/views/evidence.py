"""A piece of evidence: its ten descriptions, and what each person who examined it said."""

from dataclasses import dataclass

from arena.discussion.examinations import latest_examinations, status_from
from arena.discussion.session import Look
from arena.discussion.vocabulary import Aspect, Description
from arena.discussion.words import read_names, read_sole_words, read_words
from arena.views.claim_cards import order_for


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
