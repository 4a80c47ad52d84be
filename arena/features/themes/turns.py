"""The secretary's turn on one debate's themes: file new claims, suggest themes for the rest, and mend names.

It is given texts alone, between transactions. Unless a host asks, it moves no claim that has a theme.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from arena.core.cards.themes import BY_MACHINE, Places, Themes, given_names, suggested_phrases, themes_in
from arena.core.limits import THEMES
from arena.core.lookup import current_heads, in_batches, is_set
from arena.core.provenance import source_of
from arena.core.vocabulary import ID_PREFIXES, NO, YES, Aspect, Thing
from arena.core.words import read_latest_words, read_words
from arena.messages import _
from arena.scaffold import Data, Maker, Reader, Store, Writer
from arena.secretary.comparer import MissingLibrary
from arena.secretary.grouping import Grouper, Phrase
from arena.secretary.grouping.organising import are_enough, suggest
from arena.secretary.subjects import spelled_alike

_TOPIC, _KEY = "themes", "last turn"
_MOST_UNASKED = 25
# Claims that gave no theme are grouped again only when there are this many times as many.
_GROWTH = 1.5


class _Said(NamedTuple):
    claim: str
    text: str
    words: str


@dataclass
class _Debate:
    """`kept` themes stay, and have their readable claims. `loose` claims are the secretary's to file."""

    id: str
    question: str
    themes: Themes
    is_afresh: bool
    kept: dict[str, list[_Said]]
    examples: dict[str, list[str]]
    loose: list[_Said]
    misnamed: list[str]
    nameless: set[str]
    unwanted: set[str]
    last_turn: Data


@dataclass
class _Outcome:
    filed: dict[str, str] = field(default_factory=dict)
    # Each new theme's name, its examples, and its other claims.
    new: list[tuple[list[Places], list[str], list[str]]] = field(default_factory=list)
    names: dict[str, list[Places]] = field(default_factory=dict)


def take_turn(store: Store, load: Callable[[], Grouper], debate: str) -> bool:
    """False once a fresh look finds nothing to do. The libraries are loaded only if there is something."""
    found = store.read(lambda tx: _read(tx, debate))
    texts = [said.words for said in found.loose]
    has_work = found.is_afresh or found.misnamed or (found.loose and found.kept) or are_enough(texts)
    seen = [
        found.question,
        found.misnamed,
        sorted(found.loose),
        {k: sorted(v) for k, v in found.examples.items()},
    ]
    digest = blake2b(ascii(seen).encode(), digest_size=16).hexdigest()
    if not has_work or (digest == found.last_turn.get("digest") and not found.is_afresh):
        return False
    grouper, outcome = load(), _Outcome()
    _mend_names(grouper, found, outcome)
    rest = _file(grouper, found, outcome)
    ungrouped = found.last_turn.get("ungrouped", 0)
    if found.is_afresh or (len(rest) >= _GROWTH * ungrouped and len(found.kept) < _MOST_UNASKED):
        ungrouped = _suggest(grouper, found, rest, outcome)

    def save(tx: Writer) -> None:
        # Two workers meet on this row, and only one saves.
        if (tx.scratch(debate, _TOPIC, _KEY) or {}) == found.last_turn:
            turn = {"digest": digest, "ungrouped": min(ungrouped, len(rest)), "id": tx.issue_id("")}
            tx.keep_scratch(debate, _TOPIC, [_KEY], turn)
            _record(tx, Maker(machine=grouper.version), found, outcome)

    store.write(save, serializable=False)
    return True


def why_not_grouped(failure: MissingLibrary) -> str:
    return _(
        "Suggesting themes needs the library {name}, which cannot be imported. Install Arena with pip.",
        name=failure,
    )


def _read(tx: Reader, debate: str) -> _Debate:
    themes, is_afresh = themes_in(tx, debate), is_set(tx, debate, Aspect.FRESH_THEMES)
    kept: dict[str, list[_Said]] = {
        id_: [] for id_ in sorted(themes.adopted if is_afresh else themes.standing)
    }
    given, phrases = given_names(tx, kept), suggested_phrases(tx, [*kept, *themes.dismissed])
    examples = {id_: [given[id_].text] if id_ in given and not given[id_].withheld else [] for id_ in kept}
    loose = []
    for said in _readable(tx, [claim.id for claim in themes.claims]):
        filing = themes.filings.get(said.claim)
        if filing and filing.theme in kept:
            kept[filing.theme].append(said)
            examples[filing.theme] += [said.words] if filing.is_example else []
        elif filing is None or filing.machine:
            loose.append(said)
    stored = {mark.subject: mark.data["phrases"] for mark in tx.marks(kept, Aspect.PHRASES)}
    misnamed = [id_ for id_ in kept if id_ not in given and not _stands_in(stored.get(id_, []), kept[id_])]
    unwanted = {spelled_alike(phrases[id_][0][0]) for id_ in themes.dismissed if phrases[id_]}
    question = read_latest_words(tx, [debate])[debate]
    return _Debate(
        debate,
        "" if question.withheld else question.text,
        themes,
        is_afresh,
        kept,
        examples,
        loose,
        misnamed,
        {id_ for id_ in misnamed if not phrases[id_]},
        unwanted,
        tx.scratch(debate, _TOPIC, _KEY) or {},
    )


