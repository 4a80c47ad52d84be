"""The short report. It quotes and counts, and has no sentence of the machine's about the subject."""

from collections.abc import Sequence
from itertools import starmap

from arena.core import labels
from arena.core.cards.claim_cards import Wording
from arena.core.cards.posts import Post
from arena.core.readings import CannotCompute
from arena.exchange.report import parts
from arena.exchange.report.excerpts import cut, cut_each, from_post
from arena.exchange.report.markup import Content, Markup, div, tag
from arena.exchange.report.parts import cards, empty, facts, note, words
from arena.features.disputes.in_posts import Disagreement, Quote
from arena.features.exporting.brief import Brief, Section, WaysIn
from arena.features.notes.views import Note
from arena.features.polls.views import Count, Poll, Results
from arena.messages import N_, _, ngettext

# In words. With the caps on each section, these keep the report under 4,000.
_QUOTATION, _NOTE, _QUESTION, _OPTION, _NAME = 24, 120, 40, 8, 7
_OPTIONS, _QUOTED_IN_A_NOTE, _OTHER_THEMES = 6, 2, 20
_OPEN_TO = {
    "listed": N_("Anyone who found this debate could take part."),
    "link": N_("Anyone with the link could take part."),
    "private": N_("Only people who were let in could take part."),
}


def write(brief: Brief, back: str | None = None) -> str:
    """A page has a way `back`. A file has none, since the address may be all that guards the debate."""
    way_back = note(tag("a", "← ", _("Back to the discussion"), href=back, class_="back")) if back else None
    return parts.document(cut(brief.title.card.question, _OPTION), (way_back, _body(brief)))


def _body(brief: Brief) -> Markup:
    divided = parts.divided(list(starmap(_quotation, brief.divided.shown))), _left_out(brief.divided.left_out)
    sections: dict[str, tuple[str, Content]] = {
        "notes": (_("Notes from the hosts"), _notes(brief)),
        "said": (_("What people said"), _themes(brief)),
        "disputed": (_("Where people disagree"), _disputes(brief)),
        "divided": (_("Points on which votes are divided"), divided),
        "polls": (_("What people prefer"), _polls(brief)),
        "method": (_("How this report was made"), _method(brief)),
    }
    shown = (
        ("\n", tag("section", tag("h2", title), part, id=id_))
        for id_, (title, part) in sections.items()
        if part
    )
    return tag("article", _heading(brief), shown, class_="brief")


def _heading(brief: Brief) -> Markup:
    card = brief.title.card
    asker = tag("bdi", _("Asked by {name}", name=cut(card.asked_by, _NAME)))
    return tag(
        "header",
        tag("h1", cut(card.question, _QUESTION), class_="words", dir="auto"),
        facts(parts.imported_from(brief.imported) or asker, _("Closed") if card.closed else _("Open")),
        parts.took_part(brief.participation, brief.imported_authors),
        _ways_in(brief.ways_in) if brief.participation.posts else None,
        words(cut(brief.title.briefing, _QUESTION)) if brief.title.briefing else None,
    )


def _ways_in(ways: WaysIn) -> Markup:
    invited = ngettext(
        "{n} came in by a personal invitation.", "{n} came in by personal invitations.", ways.invited
    )
    by_code = _("{number} came in by a join code.", number=ways.by_join_code)
    given = (invited if ways.invited else None, by_code if ways.by_join_code else None)
    return facts(_(_OPEN_TO[ways.visibility]), *given, between=" ")


def _left_out(number: int) -> Content:
    return note(_("Left out here: {number:,} more.", number=number)) if number else None


def _quotation(
    post: Post, claims: Sequence[str], then: Sequence[Wording] = (), remark: str | None = None
) -> Markup:
    excerpt = from_post(post, claims[0], _QUOTATION, then)
    is_part = any(each.claim and each.claim not in claims for each in excerpt)
    text = (tag("mark", each.text) if is_part and each.claim in claims else each.text for each in excerpt)
    by = facts(
        tag("bdi", cut(post.lead.author, _NAME)),
        _("Taken back") if any(each.no_longer_held for each in post.pieces if each.id == claims[0]) else None,
        _("These were the words then.") if then else None,
        remark,
    )
    return tag("blockquote", words(text), by, class_="claim")


def _notes(brief: Brief) -> Content:
    def signed(each: Note) -> Markup:
        claim = each.claim
        quotes = (
            _quotation(brief.posts_of_notes[q.claim.id], [q.claim.id], q.said)
            for q in each.quotes[:_QUOTED_IN_A_NOTE]
        )
        disputed = _("In a disagreement") if claim.disputed else None
        by = facts(tag("bdi", cut(claim.author, _NAME)), each.at and each.at[:10], disputed)
        heading, text = (
            tag("h3", _(labels.NOTES[str(claim.note_kind)])),
            words(cut_each(claim.wordings, _NOTE)),
        )
        return div("card piece", heading, text, quotes, _left_out(len(each.quotes[_QUOTED_IN_A_NOTE:])), by)

    return (*map(signed, brief.notes.shown), _left_out(brief.notes.left_out)) if any(brief.notes) else None


