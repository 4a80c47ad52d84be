"""One running server: its store, its address and its limits."""

import subprocess
from dataclasses import dataclass, field
from functools import cached_property

from arena.core.context import Session
from arena.scaffold import Store
from arena.web.lanes import Lane
from arena.web.security.throttling import Throttles
from arena.web.serving.logs import StoreFailures


@dataclass
class Site:
    """`public_url` is the address that goes into links and QR codes; without it, the request's own."""

    store: Store
    location: str = field(repr=False)
    public_url: str | None = None
    throttles: Throttles = field(default_factory=Throttles)
    failures: StoreFailures = field(default_factory=StoreFailures)
    running_audit: "subprocess.Popen[bytes] | None" = None

    @cached_property
    def ballot_lane(self) -> Lane:
        return Lane(self.location)

    @cached_property
    def claim_lane(self) -> Lane:
        return Lane(self.location)

    def itself(self) -> Session:
        """For the server's own housekeeping. Nothing is ever published in this name."""
        return Session(self.store, "[server]", holds_database=True)
