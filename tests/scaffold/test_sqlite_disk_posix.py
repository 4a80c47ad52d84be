"""Writes that the operating system itself refuses part-way."""

import os
import resource
from contextlib import closing, contextmanager

import pytest

from arena import StoreError
from arena.scaffold import open_store
from tests.scaffold.worker import write_note


@contextmanager
def room_for(size):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("size", [150_001, 400_000])
def test_a_disk_that_fills_keeps_exactly_what_was_acknowledged(db, size):
    written = []
    with closing(open_store(str(db))) as store:
        written += [store.write(write_note).id for _ in range(8)]
    for _reopening in range(3):
        with room_for(size + db.stat().st_size // 4), pytest.raises(StoreError, match="full"):  # noqa: SIM117
            with closing(open_store(str(db))) as store:
                for _ in range(1000):
                    written.append(store.write(write_note).id)
    assert len(written) > 8
    with closing(open_store(str(db))) as store:
        written.append(store.write(write_note).id)
        assert [note.id for note in store.read(lambda tx: tx.members("note"))] == written


@pytest.mark.parametrize("size", [0, 1000, 5000, 40_000])
def test_a_store_whose_making_ran_out_of_room_can_be_made_later(db, size):
    with room_for(size), pytest.raises(StoreError, match=r"full|room"):
        open_store(str(db))
    with closing(open_store(str(db))) as store:
        assert store.write(write_note).data == {"after": 0}


def test_a_pipe_is_no_store(db):
    os.mkfifo(db)
    with pytest.raises(StoreError, match="must be a file"):
        open_store(str(db))
