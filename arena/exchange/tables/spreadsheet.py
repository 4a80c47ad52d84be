"""A record as one CSV table: a row for each wording that stands, and one for each option of a count."""

from collections.abc import Iterator

from arena.core.labels import REACTIONS
from arena.core.links import oriented
from arena.core.record import Answer, Claim, Debate, Option, Passage, Poll, Record, Relation
from arena.core.vocabulary import Reaction
from arena.exchange.packing import standing
from arena.exchange.tables.cells import as_csv, without_formulas
from arena.features.polls.actions import NONE_OF_THESE
from arena.features.polls.imported_results import ANSWERS
from arena.messages import _

COLUMNS = """row id text author kind position state reply_to links imported_from poll option ballots debate
    side theme theme_by_machine note_kind""".split()
FIRST_RELEASED = COLUMNS[: COLUMNS.index("side")]

Row = dict[str, object]


def write(record: Record) -> str:
    names = {person.id: person.name or "" for person in record.people}
    sources = {id_: brought.source for brought in record.imported for id_ in brought.ids}

    def cells(row: Row) -> Iterator[object]:
        row |= {"author": names.get(str(row.get("author"))), "imported_from": sources.get(str(row["id"]))}
        return (without_formulas(it) if isinstance(it, str) else it for it in map(row.get, COLUMNS))

    return as_csv([COLUMNS, *(cells(row) for debate in record.debates for row in _rows(debate))])


def _rows(debate: Debate) -> Iterator[Row]:
    """Only a claim's row has a `text`, so that the table can be imported as a table of comments."""
    question = debate.wordings[-1].words
    within = {"debate": question.text}
    yield {"row": "debate", "id": debate.id, "state": question.withheld, "reply_to": debate.dispute, **within}
    links: dict[str, list[Relation]] = {claim.id: [] for claim in debate.claims}
    for relation in debate.relations:
        if not relation.overruled:
            links[oriented(relation.source, relation.kind, relation.target)[0]].append(relation)
    present = {wording.id for claim in debate.claims for wording in standing(claim)}
    themes = {theme.id: theme.name.text for theme in debate.themes}
    for claim in debate.claims:
        placed: Row = {} if claim.side is None else {"side": _shown(debate.sides[claim.side])}
        if claim.filed and claim.filed.theme:
            placed["theme"] = themes[claim.filed.theme]
            placed["theme_by_machine"] = "yes" if claim.filed.machine else "no"
        yield from (row | within | placed for row in _claim_rows(claim, links[claim.id], present))
        yield from (row | within for row in _reaction_rows(claim))
    for poll in debate.polls:
        yield from (row | within for row in _poll_rows(poll))


def _claim_rows(claim: Claim, links: list[Relation], present: set[str]) -> Iterator[Row]:
    for wording in standing(claim):
        yield {
            "row": "claim",
            "id": claim.id,
            "text": wording.words.text,
            "author": claim.by,
            "kind": claim.kind,
            "note_kind": claim.note_kind,
            "position": "yes" if claim.position else "no",
            "state": wording.words.withheld or ("no_longer_held" if claim.no_longer_held else None),
            "reply_to": claim.reply_to,
            "links": "\n".join(_link(each, present) for each in links),
        }


def _reaction_rows(claim: Claim) -> Iterator[Row]:
    wordings = {wording.id: wording for wording in claim.wordings}
    for each in claim.reactions:
        for answer, ballots in zip(Reaction, each.ballots, strict=True):
            yield {
                "row": "reaction",
                "id": claim.id,
                "state": None if wordings[each.wording] in standing(claim) else "earlier_wording",
                "poll": _shown(wordings[each.wording].words),
                "option": _(REACTIONS[answer]),
                "ballots": ballots,
            }


def _link(relation: Relation, present: set[str]) -> str:
    notes = (
        ("by_machine", relation.machine),
        ("on_earlier_wording", not present.issuperset(relation.source_wordings + relation.target_wordings)),
    )
    sentence = f"{relation.id}: {relation.source} {relation.kind} {relation.target}"
    return " ".join([sentence, *(f"({name})" for name, holds in notes if holds)])


def _poll_rows(poll: Poll) -> Iterator[Row]:
    for each in poll.rounds:
        state = "closed" if poll.closed else "open"
        for column, option in enumerate(each.options):
            yield {
                "row": "option",
                "id": poll.id,
                "state": state if each is poll.rounds[-1] else "earlier_wording",
                "poll": _shown(each.question.words),
                "option": _offered(option),
                "ballots": each.result.ballots[column] if each.result else None,
            }


def _offered(option: Option) -> str:
    if option.words:
        return _shown(option.words)
    return _(ANSWERS.get(option.answer or Answer.NONE_OF_THESE, NONE_OF_THESE))


def _shown(words: Passage) -> str:
    return words.text or f"[{words.withheld}]"
