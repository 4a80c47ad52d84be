"""A person's own account."""

from dataclasses import dataclass

from arena.core.context import ReadContext, view
from arena.core.json_values import timestamp
from arena.core.operations import operation
from arena.errors import NotSignedIn
from arena.features.accounts.actions import Secret, identity_of, token_id
from arena.features.samples.consent import people_allowing_samples
from arena.messages import _


@dataclass(frozen=True)
class Token:
    id: str
    label: str
    made: str


@dataclass(frozen=True)
class Account:
    id: str
    name: str
    is_guest: bool
    is_operator: bool
    shares_samples: bool
    tokens: list[Token]


@operation()
@view
def account(ctx: ReadContext) -> Account:
    """Your name, your standing on this server, and your API tokens."""
    return account_of(ctx)


def account_of(ctx: ReadContext) -> Account:
    me = identity_of(ctx, ctx.me) if ctx.me else None
    if me is None:
        raise NotSignedIn(_("Sign in, or choose a name, to do that."))
    tokens = {} if ctx.session.confined_to else ctx.tx.all_scratch(me.person, Secret.TOKEN)
    return Account(
        me.person,
        me.name,
        me.is_guest,
        me.is_operator and not ctx.session.confined_to,
        me.person in people_allowing_samples(ctx.tx),
        [Token(token_id(digest), data["label"], timestamp(data["at"])) for digest, data in tokens.items()],
    )
