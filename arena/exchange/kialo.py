"""Kialo's text export, in both of its layouts: dotted numbers give the tree."""

import re
from dataclasses import dataclass
from itertools import islice

from arena.core import limits
from arena.core.limits import excerpt
from arena.core.vocabulary import Link
from arena.exchange import foreign_figures
from arena.exchange.arguments.graph import Graph
from arena.exchange.problems import MOST_LEVELS
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement
from arena.messages import N_, _

_THESIS, _QUESTION = "thesis", "question"
# Kialo writes these in the discussion's language.
_ROLES: dict[str, str] = {
    **dict.fromkeys(["pro", "pour", "a favor", "för", "za", "支持", "赞成", "贊成"], Link.SUPPORTS),
    **dict.fromkeys(["con", "contra", "contre", "contro", "en contra", "emot", "proti"], Link.CONTRADICTS),
    **dict.fromkeys(["反对", "反對"], Link.CONTRADICTS),
    **dict.fromkeys(["thesis", "these", "thèse", "tesis", "tesi", "tese", "论点", "論點"], _THESIS),
    **dict.fromkeys(["question", "frage", "pregunta", "domanda"], _QUESTION),
}
_STANCES = (Link.SUPPORTS, Link.CONTRADICTS)
_TITLE = re.compile(r"(?:discussion\s(?:title|name)|讨论标题|討論標題)\s?[:：]\s*+(.*)", re.I)
_NUMBERED = re.compile(r"((?>(?:[0-9]++\.)+))(?:\s++|$)(.*)")
_LABELLED = re.compile(r"([^\W\d]++(?: [^\W\d]++)?)\s?([(\[][^()\[\]]*+[)\]])?\s?[:：]\s*+(.*)")
_SEE = re.compile(r"(?:->|→)\s?[^\W\d]++\s((?>(?:[0-9]++\.)*)[0-9]*+)")
_SEE_ELSEWHERE = re.compile(r"(?:->|→)\s?See\sdiscussion\s#[0-9]++:\s*+", re.I)
_SOURCE = re.compile(r"\[[0-9]++\]\s|[0-9]++\.\s++https?://")
_SUBPOINT = re.compile(r"^1\.1\.\s", re.M)
_ARGUMENT = re.compile(r"\n[ \t]*+[0-9]++\.[0-9]++\.")
_ESCAPED = re.compile(r"\\([\[\]()])")

_ELSEWHERE = N_("Links to other Kialo discussions, whose claims were kept: {n:,}")
_QUOTATIONS = N_("Lines quoted from sources, for which the briefing has no room: {n:,}")
_SOURCES = N_("Sources for which the briefing has no room: {n:,}")


@dataclass
class _Entry:
    number: str
    role: str | None
    line: int
    lines: list[str]

    @property
    def parent(self) -> str:
        return _parent_of(self.number)

    @property
    def text(self) -> str:
        return _ESCAPED.sub(r"\1", "\n".join(self.lines).strip())


def recognises(text: str) -> bool:
    lines = [line.strip() for line in text[:50_000].split("\n") if line.strip()]
    numbered = [found for line in lines if (found := _NUMBERED.match(line))]
    if any(map(_TITLE.match, lines[:5])):
        return bool(numbered)
    # The header is translated, or was cut off.
    return any(line.startswith("1.") for line in lines[:4]) and any(
        _parent_of(found[1]) and _labelled(found[2])[0] in _STANCES for found in numbered[:3]
    )


def could_be(text: str) -> bool:
    """An outline with dotted numbers, but without a title or side that Arena knows."""
    return bool(_SUBPOINT.search(text[:50_000]))


def read(text: str, file: str, most_things: int = limits.IMPORTED_THINGS) -> ImportedDebate:
    graph = Graph(file, most_things)
    graph.problems.check_count(sum(1 for _found in islice(_ARGUMENT.finditer(text), most_things + 1)))
    lines = [line.strip() for line in text.split("\n")]
    end = _start_of_sources(lines)
    header, entries = _entries(lines[:end], graph)
    if not entries:
        problem = _("No claim was found. Each starts with its number, such as “1.1. Pro:”.")
        graph.problems.refuse(None, problem)
    title, background = _title(header)
    for question in _take_questions(entries):
        if title is None:
            title = question
        elif question != title:
            background.append(question)
    _add_claims(entries, graph)
    return graph.build(title, _briefing(background, lines[end:], end + 1, graph))


