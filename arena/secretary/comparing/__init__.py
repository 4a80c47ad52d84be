"""The two secretaries that compare texts."""

from ..comparer import Comparer

NAMES = ("rules", "models")
GATE_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
INFERENCE_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"


def comparer(name: str, gate_model: str = GATE_MODEL, inference_model: str = INFERENCE_MODEL) -> Comparer:
    """A model is a name on the hub or a folder. Only `models` loads them, or any library."""
    if name == "rules":
        from .rules import RulesComparer

        return RulesComparer()
    raise ValueError(f"no secretary is called {name!r}")
