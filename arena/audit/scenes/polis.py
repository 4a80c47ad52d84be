"""A Polis export with its votes, so that importing it makes a poll for each statement."""

from collections.abc import Sequence
from pathlib import Path

from arena.audit.probes.stage import new_path

FOLDER = "conversation"


def written(statements: Sequence[str]) -> str:
    """Returns its folder. The earlier statements have more votes, and none divides people."""
    comments = ["comment-id,author-id,agrees,disagrees,moderated,comment-body"]
    votes = ["timestamp,comment-id,voter-id,vote"]
    for at, text in enumerate(statements):
        answers = [1] * (30 - at) + [-1] * (at % 3)
        comments.append(f"{at},{at},{answers.count(1)},{answers.count(-1)},1,{text}")
        votes += (f"{1_600_000_000 + 3600 * by},{at},{by},{answer}" for by, answer in enumerate(answers))
    (folder := Path(new_path(FOLDER))).mkdir()
    for name, lines in (("comments.csv", comments), ("votes.csv", votes)):
        (folder / name).write_text("\n".join(lines) + "\n", "utf-8")
    return str(folder)
