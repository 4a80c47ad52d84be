"""What surrounds every page of a debate: its question, its tabs, and where its live updates start."""

from dataclasses import dataclass

from arena.views import debates
from arena.views.feed import latest_cursor
from arena.views.standing import Standing, standing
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
    me = visit.me
    return Frame(debate, latest_cursor(me, debate), debates.debate(me, debate), standing(me, debate))
