"""Fair order for claims that come from no utterance, and cursors from elsewhere."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from types import SimpleNamespace

import pytest

from arena.core.fair_order import FairOrder
from arena.errors import InvalidInput
from tests.helpers import say


def test_each_claim_without_an_utterance_can_come_first():
    claims = [SimpleNamespace(id=id_, agent="ann", origin=None) for id_ in ("a", "b", "c")]
    assert {FairOrder(f"Reader {n}").claims("list", claims)[0] for n in range(50)} == {"a", "b", "c"}


def test_a_cursor_for_a_moment_that_never_was_is_refused(ann, debate):
    for text in ("One", "Two"):
        say(ann, debate, text)
    parts = urlsafe_b64decode(f"{ann.outline(debate, limit=1).next}==").split()
    parts[2] = b"never"
    with pytest.raises(InvalidInput, match="cursor"):
        ann.outline(debate, after=urlsafe_b64encode(b" ".join(parts)).decode())
