"""The declaration of an operation. Its Python method, HTTP route, form and command all come from this.

After adding or changing one, run `python -m tools.generate`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, StrEnum, auto
from inspect import signature
from typing import Any, TypeVar

from arena.core.context import ReadContext, WriteContext
from arena.messages import N_

F = TypeVar("F", bound=Callable[..., Any])

SAVED = N_("Saved.")
RECORDED = N_("Recorded.")


class Group(StrEnum):
    """The headings of `arena --help`, in order."""

    DEBATES = N_("Debates")
    POSTING = N_("Saying something")
    DRAFTS = N_("Drafts")
    CLAIMS = N_("Claims")
    RELATIONS = N_("Relations")
    THEMES = N_("Themes")
    FINDINGS = N_("The machine's suggestions")
    WORDINGS = N_("Wordings")
    POLLS = N_("Polls")
    READING = N_("Reading")
    EXCHANGE = N_("Importing and exporting")
    MODERATION = N_("Concealing and erasing")
    SERVER = N_("Who may use the server")


@dataclass(frozen=True)
class Parameter:
    """How a command shows a parameter. Its type, and whether it is an option, come from the signature.

    Without `help`, it starts from the one in `cli/parameters.py` that has its name, or that it is `like`.
    `name` is a positional's METAVAR or an option's flag. `may_be_stdin` lets "-" stand for standard input.
    """

    help: str = ""
    _: KW_ONLY
    name: str = ""
    metavar: str = ""
    values: Iterable[str] = ()
    may_be_stdin: bool = False
    like: str = ""


class Command:
    """An operation's command. `parameters` holds only those that differ from the shared ones; a text is help.

    `done` follows a result that is only an id; without it, the form's own message does, or `RECORDED`.
    `flags` are extra ones for the command line to handle. It does not offer what it `omits`.
    """

    def __init__(
        self,
        name: str,
        group: Group,
        summary: str,
        /,
        *,
        done: str = "",
        flags: Sequence[str] = (),
        omits: Sequence[str] = (),
        **parameters: str | Parameter,
    ) -> None:
        self.name, self.group, self.summary = name, group, summary
        self.done, self.flags, self.omits = done, flags, omits
        self.parameters = {
            key: Parameter(each) if isinstance(each, str) else each for key, each in parameters.items()
        }


class Then(Enum):
    """Where a form leads once its action is done."""

    GO_BACK = auto()
    OPEN_RESULT = auto()
    OPEN_DEBATE = auto()
    SHOW_ONCE = auto()
    SHOW_DRAFT = auto()
    SHOW_CONFIRMATION = auto()
    SHOW_RECEIPT = auto()
    SIGN_OUT = auto()


@dataclass(frozen=True)
class Form:
    """`done` is what the next page says.

    `requires` maps a parameter that a form may not leave to its default to the refusal.
    `defaults` stand in for controls that send nothing when untouched.
    """

    done: str = SAVED
    then: Then = Then.GO_BACK
    requires: Mapping[str, str] = field(default_factory=dict)
    defaults: Mapping[str, object] = field(default_factory=dict)


GOES_BACK = Form()
SILENT = Form("")
OPENS_RESULT = Form("", Then.OPEN_RESULT)
SHOWN_ONCE = Form("", Then.SHOW_ONCE)


@dataclass(frozen=True)
class Declaration:
    name: str
    function: Callable[..., Any]
    command: Command | None
    form: Form
    writes: bool
    slow: bool
    entrance: bool
    own_route: bool
    needs_login: bool


def operation(
    command: Command | None = None,
    form: Form = GOES_BACK,
    *,
    writes: bool | None = None,
    slow: bool = False,
    entrance: bool = False,
    own_route: bool = False,
    needs_login: bool = True,
) -> Callable[[F], F]:
    """Goes above `@action` or `@view`, or above a plain function of a session, which says if it `writes`.

    A `slow` one returns something that grows with a whole debate or store. An `entrance` needs no login, and
    starts one. One that takes or returns a file has its `own_route`, written by hand.
    """

    def declare(function: F) -> F:
        first = next(iter(signature(function).parameters.values())).annotation
        is_action = {WriteContext: True, ReadContext: False}.get(first, writes)
        if is_action is None:
            raise TypeError(f"{function.__name__} is neither an @action nor a @view, so it needs `writes=`")
        how = is_action, slow, entrance, own_route, needs_login and not entrance
        vars(function)["declaration"] = Declaration(function.__name__, function, command, form, *how)
        return function

    return declare


def declared_in(namespace: object) -> dict[str, Declaration]:
    """The operations among a module's or a class's attributes, by name."""
    found = (getattr(each, "declaration", None) for each in vars(namespace).values())
    return {each.name: each for each in found if isinstance(each, Declaration)}
