"""Passwords, hashed with Argon2id."""

import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from arena.discussion.limits import checked_text
from arena.errors import InvalidInput
from arena.messages import _

SHORTEST, LONGEST = 8, 200

# 19 MiB a hash, so that a class can sign in at once on a small server.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def hashed(password: str) -> str:
    if len(checked_text(password, _("The password"), LONGEST)) < SHORTEST:
        raise InvalidInput(_("A password needs at least {least} characters.", least=SHORTEST))
    return _HASHER.hash(_as_bytes(password))


def matches(password: str, password_hash: str | None) -> bool:
    """Takes as long for a name with no password, so that timing does not say which names have one."""
    try:
        return _HASHER.verify(password_hash or _decoy(), _as_bytes(password)) and password_hash is not None
    except (VerificationError, InvalidHashError):
        return False


@cache
def _decoy() -> str:
    return _HASHER.hash("decoy")


def _as_bytes(password: str) -> bytes:
    # Keyboards differ in how they compose the same characters.
    return unicodedata.normalize("NFKC", password).encode(errors="replace")
