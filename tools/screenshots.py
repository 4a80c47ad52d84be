"""Take the README's screenshots again, from a real server with the demo debates."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from arena.demo import chinese, english
from tools import chromium

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "docs" / "screenshots"

_MOST_BYTES = 250_000
_REMARK = "We should close it because children cannot cross safely. The shops would adapt."


@contextmanager
def serving(db: Path, *options: str) -> Iterator[dict[str, str]]:
    """A server process on a free port. Gives its `url` and `operator_link`."""
    command = [sys.executable, "-m", "arena", "serve", "--port", "0", "--json", "--db", str(db), *options]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            announced = ""
            for line in server.stdout or ():
                announced += line
                if line.rstrip().endswith("}"):
                    break
            else:
                raise RuntimeError("The server ended before it gave its address.")
            yield json.loads(announced)
        finally:
            server.terminate()


def _in_debate(browser: Browser, url: str, question: str, name: str, locale: str) -> Page:
    page = browser.new_page(base_url=url, locale=locale, viewport={"width": 1366, "height": 960})
    page.goto("/sign-up")
    page.fill("[name=name]", name)
    page.click("main button")
    page.get_by_role("link", name=question).click()
    page.wait_for_selector(".post")
    return page


def _take(browser: Browser, url: str) -> None:
    page = _in_debate(browser, url, chinese.SCRIPT.question, "小林", "zh-CN")
    page.screenshot(path=FOLDER / "debate-zh.png")

    page = _in_debate(browser, url, english.SCRIPT.question, "Sam", "en-GB")
    page.screenshot(path=FOLDER / "debate.png")
    debate = page.url

    page.set_viewport_size({"width": 1366, "height": 960})
    page.goto(f"{debate}/map")
    page.screenshot(path=FOLDER / "map.png")

    page.set_viewport_size({"width": 390, "height": 740})
    page.goto(debate)
    page.fill("[name=text]", _REMARK)
    page.click(".composer .go-on button")
    page.wait_for_selector("#confirming")
    page.screenshot(path=FOLDER / "confirm.png")


def main() -> int:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        serving(Path(folder, "arena.db"), "--demo") as started,
        sync_playwright() as playwright,
    ):
        _take(playwright.chromium.launch(executable_path=chromium.find()), started["url"])
    sizes = {path.name: path.stat().st_size for path in sorted(FOLDER.glob("*.png"))}
    for name, size in sizes.items():
        print(f"{name}: {size:,} bytes" + (f", which is over {_MOST_BYTES:,}" if size > _MOST_BYTES else ""))
    return 1 if max(sizes.values()) > _MOST_BYTES else 0


if __name__ == "__main__":
    sys.exit(main())
