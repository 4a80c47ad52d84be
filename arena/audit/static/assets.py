"""B2 in templates, scripts and styles. They have no syntax tree here, so every name in them is read."""

import re
from collections.abc import Iterator

from arena.audit.findings import Finding
from arena.audit.static.judgements import NAMED
from arena.audit.static.names import says

SUFFIXES = (".html", ".htm", ".jinja", ".j2", ".svg", ".js", ".mjs", ".css")
THIRD_PARTY = "arena/web/static/vendor/"

_QUOTED = r""" (?: "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' ) """
# Comments and messages are prose, which may say that there is no score.
_PROSE = re.compile(
    rf"""\{{\#.*?\#\}} | <!--.*?--> | /\*.*?\*/ | (?:^|(?<=\s))//[^\n]*
    | \b_\(\s*{_QUOTED} | \bngettext\(\s*{_QUOTED}\s*,\s*{_QUOTED}""",
    re.VERBOSE | re.DOTALL,
)
_NAME = re.compile(r"\w[\w-]*")


def judgements_in(file: str, text: str) -> Iterator[Finding]:
    code = _PROSE.sub(lambda prose: "\n" * prose[0].count("\n"), text)
    for number, line in enumerate(code.split("\n"), 1):
        for name in _NAME.findall(line):
            if says(name, "judgement"):
                yield Finding(NAMED, name, file, number)
