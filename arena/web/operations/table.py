"""Every action and view that the web offers. The API and the pages' forms both go through this table."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, get_origin, get_type_hints

from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from arena.api import Participant, to_json
from arena.core.idempotency import IdempotencyKey, Repeated
from arena.core.limits import excerpt
from arena.core.operations import Declaration, declared_in
from arena.errors import ArenaError, InvalidInput, StoreError
from arena.messages import _
from arena.web.operations import entrances
from arena.web.security import passwords
from arena.web.site import Site
from arena.web.visit import Visit, digest

# A nameless sender's repeated request is answered with a login, so it is honoured only briefly.
_ENTRANCE_MILLISECONDS = 120_000
# Views that may go through a whole debate to show one page of it, like the pages under `@scans`.
_SCANS = ("attendance", "debate_map", "findings", "invitations", "reports", "search", "unseen")


class Operation:
    """A function whose first parameter is the session or the visit. The rest come from the request."""

    def __init__(self, declared: Declaration) -> None:
        self.declared = declared
        name = self.name = declared.name
        function = self.function = entrances.THROTTLED.get(name, declared.function)
        self.summary = inspect.getdoc(declared.function) or ""
        hints = get_type_hints(function)
        first, *parameters = inspect.signature(function).parameters.values()
        self.takes_visit = hints[first.name] is Visit
        self.returns = hints["return"]
        fields: dict[str, Any] = {
            each.name: (
                _as_json_type(hints[each.name]),
                ... if each.default is each.empty else _plain(each.default),
            )
            for each in parameters
        }
        self.model: type[BaseModel] = create_model(name, __config__=ConfigDict(extra="forbid"), **fields)

    def arguments(self, given: object, *, strict: bool = False) -> dict[str, Any]:
        """`strict` is for JSON, which has types of its own. A form or a query has only text."""
        try:
            return dict(self.model.model_validate(given, strict=strict))
        except ValidationError as invalid:
            causes = (cause_of(error["type"], error["loc"]) for error in invalid.errors()[:5])
            plain = _("Something has not been filled in or chosen, or is of the wrong kind.")
            raise InvalidInput(" ".join(dict.fromkeys(causes)), plain=plain) from None

    def scans(self, given: Mapping[str, object]) -> bool:
        """So does any list under a filter."""
        return self.name in _SCANS or "only" in given

    def call(self, visit: Visit, arguments: dict[str, Any]) -> Any:
        return self.function(visit if self.takes_visit else visit.me_once, **arguments)

    async def in_turn(self, site: Site, work: Callable[[], Response]) -> Response:
        """One that takes the visit may hash a password, which holds nobody else up."""
        return await (run_in_threadpool(work) if self.takes_visit else site.writes.run(work))

    def perform(self, visit: Visit, arguments: dict[str, Any], key: str | None, *, from_form: bool) -> Any:
        """Carry out an action once for its key, however often it is sent. Returns its JSON."""
        throttles = visit.site.throttles
        if not self.declared.needs_login:
            throttles.entries_by_address.spend(visit.address)
        else:
            throttles.writes_by_person.spend(visit.require_name().person)
            throttles.writes_by_address.spend(visit.address)
        result = self._at_most_once(visit, arguments, key, from_form)
        # Should the store fail in what is left of the request, nobody may be told that nothing was written.
        visit.request.state.has_acted = True
        return result

    def _at_most_once(self, visit: Visit, arguments: dict[str, Any], key: str | None, from_form: bool) -> Any:
        once = visit.once = self._once(visit, arguments, key, from_form) if key else None
        try:
            return as_document(self.call(visit, arguments))
        except Repeated as repeated:
            return repeated.result
        except StoreError:
            raise
        except ArenaError:
            # What is checked before the transaction, such as a password, is changed by the first request.
            store = visit.site.store
            if once and (earlier := store.read(lambda tx: once.kept(tx, store.clock()))):
                return earlier["result"]
            raise
        finally:
            visit.once = None

    def _once(self, visit: Visit, arguments: dict[str, Any], key: str, from_form: bool) -> IdempotencyKey:
        request = digest(self.name, arguments)
        if arguments.get("password"):
            request = passwords.stretched(request, digest(visit.sender, key))
        # Joining as oneself proves nothing, so it must not be sent again for a login after signing out.
        as_oneself = visit.identity is not None and arguments.get("switch") is False
        if not (self.declared.needs_login or as_oneself):
            return IdempotencyKey(
                digest(visit.sender, key), request, _without_secret, from_form, _ENTRANCE_MILLISECONDS
            )
        person, older = visit.require_name().person, tuple(self._without_last_defaults(arguments))
        return IdempotencyKey(digest(person, key), request, _without_secret, from_form, older=older)

    def _without_last_defaults(self, arguments: dict[str, Any]) -> Iterator[str]:
        """New parameters come last, so these are the digests that earlier releases could have made."""
        given = list(arguments.items())
        while given and given[-1][1] == self.model.model_fields[given.pop()[0]].default:
            yield digest(self.name, dict(given))


def as_document(result: object) -> dict[str, Any]:
    if isinstance(result, str):
        return {"id": result}
    return {"ids": result} if isinstance(result, list) else to_json(result) or {}


def keeps_login(visit: Visit, entered: dict[str, Any]) -> bool:
    """Joining a debate makes no new person of someone who is signed in, unless they ask for that."""
    who = visit.identity
    return (
        "debate" in entered
        and who is not None
        and who.person == entered["person"]
        and not entered.get("returned")
    )


def login_for(entered: dict[str, Any]) -> tuple[str, str | None]:
    """Whose it is, and the one group or debate that it opens if they came back by a slip."""
    return entered.get("person") or entered["id"], entered["debate"] if entered.get("returned") else None


def _without_secret(result: object) -> dict[str, Any]:
    document = as_document(result)
    return {**document, "secret": ""} if "secret" in document else document


def _as_json_type(hint: Any) -> Any:
    if get_origin(hint) in (Sequence, Collection):
        return list[str]
    if get_origin(hint) is Mapping:
        return dict[str, str]
    return {Sequence[str] | None: list[str] | None, Mapping[str, str] | None: dict[str, str] | None}.get(
        hint, hint
    )


def _plain(default: object) -> object:
    return list(default) if isinstance(default, tuple) else default


def cause_of(kind: str, place: Sequence[object]) -> str:
    """One of Pydantic's errors, in the reader's language."""
    if not place:
        return _("The request must be one JSON object.")
    field = excerpt(ascii(place[0])[1:-1])
    if kind == "missing":
        return _("“{field}” has not been filled in or chosen.", field=field)
    if kind == "extra_forbidden":
        return _("There is no field “{field}”.", field=field)
    return _("“{field}” has the wrong kind of value.", field=field)


_DECLARED = declared_in(entrances) | declared_in(Participant)
OPERATIONS = {name: Operation(declared) for name, declared in _DECLARED.items() if not declared.own_route}
ROSTER = Operation(_DECLARED["roster"])
ACTIONS = {name: each for name, each in OPERATIONS.items() if each.declared.writes}
VIEWS = {name: each for name, each in OPERATIONS.items() if not each.declared.writes}
