"""Coming in, and a person's own pages."""

from fastapi import APIRouter, Response

from arena.core.context import ReadContext, view
from arena.core.names import read_names
from arena.errors import NotFound
from arena.features.accounts import views as account
from arena.features.accounts.actions import Secret, require_working_link, returns_of
from arena.features.hosting.hosts import hosted_alone
from arena.features.mail.addresses import mail
from arena.features.mail.settings import mail_is_on
from arena.web.operations import entrances
from arena.web.operations.fields import local_path
from arena.web.pages.endpoints import reads
from arena.web.rendering import address_of, page, redirect
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)


@router.get("/sign-in")
@reads
def sign_in(visit: Browsing, back: str = "/") -> Response:
    return page(visit, "people/sign_in.html", back=local_path(back))


@router.get("/sign-up")
@reads
def sign_up(visit: Browsing, back: str = "/") -> Response:
    return page(visit, "people/sign_up.html", back=local_path(back))


@router.get("/join")
def join(visit: Browsing, code: str = "") -> Response:
    """Opening an invitation does not use it up: chat apps open links to preview them."""
    try:
        return join_page(visit, {"code": code}, look_up=bool(code.strip()))
    except NotFound as wrong:
        return join_page(visit, {"code": code}, 404, wrong.plain, look_up=False)


def join_page(
    visit: Visit, form: dict[str, str], status: int = 200, problem: str | None = None, *, look_up: bool
) -> Response:
    welcome = entrances.welcome(visit, form["code"]) if look_up and "code" in form else None
    if welcome and welcome.is_yours and not problem:
        return redirect(visit, address_of(welcome.debate))
    name = _name_in(visit.me, welcome.debate) if welcome and welcome.has_joined else None
    return page(
        visit,
        "people/join.html",
        status,
        back="/",
        form=form,
        problem=problem,
        welcome=welcome,
        your_name=name,
    )


@view
def _name_in(ctx: ReadContext, circle: str) -> str | None:
    return read_names(ctx.tx, [ctx.me], circle).get(ctx.me or "")


@router.get("/reset/{secret}")
def reset(visit: Browsing, secret: str) -> Response:
    require_working_link(visit.me, Secret.RESET, secret)
    return page(visit, "people/reset.html", back="/", form={"secret": secret})


@router.get("/operator/{secret}")
def become_operator(visit: Browsing, secret: str) -> Response:
    require_working_link(visit.me, Secret.OPERATOR_LINK, secret)
    return page(visit, "people/become_operator.html", back="/", form={"secret": secret})


@router.get("/account")
@reads
def account_page(visit: Browsing) -> Response:
    me = visit.me
    return page(
        visit,
        "people/account.html",
        account=account.account(me),
        mail=mail(me) if mail_is_on() and not me.confined_to else None,
        returns=view(returns_of)(me),
        hosted_alone={} if me.confined_to else hosted_alone(me),
    )
