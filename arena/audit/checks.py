"""The checks: what each promises, and the parts that examine it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from arena.audit import labels, stored, words
from arena.audit.findings import Examination, Finding
from arena.audit.static import (
    anchors,
    assets,
    automation,
    exclusion,
    grouping,
    imports,
    judgements,
    kinds,
    rig,
    storage,
    thresholds,
    verdicts,
)
from arena.audit.static.source import Source
from arena.audit.target import Target
from arena.messages import later

FileRule = Callable[[Source], Iterable[Finding]]

_FILES = later("source files")


class Part(NamedTuple):
    """One way of looking. `probe` names the run of the product that it needs, if any."""

    examine: Callable[[Target], Examination]
    probe: str = ""


class Check(NamedTuple):
    """`kept_in` is where to look first when the product's behaviour breaks the promise."""

    id: str
    promise: str
    parts: tuple[Part, ...]
    kept_in: tuple[str, ...] = ()

    @property
    def needs_the_web(self) -> bool:
        return self.id.startswith("W")


@cache
def _applied(rule: FileRule, source: Source) -> list[Finding]:
    return list(rule(source))


def _in_code(
    *rules: FileRule, across: Callable[[Sequence[Source]], Iterable[Finding]] | None = None, knows: str = ""
) -> Part:
    """Rules for each file, and one `across` all of them. `knows` lists the names that they rely on."""

    def examine(target: Target) -> Examination:
        found = [finding for rule in rules for source in target.sources for finding in _applied(rule, source)]
        found += across(target.sources) if across else ()
        gone = anchors.renamed(knows, target.sources) if knows else []
        return Examination({_FILES: len(target.sources)}, found, [*target.blind_spots, *gone])

    return Part(examine)


def _in_assets(target: Target) -> Examination:
    files = target.files(*assets.SUFFIXES)
    ours = {name: path for name, path in files.items() if not name.startswith(assets.THIRD_PARTY)}
    found = [f for name, path in ours.items() for f in assets.judgements_in(name, path.read_text("utf-8"))]
    return Examination({later("templates, scripts and styles"): len(ours)}, found)


def _in_rig(target: Target) -> Examination:
    sources = rig.rig_sources(target.sources)
    found = [
        *rig.without_processes(sources),
        *(f for source in sources for f in _applied(rig.stagecraft, source)),
    ]
    return Examination({_FILES: len(sources)}, found, list(target.blind_spots))


def _in_secretary(target: Target) -> Examination:
    sources = [source for source in target.sources if source.within("secretary")]
    found = [finding for source in sources for finding in imports.secretarys_reach(source)]
    return Examination({_FILES: len(sources)}, found, list(target.blind_spots))


def _by_running(probe: str) -> Part:
    def examine(target: Target) -> Examination:
        answer = target.probe(probe)
        return Examination(dict(answer["examined"]), [Finding(*finding) for finding in answer["findings"]])

    return Part(examine, probe)


def _on_tour(examine: Callable[[Target], Examination]) -> Part:
    return Part(examine, "tour")


