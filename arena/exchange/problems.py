"""What is wrong with a file: several things at once, each with its place and its remedy."""

import json
from typing import Any, NoReturn

from arena.core.limits import IMPORTED_THINGS, UTTERANCE
from arena.errors import InvalidInput
from arena.messages import _

MOST_LEVELS = 1_000
_MOST_PROBLEMS = 10


def refuse(file: str, problem: str) -> NoReturn:
    Problems(file).refuse(None, problem)


def parsed_json(text: str, problems: "Problems", **options: Any) -> object:
    try:
        return json.loads(text, **options)
    except RecursionError:
        problems.refuse_depth(None)
    # Not only JSONDecodeError: a number may have more digits than Python converts.
    except ValueError as error:
        problem = _("This is not valid JSON at column {column}. Correct it there, or export the file again.")
        problems.refuse(getattr(error, "lineno", None), problem.format(column=getattr(error, "colno", "?")))


class Problems:
    def __init__(self, file: str, most_things: int = IMPORTED_THINGS) -> None:
        self.file, self._most_things = file, most_things
        self._found: list[str] = []

    def add(self, line: int | None, problem: str) -> None:
        """`problem` ends with what to do about it. Reading stops once there are enough to go on with."""
        self._found.append(
            _("{file}: {problem}", file=self.file, problem=problem)
            if line is None
            else _("{file}, line {line}: {problem}", file=self.file, line=line, problem=problem)
        )
        if len(self._found) == _MOST_PROBLEMS:
            self.refuse_any()

    def refuse(self, line: int | None, problem: str) -> NoReturn:
        """Stop at a problem that reading cannot get past, and give the earlier ones with it."""
        self.add(line, problem)
        raise InvalidInput("\n".join(self._found))

    def check_count(self, things: int) -> None:
        """`things` is the fewest that the file can hold, by what has been read so far."""
        if things > self._most_things:
            problem = _(
                "One import holds up to {limit:,} claims, links and other things. Divide the file.",
                limit=self._most_things,
            )
            self.refuse(None, problem)

    def check_length(self, line: int | None, text: str) -> None:
        if len(text) > UTTERANCE:
            problem = _("This text has {length:,} characters; the limit is {limit:,}. Break it up.")
            self.add(line, problem.format(length=len(text), limit=UTTERANCE))

    def refuse_depth(self, line: int | None) -> NoReturn:
        problem = _("This is nested more than {most:,} levels deep. Divide it into parts.", most=MOST_LEVELS)
        self.refuse(line, problem)

    def refuse_any(self) -> None:
        if self._found:
            raise InvalidInput("\n".join(self._found))
