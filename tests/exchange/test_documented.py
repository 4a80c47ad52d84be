"""The pages on import and export say what the code does."""

import re
from dataclasses import MISSING, fields, is_dataclass
from enum import StrEnum
from pathlib import Path

from arena.api import to_json
from arena.core import limits, record
from arena.exchange import problems
from arena.exchange.inputs import context, files
from arena.exchange.tables import rows, spreadsheet
from arena.web.operations import files as uploads

DOCS = Path(__file__).parents[2] / "docs"
ARCHIVE = (DOCS / "reference/archive.md").read_text("utf-8")
EXCHANGE = (DOCS / "using/import-export.md").read_text("utf-8")


def test_the_archives_page_has_every_field_and_value():
    types = [each for each in vars(record).values() if isinstance(each, type)]
    every_field = [field for each in filter(is_dataclass, types) for field in fields(each)]
    values = {value for each in types if issubclass(each, StrEnum) for value in each}
    assert {field.name for field in every_field} | values <= set(re.findall(r'`"?(\w+)"?`', ARCHIVE))
    required = {field.name for field in every_field if field.default is MISSING}
    assert set(re.findall(r"\*\*`(\w+)`\*\*", ARCHIVE)) == required | {"format", "version"}


def test_the_example_archive_imports_with_the_documented_result(host, tmp_path):
    (example,) = re.findall(r"```json\n(.*?)```", ARCHIVE, re.S)
    (tmp_path / "a.json").write_text(example, "utf-8")
    outcome = host.import_debate(tmp_path / "a.json")
    assert (outcome.claims, outcome.relations, len(host.disputes(outcome.id).disputes)) == (2, 1, 1)
    assert [name for name in (*to_json(outcome), *spreadsheet.COLUMNS) if f"`{name}`" not in EXCHANGE] == []


def test_the_stated_limits_are_the_real_ones():
    table = EXCHANGE.split("### Limits")[1].split("\n\n")[1]
    stated = {int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*\d", table)}
    assert stated >= {
        files.MOST_BYTES // 10**6,
        uploads.MOST_UPLOAD_BYTES // 10**6,
        problems.MOST_LEVELS,
        limits.IMPORTED_THINGS,
        limits.UTTERANCE,
        rows.MOST_CLAIMS,
        context.MOST_LINES,
        uploads.MOST_THINGS,
        uploads.MOST_CHARACTERS,
    }
