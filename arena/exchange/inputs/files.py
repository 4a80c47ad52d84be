"""The bytes behind a path: one file, or those in a folder or a zip. Nothing outside it is ever opened."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import IO, NoReturn

from arena.exchange.problems import refuse
from arena.messages import N_, _
from arena.text.decoding import lenient_decoder

MOST_BYTES = 500_000_000
MOST_FILES = 2_000
_BLOCK = 1 << 18
_MOST_FOLDER_LEVELS = 3
_MOST_ZIP_INDEX_BYTES = 2_000_000
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_ENCRYPTED = 0x1
# Windows' other kind of link to a folder.
_JUNCTION = 0xA0000003
_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
OFFICE = N_(
    "This is an office file that Arena does not read, such as .xls, .ods, .docx or one with a password. Save"
    " a spreadsheet as .xlsx or “CSV UTF-8”, or a document as plain text, without a password."
)
_SPECIAL = N_("This is a link, a pipe or a device, which Arena does not read. Put a plain file in its place.")
# How other kinds of file begin.
_NOT_TEXT = {
    rb"\xd0\xcf\x11\xe0|\{\\rtf": OFFICE,
    rb"%PDF-": N_("This is a PDF. Copy its text into a plain text file, and import that."),
    rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|\x28\xb5\x2f\xfd|BZh.1AY&SY": N_(
        "This is a packed file. Unpack it, and import what it holds."
    ),
    # UTF-32 has runs of zero bytes too, but never eight.
    rb"\x89PNG\r|\xff\xd8\xff|GIF8[79]a|(?s:.*)\0{8}": N_(
        "This is not text. Save the comments as CSV or plain text, in UTF-8, and import that."
    ),
}


@dataclass(frozen=True)
class File:
    """`folders` lead to it from the given path. `open` is None for a link, a pipe or a device."""

    name: str
    folders: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]] | None

    def blocks(self) -> Generator[bytes, None, None]:
        if self.open is None:
            refuse(self.name, _(_SPECIAL))
        seen = 0
        with _explained(self.name), self.open() as stream:
            # Never all at once: zipfile would inflate everything before checking the size that was claimed.
            while block := stream.read(_BLOCK):
                seen += len(block)
                check_size(self.name, seen)
                yield block

    def head(self) -> bytes:
        with closing(self.blocks()) as blocks:
            return next(blocks, b"")

    def opening(self) -> str:
        """The first lines, of which only the ASCII can be relied on."""
        head = self.head()[:32_768]
        return lenient_decoder(head).decode(head).lstrip("\ufeff")

    def check_is_text(self, most_lines: int) -> None:
        """Counting lines costs far less than reading them. In JSON, objects are counted instead."""
        head = self.head()
        for start, remedy in _NOT_TEXT.items():
            if re.match(start, head):
                refuse(self.name, _(remedy))
        mark = b"{" if self.opening().lstrip().startswith("{") else b"\n" if b"\n" in head else b"\r"
        seen = 0
        for block in self.blocks() if self.size > most_lines else ():
            if (seen := seen + block.count(mark)) > most_lines:
                problem = _(
                    "It has more than {limit:,} lines or entries. Import it in parts.", limit=most_lines
                )
                refuse(self.name, problem)


def base_name(path: str) -> str:
    """The last part of a path from any system, fit to be shown and stored."""
    last = path.replace("\\", "/").rstrip("/").rpartition("/")[2]
    return "".join(it if it.isprintable() or it in "\xa0\u202f\u3000" else "\ufffd" for it in last[-255:])


def check_size(name: str, size: int, lower_limit: int | None = None) -> None:
    limit = lower_limit or MOST_BYTES
    if size > limit:
        problem = _(
            "It holds more than {limit:,} MB, which is the limit. Import a smaller part of it.",
            limit=limit // 1_000_000,
        )
        refuse(name, problem)


@contextmanager
def files_at(path: str, name: str) -> Iterator[list[File]]:
    """`name` stands for the path in messages. Hidden files and system files are left out."""
    with _explained(name):
        found = os.stat(path)
        inside = _in_folder(path, name) if stat.S_ISDIR(found.st_mode) else None
    if inside is not None:
        yield inside
        return
    # Whoever gave the path may give a link. Links that a folder holds are another matter.
    opener = partial(_open_plain, os.path.realpath(path), name)
    file = File(name, (), found.st_size, opener if stat.S_ISREG(found.st_mode) else None)
    check_size(name, file.size)
    if not file.head().startswith(_ZIP_STARTS):
        yield [file]
        return
    with _explained(name):
        stream = opener()
    with stream:
        with _explained(name):
            archive = zipfile.ZipFile(stream)
        with archive:
            yield [file] if is_office(archive) else _in_zip(archive, name)


def is_office(archive: zipfile.ZipFile) -> bool:
    """A workbook or a document is a zip too."""
    return not {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}.isdisjoint(archive.namelist())


class _SmallReads(io.BufferedReader):
    """zipfile reads a zip's whole index at once, and builds an object for each entry."""

    shown = ""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _MOST_ZIP_INDEX_BYTES:
            _refuse_too_many_files(self.shown)
        return super().read(size)


