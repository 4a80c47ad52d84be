"""Bring the Chinese catalogue up to date with the source, compile it, and list what is untranslated."""

import io
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

PACKAGE = Path(__file__).resolve().parent.parent / "arena"
CATALOGUE = Path("messages", "zh_Hans", "arena.po")

_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}

# A message, or a singular with its plural.
MessageId = str | tuple[str, ...]


class _Undated(Catalog):
    """Only the headers that gettext needs, so that a run that finds nothing new changes no byte."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Language", "zh_Hans"),
            ("Plural-Forms", "nplurals=1; plural=0;"),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
        ]

    @mime_headers.setter
    def mime_headers(self, headers: object) -> None:
        raise AttributeError("The headers are fixed.")


def messages_in(package: Path) -> Iterator[tuple[MessageId, str]]:
    """Each message, with its file, in an order that is the same on every system."""
    for file in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
        for _line, message, _comments, _context in extract_from_file("python", package / file, _KEYWORDS):
            yield (message if isinstance(message, str) else message[:2]), file
    for file in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.html")):
        for node in Environment().parse((package / file).read_text(encoding="utf-8")).find_all(nodes.Call):
            if isinstance(node.node, nodes.Name) and node.node.name in ("_", "ngettext"):
                texts = [each.value for each in node.args[:2] if isinstance(each, nodes.Const)]
                if texts:
                    yield (texts[0] if node.node.name == "_" else tuple(texts)), file
    for listing in package.glob("audit/canaries*.toml"):
        for canaries in tomllib.loads(listing.read_text(encoding="utf-8")).values():
            yield from ((canary["name"], f"audit/{listing.name}") for canary in canaries)


def read_catalogue(package: Path) -> Catalog:
    with (package / CATALOGUE).open("rb") as file:
        return read_po(file, locale="zh_Hans", abort_invalid=True)


def translation_of(message: Message | None) -> str:
    if message is None or message.fuzzy or not message.string:
        return ""
    return message.string if isinstance(message.string, str) else message.string[0]


def placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, spec, how) for _text, name, spec, how in Formatter().parse(text) if name is not None}


def problems_in(catalogue: Catalog) -> list[str]:
    problems = []
    for message in catalogue:
        if not message.id:
            continue
        english = message.id if isinstance(message.id, str) else message.id[-1]
        if not (chinese := translation_of(message)):
            problems.append(f"untranslated: {english}")
        elif not _same_placeholders(english, chinese):
            problems.append(f"placeholders differ: {english}")
    return problems


def _same_placeholders(english: str, chinese: str) -> bool:
    try:
        return placeholders(english) == placeholders(chinese)
    except ValueError:
        return False


def updated(package: Path) -> Catalog:
    """The source's messages with the translations that they have. Nothing is guessed from a near match."""
    old = read_catalogue(package)
    new = _Undated(locale="zh_Hans", header_comment=old.header_comment, fuzzy=False)
    for id_, file in messages_in(package):
        chinese = translation_of(old.get(id_))
        new.add(id_, chinese if isinstance(id_, str) else (chinese,), locations=[(file, 0)]).flags.clear()
    return new


def compiled(catalogue: Catalog) -> bytes:
    out = io.BytesIO()
    write_mo(out, catalogue)
    return out.getvalue()


def main(package: Path = PACKAGE) -> int:
    catalogue, path = updated(package), package / CATALOGUE
    source = io.BytesIO()
    write_po(source, catalogue, width=0, include_lineno=False)
    path.write_bytes(source.getvalue().rstrip() + b"\n")
    path.with_suffix(".mo").write_bytes(compiled(catalogue))

    problems = problems_in(catalogue)
    print(*problems, f"{len(catalogue)} messages, {len(problems)} to mend in {path}", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
