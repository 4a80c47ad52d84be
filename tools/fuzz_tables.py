"""Feed damaged Polis exports, tables and plain text to the reader: python -m tools.fuzz_tables polis

Every input must be read into a sound parcel, or refused. Anything else is kept, and the exit status is 1.
"""

import argparse
import io
import signal
import sys
import traceback
import zipfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from shutil import copytree
from tempfile import TemporaryDirectory, mkdtemp
from time import monotonic, process_time
from types import FrameType

from arena.core import limits
from arena.errors import InvalidInput
from arena.exchange.reading import FORMATS, ReadingOptions, read_source
from arena.features.importing.imported_debate import ImportedDebate

_HANG_SECONDS = 5
_ENCODINGS = ("utf-8",) * 6 + (
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "gb18030",
    "big5",
    "cp1252",
)
_TEXTS = (
    "Buses should run all night.",
    'She said "no", twice; then left.',
    "Two lines\nin one cell",
    "我們認為夜間公車應該每小時一班。",
    "Café – déjà vu",
    "=1+1",
    "",
)
_TOKENS = (
    *(
        "\n",
        "\r",
        "\r\n",
        "\n\n",
        '"',
        '""',
        ",",
        ";",
        "\t",
        "|",
        " ",
        "\0",
        "\x1a",
        "\x1f",
        "\ufeff",
        "\u2028",
    ),
    *(
        "sep=;\n",
        "sep=\n",
        "-1",
        "1.5E+12",
        "1,4E+12",
        "1e999",
        "nan",
        "²",
        "٣",
        "1_0",
        "9" * 30,
        "9" * 5_000,
    ),
    *("comment", "comment-id", "voter-id", "vote", "topic,", "name", "{", '{"ImportId"', "[", "<html", "{0}"),
)
_HEADERS = ("comment", "Text", "name", "id", "Timestamp", "rating", "Why?", "意見", "")

_Files = dict[str, str]


def _table(rows: list[list[object]], random: Random) -> str:
    def quoted(value: object) -> str:
        text = str(value)
        return '"' + text.replace('"', '""') + '"' if any(char in text for char in ',;\t"\n') else text

    delimiter, end = random.choice(",,,;\t"), random.choice(("\n", "\r\n", "\r"))
    return "".join(delimiter.join(map(quoted, row)) + end for row in rows)


def _polis(random: Random) -> _Files:
    ids, scale = range(random.randint(1, 5)), random.choice((1, 1_000))
    votes: list[list[object]] = [["timestamp", "datetime", "comment-id", "voter-id", "vote"]]
    tallies: Counter[tuple[int, int]] = Counter()
    for _ in range(random.choice((0, 3, 20, 120))):
        at, comment, vote = (
            1_600_000_000 + random.randrange(20_000),
            random.choice(ids),
            random.choice((1, 1, -1, 0)),
        )
        votes.append([at * scale, "Sun Sep 13 12:26:40 UTC 2020", comment, random.randrange(25), vote])
        tallies[comment, vote] += 1
    comments: list[list[object]] = [
        ["comment-id", "author-id", "agrees", "disagrees", "moderated", "comment-body"]
    ]
    comments += [
        [n, n % 2, tallies[n, 1], tallies[n, -1], random.choice((1, 0, -1)), random.choice(_TEXTS)]
        for n in ids
    ]
    summary: list[list[object]] = [
        ["topic", random.choice(_TEXTS)],
        ["url", "x"],
        ["conversation-description", "Say."],
    ]
    files = {"comments.csv": comments, "votes.csv": votes, "summary.csv": summary}
    return {name: _table(rows, random) for name, rows in files.items() if random.random() < 0.93}


def _notes(random: Random) -> _Files:
    between = random.choice(("\n", "\n\n", "\r\n", "\r\n \r\n"))
    return {"notes.txt": between.join(random.choices(_TEXTS, k=random.randint(1, 12)))}


def _comments(random: Random) -> _Files:
    names: list[object] = list(random.sample(_HEADERS, random.randint(1, 4)))
    prose = random.randrange(len(names))
    rows: list[list[object]] = [
        [random.choice(_TEXTS) if at == prose else random.choice((7, "Ana", "")) for at in range(len(names))]
        for _ in range(random.randrange(8))
    ]
    return {random.choice(("survey.csv", "survey")): _table([names, *rows], random)}


TARGETS: dict[str, Callable[[Random], _Files]] = {"polis": _polis, "table": _comments, "text": _notes}


