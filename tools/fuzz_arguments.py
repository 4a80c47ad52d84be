"""Feed a parser mutated files, and stop at a crash, a hang or an unsound parcel.

python -m tools.fuzz_arguments kialo|argdown|aif [--seconds N] [--seed N] [MORE_SAMPLES...]
"""

import argparse
import faulthandler
import importlib
import json
import random
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from arena.core.limits import is_blank
from arena.core.links import oriented
from arena.errors import InvalidInput
from arena.features.importing.imported_debate import ImportedDebate

FORMATS = ("kialo", "argdown", "aif")
SAMPLES = Path(__file__).parent.parent / "tests" / "exchange" / "arguments"
_MOST_CPU_SECONDS = 2
_HANG_SECONDS = 120
_LONGEST = 200_000
_PIECES = [
    *"\n\r\t \0\\\"'[]<>{}()#@*_-+:.,=/|1²中\u2028\u3000\ufeff",
    *("\n\n", "1.", "1.1. ", "\n1.2. Pro: ", "Con:", "\n2. ", "-> See 1.1.", "\nSources:\n[1] ", "Question:"),
    *("(Impact: 3)", "\n  + ", "\n    -> ", "\n  >< ", "\n  <_ ", "\n  _> ", "[A]", "<A>", "]: ", "\n(1) "),
    *("\n----\n", "--", "===\n", "/*", "*/", "<!--", "-->", "//", "://", "{uses: [1, 9]}", "{a:", "#("),
    *("@include(", "\n# ", "\n* ", ":br:", '{"arena": ', "\\ud800", "null", "1e999", "[]", "{}"),
]
_VALUES: list[object] = [
    None,
    True,
    1,
    "",
    "1",
    "2",
    "I",
    "RA",
    "CA",
    "L",
    "YA",
    "C1",
    "R1",
    "\ud800",
    [],
    {},
]
_WORD = re.compile(r'"[^"\n]*"|\w+')


def check_sound(parcel: ImportedDebate) -> None:
    """Everything that `Parcel` promises to whoever stores it."""
    statements = {statement.key: statement for statement in parcel.statements}
    ties = {tie.key: oriented(tie.source, tie.kind, tie.target) for tie in parcel.ties}
    assert len(statements.keys() | ties.keys()) == len(parcel.statements) + len(parcel.ties), "shared key"
    assert not any(is_blank(statement.text) for statement in parcel.statements), "blank text"
    assert all(answer in statements and answer != answered for answer, answered in ties.values()), "bad end"
    shown_under = {key: one.parent for key, one in statements.items()} | {k: e[0] for k, e in ties.items()}
    answering = dict.fromkeys(statements) | {key: answered for key, (_, answered) in ties.items()}
    for following in (shown_under, answering):
        ended: set[str | None] = {None}
        for start in following:
            path: set[str] = set()
            key: str | None = start
            while key is not None and key not in ended:
                assert key not in path, "circle"
                path.add(key)
                key = following[key]
            ended |= path
    "".join([*parcel.skipped, *(statement.text for statement in parcel.statements)]).encode()


def try_one(name: str, text: str) -> bool:
    """Whether the text was read. What is read must also survive being written and read again."""
    module = importlib.import_module(f"arena.exchange.{name}")
    module.recognises(text)
    try:
        parcel = module.read(text, "fuzzed")
    except InvalidInput as refusal:
        assert str(refusal).startswith("fuzzed"), "a refusal without its file"
        return False
    check_sound(parcel)
    if hasattr(module, "write"):
        again = module.read(module.write(parcel), "written")
        assert [one.text for one in again.statements] == [one.text for one in parcel.statements], "texts"
        assert Counter(tie.kind for tie in again.ties) == Counter(tie.kind for tie in parcel.ties), "ties"
    return True


def mutated(text: str, other: str, chance: random.Random) -> str:
    start = chance.randrange(len(text) + 1)
    end = start + chance.choice([0, 0, 1, 3, 20])
    lines, words = text.split("\n"), list(_WORD.finditer(text))
    match chance.randrange(10):
        case 0:
            return text[:start] + text[end + 1 :]
        case 1:
            at = chance.randrange(len(other) + 1)
            return text[:start] + other[at : at + chance.randrange(200)] + text[end:]
        case 2:
            lines.insert(chance.randrange(len(lines)), chance.choice(lines))
        case 3:
            moved = lines.pop(chance.randrange(len(lines)))
            lines.insert(chance.randrange(len(lines) + 1), chance.choice([moved, "", "  " + moved]))
        case 4 | 5 | 6 if words:
            word = chance.choice(words)
            new = chance.choice([chance.choice(words)[0]] * 3 + [json.dumps(chance.choice(_VALUES))])
            return text[: word.start()] + new + text[word.end() :]
        case _:
            # A long run of one piece is what shows a pattern that is slower than linear.
            piece = chance.choice([*_PIECES, text[start:end]])
            return text[:start] + piece * (20_000 if chance.random() < 0.01 else 1) + text[end:]
    return "\n".join(lines)


def inputs(name: str, seed: int, more: list[Path]) -> Iterator[str]:
    chance = random.Random(seed)
    samples = [path.read_text("utf-8") for path in [*sorted(SAMPLES.glob(f"{name}*")), *more]]
    module = importlib.import_module(f"arena.exchange.{name}")
    if hasattr(module, "write"):
        samples += [module.write(module.read(sample, "sample")) for sample in samples]
    while True:
        text = chance.choice(samples)
        for _ in range(chance.choice([1, 1, 2, 4, 12])):
            text = mutated(text, chance.choice(samples), chance)[:_LONGEST]
        yield text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("format", choices=FORMATS)
    parser.add_argument("samples", nargs="*", type=Path)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    began, tried, read = time.monotonic(), 0, 0
    for text in inputs(given.format, given.seed, given.samples):
        faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
        before = time.process_time()
        try:
            read += try_one(given.format, text)
            assert time.process_time() - before < _MOST_CPU_SECONDS, "too slow"
        except Exception:
            with tempfile.NamedTemporaryFile(prefix=f"fuzz-{given.format}-", delete=False) as kept:
                kept.write(text.encode())
            print(f"Input {tried + 1:,}, after {time.monotonic() - began:.0f} s, is in {kept.name}")
            raise
        tried += 1
        if time.monotonic() - began > given.seconds:
            break
    faulthandler.cancel_dump_traceback_later()
    print(
        f"{given.format}: {tried:,} inputs, {read:,} read and the rest refused, in "
        f"{time.monotonic() - began:.0f} s ({time.process_time():.0f} s of CPU). No crash or hang."
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
