"""What a run was asked to measure."""

from dataclasses import dataclass
from pathlib import Path

SQLITE, POSTGRES = "SQLite", "PostgreSQL"


@dataclass(frozen=True)
class Options:
    """`size` is a fraction of the full size. Without `baseline`, the release is not run."""

    folder: Path
    rounds: int
    databases: tuple[str, ...] = (SQLITE, POSTGRES)
    size: float = 1
    parts: tuple[str, ...] = ()
    baseline: bool = True

    def sized(self, full: int, least: int = 1) -> int:
        return max(least, round(full * self.size))

    def wants(self, part: str) -> bool:
        return not self.parts or part in self.parts
