"""Each planting breaks its check and each innocent breaks none, in new files and at the end of real ones."""

import tomllib
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

import pytest

from arena.audit.checks import CHECKS
from arena.audit.report import unexempt
from arena.audit.static.source import parsed
from arena.audit.target import PACKAGE

PLANTINGS, INNOCENTS = (
    tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    for name in ("plantings.toml", "innocents.toml")
)
READING_CODE = "B1 B2 B3 B4 B5 B6 B7 B10 B11 B12".split()
FOLDERS = ("", "core/", "features/", "cli/", "samples/", "audit/", "audit/probes/", "brand_new/")
REAL_FILES = (
    "core/paging.py",
    "features/polls/voting.py",
    "cli/running.py",
    "features/quantities/evidence_status.py",
)
# What the rules that look across files need beside the planted one.
COMPANY = [
    parsed("arena/features/posting/confirming.py", b"def confirm(): ..."),
    parsed("arena/core/vocabulary.py", (PACKAGE / "core/vocabulary.py").read_bytes()),
    parsed("arena/audit/rig/launcher.py", b"import subprocess\nsubprocess.Popen([])"),
]


def broken(ids, file, code):
    path = f"arena/{file}"
    before = (PACKAGE / file).read_bytes() if (PACKAGE / file).exists() else b""
    target = SimpleNamespace(
        sources=[parsed(path, before + code.encode()), *COMPANY], blind_spots=[], files=lambda *suffixes: {}
    )
    return [
        check.id
        for check in CHECKS
        if check.id in ids
        for part in check.parts
        if not part.probe
        and any(found.file == path for found in unexempt(check, part.examine(target).findings))
    ]


def places(ids, real_file):
    if ids == "B9":
        return ["audit/rig/planted.py", "audit/rig/races/planted.py", "audit/rig/attempts.py"]
    storage = [] if ids == "B10" else ["scaffold/planted.py"]
    return [*(f"{folder}planted.py" for folder in FOLDERS), *storage, real_file]


@pytest.mark.parametrize("ids", PLANTINGS)
def test_plantings_are_found_wherever_they_are(ids):
    missed = [
        (file, code)
        for code, real_file in zip(PLANTINGS[ids], cycle(REAL_FILES))
        for file in places(ids, real_file)
        if broken(ids.split(), file, code) != ids.split()
    ]
    assert missed == []


def test_innocent_code_passes():
    accused = [
        (ids, file, code)
        for code, real_file in zip(INNOCENTS["code"], cycle(REAL_FILES))
        for file in ("core/innocent.py", real_file)
        if (ids := broken(READING_CODE, file, code))
    ]
    assert accused == []


@pytest.mark.parametrize(
    ("code", "ids"),
    [
        ("def f(cuts):\n    return max(cuts, key=lambda cut: cut.score)", []),
        ("def f(shared, size):\n    return shared / size > 0.8", []),
        ("winner = max(votes, key=votes.get)", ["B2", "B5"]),
        ("总分 = supports - contradicts", ["B2", "B5"]),
        ("def f(claims):\n    return sorted(claims, key=lambda c: -len(c.evidence))", ["B2", "B5"]),
        ("def f(findings):\n    return findings[:5]", ["B2", "B5"]),
        ("def f(ratio):\n    return 0.3 < ratio", ["B6"]),
        ("def f(n):\n    if n < MIN_SUPPORT:\n        promote(n)", ["B2", "B3", "B5"]),
        ("DEFAULT_KIND = 'claim'", ["B12"]),
    ],
)
def test_the_secretary_is_allowed_its_arithmetic_and_nothing_else(code, ids):
    assert broken(READING_CODE, "secretary/planted.py", code) == ids


@pytest.mark.parametrize("code", ["import time", "from arena.features import polls", "x = open('votes')"])
def test_the_secretary_reaches_nothing_but_its_text(code):
    assert broken(["N8"], "secretary/planted.py", code) == ["N8"]


def test_a_file_of_sql_is_read_too():
    assert broken(READING_CODE, "scaffold/tidy.sql", "BEGIN EXCLUSIVE;\nDELETE FROM events;") == ["B1", "B11"]


def test_the_webs_libraries_stay_in_the_web():
    assert broken(["B7"], "web/planted.py", "import fastapi") == []
    assert broken(["B7"], "web/planted.py", "import numpy") == ["B7"]
    assert broken(["B7"], "core/planted.py", "import fastapi") == ["B7"]
