"""`POST /do/ACTION`: every form on every page. Each is one action, then a redirect."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from arena.core.operations import Then
from arena.core.vocabulary import DraftState
from arena.errors import InvalidInput, StoreError
from arena.features.accounts.actions import Secret, end_login, start_login
from arena.features.mail.addresses import follow_language
from arena.features.mail.settings import mail_is_on
from arena.features.moderation.erasable import holders
from arena.features.posting.confirming import ACCEPT, DISTORTED
from arena.features.reading.claim_page import claim_card
from arena.messages import LANGUAGES, _, speaking
from arena.web.operations import entrances
from arena.web.operations.fields import Fields, Posted, arguments_for, local_path
from arena.web.operations.table import ACTIONS, Operation, keeps_login, login_for
from arena.web.rendering import address_of, page, redirect
from arena.web.security.guards import LANGUAGE_COOKIE, YEAR_SECONDS, set_cookie
from arena.web.visit import Browsing, Visit

router = APIRouter(prefix="/do", include_in_schema=False)


@router.post("/sign_out")
def sign_out(_fields: Posted, visit: Browsing) -> Response:
    if visit.identity:
        end_login(visit.me, visit.secret)
    return _signed_out(visit, "sign_out")


@router.post("/language")
def choose_language(fields: Posted, visit: Browsing) -> Response:
    response = redirect(visit, local_path(dict(fields).get("back")))
    if (chosen := dict(fields).get("language", "")) in LANGUAGES:
        set_cookie(visit.request, response, LANGUAGE_COOKIE, chosen, YEAR_SECONDS)
        # The pages change their language even while the store is away.
        with suppress(StoreError), speaking(chosen):
            if mail_is_on() and visit.identity:
                follow_language(visit.me)
    return response


def _endpoint(action: Operation) -> Callable[..., Awaitable[Response]]:
    async def endpoint(fields: Posted, visit: Browsing) -> Response:
        return await action.in_turn(visit.site, partial(act, fields, visit))

    def act(fields: Fields, visit: Visit) -> Response:
        form = dict(fields)
        if visit.identity is None and form.get("login_name"):
            # The page that kept their text after a login expired also lets them sign in.
            visit.site.throttles.entries_by_address.spend(visit.address)
            _log_in(visit, entrances.sign_in(visit, form["login_name"], form.get("login_password", "")))
        elif visit.identity is None and form.get("new_name") and action.declared.needs_login:
            # A newcomer gives their name with their first words.
            key, newcomer = form.get("once") and f"{form['once']} name", {"name": form["new_name"]}
            _log_in(visit, ACTIONS["sign_up"].perform(visit, newcomer, key, from_form=True)["id"])
        if action.declared.needs_login:
            visit.require_name()
        result = action.perform(visit, _arguments(action, fields), form.get("once"), from_form=True)
        if action.declared.entrance and not keeps_login(visit, result):
            _log_in(visit, *login_for(result))
        return _afterwards(visit, action, form, result)

    return endpoint


def _arguments(action: Operation, fields: Fields) -> dict[str, Any]:
    given = {**action.declared.form.defaults, **arguments_for(action, fields)}
    for name, refusal in action.declared.form.requires.items():
        if name not in given:
            raise InvalidInput(_(refusal))
    return action.arguments(given)


def _log_in(visit: Visit, person: str, circle: str | None = None) -> None:
    """Always with a new secret."""
    if visit.identity:
        # A login that the browser no longer holds could not be ended by signing out.
        end_login(visit.me, visit.secret)
    visit.hold_login(start_login(visit.me, person, Secret.LOGIN, circle=circle).secret)


def _afterwards(visit: Visit, action: Operation, form: dict[str, str], result: dict[str, Any]) -> Response:
    name, back = action.name, local_path(form.get("back"))
    match action.declared.form.then:
        case Then.GO_BACK:
            return redirect(visit, back, name)
        case Then.OPEN_RESULT:
            return redirect(visit, address_of(result["id"]), name)
        case Then.OPEN_DEBATE:
            return redirect(
                visit, address_of(result["debate"]), "returned" if result.get("returned") else name
            )
        case Then.SHOW_ONCE:
            # What an earlier erasure left to decide comes along, since its page is shown only once.
            left = [*result.get("also_in", ()), *form.get("also_in", "").split()]
            also_in = holders(visit.me, left) if "also_in" in result else []
            return page(
                visit,
                "people/shown_once.html",
                action=name,
                result=result,
                form=form,
                back=back,
                also_in=also_in,
            )
        case Then.SHOW_CONFIRMATION:
            if result["state"] == DraftState.CONFIRMED:
                claim = result["claims"][0]["id"]
                within = f"&theme={result['theme']}" if result.get("theme") else ""
                return redirect(visit, f"/d/{claim_card(visit.me, claim)[0]}?at={claim}{within}#yours", name)
            why = "editing" if result["state"] == DraftState.DISTORTED else "incomplete"
            return _back_to_draft(visit, result["id"], form, why)
        case Then.SHOW_DRAFT:
            return _back_to_draft(visit, result["id"], form, "editing")
        case Then.SHOW_RECEIPT:
            return redirect(visit, back, "vote_late" if result["late"] else name)
        case Then.SIGN_OUT:
            return _signed_out(visit, name)


def _back_to_draft(visit: Visit, draft: str, form: dict[str, str], why: str) -> Response:
    given = [
        (answer, name.removeprefix("answers."))
        for name, answer in form.items()
        if name.startswith("answers.") and answer in (ACCEPT, DISTORTED)
    ]
    return redirect(visit, f"{address_of(draft)}?{urlencode([(why, 'true'), *given])}")


def _signed_out(visit: Visit, done: str) -> Response:
    visit.hold_login("")
    return redirect(visit, "/", done)


for _action in ACTIONS.values():
    router.add_api_route(f"/{_action.name}", _endpoint(_action), methods=["POST"])
