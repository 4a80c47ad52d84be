"""Running the two models on the CPU. This is the one module that imports their libraries.

Every text and pair is run alone, with no padding, so that its result cannot depend on a batch.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import huggingface_hub
import tokenizers
import torch
import transformers

from arena.secretary.comparer import CannotCompare, TooLong
from arena.secretary.comparing.published import REVISIONS

_NEEDED = ("config.json", "tokenizer.json", "model.safetensors")
# Vectors are whole numbers of this length. Their products are then exact in 32-bit floats, in any order of
# addition, so the gate gives one answer in bulk and alone.
_LENGTH = 2048
_BLOCK = 2048


class Inference(NamedTuple):
    """How likely it is that the second text follows from the first, and that it contradicts it."""

    entailment: float
    contradiction: float


class _Model:
    def __init__(self, name: str, loader: Any) -> None:
        folder = model_folder(name)
        transformers.logging.set_verbosity_error()
        # `disable_progress_bar` would hide the next model's download too.
        transformers.logging.set_tqdm_hook(lambda bar, given, how: bar(*given, **how | {"disable": True}))
        try:
            self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._network, loading = loader.from_pretrained(
                folder, dtype="auto", use_safetensors=True, trust_remote_code=False, output_loading_info=True
            )
            # Some families keep two positions for padding.
            self._most_tokens = min(self._network.config.max_position_embeddings, 512)
        except Exception as failure:
            raise CannotCompare(f"{name} cannot be loaded: {_first_line(failure)}") from failure
        # The library fills what is missing with random numbers. The pooler is not used for vectors.
        if any(not key.startswith("pooler.") for key in loading["missing_keys"]):
            raise CannotCompare(f"{name} is not the kind of model that is needed: parts of it are missing.")
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        _use_full_precision(self._network)
        self.version = f"{Path(name).resolve().name}@{_fingerprint(folder)}"

    def _run(self, first: str, second: str | None = None) -> Any:
        try:
            encoded = self._tokenizer.encode(first, second)
        except (TypeError, UnicodeError) as failure:
            raise CannotCompare("a text holds half of a Unicode character.") from failure
        if len(encoded.ids) > self._most_tokens:
            raise TooLong(f"too long for the model: {len(encoded.ids):,} tokens, of {self._most_tokens}.")
        inputs = {"input_ids": torch.tensor([encoded.ids])}
        if getattr(self._network.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = torch.tensor([encoded.type_ids])
        try:
            with torch.inference_mode():
                output = self._network(**inputs)[0][0]
        except (RuntimeError, IndexError, ValueError) as failure:
            raise CannotCompare(f"the model failed: {_first_line(failure)}") from failure
        if not output.isfinite().all():
            raise CannotCompare("the model gave no usable answer.")
        return output


class Gate(_Model):
    """The embedding model, which says whether two texts are about the same thing."""

    def __init__(self, name: str) -> None:
        super().__init__(name, transformers.AutoModel)

    def vector(self, text: str) -> bytes:
        unit = torch.nn.functional.normalize(self._run(text).mean(0), dim=0)
        return bytes((unit * _LENGTH).round().to(torch.int16).numpy().tobytes())

    def cosine(self, first: bytes, second: bytes) -> float:
        return float(_matrix([first]) @ _matrix([second]).T) / _LENGTH**2

    def close_pairs(
        self, vectors: Sequence[bytes], others: Sequence[bytes], least_cosine: float
    ) -> Iterator[tuple[int, int]]:
        for start in range(0, len(vectors), _BLOCK):
            rows = _matrix(vectors[start : start + _BLOCK])
            for other_start in range(0, len(others), _BLOCK):
                products = rows @ _matrix(others[other_start : other_start + _BLOCK]).T
                for row, close in enumerate(products.double() >= least_cosine * _LENGTH**2, start):
                    for column in close.nonzero().flatten().tolist():
                        yield row, other_start + column


class Inferrer(_Model):
    """The entailment model, which says whether one text follows from another or contradicts it."""

    def __init__(self, name: str) -> None:
        super().__init__(name, transformers.AutoModelForSequenceClassification)
        labels = {str(label).lower(): int(place) for place, label in self._network.config.id2label.items()}
        if not {"entailment", "contradiction"} <= labels.keys():
            raise CannotCompare(f"{name} has no labels called entailment and contradiction.")
        self._places = labels["entailment"], labels["contradiction"]
        _project_positions_once(self._network)
        _finish_only_the_first_token(self._network)

    def infer(self, first: str, second: str) -> Inference:
        chances = self._run(first, second).softmax(-1).tolist()
        return Inference(*(chances[place] for place in self._places))


def model_folder(name: str) -> Path:
    """A folder is used as it is. The hub is asked only for a model that has not been downloaded."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        if folder.is_absolute() or name.startswith("."):
            raise CannotCompare(f"there is no folder {name}.")
        folder = _from_hub(name)
    if missing := [file for file in _NEEDED if not (folder / file).is_file()]:
        raise CannotCompare(f"{name} lacks {', '.join(missing)}.")
    return folder


