import sys
from pathlib import Path

import pytest

from tools import chromium


@pytest.fixture
def nowhere(monkeypatch, tmp_path):
    """A machine whose only place for Chromium is this path, which is empty."""
    monkeypatch.delenv("ARENA_CHROMIUM", raising=False)
    monkeypatch.setattr(chromium, "_candidates", lambda: [tmp_path / "chrome"])
    monkeypatch.setattr(chromium, "_starts", lambda _path: True)
    return tmp_path / "chrome"


def python(code):
    return [sys.executable, "-c", code]


def test_the_variable_comes_first(monkeypatch):
    monkeypatch.setenv("ARENA_CHROMIUM", sys.executable)
    assert chromium.find() == Path(sys.executable)


def test_a_wrong_variable_is_named_and_installs_nothing(monkeypatch, nowhere, capsys):
    monkeypatch.setenv("ARENA_CHROMIUM", "no-such-browser")
    monkeypatch.setattr(chromium, "installers", lambda: iter([[python(f"open({str(nowhere)!r}, 'w')")]]))
    assert chromium.main() == 1
    assert "ARENA_CHROMIUM is no-such-browser" in capsys.readouterr().err
    assert not nowhere.exists()


def test_installers_are_tried_until_one_really_leaves_a_browser(monkeypatch, nowhere):
    ways = [[python("exit(1)")], [python("pass")], [python(f"open({str(nowhere)!r}, 'w')")]]
    monkeypatch.setattr(chromium, "installers", lambda: iter(ways))
    assert chromium.find_or_install() == nowhere


def test_it_says_when_no_installer_works(monkeypatch, nowhere, capsys):
    monkeypatch.setattr(chromium, "installers", lambda: iter([[["no-such-installer"]]]))
    assert chromium.main() == 1
    assert "could not be installed" in capsys.readouterr().err
