"""The web app's operators. Being one is a key of a person's account, which a one-time link gives."""

from dataclasses import dataclass

from arena.core import limits, permissions
from arena.core.context import ReadContext, WriteContext, action, view
from arena.core.names import account_named
from arena.core.operations import Command, Form, Group, operation
from arena.core.terms import folded
from arena.errors import NotFound, WrongState
from arena.messages import N_, _
from arena.scaffold import Reader

ACCOUNT = "account"

_OPERATOR = "operator"


@dataclass(frozen=True)
class Operator:
    id: str
    name: str


@dataclass(frozen=True)
class Operators:
    operators: list[Operator]


@operation(Command("operators", Group.SERVER, N_("List the web app's operators (operator).")))
@view
def operators(ctx: ReadContext) -> Operators:
    """Operator: the web app's operators, by name."""
    permissions.require_operator(ctx)
    return Operators([Operator(*each) for each in holders_of(ctx.tx, _OPERATOR).items()])


@operation(
    Command("remove-operator", Group.SERVER, N_("Make an operator an ordinary person again (operator).")),
    Form(N_("That account is no longer an operator's.")),
)
@action
def remove_operator(ctx: WriteContext, name: str) -> str:
    """Operator: step down, or remove another. Only whoever holds the database can remove the last one."""
    permissions.require_operator(ctx)
    person, present = one_named(ctx.tx, name), holders_of(ctx.tx, _OPERATOR)
    if person not in present:
        raise NotFound(_("{name} is not an operator.", name=name))
    if len(present) == 1 and not ctx.session.holds_database:
        raise WrongState(_("The last operator cannot step down here. Add another first."))
    ctx.tx.drop_scratch(person, ACCOUNT, _OPERATOR)
    return person


def holders_of(tx: Reader, key: str) -> dict[str, str]:
    """The people whose accounts have this key, with their names, in the order of those."""
    names = {person: name for person, name in tx.names(tx.scratch_holders(ACCOUNT, key)).items() if name}
    return dict(sorted(names.items(), key=lambda each: folded(each[1])))


def one_named(tx: Reader, name: str) -> str:
    if person := account_named(tx, name):
        return person
    raise NotFound(_("Nobody here is named {name}.", name=limits.checked_name(name)))
