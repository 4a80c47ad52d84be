"""Before Python 3.11.5, a possessive quantifier on a group can match wrongly (CPython issue 106052).

Debian 12 has 3.11.2. Write `(?>(?:ab)*)` instead. On one character or class, as in `[ab]*+`, it is sound.
"""

import ast
import re
from pathlib import Path

import arena

_ESCAPE_OR_CLASS = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]")
_QUANTIFIED_TWICE = re.compile(r"\)(?:[*+?]|\{\d*,?\d*\})\+")


def faulty(source):
    if not re.search(r"\)(?:[*+?]|\{+[\d,]*\}+)\+", source):
        return []
    strings = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return [
        each
        for each in strings
        if isinstance(each, str) and _QUANTIFIED_TWICE.search(_ESCAPE_OR_CLASS.sub("x", each))
    ]


def test_the_faulty_forms_are_told_from_the_sound_ones():
    assert all(map(faulty, ['r"(?:ab?c)*+"', 'r"(a|b)++"', 'rf"(?:{x}){{0,5}}+"']))
    assert not any(map(faulty, [r'r"\)*+"', 'r"[)*+]"', 'r"(?>(?:ab)*)"', 'r"[ab]++"']))


def test_no_group_has_a_possessive_quantifier():
    found = {path: faulty(path.read_text("utf-8")) for path in Path(arena.__file__).parent.rglob("*.py")}
    assert len(found) > 100 and {path: each for path, each in found.items() if each} == {}