def _parent_of(number: str) -> str:
    return number[: number.rfind(".", 0, -1) + 1]


def _labelled(text: str) -> tuple[str | None, bool, str]:
    """The role that opens a line, whether figures in brackets follow it, and the rest."""
    found = _LABELLED.match(text)
    if found and (role := _ROLES.get(found[1].lower())):
        return role, bool(found[2]), found[3]
    return None, False, text


def _start_of_sources(lines: list[str]) -> int:
    """A heading in any language that opens a paragraph, with “[1] …” next and no claim after it."""
    start, following = len(lines), ""
    for index in range(len(lines) - 1, 0, -1):
        line = lines[index]
        if (found := _NUMBERED.match(line)) and _labelled(found[2])[0]:
            break
        if line.lower() == "sources:" and (not following or _SOURCE.match(following)):
            return index
        if line.endswith(":") and not found and not lines[index - 1] and _SOURCE.match(following):
            start = index
        following = line or following
    return start


def _entries(lines: list[str], graph: Graph) -> tuple[list[str], dict[str, _Entry]]:
    header: list[str] = []
    entries: dict[str, _Entry] = {}
    argued: set[str] = set()
    current, listed, theses = header, 0, 0
    titled = next((at for at, line in enumerate(lines[:10], 1) if _TITLE.match(line)), 0)
    for at, line in enumerate(lines, 1):
        found = _NUMBERED.match(line) if at > titled else None
        if found:
            number, parent = found[1], _parent_of(found[1])
            if number.count(".") > MOST_LEVELS:
                graph.problems.refuse_depth(at)
            role, bracketed, rest = _labelled(found[2])
            if role or not entries:
                starts = True
            elif parent:
                # The question that holds the theses may have no line of its own.
                is_held = parent in entries or parent == next(iter(entries.values())).parent
                starts = is_held and number not in entries
            else:
                # “2.” is the next thesis, unless it goes on with a list in the claim that is being read.
                in_list = number == f"{listed + 1}." and not _has_child(number, lines, at)
                listed += in_list
                unlabelled = next(iter(entries.values())).role is None
                starts = unlabelled and not in_list and number == f"{theses + 1}."
            if starts:
                entry = _Entry(number, role, at, [])
                _check(entry, rest, entries, argued, graph)
                entries.setdefault(number, entry)
                if role in _STANCES:
                    argued.add(parent)
                graph.leave_out(foreign_figures.LEFT_OUT, at, bracketed)
                current, listed, theses, line = entry.lines, 0, theses + (not parent), rest
        line, figures = foreign_figures.IN_A_LINE.subn("", line)
        graph.leave_out(foreign_figures.LEFT_OUT, at, figures)
        if line or not figures:
            current.append(line)
    return header, entries


def _has_child(number: str, lines: list[str], after: int) -> bool:
    following = (_NUMBERED.match(lines[index]) for index in range(after, len(lines)))
    found = next(filter(None, following), None)
    return found is not None and found[1] == f"{number}1." and number != "1."


def _check(entry: _Entry, rest: str, entries: dict[str, _Entry], argued: set[str], graph: Graph) -> None:
    number = excerpt(entry.number)
    if entry.number in entries:
        problem = _("The number {number} is used twice. Give each claim its own.", number=number)
        graph.problems.add(entry.line, problem)
    elif entry.role is None and entry.parent:
        # Only the theses under a question go without a side.
        unknown_label = rest.endswith(":") and rest[:-1].isalpha()
        if _parent_of(entry.parent) or entry.parent in argued or unknown_label:
            problem = _("Claim {number} has no side. Put “Pro:” or “Con:” after its number.", number=number)
            graph.problems.add(entry.line, problem)


