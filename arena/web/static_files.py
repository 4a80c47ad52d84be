"""The static files, each with a fixed media type.

Python's `mimetypes` takes the machine's word, and a Windows registry can call a script text/plain,
which a browser then refuses to run.
"""

from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
}


class TypedFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if "content-type" in response.headers:
            suffix = Path(path).suffix.lower()
            response.headers["content-type"] = _MEDIA_TYPES.get(suffix, "application/octet-stream")
        return response
