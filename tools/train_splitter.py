"""Train the splitter's model: python -m tools.train_splitter FILE... [--folds N]

A file holds JSON lines, each a text with `units` (docs/reference/samples.md) or a meaning case with
`together` and `apart` (tests/secretary/cases.jsonl). The same files give the same model.
See docs/developing/secretary.md.
"""

import argparse
import json
import math
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from arena.samples.boundaries import boundaries
from arena.secretary import Span
from arena.secretary.splitting.boundaries import Boundary, propose_boundaries
from arena.secretary.splitting.learned import model
from arena.secretary.splitting.protected import mask
from arena.secretary.splitting.sentences import find_sentences
from arena.secretary.splitting.splitter import split_with

Row = dict[str, Any]

# The least probability at which a cut is proposed, chosen by cross-validation.
CUT_FROM = {"en": 0.34, "zh": 0.33}
PASSES = 12
STEP = 0.06
SHRINKING = 8.0  # The L2 penalty.
RAREST = 2  # A feature seen less often is dropped.
JOINERS = (", ", ", and ", " and ")
SCALE = 1000
CREDITS = [
    "GUM (Zeldes 2017; github.com/amir-zeldes/gum): labels by the GUM annotators, CC BY 4.0; "
    "texts CC BY or CC BY-SA.",
    "GCDT (Peng, Liu and Zeldes 2022; github.com/logan-siyao-peng/GCDT): Apache-2.0.",
    "Arena's model-labelled meaning cases.",
]


@dataclass(frozen=True)
class Example:
    language: str
    features: tuple[str, ...]
    is_cut: bool


def read(path: Path) -> list[Row]:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]
    if any(str(row.get("source", "")).endswith("-nc") for row in rows):
        sys.exit(f"{path} is licensed for non-commercial use only. Measure on it, but do not train on it.")
    if not rows or not all("text" in row and ("units" in row or "together" in row) for row in rows):
        sys.exit(f"{path} must hold labelled texts or meaning cases, one on each line.")
    return rows


def examples(row: Row) -> Iterator[Example]:
    """Every boundary whose label is known, also where the rules forbid a cut."""
    for offset, body in _sentences(row["text"]):
        for boundary in propose_boundaries(body, 0):
            is_cut = (
                _label(row, offset, boundary) if boundary.gap[0] and boundary.gap[1] < len(body) else None
            )
            if is_cut is not None:
                language, features = model.describe(body, boundary)
                yield Example(language, tuple(sorted(features)), is_cut)
    if "units" in row:
        yield from _joined_sentences(row["text"])


def _joined_sentences(text: str) -> Iterator[Example]:
    """English cuts are few, so two sentences, joined, stand in for one. In Chinese this gains nothing."""
    for (_, first), (_, second) in pairwise(_sentences(text)):
        joined = first + JOINERS[len(first) % len(JOINERS)] + second
        for boundary in propose_boundaries(joined, 0):
            if boundary.gap[0] == len(first):
                language, features = model.describe(joined, boundary)
                if language == "en":
                    yield Example(language, (*sorted(features), "joined"), True)


def _label(row: Row, offset: int, boundary: Boundary) -> bool | None:
    text, start, end = row["text"], offset + boundary.gap[0], offset + boundary.gap[1]
    if "units" in row:
        here = boundaries(text, [(0, start), (end, len(text))]).everywhere
        is_in_gap = any(start <= unit[0] <= end for unit in row["units"])
        return is_in_gap or bool(here & boundaries(text, row["units"]).everywhere)
    if any(text.index(words) < start and end < text.index(words) + len(words) for words in row["together"]):
        return False
    for first, second in row["apart"]:
        if text[:start].endswith(first) and 0 <= text[start:].find(second) <= end - start + 1:
            return True
    return None


