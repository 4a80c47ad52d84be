"""N4: every word of argument on any surface is a slice of something a person wrote."""

import gettext
import re
from collections.abc import Iterable
from typing import Any

from arena.audit.findings import CannotTell, Examination
from arena.audit.probes.stage import Reply
from arena.audit.probes.tour import PEOPLE
from arena.audit.target import Target
from arena.audit.transcript import KNOWN, commands_not_toured, place, replies, values
from arena.messages import N_

# The only fields in which Arena speaks for itself, and then only from its catalogue.
ARENAS_OWN_FIELDS = (
    "cannot_compute",
    "hidden",
    "in_words",
    "note",
    "notes",
    "cannot_see",
    "assumed",
    "skipped",
)
# What stands in a text's place when it is withheld, and the option that nobody wrote.
MARKERS = (
    "[erased by the operator]",
    "[concealed by a host]",
    "[erased person]",
    "None of these",
    "[no name yet]",
)
# The answers in a reaction or a Polis poll, and what marks an author from elsewhere.
IMPORTED = ("Agree", "Disagree", "Pass", "Not sure", "[imported, author unknown]", "[imported] {name}")

NOBODYS = N_("words that nobody wrote")
STRINGS = N_("strings of output")
_LINES = N_("lines of text")
_MACHINERY = re.compile(
    r"\b[a-z]?[0-9a-f]{16}\b|\b[0-9a-f]{12}\b|\d{4}-\d\d-\d\dT[\d:]+Z|\bvoter\d+\b"
    r"|\b(?:rules|learned|themes)-\d+(?:\+models)?\b"
    # A page's cursor is hexadecimal digits in Base64.
    r"|(?:--after )?\b(?:[IMNOYZ][A-Za-z\d]{3}){9,}[A-Za-z\d]{0,3}\b"
)
_LABEL = re.compile(r"[a-z]+(?:_[a-z]+)*|[\d:-]+")
_LABEL_FIELDS = (
    "action ask axis cuts filed_as finding format hints how id in kind label labelled_by lang note_kind"
    " overruled proposed_kind reason relation result sampling sign_up sits_on state status visibility"
    " withheld yours"
).split()
_PLACEHOLDER = re.compile(r"\{[^}]*\}")
_QUOTED = re.compile(r"(?<=[“「])([^”」]*?)…?(?=[”」])")
_GUTTER = re.compile(r"\s*│ ?(.*)")
_DIFF_SIDES = (re.compile(r"\[\+.*?\+\]|\[-|-\]"), re.compile(r"\[-.*?-\]|\[\+|\+\]"))
_PLURAL = re.compile(r"""ngettext\(\s*(["']).*?\1\s*,\s*(["'])(.*?)\2""")
_WORD = re.compile(r"[^\W\d]+")


class Sources:
    """Everything that a word may come from."""

    def __init__(
        self, target: Target, typed: list[str], pieces: Iterable[str], own: Iterable[str] = ()
    ) -> None:
        """`pieces` are the texts that were shown, and `own` any words of Arena's that no catalogue holds."""
        self._typed = typed
        catalogue = _catalogue(target)
        markers = {form for each in (*MARKERS, *IMPORTED) for form in (each, catalogue.get(each, each))}
        self._markers = {*markers, *PEOPLE}
        self._imported = _any_of(each.removesuffix("{name}") for each in markers if each.endswith("{name}"))
        messages = [*(key if isinstance(key, str) else key[0] for key in catalogue), *catalogue.values()]
        # English plurals are not in a compiled catalogue, so they are read where they are written.
        messages += _plurals(target)
        messages += (*own, *(message.lower() for message in messages if own))
        phrases = {part.strip() for message in messages for part in _PLACEHOLDER.split(message)}
        self._phrases = [phrase for phrase in phrases if _WORD.search(phrase)]
        self._own = _any_of(self._phrases)
        pieces = set(filter(self.wrote, pieces))
        self._written = _any_of({*self._typed, *self._markers, *(piece for piece in pieces if piece[4:])})

    def wrote(self, text: str) -> bool:
        unmarked = self._imported.sub("", text)
        return text in self._markers or any(unmarked in typed for typed in self._typed)

    def accounts_for(self, value: str, may_be_arenas: bool) -> bool:
        is_arenas = may_be_arenas and not self.left_over(value)
        return bool(is_arenas or _MACHINERY.fullmatch(value) or all(map(self.wrote, value.split("\n"))))

    def is_cut_in_a_phrase(self, line: str) -> bool:
        """Whether all is accounted for, up to an ellipsis that falls in one of Arena's own phrases."""
        kept = line.removesuffix("…")
        return kept != line and any(
            any(phrase.startswith(kept[at:]) for phrase in self._phrases) and not self.left_over(kept[:at])
            for at in range(len(kept))
        )

    def left_over(self, line: str) -> list[str]:
        """The words of a line that are neither someone's nor in the catalogue."""
        # One of Arena's own sentences may quote a marker, so it is first tried whole.
        if not _WORD.search(self._written.sub(" ", self._own.sub(" ", line))):
            return []
        line = _QUOTED.sub(lambda quote: " " if self.wrote(quote[1]) else quote[0], line)
        line = self._own.sub(" ", self._written.sub(" ", _MACHINERY.sub(" ", line)))
        return _WORD.findall(line)


