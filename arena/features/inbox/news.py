"""Which polls, deadlines, rounds, notes, mentions, feedback and reports are news to one person."""

from collections.abc import Collection
from typing import NamedTuple

from arena.core import permissions
from arena.core.access import is_removed, may_read, readable_roots, root_of
from arena.core.closing import deadline_of, is_closed
from arena.core.context import ReadContext
from arena.core.lookup import those_set
from arena.core.vocabulary import NO, YES, Aspect, RoundState, Thing
from arena.core.words import unreadable
from arena.features.moderation.reports import undecided
from arena.features.polls.closing import has_ended
from arena.scaffold import Artifact, Reader
from arena.scaffold.announcements import Announcement, Announcements

# It only finds candidates, cheaply enough for every page. `within_reach` and `news_among` decide.
ANNOUNCEMENTS = Announcements(
    member=Aspect.MEMBER,
    owner=Aspect.HOST,
    wrote=Thing.CLAIM,
    held=Aspect.GROUP,
    nested=Thing.DEBATE,
    artifacts=(Thing.POLL,),
    for_owners=Thing.REPORT,
    marks=(Aspect.NOTE, Aspect.CLOSED, Aspect.ROUND),
    quiet=(YES, NO, RoundState.OPEN, RoundState.TIMED),
    addressed=Aspect.ADDRESSEE,
)
_ALWAYS: dict[str, str] = {
    Aspect.GROUP: "debate",
    Aspect.ROUND: "round",
    Aspect.NOTE: "note",
    Aspect.ADDRESSEE: "mention",
}


class News(NamedTuple):
    """`about` is the poll, note, post, report or feedback, or else the debate."""

    id: str
    type: str
    agent: str | None
    about: Artifact


def within_reach(ctx: ReadContext, found: Collection[Announcement]) -> list[Announcement]:
    readable = readable_scopes(ctx, {each.scope for each in found})
    return [each for each in found if each.scope in readable]


def readable_scopes(ctx: ReadContext, scopes: Collection[str]) -> set[str]:
    """`may_read` for many debates and groups at once."""
    found = ctx.tx.artifacts(scopes).values()
    roots = {each.id: each.data.get("root", each.id) for each in found if each.type == Thing.DEBATE}
    readable = readable_roots(ctx, set(roots.values()))
    return {
        each.id
        for each in found
        if (roots[each.id] in readable if each.id in roots else may_read(ctx, each.id))
    }


def may_be_news(ctx: ReadContext, each: Announcement) -> bool:
    """What can be told without asking the store. Of the time before they came, only what still lies ahead."""
    if each.agent == ctx.me and not each.data.get("timed"):
        return False
    if each.kind == Aspect.CLOSED:
        return int(each.value) > ctx.session.store.clock()
    if each.kind == Aspect.ROUND:
        # The debate is marked too, but only until its next round.
        return each.is_later and each.subject != each.scope
    return each.is_later or each.kind in (Thing.POLL, Thing.REPORT)


def news_among(ctx: ReadContext, then: Reader, found: Collection[Announcement]) -> dict[str, News]:
    """It owes nothing to ballots, so nobody can learn from it whether this person has voted."""
    candidates = [each for each in found if may_be_news(ctx, each)]
    ctx.tx.prefetch({id_ for each in candidates for id_ in (_about(each), each.scope)})
    if not (candidates := within_reach(ctx, candidates)):
        return {}
    things = ctx.tx.artifacts({_about(each) for each in candidates})
    worded = [id_ for id_, thing in things.items() if thing.type != Thing.ROUND]
    # Concealing any piece of a post conceals its utterance.
    veiled = those_set(
        then, {t.origin for t in things.values() if t.type == Thing.CLAIM and t.origin}, Aspect.CONCEALED
    )
    withheld = unreadable(ctx.tx, worded) | {id_ for id_, thing in things.items() if thing.origin in veiled}
    waiting = {report.id for report in undecided(then, then.members(Thing.REPORT, ids=things))}
    was_ever_removed = bool(ctx.tx.marks_keyed(str(ctx.me), Aspect.REMOVED))

    def type_of(each: Announcement, about: Artifact) -> str | None:
        if about.type == Thing.FEEDBACK:
            return "feedback"
        if was_ever_removed and is_removed(ctx, root_of(ctx, each.scope)):
            return None
        match each.kind:
            case Thing.POLL if each.is_later or not has_ended(ctx, about.id):
                return "poll"
            case Aspect.CLOSED if deadline_ahead(ctx, about):
                return "deadline"
            case Thing.REPORT if each.id in waiting and permissions.is_host(ctx, root_of(ctx, each.scope)):
                return "report"
        return _ALWAYS.get(each.kind)

    news: dict[str, News] = {}
    # A note that mentions them is one item, and says so.
    for each in sorted(candidates, key=lambda each: each.kind == Aspect.ADDRESSEE):
        about = things[_about(each)]
        if about.id not in withheld and (type_ := type_of(each, about)):
            news[each.id] = News(each.id, type_, each.agent, about)
    return news


def deadline_ahead(ctx: ReadContext, thing: Artifact) -> int | None:
    """Of a poll or a debate that is still open."""
    is_over = has_ended(ctx, thing.id) if thing.type == Thing.POLL else is_closed(ctx, thing.id)
    return None if is_over else deadline_of(ctx.tx, thing.id)


def _about(each: Announcement) -> str:
    return each.id if each.kind == Aspect.NOTE else each.subject
