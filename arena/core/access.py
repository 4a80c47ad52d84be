"""Who may read a debate. A subtopic has no access of its own: it follows the outermost debate."""

from arena.core.context import ReadContext
from arena.core.vocabulary import YES, Aspect, Invitation, Thing, Visibility
from arena.scaffold import Reader


def root_of(ctx: ReadContext, debate: str) -> str:
    if debate not in ctx.roots:
        found = ctx.tx.artifact(debate)
        ctx.roots[debate] = found.data.get("root", debate) if found else debate
    return ctx.roots[debate]


def circle_of(tx: Reader, thing: str) -> str:
    """What holds the hosts and members of anything: its debate's group, or else its outermost debate."""
    while (found := tx.artifact(thing)) is not None:
        outer = found.data.get("root") or found.data.get("group") if found.scope == thing else found.scope
        if not outer:
            break
        thing = outer
    return thing


def visibility_of(tx: Reader, root: str) -> str:
    """Whatever has no setting, such as a notice about a person, is not for visitors."""
    return tx.mark_value(root, Aspect.VISIBILITY) or Visibility.PRIVATE


def may_read(ctx: ReadContext, debate: str) -> bool:
    if ctx.session.sees_everything or debate in ctx.readable:
        return True
    root = root_of(ctx, debate)
    if visibility_of(ctx.tx, root) == Visibility.PRIVATE and not (
        belongs(ctx, root) and not is_removed(ctx, root)
    ):
        return False
    ctx.readable.add(debate)
    return True


def belongs(ctx: ReadContext, root: str) -> bool:
    return any(_is_marked(ctx, root, aspect) for aspect in (Aspect.MEMBER, Aspect.HOST))


def is_removed(ctx: ReadContext, root: str) -> bool:
    return _is_marked(ctx, root, Aspect.REMOVED)


def is_by_invitation_only(tx: Reader, root: str, *, since: str | None = None) -> bool:
    """Whether everyone who can take part came in by an invitation of their own, or is a host.

    With `since`, whether that has been so since some artifact was made.
    """
    return (
        tx.mark_value(root, Aspect.VISIBILITY) == Visibility.PRIVATE
        and (since is None or tx.mark_times([root], Aspect.VISIBILITY)[root] <= tx.times([since])[since])
        and not tx.marks_in(root, Aspect.INVITATION, (Invitation.SHARED, Invitation.SHARED_USED))
    )


def known_debates(ctx: ReadContext, tx: Reader) -> set[str]:
    """The listed debates, and those that this person has joined or written in, with their subtopics.

    Others are readable by link, but no list may give the link away.
    """
    roots = {mark.subject for mark in tx.marks_in(None, Aspect.VISIBILITY, [Visibility.LISTED])}
    if ctx.me:
        joined = {
            m.subject for aspect in (Aspect.MEMBER, Aspect.HOST) for m in tx.marks_keyed(ctx.me, aspect)
        }
        for debate in tx.artifacts(joined | tx.scopes_of(Thing.CLAIM, ctx.me)).values():
            roots.add(debate.data.get("root", debate.id))
    return with_subtopics(tx, readable_roots(ctx, roots))


def readable_roots(ctx: ReadContext, roots: set[str]) -> set[str]:
    """`may_read` for many at once."""
    if ctx.session.sees_everything:
        return roots
    private = {
        mark.subject for mark in ctx.tx.marks(roots, Aspect.VISIBILITY) if mark.value == Visibility.PRIVATE
    }

    if not private:
        return roots

    def marked(aspect: Aspect) -> set[str]:
        return {mark.subject for mark in ctx.tx.marks_keyed(ctx.me or "", aspect) if mark.value == YES}

    return roots - (private - ((marked(Aspect.MEMBER) | marked(Aspect.HOST)) - marked(Aspect.REMOVED)))


def with_subtopics(tx: Reader, debates: set[str]) -> set[str]:
    found, level = set(debates), debates
    while level := {child.id for child in tx.members(Thing.DEBATE, origins=level)}:
        found |= level
    return found


def _is_marked(ctx: ReadContext, root: str, aspect: Aspect) -> bool:
    return ctx.me is not None and ctx.tx.mark_value(root, aspect, ctx.me) == YES
