"""Themes and notes."""

from arena.cli.console.screen import FAINT, Screen
from arena.cli.render.cards import show_claim
from arena.cli.render.common import Renderers, show_next_page, when
from arena.features.notes.views import NotePage
from arena.features.themes.views import ThemeList
from arena.messages import _, ngettext


def _show_themes(listed: ThemeList, screen: Screen) -> None:
    for theme in listed.themes:
        size = ngettext("{n} claim", "{n} claims", theme.claims) if theme.claims else _("No points yet")
        screen.facts(
            theme.name, size, when(theme.by_machine, _("Suggested by the machine")), theme.id, style=""
        )
    if not listed.themes:
        screen.line(_("There are no themes yet."))
    elif listed.without_theme:
        screen.facts(
            _("Without a theme"), ngettext("{n} claim", "{n} claims", listed.without_theme), style=""
        )
    if listed.note:
        screen.line(listed.note, FAINT)
    if listed.themes:
        screen.advice(_("To read one: arena outline {id} --theme THEME", id=listed.debate), FAINT)


def _show_notes(page: NotePage, screen: Screen) -> None:
    for note in page.written:
        show_claim(note.claim, screen)
        with screen.indented():
            for each in note.quotes:
                screen.facts(
                    each.claim.author, each.claim.id, when(each.said, _("These were the words then."))
                )
                for wording in each.said or each.claim.wordings:
                    screen.quote(wording.text)
    if not page.written:
        screen.line(_("No host has written a note yet."))
    show_next_page(page.next, screen)


RENDERERS: Renderers = {ThemeList: _show_themes, NotePage: _show_notes}
