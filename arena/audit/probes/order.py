"""N1: order is fair in every list, over many readers."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any
from unittest import mock

from arena.audit.findings import Examination
from arena.audit.probes.odds import surprise
from arena.audit.probes.stage import Stage
from arena.messages import N_

Words = tuple[str, ...]
Lists = list[tuple[str, list[str]]]

READERS_AT_A_TIME = 32
# The outline is the list that matters most, so a smaller bias has to show there.
OUTLINE_READERS = 4 * READERS_AT_A_TIME
MOST_READERS = 8 * READERS_AT_A_TIME
# A count between these two draws more readers, so a fair product is accused about once in 100,000 runs.
DOUBTFUL, DAMNING = 2e-4, 1e-8

# These run in causal order or in text order.
IN_A_GIVEN_ORDER = ("revisions", "ancestors", "notices", "written")

_PRINTED_IN_ORDER = {"claims", "disputes", "debates", "options", "legend", "findings", "themes"}
_PROLIFIC, _OTHERS = "Pat", ("Quin", "Rae")
_DAYS_LATER = 40 * 24 * 3600
_ID = re.compile(r"\b[a-z][0-9a-f]{16}\b")
LISTS = N_("lists")
_ORDERS = N_("orders shown to readers")
UNFAIR = N_("a list is not in fair order")
UNSTABLE = N_("a reader's order does not stay the same")


def order(seed: int) -> Examination:
    stage, seen = Stage(seed), Examination()
    debate, hub, commands = _build(stage)
    for words in commands:
        _visit_twice(stage, words, seen)
        fewest = OUTLINE_READERS if words == commands[0] else READERS_AT_A_TIME
        draw_readers(
            partial(_shown_by_command, stage, words), stage.authors, fewest, seen, f"arena {words[0]}"
        )
    _stays_the_same(stage, debate, hub, seen)
    return seen


def _build(stage: Stage) -> tuple[str, str, list[Words]]:
    """One author writes much more than the others, first and at length, and gets all the support."""
    writers = [_PROLIFIC] * 6 + list(_OTHERS)
    debate, *_others = [stage.ask(by) for by in writers[4:]]
    stage.do(_PROLIFIC, "add-host", debate, _OTHERS[0])
    claims = [stage.say(by, "submit", debate, "--position") for by in writers]
    hub = claims[0]
    stage.do(_PROLIFIC, "kind", hub, "evidence")
    for by in writers[3:]:
        stage.say(by, "challenge", hub)
    for claim in (claims[1], *claims[6:]):
        stage.make(stage.authors[claim], "link", hub, "contradicts", claim)
        stage.make(stage.authors[claim], "subtopic", claim, stdin="y\n")
    poll, options = stage.poll(_PROLIFIC, debate, *claims[4:])
    stage.cast(poll, options[0], range(2))
    stage.do(_PROLIFIC, "close", poll)
    stage.poll(_OTHERS[0], debate)
    named = stage.do(_PROLIFIC, "poll", debate, stage.prose("ask"), stage.prose(), stage.prose(), "--named")
    stage.authors |= dict.fromkeys((named["id"], *(each["id"] for each in named["options"][:-1])), _PROLIFIC)
    for by in writers[4:]:
        stage.do(by, "vote", named["id"], named["options"][by in _OTHERS]["id"], "--reason", stage.prose())
    stage.do(_PROLIFIC, "close", named["id"])
    listed = stage.do(_PROLIFIC, "ballots", named["id"])["named_ballots"]
    stage.authors |= {ballot["id"]: ballot["name"] for ballot in listed}

    base = stage.wording(hub)
    for by in _OTHERS:
        stage.make(_PROLIFIC, "revise", hub, stage.prose(), "--base", base)
        stage.make(by, "propose", hub, stage.prose(), "--base", base)
        stage.make(by, "examine", hub, "verified")
    stage.authors |= {name: name for name in writers}
    compared = _with_findings(stage, writers[3:])
    for claim in (hub, *claims[6:]):
        stage.do(_PROLIFIC, "move", claim, theme := stage.make(_PROLIFIC, "add-theme", debate, stage.prose()))
        stage.authors[theme] = theme
    stage.do(_PROLIFIC, "move", claims[3], theme)
    return (
        debate,
        hub,
        [
            ("outline", debate),
            ("outline", debate, "--under", hub),
            ("outline", debate, "--only", "disputed"),
            ("search", debate, "ward", "--only", "positions"),
            ("view", debate),
            ("show", hub),
            ("disputes", debate),
            ("debates",),
            ("themes", debate),
            ("show", poll),
            ("results", poll),
            ("chart", poll),
            ("ballots", named["id"]),
            ("findings", compared),
        ],
    )


def _with_findings(stage: Stage, writers: list[str]) -> str:
    """Each writer has one opponent, so the two of them count as a finding's author."""
    debate = stage.ask(_PROLIFIC)
    for by in writers:
        for who, text in zip((by, f"not {by}"), stage.opposites(), strict=True):
            stage.post(who, debate, text)
    stage.compare_all()
    for finding in stage.do(_PROLIFIC, "findings", debate)["findings"]:
        stage.authors[finding["id"]] = min(side["claim"]["author"] for side in finding["sides"])
    return debate