def _from_hub(name: str) -> Path:
    revision = REVISIONS.get(name)
    try:
        cached = [huggingface_hub.try_to_load_from_cache(name, file, revision=revision) for file in _NEEDED]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        return Path(
            str(huggingface_hub.snapshot_download(name, revision=revision, allow_patterns=list(_NEEDED)))
        )
    except Exception as failure:
        raise CannotCompare(
            f"{name} is not a folder, and cannot be downloaded: {_first_line(failure)}"
        ) from failure


def _fingerprint(folder: Path) -> str:
    """Tells apart two models of one name. Reading all of a model would add seconds to every start."""
    found = sha256()
    for file in _NEEDED:
        size = (folder / file).stat().st_size
        with open(folder / file, "rb") as source:
            for start in range(0, size, max(size // 512, 4096)):
                source.seek(start)
                found.update(source.read(4096))
    return found.hexdigest()[:8]


def _first_line(failure: Exception) -> str:
    return str(failure).strip().partition("\n")[0][:200] or type(failure).__name__


def _matrix(vectors: Sequence[bytes]) -> Any:
    return torch.frombuffer(bytearray().join(vectors), dtype=torch.int16).view(len(vectors), -1).float()


def _use_full_precision(network: Any) -> None:
    """All but the table of words, which is most of the model and is only looked up."""
    words = network.get_input_embeddings()
    network.set_input_embeddings(torch.nn.Embedding(1, 1))
    network.float()
    network.set_input_embeddings(words)
    words.register_forward_hook(lambda _module, _ids, found: found.float())
    network.requires_grad_(False)


def _project_positions_once(network: Any) -> None:
    """DeBERTa projects the same 512 distances in each layer, each time: most of the work on short texts."""
    config = network.config
    if (
        config.model_type == "deberta-v2"
        and getattr(config, "relative_attention", False)
        and getattr(config, "share_att_key", False)
        and sorted(config.pos_att_type or ()) == ["c2p", "p2c"]
    ):
        encoder = network.base_model.encoder
        for layer in encoder.layer:
            attention = layer.attention.self
            attention.disentangled_attention_bias = _PositionBias(attention, encoder.get_rel_embedding())


def _finish_only_the_first_token(network: Any) -> None:
    """DeBERTa's classifier reads no other, so after the last attention the others are wasted work."""
    if network.config.model_type == "deberta-v2":
        attention = network.base_model.encoder.layer[-1].attention
        attention.register_forward_hook(lambda _module, _given, made: (made[0][:, :1], *made[1:]))


class _PositionBias:
    """The library's own sum, from projections made once, and over only the distances that a pair has."""

    def __init__(self, attention: Any, distances: Any) -> None:
        def by_head(projection: Any) -> Any:
            heads = projection(distances).view(len(distances), attention.num_attention_heads, -1)
            return heads.transpose(0, 1).contiguous()

        self._keys, self._queries = by_head(attention.key_proj), by_head(attention.query_proj)
        self._middle = attention.pos_ebd_size

    def __call__(self, queries: Any, keys: Any, relative: Any, _distances: Any, factor: int) -> Any:
        heads, length, width = queries.shape
        start, end = max(self._middle - length, 0), min(self._middle + length, 2 * self._middle)

        def towards(contents: Any, positions: Any, offsets: Any) -> Any:
            places = (self._middle + offsets).clamp(start, end - 1) - start
            return (contents @ positions[:, start:end].mT).gather(-1, places.expand(heads, length, length))

        both = towards(queries, self._keys, relative) + towards(keys, self._queries, -relative).mT
        return both / (width * factor) ** 0.5
