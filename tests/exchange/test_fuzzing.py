"""Every importer reads a damaged file into a sound debate, or refuses it. See docs/developing/testing.md."""

import csv
import io
import zipfile
from collections import Counter
from contextlib import contextmanager
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import pytest
from hypothesis import HealthCheck, given, note, settings
from hypothesis import strategies as st
from hypothesis.strategies import sampled_from

from arena import Arena
from arena.core import limits
from arena.core.links import oriented
from arena.core.vocabulary import Link
from arena.errors import InvalidInput
from arena.exchange import aif, argdown, kialo
from arena.exchange.exporting import FILE_TYPES
from arena.exchange.reading import FORMATS, ReadingOptions, read_source
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement
from tests.exchange import damage
from tests.exchange.damage import damaged_bytes, damaged_json, damaged_text, rarely
from tests.exchange.random_debate import RandomDebate
from tests.helpers import every_view

ENCODINGS = sampled_from("utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 gb18030 big5 cp1252".split())
HEADERS = sampled_from(["comment", "Text", "name", "id", "Timestamp", "rating", "Why?", "意見", ""])
TEXTS = sampled_from(
    [
        *("Buses should run all night.", 'She said "no", twice; then left.', "Two lines\nin one cell"),
        *("我們認為夜間公車應該每小時一班。", "Café – déjà vu", "=1+1", ""),
    ]
)
OPTIONS = st.builds(
    ReadingOptions,
    format=rarely(sampled_from(FORMATS)),
    encoding=rarely(ENCODINGS | sampled_from(["shift_jis", "iso2022_jp", "hex"])),
    column=rarely(sampled_from(["1", "2", "comment", ""])),
    header_line=rarely(sampled_from([0, 1, 2, 99])),
    agree=sampled_from([None, 1, -1]),
)


def fuzz(check, times):
    """Run `check(draw)` on `times` the profile's number of examples, and return the set of its outcomes."""
    outcomes = set()

    @settings(max_examples=int(settings().max_examples * times), suppress_health_check=list(HealthCheck))
    @given(st.data())
    def run(data):
        outcomes.add(check(data.draw))

    run()
    return outcomes


@contextmanager
def cpu_limit(seconds):
    """Hypothesis's deadline is by the clock, which a busy machine would break."""
    began = process_time()
    yield
    assert process_time() - began < seconds


def assert_sound(debate):
    statements = {statement.key: statement for statement in debate.statements}
    ends = {each.key: oriented(each.source, each.kind, each.target) for each in debate.relations}
    assert len(statements | ends) == len(debate.statements) + len(debate.relations), "shared key"
    assert not any(limits.is_blank(statement.text) for statement in debate.statements)
    assert all(answer in statements and answer != answered for answer, answered in ends.values())
    shown_under = {key: one.parent for key, one in statements.items()} | {k: e[0] for k, e in ends.items()}
    answering = dict.fromkeys(statements) | {key: answered for key, (_, answered) in ends.items()}
    for edges in (shown_under, answering):
        assert set(edges.values()) <= {None, *edges}
        TopologicalSorter({key: [following] for key, following in edges.items()}).prepare()
    "".join([*debate.skipped, *(statement.text for statement in debate.statements)]).encode()
    for responses in debate.responses:
        final = (responses.agree, responses.disagree, responses.passed)
        assert responses.statement in statements and min(final) >= 0
        assert not responses.steps or responses.steps[-1].ballots == final


@pytest.mark.parametrize(
    ("statements", "relations"),
    [
        ([Statement("a", "A", "b"), Statement("b", "B", "a")], []),
        ([Statement("a", "A")], [ImportedRelation("t", "a", Link.SUPPORTS, "t")]),
    ],
)
def test_a_cycle_is_unsound(statements, relations):
    with pytest.raises(CycleError):
        assert_sound(ImportedDebate(statements=statements, relations=relations))


@pytest.mark.parametrize("module", [kialo, argdown, aif])
def test_a_damaged_argument_map_is_refused_or_read_soundly_and_written_back(module):
    name = module.__name__.rpartition(".")[2]
    samples = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob(f"arguments/{name}*"))]
    if write := getattr(module, "write", None):
        samples += [write(module.read(sample, "sample")) for sample in samples]

    def content(debate):
        return [one.text for one in debate.statements], Counter(each.kind for each in debate.relations)

    def is_read(draw):
        sample = draw(sampled_from(samples))
        damaged = damaged_text(sample, damage.OUTLINE_TOKENS)
        # Line ends are made plain before any reader sees them.
        text = draw(damaged | damaged_json(sample) if module is aif else damaged).replace("\r", "\n")
        with cpu_limit(2):
            module.recognises(text)
            try:
                debate = module.read(text, "fuzzed")
            except InvalidInput as refusal:
                assert str(refusal).startswith("fuzzed")
                return False
            assert_sound(debate)
            if write:
                assert content(module.read(write(debate), "written")) == content(debate)
        return True

    assert fuzz(is_read, 1.5 if module is argdown else 5) == {True, False}


