"""The default models, by their names on the hub."""

GATE_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
INFERENCE_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
# The cuts were chosen for these very files, and a publisher can replace them.
REVISIONS = {
    GATE_MODEL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    INFERENCE_MODEL: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
}
