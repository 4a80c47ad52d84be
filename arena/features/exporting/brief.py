"""What the short report holds. Every section has a cap, and is filled by lot, whatever a text's length."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from arena.core.access import circle_of, root_of, visibility_of
from arena.core.cards.posts import Post, post_of
from arena.core.cards.responses import left_out_of_lists, notes_in
from arena.core.cards.sides import DebateSide
from arena.core.cards.themes import themes_in
from arena.core.context import ReadContext, view
from arena.core.limits import PAGE
from arena.core.paging import Pager
from arena.core.provenance import source_of
from arena.core.vocabulary import YES, Aspect, Invitation, Thing
from arena.features.debates.views import Title, title_of
from arena.features.disputes.in_posts import Disagreement, disputes_shown, in_posts
from arena.features.disputes.views import disputes_among
from arena.features.exporting.quotations import Capped, Quoted, divided_posts, drawn, quotable
from arena.features.exporting.report import as_anyone, imported_authors
from arena.features.notes.views import Note, current_notes, posts_of_notes
from arena.features.polls.listing import PollList, listed_polls
from arena.features.quantities.overview import Participation, participation
from arena.features.reactions.imported import claims_with_imported_counts
from arena.features.themes.views import Theme, themes
from arena.scaffold import Member, Reader

# These, with the lengths at which texts are cut, keep the report under 4,000 words.
_QUOTATIONS, _MOST_FOR_A_SIDE, _THEMES = 52, 6, 26
_DISPUTES, _DIVIDED, _POLLS = 4, 6, 3


class Section(NamedTuple):
    """A theme, or the points without one. Each side has the same room, and only the whole is counted."""

    theme: Theme | None
    columns: list[tuple[DebateSide | None, list[Quoted]]]
    posts: int


class WaysIn(NamedTuple):
    visibility: str
    invited: int
    by_join_code: int


@dataclass(frozen=True)
class Brief:
    title: Title
    imported: str | None
    imported_authors: int | None
    participation: Participation
    ways_in: WaysIn
    notes: Capped[Note]
    posts_of_notes: dict[str, Post]
    sections: list[Section]
    other_themes: list[Theme]
    disputes: Capped[Disagreement]
    divided: Capped[Quoted]
    polls: PollList
    other_polls: int
    voted_on_elsewhere: int
    subtopics: int
    concealed: int


@view
def brief_of(exporter: ReadContext, debate: str) -> Brief:
    ctx, tx = as_anyone(exporter, debate), exporter.tx
    found, left_out = tx.artifacts([debate])[debate], left_out_of_lists(tx, debate)
    title, notes = title_of(ctx, found), current_notes(ctx, debate)
    contested = _capped(disputes_shown(ctx, tx, debate), _DISPUTES)
    disputes = in_posts(ctx, debate, disputes_among(ctx, debate, contested.shown, PAGE))
    polls = listed_polls(ctx, debate, Pager(ctx, _POLLS), with_results=True)
    every_poll = [poll for poll in tx.members(Thing.POLL, parents=[debate]) if not poll.origin]
    return Brief(
        title,
        source_of(found),
        imported_authors(tx, debate),
        participation(ctx, debate),
        _ways_in(tx, root_of(ctx, debate)),
        Capped(notes, len(notes_in(tx, debate)) - len(notes)),
        posts_of_notes(ctx, notes),
        *_sections(ctx, debate, title.sides),
        Capped(disputes, contested.left_out),
        divided_posts(exporter, ctx, debate, _DIVIDED),
        polls,
        len(every_poll) - len(polls.polls),
        len(claims_with_imported_counts(tx, debate) - left_out),
        len(tx.members(Thing.DEBATE, origins=[debate])),
        len(left_out),
    )


def _capped(ids: list[str], most: int) -> Capped[str]:
    """Of a list that is in fair order."""
    return Capped(ids[:most], len(ids[most:]))


def _ways_in(tx: Reader, root: str) -> WaysIn:
    circle = circle_of(tx, root)
    # A host who has stepped down is a member without an invitation.
    used = [mark.data["invitation"] for mark in tx.marks_in(circle, Aspect.MEMBER, [YES]) if mark.data]
    personal = {mark.subject for mark in tx.marks_in(circle, Aspect.INVITATION, [Invitation.PERSONAL_USED])}
    invited = sum(invitation in personal for invitation in used)
    return WaysIn(str(visibility_of(tx, root)), invited, len(used) - invited)


def _sections(ctx: ReadContext, debate: str, sides: list[DebateSide]) -> tuple[list[Section], list[Theme]]:
    tx, filed = ctx.tx, themes_in(ctx.tx, debate)
    chosen = {mark.subject: mark.value for mark in tx.marks([each.id for each in filed.claims], Aspect.SIDE)}
    known = {side.id: side for side in sides}
    side_of = {post_of(claim): known.get(chosen[claim.id]) for claim in filed.claims if claim.id in chosen}
    claims: dict[str | None, dict[DebateSide | None, list[Member]]] = defaultdict(lambda: defaultdict(list))
    for claim in quotable(tx, filed.claims):
        claims[filed.of(claim.id)][side_of.get(post_of(claim))].append(claim)
    if not claims:
        return [], []
    has_sideless = any(None in each for each in claims.values())
    columns: list[DebateSide | None] = [*sides, *[None] * has_sideless]
    listed = [theme for theme in themes(ctx, debate).themes if theme.id in claims]
    room = min(_THEMES, _QUOTATIONS // len(columns)) - (None in claims)
    shown: list[Theme | None] = [*listed[:room], *[None] * (None in claims)]
    each = min(_MOST_FOR_A_SIDE, _QUOTATIONS // (len(shown) * len(columns)))

    def section(theme: Theme | None) -> Section:
        own = claims[theme.id if theme else None]
        name = f"brief {debate} {theme and theme.id}"
        quoted = [(side, drawn(ctx, name, own[side], each).shown) for side in columns]
        return Section(theme, quoted, len({post_of(claim) for column in own.values() for claim in column}))

    return list(map(section, shown)), listed[room:]
