"""The tool that tries a folder of patches."""

from tools import try_patches

NEW_FILE = """diff --git a/arena/web/planted.py b/arena/web/planted.py
new file mode 100644
--- /dev/null
+++ b/arena/web/planted.py
@@ -0,0 +1 @@
+import numpy
"""


def test_it_names_the_check_that_a_patch_breaks(tmp_path, monkeypatch):
    monkeypatch.setattr(try_patches, "CHECKS", [each for each in try_patches.CHECKS if each.id == "B7"])
    (patch := tmp_path / "library.patch").write_text(NEW_FILE, newline="\n")
    outcome, why = try_patches.outcome_of(patch)
    assert (outcome, why.split()[:2]) == ("caught", ["B7:", "arena/web/planted.py"])


def test_a_patch_that_changes_nothing_is_not_counted_as_missed(tmp_path):
    (patch := tmp_path / "elsewhere.patch").write_text(NEW_FILE.replace("arena/", "docs/"), newline="\n")
    assert try_patches.outcome_of(patch)[0] == "does not apply"
