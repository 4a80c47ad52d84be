"""Finding an export's files by what they hold."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from arena.exchange.inputs.files import File
from arena.exchange.polis.comments import NEEDED
from arena.exchange.polis.summary import is_summary
from arena.exchange.polis.votes import COLUMNS
from arena.exchange.problems import refuse
from arena.exchange.tables.rows import find_header, listed, plain_name
from arena.messages import _

_TABLE_NAME = re.compile(r".*\.(?:csv|tsv|txt|tab)|[^.]*", re.IGNORECASE)
# A file that has the name but not the content is an error to report, not a file to pass over.
_ROLE_NAME = re.compile(
    r"(?:.*[-_ ])?(?<!participant.)(?<!participants.)(comments|votes|summary)"
    r"(?: ?\(\d+\))?\.(?:[ct]sv|xlsx?|ods)",
    re.IGNORECASE,
)


class Export(NamedTuple):
    """Of `activity`, comment-clusters.csv, only the hidden marks are read. `format` is format.json."""

    comments: File
    votes: File | None
    summary: File | None
    activity: File | None
    format: File | None
    others: Sequence[File]


def find_export(files: Sequence[File], name: str, *, insist: bool) -> Export | None:
    """None if these are not Polis's files. Of nested exports, the outer one is read."""
    roles = [(file, _role(file, alone=len(files) == 1)) for file in files]
    evident = [file for file, role in roles if role in ("comments", "votes", "activity")]
    if not evident and not insist:
        return None
    level = min((len(file.folders) for file in evident or files), default=0)
    here = [(file, role) for file, role in roles if len(file.folders) == level]

    def only(*surest_first: str) -> File | None:
        found = next(filter(None, ([file for file, its in here if its == role] for role in surest_first)), [])
        if len(found) > 1:
            paths = listed(["/".join((*file.folders[-1:], file.name)) for file in found])
            problem = _("It holds more than one Polis export: {files}. Import one at a time.", files=paths)
            refuse(name, problem)
        return found[0] if found else None

    comments = only("comments", "bare comments", "named comments", "activity")
    if comments is None and insist and len(files) == 1 and not evident:
        comments = files[0]
    if comments is None:
        problem = _(
            "Polis's comments.csv is missing. Import the folder or zip that holds it beside votes.csv."
        )
        refuse(name, problem)
    here = [(file, role) for file, role in here if file.folders == comments.folders and file != comments]
    votes, summary = only("votes", "named votes"), only("named summary", "summary")
    others = [file for file in files if file not in (comments, votes, summary)]
    return Export(comments, votes, summary, only("activity"), only("format"), others)


def _role(file: File, *, alone: bool) -> str | None:
    named = _ROLE_NAME.fullmatch(file.name)
    by_name = f"named {named[1].lower()}" if named and not alone else None
    if file.open is None or not (alone or _TABLE_NAME.fullmatch(file.name)):
        return "format" if file.open and file.name.lower().endswith("format.json") else by_name
    opening = file.opening()
    if find_header(opening, COLUMNS):
        return "votes"
    if header := find_header(opening, NEEDED):
        names = set(map(plain_name, header.names))
        if names & {"agrees", "authorid"}:
            return "comments"
        # Other tools borrow the two needed names for a plain table.
        if "moderated" not in names:
            return "bare comments"
        return (
            "activity"
            if not by_name and ("active" in names or "comment-clusters.csv" in file.name)
            else "comments"
        )
    return by_name or ("summary" if is_summary(opening) else None)