def _shown_by_command(stage: Stage, words: Words, reader: int) -> Lists:
    document = stage.do(f"reader{reader}", *words)
    return list(lists_in(document, stage.authors, f"arena {words[0]}", is_whole=words[0] == "view"))


def draw_readers(
    shown_to: Callable[[int], Lists], authors: dict[str, str], fewest: int, seen: Examination, where: str
) -> None:
    """`shown_to` gives the lists that the reader with some number sees."""
    shown: dict[str, list[list[str]]] = defaultdict(list)
    for reader in range(1, MOST_READERS + 1):
        for place, ids in shown_to(reader):
            shown[place].append(ids)
        if reader % READERS_AT_A_TIME:
            continue
        odds = {place: _least_likely(orders, authors) for place, orders in shown.items()}
        chances = [chance for chance, _what in odds.values()]
        looks_fair = reader >= fewest and all(chance > DOUBTFUL for chance in chances)
        if looks_fair or any(chance < DAMNING for chance in chances):
            break
    if not shown:
        raise LookupError(f"{where} showed no list")
    for place, (chance, what) in odds.items():
        # Still doubtful after so many readers is no accident either.
        fair = chance > (DAMNING if reader < MOST_READERS else DOUBTFUL / 100)
        seen.expect(LISTS, fair, UNFAIR, f"{place}: {what}")
        seen.saw(_ORDERS, len(shown[place]))


