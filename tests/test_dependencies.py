"""What pyproject.toml declares, against what is imported and what the tests run with."""

import re
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from arena.audit.static.imports import EDGES
from tools.floors import declared

ROOT = Path(__file__).parents[1]
PINNED = {
    canonicalize_name(name): version
    for file in ROOT.glob("requirements*.txt")
    for name, version in re.findall(r"^([\w-]+)==([\w.]+)", file.read_text(encoding="utf-8"), re.MULTILINE)
}


def required(*extras):
    return {canonicalize_name(each.name): each.specifier for each in map(Requirement, declared(*extras))}


def test_each_library_has_a_lowest_version_and_allows_the_pinned_one():
    for name, allowed in required("postgres", "models").items():
        assert ">=" in str(allowed) and PINNED[name] in allowed, name


def test_what_make_floors_leaves_out_is_pinned_at_its_lowest():
    everything = required("models")
    for name in everything.keys() - required().keys():
        assert [each for each in everything[name] if each.operator == ">="] == [f">={PINNED[name]}"], name


def test_every_library_that_arena_imports_is_declared():
    installed = packages_distributions()
    # Only the audit drives a browser, and it says what to install.
    for module in {module for modules in EDGES.values() for module in modules} - {"playwright"}:
        names = {canonicalize_name(name) for name in installed.get(module, [module])}
        assert names & required("postgres", "models").keys(), module


def test_tokenizers_is_held_below_the_version_that_breaks_wordllama():
    assert "1.0.0" not in required()["tokenizers"]
