"""Passwords, hashed with Argon2id."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from arena.core.limits import checked_text
from arena.errors import InvalidInput
from arena.messages import _

SHORTEST, LONGEST = 8, 200

# 19 MiB a hash, so that a class can sign in at once on a small server.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# A rush of sign-ins takes turns, or their hashes together would be most of the server's memory.
_HASHING = ThreadPoolExecutor(3, "passwords")


def hashed(password: str) -> str:
    if len(checked_text(password, _("The password"), LONGEST)) < SHORTEST:
        raise InvalidInput(_("A password needs at least {least} characters.", least=SHORTEST))
    return _HASHING.submit(_HASHER.hash, _as_bytes(password)).result()


def matches(password: str, password_hash: str | None) -> bool:
    """Takes as long for a name with no password, so that timing does not say which names have one."""
    try:
        checking = _HASHING.submit(_HASHER.verify, password_hash or _decoy(), _as_bytes(password))
        return checking.result() and password_hash is not None
    except (VerificationError, InvalidHashError):
        return False


def stretched(digest: str, salt: str) -> str:
    """For keeping a digest that a password went into: the same on every server, and as slow to guess."""
    return _HASHING.submit(_HASHER.hash, digest, salt=salt.encode()).result()


@cache
def _decoy() -> str:
    return _HASHER.hash("decoy")


def _as_bytes(password: str) -> bytes:
    # Keyboards differ in how they compose the same characters.
    return unicodedata.normalize("NFKC", password).encode(errors="replace")
