"""Everything that a check lets pass. Each is printed with the audit's result, and pinned by a test."""

from collections.abc import Iterator
from typing import NamedTuple

from arena.audit.comparisons.allowed import WITH_ANY, WITH_THE_FIRST
from arena.audit.findings import Finding
from arena.audit.probes.order import IN_A_GIVEN_ORDER
from arena.audit.recorded.stored import MAY_BE_A_FRACTION
from arena.audit.recorded.words import ARENAS_OWN_FIELDS, IMPORTED, MARKERS
from arena.audit.static import automation, grouping, imports, judgements, kinds, storage, thresholds, verdicts
from arena.audit.transcript import NOT_BY_LOT
from arena.audit.web.order import TWO_SIDES
from arena.audit.web.recorded import MORE_OWN_FIELDS, UNTRANSLATED, UPLOAD_PAGE
from arena.messages import N_


class Exemption(NamedTuple):
    """`where` is a folder, a file, "file:function", or the names that the check itself passes over.

    With `only`, it covers just those kinds of finding.
    """

    where: str
    reason: str
    only: tuple[str, ...] = ()

    def covers(self, finding: Finding) -> bool:
        in_folder = self.where.endswith("/") and finding.file.startswith(self.where)
        here = in_folder or self.where in (finding.file, f"{finding.file}:{finding.function}")
        return here and (not self.only or finding.what in self.only)


_PRIVATE = N_("The secretary's private arithmetic. N8 shows that none leaves it.")
_SECRETARY = "arena/secretary/"
_STEPS = N_("Ballots are read with their voters only to count each voter once.")
_ERASURE = N_("The logged erasure, which the database allows only with its log entry.")
_NOBODYS_WORDS = (
    Exemption(", ".join(MARKERS), N_("These stand where there are no words to show.")),
    Exemption("; ".join(IMPORTED), N_("These name imported authors and the answers of a Polis poll.")),
)
_DIVIDED = N_("A reader may ask for the points on which reactions are divided, as a set without figures.")
_DIVIDES = Exemption("arena/features/reactions/divided.py:_is_divided", _DIVIDED)
_BY_NAME = N_("A host's list of people is in alphabetical order.")
_IN_LISTS_OF_PEOPLE = (
    Exemption("arena/features/hosting/views.py:in_order", _BY_NAME, (verdicts.BY_A_NUMBER,)),
    Exemption("arena/features/people/views.py:who_posted_what", _BY_NAME, (verdicts.BY_A_NUMBER,)),
)
_IN_FILES = (
    Exemption(
        "arena/exchange/tables/layout.py",
        N_("A table's header is told from how many cells its rows have."),
        (verdicts.BY_A_NUMBER,),
    ),
    Exemption(
        "arena/exchange/archive/checking.py:_result",
        N_("An archive is refused if its counts do not add up."),
        (verdicts.COMPARES,),
    ),
    Exemption(
        "arena/features/importing/unpacking.py:_moments",
        N_("An imported chart advances by five voters or more, like any other."),
    ),
)
_MAY_SHOW = (
    Exemption(
        "; ".join(WITH_THE_FIRST), N_("That a claim has a response may show, but not how many it has.")
    ),
    Exemption("; ".join(WITH_ANY), N_("These count what there is, and change no claim's size or place.")),
)
_NOT_BY_LOT = {
    "history": N_("Histories and logs run in causal order."),
    "own": N_("These list a person's own things, or what a host or an operator manages."),
    "single": N_("These show one thing that was asked for, or nobody's words."),
}
_EXCERPTS = Exemption(
    "<q>, <title>, map, brief", N_("These give the beginning of a long text, which stands whole elsewhere.")
)


def _not_by_lot(*, on_the_web: bool) -> Iterator[Exemption]:
    for why, names in NOT_BY_LOT.items():
        here = [name for name in names if name.startswith("/") == on_the_web]
        yield Exemption(", ".join(here), _NOT_BY_LOT[why])


