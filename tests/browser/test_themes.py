"""Themes, notes and the brief, as a host and a newcomer meet them."""

from playwright.sync_api import expect

from tests.features.findings.working import compare_all
from tests.features.themes.texts import QUESTION, SUBJECTS, fill


def test_a_subject_is_two_taps_away_and_a_host_hands_over_a_brief(visitor, pia, arena):
    host = arena.participant(pia.name)
    fill(arena, debate := host.ask(QUESTION))
    compare_all(host)

    newcomer = visitor("Quinn")
    newcomer.go(f"/d/{debate}")
    newcomer.page.locator(".themes summary").click()
    newcomer.open(newcomer.page.locator(".themes a", has_text="parking"))
    shown = newcomer.page.locator(".post .words").all_inner_texts()
    assert sorted(shown) == sorted(SUBJECTS["parking"])

    pia.go(f"/d/{debate}/themes")
    theme = pia.page.locator("[data-theme]", has=pia.page.get_by_role("link", name="parking"))
    theme.get_by_text("Rename").click()
    pia.field("New name").fill("Cars in town")
    pia.press("Save")
    pia.go(f"/d/{debate}?theme={next(t.id for t in host.themes(debate).themes if 'river' in t.name)}")
    pia.piece(SUBJECTS["river"][0]).click()
    pia.unfold("Move to a theme")
    pia.press("Cars in town")
    newcomer.page.reload()
    expect(newcomer.page.locator(".chosen-theme h2")).to_have_text("Cars in town")
    newcomer.sees(SUBJECTS["river"][0])
    pia.page.goto(newcomer.page.url)
    pia.say("Oaks give shade")
    pia.sees("In the theme Cars in town")
    pia.publish()
    expect(pia.page.locator(".chosen-theme h2")).to_have_text("Cars in town")

    pia.go(f"/d/{debate}/notes")
    pia.field("Outcome").check()
    pia.field("Your note").fill("We will build the garage.")
    pia.press("Publish the note")
    newcomer.go(f"/d/{debate}/brief")
    for text in ("We will build the garage.", "Cars in town", "Posts quoted: 6 of 10."):
        expect(newcomer.main).to_contain_text(text)


def test_an_author_answers_a_point_in_similar_words_instead(pia, arena, host):
    fill(arena, debate := host.ask(QUESTION))
    pia.go(f"/d/{debate}")
    pia.say("Our school needs no more teachers")
    similar = pia.page.locator("#similar .post", has_text="needs more teachers")
    pia.open(similar.get_by_role("button", name="I disagree"))
    pia.publish()
    (dispute,) = host.disputes(debate).disputes
    assert "The school needs more teachers" in str(dispute)
