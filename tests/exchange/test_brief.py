"""The short report."""

import re

import pytest

from arena.audit.web.markup import parse
from arena.exchange.exporting import file_name
from arena.exchange.report.excerpts import cut
from tests.helpers import accept, say, vote_for

pytestmark = pytest.mark.sqlite_only


def text_of(html, section=None):
    page = parse(html)
    (part,) = [each for each in page.walk() if (each["id"] == section if section else each.tag == "main")]
    return " ".join(text for each in part.walk() for text in each.own_texts)


def crowded(arena, language, sides, themes):
    """More of everything than there is room for, and every text too long."""
    unit = "ab " if language == "en" else "字"

    def long(number, characters):
        return (f"{number} " + unit * characters)[:characters].strip()

    host, *people = (arena.participant(long(n, 80), language=language) for n in range(12))
    names = [long(n, 40) for n in range(sides)]
    debate = host.ask(long(0, 1000), briefing=long(0, 5000), sides=names)

    def post(by, **how):
        draft = by.submit(debate, long(1, 600), **how)
        return by.confirm_all(draft.id, "whole", draft.version).claims[0].id

    claims = []
    for number in range(themes):
        theme = host.add_theme(debate, long(number, 80))
        for side in [*names, None, None]:
            claims.append(host.set_theme(post(people[0], side=side), theme))
    for first, second in zip(claims[:7], claims[7:], strict=False):
        post(people[1], reply_to=host.link(first, "supports", second), relation="contradicts")
        for number, person in enumerate(people[:10]):
            person.react(first, ("agree", "disagree")[number % 2])
    for kind in ("start", "update", "update", "outcome"):
        host.write_note(debate, kind, long(0, 3000), quotes=claims[:4])
        poll = host.open_poll(debate, long(0, 1000), [long(n, 500) for n in range(6)])
        vote_for(host, poll, long(0, 500))
        host.close_poll(poll)
    return host, debate


@pytest.mark.parametrize(("language", "sides", "themes"), [("en", 0, 40), ("en", 2, 30), ("zh", 2, 30)])
def test_it_stays_short_and_says_what_it_left_out(arena, language, sides, themes):
    host, debate = crowded(arena, language, sides, themes)
    html = host.export_debate(debate, "brief")
    if language == "zh":
        assert 3000 < len("".join(text_of(html).split())) < 7000
        return
    assert 2000 < len(text_of(html).split()) < 4000
    assert re.search(r"Themes for which there was no room: \d\d", text_of(html, "said"))
    for section in ("notes", "disputed", "divided", "polls"):
        assert "Left out here" in text_of(html, section)


def test_it_has_dates_head_count_ways_in_and_both_sides_of_each_theme(arena, host, ann, bob):
    debate = host.ask("Buses?", sides=["Yes", "No"], visibility="private")
    host.invite(debate, ["Ann"])
    ann.accept_invitation(host.invitations(debate).unused[0].code)
    theme = host.add_theme(debate, "Cost")
    for number in range(9):
        host.set_theme(say(ann, debate, f"Fares fell {number}", side="Yes"), theme)
    host.set_theme(say(bob, debate, "Fares <b>rose</b>", side="No"), theme)
    host.conceal(say(bob, debate, "Idiots", side="No"), "Abuse")
    html = host.export_debate(debate, "brief")
    text = text_of(html)
    assert re.search(r"2 people wrote 11 posts\. \d{4}-\d\d-\d\d", text)
    assert "1 came in by a personal invitation" in text
    assert (text.count("Fares fell"), text.count("Fares <b>rose</b>")) == (6, 1)
    assert "Posts quoted: 7 of 10" in text and "Idiots" not in html and debate not in html
    assert html == ann.export_debate(debate, "brief")


def test_a_late_piece_is_quoted_from_where_it_starts_and_changed_words_never(host, ann, debate):
    first, last = accept(
        ann, ann.submit(debate, "Stops " + "and shelters " * 30 + "are dark. Fares rose.")
    ).claims
    host.set_theme(last.id, host.add_theme(debate, "Cost"))
    ann.revise(first.id, "Stops are lit", base=first.revision)
    text = text_of(host.export_debate(debate, "brief"))
    assert "…Fares rose." in text and "Stops are lit" in text and "shelters" not in text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("one two  three", "one two three"),
        ("one two three four", "one two three…"),
        ("一二三四五六七", "一二三四五…"),
    ],
)
def test_every_text_is_cut_by_one_rule(text, shown):
    assert cut(text, 3) == shown


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ('Run "night" buses?\r\n/..', "Run-night-buses"),
        ("要开夜班车吗？", "要开夜班车吗"),
        ("???", "debate"),
        ("CON", "debate-CON"),
    ],
)
def test_a_file_is_named_after_the_question(host, question, name):
    assert file_name(host, host.ask(question), "brief") == f"{name}.brief.html"


