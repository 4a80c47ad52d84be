"""The printable report: one HTML file with participants' words and counts, no script and no conclusion."""

from dataclasses import replace

from arena.core import labels
from arena.core.cards.claim_cards import ClaimCard
from arena.core.cards.themes import WITHOUT_THEME
from arena.core.words import imported_name
from arena.exchange.report.drawing import drawn
from arena.exchange.report.markup import Content, Markup, joined, tag
from arena.exchange.report.parts import (
    concealed,
    divided,
    document,
    empty,
    facts,
    imported_from,
    linked,
    note,
    said,
    text_of,
    theme_heading,
    theme_name,
    took_part,
    whole,
    words,
)
from arena.exchange.report.quantities import four_quantities, nothing_disputed
from arena.exchange.report.references import References
from arena.features.disputes.in_posts import Disagreement, Quote
from arena.features.evidence.views import Evidence
from arena.features.exporting.report import Chapter
from arena.messages import _

_DEEPEST_INDENT = 8
_NOTES = "notes"


def write(chapters: list[Chapter]) -> str:
    references = References(chapters)
    footer = note(
        _(
            "Made with Arena. Left out: the ballots of open polls, concealed and erased text, drafts, and the"
            " machine's suggestions."
        )
    )
    articles = ((_chapter(chapter, chapters, references), "\n") for chapter in chapters)
    return document(chapters[0].card.question, (articles, tag("footer", footer)))


def _chapter(chapter: Chapter, chapters: list[Chapter], references: References) -> Markup:
    anchor, claims = references.chapters[chapter.card.id], chapter.claims
    subtopics = [each for each in chapters if each.card.parent == chapter.card.id]
    nothing_said = empty(_("Nothing has been posted yet."))
    themed = _by_theme(chapter)
    sections: dict[str, Content] = {
        _("Notes from the hosts"): _outline(themed.pop(_NOTES), chapter, references)
        if _NOTES in themed
        else None,
        _("Answers"): _positions(chapter, references),
        _("The four quantities"): four_quantities(chapter, references),
        _("Every point"): (
            _themes(chapter, themed, references) or nothing_said,
            concealed(chapter.concealed),
        ),
        _("Disagreements"): [
            _dispute(each, chapter, references) for each in chapter.overview.disputes.disputes
        ]
        or nothing_disputed(len(claims)),
        _("Points on which votes are divided"): tag(
            "section",
            divided([whole(post, chapter.sides, references, ids) for post, ids in chapter.divided]),
            class_="divided",
        ),
        _("Evidence"): [
            _evidence(c, chapter.evidence[c.id], references) for c in claims if c.id in chapter.evidence
        ]
        or empty(_("There is no evidence yet.")),
        _("Map"): _map(claims, references) if claims else nothing_said,
        _("On their own pages"): [_subtopic(each, references) for each in subtopics]
        or empty(_("No disagreement has been given its own page.")),
    }
    sections = {title: content for title, content in sections.items() if content}
    themes = tag(
        "ul",
        (
            tag("li", tag("a", theme_name(chapter.themes.get(id_)), href=f"#{anchor}-theme-{n}"))
            for n, id_ in enumerate(themed)
        ),
    )
    contents = (
        tag(
            "li",
            tag("a", title, href=f"#{anchor}-{n}"),
            themes if chapter.themes and title == _("Every point") else None,
        )
        for n, title in enumerate(sections)
    )
    return tag(
        "article",
        _heading(chapter, references),
        tag("nav", tag("h2", _("Contents")), tag("ol", contents), aria_label=chapter.card.question),
        (
            ("\n", tag("section", tag("h2", title), content, id=f"{anchor}-{n}"))
            for n, (title, content) in enumerate(sections.items())
        ),
        id=anchor,
    )


def _by_theme(chapter: Chapter) -> dict[str, list[ClaimCard]]:
    """The outline, cut by the theme of each thread. The notes, with their replies, are apart."""
    found: dict[str, list[ClaimCard]] = {key: [] for key in (_NOTES, *chapter.themes, WITHOUT_THEME)}
    thread = found[WITHOUT_THEME]
    for claim in chapter.claims:
        if not claim.depth:
            thread = found[_NOTES if claim.note_kind else chapter.theme_of.get(claim.id) or WITHOUT_THEME]
        thread.append(claim)
    return {key: claims for key, claims in found.items() if claims}


def _themes(chapter: Chapter, themed: dict[str, list[ClaimCard]], references: References) -> list[Content]:
    anchor = references.chapters[chapter.card.id]
    return [
        (
            theme_heading("h3", chapter.themes.get(id_), id_=f"{anchor}-theme-{n}")
            if chapter.themes
            else None,
            _outline(claims, chapter, references),
        )
        for n, (id_, claims) in enumerate(themed.items())
    ]


