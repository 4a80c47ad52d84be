"""Generated debates, and ways to compare debates whatever their keys."""

import random
from collections import defaultdict
from pathlib import Path

from arena.core.links import oriented
from arena.core.vocabulary import Kind, Link
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement

AWKWARD = [
    "现在社会对女性太好了，所以她们根本不懂男性压力。",
    "See https://example.org/a_b?x=1#top and [this](http://example.org/(y)).",
    *(
        "[...]",
        "<...>",
        "[Title]: no title",
        "<Title>: none",
        "#1",
        "# heading",
        "@",
        "@[x]",
        "a_b",
        "a_b_c.",
    ),
    *("*", "**bold**", "//", "/* c */", "<!-- c -->", "{}", "{a: 1}", "} ,", "a\nb", "a\r\n\r\n  + b\n"),
    *("- item", "+ item", "* item", "1. item", "(1) item", "----", "===", "-> x", "><", "\\", "\\n", ":br:"),
    *(".A.", ":heart:", " lead", "trail ", "a,  b", "\ta\t", '"', "'", "😀", "a\u2028b", "\u3000缩进\u3000"),
    *("@include(x.argdown)", "constructor", "a\x85\x7f\ufeffb", "=1+1", "a.\tb", "null"),
]


def sample(name):
    return (Path(__file__).parent / "arguments" / name).read_text("utf-8")


def generated(seed):
    chance = random.Random(seed)

    def words():
        pieces = [*chance.choices(AWKWARD, k=3), *chance.choices("ab .:/\\_-=\n{}[]()", k=4)]
        return chance.choice(AWKWARD) + "".join(chance.sample(pieces, chance.randrange(6)))

    def perhaps(value):
        return chance.choice([None, value])

    statements, relations, earlier = [], [], []
    for number in range(chance.randrange(1, 9)):
        key, text = f"s{number}", chance.choice([words(), words(), "Said twice."])
        parent = perhaps(chance.choice(earlier)) if earlier else None
        kind, position = chance.choice(list(Kind)), chance.random() < 0.3
        statements.append(Statement(key, text, parent, perhaps(words()), perhaps(words()), kind, position))
        earlier.append(key)
        for _ in range(chance.randrange(4)):
            answered = chance.choice(earlier)
            kind = chance.choice([*Link, *[Link.SUPPORTS, Link.CONTRADICTS] * 4])
            others = [one.key for one in statements if one.key != answered]
            answers = chance.sample(others, min(len(others), chance.choice([1, 1, 2, 3])))
            jointly = f"j{len(relations)}" if len(answers) > 1 else None
            for answer in answers:
                source, target = oriented(answer, kind, answered)
                relations.append(ImportedRelation(f"t{len(relations)}", source, kind, target, jointly))
                earlier.append(relations[-1].key)
    chance.shuffle(statements)
    return ImportedDebate(perhaps(words()), perhaps(words()), statements, relations)


def content(debate):
    """All that an imported debate says, in its order, with places in that order for keys."""
    places = {one.key: place for place, one in enumerate([*debate.statements, *debate.relations])} | {
        None: None
    }
    together = defaultdict(list)
    for relation in debate.relations:
        together[relation.jointly or relation.key].append(places[relation.key])
    return (
        debate.question,
        debate.briefing,
        [(s.text, places[s.parent], s.author, s.label, s.kind, s.position) for s in debate.statements],
        [
            (places[t.source], t.kind, places[t.target], together[t.jointly or t.key])
            for t in debate.relations
        ],
    )


def names(debate):
    """Each statement as its text, and each relation as (source, kind, target)."""
    named = {one.key: one.text for one in debate.statements}
    relations = {relation.key: relation for relation in debate.relations}

    def name(key):
        return named.get(key) or (
            name(relations[key].source),
            relations[key].kind,
            name(relations[key].target),
        )

    return named | {key: name(key) for key in relations}


def texts(debate):
    return [one.text for one in debate.statements]


def relations(debate):
    named = names(debate)
    return [named[relation.key] for relation in debate.relations if relation.kind != Link.CONTAINS]


def outline(debate):
    named = names(debate)
    return {one.text: named.get(one.parent) for one in debate.statements}


def positions(debate):
    return [one.text for one in debate.statements if one.position]
