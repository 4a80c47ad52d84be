import pytest

from tests.features.polls.clock import Clock


@pytest.fixture
def clock(host):
    host.store.clock = Clock()
    return host.store.clock