def fit(seen: Sequence[Example], cut_from: float) -> dict[str, int]:
    """Logistic regression by AdaGrad, with `cut_from` folded into the bias."""
    counts = Counter(feature for example in seen for feature in example.features)
    names = sorted(feature for feature, count in counts.items() if count >= RAREST)
    numbers = {name: number for number, name in enumerate(names)}
    rows = [([numbers[f] for f in example.features if f in numbers], example.is_cut) for example in seen]
    values, squares = [0.0] * len(names), [0.1] * len(names)
    penalties = [SHRINKING / counts[name] for name in names]
    order = random.Random(0)
    for _ in range(PASSES):
        order.shuffle(rows)
        for present, is_cut in rows:
            error = (1 + math.tanh(sum(map(values.__getitem__, present)) / 2)) / 2 - is_cut
            for number in present:
                slope = error + penalties[number] * values[number]
                squares[number] += slope * slope
                values[number] -= STEP * slope / math.sqrt(squares[number])
    learned = dict(zip(names, values, strict=True))
    learned["bias"] = learned.get("bias", 0) - math.log(cut_from / (1 - cut_from))
    return {name: whole for name, value in learned.items() if abs(whole := round(value * SCALE)) > 2}


def train(seen: Sequence[Example]) -> model.Model:
    by_language = {language: [e for e in seen if e.language == language] for language in CUT_FROM}
    # With no examples of a language the model proposes nothing in it.
    return model.Model({name: fit(own, CUT_FROM[name]) if own else {} for name, own in by_language.items()})


def cross_validate(rows: Sequence[Row], folds: int) -> Iterator[str]:
    """F1 inside sentences on documents that the model was not trained on, with the rules and without."""
    documents = sorted({_document(row) for row in rows if "units" in row})
    fold_of = {document: number % folds for number, document in enumerate(documents)}
    seen = [(fold_of.get(_document(row)), example) for row in rows for example in examples(row)]
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for fold in range(folds):
        learned = train([example for own, example in seen if own != fold])
        for row in rows:
            if fold_of.get(_document(row)) == fold:
                spans = [piece.span for piece in split_with(row["text"], learned).pieces]
                source = row.get("source", "unnamed")
                _count(tallies[source], row, spans)
                _count(tallies[f"{source}, with no rule"], row, _unruled(row["text"], learned))
    for source, tally in tallies.items():
        shared, both = tally["shared"], tally["found"] + tally["wanted"]
        f1 = f"{200 * shared / both:.1f}" if both else "cannot be computed"
        precision, recall = f"{shared} of {tally['found']}", f"{shared} of {tally['wanted']}"
        yield f"{source}: precision {precision}, recall {recall}, F1 {f1}"


def _unruled(text: str, learned: model.Model) -> list[Span]:
    """Units that begin at each sentence and wherever the model proposes, meaning or no meaning."""
    starts = []
    for offset, body in _sentences(text):
        cuts = [each for each in propose_boundaries(body, 0) if learned.proposes(body, each)]
        starts += [offset, *(offset + cut.gap[1] for cut in cuts)]
    return [(start, len(text)) for start in starts]


def _count(tally: Counter[str], row: Row, spans: list[Span]) -> None:
    found = boundaries(row["text"], spans).inside_sentences
    wanted = boundaries(row["text"], row["units"]).inside_sentences
    tally.update(shared=len(found & wanted), found=len(found), wanted=len(wanted))


def _sentences(text: str) -> list[tuple[int, str]]:
    masked = mask(text)
    return [(sentence.span[0], masked[slice(*sentence.span)]) for sentence in find_sentences(text, masked)]


def _document(row: Row) -> str:
    """Texts "report-1" and "report-2" are of one document."""
    return str(row["id"]).rsplit("-", 1)[0]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Train the splitter's model.")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, default=Path(model.__file__).with_name(model.FILE))
    parser.add_argument("--folds", type=int, choices=range(2, 21), metavar="N", help="only cross-validate")
    given = parser.parse_args(arguments)
    rows = [row for path in given.files for row in read(path)]
    if given.folds:
        print(*cross_validate(rows, given.folds), sep="\n")
        return
    learned = train([example for row in rows for example in examples(row)])
    document = {"credits": CREDITS, "weights": learned.weights}
    given.out.write_text(json.dumps(document, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")
    print(f"Wrote {given.out}: {given.out.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
