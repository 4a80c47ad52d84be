"""Themes and notes: what hosts do to make a large debate readable."""

from fastapi import APIRouter, Response

from arena.features.notes.views import notes, posts_of_notes
from arena.features.reading.posts import post_with
from arena.features.themes.views import claims_to_split
from arena.web.pages.endpoints import reads
from arena.web.pages.frame import frame_of, frame_with_themes
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)

_TO_CHOOSE_FROM = 100


@router.get("/d/{debate}/themes")
@reads
def themes_page(visit: Browsing, debate: str, split: str | None = None, after: str | None = None) -> Response:
    frame = frame_with_themes(visit, debate)
    if split not in frame.named_themes or not frame.standing.is_host:
        return page(visit, "debates/themes.html", frame=frame)
    claims, cursor = claims_to_split(visit.me, debate, str(split), _TO_CHOOSE_FROM, after)
    theme = frame.named_themes[str(split)]
    return page(visit, "debates/split_theme.html", frame=frame, theme=theme, claims=claims, cursor=cursor)


@router.get("/d/{debate}/notes")
@reads
def notes_page(visit: Browsing, debate: str, quote: str | None = None, after: str | None = None) -> Response:
    frame, listed = frame_of(visit, debate), notes(visit.me, debate, after=after)
    return page(
        visit,
        "debates/notes.html",
        frame=frame,
        listed=listed,
        posts=posts_of_notes(visit.me, listed.written),
        quote=quote,
        quoted=post_with(visit.me, debate, quote).posts[0] if quote and frame.standing.is_host else None,
    )
