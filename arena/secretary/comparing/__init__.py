"""The two secretaries that compare texts."""

from arena.secretary.comparer import Comparer, MissingLibrary

NAMES = ("rules", "models")
GATE_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
INFERENCE_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
# The cuts were chosen for these very files, and a publisher can replace them.
REVISIONS = {
    GATE_MODEL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    INFERENCE_MODEL: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
}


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
