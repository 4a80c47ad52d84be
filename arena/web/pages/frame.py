"""What surrounds every page of a debate: its question, its tabs, and where its live updates start."""

from dataclasses import dataclass

from arena.core.context import ReadContext, view
from arena.features.debates import views as debates
from arena.features.debates.standing import Standing, standing
from arena.features.live.feed import latest_cursor
from arena.web.visit import Visit


@dataclass(frozen=True)
class Frame:
    id: str
    cursor: str
    heading: debates.Heading
    standing: Standing

    @property
    def is_open(self) -> bool:
        return not (self.heading.card.closed or self.standing.is_removed)


def frame_of(visit: Visit, debate: str) -> Frame:
    return frame(visit.me, debate)


@view
def frame(ctx: ReadContext, debate: str) -> Frame:
    return Frame(debate, latest_cursor(ctx, debate), debates.debate(ctx, debate), standing(ctx, debate))
