"""Bringing a debate in, and taking one away."""

import hmac
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from shutil import copyfileobj

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from python_multipart.exceptions import FormParserError
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from arena.core.context import Visitor, view
from arena.errors import InvalidInput
from arena.exchange.importing import READING, STORING, Imported
from arena.exchange.inputs.context import Preview
from arena.exchange.report import brief
from arena.exchange.report.style import STYLE
from arena.exchange.tables.table import UnclearColumn
from arena.features.exporting.brief import brief_of
from arena.features.operating.policy import require_may_ask
from arena.messages import N_, _
from arena.web.operations import files
from arena.web.operations.api import json_response
from arena.web.operations.fields import Forged, from_this_site
from arena.web.pages.endpoints import reads
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)

_STYLE_DIGEST = b64encode(sha256(STYLE.encode()).digest()).decode()
_OWN_STYLE_ONLY = (
    f"default-src 'none'; style-src 'sha256-{_STYLE_DIGEST}'; frame-ancestors 'none'; base-uri 'none'"
)
_MOST_FILES = 12
_MOST_FIELDS = 20
_MOST_FIELD_BYTES = 10_000
_PLAIN_FILE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9 ()_.-]{0,80}\.(csv|tsv|txt)", re.IGNORECASE)
_STAGES = {
    files.RECEIVING: N_("Sending the file"),
    READING: N_("Reading the file"),
    STORING: N_("Storing the debate"),
}
_FIELDS = {
    "question": N_("The question"),
    "format": N_("Kind of file"),
    "encoding": N_("Encoding"),
    "column": N_("Column of comments"),
    "author-column": N_("Column of authors"),
    "sheet": N_("Sheet"),
    "header-line": N_("Line of column names"),
    "agree": N_("Polis vote that means agree"),
    "again": N_("Make a second copy if I have imported it before"),
}
_FLAG = re.compile(f"--({'|'.join(_FIELDS)})")
_FORMATS = {
    "polis": N_("Polis"),
    "kialo": N_("Kialo"),
    "argdown": N_("Argdown"),
    "aif": N_("AIF"),
    "archive": N_("An Arena archive"),
    "table": N_("A table"),
    "text": N_("Text, with a comment in each paragraph"),
    "lines": N_("Text, with a comment on each line"),
}


@router.get("/import")
@reads
def import_page(visit: Browsing) -> Response:
    visit.require_name()
    view(require_may_ask)(visit.me)
    return _import_page(visit)


@router.post("/import")
async def import_file(visit: Browsing) -> Response:
    if not from_this_site(visit):
        raise _forged()
    await run_in_threadpool(files.admit, visit)
    with files.receiving(visit) as upload:
        try:
            form = await _form(upload)
        except InvalidInput as refusal:
            return await run_in_threadpool(_import_page, visit, refusal=str(refusal))
        try:
            return await _answer(upload, form)
        finally:
            await form.close()


@router.get("/import/progress")
@reads
def import_progress(visit: Browsing) -> Response:
    upload = visit.site.uploads.get(visit.require_name().person)
    stage = upload and files.stage_in(upload)
    return json_response(
        stage and {"stage": _(_STAGES[stage.name]), "done": stage.done, "total": stage.total}
    )


@router.get("/d/{debate}/export")
async def export_page(visit: Browsing, debate: str, format: str | None = None) -> Response:
    if format is not None:
        return await files.download(visit, debate, format)
    return await reads(lambda visit: page(visit, "exchange/export.html", frame=frame_of(visit, debate)))(
        visit
    )


@router.get("/d/{debate}/brief")
async def brief_page(visit: Browsing, debate: str) -> Response:
    html = await visit.site.background.run(_brief, await visit.session(), debate)
    return HTMLResponse(html.encode(errors="replace"), headers={"Content-Security-Policy": _OWN_STYLE_ONLY})


def _brief(me: Visitor, debate: str) -> str:
    return brief.write(brief_of(me, debate), back=f"/d/{debate}")


async def _form(upload: files.Upload) -> FormData:
    headers = upload.visit.request.headers
    try:
        if headers.get("content-type", "").startswith("multipart/form-data"):
            return await MultiPartParser(
                headers,
                upload.chunks(),
                max_files=_MOST_FILES,
                max_fields=_MOST_FIELDS,
                max_part_size=_MOST_FIELD_BYTES,
            ).parse()
    except (MultiPartException, FormParserError):
        pass
    raise InvalidInput(_("The upload could not be read. Send up to {most} files at once.", most=_MOST_FILES))


async def _answer(upload: files.Upload, form: FormData) -> Response:
    visit = upload.visit
    typed = {name: value.replace("\r\n", "\n") for name, value in form.items() if isinstance(value, str)}
    if not hmac.compare_digest(typed.pop("csrf", "").encode(errors="replace"), visit.csrf.encode()):
        raise _forged()
    sent = [each for each in form.getlist("file") if isinstance(each, UploadFile) and each.filename]
    try:
        if not sent:
            raise InvalidInput(_("Choose a file."))
        given = {name: value for name, value in typed.items() if value.strip()}
        name = ", ".join(str(each.filename) for each in sent)
        path = await run_in_threadpool(_saved, sent, upload.folder)
        outcome, preview = await files.previewed(upload, path, {**given, "name": name})
    except UnclearColumn as unclear:
        return await run_in_threadpool(
            _import_page, visit, typed, refusal=unclear.plain, preview=unclear.preview
        )
    except InvalidInput as refusal:
        return await run_in_threadpool(_import_page, visit, typed, refusal=str(refusal))
    preview = preview if outcome.dry_run else None
    return await run_in_threadpool(_import_page, visit, typed, outcome=outcome, preview=preview)


def _saved(sent: list[UploadFile], folder: Path) -> Path:
    """Several files make a folder, as Polis exports them. There, only a plain name is kept."""
    for number, each in enumerate(sent):
        is_plain = len(sent) > 1 and _PLAIN_FILE_NAME.fullmatch(str(each.filename))
        path = folder / (str(each.filename) if is_plain else f"upload-{number}")
        with path.open("wb") as saved:
            copyfileobj(each.file, saved)
    return folder if len(sent) > 1 else path


def _import_page(
    visit: Visit,
    typed: dict[str, str] | None = None,
    *,
    refusal: str | None = None,
    outcome: Imported | None = None,
    preview: Preview | None = None,
) -> Response:
    return page(
        visit,
        "exchange/import.html",
        422 if refusal else 200,
        form=typed or {},
        back="/import",
        refusal=refusal,
        outcome=outcome,
        preview=preview,
        formats=_FORMATS,
        fields=_FIELDS,
        in_fields=_in_fields,
        megabytes=files.MOST_UPLOAD_BYTES // 1_000_000,
    )


def _in_fields(message: str) -> str:
    """The readers' messages name the command's flags. Here, each is a field."""
    return _FLAG.sub(lambda flag: f"“{_(_FIELDS[flag[1]])}”", message)


def _forged() -> Forged:
    return Forged(_("This form is not from a page of this site. Allow cookies, go back and reload."))
