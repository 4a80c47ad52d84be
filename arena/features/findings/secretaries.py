"""Choosing the secretary that compares texts. Its settings are read here, since it sees only texts."""

import os

from arena.core.limits import one_of
from arena.errors import ArenaError
from arena.messages import _
from arena.secretary import comparing
from arena.secretary.comparer import CannotCompare, Comparer, MissingLibrary, TooLong


def chosen_comparer(name: str) -> Comparer:
    """Loading the models takes seconds, and the first time downloads them."""
    try:
        return comparing.comparer(
            one_of(name, comparing.NAMES),
            os.environ.get("ARENA_GATE_MODEL") or comparing.GATE_MODEL,
            os.environ.get("ARENA_INFERENCE_MODEL") or comparing.INFERENCE_MODEL,
        )
    except CannotCompare as failure:
        raise ArenaError(why_not_compared(failure)) from failure


def why_not_compared(failure: CannotCompare) -> str:
    if isinstance(failure, MissingLibrary):
        return _(
            "The models secretary needs the library {name}, which cannot be imported. "
            "Install Arena's “models” extra, or use the rules secretary.",
            name=failure,
        )
    if isinstance(failure, TooLong):
        return _("The two texts together are too long for the model to read whole.")
    return _("The models cannot be used: {cause}", cause=failure)
