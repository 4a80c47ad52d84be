"""What `python -m tools.generate` derives from the declarations."""

import subprocess
import sys
from collections.abc import Sequence

import pytest

from arena import Participant
from arena.core.context import ReadContext, Session, WriteContext, action, view
from arena.core.operations import Command, Form, Group, Parameter, declared_in, operation
from arena.core.vocabulary import SECRETARIES
from arena.secretary import comparing
from tools.generate.commands import command_of
from tools.generate.files import ROOT, generated


def test_the_generated_files_are_current():
    stale = [path.name for path, text in generated() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "Run: python -m tools.generate"


def command_for(command, form):
    @operation(command, form)
    @action
    def pin(
        ctx: WriteContext,
        claim: str,
        notes: Sequence[str],
        days: int | None = None,
        *,
        base: str,
        undo: bool = False,
    ) -> str: ...

    return command_of(pin.declaration, command)


def test_a_command_follows_the_signature():
    command = Command("pin", Group.CLAIMS, "Pin it.", notes=Parameter("why", name="NOTE"), days="how long")
    derived = command_for(command, Form("Pinned."))
    assert (derived["calls"], derived["done"]) == ("pin", "Pinned.")
    assert derived["arguments"][0]["help"] == "a claim's id"
    assert [{key: each[key] for key in each.keys() - {"help"}} for each in derived["arguments"]] == [
        {"name": "CLAIM", "dest": "claim"},
        {"name": "NOTE", "dest": "notes", "nargs": "+"},
        {"name": "--days", "dest": "days", "type": "int", "metavar": "N"},
        {"name": "--base", "dest": "base", "metavar": "REVISION", "required": True},
        {"name": "--undo", "dest": "undo", "action": "store_true"},
    ]


@pytest.mark.parametrize(
    ("parameters", "problem"),
    [({"notes": "why"}, "needs help for days"), ({"weeks": "how long"}, "has no parameter weeks")],
)
def test_a_declaration_must_fit_the_signature(parameters, problem):
    with pytest.raises(ValueError, match=problem):
        command_for(Command("pin", Group.CLAIMS, "Pin it.", **parameters), Form())


def test_only_a_plain_function_says_whether_it_writes():
    def reads(ctx: ReadContext) -> None: ...

    def plain(session: Session) -> None: ...

    assert operation()(view(reads)).declaration.writes is False
    with pytest.raises(TypeError, match="needs `writes=`"):
        operation()(plain)


def test_the_slow_operations():
    slow = {name for name, declared in declared_in(Participant).items() if declared.slow}
    assert slow == {"whole_debate", "my_data", "author_samples", "export_debate", "export_posts"}


@pytest.mark.parametrize("words", [["--help"], ["submit", "--help"], ["audit", "B0"]])
def test_help_and_the_audit_load_no_declaration(words):
    program = "import sys; from arena.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", program, *words], cwd=ROOT, capture_output=True, check=True)
    loaded = ran.stdout.splitlines()[-1].decode().split()
    assert [name for name in loaded if name.startswith(("arena.features", "arena.core.context"))] == []


def test_the_commands_offer_every_secretary():
    # The secretary imports nothing else of Arena, and help must not load it, so each has the names.
    assert SECRETARIES == comparing.NAMES