def test_the_full_report_is_by_theme_with_contents_and_the_counts_before_the_map(host, ann, bob, debate):
    claim = say(ann, debate, "Fares rose")
    say(bob, debate, "They fell", reply_to=claim)
    say(bob, debate, "Stops are dark")
    host.set_theme(claim, host.add_theme(debate, "Cost"))
    html = host.export_debate(debate, "html")
    marks = [
        "Contents",
        "<h2>The four",
        "<h2>Every point",
        "Cost",
        "Fares rose",
        "They fell",
        "Without a theme",
        "Stops are",
        "<h2>Map",
    ]
    for mark in marks:
        _before, found, html = html.partition(mark)
        assert found, mark


def test_a_post_is_quoted_for_its_lead_and_not_for_a_long_concession(host, ann):
    debate = host.ask("The square?", sides=["Close", "Keep"])
    text = "Cars are good for shops " + "and stalls " * 20 + "in town, but we should close the square."
    assert accept(ann, ann.submit(debate, text, side="Close")).claims[1:]
    shown = text_of(host.export_debate(debate, "brief"), "said")
    assert "we should close the square" in shown and "Cars are good" not in shown


def test_the_pieces_that_are_meant_are_marked_and_both_reports_have_the_divided_ones(
    arena, host, ann, debate
):
    _round, *pieces = accept(
        ann, ann.submit(debate, "Earth is round. Parking is dear. Buses are late.")
    ).claims
    host.write_note(debate, "outcome", "We agree.", quotes=[pieces[1].id])
    for number in range(10):
        for piece in pieces:
            arena.participant(f"P{number}").react(piece.id, ("agree", "disagree")[number % 2])

    def marked(format_, section):
        html = re.search(f"<section {section}.*?</section>", host.export_debate(debate, format_), re.DOTALL)[
            0
        ]
        assert "Left out here" not in html
        return re.findall("<mark>(.*?)</mark>", html)

    both = ["Parking is dear", "Buses are late"]
    assert marked("brief", 'id="divided"') == marked("html", 'class="divided"') == both
    assert (marked("brief", 'id="notes"'), marked("brief", 'id="said"')) == (both[1:], [])


def test_words_that_were_changed_or_taken_back_never_pass_for_current(host, ann, debate):
    banned, trees = say(ann, debate, "Ban vans"), say(ann, debate, "Trees help")
    first, _second = accept(ann, ann.submit(debate, "Cars are good. The square is loud.")).claims
    host.write_note(debate, "outcome", "We heard:", quotes=[banned, trees])
    for claim in (banned, first.id):
        ann.withdraw(claim)
    ann.revise(trees, "Trees harm", base=ann.history(trees).heads[0])
    html = host.export_debate(debate, "brief")
    notes, said = (" ".join(text_of(html, part).split()) for part in ("notes", "said"))
    assert re.search(r"Ban vans [^.]*Taken back", notes)
    assert re.search(r"Trees help [^.]*These were the words then", notes)
    assert "The square is loud" in said and "Cars" not in said
    assert "<del>Cars are good</del>" in host.export_debate(debate, "html")


def test_the_full_reports_map_says_when_other_words_were_answered(host, ann, bob, debate):
    claim = say(ann, debate, "Close it")
    say(bob, debate, "Quite right", reply_to=claim, relation="supports")
    assert "old wording" not in host.export_debate(debate, "html")
    ann.revise(claim, "Keep it", base=ann.history(claim).heads[0])
    assert "old wording: supports §1" in host.export_debate(debate, "html").partition("<h2>Map")[2]


def test_the_full_report_has_a_post_whole_and_says_when_some_of_it_is_left_out(host, ann, debate):
    pieces = accept(ann, ann.submit(debate, "Shops fear it. They are wrong.")).claims
    assert "Shops fear it. They are wrong." in host.export_debate(debate, "html")
    host.conceal(pieces[0].id, "Abuse")
    assert "1 point is left out" in host.export_debate(debate, "html")


@pytest.mark.parametrize(
    ("last", "told"), [("Al", "They are by 2 people."), ("", "Not all their authors are known.")]
)
def test_of_an_import_it_says_what_is_known_and_what_is_not(host, tmp_path, last, told):
    (file := tmp_path / "said.csv").write_text(
        f"author,comment\nAl,Fares rose\nJo,Stops are dark\n{last},It is late\n"
    )
    debate = host.import_debate(file, question="Buses?").id
    assert f"{told} Arena does not have their dates." in host.export_debate(debate, "brief")
