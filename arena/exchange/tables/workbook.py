"""Workbooks."""

import io
import zipfile
from contextlib import suppress

from arena.exchange.inputs.context import InputContext
from arena.exchange.inputs.files import File, check_size, is_office, office_remedy
from arena.exchange.problems import Problems
from arena.features.importing.imported_debate import ImportedDebate


def read(file: File, context: InputContext) -> ImportedDebate | None:
    """None if the file is not from an office program."""
    if file.head().startswith(b"PK\x03\x04"):
        check_size(file.name, file.size, context.most_text_bytes)
        with suppress(zipfile.BadZipFile):
            if is_office(zipfile.ZipFile(io.BytesIO(b"".join(file.blocks())))):
                Problems(file.name).refuse(None, office_remedy())
    return None
