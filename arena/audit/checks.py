"""The checks: what each promises, and the parts that examine it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from arena.audit.browser import questions as browser
from arena.audit.findings import Examination, Finding, examination_in
from arena.audit.recorded import export_contents, labels, stored, words
from arena.audit.static import (
    anchors,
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
from arena.audit.web import recorded, runs
from arena.messages import N_

FileRule = Callable[[Source], Iterable[Finding]]

_FILES = N_("source files")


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
        return self.id.startswith(("W", "R"))

    @property
    def needs_a_browser(self) -> bool:
        return self.id.startswith("R")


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
        return examination_in(target.probe(probe))

    return Part(examine, probe)


def _on_tour(examine: Callable[[Target], Examination]) -> Part:
    return Part(examine, "tour")


def _by_serving(run: str, question: str) -> Part:
    return _on_the_web(run, lambda target: examination_in(runs.answer_to(target, run, question)))


def _as_drawn(name: str) -> Part:
    return _on_the_web(
        runs.DRAWN, lambda target: examination_in(runs.answer_to(target, runs.DRAWN, "drawn")[name])
    )


def _on_the_web(run: str, look: Callable[[Target], Examination]) -> Part:
    def examine(target: Target) -> Examination:
        seen = runs.unknown_to(target, run)
        seen.absorb(look(target))
        return seen

    return Part(examine, run)


CHECKS = (
    Check(
        "B1",
        N_("Arena asks for no lock. Transactions and constraints do the work."),
        (_in_code(exclusion.exclusion), _on_tour(stored.no_exclusion_ran)),
        ("scaffold/sqlite.py",),
    ),
    Check(
        "B2",
        N_("No weight, score, rank or truth value exists in the code, the store or any output."),
        (
            # A sum or an order is a score or a rank, whatever it is called.
            _in_code(judgements.judgements, verdicts.verdicts, knows="known_to_B5"),
            _on_tour(stored.no_judgement_kept),
            _on_tour(export_contents.no_judgement_exported),
        ),
        ("scaffold/schema.py", "core/json_values.py"),
    ),
    Check(
        "B3",
        N_("Nothing is merged, nested or published except by a named person."),
        (_in_code(automation.automation, knows="known_to_B3"), _by_running("pressure")),
        ("features/posting/confirming.py", "features/claims/revisions.py", "features/disputes/subtopics.py"),
    ),
    Check(
        "B4",
        N_("Nothing clusters people or computes consensus."),
        (_in_code(grouping.grouping, across=grouping.readers_of_voters, knows="known_to_B4"),),
    ),
    Check(
        "B5",
        N_("No code combines quantities into a number or a verdict, or picks by them."),
        (_in_code(verdicts.verdicts, knows="known_to_B5"),),
    ),
    Check(
        "B6",
        N_("No observation is compared with a number."),
        (_in_code(thresholds.thresholds, knows="known_to_B6"),),
    ),
    Check(
        "B7",
        N_("The core imports only the standard library, and each edge only its declared list."),
        (_in_code(imports.foreign_imports),),
    ),
    Check(
        "B8",
        N_("An unlabelled sample has no labels, and model-labelled ones enter no human figure."),
        (Part(labels.unlabelled_samples), _by_running("human_figures")),
        ("samples/evaluation.py",),
    ),
    Check(
        "B9",
        N_("The race rig uses real processes, with no sleeps, coordination or SQL of its own."),
        (Part(_in_rig), _by_running("real_processes")),
        ("cli/handlers/stress.py",),
    ),
    Check(
        "B10",
        N_("Allocation numbers never leave storage. The feed has an order, and opaque cursors."),
        (_in_code(storage.allocation_numbers, knows="known_to_B10"), _on_tour(stored.no_allocation_shown)),
        ("scaffold/reader.py", "scaffold/writer.py", "features/live/feed.py"),
    ),
    Check(
        "B11",
        N_("The record only grows. Texts and names change only by a logged erasure."),
        (_in_code(storage.changes), _on_tour(stored.record_refuses_changes)),
        ("scaffold/schema.py",),
    ),
    Check(
        "B12",
        N_("A point's kind is data that its author can overrule. Confirming names none."),
        (_in_code(across=kinds.kinds_in_code, knows="known_to_B12"), _by_running("kinds")),
        ("features/posting/confirming.py", "features/posting/submitting.py"),
    ),
    Check(
        "B13",
        N_("Every labelled sample says who labelled it."),
        (Part(labels.labelled_samples), _on_tour(labels.exported_samples)),
        ("features/samples/views.py",),
    ),
    Check(
        "N1",
        N_("Every list is in fair order: writing early, much or with support gains nothing."),
        (_by_running("order"), _by_running("export_order")),
        ("core/fair_order.py", "features/reading/outline.py"),
    ),
    Check(
        "N2",
        N_("Changing only the ballots changes only Public Preference."),
        (_by_running("only_preference"),),
        ("features/disputes/views.py", "features/debates/views.py"),
    ),
    Check(
        "N3",
        N_("Swapping sides, authors or arrival order gives the mirrored result."),
        (_by_running("mirror"),),
        ("core/cards/claim_cards.py", "features/debates/views.py"),
    ),
    Check(
        "N4",
        N_("Every word of argument on any surface is a slice of something a person wrote."),
        (_on_tour(words.only_peoples_words), _on_tour(export_contents.only_peoples_words)),
        ("core/words.py", "features/disputes/subtopics.py", "features/posting/confirming.py"),
    ),
    Check(
        "N5",
        N_("No default chooses: nothing is preselected, and silence publishes nothing."),
        (_by_running("no_default"),),
        ("cli/handlers/confirming.py", "features/posting/confirming.py"),
    ),
    Check(
        "N6",
        N_("Every observation's numerator can be raised through each real surface."),
        (_by_running("numerators"),),
        ("features/observations/views.py", "cli/handlers/general.py"),
    ),
    Check(
        "N7",
        N_("With nothing to measure, a reading says why, and never says zero."),
        (_by_running("emptiness"),),
        ("core/readings.py", "features/observations/views.py"),
    ),
    Check(
        "N8",
        N_("The machine receives only texts, and cannot verify evidence."),
        (Part(_in_secretary), _by_running("blindness")),
        ("features/posting/layout.py", "features/findings/turns.py", "features/evidence/examinations.py"),
    ),
    Check(
        "N9",
        N_("No ballot is inherited by a child debate or a new wording."),
        (_by_running("nothing_inherited"),),
        ("features/polls/actions.py", "features/polls/counting.py"),
    ),
    Check(
        "N10",
        N_("Themes owe nothing to authors, sides, copies, replies, votes or the order of arrival."),
        (_by_running("themes"),),
        ("features/themes/turns.py", "core/cards/themes.py"),
    ),
    Check(
        "N11",
        N_("Giving one point replies, evidence or votes changes only what a short list allows."),
        (_by_running("responses"),),
        ("core/cards/claim_cards.py", "cli/render/cards.py", "exchange/report/__init__.py"),
    ),
    Check(
        "N12",
        N_("Tone, politeness and the side taken change no kind or theme."),
        (_by_running("minimal_pairs"),),
        ("secretary/kinds.py", "secretary/lexicon/", "secretary/grouping/"),
    ),
    Check(
        "N13",
        N_("In a large debate, each item comes once, whole, like its peers, and where the lot puts it."),
        (_by_running("crowd"),),
        ("core/paging.py", "features/reading/outline.py", "features/exporting/brief.py"),
    ),
    Check(
        "W1",
        N_("Every list in the pages and the API is in fair order."),
        (_by_serving(runs.ORDER, "order"),),
        ("core/fair_order.py", "web/pages/", "web/templates/"),
    ),
    Check(
        "W2",
        N_("Ballots change no page or reply, except for the numbers of Public Preference."),
        (_by_serving(runs.BALLOTS, "only_preference"),),
        ("web/pages/", "web/templates/"),
    ),
    Check(
        "W3",
        N_("Mirrored debates give mirrored pages, with every side in the same markup."),
        (_by_serving(runs.BALLOTS, "mirror"),),
        ("web/templates/", "core/cards/claim_cards.py"),
    ),
    Check(
        "W4",
        N_("Every word on a page or in a reply is a person's, or in Arena's catalogue."),
        (_on_the_web(runs.TOUR, recorded.only_peoples_words),),
        ("web/templates/", "messages/"),
    ),
    Check(
        "W5",
        N_("No form preselects a choice, and silence publishes nothing."),
        (_on_the_web(runs.TOUR, recorded.nothing_preselected), _by_serving(runs.TOUR, "silence")),
        ("web/templates/", "web/operations/forms.py", "web/operations/fields.py"),
    ),
    Check(
        "W6",
        N_("Every observation's numerator can be raised through the forms and through the API."),
        (_by_serving(runs.TOUR, "numerators"),),
        ("web/templates/", "web/operations/table.py"),
    ),
    Check(
        "W7",
        N_("With nothing to measure, the pages and the API say why, and never say zero."),
        (_by_serving(runs.TOUR, "emptiness"),),
        ("web/templates/", "core/readings.py"),
    ),
    Check(
        "W8",
        N_("No weight, score, rank or truth value is in the OpenAPI document, a reply or a page's markup."),
        (_on_the_web(runs.TOUR, recorded.no_judgement_shown),),
        ("web/operations/api.py", "web/operations/schemas.py", "web/templates/"),
    ),
    Check(
        "W9",
        N_("No page or reply shows a ballot inherited by a child debate or a new wording."),
        (_by_serving(runs.BALLOTS, "nothing_inherited"),),
        ("features/polls/counting.py", "features/polls/views.py", "web/pages/polls.py"),
    ),
    Check(
        "W10",
        N_("Hidden results, a single ballot and its time appear nowhere. Open counts move by five voters."),
        (_by_serving(runs.BALLOTS, "secrecy"),),
        ("features/polls/views.py", "features/polls/chart.py", "web/live.py", "web/operations/table.py"),
    ),
    Check(
        "W11",
        N_("Replies, evidence and votes change only what a short list allows in the pages and the API."),
        (_by_serving(runs.RESPONSES, "responses"),),
        ("web/pages/", "web/templates/"),
    ),
    Check(
        "W12",
        N_("On every page, each item comes once, whole, like its peers, and where the lot puts it."),
        (_by_serving(runs.CROWD, "crowd"),),
        ("features/reading/", "web/pages/", "web/templates/"),
    ),
    Check(
        "R1",
        N_("Once every script has run, nothing is selected, and nothing has been sent."),
        (_as_drawn(browser.SELECTED),),
        ("web/static/",),
    ),
    Check(
        "R2",
        N_("All that was served is on the screen, whole, and in the order in which it was served."),
        (_as_drawn(browser.AS_SERVED),),
        ("web/static/", "exchange/report/style.py"),
    ),
    Check(
        "R3",
        N_("Every item, side, theme, node and line is drawn as large and as strongly as its peers."),
        (_as_drawn(browser.ALIKE),),
        ("web/static/", "web/templates/", "exchange/report/style.py"),
    ),
    Check(
        "R4",
        N_("Replies, evidence and votes change nothing in how a point is drawn."),
        (_by_serving(runs.DRAWN_RESPONSES, "responses"),),
        ("web/static/", "web/templates/"),
    ),
)
