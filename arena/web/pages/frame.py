"""What surrounds every page of a debate: its question, its tabs, and where its live updates start."""

from dataclasses import dataclass
from functools import cached_property

from arena.core.cards.sides import DebateSide, side_ids
from arena.core.context import ReadContext, view
from arena.core.lookup import find
from arena.core.vocabulary import Thing
from arena.features.debates.standing import Standing, standing
from arena.features.debates.views import Title, title_of
from arena.web.visit import Visit


@dataclass(frozen=True)
class Frame:
    id: str
    cursor: str
    heading: Title
    standing: Standing
    # A side has the same colour for everyone, and its column in each reader's own order.
    tones: dict[str, str]

    @cached_property
    def sides(self) -> dict[str, DebateSide]:
        return {side.id: side for side in self.heading.sides}

    @cached_property
    def columns(self) -> dict[str | None, int]:
        return {side: column for column, side in enumerate([*self.sides, None], 1)}

    @property
    def is_open(self) -> bool:
        return not (self.heading.card.closed or self.standing.is_removed)


def frame_of(visit: Visit, debate: str) -> Frame:
    return frame(visit.me, debate)


@view
def frame(ctx: ReadContext, debate: str) -> Frame:
    found = find(ctx, debate, Thing.DEBATE)
    tones = {side: f"tone-{place}" for place, side in enumerate(side_ids(ctx.tx, debate))}
    return Frame(debate, ctx.tx.moment(debate), title_of(ctx, found), standing(ctx, debate), tones)
