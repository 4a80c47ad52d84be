"""Fixing the lots of fair order, so that every list and every pick has exactly one right answer.

N1 and W1 show that the lots are fair. With these, two readings show that nothing else decides an order.
"""

from collections.abc import Callable, Mapping
from hashlib import blake2b

from arena.audit.findings import CannotTell
from arena.messages import N_


def fix(places: Mapping[str, int]) -> None:
    """From now on in this process, the id with the lowest place wins every lot. Other ids come last."""
    # Not at the top, so that the audit can still report on a core that will not load.
    from arena.core.fair_order import FairOrder

    if not hasattr(FairOrder, "_lots"):
        raise CannotTell(N_("a module is missing or empty"), "FairOrder._lots")

    def lot(id_: str) -> bytes:
        return places[id_].to_bytes(4) if id_ in places else b"\xff" + blake2b(id_.encode()).digest()

    def lots(_order: FairOrder, _list_name: str) -> Callable[[str], bytes]:
        return lot

    setattr(FairOrder, "_lots", lots)  # noqa: B010
