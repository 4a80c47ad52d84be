"""The map: posts as a tree, a few levels at a time."""

from fastapi import APIRouter, Response

from arena.features.reading import posts
from arena.features.reading.threads import threads
from arena.web.pages.endpoints import scans
from arena.web.pages.frame import frame_with_themes
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)


@router.get("/d/{debate}/map")
@scans
def map_page(
    visit: Browsing,
    debate: str,
    under: str | None = None,
    q: str = "",
    after: str | None = None,
    theme: str | None = None,
) -> Response:
    me, frame, q = visit.me, frame_with_themes(visit, debate, theme), q.strip()
    root = posts.post_with(me, debate, under) if under else None
    if root:
        listed = posts.replies_to(me, debate, root.posts[0].holder, after)
    elif q:
        listed = posts.found_posts(me, debate, words=q, after=after, theme=frame.theme)
    else:
        listed = posts.top_posts(me, debate, after, theme=frame.theme)
    return page(
        visit,
        "fragments/map.html" if visit.wants_fragment else "debates/map.html",
        frame=frame,
        root=root,
        under=under,
        q=q,
        listed=listed,
        tree=threads(me, debate, [*listed.posts, *(root.posts if root else ())]),
    )
