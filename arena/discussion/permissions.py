"""Who may do what, and when."""

from arena.discussion.access import belongs, is_removed, root_of, visibility_of
from arena.discussion.lookup import has_closed, hosts_of, is_set, those_set
from arena.discussion.session import Look
from arena.discussion.vocabulary import Aspect, Thing, Visibility
from arena.errors import NotAllowed, WrongState
from arena.messages import _
from arena.scaffold import Artifact


def is_closed(look: Look, debate: str) -> bool:
    return has_closed(look.tx.mark_value(debate, Aspect.CLOSED), look.session.store.clock())


def require_open(look: Look, debate: str) -> None:
    """Every contribution passes through here."""
    if is_closed(look, debate):
        raise WrongState(_("The debate {id} is closed. A host can reopen it.", id=debate))
    require_not_removed(look, debate)
    # The web app's operator can read a private debate, but that is no invitation.
    if look.session.is_operator and not look.session.holds_database:
        root = root_of(look, debate)
        if visibility_of(look.tx, root) == Visibility.PRIVATE and not belongs(look, root):
            raise NotAllowed(_("Only people who were invited can take part in a private debate."))


def require_not_removed(look: Look, debate: str) -> None:
    if look.session.holds_database or look.me is None:
        return
    # Few people have ever been removed, so asking this first spares a ballot the search for the root.
    if look.tx.marks_keyed(look.me, Aspect.REMOVED) and is_removed(look, root_of(look, debate)):
        raise NotAllowed(_("A host has removed you from this debate."))


def require_under_post_cap(look: Look, debate: str) -> None:
    if look.me and posts_left(look, debate) == 0:
        raise WrongState(_("You have made as many posts here as the hosts allow each person."))


def post_cap(look: Look, debate: str) -> int | None:
    """The outermost debate's cap holds in each subtopic, unless the subtopic has a tighter one."""
    caps = [look.tx.mark_value(each, Aspect.POST_CAP) for each in {debate, root_of(look, debate)}]
    return min((int(cap) for cap in caps if cap), default=None)


def posts_left(look: Look, debate: str) -> int | None:
    """None where there is no cap. A post is one confirmed text, however many pieces it has."""
    cap = post_cap(look, debate)
    if cap is None:
        return None
    mine = look.tx.members(Thing.CLAIM, scope=debate, agent=look.me) if look.me else []
    return max(0, cap - len({claim.origin for claim in mine}))


def require_unconcealed(look: Look, thing: Artifact) -> None:
    if those_set(look.tx, [thing.id], Aspect.CONCEALED):
        raise WrongState(_("A host has concealed {id}.", id=thing.id))


def is_host(look: Look, debate: str) -> bool:
    """A host of the outermost debate is a host of everything nested in it."""
    if look.me is None:
        return False
    root = root_of(look, debate)
    if is_set(look.tx, root, Aspect.HOST, look.me):
        return True
    return is_set(look.tx, debate, Aspect.HOST, look.me) and not is_removed(look, root)


def require_head_host(look: Look, debate: str) -> str:
    """Anyone can open a subtopic, so that gives no power over other people. Returns the outermost debate."""
    root = root_of(look, debate)
    require_host(look, root)
    return root


def require_host(look: Look, debate: str) -> None:
    if not is_host(look, debate):
        raise NotAllowed(_("Only a host of the debate {id} can do that.", id=debate))


def require_may_appoint_host(look: Look, debate: str) -> None:
    """Erasing its last host must not strand a debate, so the operator may then appoint one."""
    hostless = not any(look.tx.names(hosts_of(look.tx, root_of(look, debate))).values())
    if not (hostless and look.session.is_operator):
        require_head_host(look, debate)


def require_may_reopen(look: Look, debate: str) -> None:
    """A subtopic's opener can undo only their own closing."""
    if any(closing.agent != look.me for closing in look.tx.marks([debate], Aspect.CLOSED)):
        require_head_host(look, debate)


def require_operator(look: Look) -> None:
    if not look.session.is_operator:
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
    require_not_removed(look, poll.scope)
    if not (look.made(poll) or is_host(look, poll.scope)):
        raise NotAllowed(_("Only the person who opened the poll {id}, or a host, can do that.", id=poll.id))
