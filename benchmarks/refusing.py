"""Refusing a file that is a hundred times past a limit, against one that is just past it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from zipfile import ZIP_DEFLATED, ZipFile

from arena.core.record import Record, size_of
from arena.errors import InvalidInput
from arena.exchange.polis.votes import MOST_VOTES
from arena.exchange.reading import ReadingOptions, read_source
from arena.exchange.tables.rows import MOST_CLAIMS
from benchmarks.measuring import Ratio, divided, interleaved

# An upload's limit. A hundred times the command line's is past the limit on bytes, and is refused unread.
THINGS, TARGET = 30_000, 3
MOST_ROUNDS = 3


def _repeated(start: str, each: str, end: str = "") -> Callable[[int], str]:
    return lambda things: start + "".join(each.replace("#", str(n)) for n in range(1, things)) + end


# Each gives a file that holds about so many things.
FILES = {
    "Polis comments": _repeated("comment-id,moderated,comment-body\n0,1,a\n", "#,1,a\n"),
    "Kialo": _repeated("Discussion Title: Why?\n1. a\n", "1.#. Pro: a\n"),
    "Argdown": _repeated("===\ntitle: Why?\n===\n\n[0]: a\n", "[#]: a\n"),
    "AIF": _repeated(
        '{"nodes":[{"nodeID":0,"type":"I","text":"a"}', ',{"nodeID":#,"type":"I","text":"a"}', "]}"
    ),
    "archive": _repeated(
        '{"format":"arena-archive","version":1,"people":[{"id":"p","name":"Ann"}],"debates":[{"id":"d","by":"p",'
        '"wordings":[{"id":"q","by":"p","words":{"text":"Why?"}}],"claims":[{"id":"c","by":"p",'
        '"kind":"claim","wordings":[{"id":"w","by":"p","words":{"text":"a"}}]}',
        ',{"id":"c#","by":"p","kind":"claim","wordings":[{"id":"w#","by":"p","words":{"text":"a"}}]}',
        "]}]}",
    ),
}


def measure(folder: Path, rounds: int) -> Iterator[Ratio]:
    def ratio(name: str, limit: int, members: Callable[[int], dict[str, str]], far: int = 100) -> Ratio:
        paths = {folder / "far.zip": far * limit, folder / "near.zip": limit + 10}
        for path, things in paths.items():
            with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                for member, text in members(things).items():
                    archive.writestr(member, text)
        sides = [partial(_refuse, path, limit) for path in paths]
        slow, quick = interleaved(sides, min(rounds, MOST_ROUNDS))
        detail = f"{median(slow):.2f} s; {median(quick):.2f} s just past it"
        return Ratio(
            f"Refusing {name}, {far} times past {limit:,}", divided(slow, quick), TARGET, False, detail
        )

    def alone(write: Callable[[int], str], things: int) -> dict[str, str]:
        return {"file": write(things)}

    def with_votes(votes: int) -> dict[str, str]:
        comments = FILES["Polis comments"](1)
        return {"comments.csv": comments, "votes.csv": "comment-id,voter-id,vote\n" + "0,1,1\n" * votes}

    for name, write in FILES.items():
        yield ratio(name, THINGS, partial(alone, write))
    yield ratio("a table", MOST_CLAIMS, lambda rows: {"a.csv": "comment\n" + "a\n" * rows})
    # More would be past the limit on bytes.
    yield ratio("Polis votes", MOST_VOTES, with_votes, far=8)


def _refuse(path: Path, limit: int) -> None:
    try:
        content = read_source(path, ReadingOptions(), most_things=limit).content
    except InvalidInput as refusal:
        if "more than" in str(refusal) or "holds up to" in str(refusal):
            return
        raise
    # An archive is counted exactly only once it has been read.
    if not (isinstance(content, Record) and size_of(content) > limit):
        raise RuntimeError("a file past the limit was accepted")
