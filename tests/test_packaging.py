"""A wheel and a git URL each install into a fresh environment, and run away from the checkout."""

import html
import importlib.metadata
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.cli.serving import fetch, serving

ROOT = Path(__file__).parents[1]
OFFLINE = ("--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check")


def clean_environment():
    # Under a git hook, GIT_DIR would aim these commands at the real repository.
    return {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}


def run(*words, cwd, **extra):
    done = subprocess.run(
        words,
        cwd=cwd,
        env=clean_environment() | extra,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy of what git would keep, so that building leaves nothing in the checkout."""
    copy = tmp_path / "source"
    shutil.copytree(ROOT / "arena", copy / "arena", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, copy)
    return copy


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=source)
    (built,) = (source / "dist").glob("arena_discussion-*-py3-none-any.whl")
    return str(built)


def git_url(source):
    settings = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for words in (("init",), ("add", "."), ("commit", "--no-verify", "-m", "Copy")):
        run("git", *settings, *words, cwd=source)
    return f"git+{source.as_uri()}"


def install(package, source, tmp_path):
    """Returns the new environment's two programs, and an empty folder to run them in."""
    home, away = tmp_path / "venv", tmp_path / "away"
    away.mkdir()
    venv.create(home, symlinks=os.name != "nt")
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    python, arena = (shutil.which(name, path=scripts) for name in ("python", "arena"))
    assert arena is None

    # Only while installing, the fresh environment borrows pip and setuptools from this one.
    tools = tmp_path / "tools"
    for name in ("pip", "setuptools"):
        lend(name, tools)
    run(python, "-m", "pip", "install", *OFFLINE, package(source), cwd=away, PYTHONPATH=str(tools))
    source.rename(tmp_path / "gone")
    arena = shutil.which("arena", path=scripts)

    installed = run(python, "-X", "utf8", "-c", "import arena; print(arena.__file__)", cwd=away)
    assert Path(installed.strip()).resolve().is_relative_to(home.resolve())
    return python, arena, away


@pytest.mark.parametrize("package", [wheel, git_url])
def test_it_installs_and_runs_in_both_languages(package, source, tmp_path):
    python, arena, away = install(package, source, tmp_path)
    assert run(arena, "--version", cwd=away) == run(python, "-m", "arena", "--version", cwd=away)
    for language in ("en", "zh"):
        options = ("--lang", language, "--db", f"{language}.db", "--as", "Ann")
        debate = json.loads(run(arena, "demo", "--json", *options, cwd=away))["id"]
        claims = json.loads(run(arena, "view", debate, "--json", *options, cwd=away))["claims"]
        for text in (" ".join(claim["text"] for claim in claims), run(arena, "observe", *options, cwd=away)):
            assert bool(re.search("[一-鿿]", text)) == (language == "zh")


def test_the_web_app_runs_from_the_wheel_once_its_libraries_are_there(source, tmp_path):
    python, arena, away = install(wheel, source, tmp_path)
    how = {"cwd": away, "env": clean_environment()}
    bare = subprocess.run([arena, "serve", "--port", "0"], capture_output=True, timeout=120, **how)
    (message,) = bare.stderr.decode().splitlines()
    assert bare.returncode == 1
    assert message.startswith("arena: The web app needs ")

    # A .pth file puts this environment's libraries after the new one's, where the wheel is.
    asked = "import sysconfig; print(sysconfig.get_path('purelib'))"
    libraries = Path(run(python, "-X", "utf8", "-c", asked, cwd=away).strip())
    (libraries / "lent.pth").write_text(sysconfig.get_path("purelib"), encoding="locale")

    with serving(arena, "serve", "--demo", **how) as started:
        url = started["url"]
        debate = json.loads(fetch(f"{url}/api/v1/debates"))["debates"][0]
        page = fetch(f"{url}/d/{debate['id']}")
        assert debate["question"] in html.unescape(page)
        assert "B1" in fetch(f"{url}/no-judge")
        linked = re.findall(r'(?:src|href)="(/static/[^"]+)"', page)
        assert linked
        assert all(fetch(url + address) for address in linked)
        for file in files_under(ROOT / "arena/web/static"):
            assert (
                fetch(f"{url}/static/{file}") == (libraries / "arena/web/static" / file).read_bytes().decode()
            )
    assert files_under(libraries / "arena/web/templates") == files_under(ROOT / "arena/web/templates")


def files_under(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def lend(name, folder):
    distribution = importlib.metadata.distribution(name)
    for top in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
        if (found := Path(distribution.locate_file(top))).is_dir():
            shutil.copytree(found, folder / top)
