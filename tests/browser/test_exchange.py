from openpyxl import Workbook
from playwright.sync_api import expect

from tests.exchange.polis_folder import KEPT, write_polis


def test_a_file_is_checked_imported_read_and_taken_away(pia, browser, tmp_path):
    pia.go("/")
    pia.follow("Import a debate")
    pia.page.locator("[type=file]").set_input_files(list(write_polis(tmp_path / "polis").iterdir()))
    pia.field("The question (optional)").fill("Night buses?")
    pia.button("Check it first").click()
    pia.sees("A dry run: nothing was written. This is what would be imported.")
    pia.sees("8 agree, 5 disagree, 1 pass")
    pia.button("Import it").click()
    pia.follow("Go to the debate")
    debate = pia.here
    pia.read(KEPT)
    pia.sees("Imported from Polis")
    assert sorted(pia.page.locator("[data-ballots]").all_inner_texts()) == ["1", "3", "8"]
    pia.follow("Votes over time")
    assert pia.page.locator(".bars .words").all_inner_texts()[1] == "Pass"
    expect(pia.page.locator("svg path.line")).to_have_count(3)

    pia.go(f"/d/{debate}")
    pia.follow("Export")
    with pia.page.expect_download() as download:
        pia.link("Full report").click()
    download.value.save_as(tmp_path / "report.html")
    with browser.new_context(viewport={"width": 360, "height": 740}) as offline:
        page, requests = offline.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "report.html").as_uri())
        expect(page.get_by_role("heading", level=1)).to_have_text("Night buses?")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert len(requests) == 1


def test_a_host_picks_the_columns_from_a_preview_and_chooses_the_file_once(pia, tmp_path):
    (tmp_path / "survey.csv").write_text(
        "alias,praise,dislikes\nFox,The buses are warm.,The buses are late.\n"
    )
    pia.may_be_refused(422)
    pia.go("/import")
    pia.page.locator("[type=file]").set_input_files(tmp_path / "survey.csv")
    expect(pia.page.get_by_role("cell")).to_have_text(["Fox", "The buses are warm.", "The buses are late."])
    assert pia.page.evaluate("document.documentElement.scrollWidth") == 360
    pia.button("Import it").click()
    expect(pia.page.get_by_role("alert")).to_contain_text("Choose the column below.")
    pia.page.locator("[name=column]").select_option(label="dislikes")
    pia.page.locator("[name=author_column]").select_option(label="alias")
    expect(pia.page.locator("td.chosen")).to_have_text(["Fox", "The buses are late."])
    pia.button("Check it first").click()
    pia.sees("A dry run: nothing was written. This is what would be imported.")
    pia.button("Import it").click()
    pia.follow("Go to the debate")
    pia.sees("The buses are late.")
    pia.sees("Fox")


def test_a_choice_of_columns_does_not_outlast_its_sheet(pia, tmp_path):
    book = Workbook()
    for title, rows in {
        "Spring": [["name", "comment"], ["Ada", "The buses are warm."]],
        "Autumn": [["comment", "name"], ["The buses are late.", "Bo"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    pia.go("/import")
    pia.page.locator("[type=file]").set_input_files(tmp_path / "a.xlsx")
    pia.page.locator("[name=column]").select_option(label="comment")
    pia.page.locator("#sheets").select_option("Autumn")
    expect(pia.page.get_by_role("cell")).to_have_text(["The buses are late.", "Bo"])
    pia.button("Import it").click()
    pia.follow("Go to the debate")
    pia.sees("The buses are late.")


def test_the_form_works_without_scripts(visitor, tmp_path):
    pia = visitor(java_script_enabled=False).signed_up()
    (tmp_path / "chat.txt").write_text("Buses are warm.\n\nBuses are late.\n")
    pia.go("/import")
    pia.page.locator("[type=file]").set_input_files(tmp_path / "chat.txt")
    pia.press("Import it")
    pia.sees("2 points")
