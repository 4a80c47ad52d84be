"""How fast the secretaries compare. It needs the models extra: `python -m benchmarks.comparing`.

The baseline is plain PyTorch: the same two models through the transformers library, in 32-bit floats, with no
gradients. It embeds each text once, gates at the same cosine, and infers both directions of every pair that
passes. It runs one pair at a time, and in batches sorted by length, and is timed at the faster of the two.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import perf_counter

import torch
import transformers

from arena.cli.handlers.splitting import pair_row, read_rows
from arena.errors import ArenaError
from arena.secretary.comparing import GATE_MODEL, INFERENCE_MODEL, comparer
from arena.secretary.comparing.models import LEAST_COSINE, ModelsComparer
from arena.secretary.comparing.runtime import model_folder
from benchmarks.measuring import Ratio, divided, interleaved

TARGET = 1.5
MOST_GIGABYTES = 2.5
BATCHES = (2, 32)

Pairs = Sequence[tuple[str, str]]

# Two invented debates. Every claim meets every other in its own, as in the worker.
DEBATES = (
    (
        "Night buses should run every half hour on weekdays.",
        "Hardly anyone rides the bus after ten, so the night service wastes money.",
        "Nurses and cleaners depend on late buses to get home from their shifts.",
        "The town cannot afford any more public transport.",
        "Fares are already too high for people on the minimum wage.",
        "Shared taxis would be cheaper than running empty buses all night.",
        "Drunk driving fell in the towns that brought in a night bus.",
    ),
    (
        "夜班公交应该每半小时发一班。",
        "晚上十点以后几乎没人坐公交，开夜班车是浪费钱。",
        "护士和清洁工下夜班以后只能靠公交回家。",
        "市里已经没有钱再增加公共交通了。",
        "對領基本工資的人來說，現在的公車票價已經太高。",
        "共乘計程車比整晚開空車便宜得多。",
        "开通夜班车的城市，酒驾明显减少了。",
    ),
)


class PlainPyTorch:
    def __init__(self) -> None:
        gate, inference = model_folder(GATE_MODEL), model_folder(INFERENCE_MODEL)
        # AutoTokenizer would guess BERT's kind from config.json, which this model does not use.
        self._gate_tokens = transformers.PreTrainedTokenizerFast(
            tokenizer_file=str(gate / "tokenizer.json"), pad_token="<pad>"
        )
        self._gate = transformers.AutoModel.from_pretrained(gate, dtype=torch.float32)
        self._tokens = transformers.AutoTokenizer.from_pretrained(inference)
        self._inference = transformers.AutoModelForSequenceClassification.from_pretrained(
            inference, dtype=torch.float32
        )

    def run(self, pairs: Pairs, batch: int) -> None:
        texts = sorted({text for pair in pairs for text in pair}, key=len)
        vectors: dict[str, torch.Tensor] = {}
        with torch.inference_mode():
            for start in range(0, len(texts), batch):
                some = texts[start : start + batch]
                inputs = self._gate_tokens(some, padding=True, return_tensors="pt")
                sums = (self._gate(**inputs)[0] * inputs["attention_mask"].unsqueeze(-1)).sum(1)
                vectors.update(zip(some, torch.nn.functional.normalize(sums), strict=True))
            passed = [(one, other) for one, other in pairs if vectors[one] @ vectors[other] >= LEAST_COSINE]
            passed.sort(key=lambda pair: len(self._tokens.encode(*pair)))
            both_ways = [way for pair in passed for way in (pair, pair[::-1])]
            for start in range(0, len(both_ways), batch):
                firsts, seconds = map(list, zip(*both_ways[start : start + batch], strict=True))
                self._inference(**self._tokens(firsts, seconds, padding=True, return_tensors="pt"))


def speed(pairs: Pairs, rounds: int) -> Ratio:
    secretary, plain = ModelsComparer(GATE_MODEL, INFERENCE_MODEL), PlainPyTorch()

    def compare_each() -> None:
        secretary.forget()
        for pair in pairs:
            secretary.compare(*pair)

    ours, *theirs = interleaved(
        [compare_each, *(partial(plain.run, pairs, size) for size in BATCHES)], rounds
    )
    rates = ", ".join(
        f"{len(pairs) / median(seconds):.1f} in batches of {size}"
        for size, seconds in zip(BATCHES, theirs, strict=True)
    )
    detail = f"{len(pairs) / median(ours):.1f} pairs a second over {len(pairs)} pairs; plain PyTorch {rates}"
    return Ratio("Models against plain PyTorch", divided(min(theirs, key=median), ours), TARGET, True, detail)


def peak_gigabytes(pairs: Pairs) -> float:
    """Run in a process of its own, where the baseline's models are not loaded."""
    import resource

    secretary = comparer("models")
    longest = (" ".join(DEBATES[0] * 2), " ".join(DEBATES[0][::-1] * 2))
    for pair in (*pairs, longest):
        secretary.compare(*pair)
    return (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    )


def gating() -> Iterator[str]:
    for name, count in (("rules", 100_000), ("models", 300)):
        secretary = comparer(name)
        texts = [f"{text} ({number})" for number in range(count // 10) for text in sum(DEBATES, ())[:10]]
        seconds = []
        for _time in range(2):
            start = perf_counter()
            passed = sum(1 for _pair in secretary.worth_comparing(texts[:300], texts))
            seconds.append(perf_counter() - start)
        yield (
            f"Gating 300 texts against {count:,} with {name}: {seconds[0]:.2f} s when they are new,"
            f" then {seconds[1]:.2f} s; {passed:,} pairs pass"
        )


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.comparing", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="timings of each side (default: 5)")
    parser.add_argument(
        "--pairs", type=Path, help="lines of {id, a, b} to use in place of the invented debates"
    )
    arguments = parser.parse_args()
    if arguments.rounds < 3:
        parser.error("--rounds must be 3 or more")
    pairs = [pair for debate in DEBATES for pair in combinations(debate, 2)]
    if arguments.pairs:
        try:
            with open(arguments.pairs, "rb") as source:
                pairs = [(row["a"], row["b"]) for row in read_rows(pair_row, None, source)]
        except (OSError, ArenaError) as failure:
            parser.error(str(failure))

    threads = torch.get_num_threads()
    print(f"PyTorch {torch.__version__}, threads: {threads}. Medians of {arguments.rounds} rounds.")
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        gigabytes = fresh.submit(peak_gigabytes, pairs).result()
    fits = gigabytes <= MOST_GIGABYTES
    print(f"Peak memory: {gigabytes:.2f} GB, target at most {MOST_GIGABYTES}: {'met' if fits else 'MISSED'}")
    print(ratio := speed(pairs, arguments.rounds), flush=True)
    print(*gating(), sep="\n")
    return int(not (fits and ratio.met))


if __name__ == "__main__":
    sys.exit(main())
