"""One running server: its store, its address and its limits."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from arena.core.context import Session
from arena.lazy import lazy
from arena.scaffold import Store
from arena.web.security.throttling import Throttles
from arena.web.serving.background import Background
from arena.web.serving.logs import StoreFailures
from arena.web.serving.queues import WorkQueue


@dataclass
class Site:
    """`public_url` is the address that goes into links and QR codes; without it, the request's own."""

    store: Store
    location: str = field(repr=False)
    public_url: str | None = None
    throttles: Throttles = field(default_factory=Throttles)
    failures: StoreFailures = field(default_factory=StoreFailures)
    background: Background = field(default_factory=Background)
    scans: WorkQueue = field(default_factory=lambda: WorkQueue(1, 2))
    # For each person who is importing through this process, the file that says how far it has got.
    uploads: dict[str, Path] = field(default_factory=dict)
    running_audit: "subprocess.Popen[bytes] | None" = None

    @lazy
    def writes(self) -> WorkQueue:
        """A server across the network leaves a thread waiting. SQLite takes one writer at a time anyway."""
        return WorkQueue(3 if self.store.overlaps else 1, 0.25)

    @lazy
    def reads(self) -> WorkQueue:
        return WorkQueue(2 if self.store.overlaps else 1, 0.05)

    def itself(self) -> Session:
        """For the server's own housekeeping. Nothing is ever published in this name."""
        return Session(self.store, "[server]", holds_database=True)
