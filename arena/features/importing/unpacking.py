"""From an imported debate to a record, so that every format is stored in one way."""

from collections import Counter
from dataclasses import replace

from arena.core import limits
from arena.core.links import oriented
from arena.core.record import (
    Answer,
    Claim,
    Debate,
    Filed,
    Moment,
    Option,
    Passage,
    Person,
    Poll,
    Record,
    Relation,
    Result,
    Round,
    Share,
    Theme,
    Withheld,
    Wording,
)
from arena.core.terms import folded
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Responses, Statement
from arena.features.importing.layering import foundations, layers, sound_relations
from arena.messages import _, ngettext

_SOURCE = "source"
_QUESTION = "asked"
_ANSWERS = (Answer.AGREE, Answer.DISAGREE, Answer.PASS)
_HOUR_SECONDS = 3_600
_LAST_SECOND = 10**11
_MOST_MOMENTS = 128


def unpacked(imported: ImportedDebate, question: str, source: str) -> tuple[Record, list[str]]:
    """The record, and what had to be left out of it. `source` stands in for whoever asked and counted."""
    skipped = list(imported.skipped)
    relations = _representable(imported, skipped)
    ids = {each.key: f"c{number}" for number, each in enumerate(imported.statements)}
    ids |= {relation.key: f"r{number}" for number, relation in enumerate(relations)}

    people = {_SOURCE: Person(_SOURCE, source)}
    claims = {}
    for statement in imported.statements:
        known_as = f"named {statement.author}" if statement.author else f"unknown {statement.key}"
        author = people.setdefault(known_as, Person(f"a{len(people)}", statement.author))
        claims[statement.key] = _claim(statement, ids, author.id)

    themes: dict[str, Theme] = {}
    for key, name in imported.themes.items():
        theme = themes.setdefault(folded(name), Theme(f"t{len(themes)}", Passage(name), _SOURCE))
        claims[key] = replace(claims[key], filed=Filed(theme.id, example=True))

    groups: dict[str, str] = {}
    named = {statement.key for statement in imported.statements if statement.author}
    stored = []
    for relation in relations:
        answer, answered = oriented(relation.source, relation.kind, relation.target)
        # A named author is taken to have made only the link to what they were answering.
        is_authors = answer not in named or claims[answer].reply_to == ids[answered]
        jointly = groups.setdefault(relation.jointly, f"j{len(groups)}") if relation.jointly else None
        by = claims[answer].by if is_authors else _SOURCE
        stored.append(
            Relation(
                ids[relation.key],
                relation.kind,
                ids[relation.source],
                ids[relation.target],
                by,
                jointly=jointly,
            )
        )

    debate = Debate(
        "debate",
        _SOURCE,
        (Wording(_QUESTION, Passage(limits.checked_question(question)), _SOURCE),),
        _passage(imported.briefing, _("The briefing")),
        claims=tuple(claims.values()),
        relations=tuple(stored),
        polls=tuple(_poll(n, each, claims[each.statement]) for n, each in enumerate(imported.responses)),
        votes_held=imported.votes_held,
        themes=tuple(themes.values()),
    )
    return Record(tuple(people.values()), (_without_cycles(debate),)), skipped


def _representable(imported: ImportedDebate, skipped: list[str]) -> list[ImportedRelation]:
    kept = sound_relations({statement.key for statement in imported.statements}, imported.relations)
    if lost := len(imported.relations) - len(kept):
        skipped.append(
            ngettext(
                "{n} relation that does not run from a claim to something else.",
                "{n} relations that do not run from a claim to something else.",
                lost,
            )
        )
    return kept


def _claim(statement: Statement, ids: dict[str, str], by: str) -> Claim:
    id_, what = ids[statement.key], _("The text “{start}”", start=limits.excerpt(statement.text))
    withheld = Withheld.CONCEALED if statement.concealed else None
    words = Passage(limits.checked_text(statement.text, what, limits.UTTERANCE), withheld)
    return Claim(
        id_,
        by,
        (Wording(f"w{id_}", words, by),),
        statement.kind,
        position=statement.position,
        no_longer_held=statement.no_longer_held,
        reply_to=None if statement.parent is None else ids.get(statement.parent),
        label=_passage(statement.label, _("A title")),
    )


def _passage(text: str | None, what: str) -> Passage | None:
    if text is None or limits.is_blank(text):
        return None
    return Passage(limits.checked_text(text, what, limits.UTTERANCE))


def _without_cycles(debate: Debate) -> Debate:
    """A claim cannot be shown under a relation that is shown on it, so it moves to the first level."""
    rests_on, claims = foundations(debate), {claim.id for claim in debate.claims}
    placed = {id_ for layer in layers(rests_on) for id_ in layer}
    freed = set()
    for start in rests_on:
        path = {} if start in placed else {start: None}
        while path:
            need = next((id_ for id_ in rests_on[next(reversed(path))] if id_ not in placed), None)
            if need is None:
                placed.add(path.popitem()[0])
            elif need not in path:
                path[need] = None
            else:
                while (last := path.popitem()[0]) not in claims:
                    pass
                freed.add(last)
                placed.add(last)
    moved = (replace(claim, reply_to=None) if claim.id in freed else claim for claim in debate.claims)
    return replace(debate, claims=tuple(moved))


def _poll(number: int, responses: Responses, claim: Claim) -> Poll:
    id_, (wording,) = f"p{number}", claim.wordings
    ballots = (responses.agree, responses.disagree, responses.passed)
    result = Result(ballots, by_conditions=(Share(ballots),), over_time=_moments(responses, ballots))
    only_round = Round(
        Wording(f"w{id_}", wording.words, _SOURCE, quotes=wording.id),
        _QUESTION,
        tuple(Option(f"{id_}{answer}", answer) for answer in _ANSWERS),
        result if any(ballots) else None,
    )
    return Poll(id_, _SOURCE, True, (only_round,))


def _moments(responses: Responses, final: tuple[int, ...]) -> tuple[Moment, ...]:
    """As in any chart, each step is of five or more voters, and times are cut down to the hour."""
    voters = sum(final)
    stride = max(limits.VOTERS_PER_STEP, voters // _MOST_MOMENTS)
    if not responses.steps or voters < limits.VOTERS_PER_STEP:
        return ()
    moments, reached, at = [], 0, 0
    for step in responses.steps:
        seconds, cast = min(step.at // 1_000, _LAST_SECOND), sum(step.ballots)
        at = max(at, seconds - seconds % _HOUR_SECONDS)
        if reached + stride <= cast <= voters - limits.VOTERS_PER_STEP:
            moments.append(Moment(cast, at, step.ballots))
            reached = cast
    return (*moments, Moment(voters, at, final))


def answers_given(record: Record) -> Counter[Answer | None]:
    """The ballots in every result, by the answer that they gave. None is an option in someone's words."""
    found: Counter[Answer | None] = Counter()
    for poll in (poll for debate in record.debates for poll in debate.polls):
        for each in poll.rounds:
            for option, ballots in zip(
                each.options, each.result.ballots if each.result else (), strict=False
            ):
                found[option.answer] += ballots
    return found