def _edited(text: str, random: Random, edits: int) -> str:
    for _ in range(edits):
        start = random.randint(0, len(text))
        end = start + random.choice((0, 0, 1, 3, 40))
        piece = random.choice((random.choice(_TOKENS), random.choice(_TOKENS), "", text[start:end] * 2))
        # Long runs find patterns that take quadratic time.
        repeats = 150_000 // (len(piece) + 1) if random.random() < 0.004 else 1
        text = text[:start] + piece * repeats + text[end:]
    return text


def _damaged(data: bytes, random: Random, chance: float) -> bytes:
    while random.random() < chance:
        start = random.randint(0, len(data))
        piece = random.choice((b"", b"\xff" * 4, b"\0" * 4, random.randbytes(1), random.randbytes(4)))
        data = data[:start] + piece + (b"" if random.random() < 0.1 else data[start + len(piece) :])
    return data


def write_case(target: str, seed: int, folder: Path) -> tuple[Path, ReadingOptions]:
    random = Random(seed)
    texts, files = TARGETS[target](random), {}
    # Most of an export stays whole, so that reading gets as far as the damage.
    victim = random.choice([*texts] or [""])
    for name, text in texts.items():
        edited = _edited(text, random, random.choice((0, 1, 1, 1, 2, 6)) if name == victim else 0)
        data = edited.encode(random.choice(_ENCODINGS), "replace")
        files[name] = _damaged(data, random, 0.15 if name == victim else 0)
    for old in folder.iterdir():
        old.unlink()
    if random.random() < 0.3:
        packed, inner = io.BytesIO(), random.choice(("", "export/", "../", "/", "导出\\"))
        with zipfile.ZipFile(
            packed, "w", random.choice((zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED))
        ) as archive:
            for name, data in files.items():
                archive.writestr(zipfile.ZipInfo(inner + name), data, archive.compression)
        files = {"export.zip": _damaged(packed.getvalue(), random, 0.5)}
    for name, data in files.items():
        (folder / name).write_bytes(data)
    options = ReadingOptions(
        format=random.choice((None,) * 100 + FORMATS),
        encoding=random.choice((None,) * 300 + _ENCODINGS + ("shift_jis", "iso2022_jp", "hex")),
        column=random.choice((None,) * 100 + ("1", "2", "comment", "")),
        header_line=random.choice((None,) * 100 + (0, 1, 2, 99)),
        agree=random.choice((None, None, 1, -1)),
    )
    return folder / next(iter(files)) if len(files) == 1 else folder, options


def outcome(path: Path, options: ReadingOptions) -> str:
    """The format that was read, or "refused". Raises if the reader crashed or made something unsound."""
    try:
        source = read_source(path, options)
    except InvalidInput as refusal:
        str(refusal).encode()
        return "refused"
    if isinstance(parcel := source.content, ImportedDebate):
        keys = {statement.key for statement in parcel.statements}
        assert len(keys) == len(parcel.statements) > 0
        for statement in parcel.statements:
            limits.checked_utterance(statement.text)
        for responses in parcel.responses:
            final = (responses.agree, responses.disagree, responses.passed)
            assert responses.statement in keys and min(final) >= 0
            assert not responses.steps or responses.steps[-1].ballots == final
    return source.format


def _give_up(_signal: int, _frame: FrameType | None) -> None:
    raise AssertionError(f"no answer after {_HANG_SECONDS} seconds of processor time")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz_tables", description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0, help="of the first input; each next one adds 1")
    arguments = parser.parse_args()
    signal.signal(signal.SIGPROF, _give_up)
    outcomes: Counter[str] = Counter()
    places: set[str] = set()
    start, seed = monotonic(), arguments.seed
    with TemporaryDirectory() as name:
        while not outcomes or monotonic() - start < arguments.minutes * 60:
            path, options = write_case(arguments.target, seed, Path(name))
            signal.setitimer(signal.ITIMER_PROF, _HANG_SECONDS)
            try:
                outcomes[outcome(path, options)] += 1
            except Exception as error:
                outcomes["FAILED"] += 1
                if (place := "".join(traceback.format_tb(error.__traceback__)[-3:])) not in places:
                    places.add(place)
                    kept = copytree(name, mkdtemp(prefix="fuzz-"), dirs_exist_ok=True)
                    print(f"Seed {seed}, {options}, kept in {kept}\n{place}{error!r:.300}\n", flush=True)
            signal.setitimer(signal.ITIMER_PROF, 0)
            seed += 1
    print(
        f"{outcomes.total():,} inputs in {(monotonic() - start) / 60:.1f} minutes"
        f" ({process_time() / 60:.1f} of processor time): {dict(outcomes)}"
    )
    return int(bool(places))


if __name__ == "__main__":
    sys.exit(main())
