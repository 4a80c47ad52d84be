"""The time to split a character, in the longest text that Arena takes and in one a sixteenth as long."""

from collections.abc import Iterator
from functools import partial
from statistics import median
from unittest.mock import patch

from arena.core.limits import UTTERANCE
from arena.secretary import split
from arena.secretary.splitting import splitter
from benchmarks.measuring import Ratio, divided, interleaved

GROWTH = 16
# Linear time gives 1 and quadratic time gives GROWTH. The margin is for noise and caches.
TARGET = 1.5

# A number in each repetition keeps any cache from answering for the splitter.
TEXTS = {
    "English prose": (
        "Route {n} runs empty after ten, so the town loses money. Nurses need it, but there are only {n} of"
        ' them. If fares rose by {n} cents, fewer would ride. She said "line {n} is safe and it is cheap". '
    ),
    "Chinese prose": (
        "{n}路夜班车十点以后没人坐，所以市里一直亏钱。护士需要它，但是只有{n}个人。"
        "如果票价涨{n}分，坐的人会更少。她说“{n}号线很安全，也很便宜”。"
    ),
    "English with no full stop": "route {n} is late, but we wait because stop {n} is near, and ",
    "Chinese with no full stop": "{n}路车晚点了，但是我们还在等，因为{n}号站很近，而且",
}


def measure(rounds: int) -> Iterator[Ratio]:
    def split_each(texts: list[str]) -> None:
        for text in texts:
            split(text)

    length = UTTERANCE // GROWTH
    for name, pattern in TEXTS.items():
        whole = "".join(pattern.format(n=n) for n in range(UTTERANCE // 20))[:UTTERANCE]
        parts = [whole[start : start + length] for start in range(0, UTTERANCE, length)]
        # The limit on pieces would spare the long text most of its work.
        with patch.object(splitter, "MOST_PIECES", UTTERANCE):
            short, long = interleaved([partial(split_each, parts), partial(split, whole)], rounds)
        detail = (
            f"{median(long) * 1000:.0f} ms for {len(whole):,} characters at once;"
            f" {median(short) * 1000:.0f} ms as {len(parts)} texts"
        )
        yield Ratio(f"Splitting {name}", divided(long, short), TARGET, at_least=False, detail=detail)
