"""Arena's own words, in the language of whoever is being answered."""

import gettext
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

LANGUAGES = ("en", "zh")
_CATALOGUES = {"zh": "zh_Hans"}

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code not in _CATALOGUES:
        return gettext.NullTranslations()
    path = os.path.join(os.path.dirname(__file__), _CATALOGUES[code], "arena.mo")
    with open(path, "rb") as file:
        return gettext.GNUTranslations(file)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


def _(message: str, /, **values: object) -> str:
    """Translate, then fill in the values: users' text is never itself a template."""
    translated = _catalogue(language.get()).gettext(message)
    return translated.format(**values) if values else translated


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    return _catalogue(language.get()).ngettext(singular, plural, n).format(n=n, **values)


def N_(message: str) -> str:
    """Mark a message for the catalogue; `_` translates it when it is shown."""
    return message
