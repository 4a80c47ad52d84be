"""Who may do what, and when."""

from arena.core.access import belongs, is_marked, is_removed, removal_message, root_of, visibility_of
from arena.core.closing import deadline_of, has_passed, is_closed
from arena.core.context import ReadContext, WriteContext
from arena.core.lookup import find, find_circle, hosts_of, is_set, those_set
from arena.core.vocabulary import Aspect, Thing, Visibility
from arena.errors import NotAllowed, WrongState
from arena.messages import _
from arena.scaffold import Artifact


def require_open(ctx: ReadContext, debate: str) -> None:
    """Every contribution passes through here."""
    if is_closed(ctx, debate):
        raise _closed(debate)
    require_may_take_part(ctx, debate)


def require_open_to_notes(ctx: ReadContext, debate: str) -> None:
    """An outcome is written, and corrected, after the closing. But anyone can come to host a subtopic."""
    if not is_head_host(ctx, debate) and has_passed(ctx, deadline_of(ctx.tx, debate)):
        raise _closed(debate)
    require_may_take_part(ctx, debate)


def _closed(debate: str) -> WrongState:
    return WrongState(_("The debate is closed. A host can reopen it."), debate)


def require_may_take_part(ctx: ReadContext, debate: str) -> None:
    require_not_removed(ctx, debate)
    # The web app's operator can read a private debate, but that is no invitation.
    if ctx.session.is_operator and not ctx.session.holds_database:
        root = root_of(ctx, debate)
        if visibility_of(ctx.tx, root) == Visibility.PRIVATE and not belongs(ctx, root):
            raise NotAllowed(_("Only people who were invited can take part in a private debate."))


def require_not_removed(ctx: ReadContext, debate: str) -> None:
    if ctx.session.holds_database or ctx.me is None:
        return
    # Few people have ever been removed, so asking this first spares a ballot the search for the root.
    if ctx.tx.marks_keyed(ctx.me, Aspect.REMOVED) and is_removed(ctx, root_of(ctx, debate)):
        raise NotAllowed(removal_message(ctx, debate))


def requires_each_answer(ctx: ReadContext, debate: str) -> bool:
    """The outermost debate's setting holds in its subtopics."""
    return is_set(ctx.tx, root_of(ctx, debate), Aspect.EACH_ANSWER)


def require_unconcealed(ctx: ReadContext, thing: Artifact) -> None:
    if those_set(ctx.tx, [thing.id], Aspect.CONCEALED):
        raise WrongState(_("A host has concealed that."), thing.id)


def is_host(ctx: ReadContext, debate: str) -> bool:
    """A host of a group, or of the outermost debate, is a host of everything in it."""
    if ctx.me is None:
        return False
    root = root_of(ctx, debate)
    if is_marked(ctx, root, Aspect.HOST):
        return True
    return is_set(ctx.tx, debate, Aspect.HOST, ctx.me) and not is_removed(ctx, root)


def is_head_host(ctx: ReadContext, debate: str) -> bool:
    return is_host(ctx, root_of(ctx, debate))


def require_head_host(ctx: ReadContext, debate: str) -> str:
    """Anyone can open a subtopic, so that gives no power over other people. Returns the outermost debate."""
    root = root_of(ctx, debate)
    require_host(ctx, root)
    return root


def hosted_circle(ctx: ReadContext, debate: str) -> Artifact:
    circle = find_circle(ctx, debate)
    require_head_host(ctx, debate)
    return circle


def require_host(ctx: ReadContext, debate: str) -> None:
    if not is_host(ctx, debate):
        raise NotAllowed(_("Only a host of the debate can do that."), debate)


def require_may_appoint_host(ctx: ReadContext, debate: str) -> None:
    """Erasing its last host must not strand a debate, so the operator may then appoint one."""
    hostless = not any(ctx.tx.names(hosts_of(ctx.tx, root_of(ctx, debate))).values())
    if not (hostless and ctx.session.is_operator):
        require_head_host(ctx, debate)


def require_may_reopen(ctx: ReadContext, debate: str) -> None:
    """A subtopic's opener can undo only their own closing."""
    if any(closing.agent != ctx.me for closing in ctx.tx.marks([debate], Aspect.CLOSED)):
        require_head_host(ctx, debate)


def require_operator(ctx: ReadContext) -> None:
    if not ctx.session.is_operator:
        raise NotAllowed(_("Only the operator, who holds the database, can do that."))


def require_whole_account(ctx: ReadContext) -> None:
    """A host can come in by someone's slip, so that opens nothing but the host's own group or debate."""
    if ctx.session.confined_to:
        raise NotAllowed(_("You came back by a slip, which opens nothing else. First set a password."))


def require_own_draft(ctx: ReadContext, draft: Artifact) -> None:
    if not ctx.made(draft):
        raise NotAllowed(_("That draft is someone else's."), draft.id)


def require_author(ctx: ReadContext, claim: Artifact) -> None:
    if not ctx.made(claim):
        raise NotAllowed(_("That is someone else's. You can reply to it, or propose other words."), claim.id)


def require_may_overrule(ctx: ReadContext, relation: Artifact, ends: list[Artifact]) -> None:
    """A person's relation is theirs. The secretary's is for the author of the words it joins."""
    if not any(map(ctx.made, ends if relation.machine else [relation])):
        raise NotAllowed(
            _("That connection is not yours to reject or change. You can challenge it."), relation.id
        )


def require_may_run_poll(ctx: ReadContext, poll: Artifact) -> None:
    require_not_removed(ctx, poll.scope)
    if not (ctx.made(poll) or is_host(ctx, poll.scope)):
        raise NotAllowed(_("Only the person who opened the poll, or a host, can do that."), poll.id)


def own_claim(ctx: WriteContext, claim: str) -> Artifact:
    found = find(ctx, claim, Thing.CLAIM)
    require_author(ctx, found)
    is_hosts_note = Aspect.NOTE in found.data and is_host(ctx, found.scope)
    (require_open_to_notes if is_hosts_note else require_open)(ctx, found.scope)
    return found


def require_post(found: Artifact) -> None:
    if Aspect.NOTE in found.data:
        raise WrongState(_("A note stands apart: it is no answer, and takes no side."), found.id)


def guard_post(ctx: WriteContext, debate: str) -> None:
    """Work on a draft runs on a snapshot. This makes it clash with its author's other such work here."""
    ctx.guarded.add(root_of(ctx, debate))


def exclude_posts(ctx: WriteContext, debate: str) -> None:
    """For a change in who may post: no post that has not seen it can be committed after it."""
    ctx.tx.guard([root_of(ctx, debate)])


def exclude_posts_by(ctx: WriteContext, person: str) -> None:
    """The same for one person, in every debate."""
    if ctx.session.store.overlaps:
        ctx.tx.guard([each.id for each in ctx.tx.members(Thing.DEBATE) if not each.origin], person)
