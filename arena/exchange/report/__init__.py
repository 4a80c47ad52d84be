"""The printable report: one HTML file with participants' words and counts, no script and no conclusion."""

from dataclasses import replace

from arena.core import labels
from arena.core.cards.claim_cards import ClaimCard
from arena.core.cards.posts import Post
from arena.core.cards.themes import WITHOUT_THEME
from arena.core.words import imported_name
from arena.exchange.report import parts
from arena.exchange.report.drawing import drawn
from arena.exchange.report.markup import Content, Markup, div, tag
from arena.exchange.report.parts import empty, facts, linked, note, said, whole, words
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
    footer = _(
        "Made with Arena. Left out: the ballots of open polls, concealed and erased text, drafts, and the"
        " machine's suggestions."
    )
    articles = ((_chapter(chapter, chapters, references), "\n") for chapter in chapters)
    return parts.document(chapters[0].card.question, (articles, tag("footer", note(footer))))


def _chapter(chapter: Chapter, chapters: list[Chapter], references: References) -> Markup:
    anchor, claims = references.chapters[chapter.card.id], chapter.claims
    nothing_said, themed = empty(_("Nothing has been posted yet.")), _by_theme(chapter)
    notes = _outline(themed.pop(_NOTES), chapter, references) if _NOTES in themed else None
    points, themes = list[Content](), list[Content]()
    for n, (id_, thread) in enumerate(themed.items()):
        if chapter.themes:
            theme, place = chapter.themes.get(id_), f"{anchor}-theme-{n}"
            points.append(parts.theme_heading("h3", theme, id_=place))
            themes.append(tag("li", tag("a", parts.theme_name(theme), href=f"#{place}")))
        points.append(_outline(thread, chapter, references))
    disputes = [_dispute(each, chapter, references) for each in chapter.overview.disputes.disputes]
    divided = parts.divided([whole(post, chapter.sides, references, ids) for post, ids in chapter.divided])
    evidence = [_evidence(c, chapter.evidence[c.id], references) for c in claims if c.id in chapter.evidence]
    subtopics = [_subtopic(each, references) for each in chapters if each.card.parent == chapter.card.id]
    sections: dict[str, Content] = {
        _("Notes from the hosts"): notes,
        _("Answers"): _positions(chapter, references),
        _("The four quantities"): four_quantities(chapter, references),
        _("Every point"): (points or nothing_said, parts.concealed(chapter.concealed)),
        _("Disagreements"): disputes or nothing_disputed(len(claims)),
        _("Points on which votes are divided"): tag("section", divided, class_="divided"),
        _("Evidence"): evidence or empty(_("There is no evidence yet.")),
        _("Map"): _map(claims, references) if claims else nothing_said,
        _("On their own pages"): subtopics or empty(_("No disagreement has been given its own page.")),
    }
    contents, body = list[Content](), list[Content]()
    for n, title in enumerate(filter(sections.get, sections)):
        below = tag("ul", themes) if chapter.themes and title == _("Every point") else None
        contents.append(tag("li", tag("a", title, href=f"#{anchor}-{n}"), below))
        body += "\n", tag("section", tag("h2", title), sections[title], id=f"{anchor}-{n}")
    nav = tag("nav", tag("h2", _("Contents")), tag("ol", contents), aria_label=chapter.card.question)
    return tag("article", _heading(chapter, references), nav, body, id=anchor)


def _by_theme(chapter: Chapter) -> dict[str, list[ClaimCard]]:
    """The outline, cut by the theme of each thread. The notes, with their replies, are apart."""
    found: dict[str, list[ClaimCard]] = {key: [] for key in (_NOTES, *chapter.themes, WITHOUT_THEME)}
    thread = found[WITHOUT_THEME]
    for claim in chapter.claims:
        if not claim.depth:
            thread = found[_NOTES if claim.note_kind else chapter.theme_of.get(claim.id) or WITHOUT_THEME]
        thread.append(claim)
    return {key: claims for key, claims in found.items() if claims}


def _heading(chapter: Chapter, references: References) -> Content:
    card = chapter.card
    asked_by_source = chapter.imported and card.asked_by == imported_name(chapter.imported)
    if card.parent in references.chapters:
        about = _(
            "Opened from the disagreement over {claim}", claim=references.name(str(card.parent_dispute))
        )
        above: str = tag("a", about, href=f"#{references.chapters[card.parent]}")
    else:
        above = _(
            "This report holds what people said, and counts. It draws no conclusion. Lists are shuffled"
            " by lot, so coming first means nothing, and neither does a point's number."
        )
    asker = None if asked_by_source else tag("bdi", _("Asked by {name}", name=card.asked_by))
    return tag(
        "header",
        tag("h1", card.question, class_="words", dir="auto"),
        facts(asker, parts.imported_from(chapter.imported), _("Closed") if card.closed else _("Open")),
        parts.took_part(chapter.overview.participation, chapter.imported_authors),
        words(chapter.briefing) if chapter.briefing else None,
        note(above),
    )


