import os

import pytest

from arena.errors import InvalidInput
from tests.exchange.test_files import COMMENTS, VOTES, read


def test_links_in_a_folder_are_not_followed(tmp_path):
    inside, outside = tmp_path / "inside", tmp_path / "outside"
    for folder in (inside, outside):
        folder.mkdir()
    (outside / "comments.csv").write_text(COMMENTS)
    (outside / "votes.csv").write_text(VOTES)
    (inside / "more").symlink_to(outside)
    with pytest.raises(InvalidInput, match="more: This is a link"):
        read(inside)
    (inside / "comments.csv").write_text(COMMENTS)
    (inside / "votes.csv").symlink_to(outside / "votes.csv")
    with pytest.raises(InvalidInput, match=r"votes\.csv: This is a link"):
        read(inside)
    # A link that the user names is their own choice.
    assert read(inside / "more").content.responses[0].agree == 1


def test_a_pipe_is_refused_without_waiting(tmp_path):
    (tmp_path / "comments.csv").write_text(COMMENTS)
    os.mkfifo(tmp_path / "votes.csv")
    for path in (tmp_path, tmp_path / "votes.csv"):
        with pytest.raises(InvalidInput, match="pipe"):
            read(path)
