import re
import shutil
import tempfile
import zipfile

import pytest

from arena.exchange.exporting import FILE_TYPES
from arena.web.operations import files
from arena.web.security.throttling import Throttle
from tests.exchange.polis_folder import KEPT, VOTES, write_polis
from tests.exchange.random_debate import RandomDebate
from tests.web.clients import problem, succeeded

TABLE = (
    "name,comment\nAnn,Buses <b>help</b> the night shift a lot.\nBob,They cost too much to run at night.\n"
)


@pytest.fixture
def pia(web):
    return web.browser("Pia")


def upload(browser, *sent, headers=None, **fields):
    given = [("file", each) for each in sent or [("survey.csv", TABLE)]]
    return browser.http.post("/import", data={"csrf": browser.csrf, **fields}, files=given, headers=headers)


def send(client, content=TABLE, **query):
    headers = {"Authorization": f"Bearer {client.token}"} if client.token else {}
    return client.http.post("/api/v1/import_debate", content=content, params=query, headers=headers)


def made(response):
    assert response.status_code == 200, problem(response)
    return re.search(r'href="/d/(\w+)"', response.text)[1]


def test_an_upload_is_private_to_its_host_and_so_are_its_exports(web, pia):
    debate, stranger = made(upload(pia, question="Night buses?")), web.browser("Sam")
    assert "Buses &lt;b&gt;help" in pia.get(f"/d/{debate}").text
    assert pia.get(f"/d/{debate}/host").status_code == 200
    assert stranger.get(f"/d/{debate}/export").status_code == 404
    for format_ in FILE_TYPES:
        got = pia.get(f"/d/{debate}/export", params={"format": format_})
        assert got.content == web.arena.participant("Op").export_debate(debate, format_).encode()
        assert got.headers["content-disposition"].startswith("attachment")
        assert stranger.get(f"/d/{debate}/export", params={"format": format_}).status_code == 404
        assert web.client().get("export_debate", debate=debate, format=format_).status_code == 404
    assert pia.get(f"/d/{debate}/export", params={"format": "pdf"}).status_code == 422


def test_a_repeat_is_told_only_to_whoever_imported_it(web, pia):
    debate = made(upload(pia))
    again = upload(pia)
    assert (made(again), "already imported" in again.text) == (debate, True)
    theirs = upload(web.browser("Sam"))
    assert (debate in theirs.text, "already imported" in theirs.text) == (False, False)


def test_a_dry_run_makes_no_debate(web, pia):
    assert "2 points" in upload(pia, dry_run="true").text
    assert web.arena.participant("Op").debates().debates == []


def test_a_preview_shows_the_first_rows_as_text_and_none_that_is_hidden(pia):
    rows = "".join(f"<i>{n},Reason number {n},Worry number {n},{int(n == 1)}\n" for n in range(9))
    sent = ("a.csv", f"name,praise,dislikes,private\n{rows}")
    asking, checked = upload(pia, sent), upload(pia, sent, column="#3", dry_run="true")
    assert (asking.status_code, checked.status_code, "--" in problem(asking)) == (422, 200, False)
    for page in (asking.text, checked.text):
        assert re.findall(r">Worry number (\d)<", page) == list("02345")
        assert "&lt;i&gt;0" in page and "Suggested: name" in page
    assert ("selected" in asking.text, re.findall(r'"(#\d)" selected', checked.text)) == (False, ["#3"])
    assert "Worry" not in upload(pia, sent, column="#3").text


def test_several_files_make_a_polis_folder_whose_votes_are_reactions(web, pia, tmp_path):
    folder = write_polis(tmp_path / "polis")
    debate = made(upload(pia, *((path.name, path.read_bytes()) for path in folder.iterdir())))
    (claim,) = web.arena.participant("Op").search(debate, KEPT).claims
    page = pia.get(f"/c/{claim.id}").text
    assert sorted(re.findall(r"data-ballots>(\d+)", page)) == ["1", "3", "8"]
    assert "/p/" not in pia.get(f"/d/{debate}/polls").text
    assert "1 post is left out" in pia.get(f"/d/{debate}").text


def test_the_files_of_a_polis_folder_may_have_any_names(pia, tmp_path):
    folder = write_polis(tmp_path / "polis")
    sent = ((f"导出 {path.name}", path.read_bytes()) for path in folder.iterdir())
    assert "8 agree, 5 disagree, 1 pass" in upload(pia, *sent).text


