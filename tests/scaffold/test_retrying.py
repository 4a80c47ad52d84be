from types import SimpleNamespace

import pytest

from arena import StoreError
from arena.scaffold import retrying
from arena.scaffold.driver import Contended


@pytest.mark.parametrize(
    ("seconds_each", "by_chance", "tries"), [(0.5, True, 62), (100, True, 2), (0, False, 5)]
)
def test_an_overlap_gets_half_a_minute_and_a_constraint_five_tries(
    monkeypatch, seconds_each, by_chance, tries
):
    made = []

    def lose():
        made.append(True)
        raise Contended(by_chance=by_chance)

    clock = SimpleNamespace(monotonic=lambda: len(made) * seconds_each, sleep=lambda _seconds: None)
    monkeypatch.setattr(retrying, "time", clock)
    with pytest.raises(StoreError, match="kept getting in the way"):
        retrying.retried(lose)
    assert len(made) == tries
