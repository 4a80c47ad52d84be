"""N13: in a large debate, every list and pick follows the lot alone, with each item once, whole and alike."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import arena
from arena.audit.comparisons.lists import Listing, expect_as_drawn, expect_cut_alike, expect_whole
from arena.audit.comparisons.peers import expect_peers_alike, expect_plain_counts
from arena.audit.comparisons.trees import Node, of_export, of_json, of_text
from arena.audit.findings import Examination
from arena.audit.probes.stage import Stage, leaves
from arena.audit.recorded.exports import FORMATS
from arena.audit.scenes import lots
from arena.audit.scenes.crowd import SEARCHED, Crowd
from arena.audit.scenes.writing import Script
from arena.audit.transcript import KNOWN, unordered

Words = tuple[str, ...]

_READER = "Sam"
_CURSOR = re.compile(r"--after ([\w-]+)")


def crowd(seed: int) -> Examination:
    stage, seen = Stage(seed), Examination()
    with arena.Arena(stage.db) as store:
        scene = Crowd(script := Script(store), stage)
    commands = _commands(scene)
    seen.blind_spots += unordered("N13", KNOWN["commands"], {"export", *(words[0] for words in commands)})
    for reverse in (False, True):
        lots.fix(script.draw(reverse=reverse))
        for words, listings in commands.items():
            for form, read in (("", _as_json), (", as text", _as_text)):
                pages = list(following(partial(read, stage, words)))
                expect_fair(script, f"arena {words[0]}{form}", pages, listings, seen)
        # Imported polls quote their statements, and have counts that differ.
        polls = of_json(stage.do(_READER, "quantities", scene.elsewhere))
        expect_as_drawn(script, "arena quantities", [polls], [Listing(scene.imported)], seen)
        for debate, format_, listings in _exports(scene):
            tree = of_export(format_, stage.read(_READER, "export", debate, "--format", format_))
            expect_fair(
                script, f"arena export {format_}", [tree], listings, seen, is_brief=format_ == "brief"
            )
    return seen


def expect_fair(
    script: Script,
    where: str,
    pages: list[Node],
    listings: list[Listing],
    seen: Examination,
    *,
    is_brief: bool = False,
) -> None:
    expect_as_drawn(script, where, pages, listings, seen)
    for page in pages:
        (expect_cut_alike if is_brief else expect_whole)(script.items, where, page, seen)
        expect_peers_alike(script.items, where, page, seen)
    expect_plain_counts(script.items, where, pages[0], seen)


def following(read: Callable[[str], tuple[Node, list[str]]]) -> Iterator[Node]:
    """A first page, and every page that its cursors lead to. `read` gives a page and its cursors."""
    cursors = [""]
    for cursor in cursors:
        page, onward = read(cursor)
        cursors += (each for each in dict.fromkeys(onward) if each not in cursors)
        yield page


def cursors_in(document: object) -> list[str]:
    """That of a claim's `replies` is for the outline, which is read by itself."""
    return [v for path, v in leaves(document) if v and path[-1].startswith("next") and "replies" not in path]


def _as_json(stage: Stage, words: Words, cursor: str) -> tuple[Node, list[str]]:
    document = stage.do(_READER, *words, *(["--after", cursor] if cursor else []))
    return of_json(document), cursors_in(document) * ("--after" in KNOWN["commands"][words[0]])


def _as_text(stage: Stage, words: Words, cursor: str) -> tuple[Node, list[str]]:
    text = stage.on_a_terminal(_READER, *words, *(["--after", cursor] if cursor else []))
    return of_text(text), _CURSOR.findall(text) * ("--after" in KNOWN["commands"][words[0]])


def _commands(scene: Crowd) -> dict[Words, list[Listing]]:
    debate, hub, theme = scene.debate, scene.hub.id, scene.themes[0].id
    posts, replies, disputed = Listing(scene.posts), Listing(scene.replies), Listing(scene.disputed)
    return {
        ("view", debate): [posts, replies, disputed, Listing(scene.positions), Listing(scene.polls)],
        ("outline", debate): [posts],
        ("outline", debate, "--under", hub): [replies],
        ("outline", debate, "--only", "positions"): [Listing(scene.positions)],
        ("outline", debate, "--theme", theme, "--limit", "60"): [
            Listing([p for p in scene.posts if p.theme == theme])
        ],
        ("outline", scene.elsewhere): [Listing(scene.imported)],
        ("view", scene.in_a_round): [Listing(scene.around_a_round)],
        ("results", scene.again): [Listing(scene.asked_twice)],
        ("search", debate, SEARCHED): [posts],
        ("disputes", debate): [disputed, Listing(scene.objections)],
        ("quantities", debate): [Listing(scene.positions), Listing(scene.polls)],
        ("show", hub): [Listing(scene.objections)],
        ("show", debate): [Listing(scene.subtopics)],
        ("show", scene.evidence[0].id): [Listing(scene.examinations)],
        ("show", scene.open_polls[0].id): [Listing(scene.open_options)],
        ("history", scene.reworded.id): [Listing(scene.proposals)],
        ("results", scene.poll.id): [Listing(scene.options)],
        ("chart", scene.poll.id): [Listing(scene.options)],
        ("ballots", scene.poll.id): [Listing(scene.named)],
        ("themes", debate): [Listing(scene.themes)],
        ("notes", debate): [Listing(scene.quoted)],
        ("findings", scene.compared): [Listing(scene.findings)],
        ("debates",): [Listing(scene.debates)],
    }


def _exports(scene: Crowd) -> Iterator[tuple[str, str, list[Listing]]]:
    disputed, replies = scene.disputed, Listing(scene.replies)
    in_reports = {
        "html": [
            *(Listing(scene.posts, by=("theme",)), replies, Listing(scene.positions), Listing(disputed)),
            *map(Listing, (scene.objections, scene.evidence, scene.polls, scene.options, scene.named)),
        ],
        "brief": [
            *(
                Listing(scene.posts, True, ("theme", "side")),
                Listing(disputed, True),
                Listing(scene.polls, True),
            ),
            *(Listing(scene.objections, True, ("parent",)), Listing(scene.divided, True)),
        ],
    }
    for format_ in FORMATS:
        yield scene.debate, format_, in_reports.get(format_, [Listing(scene.posts), replies])
    yield scene.in_a_round, "html", [Listing(scene.around_a_round), Listing(scene.asked_twice)]
    yield scene.elsewhere, "brief", [Listing(scene.imported, cut=True)]
