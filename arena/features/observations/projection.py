"""The sums behind the observations, for the store and each debate. Imported material adds nothing."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import chain

from arena.core.access import with_subtopics
from arena.core.cards.found_pairs import claims_of
from arena.core.feed import WHOLE_STORE, Projection
from arena.core.links import filings
from arena.core.lookup import in_batches
from arena.core.provenance import source_of
from arena.core.vocabulary import FINDINGS, UNRELATED, Aspect, DraftState, Thing
from arena.features.posting.layout import Layout
from arena.scaffold import Artifact, Event, Reader
from arena.scaffold.derived import Derived

# A row for each post or finding: what it adds to the sums, so that a change can take that back.
_ADDS = "observed"
# How many drafts took each time to confirm, in milliseconds. The times are found by their whole second.
_BY_SECOND, _BY_MILLISECOND = "seconds to confirm", "milliseconds to confirm"
_TOOK = "took"

Adds = dict[str, Counter[str]]


def _update(tx: Reader, derived: Derived, _scope: str, events: list[Event] | None) -> None:
    if events is None:
        changed = {each.id for thing in (Thing.UTTERANCE, *FINDINGS) for each in tx.members(thing)}
    else:
        changed = _posts_and_findings(tx, {event.subject for event in events})
        if revealed := {event.scope for event in events if event.action == "round_revealed"}:
            scopes = with_subtopics(tx, revealed)
            changed |= {each.id for scope in scopes for each in tx.members(Thing.UTTERANCE, scope=scope)}
    for some in in_batches(changed):
        things = [thing for thing in tx.artifacts(some).values() if not source_of(thing)]
        adds: Adds = defaultdict(Counter)
        posts = [thing for thing in things if thing.type == Thing.UTTERANCE]
        _of_drafts(tx, posts, adds)
        _of_claims(tx, [post.id for post in posts], adds)
        _of_findings(tx, [thing for thing in things if thing.type in FINDINGS], adds)
        debates = {thing.id: thing.scope for thing in things}
        for debate, change in _replace(derived, adds, debates).items():
            _add_up(derived, debate, change)


def _posts_and_findings(tx: Reader, subjects: set[str]) -> set[str]:
    """A relation bears on the posts at its ends, and a draft on the one that it rephrases."""
    ends = {end for edge in tx.edges(ids=subjects) for end in (edge.source, edge.target)}
    made = [*tx.members(Thing.CLAIM, ids=subjects | ends), *tx.members(Thing.UTTERANCE, ids=subjects)]
    return subjects | {each.origin for each in made if each.origin}


def _of_drafts(tx: Reader, drafts: list[Artifact], adds: Adds) -> None:
    ids = [draft.id for draft in drafts]
    endings = {mark.subject: mark for mark in tx.marks(ids, Aspect.ENDING)}
    flagged = {mark.subject for mark in tx.marks(ids, Aspect.DISTORTED)}
    written, ended = tx.times(ids), tx.mark_times(ids, Aspect.ENDING)
    rounds = {draft.data["round"] for draft in drafts if "round" in draft.data}
    unrevealed = rounds - {mark.subject for mark in tx.marks(rounds, Aspect.ROUND)}
    for draft in drafts:
        state = endings[draft.id].value if draft.id in endings else DraftState.WAITING
        # No sum may move when a post is sealed, nor tell how much is being written in a round.
        if state == DraftState.SEALED:
            state = DraftState.WAITING
        if state != DraftState.CONFIRMED and draft.data.get("round") in unrevealed:
            continue
        # The secretary's own split, before any joins and cuts by the author.
        unused = Layout.from_data(draft.data["layout"]).unused(draft.data["length"])
        adds[draft.id].update(
            characters=draft.data["length"],
            unused=sum(end - start for start, end in unused),
            answered=draft.id in flagged or state == DraftState.CONFIRMED,
            rephrased=draft.id in flagged and state == DraftState.REPHRASED,
            ended=state != DraftState.WAITING,
            left=state == DraftState.LEFT,
        )
        if state == DraftState.CONFIRMED:
            confirmed = endings[draft.id].data.get("sealed_at", ended[draft.id])
            adds[draft.id][f"{_TOOK} {max(0, confirmed - written[draft.id])}"] = 1
            if draft.data["layout"]["gaps"]:
                adds[draft.id].update(several=1, kept_whole=not endings[draft.id].data["layout"]["gaps"])


def _of_claims(tx: Reader, posts: Collection[str], adds: Adds) -> None:
    """A reply is one post, however many pieces it has. It is unrelated if all its filed pieces are."""
    claims, links = tx.members(Thing.CLAIM, origins=posts), tx.members(Thing.RELATION, origins=posts)
    revisions, filed = tx.revisions([claim.id for claim in claims]), filings(tx, claims)
    for claim in claims:
        own = adds[str(claim.origin)]
        own["confirmed"] += 1
        own["revised"] += any(each.parents and "proposal" not in each.data for each in revisions[claim.id])
        if claim.id in filed:
            own["unrelated"] = filed[claim.id] == [UNRELATED] and (own["unrelated"] or not own["filed"])
            own["filed"] = 1
    posts_of = {claim.id: str(claim.origin) for claim in claims}
    for mark in tx.marks(posts_of, Aspect.THEME):
        adds[posts_of[mark.subject]].update(themed=mark.machine is not None, refiled="left" in mark.data)
    overruled = {mark.subject for mark in tx.marks([link.id for link in links], Aspect.OVERRULED)}
    for link in links:
        adds[str(link.origin)].update(suggested=1, overruled=link.id in overruled)


def _of_findings(tx: Reader, findings: list[Artifact], adds: Adds) -> None:
    """One imported claim makes a finding imported material."""
    claims = tx.artifacts(set(chain.from_iterable(map(claims_of, findings))))
    overruled = {mark.subject for mark in tx.marks([each.id for each in findings], Aspect.OVERRULED)}
    for finding in findings:
        if not any(source_of(claims[end]) for end in claims_of(finding)):
            adds[finding.id].update(suggested=1, overruled=finding.id in overruled)


def _replace(derived: Derived, adds: Adds, debates: dict[str, str]) -> Adds:
    """Returns the change for the whole store, and for each debate."""
    before, rows = derived.by_key(_ADDS, adds), {}
    changes: Adds = defaultdict(Counter)
    for id_, own in adds.items():
        row = json.dumps({name: int(by) for name, by in own.items() if by}, separators=(",", ":")), 0
        if row != before.get(id_):
            rows[id_] = row
            for change in (changes[WHOLE_STORE], changes[debates[id_]]):
                change.update(own)
                change.subtract(json.loads(before[id_][0]) if id_ in before else {})
    derived.put(_ADDS, rows)
    return changes


def _add_up(derived: Derived, debate: str, change: Counter[str]) -> None:
    took = {int(name.split()[1]): change.pop(name) for name in list(change) if name.startswith(_TOOK)}
    derived.add_to_sums({name + debate: int(by) for name, by in change.items()})
    derived.add(_BY_MILLISECOND + debate, {str(time): (str(time // 1000), by) for time, by in took.items()})
    seconds = Counter[int]()
    for time, by in took.items():
        seconds[time // 1000] += by
    derived.add(_BY_SECOND + debate, {str(second): ("", by) for second, by in seconds.items()})


OBSERVED = Projection("observations", _update, whole_store=True)


def sums_of(derived: Derived, debate: str, names: Collection[str]) -> dict[str, int]:
    found = derived.sums([name + debate for name in names])
    return {name: found[name + debate] for name in names}


def drafts_by_second(derived: Derived, debate: str) -> dict[int, int]:
    found = derived.by_value(_BY_SECOND + debate, [""])
    return {int(second): drafts for second, (_value, drafts) in found.items()}


def drafts_by_millisecond(derived: Derived, debate: str, seconds: Collection[int]) -> dict[int, int]:
    found = derived.by_value(_BY_MILLISECOND + debate, [str(second) for second in seconds])
    return {int(time): drafts for time, (_second, drafts) in found.items()}
