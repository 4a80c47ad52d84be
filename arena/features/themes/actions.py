"""What people do with themes. Hosts can go on after the closing, to arrange the report."""

from collections.abc import Sequence

from arena.core import limits, permissions
from arena.core.cards.themes import DISMISSED, given_names, standing_theme, themes_in
from arena.core.context import WriteContext, action
from arena.core.lookup import find, find_in
from arena.core.operations import Command, Form, Group, Parameter, operation
from arena.core.terms import folded
from arena.core.vocabulary import YES, Aspect, Thing
from arena.errors import InvalidInput, NotAllowed, WrongState
from arena.messages import N_, _
from arena.scaffold import Artifact

_NAME = Parameter(N_("the theme's name"))


@operation(Command("add-theme", Group.THEMES, N_("Make a theme (host)."), name=_NAME))
@action
def add_theme(ctx: WriteContext, debate: str, name: str) -> str:
    """Host: make a theme. The secretary files claims into it, by its name and by what people put there."""
    return write_theme(ctx, _hosted(ctx, debate), name).id


@operation(Command("rename-theme", Group.THEMES, N_("Rename a theme (host)."), name=_NAME))
@action
def rename_theme(ctx: WriteContext, theme: str, name: str) -> str:
    """Host: give a theme your own name. One that the secretary suggested becomes yours."""
    found = _hosted_theme(ctx, theme)
    name = _free_name(ctx, found.scope, name, but=theme)
    ctx.log_on("theme_renamed", found)
    ctx.write_wording(theme, name, *filter(None, [ctx.tx.latest_revision(theme)]))
    return theme


@operation(
    Command(
        "merge-themes",
        Group.THEMES,
        N_("Put one theme's claims into another (host)."),
        into=Parameter(N_("the theme that stays"), name="INTO"),
    )
)
@action
def merge_themes(ctx: WriteContext, theme: str, into: str) -> str:
    """Host: dissolve a theme `into` another, which keeps its name. Returns that one."""
    found = _hosted_theme(ctx, theme)
    if standing_theme(ctx, found.scope, into) == found:
        raise InvalidInput(_("Choose two different themes."))
    ctx.log_on("theme_merged", found)
    ctx.tx.add_mark(found, Aspect.DISSOLVED, into)
    return into


@operation(
    Command(
        "split-theme",
        Group.THEMES,
        N_("Move some of a theme's claims into a new one (host)."),
        name=_NAME,
        claims=Parameter(N_("the claims to move"), name="CLAIM"),
    ),
    Form(defaults={"claims": []}),
)
@action
def split_theme(ctx: WriteContext, theme: str, name: str, claims: Sequence[str]) -> str:
    """Host: make a new theme of some of this one's claims. Returns the new theme."""
    debate = _hosted(ctx, _hosted_theme(ctx, theme).scope)
    moved = [find_in(ctx, debate.id, id_, Thing.CLAIM) for id_ in dict.fromkeys(limits.checked_list(claims))]
    themes = themes_in(ctx.tx, debate.id)
    if not moved or any(themes.of(claim.id) != theme for claim in moved):
        raise InvalidInput(_("Choose at least one point, and only ones that are in this theme."))
    new = write_theme(ctx, debate, name)
    move_to(ctx, moved, new.id)
    return new.id


@operation(Command("dismiss-theme", Group.THEMES, N_("Do away with a theme, but not its claims (host).")))
@action
def dismiss_theme(ctx: WriteContext, theme: str) -> str:
    """Host: do away with a theme. Its claims stay, and the secretary does not suggest it again."""
    found = _hosted_theme(ctx, theme)
    ctx.log_on("theme_dismissed", found)
    ctx.tx.add_mark(found, Aspect.DISSOLVED, DISMISSED)
    return theme


@operation(
    Command(
        "move",
        Group.THEMES,
        N_("Move a claim to a theme (its author, or a host)."),
        theme=Parameter(N_("a theme's id; without one, to none"), name="THEME"),
    )
)
@action
def set_theme(ctx: WriteContext, claim: str, theme: str | None = None) -> str:
    """Move a claim to a theme, or out of all. The secretary learns from that, and never undoes it."""
    found = find(ctx, claim, Thing.CLAIM)
    if permissions.is_host(ctx, found.scope):
        permissions.require_may_take_part(ctx, found.scope)
    elif ctx.made(found):
        permissions.require_open(ctx, found.scope)
    else:
        raise NotAllowed(_("Only its author or a host can move a point to another theme."), claim)
    if found.parent != found.scope or Aspect.NOTE in found.data:
        raise WrongState(_("A reply stays with what it answers, and a note has no theme."), claim)
    move_to(ctx, [found], "" if theme is None else standing_theme(ctx, found.scope, theme).id)
    return claim


@operation(
    Command(
        "suggest-themes",
        Group.THEMES,
        N_("Ask the machine to group the claims afresh (host)."),
        done=N_("Asked. The machine does it when it next runs: arena secretary --once"),
    ),
    Form(N_("Asked. Reload this page in a moment.")),
)
@action
def suggest_themes(ctx: WriteContext, debate: str) -> str:
    """Host: have the secretary replace its own themes. Those that a person had a hand in stay as they are."""
    found = _hosted(ctx, debate)
    ctx.log_on("themes_requested", found)
    ctx.tx.add_mark(found, Aspect.FRESH_THEMES, YES)
    return debate


def _hosted(ctx: WriteContext, debate: str) -> Artifact:
    found = find(ctx, debate, Thing.DEBATE)
    permissions.require_host(ctx, debate)
    permissions.require_may_take_part(ctx, debate)
    return found


def _hosted_theme(ctx: WriteContext, theme: str) -> Artifact:
    return standing_theme(ctx, _hosted(ctx, find(ctx, theme, Thing.THEME).scope).id, theme)


def _free_name(ctx: WriteContext, debate: str, name: str, but: str = "") -> str:
    name = limits.checked_name(name)
    others = given_names(ctx.tx, themes_in(ctx.tx, debate).standing.keys() - {but})
    if folded(name) in map(folded, (_("Without a theme"), *(each.text for each in others.values()))):
        raise InvalidInput(_("Another theme has that name."))
    return name


def write_theme(ctx: WriteContext, debate: Artifact, name: str) -> Artifact:
    name = _free_name(ctx, debate.id, name)
    if len(themes_in(ctx.tx, debate.id).standing) >= limits.THEMES:
        raise WrongState(_("A debate holds up to {most} themes. Merge or dismiss some.", most=limits.THEMES))
    id_ = ctx.new_id(Thing.THEME)
    ctx.log("theme_made", id_, debate.id)
    made = ctx.tx.add_artifact(id_, Thing.THEME, debate.id, parent=debate.id)
    ctx.write_wording(id_, name)
    return made


def move_to(ctx: WriteContext, claims: list[Artifact], theme: str) -> None:
    themes = themes_in(ctx.tx, claims[0].scope)
    for claim in claims:
        before = themes.filings.get(claim.id)
        left = before.theme if before and before.machine else themes.left.get(claim.id)
        ctx.log_on("theme_chosen", claim)
        ctx.tx.add_mark(claim, Aspect.THEME, theme, data={"left": left} if left not in (None, theme) else {})