def lists_in(
    value: Any, authors: dict[str, str], place: str, *, is_whole: bool = False
) -> Iterator[tuple[str, list[str]]]:
    """Every list of people's contributions in a document, so that a new one is tested unasked."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key not in IN_A_GIVEN_ORDER and not (key == "claims" and value.get("sits_on")):
                yield from lists_in(inner, authors, f"{place} {key}", is_whole=is_whole and key == "claims")
    elif isinstance(value, list):
        siblings = defaultdict(list)
        for item in value:
            if (id_ := _id_of(item)) in authors:
                # A whole outline, or a map, is its lists of replies laid end to end.
                under = item.get("reply_to" if is_whole else "under") if isinstance(item, dict) else None
                siblings[under].append(id_)
                yield from lists_in(item, authors, f"{place}[{id_}]")
        yield from ((f"{place} {under or ''}".strip(), ids) for under, ids in siblings.items() if ids[1:])


def _id_of(item: Any) -> Any:
    if isinstance(item, dict):
        return item.get("id") or next(filter(None, map(_id_of, item.values())), None)
    return item if isinstance(item, str) else None


def _least_likely(orders: list[list[str]], authors: dict[str, str]) -> tuple[float, str]:
    """Authors come first equally often, and of two authors or two items each leads half the time."""
    firsts: Counter[str] = Counter()
    leads: Counter[tuple[str, str]] = Counter()
    # A list that is cut short holds other items for each reader, so only its authors can be compared.
    is_cut_short = any(set(ids) != set(orders[0]) for ids in orders)
    for ids in orders:
        by_author = defaultdict(list)
        for id_ in ids:
            by_author[authors[id_]].append(id_)
        firsts[authors[ids[0]]] += 1
        for group in (by_author, *(() if is_cut_short else by_author.values())):
            leads.update(combinations(group, 2))
    draws = len(orders)
    tests = [
        (surprise(firsts[who], draws, len(by_author)), f"{who} first for {firsts[who]}") for who in by_author
    ]
    tests += [(surprise(n, draws, 2), f"{a} before {b} for {n}") for (a, b), n in leads.items()]
    chance, what = min(tests)
    return chance, f"{what} of {draws} readers"


def _visit_twice(stage: Stage, words: Words, seen: Examination) -> None:
    """A reader gets the same order weeks later, and the same as text, so the JSON can stand for both."""
    first = stage.do("Sam", *words)
    then = time.time() + _DAYS_LATER
    with mock.patch.multiple(time, time=lambda: then, time_ns=lambda: int(then * 1e9)):
        again = stage.do("Sam", *words)
    lists = [list(lists_in(document, stage.authors, "")) for document in (first, again)]
    seen.expect(LISTS, lists[0] == lists[1], UNSTABLE, f"arena {words[0]}")

    for reader in ("Sam", "Tess", "Uma", "Vic"):
        document, text = stage.do(reader, *words), stage.read(reader, *words)
        for key in document.keys() & _PRINTED_IN_ORDER:
            marks = [item["id"] if item["id"] in text else item["text"] for item in document[key]]
            seen.expect(LISTS, _come_in_turn(marks, text), UNSTABLE, f"arena {words[0]}, as text")


def _come_in_turn(marks: list[str], text: str) -> bool:
    for mark in marks:
        _before, found, text = text.partition(mark)
        if not found:
            return False
    return True


def _stays_the_same(stage: Stage, debate: str, hub: str, seen: Examination) -> None:
    """These need no statistics: the same reader must get exactly the same order."""

    def top_level(reader: str) -> list[str]:
        return [claim["id"] for claim in stage.do(reader, "outline", debate)["claims"]]

    readers = ("Sam", "Tess", "Uma")
    before = {reader: top_level(reader) for reader in readers}
    for reader, ids in before.items():
        seen.expect(LISTS, _paged(stage, reader, debate) == ids, UNSTABLE, "arena outline --limit 3")
        for command in ("outline", "view"):
            claims = stage.read(reader, command, debate).split("shuffled for you", 1)[-1]
            headings = [line for line in claims.splitlines() if "→" not in line]
            printed = dict.fromkeys(id_ for line in headings for id_ in _ID.findall(line) if id_ in ids)
            seen.expect(LISTS, list(printed) == ids, UNSTABLE, f"arena {command}, as text")

    last = next(claim for claim in reversed(before["Sam"]) if claim != hub)
    stage.do(stage.authors[last], "revise", last, stage.prose("two"), "--base", stage.wording(last))
    for by in readers:
        stage.say(by, "evidence", last, "--role", "supports")
    poll, options = stage.poll(_PROLIFIC, debate, last, stage.prose())
    stage.cast(poll, options[0], range(3))
    for reader, ids in before.items():
        seen.expect(LISTS, top_level(reader) == ids, UNSTABLE, "arena outline, after replies and ballots")

    pieces = [claim["id"] for claim in stage.publish("Sam", "submit", debate, stage.prose("two"))["claims"]]
    for reader in readers:
        in_text_order = " ".join(pieces) in " ".join(top_level(reader))
        seen.expect(LISTS, in_text_order, N_("an utterance's pieces are not in text order"), "arena outline")


def _paged(stage: Stage, reader: str, debate: str) -> list[str]:
    ids: list[str] = []
    after: list[str] = []
    for _page in range(10):
        page = stage.do(reader, "outline", debate, "--limit", "3", *after)
        ids += (claim["id"] for claim in page["claims"])
        if not page["next"]:
            break
        after = ["--after", page["next"]]
    return ids