CHECKS = (
    Check(
        "B1",
        later("Arena asks for no lock. Transactions and constraints do the work."),
        (_in_code(exclusion.exclusion), _on_tour(stored.no_exclusion_ran)),
        ("scaffold/sqlite.py",),
    ),
    Check(
        "B2",
        later("No weight, score, rank or truth value exists in the code, the store or any output."),
        (
            # A sum or an order is a score or a rank, whatever it is called.
            _in_code(judgements.judgements, verdicts.verdicts, knows="known_to_B5"),
            Part(_in_assets),
            _on_tour(stored.no_judgement_kept),
        ),
        ("scaffold/schema.py", "views/plain.py"),
    ),
    Check(
        "B3",
        later("Nothing is merged, nested or published except by a named person."),
        (_in_code(automation.automation, knows="known_to_B3"), _by_running("pressure")),
        ("discussion/confirming.py", "discussion/revisions.py", "discussion/subtopics.py"),
    ),
    Check(
        "B4",
        later("Nothing clusters people or computes consensus."),
        (_in_code(grouping.grouping, across=grouping.readers_of_voters, knows="known_to_B4"),),
    ),
    Check(
        "B5",
        later("No code combines quantities into a number or a verdict, or picks by them."),
        (_in_code(verdicts.verdicts, knows="known_to_B5"),),
    ),
    Check(
        "B6",
        later("No observation is compared with a number."),
        (_in_code(thresholds.thresholds, knows="known_to_B6"),),
    ),
    Check(
        "B7",
        later("The core imports only the standard library, and each edge only its declared list."),
        (_in_code(imports.foreign_imports),),
    ),
    Check(
        "B8",
        later("An unlabelled sample has no labels, and model-labelled ones enter no human figure."),
        (Part(labels.unlabelled_samples), _by_running("human_figures")),
        ("samples/evaluation.py",),
    ),
    Check(
        "B9",
        later("The race rig uses real processes, with no sleeps, coordination or SQL of its own."),
        (Part(_in_rig), _by_running("real_processes")),
        ("cli/stress.py",),
    ),
    Check(
        "B10",
        later("Allocation numbers never leave storage. The feed has an order, and opaque cursors."),
        (_in_code(storage.allocation_numbers, knows="known_to_B10"), _on_tour(stored.no_allocation_shown)),
        ("scaffold/reader.py", "scaffold/writer.py", "views/feed.py"),
    ),
    Check(
        "B11",
        later("The record only grows. Texts and names change only by a logged erasure."),
        (_in_code(storage.changes), _on_tour(stored.record_refuses_changes)),
        ("scaffold/schema.py",),
    ),
    Check(
        "B12",
        later("A claim's kind is data that its author can overrule. Confirming names none."),
        (_in_code(across=kinds.kinds_in_code, knows="known_to_B12"), _by_running("kinds")),
        ("discussion/confirming.py", "discussion/submitting.py"),
    ),
    Check(
        "B13",
        later("Every labelled sample says who labelled it."),
        (Part(labels.labelled_samples), _on_tour(labels.exported_samples)),
        ("views/samples.py",),
    ),
    Check(
        "N1",
        later("Every list is in fair order: writing early, much or with support gains nothing."),
        (_by_running("order"),),
        ("views/fair_order.py", "views/outline.py"),
    ),
    Check(
        "N2",
        later("Changing only the ballots changes only Public Preference."),
        (_by_running("only_preference"),),
        ("views/disputes.py", "views/debates.py"),
    ),
    Check(
        "N3",
        later("Swapping sides, authors or arrival order gives the mirrored result."),
        (_by_running("mirror"),),
        ("views/claim_cards.py", "views/debates.py"),
    ),
    Check(
        "N4",
        later("Every word of argument on any surface is a slice of something a person wrote."),
        (_on_tour(words.only_peoples_words),),
        ("discussion/words.py", "discussion/subtopics.py", "discussion/confirming.py"),
    ),
    Check(
        "N5",
        later("No default chooses: nothing is preselected, and silence publishes nothing."),
        (_by_running("no_default"),),
        ("cli/confirming.py", "discussion/confirming.py"),
    ),
    Check(
        "N6",
        later("Every observation's numerator can be raised through each real surface."),
        (_by_running("numerators"),),
        ("views/observations.py", "cli/handlers.py"),
    ),
    Check(
        "N7",
        later("Every reading of an empty or degenerate store is “cannot compute”."),
        (_by_running("emptiness"),),
        ("views/readings.py", "views/observations.py"),
    ),
    Check(
        "N8",
        later("The secretary receives only texts, and cannot verify evidence."),
        (Part(_in_secretary), _by_running("blindness")),
        ("discussion/layout.py", "discussion/evidence.py", "views/evidence.py"),
    ),
    Check(
        "N9",
        later("No ballot is inherited by a child debate or a new wording."),
        (_by_running("nothing_inherited"),),
        ("discussion/polls.py", "views/counting.py"),
    ),
)