EXEMPTIONS: dict[str, tuple[Exemption, ...]] = {
    "B2": (
        Exemption(_SECRETARY, _PRIVATE, (judgements.NAMED, verdicts.BY_A_NUMBER)),
        Exemption(MAY_BE_A_FRACTION, N_("A time in seconds may be a fraction.")),
        Exemption(
            "arena/exchange/foreign_figures.py",
            N_("Other tools' ratings are recognised in order to be left out."),
            (judgements.NAMED,),
        ),
        Exemption(
            "arena/features/hosting/pasted_names.py",
            N_("A roster's other columns, such as a grade, are recognised in order to be left out."),
            (judgements.NAMED,),
        ),
        _DIVIDES,
        *_IN_FILES,
        *_IN_LISTS_OF_PEOPLE,
    ),
    "B3": (
        Exemption(
            "arena/audit/probes/minimal_pairs.py",
            N_("The audit posts to a store of its own."),
            (automation.UNNAMED,),
        ),
    ),
    "B4": (
        Exemption(
            "arena/secretary/grouping/",
            N_("The secretary groups texts. N8 and N10 show that it gets nothing else."),
            (grouping.NAMED,),
        ),
        Exemption("arena/features/polls/replay.py:__init__", _STEPS, (grouping.READS_VOTERS,)),
        Exemption("arena/features/polls/voting.py:has_a_full_step", _STEPS, (grouping.READS_VOTERS,)),
    ),
    "B5": (
        Exemption(_SECRETARY, _PRIVATE, (verdicts.BY_A_NUMBER,)),
        _DIVIDES,
        *_IN_FILES,
        *_IN_LISTS_OF_PEOPLE,
    ),
    "B6": (
        Exemption(_SECRETARY, _PRIVATE, (thresholds.A_SHARE,)),
        Exemption(
            "arena/audit/probes/readings.py:expect_each_to_rise",
            N_("The probes compare the product's numbers in order to test it."),
        ),
        Exemption("arena/audit/browser/colours.py", N_("The audit compares colours."), (thresholds.A_SHARE,)),
    ),
    "B10": (
        Exemption(
            "arena/audit/recorded/stored.py:_attempts",
            N_("The audit tries to change single rows of its own store."),
        ),
    ),
    "B11": (
        Exemption(
            ", ".join(storage.OUTSIDE_THE_RECORD),
            N_("Working state, logins, tokens, invitation codes and derived tables are not the record."),
        ),
        Exemption("arena/scaffold/writer.py:erase_text", _ERASURE, (storage.ERASES,)),
        Exemption("arena/scaffold/writer.py:erase_name", _ERASURE, (storage.ERASES,)),
        Exemption(
            "arena/audit/recorded/stored.py:_attempts",
            N_("The audit tries to change single rows of its own store."),
        ),
    ),
    "B12": (
        Exemption(
            "arena/secretary/kinds.py",
            N_("The secretary proposes a kind, marked as the machine's."),
            (kinds.A_DEFAULT,),
        ),
        Exemption(
            "arena/features/importing/imported_debate.py",
            N_("An imported statement is a plain claim unless its file says otherwise."),
            (kinds.A_DEFAULT,),
        ),
    ),
    "N1": (
        Exemption(", ".join(IN_A_GIVEN_ORDER), N_("Histories and logs run in causal order.")),
        Exemption("None of these", N_("The option that nobody wrote comes after the others.")),
        Exemption("scale", N_("A scale keeps its steps in order. Its direction is drawn for each reader.")),
    ),
    "N2": (Exemption("divided", _DIVIDED),),
    "N4": (
        Exemption(
            ", ".join(ARENAS_OWN_FIELDS),
            N_("Here Arena speaks for itself, in its catalogue's words only."),
        ),
        *_NOBODYS_WORDS,
    ),
    "N8": (
        Exemption(
            "arena/secretary/comparing/runtime.py",
            N_("It reads the models' own files. What the secretary is given is watched as it runs."),
            (imports.NOT_BLIND,),
        ),
    ),
    "N11": _MAY_SHOW,
    "N13": (*_MAY_SHOW, _EXCERPTS, *_not_by_lot(on_the_web=False)),
    "W1": (
        Exemption(", ".join((*IN_A_GIVEN_ORDER, "<ol>")), N_("Histories and logs run in causal order.")),
        Exemption(f".{TWO_SIDES}", N_("What is disputed comes before what disputes it.")),
        Exemption("None of these", N_("The option that nobody wrote comes after the others.")),
        Exemption("scale", N_("A scale keeps its steps in order. Its direction is drawn for each reader.")),
    ),
    "W4": (
        Exemption(
            ", ".join((*ARENAS_OWN_FIELDS, *MORE_OWN_FIELDS)),
            N_("Here Arena speaks for itself, in its catalogue's words only."),
        ),
        *_NOBODYS_WORDS,
        Exemption(", ".join(UNTRANSLATED), N_("These names are the same in every language.")),
    ),
    "W8": (
        Exemption(MAY_BE_A_FRACTION, N_("A time in seconds may be a fraction.")),
        Exemption(UPLOAD_PAGE, N_("An upload's progress may be a bar.")),
    ),
    "W11": _MAY_SHOW,
    "W12": (*_MAY_SHOW, _EXCERPTS, *_not_by_lot(on_the_web=True)),
    "R2": (_EXCERPTS,),
    "R3": (
        *_MAY_SHOW,
        Exemption("hue", N_("Colour may tell sides and stances apart, but never as green against red.")),
    ),
    "R4": _MAY_SHOW,
}
