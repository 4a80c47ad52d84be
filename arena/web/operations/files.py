"""Files in and out: taking an upload for an import, and sending an export. For pages and the API alike."""

import json
import time
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote

from fastapi import Response
from pydantic import BaseModel, ValidationError

from arena.core.context import Visitor, view
from arena.core.provenance import plain_name
from arena.core.record import size_of
from arena.errors import InvalidInput
from arena.exchange.exporting import FILE_TYPES, export_debate, file_name
from arena.exchange.importing import Imported, Prepared, deliver, prepare
from arena.exchange.inputs.context import Preview
from arena.exchange.participation import export_posts
from arena.features.operating.policy import require_may_ask
from arena.messages import _
from arena.web.operations.table import cause_of
from arena.web.security.guards import chunks_of
from arena.web.visit import Visit

MOST_UPLOAD_BYTES = 50_000_000
# Nobody else can write while an import is stored, so a visitor's is smaller than the command line allows.
MOST_THINGS = 30_000
MOST_CHARACTERS = 3_000_000

RECEIVING = "receiving"
_UNNAMED = "upload"
_PROGRESS_SECONDS = 0.2


class ImportOptions(BaseModel, extra="forbid"):
    """As in the Python API, but with the file's `name` in place of a path."""

    name: str = _UNNAMED
    question: str | None = None
    visibility: str = "private"
    dry_run: bool = False
    again: bool = False
    format: str | None = None
    encoding: str | None = None
    column: str | None = None
    header_line: int | None = None
    agree: int | None = None
    author_column: str | None = None
    sheet: str | None = None


class Stage(NamedTuple):
    name: str
    done: int
    total: int


class _Progress:
    """Kept in a file, since another process does the importing."""

    def __init__(self, file: Path) -> None:
        self._file, self._stage, self._due = file, "", 0.0

    def __call__(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage or time.monotonic() > self._due:
            self._stage, self._due = stage, time.monotonic() + _PROGRESS_SECONDS
            self._file.write_text(json.dumps([stage, done, total]), encoding="ascii")


def stage_in(file: Path) -> Stage | None:
    """None just before the first stage, after the last, or while the file is being written."""
    with suppress(OSError, ValueError):
        return Stage(*json.loads(file.read_bytes()))
    return None


class Upload:
    """One person's files, in a folder of the server's choosing. Their own names are only ever shown."""

    def __init__(self, visit: Visit, folder: Path, tell: _Progress) -> None:
        self.visit, self.folder, self.tell = visit, folder, tell

    async def chunks(self) -> AsyncGenerator[bytes, None]:
        request, received = self.visit.request, 0
        async for chunk in chunks_of(request, MOST_UPLOAD_BYTES):
            received += len(chunk)
            declared = request.headers.get("content-length", "")
            self.tell(
                RECEIVING, received, int(declared) if declared.isascii() and declared.isdecimal() else 0
            )
            yield chunk


def admit(visit: Visit) -> None:
    """Someone who may not import is refused before any of the file is read."""
    person = visit.require_name().person
    view(require_may_ask)(visit.me)
    visit.site.throttles.imports_by_person.spend(person)
    visit.site.throttles.imports_by_address.spend(visit.address)


@contextmanager
def receiving(visit: Visit) -> Iterator[Upload]:
    person, uploads = visit.require_name().person, visit.site.uploads
    with TemporaryDirectory(prefix="arena-") as folder:
        uploads[person], files = Path(folder, "progress"), Path(folder, "files")
        files.mkdir()
        try:
            yield Upload(visit, files, _Progress(uploads[person]))
        finally:
            uploads.pop(person, None)


async def imported(upload: Upload, path: Path, given: Mapping[str, object]) -> Imported:
    return (await previewed(upload, path, given))[0]


async def previewed(
    upload: Upload, path: Path, given: Mapping[str, object]
) -> tuple[Imported, Preview | None]:
    try:
        asked = ImportOptions.model_validate(given)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        raise InvalidInput(cause_of(first["type"], first["loc"])) from None
    return await upload.visit.site.background.run(_import, upload.visit.me, path, asked, upload.tell)


def _import(
    me: Visitor, path: Path, asked: ImportOptions, tell: _Progress
) -> tuple[Imported, Preview | None]:
    options = asked.model_dump(exclude={"name", "dry_run", "again"})
    name = plain_name(asked.name) or _UNNAMED
    prepared = prepare(
        path, name=name, progress=tell, most_text_bytes=MOST_UPLOAD_BYTES, most_things=MOST_THINGS, **options
    )
    _require_modest(prepared)
    return deliver(me, prepared, dry_run=asked.dry_run, again=asked.again, progress=tell), prepared.preview


async def download(visit: Visit, debate: str, format_: str) -> Response:
    name, text = await visit.site.background.run(_export, await visit.session(), debate, format_)
    suffix, media_type = FILE_TYPES[format_]
    plain = name if name.isascii() else f"debate{suffix}"
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    return Response(text, media_type=media_type, headers={"Content-Disposition": disposition})


async def download_posts(visit: Visit, circle: str) -> Response:
    text = await visit.site.background.run(export_posts, await visit.session(), circle)
    attachment = {"Content-Disposition": 'attachment; filename="who-posted-what.csv"'}
    return Response(text, media_type="text/csv", headers=attachment)


def _export(me: Visitor, debate: str, format_: str) -> tuple[str, str]:
    return file_name(me, debate, format_), export_debate(me, debate, format_)


def _require_modest(prepared: Prepared) -> None:
    record = prepared.delivery.record
    characters = sum(
        len(wording.words.text or "")
        for debate in record.debates
        for claim in debate.claims
        for wording in claim.wordings
    )
    if size_of(record) > MOST_THINGS or characters > MOST_CHARACTERS:
        raise InvalidInput(
            _(
                "An upload holds up to {things:,} points, connections and other things, and {characters:,}"
                " characters. The operator can import more on the command line.",
                things=MOST_THINGS,
                characters=MOST_CHARACTERS,
            )
        )