def _open_plain(path: str, name: str) -> IO[bytes]:
    """Checked again on opening, in case the file was swapped since it was listed."""
    careful = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
    stream = _SmallReads(io.FileIO(path, opener=lambda path, flags: os.open(path, flags | careful)))
    stream.shown = name
    if not stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
        stream.close()
        refuse(name, _(_SPECIAL))
    return stream


def _in_folder(path: str, name: str) -> list[File]:
    files, seen = list[File](), 0
    waiting: list[tuple[str, tuple[str, ...]]] = [(path, ())]
    while waiting:
        place, folders = waiting.pop()
        with os.scandir(place) as entries:
            for entry in entries:
                if (seen := seen + 1) > MOST_FILES:
                    _refuse_too_many_files(name)
                if _is_system_file(entry.name):
                    continue
                shown, found = base_name(entry.name), entry.stat(follow_symlinks=False)
                if stat.S_ISREG(found.st_mode):
                    files.append(File(shown, folders, found.st_size, partial(_open_plain, entry.path, shown)))
                elif not stat.S_ISDIR(found.st_mode) or getattr(found, "st_reparse_tag", 0) == _JUNCTION:
                    files.append(File(shown, folders, 0, None))
                elif len(folders) < _MOST_FOLDER_LEVELS:
                    waiting.append((entry.path, (*folders, shown)))
    return sorted(files, key=lambda file: (file.folders, file.name))


def _in_zip(archive: zipfile.ZipFile, name: str) -> list[File]:
    members = archive.infolist()
    if len(members) > MOST_FILES:
        _refuse_too_many_files(name)
    # A member that is larger than it claims is cut off there, and fails its checksum.
    check_size(name, sum(member.file_size for member in members))
    files = []
    for member in members:
        *folders, last = member.filename.replace("\\", "/").split("/")
        if not last or any(map(_is_system_file, (*folders, last))):
            continue
        if member.flag_bits & _ENCRYPTED:
            refuse(name, _("The zip has a password. Unzip it, and import the folder."))
        # The other methods cannot be unpacked a little at a time.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            refuse(name, _("The zip is packed in an unusual way. Unzip it, and import the folder."))
        opener = None if stat.S_ISLNK(member.external_attr >> 16) else partial(archive.open, member)
        files.append(File(base_name(last), tuple(map(base_name, folders)), member.file_size, opener))
    return sorted(files, key=lambda file: (file.folders, file.name))


def _is_system_file(name: str) -> bool:
    return (name.startswith((".", "~$")) and name not in (".", "..")) or name.lower() in _LITTER


def _refuse_too_many_files(name: str) -> NoReturn:
    refuse(name, _("It holds more than {limit:,} files. Import only those of one debate.", limit=MOST_FILES))


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        refuse(name, _("There is no such file or folder. Check the path."))
    except PermissionError:
        refuse(name, _("You may not read it. Check its permissions."))
    except OSError as error:
        refuse(name, _("It cannot be read ({cause}). Try a fresh copy.", cause=error.strerror))
    except _DAMAGE:
        refuse(name, _("The zip is damaged, cut short, or larger than it says. Download or make it again."))
