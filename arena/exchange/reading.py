"""From a path to what it holds. The content says which format that is."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from arena.core.limits import IMPORTED_THINGS, is_whole_number, one_of
from arena.errors import InvalidInput
from arena.exchange import aif, archive, argdown, kialo, polis
from arena.exchange.archive import Archive
from arena.exchange.inputs.context import InputContext, Preview, ReadingOptions
from arena.exchange.inputs.files import File, base_name, files_at
from arena.exchange.problems import Problems, refuse
from arena.exchange.tables import paragraphs, table, workbook
from arena.exchange.tables.layout import find_layout
from arena.exchange.tables.rows import PIECE, listed
from arena.features.importing.imported_debate import ImportedDebate
from arena.messages import _
from arena.text.decoding import checked_encoding

__all__ = ["FORMATS", "ReadingOptions", "Source", "read_source"]

FORMATS = ("polis", "kialo", "argdown", "aif", "archive", "table", "text", "lines")

_STRUCTURED = {"archive": archive, "aif": aif, "kialo": kialo, "argdown": argdown}
# WhatsApp packs it with the chat's attachments.
_CHAT = re.compile(r"(?:_chat|.*WhatsApp.*)\.txt")
_FOR_MACHINES = re.compile(
    r"""\s*+(?>(?:(?://|```)[^\n]*+\s*+)*)(?: \{\s*+["}]
    | \[\s*+(?:[{\[]\s*+["\d\[\]}]|\]\s*+\Z|"[^"\n]*+"\s*+[,\]](?![:(]))
    | <(?:\?xml|!doctype|html)\b )""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Source:
    """`digest` is of the content as read, however it was saved. `notes` say what was assumed."""

    format: str
    name: str
    digest: str
    content: ImportedDebate | Archive
    notes: tuple[str, ...] = ()
    preview: Preview | None = None


def read_source(
    path: str | os.PathLike[str],
    options: ReadingOptions,
    progress: Callable[[int, int], None] | None = None,
    *,
    name: str | None = None,
    most_text_bytes: int | None = None,
    most_things: int = IMPORTED_THINGS,
) -> Source:
    """Read a file, folder or zip. `progress` is given the bytes read so far, and their total.

    `most_text_bytes` lowers the limit for any file that is held in memory: all but Polis's votes.
    Reading stops once the file is sure to hold more than `most_things`.
    """
    path = os.fspath(path)
    if not path or "\0" in path:
        raise InvalidInput(_("Give the path of a file, a folder or a zip."))
    name = base_name(name or "") or base_name(os.path.abspath(path)) or os.sep
    context = InputContext(name, _checked(options), progress, most_text_bytes, most_things)
    content: ImportedDebate | Archive
    with files_at(path, name) as files:
        could_be_polis = bool(files) and options.format in (None, "polis")
        export = polis.find_export(files, name, insist=options.format == "polis") if could_be_polis else None
        if export:
            kind, content, text = "polis", polis.read(export, context), ""
        elif book := workbook.read(file := _only(files, name, context), context):
            kind, content, text = "table", book, ""
        else:
            context.expect([file])
            text = context.text(file, context.options.encoding)[0]
            kind, content = _read_text(text, file.name, context)
    if isinstance(content, ImportedDebate) and not content.statements:
        problem = _("It holds no comments, so there is nothing to import. Check that it is the right file.")
        refuse(name, problem)
    return Source(kind, name, _digest(content, text), content, tuple(context.notes), context.preview)


def _checked(options: ReadingOptions) -> ReadingOptions:
    if options.format is not None:
        one_of(options.format, FORMATS)
    if options.agree is not None and not (is_whole_number(options.agree) and options.agree in (1, -1)):
        raise InvalidInput(_("--agree must be 1 or -1."))
    if (line := options.header_line) is not None and not (is_whole_number(line) and line >= 0):
        raise InvalidInput(_("--header-line must be a line's number, or 0 if no line names the columns."))
    if options.encoding is not None:
        checked_encoding(options.encoding)
    return options


def _only(files: Sequence[File], name: str, context: InputContext) -> File:
    chats = [file for file in files if _CHAT.fullmatch(file.name)]
    if len(chats) == 1 and files[1:]:
        context.notes.append(_("Only {file} was read, without the files beside it.", file=chats[0].name))
        return chats[0]
    if not files:
        refuse(name, _("It holds no files. Check that it is the right folder or zip."))
    if len(files) > 1:
        problem = _(
            "It is not a Polis export, and holds several files: {files}. Import one of them by itself.",
            files=listed([file.name for file in files]),
        )
        refuse(name, problem)
    return files[0]


def _read_text(text: str, file: str, context: InputContext) -> tuple[str, ImportedDebate | Archive]:
    if not text or text.isspace():
        refuse(file, _("The file is empty. Check that it is the right one, and was saved in full."))
    options, lines = context.options, text.replace("\r\n", "\n").replace("\r", "\n")
    is_table = {options.column, options.author_column, options.header_line} != {None}
    kind = options.format or ("table" if is_table else _recognised(lines, file))
    if kind in _STRUCTURED:
        return kind, _STRUCTURED[kind].read(lines, file, context.most_things)
    if kind in (None, "table"):
        # A single column looks just like plain text, so there the name decides.
        insist = kind == "table" or file.lower().endswith((".csv", ".tsv"))
        layout = find_layout(text, options.header_line, insist=insist)
        if kind is None and not (layout and layout.sure) and _is_argdown(lines, file):
            return "argdown", argdown.read(lines, file, context.most_things)
        if layout:
            return "table", table.read(text, file, layout, context)
        if options.header_line:
            Problems(file).refuse(options.header_line, _("No table starts here. Check --header-line."))
    debate = paragraphs.read(lines, file, context.most_things, by_line=kind == "lines")
    if kind is None:
        context.notes += _other_readings(lines, debate)
    return "text", debate


def _is_argdown(text: str, file: str) -> bool:
    named = file.lower().endswith((".argdown", ".ad"))
    return argdown.recognises(text) or (named and argdown.could_be(text))


def _other_readings(text: str, debate: ImportedDebate) -> Iterator[str]:
    for name, module in (("Argdown", argdown), ("Kialo", kialo)):
        if module.could_be(text):
            flag = name.lower()
            yield _(
                "It was read as plain text. If it is {name}, give --format {format}.", name=name, format=flag
            )
    if any("\n" in statement.text for statement in debate.statements):
        yield _("Each paragraph became one comment. For one comment a line, give --format lines.")


def _recognised(text: str, file: str) -> str | None:
    for kind in ("archive", "aif", "kialo"):
        if _STRUCTURED[kind].recognises(text):
            return kind
    if _FOR_MACHINES.match(text[:PIECE]):
        problem = _(
            "This is JSON, XML or a web page, but not plain AIF or an Arena archive. Save the comments as"
            " CSV or plain text, or name the format with --format."
        )
        refuse(file, problem)
    return None


def _digest(content: ImportedDebate | Archive, text: str) -> str:
    digest = hashlib.sha256()
    if isinstance(content, ImportedDebate):
        # Not what was skipped, which is translated, nor the steps, which a spreadsheet can lose.
        counts = (replace(responses, steps=()) for responses in content.responses)
        digest.update(json.dumps([content.question, content.briefing]).encode())
        for part in (*content.statements, *content.relations, *counts):
            # Earlier releases had no such field, and their imports must still be recognised.
            values = [value for name, value in vars(part).items() if value or name != "no_longer_held"]
            digest.update(json.dumps(values).encode())
        digest.update(json.dumps(content.themes).encode() if content.themes else b"")
    else:
        digest.update(json.dumps(json.loads(text), sort_keys=True).encode())
    return digest.hexdigest()
