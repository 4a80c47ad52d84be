"""A client's journal: each write and its outcome, in a file that survives a kill."""

import json
from collections import Counter
from pathlib import Path

# TRIED stands when no answer came, or the answer was that nobody knows.
TRIED, ACKNOWLEDGED, REFUSED, UNCLEAR = "tried", "acknowledged", "refused", "unclear"

Write = tuple[str, ...]


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.touch()

    def note(self, write: Write, outcome: str, detail: str = "") -> None:
        with self.path.open("ab", buffering=0) as file:
            # A line starts with its break, so that one cut short by a kill spoils no other.
            file.write(b"\n" + json.dumps([outcome, write, detail]).encode())

    def lines(self) -> list[tuple[str, Write, str]]:
        whole = [line for line in self.path.read_bytes().split(b"\n") if line.endswith(b'"]')]
        return [(outcome, tuple(write), detail) for outcome, write, detail in map(json.loads, whole)]

    def count(self, outcome: str) -> int:
        return self.path.read_bytes().count(f'\n["{outcome}"'.encode())

    def outcomes(self) -> dict[Write, str]:
        """The latest outcome of each write."""
        return {write: outcome for outcome, write, _detail in self.lines()}

    def errors(self) -> Counter[str]:
        return Counter(detail for _outcome, _write, detail in self.lines() if detail)
