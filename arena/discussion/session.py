"""Who is acting, and the two decorators that give a function its transaction."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Concatenate, ParamSpec, TypeVar

from arena.discussion.limits import checked_name, one_of
from arena.discussion.vocabulary import ID_PREFIXES, Thing
from arena.messages import LANGUAGES, speaking
from arena.scaffold import Artifact, Maker, Reader, Store, Writer

P = ParamSpec("P")
T = TypeVar("T")


class Session:
    """One named person at one store.

    Whoever `holds_database` may erase, and sees exact counts. A server makes its visitors' sessions
    without it.
    """

    def __init__(self, store: Store, name: str, *, language: str = "en", holds_database: bool) -> None:
        self.language = one_of(language, LANGUAGES)
        with speaking(language):
            self.name = checked_name(name)
        self.store = store
        self.holds_database = holds_database


class Look:
    """A session inside a transaction that reads."""

    def __init__(self, session: Session, tx: Reader) -> None:
        self.session = session
        self.tx = tx

    @cached_property
    def me(self) -> str | None:
        """None for someone who has never written anything."""
        return self.tx.agent_named(self.session.name)

    def made(self, thing: Artifact) -> bool:
        return thing.agent is not None and thing.agent == self.me


class Act(Look):
    """A session inside a transaction that writes."""

    tx: Writer

    @property
    def person(self) -> str:
        if self.me is None:
            self.me = self.tx.add_agent(self.session.name)
        return self.me

    def new_id(self, thing: Thing) -> str:
        return self.tx.issue_id(ID_PREFIXES[thing])

    def log(self, action_name: str, subject: str, scope: str | None) -> None:
        self.tx.log(action_name, Maker(agent=self.person), subject, scope=scope)

    def log_on(self, action_name: str, subject: Artifact) -> None:
        self.log(action_name, subject.id, subject.scope)

    def write_wording(self, thing: str, text: str, *parents: str) -> str:
        return self.tx.add_revision(thing, self.tx.add_text(thing, text), parents)


def action(work: Callable[Concatenate[Act, P], T]) -> Callable[Concatenate[Session, P], T]:
    @wraps(work)
    def in_one_transaction(session: Session, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with speaking(session.language):
            return session.store.write(lambda tx: work(Act(session, tx), *args, **kwargs))

    return in_one_transaction


def view(work: Callable[Concatenate[Look, P], T]) -> Callable[Concatenate[Session, P], T]:
    @wraps(work)
    def on_one_snapshot(session: Session, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with speaking(session.language):
            return session.store.read(lambda tx: work(Look(session, tx), *args, **kwargs))

    return on_one_snapshot
