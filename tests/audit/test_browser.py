"""The R checks raise no alarm at a new design, and never pass without a browser."""

import re

from arena.audit import run
from tools import chromium

RESTYLED = """
:root { --page: #faf7f0; --accent: #5b3a8c; --sans: Georgia, serif; }
.entry { border-radius: 0; padding: 1rem 1.2rem; box-shadow: 0 1px 3px #0003; transition: background 1s; }
.entry + .entry { margin-top: 1rem; }
.words { font-size: 1.1rem; line-height: 1.7; }
.ruled > li:first-child { border-top: 0; }
.node { border-width: 3px; }
"""


def test_colours_spacing_type_wrappers_and_class_names_may_change(clone, no_canaries, monkeypatch):
    monkeypatch.setenv("ARENA_CHROMIUM", str(chromium.find()))
    web = clone.root / "arena/web"
    for path in (*web.glob("templates/**/*.html"), *web.glob("static/*.css"), *web.glob("static/*.js")):
        text = re.sub(
            r'(?:(?<=class=")|(?<=[\s",>}]\.)|(?<=^\.))post(?![\w-])',
            "entry",
            path.read_text("utf-8"),
            flags=re.M,
        )
        text = text.replace("Read replies", "Show the replies").replace("byline", "signature")
        wrapped = re.sub(r"(\{\{ words\(each, .*\}\})", r'<div class="body">\1</div>', text)
        path.write_text(wrapped, "utf-8")
    assert 'class="body"' in (web / "templates/macros/posts.html").read_text("utf-8")
    clone.append("arena/web/static/posts.css", RESTYLED)
    for check in clone.audit("R1", "R2", "R3", "W11").values():
        assert check.violations == []
        assert [place.what for place in check.why] == ["a canary was missed"]
        assert check.examined


def test_without_a_browser_it_cannot_tell(no_canaries, monkeypatch, tmp_path):
    monkeypatch.setenv("ARENA_CHROMIUM", str(tmp_path / "absent"))
    for check in run.run_audit(["R1", "R4"], 1).checks:
        assert (check.result, check.examined) == ("cannot_tell", None)
        assert any("no browser" in place.what for place in check.why)
