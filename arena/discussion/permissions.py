"""Who may do what, and when."""

from arena.discussion.lookup import hosts_of, is_set, those_set
from arena.discussion.session import Look
from arena.discussion.vocabulary import Aspect
from arena.errors import NotAllowed, WrongState
from arena.messages import _
from arena.scaffold import Artifact


def require_open(look: Look, debate: str) -> None:
    if is_set(look.tx, debate, Aspect.CLOSED):
        raise WrongState(_("The debate {id} is closed. A host can reopen it.", id=debate))


def require_unconcealed(look: Look, thing: Artifact) -> None:
    if those_set(look.tx, [thing.id], Aspect.CONCEALED):
        raise WrongState(_("A host has concealed {id}.", id=thing.id))


def is_host(look: Look, debate: str) -> bool:
    return look.me is not None and is_set(look.tx, debate, Aspect.HOST, look.me)


def require_host(look: Look, debate: str) -> None:
    if not is_host(look, debate):
        raise NotAllowed(_("Only a host of the debate {id} can do that.", id=debate))


def require_may_appoint_host(look: Look, debate: str) -> None:
    """Erasing its last host must not strand a debate, so the operator may then appoint one."""
    hostless = not any(look.tx.names(hosts_of(look.tx, debate)).values())
    if not (hostless and look.session.holds_database):
        require_host(look, debate)


def require_operator(look: Look) -> None:
    if not look.session.holds_database:
        raise NotAllowed(_("Only the operator, who holds the database, can do that."))


def require_own_draft(look: Look, draft: Artifact) -> None:
    if not look.made(draft):
        raise NotAllowed(_("The draft {id} is someone else's.", id=draft.id))


def require_author(look: Look, claim: Artifact) -> None:
    if not look.made(claim):
        raise NotAllowed(
            _("The claim {id} is someone else's. You can reply to it, or propose a revision.", id=claim.id)
        )


def require_may_overrule(look: Look, relation: Artifact, ends: list[Artifact]) -> None:
    """A person's relation is theirs. The secretary's is for the author of the words it joins."""
    if not any(map(look.made, ends if relation.machine else [relation])):
        raise NotAllowed(
            _("The relation {id} is not yours to reject or change. You can challenge it.", id=relation.id)
        )


def require_may_run_poll(look: Look, poll: Artifact) -> None:
    if not (look.made(poll) or is_host(look, poll.scope)):
        raise NotAllowed(_("Only the person who opened the poll {id}, or a host, can do that.", id=poll.id))
