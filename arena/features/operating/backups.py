"""Backing up, restoring and moving a whole store. All three are one copy, and a backup is an SQLite store."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.errors import InvalidInput, StoreError, WrongState
from arena.features.operating.verifying import HOLDS, verify_store
from arena.messages import _
from arena.scaffold import Store, open_store
from arena.scaffold.maintenance.copying import copy_rows, holds_anything

_OWNER_ONLY = 0o600


@dataclass(frozen=True)
class Copied:
    """How many rows of each table were copied, read back and found the same."""

    rows: dict[str, int]


def back_up(location: str, file: str) -> Copied:
    _require_file_name(file)
    if os.path.lexists(file):
        raise WrongState(_("{path} exists. A backup never replaces a file.", path=file))
    return copy(location, file)


def restore(file: str, location: str) -> Copied:
    _require_file_name(file)
    with _opened_untouched(file) as backup:
        _require_content(backup)
        if verify_store(backup).result != HOLDS:
            raise StoreError(
                _(
                    "{path} is not a whole backup. Nothing was restored. See: arena verify --db FILE",
                    path=file,
                )
            )
        return _copy_into(backup, location)


def copy(location: str, to: str) -> Copied:
    with closing(open_store(location, create=False)) as source:
        _require_content(source)
        return _copy_into(source, to)


def _require_file_name(file: str) -> None:
    if "://" in file or not file or "\0" in file:
        raise InvalidInput(_("A backup is a file. To move between databases, see: arena copy --help"))


def _require_content(source: Store) -> None:
    if not holds_anything(source):
        raise WrongState(_("That store is empty, so there is nothing to copy."))


def _copy_into(source: Store, to: str) -> Copied:
    is_file = "://" not in to
    if is_file and to and "\0" not in to and not os.path.lexists(to):
        with _appearing_whole(Path(to)) as partial, closing(open_store(partial)) as target:
            return Copied(copy_rows(source, target))
    with closing(open_store(to)) as target:
        if is_file and not holds_anything(target):
            for path in (to, f"{to}-wal"):
                with suppress(FileNotFoundError):
                    os.chmod(path, _OWNER_ONLY)
        return Copied(copy_rows(source, target))


@contextmanager
def _appearing_whole(file: Path) -> Iterator[str]:
    """Whatever happens meanwhile, nothing unfinished ever has the file's name."""
    if os.path.lexists(log := f"{file}-wal"):
        raise WrongState(
            _("{path} is left from an earlier store, and would spoil this one. Move it away.", path=log)
        )
    if not file.parent.is_dir():
        raise InvalidInput(_("There is no folder {path}.", path=file.parent))
    with TemporaryDirectory(prefix=f"{file.name[:100]}.unfinished-", dir=file.parent) as folder:
        partial = Path(folder, "store")
        partial.touch(_OWNER_ONLY)
        with _naming(partial, str(file)):
            yield str(partial)
        # On closing, SQLite moves its log into the file, and says nothing if there is no room.
        if os.path.exists(f"{partial}-wal"):
            raise StoreError(_("The disk that holds {path} is full. Nothing was written.", path=file))
        if os.path.lexists(file):
            raise WrongState(_("{path} exists. A backup never replaces a file.", path=file))
        partial.rename(file)
    _make_durable(file.parent)


def _make_durable(folder: Path) -> None:
    # Not every system can sync a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _opened_untouched(file: str) -> Iterator[Store]:
    """Opening a store may migrate it and needs to write beside it, so a copy is opened instead."""
    if not os.path.isfile(file):
        raise StoreError(_("There is no store at {path}.", path=file))
    if os.path.exists(log := f"{file}-wal") and os.path.getsize(log):
        raise InvalidInput(_("{path} is a store in use, not a backup. See: arena copy --help", path=file))
    with TemporaryDirectory() as folder:
        spare = Path(shutil.copyfile(file, Path(folder, "store")))
        with _naming(spare, file), closing(open_store(str(spare), create=False)) as store:
            yield store


@contextmanager
def _naming(stand_in: Path, file: str) -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise StoreError(str(error).replace(str(stand_in), file)) from error
