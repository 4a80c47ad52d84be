"""The documentation says what the code does: its examples run, and its lists are complete."""

import re
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import arena as package
from arena import Arena, Participant, to_json
from arena.cli.commands import COMMANDS, COMMON
from arena.cli.parser import parser_for
from arena.core import limits
from arena.features.accounts import actions as accounts
from arena.features.hosting import invitations
from arena.scaffold.sqlite import _OLDEST_SQLITE
from arena.web import refusals
from arena.web.operations.table import OPERATIONS
from arena.web.security import guards, passwords
from arena.web.security.throttling import Throttles
from tests.cli.running import ARENA, environment, inside, process
from tests.cli.serving import serving

ROOT = Path(__file__).resolve().parent.parent
READMES = ["README.md", "README.zh.md"]
DOCS = sorted(page.relative_to(ROOT).as_posix() for page in (ROOT / "docs").rglob("*.md"))

PLACEHOLDER = re.compile(r"<([a-z-]+)>")
ANSWERED_PROMPT = re.compile(r"(.*(?:\[y/n/q\]|to open it:)) (\w)")


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.M | re.S)


def section(page, title):
    return read(page).split(f"\n## {title}\n")[1].split("\n## ")[0]


def first_cells(text):
    """The names in code type that open the rows of a table."""
    cells = re.findall(r"^\| (`.*?) \|", text, re.M)
    return [name for cell in cells for name in re.findall(r"`\[?([\w-]+)[^`]*`", cell)]


