"""Generated debates of any size. Their lists keep one width, so that only the debate as a whole grows.

Claims and ballots are written in bulk, as the rows that the real actions write, since a hundred thousand
separate confirmations would take longer than everything that is measured.
"""

import random
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from arena import Arena
from arena.core.context import Visitor, WriteContext, action
from arena.core.terms import terms_of
from arena.core.vocabulary import YES, Aspect, DraftState, Kind, Link, Thing
from arena.features.accounts.actions import Secret, start_login
from arena.features.operating.rebuilding import rebuild_all
from arena.scaffold import Artifact, Maker, Store, Writer, open_store

TOP_LEVEL = 20
POSITIONS = 6
REPLIES = 10
DISPUTES = 20
BALLOTS_PER_PERSON = 20
RARE_WORD, COMMON_WORD = "zeppelin", "town"

_WITH_RARE_WORD = 10
_AT_ONCE = 2_000
_WORDS = (
    "bus night fare route driver school shop street light noise river bridge rent park tax clinic".split()
)


@dataclass(frozen=True)
class City:
    """One claim in ten has ten replies, the first among them. `poll` holds every ballot, and is open."""

    debate: str
    claims: list[str]
    poll: str
    options: list[str]
    people: list[str]


def build(path: Path, size: int, *, flat: bool = False) -> City:
    """As many people as claims. If it is `flat`, every claim is at the top, and nobody votes."""
    with Arena(path) as arena:
        host = arena.participant("Host")
        debate = host.ask("Should the town run night buses?")
        poll = host.open_poll(debate, "How often?", ["Hourly", "At weekends", "Never"])
        shown = host.poll(poll)
        options = [option.id for option in shown.options]
        said: list[tuple[Artifact, str]] = []
        for start in range(0, size, _AT_ONCE):
            numbers = range(start, min(size, start + _AT_ONCE))
            said += host.store.write(partial(_say_all, debate=debate, numbers=numbers, said=said, flat=flat))
        people = [str(claim.agent) for claim, _wording in said]
        if not flat:
            _cast_all(host.store, debate, poll, shown.revision, options, people)
        rebuild_all(host.store)
    return City(debate, [claim.id for claim, _wording in said], poll, options, people)


def sign_in(location: str, people: list[str], kind: Secret) -> list[str]:
    """A login or token for each."""

    @action
    def each(act: WriteContext) -> list[str]:
        issue = vars(start_login)["__wrapped__"]
        return [issue(act, person, kind).secret for person in people]

    store = open_store(location)
    try:
        return each(Visitor(store, "Nobody", "en"))
    finally:
        store.close()


def _say_all(
    tx: Writer, debate: str, numbers: range, said: list[tuple[Artifact, str]], flat: bool
) -> list[tuple[Artifact, str]]:
    chance, known = random.Random(numbers.start), list(said)
    for number in numbers:
        answered = None if flat or number < TOP_LEVEL else known[(number - TOP_LEVEL) // REPLIES]
        words = [COMMON_WORD, *chance.sample(_WORDS, 7), str(number)]
        if TOP_LEVEL <= number < TOP_LEVEL + _WITH_RARE_WORD:
            words.append(RARE_WORD)
        known.append(_say(tx, debate, number, "The " + " ".join(words), answered))
    return known[len(said) :]


def _say(
    tx: Writer, debate: str, number: int, text: str, answered: tuple[Artifact, str] | None
) -> tuple[Artifact, str]:
    parent, seen = (answered[0].id, [answered[1]]) if answered else (debate, [])
    post_id, span = tx.issue_id("u"), [0, len(text)]
    tx.log("utterance_confirmed", Maker(agent=tx.add_agent(f"Person {number}")), post_id, scope=debate)
    layout = {"pieces": [{"span": span, "kind": "claim", "kind_by": "generated"}], "gaps": [], "links": []}
    data = {"secretary": "generated", "layout": layout, "length": len(text), "seen": seen}
    post = tx.add_artifact(post_id, Thing.UTTERANCE, debate, parent=parent, data=data)
    tx.add_revision(post_id, tx.add_text(post_id, text))
    tx.add_mark(post, Aspect.ENDING, DraftState.CONFIRMED, data={"layout": layout})

    claim = tx.add_artifact(
        tx.issue_id("c"),
        Thing.CLAIM,
        debate,
        parent=parent,
        origin=post_id,
        data={"span": span, "seen": seen},
    )
    wording = tx.add_revision(claim.id, tx.add_text(claim.id, text))
    tx.add_terms(claim, terms_of(text))
    is_evidence = answered is not None and number % REPLIES == 0
    tx.add_mark(claim, Aspect.KIND, Kind.EVIDENCE if is_evidence else Kind.CLAIM)
    if number < POSITIONS:
        tx.add_mark(claim, Aspect.POSITION, YES)
    if answered:
        contests = number % REPLIES == 1 and number < TOP_LEVEL + DISPUTES * REPLIES
        kind = Link.CONTRADICTS if contests else Link.QUALIFIES if number % REPLIES == 2 else Link.SUPPORTS
        ends = {"source_wordings": [wording], "target_wordings": seen}
        relation = tx.add_artifact(tx.issue_id("r"), Thing.RELATION, debate, parent=claim.id, data=ends)
        tx.add_edge(relation, claim.id, kind, parent)
    return claim, wording


def _cast_all(
    store: Store, debate: str, poll: str, wording: str, options: list[str], people: list[str]
) -> None:
    chance = random.Random(0)
    arguments = store.read(lambda tx: tx.latest_event(debate))

    def cast(tx: Writer, again: bool) -> None:
        conditions = {
            "sampling": "self_selected",
            "question": wording,
            "arguments": arguments,
            "results_visible": again,
            "voted_before": again,
        }
        for person in people:
            tx.add_entry(poll, wording, person, chance.choice(options), conditions)

    for round_ in range(BALLOTS_PER_PERSON):
        store.write(partial(cast, again=round_ > 0))
