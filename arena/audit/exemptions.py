"""Everything that a check lets pass. Each is printed with the audit's result, and pinned by a test."""

from typing import NamedTuple

from arena.audit.findings import Finding
from arena.audit.probes.order import IN_A_GIVEN_ORDER
from arena.audit.static import assets, grouping, imports, judgements, kinds, storage, thresholds, verdicts
from arena.audit.stored import MAY_BE_A_FRACTION
from arena.audit.web.order import TWO_SIDES
from arena.audit.web.recorded import MORE_OWN_FIELDS, UNTRANSLATED, UPLOAD_PAGE
from arena.audit.words import ARENAS_OWN_FIELDS, IMPORTED, MARKERS
from arena.messages import later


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


_PRIVATE = later("The secretary's private arithmetic. N8 shows that none leaves it.")
_SECRETARY = "arena/secretary/"
_STEPS = later("Ballots are read with their voters only to count each voter once.")
_ERASURE = later("The logged erasure, which the database allows only with its log entry.")
_NOBODYS_WORDS = (
    Exemption(", ".join(MARKERS), later("These stand where there are no words to show.")),
    Exemption("; ".join(IMPORTED), later("These name imported authors and the answers of a Polis poll.")),
)
_IN_FILES = (
    Exemption(
        "arena/exchange/layout.py",
        later("A table's header is told from how many cells its rows have."),
        (verdicts.BY_A_NUMBER,),
    ),
    Exemption(
        "arena/exchange/archive/checking.py:_result",
        later("An archive is refused if its counts do not add up."),
        (verdicts.COMPARES,),
    ),
    Exemption(
        "arena/discussion/importing/unpacking.py:_moments",
        later("An imported chart advances by five voters or more, like any other."),
    ),
)

EXEMPTIONS: dict[str, tuple[Exemption, ...]] = {
    "B2": (
        Exemption(_SECRETARY, _PRIVATE, (judgements.NAMED, verdicts.BY_A_NUMBER)),
        Exemption(MAY_BE_A_FRACTION, later("A time in seconds may be a fraction.")),
        Exemption(assets.THIRD_PARTY, later("Libraries that others wrote, shipped unchanged.")),
        Exemption(
            "arena/exchange/foreign_figures.py",
            later("Other tools' ratings are recognised in order to be left out."),
            (judgements.NAMED,),
        ),
        *_IN_FILES,
    ),
    "B4": (
        Exemption("arena/discussion/replay.py:__init__", _STEPS, (grouping.READS_VOTERS,)),
        Exemption("arena/discussion/voting.py:_count_was_shown", _STEPS, (grouping.READS_VOTERS,)),
    ),
    "B5": (Exemption(_SECRETARY, _PRIVATE, (verdicts.BY_A_NUMBER,)), *_IN_FILES),
    "B6": (
        Exemption(_SECRETARY, _PRIVATE, (thresholds.A_SHARE,)),
        Exemption(
            "arena/audit/probes/readings.py:expect_each_to_rise",
            later("The probes compare the product's numbers in order to test it."),
        ),
    ),
    "B10": (
        Exemption(
            "arena/audit/stored.py:_attempts",
            later("The audit tries to change single rows of its own store."),
        ),
    ),
    "B11": (
        Exemption(
            ", ".join(storage.OUTSIDE_THE_RECORD),
            later("Working state, logins, tokens, invitation codes and derived tables are not the record."),
        ),
        Exemption("arena/scaffold/writer.py:erase_text", _ERASURE, (storage.ERASES,)),
        Exemption("arena/scaffold/writer.py:erase_name", _ERASURE, (storage.ERASES,)),
        Exemption(
            "arena/audit/stored.py:_attempts",
            later("The audit tries to change single rows of its own store."),
        ),
    ),
    "B12": (
        Exemption(
            "arena/secretary/kinds.py",
            later("The secretary proposes a kind, marked as the machine's."),
            (kinds.A_DEFAULT,),
        ),
        Exemption(
            "arena/discussion/parcel.py",
            later("An imported statement is a plain claim unless its file says otherwise."),
            (kinds.A_DEFAULT,),
        ),
    ),
    "N1": (
        Exemption(", ".join(IN_A_GIVEN_ORDER), later("Histories and logs run in causal order.")),
        Exemption("None of these", later("The option that nobody wrote comes after the others.")),
    ),
    "N4": (
        Exemption(
            ", ".join(ARENAS_OWN_FIELDS),
            later("Here Arena speaks for itself, in its catalogue's words only."),
        ),
        *_NOBODYS_WORDS,
    ),
    "N8": (
        Exemption(
            "arena/secretary/comparing/runtime.py",
            later("It reads the models' own files. What the secretary is given is watched as it runs."),
            (imports.NOT_BLIND,),
        ),
    ),
    "W1": (
        Exemption(", ".join((*IN_A_GIVEN_ORDER, "<ol>")), later("Histories and logs run in causal order.")),
        Exemption(f".{TWO_SIDES}", later("What is disputed comes before what disputes it.")),
        Exemption("None of these", later("The option that nobody wrote comes after the others.")),
    ),
    "W4": (
        Exemption(
            ", ".join((*ARENAS_OWN_FIELDS, *MORE_OWN_FIELDS)),
            later("Here Arena speaks for itself, in its catalogue's words only."),
        ),
        *_NOBODYS_WORDS,
        Exemption(", ".join(UNTRANSLATED), later("These names are the same in every language.")),
    ),
    "W8": (
        Exemption(MAY_BE_A_FRACTION, later("A time in seconds may be a fraction.")),
        Exemption(UPLOAD_PAGE, later("An upload's progress may be a bar.")),
    ),
}
