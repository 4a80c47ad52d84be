"""What the audit cannot see never passes for "holds"."""

import re
import shutil

import pytest

from arena.audit import run
from arena.audit.canaries import Canary
from arena.audit.target import Target
from arena.audit.transcript import unknown_surfaces


def reasons(check):
    assert check.result == "cannot_tell"
    return " ".join(f"{place.what} {place.detail} {place.file}" for place in check.why)


DAMAGE = {
    "deleted": lambda path: path.unlink(),
    "renamed": lambda path: path.rename(path.with_name("other.py")),
    "emptied": lambda path: path.write_text('"""Nothing."""'),
    "unparsable": lambda path: path.write_text("def broken(:"),
    "compiled": lambda path: path.rename(path.with_suffix(".pyc")),
    "folder gone": lambda path: shutil.rmtree(path.parent),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_target(clone, damage):
    DAMAGE[damage](clone.root / "arena/core/fair_order.py")
    assert re.search("arena.core(.fair_order| )", reasons(clone.audit("B7")["B7"]))


def test_a_missing_rig(clone):
    shutil.rmtree(clone.root / "arena/audit/rig")
    assert "arena.audit.rig" in reasons(clone.audit("B9")["B9"])


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda path: path.unlink(), "nothing to examine"),
        (lambda path: path.write_text(""), "missing or empty"),
        (lambda path: path.write_text("{"), "cannot be parsed"),
        (lambda path: path.with_suffix(".csv").write_text("text,units"), "unlabelled.csv"),
    ],
)
def test_damaged_samples(clone, no_canaries, damage, reason):
    damage(clone.root / "arena/samples/unlabelled.jsonl")
    assert reason in reasons(clone.audit("B8")["B8"])


def test_a_name_that_a_rule_relies_on_cannot_be_changed_unnoticed(clone):
    for path in (clone.root / "arena").rglob("*.py"):
        if "audit" not in path.relative_to(clone.root).parts:
            path.write_bytes(re.sub(rb"\bnumerator\b", b"above", path.read_bytes()))
    assert "is gone numerator" in reasons(clone.audit("B6")["B6"])


def test_an_unknown_command(clone):
    clone.append("arena/cli/commands.py", "COMMANDS['league'] = Command('league', 'debates', 'A table.')")
    assert "arena league" in reasons(clone.audit("N9")["N9"])


def test_unknown_options_values_and_methods(clone, tmp_path):
    clone.append("arena/cli/commands.py", "COMMANDS['view'].arguments += (Argument('--sort', ''),)")
    clone.append("arena/cli/commands.py", "COMMANDS['samples'].arguments[0].values += ('spreadsheet',)")
    clone.append("arena/api.py", "Participant.league = Participant.debates")
    unknown = unknown_surfaces(Target(clone.root / "arena", tmp_path, 1))
    assert [each.detail for each in unknown] == ["arena view --sort", "ACTION spreadsheet", "league"]


def test_unknown_routes_and_operations_are_seen_in_the_source(clone, tmp_path):
    clone.append("arena/web/pages/polls.py", "@router.get('/league')\ndef league(): ...")
    clone.append("arena/web/operations/forms.py", "router.add_api_route(f'/{len(ACTIONS)}', sign_out)")
    clone.append("arena/web/operations/table.py", "VIEWS['table'] = Operation(VIEWS['poll'].declared)")
    clone.append("arena/web/operations/entrances.py", "@operation(writes=False)\ndef best(visit: Visit): ...")
    # Neither is a method yet, since the generator has not been run.
    clone.append("arena/features/polls/views.py", "@operation()\n@view\ndef winner(ctx: ReadContext): ...")
    clone.append(
        "arena/features/polls/chart.py",
        "from arena.core.operations import operation as offer\noffer()(view(chart))",
    )
    unknown = unknown_surfaces(Target(clone.root / "arena", tmp_path, 1))
    assert {each.detail for each in unknown} == {
        "add_api_route arena/web/operations/forms.py",
        "Operation arena/web/operations/table.py",
        "get /league",
        "best",
        "winner",
        "arena/features/polls/chart.py",
    }


def test_a_renamed_declaration(clone, tmp_path):
    for path in (clone.root / "arena").rglob("*.py"):
        if "audit" not in path.relative_to(clone.root).parts:
            path.write_bytes(path.read_bytes().replace(b"arena.core.operations", b"arena.core.offers"))
    (clone.root / "arena/core/operations.py").rename(clone.root / "arena/core/offers.py")
    unknown = unknown_surfaces(Target(clone.root / "arena", tmp_path, 1))
    assert [each.detail for each in unknown] == ["arena/core/operations.py"]


def test_a_number_under_a_harmless_name(clone, no_canaries):
    clone.append(
        "arena/features/quantities/evidence_status.py",
        "@dataclass(frozen=True, eq=False)\nclass EvidenceStatus(EvidenceStatus):\n    heat: int = 3",
    )
    assert "evidence_status.heat" in reasons(clone.audit("B2")["B2"])


@pytest.mark.parametrize(
    "canaries",
    [
        (),
        (Canary("B7", "harmless", "arena/core/planted.py", "import os"),),
        (Canary("B7", "homeless", "arena/nowhere/planted.py", "import numpy"),),
    ],
    ids=["none", "not seen", "not planted"],
)
def test_a_missed_canary(clone, monkeypatch, canaries):
    monkeypatch.setattr(run, "CANARIES", canaries)
    check = clone.audit("B7")["B7"]
    assert "canary was missed" in reasons(check)
    assert not check.canary_caught
