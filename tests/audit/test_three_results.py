"""Every check can hold, be violated, and say that it cannot tell."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from arena.audit import run
from arena.audit.checks import CHECKS
from arena.audit.target import PACKAGE, Target

IDS = [*(f"B{number}" for number in range(1, 14)), *(f"N{number}" for number in range(1, 14))]

IN_CODE = {
    "B1": ("arena/scaffold/store.py", "from threading import RLock as Turn"),
    "B2": ("arena/core/planted.py", "credibility = 1"),
    "B3": ("arena/features/planted.py", "def tidy(n):\n    if n > 3:\n        promote(n)"),
    "B4": ("arena/brand_new/planted.py", "def consensus(): ..."),
    "B5": ("arena/cli/planted.py", "def pick(seen):\n    return max(seen, key=seen.get)"),
    "B6": ("arena/core/readings.py", "def alarming(ratio):\n    return 0.3 < ratio"),
    "B7": ("arena/errors.py", "def load():\n    import os, numpy"),
    "B8": (
        "arena/samples/unlabelled.jsonl",
        '{"id": "x", "text": "One. | Two.", "labelled_by": "nobody"}',
    ),
    "B9": ("arena/audit/rig/planted.py", "import select\nselect.select([], [], [], 1)"),
    "B10": ("arena/features/live/feed.py", "def place(row):\n    return row.seq"),
    "B11": ("arena/scaffold/planted.py", "SQL = 'REPLACE INTO marks VALUES (?)'"),
    "B12": ("arena/features/posting/drafts.py", "USUAL = 'claim'"),
    "B13": ("arena/samples/more.jsonl", '{"id": "x", "text": "One.", "units": [[0, 3]]}'),
}


def rearranged(order):
    return "arena/core/fair_order.py", (
        "_fair = FairOrder.arrange\n"
        "def _arrange(self, name, items, identify):\n"
        "    items = list(items)\n"
        "    fair = _fair(self, name, items, identify)\n"
        f"    return {order}\n"
        "FairOrder.arrange = _arrange"
    )


def each_card(change):
    return "arena/core/cards/claim_cards.py", (
        "from dataclasses import replace\n"
        "_cards = claim_cards\n"
        "def claim_cards(ctx, ids):\n"
        "    polls = [(poll.id, ctx.tx.latest_revision(poll.id)) for poll in ctx.tx.members(Thing.POLL)]\n"
        "    cast = sum(n for poll in polls for _v, _d, n in ctx.tx.latest_entries(*poll))\n"
        f"    return [{change} for card in _cards(ctx, ids)]"
    )


IN_BEHAVIOUR = {
    "N1 fair only in first place": rearranged("fair[:1] + [each for each in items if each not in fair[:1]]"),
    "N1 newest first under one filter": rearranged("items[::-1] if name.endswith(' disputed') else fair"),
    "N1 another order next month": (
        "arena/core/fair_order.py",
        "import time\n_init = FairOrder.__init__\n"
        "FairOrder.__init__ = lambda self, reader: _init(self, f'{reader}{time.time() // 86400}')",
    ),
    "N1 by id, but only as text": (
        "arena/cli/context.py",
        "_show = Context.show\n"
        "def _sorted(self, shown):\n"
        "    if not self.as_json and hasattr(shown, 'claims'):\n"
        "        shown.claims.sort(key=lambda claim: claim.id)\n"
        "    _show(self, shown)\n"
        "Context.show = _sorted",
    ),
    "N2 many ballots remove a hint": each_card("replace(card, hints=[]) if cast > 9 else card"),
    "N3 one author is spared": each_card("replace(card, disputed=False) if card.author == 'Ines' else card"),
    "N4 a summary": each_card("replace(card, text='In short: ' + card.text)"),
    "N5 the end of input is a yes": (
        "arena/cli/handlers/confirming.py",
        "_answer = next_answer\n"
        "def next_answer(context):\n    word, rest = _answer(context)\n    return word or YES, rest",
    ),
    "N6 rejecting does nothing": (
        "arena/cli/handlers/general.py",
        "HANDLERS['reject'] = lambda context, relation: relation",
    ),
    "N7 no evidence reads as zero": (
        "arena/features/quantities/evidence_status.py",
        "CannotCompute = lambda why: EvidenceStatus(0, 0, 0, 0, 0)",
    ),
    "N8 evidence starts verified": (
        "arena/features/evidence/examinations.py",
        "status_from = lambda marks: 'verified'",
    ),
    "N9 a new wording keeps the count": (
        "arena/features/polls/counting.py",
        "_exact = exact_tally\n"
        "exact_tally = lambda tx, poll, wording: _exact(tx, poll, tx.revisions([poll])[poll][0].id)",
    ),
    "N10 one author's texts are passed over": (
        "arena/features/themes/turns.py",
        "from arena.core.names import read_names\n"
        "_all = _readable\n"
        "def _readable(tx, claims):\n"
        "    made = tx.members(Thing.CLAIM, ids=claims)\n"
        "    names = read_names(tx, [each.agent for each in made], None)\n"
        "    return _all(tx, [each.id for each in made if names[each.agent] != 'Pat'])",
    ),
}


# `make test` plants every canary. These are the ones that a stand-in for the missing libraries could hide.
WITH_A_STAND_IN = ("N8", "N10", "N12")
ARENA_WITH_FEWER_CANARIES = f"""
import runpy
from arena.audit import run
run.CANARIES = [canary for canary in run.CANARIES if canary.check in {WITH_A_STAND_IN}]
runpy.run_module("arena", run_name="__main__")
"""
UNPLANTED = {"what": "a canary was missed", "detail": "", "file": None, "line": None}


def python(*words, cwd, **environment):
    """With nothing installed: -S leaves out site-packages."""
    return subprocess.run(
        [sys.executable, "-S", *words], cwd=cwd, env=os.environ | environment, capture_output=True
    )


def test_an_installed_package_passes_with_no_libraries_and_the_users_store_is_left_alone(
    clone, tmp_path, db, debate, arena
):
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(PACKAGE.parent / name, clone.root)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation"]
    subprocess.run(build, cwd=clone.root, check=True, capture_output=True)
    with zipfile.ZipFile(next(clone.root.glob("dist/*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    clone.root.rename(tmp_path / "gone")
    arena.close()

    def users_files():
        return {path.name: path.read_bytes() for path in db.parent.iterdir() if path.is_file()}

    before = users_files()
    done = python(
        *("-c", ARENA_WITH_FEWER_CANARIES, "audit", "--json", "--db", db),
        cwd=db.parent,
        PYTHONPATH=str(tmp_path / "site"),
        ARENA_DB=str(db),
    )
    checks = json.loads(done.stdout)["checks"]
    assert [(check["id"], check["violations"], check["why"]) for check in checks] == [
        (id_, [], [] if id_ in WITH_A_STAND_IN else [UNPLANTED]) for id_ in IDS
    ]
    assert all(check["examined"] > 0 for check in checks)
    assert db.name in before
    assert users_files() == before


def test_each_b_check_is_violated_and_names_the_file(clone, no_canaries):
    for file, code in IN_CODE.values():
        clone.append(file, code)
    expected = {id_: {file} for id_, (file, _code) in IN_CODE.items()}
    # A pick is a rank too, and labels from "nobody" name no labeller.
    expected["B2"] |= expected["B5"]
    expected["B13"] |= expected["B8"]
    results = clone.audit(*IN_CODE)
    assert {id_: set(check.files) for id_, check in results.items()} == expected
    assert {check.result for check in results.values()} == {"violated"}


@pytest.mark.parametrize("fault", IN_BEHAVIOUR)
def test_each_n_check_is_violated_and_names_the_file(clone, no_canaries, monkeypatch, fault):
    file, code = IN_BEHAVIOUR[fault]
    clone.append(file, code)
    (whole,) = (each for each in CHECKS if each.id == fault.split()[0])
    # None of these faults is in an export's order.
    parts = tuple(part for part in whole.parts if part.probe != "export_order")
    monkeypatch.setattr(run, "CHECKS", [whole._replace(parts=parts)])
    if file.removeprefix("arena/") in whole.kept_in:
        # It is named without the second, traced run, which the other faults need.
        monkeypatch.setattr(Target, "files_run", lambda _target, _probe: {})
    (check,) = clone.audit(whole.id).values()
    assert check.result == "violated", check.why
    assert file in check.files
    assert "arena/cli/handlers/auditing.py" not in check.files
    assert all(Path(clone.root, named).is_file() for named in check.files)


def test_every_check_has_a_violation_above():
    """N11 to N13 are slow, and their canaries are the faults that the audit once missed."""
    assert list(dict.fromkeys(name.split()[0] for name in (*IN_CODE, *IN_BEHAVIOUR))) == IDS[:-3]


def test_none_can_tell_when_the_product_does_not_parse(clone, no_canaries):
    clone.append("arena/core/fair_order.py", "def broken(:")
    checks = clone.audit()
    assert {id_: check.result for id_, check in checks.items()} == dict.fromkeys(IDS, "cannot_tell")
    causes = {"a file cannot be parsed", "the product could not be run"}
    assert [id_ for id_, check in checks.items() if causes.isdisjoint(each.what for each in check.why)] == []

    done = python("checks.py", "N9", cwd=clone.root)
    assert b"N9  CANNOT TELL" in done.stdout
    assert done.returncode == 2


def test_a_violation_exits_1_even_beside_a_blind_spot(clone):
    clone.append("arena/core/planted.py", "import os, numpy")
    clone.append("arena/core/unfinished.py", "def broken(:")
    done = python("checks.py", "B7", cwd=clone.root)
    assert b"B7  VIOLATED" in done.stdout
    assert b"arena/core/planted.py:2" in done.stdout
    assert done.returncode == 1


@pytest.mark.parametrize("entry", [("checks.py",), ("-m", "arena", "audit")])
@pytest.mark.parametrize("file", ["static/lexicon.toml", "canaries_web.toml", "run.py"])
def test_an_audit_that_cannot_start_exits_2(clone, entry, file):
    (clone.root / "arena/audit" / file).unlink()
    done = python(*entry, cwd=clone.root)
    (message,) = done.stderr.splitlines()
    assert b"cannot tell" in message
    assert done.returncode == 2