def as_csv(draw, rows):
    delimiter, end = draw(sampled_from(",;\t")), draw(sampled_from(["\n", "\r\n", "\r"]))
    csv.writer(file := io.StringIO(), delimiter=delimiter, lineterminator=end).writerows(rows)
    return file.getvalue()


def polis(draw):
    ids, scale = range(draw(st.integers(1, 5))), draw(sampled_from([1, 1_000]))
    # Drawing hundreds of fields one by one would take most of the time.
    pick, seconds = draw(st.randoms(use_true_random=True)).choice, range(1_600_000_000, 1_600_020_000)
    votes = [
        (pick(seconds) * scale, "Sun", pick(ids), pick(range(25)), pick([1, 1, -1, 0]))
        for _vote in range(draw(sampled_from([0, 3, 20, 120])))
    ]
    tally = Counter((comment, vote) for _at, _day, comment, _voter, vote in votes)
    comments = [(n, n % 2, tally[n, 1], tally[n, -1], pick([1, 0, -1]), draw(TEXTS)) for n in ids]
    files = {
        "comments.csv": ["comment-id author-id agrees disagrees moderated comment-body".split(), *comments],
        "votes.csv": ["timestamp datetime comment-id voter-id vote".split(), *votes],
        "summary.csv": [("topic", draw(TEXTS)), ("url", "x"), ("conversation-description", "Say.")],
    }
    missing = draw(rarely(sampled_from(list(files))))
    return {name: as_csv(draw, rows) for name, rows in files.items() if name != missing}


def table(draw):
    names = draw(st.lists(HEADERS, min_size=1, max_size=4, unique=True))
    prose = draw(sampled_from(names))
    row = st.tuples(*(TEXTS if name == prose else sampled_from([7, "Ana", ""]) for name in names))
    rows = draw(st.lists(row, max_size=7))
    return {draw(sampled_from(["survey.csv", "survey"])): as_csv(draw, [names, *rows])}


def text(draw):
    between = draw(sampled_from(["\n", "\n\n", "\r\n", "\r\n \r\n"]))
    return {"notes.txt": between.join(draw(st.lists(TEXTS, min_size=1, max_size=12)))}


def damaged_files(draw, texts):
    # Only one file is damaged, so that reading gets as far as the damage.
    victim = draw(sampled_from(list(texts)))
    texts[victim] = draw(st.just(texts[victim]) | damaged_text(texts[victim], damage.TABLE_TOKENS))
    files = {name: each.encode(draw(st.just("utf-8") | ENCODINGS), "replace") for name, each in texts.items()}
    files[victim] = draw(rarely(damaged_bytes(files[victim]), files[victim], one_in=5))
    if (folder := draw(rarely(sampled_from(["", "export/", "../", "/", "导出\\"]), one_in=3))) is None:
        return files
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            method = draw(sampled_from([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]))
            archive.writestr(zipfile.ZipInfo(folder + name), data, method)
    return {"export.zip": draw(st.just(packed.getvalue()) | damaged_bytes(packed.getvalue()))}


@pytest.mark.parametrize("source", [polis, table, text])
def test_damaged_tables_and_text_are_refused_or_read_soundly(source):
    def format_read(draw):
        files, options = damaged_files(draw, source(draw)), draw(OPTIONS)
        note(files)
        with TemporaryDirectory() as folder, cpu_limit(5):
            for name, data in files.items():
                Path(folder, name).write_bytes(data)
            try:
                found = read_source(Path(folder, *files) if len(files) == 1 else Path(folder), options)
            except InvalidInput as refusal:
                str(refusal).encode()
                return None
        if isinstance(debate := found.content, ImportedDebate):
            assert_sound(debate)
            assert [limits.checked_utterance(statement.text) for statement in debate.statements]
        return found.format

    assert fuzz(format_read, 2) >= {source.__name__, None}


@cache
def archive_of(seed):
    with Arena(":memory:") as arena:
        world = RandomDebate(arena, seed, steps=[14, 6, 30][seed % 3])
        return world.host.export_debate(world.debate, "archive")


def test_a_damaged_archive_is_refused_or_gives_a_debate_that_every_view_can_show(tmp_path):
    seeds = st.integers(0, settings().max_examples // 200)

    def is_read(draw):
        whole = archive_of(draw(seeds))
        damaged = draw(rarely(damaged_text(whole, damage.JSON_TOKENS))) or draw(damaged_json(whole))
        (path := tmp_path / "debate.json").write_text(damaged, "utf-8")
        with Arena(":memory:") as arena:
            importer = arena.participant("Imogen")
            try:
                debate = importer.import_debate(path, format="archive").id
            except InvalidInput:
                assert importer.debates().debates == []
                return False
            every_view(importer)
            exports = {format_: importer.export_debate(debate, format_).encode() for format_ in FILE_TYPES}
            path.write_bytes(exports["archive"])
            importer.import_debate(path, again=True)
        return True

    assert fuzz(is_read, 0.6) == {True, False}