def python(folder, *words):
    done = subprocess.run(
        [sys.executable, *words],
        input="",
        cwd=folder,
        env=environment({"PYTHONUTF8": "1", "no_proxy": "127.0.0.1"}),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, (words, done.stderr)
    return done


def find_line(shown, printed, ids):
    """Take the printed line that reads as `shown`. A placeholder that is new takes the id in its place."""

    def pattern_for(placeholder):
        return ids.get(placeholder[1], "([a-z][0-9a-f]{16})")

    parts = PLACEHOLDER.split(" ".join(shown.split()))
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = map(pattern_for, PLACEHOLDER.finditer(shown))
    new = [name for name in PLACEHOLDER.findall(shown) if name not in ids]
    for line in printed:
        if found := re.fullmatch("".join(parts), " ".join(line.split())):
            ids.update(zip(new, found.groups(), strict=True))
            printed.remove(line)
            return
    pytest.fail("\n".join([f"Not printed: {shown}", *printed]))


@pytest.mark.parametrize("page", [*READMES, "docs/using/command-line.md", "docs/using/secretary.md"])
def test_the_commands_run_and_print_what_is_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONUTF8", "1")
    steps = re.split(r"^\$ arena ", "".join(blocks(page, "console")), flags=re.M)[1:]
    assert steps
    ids = {}
    for step in steps:
        command, *shown = [line for line in step.splitlines() if line != "..."]
        words = shlex.split(PLACEHOLDER.sub(lambda name: ids[name[1]], command))
        typed = "".join(f"{found[2]}\n" for line in shown if (found := ANSWERED_PROMPT.fullmatch(line)))
        # The README's few commands start real processes. For the others that would be nearly all the work.
        ran = (process if page in READMES else inside)(*words, stdin=typed)
        assert ran.status == 0, (words, ran.err)
        printed = [*ran.out.splitlines(), *ran.err.splitlines()]
        for line in shown:
            find_line(ANSWERED_PROMPT.sub(r"\1", line), printed, ids)


def test_the_api_example_prints_what_is_shown(tmp_path):
    (code,), (output,) = (
        blocks("docs/reference/python-api.md", "python"),
        blocks("docs/reference/python-api.md", "text"),
    )
    assert python(tmp_path, "-c", code).stdout == output


def test_the_http_example_prints_what_is_shown(tmp_path):
    (code,), (output,) = (
        blocks("docs/reference/http-api.md", "python"),
        blocks("docs/reference/http-api.md", "text"),
    )
    with serving(*ARENA, "serve", cwd=tmp_path, env=environment()) as started:
        assert python(tmp_path, "-c", code, started["url"]).stdout == output


def test_the_http_page_lists_exactly_the_operations():
    listed = []
    for title in ("Entrances", "Actions", "Views"):
        shared, _, table = section("docs/reference/http-api.md", title).partition("| Not in the Python API")
        listed += [*re.findall(r"`(\w+)`", shared), *first_cells(table)]
        assert "|  |" not in table, "An operation has no docstring."
    assert sorted(listed) == sorted(OPERATIONS)


def test_the_http_page_lists_exactly_the_errors():
    stated = re.findall(r"^\| `(\w+)` \| (\d+) ", section("docs/reference/http-api.md", "Errors"), re.M)
    assert sorted((int(status), name) for name, status in stated) == sorted(refusals._KINDS.values())


def test_the_stated_web_limits_are_the_real_ones():
    page = " ".join((read("docs/using/web.md") + read("docs/operating/deploying.md")).split())
    rates = [(f"{each.times:,}", f"{each.seconds:,}") for each in vars(Throttles()).values()]
    assert re.findall(r"\| ([\d,]+) \| ([\d,]+) \|", page) == rates
    for words in (
        f"at most {guards.MOST_BODY_BYTES:,} bytes",
        f"invite {invitations.MOST_AT_ONCE:,} names",
        f"hold {accounts._MOST_TOKENS} tokens",
        f"{passwords.SHORTEST} to {passwords.LONGEST} characters",
        f"The login | {accounts.LIFETIMES[accounts.Secret.LOGIN] // 86_400_000} days",
    ):
        assert words in page


def test_the_web_page_lists_exactly_the_cookies():
    source = "".join(read(path) for path in (ROOT / "arena/web").rglob("*.py"))
    stated = first_cells(section("docs/using/web.md", "What the browser keeps"))
    assert sorted(stated) == sorted(re.findall(r'_COOKIE = "(\w+)"', source))


def test_the_web_page_gives_the_version_of_every_vendored_library():
    stated = re.findall(r"(\w+)\S*\s+(\d[\d.]+)\s+\(", section("docs/using/web.md", "Vendored libraries"))
    assert {name.lower(): [version] for name, version in stated} == {
        path.name.split(".")[0]: re.findall(r'version[:=]"([\d.]+)"', read(path))
        for path in (ROOT / "arena/web/static/vendor").glob("*.js")
    }


def test_the_command_reference_matches_the_parser():
    page = read("docs/reference/commands.md")
    documented = dict(re.findall(r"^\| `arena ([\w-]+)(.*?)`", page, re.M))
    common = first_cells(section("docs/reference/commands.md", "Options of every command"))
    assert list(documented) == list(COMMANDS)
    assert len(common) == len(COMMON)
    for name, usage in documented.items():
        accepted = [
            action.option_strings[-1] if action.option_strings else action.metavar
            for action in parser_for(COMMANDS[name])._actions
        ]
        named = re.findall(r"(--[\w-]+|[A-Z_]+)", re.sub(r"(--[\w-]+) [A-Z_]+", r"\1", usage))
        assert sorted([*named, *common, "--help"]) == sorted(accepted), name


def test_the_api_page_lists_exactly_the_public_surface():
    def methods(class_):
        return sorted(name for name in dir(class_) if name[0] != "_" and callable(getattr(class_, name)))

    surface = section("docs/reference/python-api.md", "The public surface")
    table = section("docs/reference/python-api.md", "Methods of `Participant`")
    assert sorted(first_cells(surface)) == sorted(package.__all__)
    assert sorted(first_cells(table)) == methods(Participant)
    assert [name for name in methods(Arena) if not re.search(rf"[`.]{name}\(", surface)] == []
    assert "|  |" not in table, "A method has no docstring."


def test_the_rules_define_every_observation(host):
    assert first_cells(section("docs/why/rules.md", "Observations")) == list(to_json(host.observe()))


def test_the_architecture_names_the_tables_and_the_format(arena, db):
    with closing(sqlite3.connect(db)) as connection:
        tables = [
            name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        (version,) = connection.execute("PRAGMA user_version").fetchone()
    assert sorted(first_cells(section("docs/developing/architecture.md", "The store"))) == sorted(tables)
    assert f"The format version is {version}." in read("docs/developing/architecture.md")


def test_the_stated_sizes_are_the_limits():
    stated = re.findall(r"\| ([\d,]+) \w+ \|", section("docs/why/limits.md", "Sizes"))
    kept = [limits.UTTERANCE, limits.QUESTION, limits.NOTE, limits.NAME, limits.OPTIONS]
    kept += [limits.THEMES, limits.PAGE]
    assert stated == [f"{limit:,}" for limit in kept]


def test_the_index_links_every_page():
    linked = re.findall(r"\]\((\S+?)\)", read("docs/README.md"))
    assert sorted(f"docs/{page}" for page in ["README.md", *linked]) == DOCS


@pytest.mark.parametrize("page", READMES)
def test_the_readme_links_every_group_of_pages(page):
    groups = {Path(each).parent.name for each in DOCS} - {"docs"}
    assert set(re.findall(r"^\| \[.*?\]\(docs/README.md#(\w+)\)", read(page), re.M)) == groups


def test_every_page_that_the_code_names_exists():
    folders = [ROOT / name for name in ("arena", "benchmarks", "deploy", "tests", "tools")]
    files = [*ROOT.glob("*.txt"), *(path for folder in folders for path in folder.rglob("*"))]
    named = {
        (path, page.decode())
        for path in files
        if path.is_file() and path.suffix != ".pyc"
        for page in re.findall(rb"(?<![\w/])docs/[\w/-]+\.md", path.read_bytes())
    }
    assert named
    assert [(path, page) for path, page in named if page not in DOCS] == []


@pytest.mark.parametrize("page", READMES)
def test_the_readme_states_the_oldest_sqlite_that_works(page):
    assert "SQLite {}.{}+".format(*_OLDEST_SQLITE) in read(page)


def test_every_link_leads_somewhere():
    links = [
        (page, link)
        for page in READMES + DOCS
        for link in re.findall(r"\]\((?!https?://)(\S+?)\)", read(page))
    ]
    assert links
    for page, link in links:
        path, _, anchor = link.partition("#")
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), (page, link)
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
