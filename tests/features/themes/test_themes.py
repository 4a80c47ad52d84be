"""People's themes, and the secretary's beside them."""

import csv
import io
import json

import pytest

from arena.errors import InvalidInput, NotAllowed, WrongState
from arena.features.reading.posts import top_posts
from arena.secretary import grouping
from tests.features.findings.working import compare_all
from tests.features.themes.texts import QUESTION, SUBJECTS, fill, texts_by_theme
from tests.helpers import accept, say


@pytest.fixture
def town(arena, host):
    debate = host.ask(QUESTION)
    claims = fill(arena, debate)
    compare_all(host)
    return debate, claims


def sizes(person, debate):
    listed = person.themes(debate)
    return {theme.name: theme.claims for theme in listed.themes} | {None: listed.without_theme}


def theme_with(person, debate, word):
    return next(theme.id for theme in person.themes(debate).themes if word in theme.name.lower())


def test_a_host_makes_renames_merges_splits_and_dismisses(host, ann, debate):
    first, second, third = (say(ann, debate, text) for text in ("Fares rose", "Stops are dark", "It is late"))
    cost, safety = host.add_theme(debate, "Cost"), host.add_theme(debate, "Safety")
    ann.set_theme(first, cost)
    host.set_theme(second, safety)
    host.rename_theme(cost, "Money")
    assert sizes(ann, debate) == {"Money": 1, "Safety": 1, None: 1}
    host.merge_themes(cost, safety)
    assert sizes(ann, debate) == {"Safety": 2, None: 1}
    fares = host.split_theme(safety, "Fares", [first])
    assert sizes(ann, debate) == {"Safety": 1, "Fares": 1, None: 1}
    host.close_debate(debate)
    host.dismiss_theme(fares)
    assert {claim.id for claim in ann.outline(debate, theme="none").claims} == {first, third}


def test_refusals(host, ann, bob, debate):
    claim, theme = say(ann, debate, "Fares rose"), host.add_theme(debate, "Cost")
    reply, gone = (
        say(bob, debate, "They did not", reply_to=claim),
        host.dismiss_theme(host.add_theme(debate, "X")),
    )
    elsewhere = host.add_theme(host.ask("Trams?"), "Cost")
    for error, refused in (
        (NotAllowed, lambda: ann.add_theme(debate, "Mine")),
        (NotAllowed, lambda: ann.dismiss_theme(theme)),
        (NotAllowed, lambda: bob.set_theme(claim, theme)),
        (WrongState, lambda: bob.set_theme(reply, theme)),
        (WrongState, lambda: ann.set_theme(claim, gone)),
        (WrongState, lambda: host.merge_themes(theme, gone)),
        (InvalidInput, lambda: ann.set_theme(claim, elsewhere)),
        (InvalidInput, lambda: host.add_theme(debate, " cost ")),
        (InvalidInput, lambda: host.add_theme(debate, "without a theme")),
        (InvalidInput, lambda: bob.submit(debate, "No", reply_to=claim, theme=theme)),
        (WrongState, lambda: bob.submit(debate, "No", theme=gone)),
        (InvalidInput, lambda: host.merge_themes(theme, theme)),
        (InvalidInput, lambda: host.split_theme(theme, "Half", [claim])),
    ):
        with pytest.raises(error):
            refused()
    assert sizes(ann, debate) == {"Cost": 0, None: 1}


def test_a_post_stands_whole_and_under_its_side_in_each_theme_and_replies_follow(host, ann, bob):
    debate = host.ask("Buses?", sides=["Yes", "No"])
    pieces = [c.id for c in accept(ann, ann.submit(debate, "Fares rose. Stops are dark.", side="Yes")).claims]
    themes = [host.add_theme(debate, name) for name in ("Cost", "Safety")]
    reply = say(bob, debate, "They are lit", reply_to=pieces[1], relation="contradicts")
    for piece, theme in zip(pieces, themes, strict=True):
        ann.set_theme(piece, theme)
        page = top_posts(bob, debate, theme=theme)
        assert ([p.id for p in page.posts[0].pieces], page.matched, page.has_sideless) == (
            pieces,
            {piece},
            False,
        )
    assert [[c.id for c in bob.outline(debate, theme=t, only=["mine"]).claims] for t in themes] == [
        [],
        [reply],
    ]
    assert bob.unseen(debate, theme=themes[0]).claims[0].id == pieces[0]


def test_the_secretary_suggests_and_then_only_adds(town, host, ann):
    debate, _claims = town
    before = texts_by_theme(host, debate)
    assert len(before) >= 3
    assert all(theme.by_machine for theme in host.themes(debate).themes)
    say(ann, debate, "Otters have left the river for lack of fish")
    say(ann, debate, "Bananas")
    compare_all(host)
    after = texts_by_theme(host, debate)
    assert {name: after[name] - texts for name, texts in before.items() if after[name] != texts}.popitem()[
        1
    ] == {"Otters have left the river for lack of fish"}
    assert "Bananas" in {claim.text for claim in host.outline(debate, theme="none").claims}


