"""Who may read a debate. A subtopic has no access of its own: it follows the outermost debate."""

from arena.discussion.session import Look
from arena.discussion.vocabulary import YES, Aspect, Invitation, Thing, Visibility
from arena.scaffold import Reader


def root_of(look: Look, debate: str) -> str:
    if debate not in look.roots:
        found = look.tx.artifact(debate)
        look.roots[debate] = found.data.get("root", debate) if found else debate
    return look.roots[debate]


def visibility_of(tx: Reader, root: str) -> str:
    """Whatever has no setting, such as a notice about a person, is not for visitors."""
    return tx.mark_value(root, Aspect.VISIBILITY) or Visibility.PRIVATE


def may_read(look: Look, debate: str) -> bool:
    if look.session.sees_everything or debate in look.readable:
        return True
    root = root_of(look, debate)
    if visibility_of(look.tx, root) == Visibility.PRIVATE and not (
        belongs(look, root) and not is_removed(look, root)
    ):
        return False
    look.readable.add(debate)
    return True


def belongs(look: Look, root: str) -> bool:
    return any(_is_marked(look, root, aspect) for aspect in (Aspect.MEMBER, Aspect.HOST))


def is_removed(look: Look, root: str) -> bool:
    return _is_marked(look, root, Aspect.REMOVED)


def is_by_invitation_only(tx: Reader, root: str, *, since: int | None = None) -> bool:
    """Whether everyone who can take part came in by an invitation of their own, or is a host."""
    settings = tx.marks([root], Aspect.VISIBILITY)
    private = any(
        mark.value == Visibility.PRIVATE and (since is None or mark.at <= since) for mark in settings
    )
    return private and not tx.marks_in(root, Aspect.INVITATION, (Invitation.SHARED, Invitation.SHARED_USED))


def known_debates(look: Look, tx: Reader) -> set[str]:
    """The listed debates, and those that this person has joined or written in, with their subtopics.

    Others are readable by link, but no list may give the link away.
    """
    roots = {mark.subject for mark in tx.marks_in(None, Aspect.VISIBILITY, [Visibility.LISTED])}
    if look.me:
        joined = {
            m.subject for aspect in (Aspect.MEMBER, Aspect.HOST) for m in tx.marks_keyed(look.me, aspect)
        }
        for debate in tx.artifacts(joined | tx.scopes_of(Thing.CLAIM, look.me)).values():
            roots.add(debate.data.get("root", debate.id))
    return with_subtopics(tx, readable_roots(look, roots))


def readable_roots(look: Look, roots: set[str]) -> set[str]:
    """`may_read` for many at once."""
    if look.session.sees_everything:
        return roots
    private = {
        mark.subject for mark in look.tx.marks(roots, Aspect.VISIBILITY) if mark.value == Visibility.PRIVATE
    }

    def marked(aspect: Aspect) -> set[str]:
        return {mark.subject for mark in look.tx.marks_keyed(look.me or "", aspect) if mark.value == YES}

    return roots - (private - ((marked(Aspect.MEMBER) | marked(Aspect.HOST)) - marked(Aspect.REMOVED)))


def with_subtopics(tx: Reader, debates: set[str]) -> set[str]:
    found, level = set(debates), debates
    while level := {child.id for child in tx.members(Thing.DEBATE, origins=level)}:
        found |= level
    return found


def _is_marked(look: Look, root: str, aspect: Aspect) -> bool:
    return look.me is not None and look.tx.mark_value(root, aspect, look.me) == YES