def _readable(tx: Reader, claims: Collection[str]) -> list[_Said]:
    """Of a claim's branches, the one that comes first by its words."""
    found = []
    for some in in_batches(claims):
        standing = current_heads(tx, some)
        words = read_words(tx, {head.text for branches in standing.values() for head in branches})
        for claim, branches in standing.items():
            readable = [
                (words[head.text].text, head.text) for head in branches if not words[head.text].withheld
            ]
            found += [_Said(claim, *reversed(min(readable)))] if readable else []
    return found


def _stands_in(name: list[Places], claims: list[_Said]) -> bool:
    return bool(name) and {said.text for said in claims}.issuperset(at[0] for places in name for at in places)


def _file(grouper: Grouper, found: _Debate, outcome: _Outcome) -> list[_Said]:
    """Returns those that fit nowhere. A theme that has lost its name takes no more."""
    ids = [id_ for id_ in found.examples if id_ in outcome.names or id_ not in found.nameless]
    places = grouper.file(
        found.question, [found.examples[id_] for id_ in ids], [said.words for said in found.loose]
    )
    for said, place in zip(found.loose, places, strict=True):
        if place is not None and ids[place] != found.themes.left.get(said.claim):
            outcome.filed[said.claim] = ids[place]
    unwanted = set() if found.is_afresh else found.themes.released
    return [said for said in found.loose if said.claim not in outcome.filed and said.claim not in unwanted]


def _suggest(grouper: Grouper, found: _Debate, rest: list[_Said], outcome: _Outcome) -> int:
    """Returns how many were grouped in vain."""
    texts = [said.words for said in rest]
    for each in suggest(grouper, found.question, texts)[: THEMES - len(found.kept)]:
        first = each.name[0][0]
        if spelled_alike(texts[first.text][slice(*first.span)]) not in found.unwanted:
            examples, filed = (
                [rest[place].claim for place in places] for places in (each.examples, each.filed)
            )
            outcome.new.append((_placed(each.name, rest), examples, filed))
    grouped = sum(len(examples) + len(filed) for _name, examples, filed in outcome.new)
    return len(rest) - grouped if are_enough(texts) else 0


def _mend_names(grouper: Grouper, found: _Debate, outcome: _Outcome) -> None:
    if found.misnamed:
        names = grouper.name(found.question, [[said.words for said in each] for each in found.kept.values()])
        for (theme, claims), name in zip(found.kept.items(), names, strict=True):
            if theme in found.misnamed and name:
                outcome.names[theme] = _placed(name, claims)


def _placed(name: list[Phrase], claims: list[_Said]) -> list[Places]:
    return [[(claims[at.text].text, *at.span) for at in phrase] for phrase in name]


def _record(tx: Writer, machine: Maker, found: _Debate, outcome: _Outcome) -> None:
    debate, filed, names, examples = found.id, dict(outcome.filed), dict(outcome.names), set[str]()
    if not (filed or names or outcome.new or found.is_afresh):
        return
    is_news = outcome.new or found.is_afresh
    tx.log("themes_suggested" if is_news else "themes_filed", machine, debate, scope=debate)
    if found.is_afresh:
        tx.add_mark(tx.artifacts([debate])[debate], Aspect.FRESH_THEMES, NO)
        for id_ in found.themes.standing.keys() - found.kept:
            tx.add_mark(found.themes.standing[id_], Aspect.DISSOLVED, YES, key=BY_MACHINE)
    for name, founding, others in outcome.new:
        id_ = tx.add_artifact(tx.issue_id(ID_PREFIXES[Thing.THEME]), Thing.THEME, debate, parent=debate).id
        names[id_] = name
        examples.update(founding)
        filed |= dict.fromkeys([*founding, *others], id_)
    for theme in tx.artifacts(names).values():
        tx.add_mark(theme, Aspect.PHRASES, YES, data={"phrases": names[theme.id]})
    for claim in tx.artifacts(filed).values():
        if not source_of(claim):
            # For the observations. It is private, so that the feed has one event for the turn.
            tx.log("theme_filed", machine, claim.id, scope=None)
        data = {"example": True} if claim.id in examples else {}
        tx.add_mark(claim, Aspect.THEME, filed[claim.id], key=BY_MACHINE, data=data)
