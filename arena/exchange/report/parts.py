"""The small things that every section of the report is made of."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import starmap

from arena.core import labels
from arena.core.cards.claim_cards import ClaimCard, Wording
from arena.core.cards.posts import Post
from arena.core.cards.relation_cards import RelationCard
from arena.core.limits import NAME
from arena.core.vocabulary import Kind
from arena.exchange.report.excerpts import cut
from arena.exchange.report.markup import Content, Markup, div, tag
from arena.exchange.report.references import References
from arena.exchange.report.style import STYLE
from arena.features.polls.views import Count
from arena.features.quantities.overview import Participation
from arena.features.themes.views import Theme
from arena.messages import N_, _, language, ngettext

_HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)


def words(text: Content, *styles: str | None) -> Markup:
    """People's words are set in one face, and Arena's own in another."""
    return tag("p", text, class_=" ".join(filter(None, ("words", *styles))), dir="auto")


def note(*content: Content) -> Markup:
    return tag("p", content, class_="meta")


def facts(*given: str | None, between: str = " · ") -> Markup:
    return note((between if index else None, fact) for index, fact in enumerate(filter(None, given)))


def empty(reason: str) -> Markup:
    return tag("p", reason, class_="empty")


def row(text: Content, *numbers: object) -> Markup:
    """Someone's words, with what is counted beside them."""
    cells = (tag("td", str(number), class_="number") for number in numbers)
    return tag("tr", tag("td", text, class_="words", dir="auto"), cells)


def how_voted(count: Count) -> tuple[str, str]:
    chosen = labels.SAMPLINGS.get(count.conditions.sampling or "") or N_("How voters were chosen is unknown.")
    return ngettext("{n} person voted.", "{n} people voted.", count.voters), _(chosen)


def side_by_side(*sides: Content) -> Markup:
    return div("sides", cards(sides))


def cards(contents: Iterable[Content]) -> list[Markup]:
    return [div("card", content) for content in contents]


def imported_from(source: str | None) -> str | None:
    return source and _("Imported from {source}", source=source)


def said(claim: ClaimCard, references: References) -> Content:
    # A plain claim has no label here.
    kind = _(labels.KINDS[claim.kind]) if claim.kind != Kind.CLAIM else None
    branch = "branch" if len(claim.wordings) > 1 else None
    return (
        (words(each.text, each.withheld and "withheld", branch) for each in claim.wordings),
        facts(
            tag("a", references.name(claim.id), href=f"#{references.anchor(claim.id)}"),
            tag("bdi", claim.author),
            _(labels.NOTES[claim.note_kind]) if claim.note_kind else None,
            imported_from(claim.imported),
            _("{kind} (the machine's label)", kind=kind) if kind and claim.kind_by_machine else kind,
            _("Taken back") if claim.no_longer_held else None,
            branch and _("More than one wording"),
        ),
        (
            note(_("It replies to these earlier words:"), " ", tag("q", each.text, dir="auto"))
            for each in claim.answered
        ),
    )


def text_of(post: Post, marked: Collection[str]) -> Content:
    def stretch(text: str, claim: str | None, reworded: bool) -> Content:
        if reworded or claim in withdrawn:
            return tag("del", text)
        return tag("mark", text) if claim in marked and post.pieces[1:] else text

    withdrawn = {piece.id for piece in post.pieces if piece.no_longer_held}
    return (
        words(starmap(stretch, post.stretches)) if post.stretches else None,
        (words(each.text, each.withheld and "withheld") for claim in post.apart for each in claim.wordings),
    )


def whole(
    post: Post,
    sides: Mapping[str, str],
    references: References,
    marked: Sequence[str] = (),
    then: Sequence[Wording] = (),
) -> Content:
    """A post with some pieces `marked`, or else their wordings as they were `then`."""
    lead, named = post.lead, [id_ for id_ in marked or [post.lead.id] if id_ in references.numbers]
    return (
        [words(each.text, each.withheld and "withheld") for each in then] or text_of(post, marked),
        facts(
            *(tag("a", references.name(id_), href=f"#{references.anchor(id_)}") for id_ in named),
            tag("bdi", lead.author),
            tag("bdi", sides[post.side]) if post.side else None,
            imported_from(lead.imported),
            _("Taken back") if all(piece.no_longer_held for piece in post.pieces) else None,
            _("These were the words then.") if then else None,
        ),
    )


def concealed(claims: int) -> Content:
    told = ngettext(
        "{n} point is left out, because a host or a moderator concealed it.",
        "{n} points are left out, because a host or a moderator concealed them.",
        claims,
    )
    return note(told) if claims else None


def divided(quotations: Sequence[Content]) -> Content:
    cells = cards(quotations)
    return (
        note(_("Ten or more people agreed or disagreed, and each side has at least a third of them.")),
        div("columns pairs", cells) if cells else empty(_("That is not so for any point yet.")),
    )


def linked(relation: RelationCard, references: References) -> Content:
    return facts(
        f"↳ {references.in_words(relation)}",
        _("Connected by the machine")
        if relation.by_machine
        else tag("bdi", _("says {name}", name=relation.maker)),
        _("made on an earlier wording") if relation.on_earlier_wording else None,
        *(tag("q", each.text, dir="auto") for each in relation.made_on),
        tag("q", relation.reason, dir="auto") if relation.reason and not relation.by_machine else None,
    )


def took_part(who: Participation, imported_authors: int | None) -> Content:
    people = ngettext("{n} person wrote", "{n} people wrote", who.people)
    posts = ngettext("{n} post.", "{n} posts.", who.posts)
    days = " – ".join(dict.fromkeys(at[:10] for at in (who.first, who.last) if at))
    imported = ngettext("{n} post was imported.", "{n} posts were imported.", who.imported)
    authors = ngettext("They are by {n} person.", "They are by {n} people.", imported_authors or 0)
    about_them = authors if imported_authors else _("Not all their authors are known.")
    given = [
        *((people, posts, days) if who.posts else ()),
        *((imported, about_them, _("Arena does not have their dates.")) if who.imported else ()),
    ]
    return tag("p", " ".join(given)) if given else None


def theme_name(theme: Theme | None, most_words: int = NAME) -> Content:
    return tag("bdi", cut(theme.name, most_words), class_="theme-name") if theme else _("Without a theme")


def theme_heading(level: str, theme: Theme | None, most_words: int = NAME, id_: str | None = None) -> Markup:
    mark = (" ", tag("span", _("Suggested by the machine"), class_="meta"))
    return tag(level, theme_name(theme, most_words), mark if theme and theme.by_machine else None, id=id_)


def document(title: str, content: Content) -> str:
    head = tag("head", _HEAD, tag("title", title), tag("style", Markup(STYLE)))
    lang = "zh-Hans" if language.get() == "zh" else "en"
    return f"<!doctype html>\n{tag('html', head, tag('body', tag('main', content)), lang=lang)}\n"