def test_a_zip_does_not_bring_more_text_than_an_upload_could(pia, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_UPLOAD_BYTES", 1_000_000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("notes.txt", "Buses are late." + "\n" * 1_000_000)
    assert "more than 1 MB" in problem(upload(pia, ("a.zip", (tmp_path / "a.zip").read_bytes())))


@pytest.mark.parametrize("start", ["comment\n", ""])
def test_reading_an_upload_stops_at_the_webs_own_limit(pia, monkeypatch, start):
    monkeypatch.setattr(files, "MOST_THINGS", 20)
    too_long_if_reached = "x" * 20_001
    assert "up to 20 claims" in problem(upload(pia, ("a", start + "Yes\n" * 21 + too_long_if_reached)))


def test_a_request_never_names_a_path_and_leaves_no_file(web, pia, tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    (tmp_path / "secret.txt").write_text("The server's own secret.")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "work"))
    upload(pia, ("../../escaped.csv", TABLE), (str(tmp_path / "absolute.csv"), TABLE))
    debate = made(upload(pia, (str(tmp_path / "secret.txt"), TABLE)))
    assert "own secret" not in pia.get(f"/d/{debate}").text
    assert "no field" in problem(send(web.client("Cy"), path=str(tmp_path / "secret.txt")))
    assert not list(tmp_path.glob("*.csv")) + list((tmp_path / "work").iterdir())
    assert str(tmp_path) not in upload(pia, ("a.csv", b"\0\1\2"), ("b.csv", b"")).text


def test_refusals_name_their_cause_and_import_nothing(web, pia, monkeypatch):
    cy, form = web.client("Cy"), {"content-type": "multipart/form-data; boundary=x"}
    refusals = [
        (upload(web.browser()), 401, "Sign in"),
        (send(web.client()), 401, "Sign in"),
        (upload(pia, csrf="wrong"), 403, "not from a page"),
        (upload(pia, headers={"sec-fetch-site": "cross-site"}), 403, "not from a page"),
        (upload(pia, ("", b"")), 422, "Choose a file"),
        (upload(pia, header_line="first"), 422, "header_line"),
        (upload(pia, column="nowhere"), 422, "survey.csv"),
        (upload(pia, *[("a.csv", TABLE)] * 13), 422, "up to 12 files"),
        (pia.http.post("/import", data={"csrf": pia.csrf}), 422, "could not be read"),
        (pia.http.post("/import", content=b"junk", headers=form), 422, "could not be read"),
        (send(cy, visibility="public"), 422, "not one of"),
    ]
    monkeypatch.setattr(files, "MOST_CHARACTERS", 50)
    refusals.append((send(cy), 422, "command line"))
    monkeypatch.setattr(files, "MOST_UPLOAD_BYTES", 50)
    refusals += [(upload(pia), 413, "50 bytes"), (send(cy, iter([b"x" * 40] * 2)), 413, "50 bytes")]
    web.site.throttles.imports_by_person = Throttle(0, 60)
    refusals.append((upload(pia), 429, "too often"))
    for response, status, cause in refusals:
        assert (response.status_code, cause in problem(response)) == (status, True), problem(response)
    assert web.arena.participant("Op").debates().debates == []


def test_progress_is_shown_to_the_importer_alone(web, pia, monkeypatch):
    seen, tell, sam = [], files._Progress.__call__, web.browser("Sam")

    def watched(upload_, stage, done, total):
        tell(upload_, stage, done, total)
        if stage == "storing":
            seen.append([each.get("/import/progress").json() for each in (pia, sam)])

    monkeypatch.setattr(files._Progress, "__call__", watched)
    monkeypatch.setattr(files, "_PROGRESS_SECONDS", -1)
    made(upload(pia))
    assert seen[-1] == [{"stage": "Storing the debate", "done": 2, "total": 2}, None]
    assert pia.get("/import/progress").json() is None


def test_the_api_takes_a_file_and_gives_one(web, tmp_path):
    zipped = shutil.make_archive(str(tmp_path / "polis"), "zip", write_polis(tmp_path / "polis"))
    with open(zipped, "rb") as file:
        outcome = succeeded(send(web.client("Cy"), file.read(), name="polis.zip", visibility="link"))
    assert (outcome["claims"], outcome["votes"]) == (3, VOTES)
    assert web.client().read("export_debate", debate=outcome["id"], format="archive")["version"] == 1


def test_every_page_shows_what_was_imported(web, pia, tmp_path):
    world, reader = RandomDebate(web.arena, 3, steps=30), web.arena.participant("Op")
    polis = [(path.name, path.read_bytes()) for path in write_polis(tmp_path / "polis").iterdir()]
    archive = ("a.json", world.host.export_debate(world.debate, "archive"))
    for debate in (made(upload(pia, archive)), made(upload(pia, *polis))):
        whole = reader.whole_debate(debate)
        marked = [f"/c/{card.id}" for card in whole.claims] + [f"/r/{link.id}" for link in whole.relations]
        marked += [f"/p/{each.poll.id}" for each in whole.quantities.public_preference.polls]
        marked += [f"/d/{debate}{tab}" for tab in ("", "/overview")]
        for path in marked:
            assert re.search("Imported from|>from |were imported", pia.get(path).text), path
        others = [
            f"/d/{debate}/{tab}"
            for tab in ("disputes", "polls", "unseen", "map", "host", "log", "wordings", "export")
        ]
        others += [f"/c/{card.id}/wordings" for card in whole.claims] + ["/", "/inbox", "/account/data"]
        assert [path for path in others if pia.get(path).status_code != 200] == []
