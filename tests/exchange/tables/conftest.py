import pytest

from arena.exchange.reading import ReadingOptions, read_source


@pytest.fixture
def read(tmp_path):
    def read(content, name="upload", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_source(tmp_path / name, ReadingOptions(**options))

    return read
