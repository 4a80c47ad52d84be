"""summary.csv gives the question and the briefing. It has no header: each row is a name and a value."""

from dataclasses import replace

from arena.core import limits
from arena.exchange.problems import Problems
from arena.exchange.tables.rows import PIECE, cell, find_header, pieces_of, plain_name, rows_of, shown
from arena.features.importing.imported_debate import ImportedDebate
from arena.messages import N_, _

_TOPIC, _DESCRIPTION = "topic", "conversationdescription"
_TOTALS = ("url", "views", "voters", "comments")


def is_summary(head: str) -> bool:
    return bool(find_header(head, [_TOPIC])) and any(find_header(head, [it]) for it in ("url", _DESCRIPTION))


def read_summary(text: str, file: str, debate: ImportedDebate) -> None:
    values = _values(text, Problems(file))
    if not values:
        debate.skipped.append(_("{file}, which gives no topic.", file=file))
        return
    debate.question = _within(values.get(_TOPIC, ""), limits.QUESTION, file, debate)
    debate.briefing = _within(values.get(_DESCRIPTION, ""), limits.UTTERANCE, file, debate)
    debate.skipped.append(_("The totals, the number of opinion groups and the address in {file}.", file=file))


def _values(text: str, problems: Problems) -> dict[str, str]:
    topic = find_header(text[:PIECE], [_TOPIC])
    if topic is None:
        return {}
    name_at = topic.find(_TOPIC) or 0
    value_at = name_at + 1 if name_at + 1 < len(topic.names) else name_at - 1
    texts: dict[str, list[str]] = {}
    width = None
    for _line, row in rows_of(pieces_of(text), replace(topic, line=1), problems):
        name = plain_name(cell(row, name_at))
        if name in (_TOPIC, _DESCRIPTION):
            texts.setdefault(name, row)
        elif name in _TOTALS:
            width = len(row)
    problems.refuse_any()
    # Where nothing was quoted, cells beyond the usual number are the rest of the same text.
    return {
        name: topic.delimiter.join(row[value_at : value_at + 1 + max(len(row) - (width or 2), 0)])
        for name, row in texts.items()
    }


def _within(text: str, limit: int, file: str, debate: ImportedDebate) -> str | None:
    if len(text) > limit:
        note = N_("“{text}” in {file}, which has more than {limit:,} characters.")
        debate.skipped.append(_(note, text=shown(text), file=file, limit=limit))
        return None
    return None if limits.is_blank(text) else text
