"""Who may read a debate. A subtopic follows the outermost debate, which has its group's people if any."""

from arena.core.context import ReadContext
from arena.core.vocabulary import YES, Aspect, Invitation, Thing, Visibility
from arena.messages import _
from arena.scaffold import Reader


def root_of(ctx: ReadContext, debate: str) -> str:
    if debate not in ctx.roots:
        found = ctx.tx.artifact(debate)
        data = found.data if found else {}
        ctx.roots[debate] = data.get("root", debate)
        if "root" not in data:
            ctx.circles[debate] = data.get("group", debate)
    return ctx.roots[debate]


def circle_of(tx: Reader, thing: str) -> str:
    """What holds the hosts and members of anything: its debate's group, or else its outermost debate."""
    while (found := tx.artifact(thing)) is not None:
        outer = found.data.get("root") or found.data.get("group") if found.scope == thing else found.scope
        if not outer:
            break
        thing = outer
    return thing


def circle_of_debate(ctx: ReadContext, debate: str) -> str:
    """The same for a debate or a group, asking the store once."""
    return ctx.circles[root_of(ctx, root_of(ctx, debate))]


def roots_in(tx: Reader, circle: str) -> set[str]:
    """A group's outermost debates. A debate outside any group is its own only one."""
    if tx.members(Thing.GROUP, ids=[circle]):
        return {mark.subject for mark in tx.marks_keyed(circle, Aspect.GROUP)}
    return {circle}


def debates_in(tx: Reader, circle: str) -> set[str]:
    return with_subtopics(tx, roots_in(tx, circle))


def people_in(tx: Reader, circle: str) -> set[str]:
    """Its hosts and members, and whoever has posted in it."""
    marked = (mark.key for aspect in (Aspect.MEMBER, Aspect.HOST) for mark in tx.marks([circle], aspect))
    return {
        *marked,
        *(each for debate in debates_in(tx, circle) for each in tx.makers_of(Thing.CLAIM, debate)),
    }


def visibility_of(tx: Reader, root: str) -> str:
    """Whatever has no setting, such as a group or a notice about a person, is not for visitors."""
    return tx.mark_value(root, Aspect.VISIBILITY) or Visibility.PRIVATE


def may_read(ctx: ReadContext, debate: str) -> bool:
    if ctx.session.sees_everything or debate in ctx.readable:
        return True
    root = root_of(ctx, debate)
    if _is_out_of_reach(ctx, root) or (
        visibility_of(ctx.tx, root) == Visibility.PRIVATE
        and (not belongs(ctx, root) or is_removed(ctx, root))
    ):
        return False
    ctx.readable.add(debate)
    return True


def why_shut_out(ctx: ReadContext, debate: str) -> str | None:
    """For someone who could once read it. Anyone else is not told that it exists."""
    root = root_of(ctx, debate)
    if _is_out_of_reach(ctx, root):
        return _("You came back by a slip, which opens nothing outside its group or debate.")
    if is_removed(ctx, root):
        return removal_message(ctx, root)
    if any(mark.value != Visibility.PRIVATE for mark in ctx.tx.every_mark([root], Aspect.VISIBILITY)):
        return _("A host has made this debate private. Ask them for an invitation.")
    return None


def removal_message(ctx: ReadContext, root: str) -> str:
    if ctx.tx.members(Thing.GROUP, ids=[circle_of_debate(ctx, root)]):
        return _("A host has removed you from this group.")
    return _("A host has removed you from this debate.")


def belongs(ctx: ReadContext, root: str) -> bool:
    return any(is_marked(ctx, root, aspect) for aspect in (Aspect.MEMBER, Aspect.HOST))


def is_removed(ctx: ReadContext, root: str) -> bool:
    return is_marked(ctx, root, Aspect.REMOVED)


def is_marked(ctx: ReadContext, root: str, aspect: Aspect) -> bool:
    return ctx.me is not None and ctx.tx.mark_value(circle_of_debate(ctx, root), aspect, ctx.me) == YES


def is_by_invitation_only(tx: Reader, root: str, *, since: str | None = None) -> bool:
    """Whether everyone who can take part came in by an invitation of their own, or is a host.

    With `since`, whether that has been so since some artifact was made.
    """
    return (
        tx.mark_value(root, Aspect.VISIBILITY) == Visibility.PRIVATE
        and (since is None or tx.mark_times([root], Aspect.VISIBILITY)[root] <= tx.times([since])[since])
        and not tx.marks_in(
            circle_of(tx, root), Aspect.INVITATION, (Invitation.SHARED, Invitation.SHARED_USED)
        )
    )


def circles_joined(ctx: ReadContext, tx: Reader | None = None) -> set[str]:
    """The groups and debates that this person hosts or has joined, also those that removed them."""
    return _marked(ctx, tx or ctx.tx, Aspect.MEMBER) | _marked(ctx, tx or ctx.tx, Aspect.HOST)


def circles_touched(tx: Reader, person: str) -> set[str]:
    """Wherever a person has joined, written or voted."""
    joined = {
        mark.subject for aspect in (Aspect.MEMBER, Aspect.HOST) for mark in tx.marks_keyed(person, aspect)
    }
    written = {scope for thing in Thing if thing != Thing.CONSENT for scope in tx.scopes_of(thing, person)}
    return {circle_of(tx, each) for each in joined | written | tx.polls_voted_in(person)}


def known_debates(ctx: ReadContext, tx: Reader) -> set[str]:
    """The listed debates, and those that this person has joined or written in, with their subtopics.

    Others are readable by link, but no list may give the link away.
    """
    roots = {mark.subject for mark in tx.marks_in(None, Aspect.VISIBILITY, [Visibility.LISTED])}
    return with_subtopics(tx, readable_roots(ctx, roots | own_roots(ctx, tx)))


def own_roots(ctx: ReadContext, tx: Reader) -> set[str]:
    """The outermost debates that this person has joined or written in, and all those of their groups."""
    roots: set[str] = set()
    if ctx.me:
        for found in tx.artifacts(circles_joined(ctx, tx) | tx.scopes_of(Thing.CLAIM, ctx.me)).values():
            if found.type != Thing.GROUP:
                roots.add(found.data.get("root", found.id))
            elif not is_removed(ctx, found.id):
                roots |= roots_in(tx, found.id)
    return roots


def readable_roots(ctx: ReadContext, roots: set[str]) -> set[str]:
    """`may_read` for many at once."""
    if ctx.session.sees_everything:
        return roots
    tx = ctx.tx
    if ctx.session.confined_to:
        roots = roots & {ctx.session.confined_to, *roots_in(tx, ctx.session.confined_to)}
    public = {mark.subject for mark in tx.marks(roots, Aspect.VISIBILITY) if mark.value != Visibility.PRIVATE}
    if roots <= public:
        return roots
    mine = circles_joined(ctx) - _marked(ctx, tx, Aspect.REMOVED)
    private = tx.artifacts(roots - public).values()
    return public | {each.id for each in private if each.data.get("group", each.id) in mine}


def with_subtopics(tx: Reader, debates: set[str]) -> set[str]:
    found, level = set(debates), debates
    while level := {child.id for child in tx.members(Thing.DEBATE, origins=level)}:
        found |= level
    return found


def _is_out_of_reach(ctx: ReadContext, root: str) -> bool:
    return ctx.session.confined_to not in (None, circle_of_debate(ctx, root))


def _marked(ctx: ReadContext, tx: Reader, aspect: Aspect) -> set[str]:
    return {mark.subject for mark in tx.marks_keyed(ctx.me or "", aspect) if mark.value == YES}
