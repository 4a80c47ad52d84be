"""What counts as a mail address."""

import re
import unicodedata
from contextlib import suppress
from hashlib import sha256

from arena.core import limits
from arena.errors import InvalidInput
from arena.messages import _

_LONGEST, _LONGEST_LOCAL_PART = 254, 64
# Without % and !, by which a relay would pass mail on to another address, or ?, which encoded words need.
_LOCAL_PART = re.compile(r"(?!-)[\w#$&'*+/=^`{|}~-]+(?:\.[\w#$&'*+/=^`{|}~-]+)*", re.ASCII)
_DOMAIN = re.compile(r"(?:(?!-)[a-z\d-]+(?<!-)\.)*[a-z][a-z\d-]*(?<!-)", re.ASCII)


def checked_address(typed: str, *, local_domain: bool = False) -> str:
    """One address in ASCII, safe in a header and an SMTP command. A `local_domain` has no dot."""
    limits.checked_text(typed, _("The address"), _LONGEST)
    # A Chinese keyboard types ＠ and 。 for @ and the dot.
    text = unicodedata.normalize("NFKC", limits.without_direction_marks(typed)).replace("。", ".")
    local, _at, domain = text.strip().removeprefix("mailto:").strip("<>").partition("@")
    with suppress(UnicodeError):
        encoded = domain.lower().encode("idna")
        # The codec would turn straße.de into another domain.
        is_same = domain.isascii() or encoded.decode("idna") == domain.lower()
        fits = len(local) <= _LONGEST_LOCAL_PART and len(local) + len(encoded) < _LONGEST
        is_whole = _LOCAL_PART.fullmatch(local) and _DOMAIN.fullmatch(encoded.decode())
        if is_same and fits and is_whole and (local_domain or "." in domain):
            return f"{local}@{encoded.decode()}"
    raise InvalidInput(_("“{value}” is not one address like name@example.org.", value=limits.excerpt(typed)))


def address_key(address: str) -> str:
    """For finding an address, however it was capitalised."""
    return sha256(address.lower().encode()).hexdigest()


def mailbox_key(address: str) -> str:
    """For rate limits. Many providers deliver every spelling with dots or a +tag to one mailbox."""
    local, _at, domain = address.partition("@")
    return address_key(f"{local.partition('+')[0].replace('.', '')}@{domain}")
