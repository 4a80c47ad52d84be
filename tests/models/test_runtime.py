"""Loading the models, and running them as their own library would."""

import json
import socket

import huggingface_hub
import pytest
import torch
import transformers

from arena.secretary.comparer import CannotCompare
from arena.secretary.comparing import GATE_MODEL, INFERENCE_MODEL, comparer
from arena.secretary.comparing.published import REVISIONS
from arena.secretary.comparing.runtime import Gate, Inferrer, model_folder
from tests.models.cases import CASES, CONFLICT, SAME

# Past 128 tokens DeBERTa groups distances together, and past 256 the shortcut uses all of them.
PAIRS = [case[:2] for case in CASES[:8]] + [
    (" ".join([CONFLICT[0], SAME[1]] * times), CONFLICT[1]) for times in (8, 20)
]


def copy_of(name, folder, without=()):
    folder.mkdir()
    for file in model_folder(name).iterdir():
        if file.name not in without:
            (folder / file.name).symlink_to(file.resolve())
    return folder


def test_the_faster_inference_agrees_with_the_plain_library(models):
    folder = model_folder(INFERENCE_MODEL)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    plain = transformers.AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
    places = [plain.config.label2id[label] for label in ("entailment", "contradiction")]
    for pair in PAIRS:
        with torch.inference_mode():
            expected = plain(**tokenizer(*pair, return_tensors="pt")).logits[0]
        assert models._inferrer._run(*pair).tolist() == pytest.approx(expected.tolist(), abs=1e-3)
        assert models._inferrer.infer(*pair) == pytest.approx(expected.softmax(-1)[places].tolist(), abs=1e-4)


def test_the_faster_inference_projects_only_the_texts(models):
    attention, lengths = models._inferrer._network.base_model.encoder.layer[0].attention.self, []
    with attention.key_proj.register_forward_hook(lambda _self, _given, made: lengths.append(made.shape[1])):
        models._inferrer.infer(*CONFLICT)
    assert lengths == [len(models._inferrer._tokenizer.encode(*CONFLICT).ids)]


def test_the_gate_agrees_with_the_plain_library(models):
    folder, gate = model_folder(GATE_MODEL), models._gate
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))
    plain = transformers.AutoModel.from_pretrained(folder, dtype=torch.float32)
    for pair in PAIRS[:8]:
        with torch.inference_mode():
            means = [plain(tokenizer(text, return_tensors="pt").input_ids)[0].mean(1) for text in pair]
        expected = float(torch.cosine_similarity(*means))
        assert gate.cosine(*map(gate.vector, pair)) == pytest.approx(expected, abs=2e-3)


def test_models_from_folders_find_the_same_with_no_network(models, tmp_path, monkeypatch):
    folders = [copy_of(name, tmp_path / name.split("/")[1]) for name in (GATE_MODEL, INFERENCE_MODEL)]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_to, **_how: pytest.fail("It used the network."))
    from_folders = comparer("models", *map(str, folders))
    assert from_folders.version == models.version
    assert [from_folders.compare(*pair) for pair in (CONFLICT, SAME)] == ["conflict", "same"]


def test_a_downloaded_model_is_found_without_asking_the_hub(models, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "snapshot_download", lambda *_name, **_how: pytest.fail("It asked."))
    assert (model_folder(GATE_MODEL) / "model.safetensors").is_file()


def test_loading_one_model_is_silent_and_leaves_the_next_download_its_progress(models, capfd):
    Gate(GATE_MODEL)
    assert capfd.readouterr() == ("", "")
    assert not huggingface_hub.utils.are_progress_bars_disabled()


def test_a_changed_model_of_the_same_name_has_another_version(models, tmp_path):
    folder = copy_of(GATE_MODEL, tmp_path / GATE_MODEL.split("/")[1], without=["config.json"])
    settings = json.loads((model_folder(GATE_MODEL) / "config.json").read_bytes())
    (folder / "config.json").write_text(json.dumps(settings | {"num_hidden_layers": 2}))
    assert Gate(str(folder)).version != models._gate.version


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_missing_or_damaged_file_is_refused(models, tmp_path, file):
    folder = copy_of(GATE_MODEL, tmp_path / "gate", without=[file])
    with pytest.raises(CannotCompare, match=f"gate lacks {file}"):
        Gate(str(folder))
    with open(model_folder(GATE_MODEL) / file, "rb") as whole:
        (folder / file).write_bytes(whole.read(300))
    with pytest.raises(CannotCompare, match="gate cannot be loaded"):
        Gate(str(folder))


def test_a_model_of_the_wrong_kind_is_refused_and_not_filled_with_random_numbers(models):
    with pytest.raises(CannotCompare, match="not the kind of model"):
        Inferrer(GATE_MODEL)


@pytest.mark.parametrize("name", [GATE_MODEL, INFERENCE_MODEL])
def test_a_default_model_is_the_pinned_revision(models, name, monkeypatch):
    assert model_folder(name).name == REVISIONS[name]
    monkeypatch.setitem(REVISIONS, name, "0" * 40)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(CannotCompare, match="cannot be downloaded"):
        model_folder(name)
