"""Find a Chromium for the browser tests, or install one. Prints its path."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from tools.installing import apt_commands, succeeds

_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_ON_MACOS = ("Chromium", "Google Chrome")
_WINDOWS_ROOTS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
_ON_WINDOWS = (
    "Chromium/Application/chrome.exe",
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
# In a process of its own, because Playwright cannot start inside a caller that is already running it.
_ASK_PLAYWRIGHT = """
from playwright.sync_api import sync_playwright

from tools.installing import apt_commands, succeeds
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


class NoChromium(Exception):
    pass


def find() -> Path:
    """ARENA_CHROMIUM, else one on PATH or in a usual place, else Playwright's own."""
    if chosen := os.environ.get("ARENA_CHROMIUM"):
        if found := shutil.which(chosen):
            return Path(found)
        raise NoChromium(f"ARENA_CHROMIUM is {chosen}, which is not a program.")
    for path in _candidates():
        if path.is_file() and _starts(path):
            return path
    raise NoChromium("Chromium was not found. Run python -m tools.chromium, or set ARENA_CHROMIUM.")


def _candidates() -> Iterator[Path]:
    yield from (Path(found) for command in _COMMANDS if (found := shutil.which(command)))
    yield from (Path(f"/Applications/{name}.app/Contents/MacOS/{name}") for name in _ON_MACOS)
    for place in _ON_WINDOWS:
        yield from (Path(os.environ[root], place) for root in _WINDOWS_ROOTS if root in os.environ)
    asked = subprocess.run([sys.executable, "-X", "utf8", "-c", _ASK_PLAYWRIGHT], capture_output=True)
    yield Path(asked.stdout.decode().strip())


def _starts(path: Path) -> bool:
    """Ubuntu's package is a stub that needs snap. On Windows, --version would open a window."""
    if os.name == "nt":
        return True
    try:
        return subprocess.run([path, "--version"], capture_output=True, timeout=60).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def installers() -> Iterator[list[list[str]]]:
    """Each way to install Chromium here, as its commands."""
    if commands := apt_commands("chromium"):
        yield commands
    yield [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]


def find_or_install() -> Path:
    ways = installers()
    while True:
        try:
            return find()
        except NoChromium:
            # Installing another would not mend a wrong ARENA_CHROMIUM.
            if os.environ.get("ARENA_CHROMIUM"):
                raise
        if not any(all(map(succeeds, commands)) for commands in ways):
            raise NoChromium("Chromium could not be installed. Install it, or set ARENA_CHROMIUM.")


def main() -> int:
    try:
        print(find_or_install())
    except NoChromium as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