def _title(header: list[str]) -> tuple[str | None, list[str]]:
    lines = [line for line in header if line]
    for index, line in enumerate(lines):
        if found := _TITLE.match(line):
            lines[index : index + 1] = [found[1]] if found[1] else []
            break
    else:
        index = 0
        if len(lines) > 1 and lines[0].endswith(":"):
            del lines[0]
    lines = [_ESCAPED.sub(r"\1", line) for line in lines]
    return (lines.pop(index) if index < len(lines) else None), lines


def _take_questions(entries: dict[str, _Entry]) -> list[str]:
    """Remove each root that only holds theses. It is what the debate asks, and no claim."""
    argued = {entry.parent for entry in entries.values() if entry.role in _STANCES}
    holding = {entry.parent for entry in entries.values()} - argued
    roots = [entry for entry in entries.values() if not entry.parent and entry.number in holding]
    return [text for root in roots if root.role != _THESIS and (text := entries.pop(root.number).text)]


def _add_claims(entries: dict[str, _Entry], graph: Graph) -> None:
    claims = _claims_meant(entries, graph)
    made: set[tuple[str, str, str]] = set()
    for number, entry in entries.items():
        parent = claims.get(entry.parent) if entry.role in _STANCES else None
        if entry.role in _STANCES and entry.parent not in entries:
            problem = _(
                "Claim {number} has no parent in the file. Add the parent, or correct the number.",
                number=excerpt(number),
            )
            graph.problems.add(entry.line, problem)
        if claims[number] == number:
            text = entry.text
            if found := _SEE_ELSEWHERE.match(text):
                graph.leave_out(_ELSEWHERE, entry.line)
                text = text[found.end() :]
            claim = Statement(number, text, parent, position=entry.role not in _STANCES)
            graph.add(claim, entry.line, settled=True)
        if parent and entry.role and (source := claims[number]):
            if (source, entry.role, parent) in made:
                graph.leave_out(N_("References that repeat a relation: {n:,}"), entry.line)
            else:
                made.add((source, entry.role, parent))
                # The key is part of the digest by which an earlier import is recognised.
                graph.relations.append(ImportedRelation(f"tie {number}", source, Link(entry.role), parent))


def _claims_meant(entries: dict[str, _Entry], graph: Graph) -> dict[str, str | None]:
    """For each number, the claim that it stands for: its own, or the one that “-> See” leads to."""
    refers = {
        number: found[1].rstrip(".") + "."
        for number, entry in entries.items()
        if (found := _SEE.fullmatch(entry.text)) and found[1]
    }
    claims: dict[str, str | None] = {number: number for number in entries if number not in refers}
    for number in refers:
        path: dict[str, None] = {}
        step = number
        while step in refers and step not in claims and step not in path:
            path[step] = None
            step = refers[step]
        if step not in claims:
            problem = _(
                "“-> See {number}” leads to no claim. Give the number of a claim that has its own text.",
                number=excerpt(step),
            )
            graph.problems.add(entries[next(reversed(path))].line, problem)
        claims.update(dict.fromkeys(path, claims.get(step)))
    return claims


def _briefing(background: list[str], sources: list[str], line: int, graph: Graph) -> str:
    """Claims keep their “[1]”, so the list that explains it goes where every reader finds it."""
    sources = [source for source in sources if source]
    opening = [*background, ""] if background else []
    if len(sources) < 2:
        return "\n".join(background)
    room = limits.UTTERANCE - sum(len(text) + 1 for text in [*opening, sources[0]])
    kept = sources[1:]
    if sum(len(text) + 1 for text in kept) > room:
        addresses = [text for text in kept if _SOURCE.match(text)]
        graph.leave_out(_QUOTATIONS, line, len(kept) - len(addresses))
        kept = []
        for address in addresses:
            room -= len(address) + 1
            if room >= 0:
                kept.append(address)
        graph.leave_out(_SOURCES, line, len(addresses) - len(kept))
    return "\n".join([*opening, sources[0], *kept] if kept else background)
