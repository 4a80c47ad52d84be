"""These tests run the real models, in the environment of `make test-models`. The first run downloads them."""

import pytest

from arena.secretary.comparing import comparer


@pytest.fixture(autouse=True)
def default_models(monkeypatch):
    for name in ("ARENA_GATE_MODEL", "ARENA_INFERENCE_MODEL", "ARENA_SECRETARY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def models():
    return comparer("models")
