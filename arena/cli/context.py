"""One run of a command: who is acting, on which store, and where the output goes."""

import getpass
import os
import sys
from typing import NamedTuple

from arena.api import Arena, Participant, to_json
from arena.cli.console.encodings import recovered
from arena.cli.console.screen import Screen
from arena.cli.render import render
from arena.core.limits import checked_name
from arena.errors import InvalidInput, NoStore
from arena.lazy import lazy
from arena.messages import _, language

DEFAULT_STORE = "arena.db"
IN_MEMORY = ":memory:"


class Exit(NamedTuple):
    """A handler's way to say that it has printed its own output."""

    status: int = 0


class Context:
    def __init__(self, db: str | None, as_: str | None, as_json: bool) -> None:
        self.path = os.path.expanduser(os.environ.get("ARENA_DB") or DEFAULT_STORE if db is None else db)
        self.named_store = None if db is None else self.path
        self.as_json = as_json
        self.out = Screen(sys.stdout)
        self.aside = Screen(sys.stderr)
        self._as = as_
        self._arena: Arena | None = None

    @property
    def store_is_missing(self) -> bool:
        if "://" not in self.path:
            return bool(self.path) and not os.path.exists(self.path)
        try:
            self.open()
        except NoStore:
            return True
        return False

    def open(self, *, create: bool = False) -> Arena:
        if self._arena is None:
            self._arena = Arena(self.path, create=create, language=language.get())
        return self._arena

    def rehearsal(self) -> Arena:
        """An empty store that is never saved."""
        return Arena(IN_MEMORY, language=language.get())

    @lazy
    def name(self) -> str:
        try:
            name = os.environ.get("ARENA_AS") or getpass.getuser() if self._as is None else self._as
        except (KeyError, OSError, ImportError):
            raise InvalidInput(_("Say who you are with --as NAME.")) from None
        return checked_name(recovered(name))

    @lazy
    def me(self) -> Participant:
        return self.open().participant(self.name)

    def show(self, result: object) -> None:
        if self.as_json:
            self.out.json(to_json(result))
        else:
            render(result, self.out)

    def close(self) -> None:
        if self._arena is not None:
            self._arena.close()
