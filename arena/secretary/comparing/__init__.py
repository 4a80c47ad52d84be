"""The two secretaries that compare texts."""

from arena.secretary.comparer import Comparer, MissingLibrary
from arena.secretary.comparing.published import GATE_MODEL as GATE_MODEL
from arena.secretary.comparing.published import INFERENCE_MODEL as INFERENCE_MODEL

NAMES = ("rules", "models")


def comparer(name: str, gate_model: str = GATE_MODEL, inference_model: str = INFERENCE_MODEL) -> Comparer:
    """A model is a name on the hub or a folder. Only `models` loads them, or any library."""
    if name == "rules":
        from arena.secretary.comparing.rules import RulesComparer

        return RulesComparer()
    if name == "models":
        try:
            from arena.secretary.comparing.models import ModelsComparer

            return ModelsComparer(gate_model, inference_model)
        except ImportError as failure:
            raise MissingLibrary(failure.name or str(failure)) from failure
    raise ValueError(f"no secretary is called {name!r}")
