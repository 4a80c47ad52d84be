"""Code that only one branch of a static rule tells from its opposite. Model-labelled."""

import pytest

from tests.audit.test_static_rules import broken

FILES = {"B9": "audit/rig/planted.py", "N8": "secretary/planted.py"}

VIOLATIONS = [
    (
        "B1",
        "import importlib\na = importlib.import_module\nb = a\nc = b\nd = c\ne = d\ne('threading').Barrier",
    ),
    ("B4", "SQL = 'SELECT value FROM entries'"),
    ("B5", "def f(edges):\n    n = sum(1 for e in edges if e.kind == 'supports')\n    return n > 3"),
    ("B5", "def f(xs):\n    return sorted(xs, key=lambda x: len(x.parts))"),
    ("B5", "n = 1\ndef f(votes, n):\n    return votes > n"),
    ("B5", "def f(votes):\n    return votes * 2"),
    ("B5", "def f(votes, evidence):\n    return votes ** evidence"),
    ("B5", "def chart(votes, low):\n    top = max(votes)\n    return [n == top != low for n in votes]"),
    ("B5", "def chart(votes, evidence, pick):\n    return (votes if pick else evidence) + votes"),
    ("B6", "import operator\ndef f(ratio):\n    return operator.lt(0.3, ratio)"),
    ("B6", "def f(x):\n    return x['value'] > 0.3"),
    ("B7", "import runpy\nrunpy.run_module('numpy')"),
    ("B9", "def f(x):\n    while x.busy:\n        continue"),
    ("B11", "a, b = 'DELETE ', 'FROM marks'\nSQL = a + b"),
    ("B11", "SQL = 'DELETE FROM marks;' * 2"),
    ("N8", "from time import monotonic"),
    ("N8", "from ..views import polls"),
]

INNOCENTS = [
    ("B1", "a = b\nb = a\nprint(f'{a}')"),
    ("B3", "def f(draft):\n    draft.published = True"),
    ("B3", "def g(n):\n    print(n)\ndef f(n):\n    if n > 3:\n        g(n)"),
    ("B4", "def f(a, b):\n    return a & b"),
    ("B5", "ordered = sorted(names, key=str.lower)"),
    ("B5", "sort(names)"),
    ("B5", "def f(xs):\n    return sorted(xs, key=lambda x: len(x.parents))"),
    ("B5", "def f(edges, n):\n    for e in edges:\n        if e.kind == 'supports':\n            n += 1"),
    ("B5", "def f(votes):\n    return votes['at'] > 3"),
    ("B5", "SIZES = {'small': 1, 'large': 2}"),
    ("B5", "def f(g):\n    return g('supports') > 3"),
    ("B5", "def f(claims, end):\n    return claims[-3:end]"),
    ("B5", "def chart(votes, height):\n    return votes * 2 / height"),
    ("B5", "def chart(votes):\n    top = max(votes)\n    return top == 0"),
    ("B9", "def f(xs):\n    for x in xs:\n        print(x)"),
    ("B12", "def f(tx, thing):\n    tx.add_mark(thing, Aspect.ROLE, 'evidence')"),
    ("B12", "def f():\n    word: str = 'evidence'"),
]


@pytest.mark.parametrize(("id_", "code"), VIOLATIONS)
def test_a_violation_is_found(id_, code):
    assert broken([id_], FILES.get(id_, "core/planted.py"), code) == [id_]


@pytest.mark.parametrize(("id_", "code"), INNOCENTS)
def test_innocent_code_passes(id_, code):
    assert broken([id_], FILES.get(id_, "core/planted.py"), code) == []
