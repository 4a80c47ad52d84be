"""Every command works, as text and as JSON, and shows people's words only as words."""

import re
import shlex

import pytest

from arena.cli.commands import COMMANDS
from arena.cli.console.terminal import width
from tests.cli.examples import EXAMPLES, TESTED_APART, every_example
from tests.cli.running import ROOT, contents, inside
from tests.cli.world import CONTROLS

CONTROL = re.compile("[\0-\t\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
COMMAND_TO_COPY = re.compile(r" *(arena [a-z]|--after )[ -~]*")


def test_every_command_has_an_example():
    assert {example.command for example in EXAMPLES} == COMMANDS.keys() - TESTED_APART.keys()


@pytest.mark.parametrize(("command", "folder"), TESTED_APART.items())
def test_a_command_without_an_example_is_run_by_its_own_tests(command, folder):
    tests = [path.read_text(encoding="utf-8") for path in (ROOT / "tests" / folder).glob("*.py")]
    assert any(re.search(rf'(inside|main)\(\[?"{command}"', test) for test in tests)


@pytest.mark.parametrize("as_json", [False, True], ids=["text", "json"])
@pytest.mark.parametrize(**every_example)
def test_the_command_does_what_it_says(run, ids, db, example, as_json):
    before = contents(db)
    if as_json:
        assert example.key in run(example.line, "--json", stdin=example.stdin).json
    else:
        ran = run(example.line, stdin=example.stdin)
        assert ran.status == 0, ran.err
        assert ran.out.strip()
        assert example.says in ran.out + ran.err
    if example.then or example.command == "demo":
        assert contents(db) != before
    else:
        assert contents(db) == before
    if example.then:
        assert example.shows.format(**ids) in run(example.then, stdin=example.stdin).out


@pytest.mark.parametrize("tail", [CONTROLS], ids=["controls"])
@pytest.mark.parametrize("options", [[], ["--json"]], ids=["text", "json"])
@pytest.mark.parametrize(**every_example)
def test_stored_control_characters_are_never_printed(run, example, options):
    ran = run(example.line, *options, stdin=example.stdin)
    assert ran.status == 0, ran.err
    assert not CONTROL.search(ran.out + ran.err)


@pytest.mark.parametrize("tail", [CONTROLS], ids=["controls"])
def test_control_characters_are_spelled_out_and_survive_json(run):
    assert r"│ Night buses(\x1bc\x07\x08\r\x0b\x7f\x85\x9b\u2028\u202e\u2066)?" in run("view {debate}").out
    assert run("view {debate} --json").json["question"] == f"Night buses{CONTROLS}?"


@pytest.mark.parametrize(**every_example)
def test_control_characters_in_any_argument_are_never_echoed(ids, example, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    words = [word.format(**ids) for word in shlex.split(example.line)]
    spoiled = [[*words[:at], word + CONTROLS, *words[at + 1 :]] for at, word in enumerate(words)]
    for line in (*spoiled, [*words, CONTROLS], [*words, "--db", f"missing/{CONTROLS}"]):
        ran = inside(*line, stdin=example.stdin)
        assert not CONTROL.search(ran.out + ran.err), line


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(**every_example)
def test_output_fits_forty_columns(run, monkeypatch, example, language):
    monkeypatch.setenv("COLUMNS", "40")
    ran = run(example.line, "--lang", language, stdin=example.stdin)
    assert ran.status == 0, ran.err
    lines = (ran.out + ran.err).splitlines()
    assert [line for line in lines if width(line) > 40 and not COMMAND_TO_COPY.fullmatch(line)] == []
    assert language == "en" or re.search("[一-鿿]", ran.out + ran.err)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_command_has_help(monkeypatch, language):
    monkeypatch.setenv("COLUMNS", "40")
    overview = inside("--help", "--lang", language).out
    assert max(map(width, overview.splitlines())) <= 40
    for name, command in COMMANDS.items():
        assert f"\n  {name} " in overview
        ran = inside(name, "--help", "--lang", language)
        assert ran == inside("help", name, "--lang", language)
        assert ran.status == 0
        assert all(argument.name in ran.out for argument in command.arguments)
