"""`arena group`: the secretary's themes for some texts, with no store."""

from typing import Any

from arena.cli.console import stdin
from arena.cli.context import Context, Exit
from arena.cli.handlers import splitting
from arena.core.limits import is_blank
from arena.errors import ArenaError, InvalidInput
from arena.features.findings.secretaries import chosen_comparer
from arena.features.themes.turns import why_not_grouped
from arena.messages import _
from arena.secretary import grouping
from arena.secretary.comparer import MissingLibrary
from arena.secretary.grouping import loading
from arena.secretary.grouping.organising import suggest


def group(
    context: Context, jsonl: bool, question: str = "", encoding: str | None = None, secretary: str = "rules"
) -> Exit:
    splitting.require_secretary(secretary)
    if not jsonl or stdin.is_a_person():
        raise InvalidInput(_("Give --jsonl, with lines on standard input."))
    rows = splitting.read_rows(_row, encoding)
    try:
        grouper = loading.grouper(chosen_comparer(secretary))
    except MissingLibrary as failure:
        raise ArenaError(why_not_grouped(failure)) from None
    themes = _themes(grouper, question, [row["text"] for row in rows], [row["theme"] for row in rows])
    for row, theme in zip(rows, themes, strict=True):
        context.out.json({"id": row["id"], "theme": theme})
    return Exit()


def _row(row: dict[str, Any]) -> dict[str, Any]:
    theme = row.get("theme")
    if not isinstance(theme, str | None):
        raise InvalidInput(_("its “theme” must be a name, or null."))
    return splitting.text_row(row) | {"theme": None if is_blank(theme or "") else theme}


def _themes(
    grouper: grouping.Grouper, question: str, texts: list[str], given: list[str | None]
) -> list[str | None]:
    """As in a debate: texts are filed into people's themes, and those that fit none are grouped."""
    examples = {name: [name] for name in sorted(filter(None, set(given)))}
    for text, name in zip(texts, given, strict=True):
        if name:
            examples[name].append(text)
    found, names = list(given), list(examples)
    loose = [place for place, name in enumerate(given) if name is None]
    filed = grouper.file(question, list(examples.values()), [texts[place] for place in loose])
    for place, theme in zip(loose, filed, strict=True):
        found[place] = None if theme is None else names[theme]
    rest = [place for place in loose if found[place] is None]
    for each in suggest(grouper, question, [texts[place] for place in rest]):
        name = grouping.written([texts[rest[first.text]][slice(*first.span)] for first, *_more in each.name])
        for place in (*each.examples, *each.filed):
            found[rest[place]] = name
    return found
