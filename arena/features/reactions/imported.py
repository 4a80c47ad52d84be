"""Reactions that were given elsewhere: Polis's votes on a comment, or the counts in an archive."""

from collections import defaultdict
from collections.abc import Collection

from arena.core.vocabulary import Aspect, Reaction, Thing
from arena.features.polls.imported_results import stored_result
from arena.scaffold import Reader

Counts = dict[str, int]


def imported_counts(tx: Reader, claims: Collection[str]) -> dict[str, list[Counts]]:
    """By wording. Counts from different places are never added up."""
    found = defaultdict(list)
    for mark in tx.marks(claims, Aspect.REACTIONS):
        for wording, counts in mark.data["counts"]:
            found[wording].append(counts)
    polls = {poll.id: str(poll.origin) for poll in tx.members(Thing.POLL, origins=claims)}
    columns = defaultdict[str, dict[str, int]](dict)
    for option in tx.artifacts([each.id for each in tx.members(Thing.OPTION, parents=polls)]).values():
        columns[option.data["wording"]][option.data.get("answer", "")] = option.data["column"]
    histories = tx.revisions([*polls, *polls.values()])
    for poll, claim in polls.items():
        asked = histories[poll][-1]
        if (result := stored_result(asked)) and columns[asked.id].keys() == set(Reaction):
            counts = {answer: result.ballots[column] for answer, column in columns[asked.id].items()}
            for quoted in histories[claim]:
                if quoted.text == asked.text:
                    found[quoted.id].append(counts)
    return dict(found)


def claims_with_imported_counts(tx: Reader, debate: str) -> set[str]:
    polled = {poll.origin for poll in tx.members(Thing.POLL, parents=[debate]) if poll.origin}
    return polled | {mark.subject for mark in tx.marks_in(debate, Aspect.REACTIONS, [Aspect.IMPORTED])}