def _themes(brief: Brief) -> Content:
    if not brief.sections:
        return empty(_("Nothing has been posted yet."))
    has_themes = any(each.theme for each in brief.sections)

    def section(each: Section) -> Markup:
        shown = sum(len(quotes) for _side, quotes in each.columns)
        if each.columns[1:]:
            cells = cards(
                (
                    note(tag("b", cut(side.name, _NAME) if side else _("No side chosen"), dir="auto")),
                    starmap(_quotation, quotes) if quotes else note(_("Nothing here.")),
                )
                for side, quotes in each.columns
            )
        else:
            cells = cards(starmap(_quotation, each.columns[0][1]))
        return div(
            "theme",
            parts.theme_heading("h3", each.theme, _OPTION) if has_themes else None,
            div("columns" if each.columns[1:] else "columns pairs", cells),
            note(_("Posts quoted: {shown} of {count:,}.", shown=shown, count=each.posts)),
        )

    others = brief.other_themes
    names = (tag("bdi", cut(each.name, _NAME), class_="theme-name") for each in others[:_OTHER_THEMES])
    rest = note(_("Themes for which there was no room: {number}.", number=len(others))), facts(*names)
    return map(section, brief.sections), rest if others else None


def _disputes(brief: Brief) -> Content:
    def quoted(quote: Quote) -> Markup:
        is_others = quote.stated_by and quote.post.lead.author not in quote.stated_by
        remark = _("Someone else says that these conflict.") if is_others else None
        return _quotation(quote.post, quote.claims, quote.then, remark)

    def dispute(each: Disagreement) -> Markup:
        contested, (drawn, *_others) = each.exchanges[0]
        others = sum(len(exchange.objections) for exchange in each.exchanges) - 1
        sides = parts.side_by_side(map(quoted, contested), quoted(drawn))
        return div("dispute", note(_(labels.SITES[each.sits_on])), sides, _left_out(others))

    shown = [dispute(each) for each in brief.disputes.shown if each.exchanges]
    none = empty(_("No written reply disagrees with a point yet."))
    return shown or none, _left_out(brief.disputes.left_out)


def _polls(brief: Brief) -> Content:
    shown = [_poll(poll, brief.polls.results[poll.id]) for poll, _voted in brief.polls.polls]
    elsewhere = ngettext(
        "Votes were cast elsewhere on {n} point. The full report has the counts.",
        "Votes were cast elsewhere on {n} points. The full report has the counts.",
        brief.voted_on_elsewhere,
    )
    return (
        (note(_("This is what people prefer, not what is true.")), shown)
        if shown
        else empty(_("No poll has been opened.")),
        _left_out(brief.other_polls),
        note(elsewhere) if brief.voted_on_elsewhere else None,
    )


def _poll(poll: Poll, results: Results) -> Markup:
    count, shown = results.current.count, empty(_("The poll is open, so its ballots are left out."))
    if poll.closed and isinstance(count, CannotCompute):
        shown = empty(count.cannot_compute)
    elif poll.closed and isinstance(count, Count) and count.options[_OPTIONS + 1 :]:
        # Some of a poll's counts would mislead.
        shown = empty(_("It has too many options to show here. The full report has them all."))
    elif poll.closed and isinstance(count, Count):
        table = tag("table", (parts.row(cut(each.text, _OPTION), each.ballots) for each in count.options))
        named = _("The full report says who chose what.") if poll.named else None
        repeats = _("It was asked before. The full report has both counts.") if poll.repeats else None
        shown = tag("div", table, facts(*parts.how_voted(count), named, repeats, between=" "))
    return div("poll", words(cut(results.current.question, _OPTION * 2)), shown)


def _method(brief: Brief) -> Content:
    return (
        note(
            _(
                "Made with Arena, which draws no conclusion. Themes, quotations, disagreements and polls were"
                " drawn by lot, and every theme and side has the same room. So they show what was said, and"
                " not how many think it. Long texts are all cut by one rule, and “…” marks the cut. The"
                " latest note of each kind is shown. The full report has everything."
            )
        ),
        note(_("Where only some of a post belongs under a heading, those words are highlighted.")),
        note(_("Disagreements that have their own pages are not covered: {number}.", number=brief.subtopics))
        if brief.subtopics
        else None,
        parts.concealed(brief.concealed),
    )
