"""The wordings of a claim or a question."""

from contextlib import suppress

from fastapi import APIRouter, Response

from arena.core.paging import PAGE_SIZE
from arena.errors import WrongState
from arena.features.claims import history
from arena.features.reading import detail
from arena.web.pages.endpoints import reads
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)


@router.get("/c/{claim}/wordings")
@reads
def wordings(visit: Browsing, claim: str, after: str | None = None) -> Response:
    found = detail.claim(visit.me, claim, limit=1)
    past = history.history(visit.me, claim, limit=PAGE_SIZE, after=after)
    pairs = [(parent, revision.id) for revision in past.revisions for parent in revision.parents]
    pairs += ((proposal.base, proposal.id) for proposal in past.proposals)
    return page(
        visit,
        "claims/wordings.html",
        frame=frame_of(visit, found.around.debate),
        found=found,
        past=past,
        differences=_differences(visit, claim, pairs),
    )


@router.get("/d/{debate}/wordings")
@reads
def question_wordings(visit: Browsing, debate: str, after: str | None = None) -> Response:
    return page(
        visit,
        "debates/question.html",
        frame=frame_of(visit, debate),
        past=history.history(visit.me, debate, limit=PAGE_SIZE, after=after),
    )


def _differences(
    visit: Visit, claim: str, pairs: list[tuple[str, str]]
) -> dict[tuple[str, str], history.Difference]:
    found = {}
    for pair in pairs:
        # A concealed or erased wording cannot be compared.
        with suppress(WrongState):
            found[pair] = history.diff(visit.me, claim, *pair)
    return found
