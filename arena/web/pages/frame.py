"""What surrounds every page of a debate: its question, its tabs, and where its live updates start."""

from dataclasses import dataclass, replace

from arena.core.access import may_read
from arena.core.cards.sides import DebateSide, side_ids
from arena.core.cards.themes import WITHOUT_THEME
from arena.core.context import ReadContext, view
from arena.core.lookup import find
from arena.core.rounds import Round, round_over
from arena.core.vocabulary import Thing
from arena.core.words import read_latest_words
from arena.features.debates.standing import Standing, standing
from arena.features.debates.views import Title, title_of
from arena.features.reading.posts import prefetch_debate
from arena.features.themes.views import Theme, ThemeList, themes
from arena.lazy import lazy
from arena.web.visit import Visit


@dataclass(frozen=True)
class Frame:
    id: str
    cursor: str
    heading: Title
    standing: Standing
    # A side has the same colour for everyone, and its column in each reader's own order.
    tones: dict[str, str]
    round: Round | None
    # Only for those in the group.
    group_name: str | None
    # Only on the pages that a theme can narrow.
    themes: ThemeList | None = None
    theme: str | None = None

    @lazy
    def sides(self) -> dict[str, DebateSide]:
        return {side.id: side for side in self.heading.sides}

    @lazy
    def columns(self) -> dict[str | None, int]:
        return {side: column for column, side in enumerate([*self.sides, None], 1)}

    @lazy
    def named_themes(self) -> dict[str, Theme]:
        return {theme.id: theme for theme in self.themes.themes} if self.themes else {}

    @lazy
    def theme_names(self) -> dict[str, str]:
        return {id_: theme.name for id_, theme in self.named_themes.items()}

    @property
    def is_open(self) -> bool:
        return not (self.heading.card.closed or self.standing.is_removed)


def frame_of(visit: Visit, debate: str) -> Frame:
    return frame(visit.me, debate)


def frame_with_themes(visit: Visit, debate: str, theme: str | None = None) -> Frame:
    """An old link to a theme that has gone shows everything."""
    plain = frame_of(visit, debate)
    prefetch_debate(visit.me, debate)
    listed = themes(visit.me, debate)
    stands = theme == WITHOUT_THEME or any(each.id == theme for each in listed.themes)
    return replace(plain, themes=listed, theme=theme if stands else None)


@view
def frame(ctx: ReadContext, debate: str) -> Frame:
    found = find(ctx, debate, Thing.DEBATE)
    tones = {side: f"tone-{place}" for place, side in enumerate(side_ids(ctx.tx, debate))}
    heading, round_ = title_of(ctx, found), round_over(ctx, debate)
    stands = standing(ctx, debate)
    group = stands.group if stands.group and may_read(ctx, stands.group) else None
    group_name = group and read_latest_words(ctx.tx, [group])[group].text
    return Frame(debate, ctx.tx.moment(debate), heading, stands, tones, round_, group_name)
