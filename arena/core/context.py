"""Who is acting, and the decorators that give a function its transaction."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from arena.core.feed import catch_up_after
from arena.core.idempotency import IdempotencyKey
from arena.core.limits import checked_name, one_of
from arena.core.vocabulary import ID_PREFIXES, Thing
from arena.errors import NotSignedIn
from arena.messages import LANGUAGES, _, speaking
from arena.scaffold import Artifact, Maker, Reader, Store, Writer

P = ParamSpec("P")
T = TypeVar("T")

# A prime, so that it falls on each kind of write in a repeating pattern. A bulk write is always due.
_WRITES_BETWEEN_CATCH_UPS = 61


class Session:
    """One named person at one store.

    Whoever `holds_database` is its operator, and sees exact counts.
    """

    def __init__(self, store: Store, name: str, *, language: str = "en", holds_database: bool) -> None:
        self.language = one_of(language, LANGUAGES)
        with speaking(language):
            self.name = checked_name(name)
        self.store = store
        # What they were called as a reader, before they had a name.
        self.alias = self.name
        self.holds_database = holds_database
        self.is_operator = holds_database
        self.sees_everything = True
        # Pages never show a card's `same_as`, which is most of its cost where people repeat each other.
        self.reads_likenesses = True
        # False if what is read is never sent, as for HEAD. Then nothing is noted as seen.
        self.is_shown = True
        # A login by a slip that had been used before opens one group or debate, and nothing else.
        self.confined_to: str | None = None
        # Their own ballots, reactions, drafts and sealed posts from before this time are not shown.
        self.since = 0
        self.once: IdempotencyKey | None = None
        # While it is set, every view reads this one snapshot.
        self.snapshot: ReadContext | None = None

    def _before_reading(self) -> None:
        """Where no server keeps the time, whatever has fallen due is done here."""

    def _identify(self, tx: Reader) -> str | None:
        return tx.agent_named(self.name)

    def _enrol(self, tx: Writer) -> str:
        """Whoever opens the store is trusted to give their own name."""
        return tx.add_agent(self.name)


class Visitor(Session):
    """Someone who reaches the store through a server: a `person` who has signed in, or nobody.

    Nobody's `name` is any text that tells them from other readers; it only decides their fair order.
    """

    def __init__(
        self, store: Store, name: str, language: str, person: str | None = None, *, is_operator: bool = False
    ) -> None:
        super().__init__(store, name, language=language, holds_database=False)
        self.person = person
        self.is_operator = self.sees_everything = is_operator

    def _identify(self, tx: Reader) -> str | None:
        # By id as well, since an erased person's name is free for someone else.
        return self.person if self.person and tx.names([self.person])[self.person] == self.name else None

    def _enrol(self, tx: Writer) -> str:
        raise NotSignedIn(_("Sign in, or choose a name, to do that."))


class ReadContext:
    """A session inside a transaction that reads."""

    def __init__(self, session: Session, tx: Reader, me: str | None = None) -> None:
        self.session = session
        self.tx = tx
        # None for someone who has never written anything.
        self.me = me or session._identify(tx)
        self.roots: dict[str, str] = {}
        self.circles: dict[str, str] = {}
        self.readable: set[str] = set()

    def made(self, thing: Artifact) -> bool:
        return thing.agent is not None and thing.agent == self.me


class WriteContext(ReadContext):
    """A session inside a transaction that writes."""

    tx: Writer

    def __init__(self, session: Session, tx: Writer) -> None:
        super().__init__(session, tx)
        # The outermost debates in which this action may clash with a closing, a cap or an erasure.
        self.guarded: set[str] = set()

    @property
    def person(self) -> str:
        if self.me is None:
            self.me = self.session._enrol(self.tx)
        return self.me

    def new_id(self, thing: Thing) -> str:
        return self.tx.issue_id(ID_PREFIXES[thing])

    def log(self, action_name: str, subject: str, scope: str | None) -> None:
        self.tx.log(action_name, Maker(agent=self.person), subject, scope=scope)

    def log_on(self, action_name: str, subject: Artifact) -> None:
        self.log(action_name, subject.id, subject.scope)

    def write_wording(self, thing: str, text: str, *parents: str) -> str:
        return self.tx.add_revision(thing, self.tx.add_text(thing, text), parents)


def _transaction(
    write: Callable[[Store, Callable[[Writer], T]], T], work: Callable[Concatenate[WriteContext, P], T]
) -> Callable[Concatenate[Session, P], T]:
    @wraps(work)
    def in_one_transaction(session: Session, /, *args: P.args, **kwargs: P.kwargs) -> T:
        def run(tx: Writer) -> T:
            ctx = WriteContext(session, tx)
            if session.once:
                outcome = session.once.run(tx, ctx.me, lambda: work(ctx, *args, **kwargs))
            else:
                outcome = work(ctx, *args, **kwargs)
            if ctx.guarded:
                # Last, so that nobody waits for the row longer than the commit takes.
                tx.guard(ctx.guarded, ctx.person)
            if tx.turn % _WRITES_BETWEEN_CATCH_UPS == 0:
                for debate in filter(None, tx.logged_in):
                    catch_up_after(tx, debate)
            return outcome

        with speaking(session.language):
            return write(session.store, run)

    return in_one_transaction


def action(work: Callable[Concatenate[WriteContext, P], T]) -> Callable[Concatenate[Session, P], T]:
    """One serializable transaction. It may be run again, so it must do nothing outside the store."""
    return _transaction(lambda store, run: store.write(run), work)


def snapshot_action(work: Callable[Concatenate[WriteContext, P], T]) -> Callable[Concatenate[Session, P], T]:
    """For what many do at once, or takes long. Only constraints and guards hold it against other writers."""
    return _transaction(lambda store, run: store.write(run, serializable=False), work)


def bulk_action(work: Callable[Concatenate[WriteContext, P], T]) -> Callable[Concatenate[Session, P], T]:
    """The same, for one that only adds to the record. Other writers do not wait while it is prepared."""
    return _transaction(lambda store, run: store.write_in_bulk(run), work)


def view(
    work: Callable[Concatenate[ReadContext, P], T],
) -> Callable[Concatenate[Session | ReadContext, P], T]:
    """Called from inside another view, it reads the same snapshot."""

    @wraps(work)
    def on_one_snapshot(session: Session | ReadContext, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if isinstance(session, ReadContext):
            return work(session, *args, **kwargs)
        if session.snapshot:
            return work(session.snapshot, *args, **kwargs)
        with speaking(session.language):
            session._before_reading()
            return session.store.read(lambda tx: work(ReadContext(session, tx), *args, **kwargs))

    return on_one_snapshot
