"""The ten descriptions of a piece of evidence."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b

from arena.core import limits
from arena.core.lookup import heads_of, ids_of
from arena.core.vocabulary import Aspect, Description
from arena.messages import _
from arena.scaffold import Artifact, Mark, Reader


def description_texts(marks: Iterable[Mark]) -> list[str]:
    """An examination is of these descriptions too, and does not carry over to others."""
    return sorted(mark.value for mark in marks if mark.aspect == Aspect.DESCRIPTION and mark.value)


def version_of(tx: Reader, claim: str) -> str:
    """It changes with the evidence's words or descriptions, so that a stale form can be told."""
    parts = ids_of(heads_of(tx, claim)), description_texts(tx.marks([claim], Aspect.DESCRIPTION))
    return blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def checked_descriptions(descriptions: Mapping[str, str]) -> dict[str, str]:
    def checked(words: str) -> str:
        if isinstance(words, str) and limits.is_blank(words):
            return ""
        return limits.checked_text(words, _("A description"), limits.NOTE)

    given = limits.checked_mapping(descriptions)
    return {limits.one_of(name, Description): checked(words) for name, words in given.items()}


def descriptions_of(tx: Reader, evidence: Artifact) -> dict[str, str]:
    stored = {mark.key: mark.value for mark in tx.marks([evidence.id], Aspect.DESCRIPTION) if mark.value}
    texts = tx.texts(list(stored.values()))
    return {name: body for name, text in stored.items() if (body := texts[text].body)}
