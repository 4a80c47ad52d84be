"""The server's socket, and an address at which it answers."""

import errno
import socket
from ipaddress import ip_address

from arena.core.limits import excerpt
from arena.errors import InvalidInput
from arena.messages import N_, _

_OTHER_PORT = N_("Cannot listen on {host}, port {port}: {cause}. Try another --port.")
_OTHER_HOST = N_("Cannot listen on {host}, port {port}: {cause}. Try another --host.")
_BROADCAST = "255.255.255.255"


def listening(host: str, port: int) -> socket.socket:
    try:
        family, address = _resolved(host)
        listener = socket.create_server((address, port), family=family, backlog=2048)
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
        is_the_host = isinstance(error, socket.gaierror | UnicodeError | TypeError) or (
            getattr(error, "errno", None) in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT, errno.EINVAL)
        )
        cause = getattr(error, "strerror", None) or error
        message = _OTHER_HOST if is_the_host else _OTHER_PORT
        raise InvalidInput(_(message, host=excerpt(host), port=port, cause=cause)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket, host: str) -> str:
    """A host name is kept. "Every address" is none that a browser can open, so loopback stands for it."""
    address, port = listener.getsockname()[:2]
    is_ipv6 = listener.family == socket.AF_INET6
    if ip_address(address).is_unspecified:
        host = "[::1]" if is_ipv6 else "127.0.0.1"
    elif ":" in host:
        host = f"[{address}]"
    return f"http://{host}:{port}"


def _resolved(host: str) -> tuple[socket.AddressFamily, str]:
    """Of a name's addresses, an IPv4 one is preferred."""
    found = socket.getaddrinfo(host.strip("[]") or "0.0.0.0", None, type=socket.SOCK_STREAM)
    family, *_kind, (address, *_port) = min(found, key=lambda each: each[0] != socket.AF_INET)
    ip = ip_address(address)
    # A link-local address needs its interface named, which browsers do not allow.
    if ip.is_multicast or address == _BROADCAST or (ip.version == 6 and ip.is_link_local):
        raise InvalidInput(
            _(
                "No browser can open {host}, a link-local, multicast or broadcast address."
                " For every address of this machine, use --host 0.0.0.0 or --host ::",
                host=excerpt(host),
            )
        )
    return family, str(address)
