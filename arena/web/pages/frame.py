"""What surrounds every page of a debate: its question, its tabs, and where its live updates start."""

from dataclasses import dataclass

from arena.discussion.session import Look, view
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
    return frame(visit.me, debate)


@view
def frame(look: Look, debate: str) -> Frame:
    return Frame(debate, latest_cursor(look, debate), debates.debate(look, debate), standing(look, debate))