def _positions(chapter: Chapter, references: References) -> Content:
    """In the order that Argument Support has them, which is fair among positions at any depth."""
    shown = parts.cards(
        whole(each.post, chapter.sides, references) for each in chapter.overview.support.answers
    )
    return div("grid", shown) if shown else empty(_("Nobody has given an answer yet."))


def _map(claims: list[ClaimCard], references: References) -> Content:
    legend = note(_("A line joins a point to what it replies to. Each box leads to its full words."))
    return legend, div("map", drawn(claims, references))


def _dispute(dispute: Disagreement, chapter: Chapter, references: References) -> Markup:
    def quoted(quote: Quote) -> Markup:
        said_by = _("That these conflict is said by {names}.", names=", ".join(quote.stated_by))
        post = whole(quote.post, chapter.sides, references, quote.claims, quote.then)
        return div("claim", post, note(said_by) if quote.stated_by else None)

    link = linked(dispute.relation, references) if dispute.relation else None
    exchanges = (
        parts.side_by_side((map(quoted, contested), link), map(quoted, objections))
        for contested, objections in dispute.exchanges
    )
    page = references.chapters[dispute.subtopic] if dispute.subtopic else None
    subtopic = page and tag("a", _("Go to its own page"), href=f"#{page}")
    heading = tag("h3", _(labels.SITES[dispute.sits_on]))
    return div("dispute", heading, exchanges, subtopic and note(subtopic))


def _evidence(claim: ClaimCard, evidence: Evidence, references: References) -> Markup:
    described = {_(labels.DESCRIPTIONS[name]): text for name, text in evidence.descriptions.items()}
    rows = [
        tag("tr", tag("th", name, scope="row"), tag("td", text, class_="words", dir="auto"))
        for name, text in described.items()
        if text
    ]
    unstated = ", ".join(name for name, text in described.items() if not text)
    examinations = list[Content]()
    for each in evidence.examinations:
        earlier = _("made on an earlier wording") if each.on_earlier_wording else None
        by = facts(tag("bdi", each.by), _(labels.EXAMINED[each.status]), earlier)
        examinations += by, words(each.note) if each.note else None
    return div(
        "card piece",
        said(claim, references),
        (linked(link, references) for link in references.relations[claim.id]),
        tag("table", rows) if rows else None,
        note(_("Not stated: {descriptions}", descriptions=unstated)) if unstated else None,
        tag("p", tag("b", _(labels.EXAMINED[evidence.status]))),
        examinations,
    )


def _outline(claims: list[ClaimCard], chapter: Chapter, references: References) -> Markup:
    """A post of several pieces stands whole above the first, since a piece can mislead by itself."""
    here = {claim.id for claim in claims}
    firsts = {chapter.posts[claim.id].id: claim.id for claim in reversed(claims)}

    def in_full(post: Post) -> Content:
        marked = () if here.issuperset(piece.id for piece in post.pieces) else here
        return note(_("The whole post, then its points:")), parts.text_of(replace(post, apart=[]), marked)

    def entry(claim: ClaimCard) -> Content:
        post, indent = chapter.posts[claim.id], f"margin-left: {min(claim.depth, _DEEPEST_INDENT) * 1.2:g}rem"
        opens = firsts[post.id] == claim.id and post.pieces[1:] and post.stretches
        links = references.relations[claim.id]
        is_unlinked = claim.reply_to and not any(claim.reply_to in (link.from_, link.to) for link in links)
        reply = is_unlinked and _("in reply to {other}", other=references.name(str(claim.reply_to)))
        below = note("↳ ", reply) if reply else None, (linked(link, references) for link in links)
        piece = div("claim", said(claim, references), below, id=references.anchor(claim.id), style=indent)
        return div("card post", in_full(post), style=indent) if opens else None, piece, "\n"

    return div("outline", map(entry, claims))


def _subtopic(chapter: Chapter, references: References) -> Markup:
    return words(tag("a", chapter.card.question, href=f"#{references.chapters[chapter.card.id]}"))