def _heading(chapter: Chapter, references: References) -> Content:
    card = chapter.card
    asked_by_source = chapter.imported and card.asked_by == imported_name(chapter.imported)
    if card.parent in references.chapters:
        about = _(
            "Opened from the disagreement over {claim}",
            claim=references.name(str(card.parent_dispute)),
        )
        above = note(tag("a", about, href=f"#{references.chapters[card.parent]}"))
    else:
        above = note(
            _(
                "This report holds what people said, and counts. It draws no conclusion. Lists are shuffled"
                " by lot, so coming first means nothing, and neither does a point's number."
            )
        )
    return tag(
        "header",
        tag("h1", card.question, class_="words", dir="auto"),
        facts(
            None if asked_by_source else tag("bdi", _("Asked by {name}", name=card.asked_by)),
            imported_from(chapter.imported),
            _("Closed") if card.closed else _("Open"),
        ),
        took_part(chapter.overview.participation, chapter.imported_authors),
        words(chapter.briefing) if chapter.briefing else None,
        above,
    )


def _positions(chapter: Chapter, references: References) -> Content:
    """In the order that Argument Support has them, which is fair among positions at any depth."""
    posts = [each.post for each in chapter.overview.support.answers]
    shown = [tag("div", whole(post, chapter.sides, references), class_="card") for post in posts]
    return tag("div", shown, class_="grid") if shown else empty(_("Nobody has given an answer yet."))


def _map(claims: list[ClaimCard], references: References) -> Content:
    return (
        note(_("A line joins a point to what it replies to. Each box leads to its full words.")),
        tag("div", drawn(claims, references), class_="map"),
    )


def _dispute(dispute: Disagreement, chapter: Chapter, references: References) -> Markup:
    def quoted(quote: Quote) -> Markup:
        said_by = _("That these conflict is said by {names}.", names=", ".join(quote.stated_by))
        return tag(
            "div",
            whole(quote.post, chapter.sides, references, quote.claims, quote.then),
            note(said_by) if quote.stated_by else None,
            class_="claim",
        )

    link = linked(dispute.relation, references) if dispute.relation else None
    exchanges = (
        tag(
            "div",
            tag("div", map(quoted, contested), link, class_="card"),
            tag("div", map(quoted, objections), class_="card"),
            class_="sides",
        )
        for contested, objections in dispute.exchanges
    )
    subtopic = dispute.subtopic and tag(
        "a", _("Go to its own page"), href=f"#{references.chapters[dispute.subtopic]}"
    )
    heading = tag("h3", _(labels.SITES[dispute.sits_on]))
    return tag("div", heading, exchanges, subtopic and note(subtopic), class_="dispute")


def _evidence(claim: ClaimCard, evidence: Evidence, references: References) -> Markup:
    described = {_(labels.DESCRIPTIONS[name]): text for name, text in evidence.descriptions.items()}
    rows = [
        tag("tr", tag("th", name, scope="row"), tag("td", text, class_="words", dir="auto"))
        for name, text in described.items()
        if text
    ]
    unstated = ", ".join(name for name, text in described.items() if not text)
    examinations = (
        (
            facts(
                tag("bdi", each.by),
                _(labels.EXAMINED[each.status]),
                _("made on an earlier wording") if each.on_earlier_wording else None,
            ),
            words(each.note) if each.note else None,
        )
        for each in evidence.examinations
    )
    return tag(
        "div",
        said(claim, references),
        (linked(link, references) for link in references.relations[claim.id]),
        tag("table", rows) if rows else None,
        note(_("Not stated: {descriptions}", descriptions=unstated)) if unstated else None,
        tag("p", tag("b", _(labels.EXAMINED[evidence.status]))),
        examinations,
        class_="card piece",
    )


def _outline(claims: list[ClaimCard], chapter: Chapter, references: References) -> Markup:
    """A post of several pieces stands whole above the first, since a piece can mislead by itself."""
    here = {claim.id for claim in claims}
    firsts = {chapter.posts[claim.id].id: claim.id for claim in reversed(claims)}

    def entry(claim: ClaimCard) -> Markup:
        post, indent = chapter.posts[claim.id], f"margin-left: {min(claim.depth, _DEEPEST_INDENT) * 1.2:g}rem"
        opens = firsts[post.id] == claim.id and post.pieces[1:] and post.stretches
        marked = () if here.issuperset(piece.id for piece in post.pieces) else here
        in_full = note(_("The whole post, then its points:")), text_of(replace(post, apart=[]), marked)
        links = references.relations[claim.id]
        is_unlinked = claim.reply_to and not any(claim.reply_to in (link.from_, link.to) for link in links)
        return joined(
            (
                tag("div", in_full, class_="card post", style=indent) if opens else None,
                tag(
                    "div",
                    said(claim, references),
                    note("↳ ", _("in reply to {other}", other=references.name(str(claim.reply_to))))
                    if is_unlinked
                    else None,
                    (linked(link, references) for link in links),
                    class_="claim",
                    id=references.anchor(claim.id),
                    style=indent,
                ),
                "\n",
            )
        )

    return tag("div", map(entry, claims), class_="outline")


def _subtopic(chapter: Chapter, references: References) -> Markup:
    link = tag("a", chapter.card.question, href=f"#{references.chapters[chapter.card.id]}")
    return tag("p", link, class_="words", dir="auto")
