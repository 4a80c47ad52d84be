"""Where the links in a mail lead. Opening one changes nothing, since mail scanners open them all."""

from fastapi import APIRouter, Depends, Response
from starlette.exceptions import HTTPException

from arena.features.mail import addresses
from arena.features.mail.settings import mail_is_on
from arena.web.operations.entrances import guessing
from arena.web.pages.endpoints import reads
from arena.web.rendering import page
from arena.web.visit import Browsing


async def _only_with_mail() -> None:
    if not mail_is_on():
        raise HTTPException(404)


router = APIRouter(include_in_schema=False, dependencies=[Depends(_only_with_mail)])


@router.get("/reset")
@reads
def ask_for_reset(visit: Browsing) -> Response:
    return page(visit, "mail/ask_for_reset.html", back="/")


@router.get("/mail/confirm/{secret}")
@reads
def confirm(visit: Browsing, secret: str) -> Response:
    name, address = addresses.to_confirm(visit.me, secret) or (None, None)
    status = 200 if name else 410
    return page(visit, "mail/confirm_address.html", status, secret=secret, name=name, address=address)


@router.get("/mail/stop/{secret}")
@reads
def offer_to_stop(visit: Browsing, secret: str) -> Response:
    is_on = addresses.gets_digest(visit.me, secret)
    return page(visit, "mail/stop_digest.html", secret=secret, is_on=is_on)


@router.post("/mail/stop/{secret}")
def stop(visit: Browsing, secret: str) -> Response:
    """RFC 8058: a mail program posts here with no cookie, and must not be redirected."""
    with guessing(visit):
        if addresses.gets_digest(visit.me, secret):
            addresses.stop_digest(visit.me, secret)
    return page(visit, "mail/stop_digest.html", secret=secret, is_on=False)