def only_peoples_words(target: Target) -> Examination:
    seen = Examination(blind_spots=commands_not_toured(target))
    pieces = (value for _reply, path, value in values(target) if path[-1] == "text")
    tour = target.probe("tour")
    sources = Sources(target, [*tour["typed"], *tour["secretaries"]], pieces)
    labels = {"arena", *KNOWN["commands"], *KNOWN["keys"].split()}
    for reply, path, value in values(target):
        labels.update(path)
        if not isinstance(value, str):
            continue
        if labelled := is_label(path[-1], value):
            labels.add(value)
        fine = labelled or sources.accounts_for(value, path[-1] in ARENAS_OWN_FIELDS)
        seen.expect(STRINGS, fine, NOBODYS, f"{place(reply, path)}: {value}")
    for reply in (reply for reply in replies(target) if reply.words[0] != "export"):
        for line in f"{'' if reply.as_json else reply.out}\n{reply.err}".splitlines():
            if line.strip():
                fine = _is_accounted_for(reply, line, sources, labels)
                seen.expect(_LINES, fine, NOBODYS, f"arena {reply.words[0]}: {line.strip()}")
    return seen


def is_label(field: str, value: str, more_fields: tuple[str, ...] = ()) -> bool:
    return field in (*_LABEL_FIELDS, *more_fields) and bool(_LABEL.fullmatch(value))


def _is_accounted_for(reply: Reply, line: str, sources: Sources, labels: set[str]) -> bool:
    if (quoted := _GUTTER.fullmatch(line)) and reply.words[0] != "chart":
        words = quoted[1].replace("⟦", "").replace("⟧", "")
        return all(sources.wrote(side.sub("", words)) for side in _DIFF_SIDES)
    whole_labels = re.sub(
        r"[a-z][a-z_-]+", lambda word: " " if word[0] in labels and "_" in word[0] else word[0], line
    )
    # A lone letter names a line of the chart.
    return all(
        word in labels or (word.isascii() and not word[1:]) for word in sources.left_over(whole_labels)
    )


def _catalogue(target: Target) -> dict[Any, str]:
    found: dict[Any, str] = {}
    for path in target.files(".mo").values():
        with path.open("rb") as compiled:
            found |= vars(gettext.GNUTranslations(compiled))["_catalog"]
    if not found.pop("", None):
        raise CannotTell(N_("a module is missing or empty"), "arena.mo")
    return found


def _plurals(target: Target) -> list[str]:
    calls = ((source, call) for source in target.sources for call in source.calls())
    in_code = [
        source.text(call.args[1])
        for source, call in calls
        if source.called(call) == "ngettext" and call.args[1:]
    ]
    templates = (path.read_text("utf-8") for path in target.files(".html").values())
    return [*in_code, *(plural for text in templates for _q, _r, plural in _PLURAL.findall(text))]


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Longest first, and never part of an English word."""

    def whole(phrase: str) -> str:
        before, after = (end.isascii() and end.isalpha() for end in (phrase[0], phrase[-1]))
        return ("(?<![A-Za-z])" if before else "") + re.escape(phrase) + ("(?![A-Za-z])" if after else "")

    return re.compile("|".join(map(whole, sorted(phrases, key=len, reverse=True))))
