"""Writing once, however often a request is repeated. The key is kept in the action's own transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from arena.errors import WrongState
from arena.messages import _
from arena.scaffold import Data, Reader, Store, Writer

T = TypeVar("T")

_TOPIC = "once"
_MILLISECONDS_KEPT = 24 * 3_600_000
_FEW = 100


class Repeated(Exception):
    """The request has been carried out before. `result` is what was kept of its answer."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


@dataclass(frozen=True)
class IdempotencyKey:
    """`key` must be one that only this sender can produce. `request` is a digest of what they asked.

    A form may be changed and sent again, so its key is `reusable` for a different request.
    An earlier release, which had fewer parameters, may have made one of the `older` digests of it.
    """

    key: str
    request: str
    as_kept: Callable[[Any], Any]
    reusable: bool = False
    milliseconds: int = _MILLISECONDS_KEPT
    older: tuple[str, ...] = ()

    def run(self, tx: Writer, person: str | None, work: Callable[[], T]) -> T:
        if found := tx.find_scratch(_TOPIC, self.key, tx.now):
            holder, earlier = found
            if not earlier:
                raise WrongState(_("That request has already been carried out."))
            if earlier["request"] in (self.request, *self.older):
                raise Repeated(earlier["result"])
            if not self.reusable:
                raise WrongState(_("That idempotency key was already used for a different request."))
            tx.drop_scratch(holder, _TOPIC, self.key)
        result = work()
        kept = {"request": self.request, "result": self.as_kept(result)}
        tx.keep_scratch(person or "", _TOPIC, [self.key], kept, expires=tx.now + self.milliseconds)
        return result

    def kept(self, tx: Reader, now: int) -> Data | None:
        """What was kept of this very request, if it has been carried out."""
        _holder, earlier = tx.find_scratch(_TOPIC, self.key, now) or ("", {})
        return earlier if earlier.get("request") in (self.request, *self.older) else None


def forget_results(tx: Writer) -> None:
    """Kept answers hold copies of people's words, so every erasure empties them."""
    tx.blank_scratch(_TOPIC)


def forget_results_ahead(store: Store) -> None:
    """If there are many, so that the erasure itself has few left to empty, and stays short."""

    if store.read(lambda tx: tx.count_unblanked_scratch(_TOPIC)) > _FEW:
        store.write(forget_results, serializable=False)
