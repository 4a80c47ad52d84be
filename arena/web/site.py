"""One running server: its store, its address and its limits."""

import secrets
import subprocess
from dataclasses import dataclass, field

from arena.discussion.session import Session
from arena.scaffold import Store
from arena.web.throttling import Throttles


@dataclass
class Site:
    """`public_url` is the address that goes into links and QR codes; without it, the request's own."""

    store: Store
    location: str
    public_url: str | None = None
    throttles: Throttles = field(default_factory=Throttles)
    running_audit: "subprocess.Popen[bytes] | None" = None
    # Never stored, so that a digest made with it says nothing about a password.
    pepper: str = field(default_factory=secrets.token_urlsafe, repr=False)

    def itself(self) -> Session:
        """For the server's own housekeeping. Nothing is ever published in this name."""
        return Session(self.store, "[server]", holds_database=True)