def test_it_learns_from_a_name_and_from_what_people_filed(host, ann, debate):
    school, other = host.add_theme(debate, "Schools"), host.add_theme(debate, "Number two")
    host.set_theme(say(ann, debate, SUBJECTS["river"][0]), other)
    for text in (SUBJECTS["school"][0], SUBJECTS["river"][4]):
        say(ann, debate, text)
    compare_all(host)
    assert [len(host.outline(debate, theme=theme).claims) for theme in (school, other)] == [1, 2]


def test_fresh_suggestions_undo_nothing_that_a_person_decided(town, host):
    debate, claims = town
    school, river = (theme_with(host, debate, word) for word in ("school", "river"))
    host.rename_theme(school, "Education")
    dismissed = next(theme.name for theme in host.themes(debate).themes if theme.id == river)
    host.dismiss_theme(river)
    host.set_theme(claims[SUBJECTS["parking"][0]], school)
    host.set_theme(claims[SUBJECTS["parking"][1]])
    kept = texts_by_theme(host, debate)["Education"]
    host.suggest_themes(debate)
    assert "asked" in host.themes(debate).note
    compare_all(host)
    after = texts_by_theme(host, debate)
    assert after["Education"] >= kept and dismissed not in after
    assert not any(SUBJECTS["parking"][1] in texts for texts in after.values())
    assert "asked" not in (host.themes(debate).note or "")
    refiled = host.observe(debate=debate).refiled
    assert refiled.numerator == 2 and refiled.denominator > 15


@pytest.mark.parametrize("remove", ["conceal", "erase"])
def test_a_name_is_redone_when_its_texts_are_withheld(town, host, remove):
    debate, claims = town
    (name,) = (name for name in texts_by_theme(host, debate) if "fish" in name)
    for text in (text for text in SUBJECTS["river"] if "fish" in text.lower()):
        getattr(host, remove)(claims[text], "Abuse")
    assert "fish" in name and "fish" not in str(sizes(host, debate))
    compare_all(host)
    assert "fish" not in str(sizes(host, debate)) and "river" in str(sizes(host, debate))


def test_without_the_libraries_it_says_so(arena, host, monkeypatch):
    monkeypatch.setattr(grouping, "is_installed", lambda: False)
    fill(arena, debate := host.ask(QUESTION))
    assert compare_all(host) == []
    listed = host.themes(debate)
    assert listed.themes == [] and "not installed" in listed.note


def test_themes_and_notes_travel_in_the_archive_and_the_table(town, host, tmp_path):
    debate, claims = town
    host.set_theme(claims[SUBJECTS["river"][0]], host.add_theme(debate, "=Smells"))
    host.write_note(debate, "outcome", "We will dredge.", quotes=[claims[SUBJECTS["river"][1]]])
    compare_all(host)
    (tmp_path / "a.json").write_text(archive := host.export_debate(debate, "archive"), "utf-8")
    copy = host.import_debate(tmp_path / "a.json").id
    assert texts_by_theme(host, copy) == texts_by_theme(host, debate)
    assert [each.claim.text for each in host.notes(copy).written[0].quotes] == [SUBJECTS["river"][1]]
    assert json.loads(host.export_debate(copy, "archive"))["debates"] == json.loads(archive)["debates"]
    rows = csv.DictReader(io.StringIO(host.export_debate(debate, "csv")))
    assert {row["text"]: row["theme"] for row in rows}[SUBJECTS["river"][0]] == "'=Smells"


def test_a_tables_theme_column_is_imported(host, tmp_path):
    file = tmp_path / "survey.csv"
    file.write_text(
        "Topic,Comment\nCost,Fares rose\n cost ,Taxis are dear\n,It is late\n安全,站台太暗\n", "utf-8"
    )
    assert sizes(host, host.import_debate(file).id) == {"Cost": 2, "安全": 1, None: 1}
    file.write_text("Topic,Comment\n" + "".join(f"Topic {n},Remark {n}\n" for n in range(101)), "utf-8")
    imported = host.import_debate(file)
    assert sizes(host, imported.id) == {None: 101} and "up to 100" in imported.skipped[0]


def test_a_post_goes_to_the_theme_that_its_author_chose_if_that_still_stands(host, ann, debate):
    cost, gone = host.add_theme(debate, "Cost"), host.add_theme(debate, "Gone")
    first = ann.rephrase(ann.submit(debate, "Dear", theme=cost).id, "Fares rose. Passes are dear.")
    second = ann.submit(debate, "Stops are dark", theme=gone)
    host.dismiss_theme(gone)
    assert [accept(ann, draft).theme for draft in (first, second)] == [cost, None]
    assert sizes(ann, debate) == {"Cost": 2, None: 1}


def test_a_theme_that_has_lost_its_name_takes_no_more(host, ann, town):
    debate, _claims = town
    parking = theme_with(host, debate, "parking")
    for claim in host.outline(debate, theme=parking).claims[2:]:
        host.conceal(claim.id, "Abuse")
    new = say(ann, debate, host.outline(debate, theme=parking).claims[0].text + " too")
    compare_all(host)
    assert new not in [claim.id for claim in host.outline(debate, theme=parking).claims]
