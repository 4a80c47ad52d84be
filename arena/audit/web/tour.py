"""Every page, fragment and view in each language, recorded for W4, W5 and W8 to read."""

from html import escape
from typing import Any

from arena.audit.findings import CannotTell
from arena.audit.probes.tour import with_imported_polls
from arena.audit.recorded.exports import exported
from arena.audit.web.client import Client, Received, api, events_until
from arena.audit.web.mailbox import Mail
from arena.audit.web.scene import Scene, latest_cursor, wording
from arena.messages import N_


def tour(scene: Scene) -> dict[str, Any]:
    heard: list[Received] = []
    host, nameless = scene.person("Tara"), Client(scene.server)
    people = [host, nameless, *map(scene.person, ("Ines", "Jun", "Kofi"))]
    for person in people:
        person.heard = heard
    for address in (
        "/sign-in",
        "/sign-up",
        "/join",
        "/reset",
        "/healthz",
        "/readyz",
        scene.server.operator_link,
    ):
        nameless.read(address)
    host.fill(scene.server.operator_link, "become_operator")
    for person in people[2:4]:
        heard += _as_pages("verification", scene.give_address(person))
    for language in ("en", "zh"):
        scene.stage.language = language
        for person in people:
            person.language = language
        heard += _discuss(scene, host, nameless)
        for digest in scene.digests(*people[2:4]):
            heard += _as_pages("digest", digest)
    scene.stage.language = "en"
    for person in people:
        person.heard, person.language = None, "en"
    return {
        "replies": [(each.address, each.status, each.media_type, each.body) for each in heard],
        "typed": scene.stage.typed,
    }


def _as_pages(name: str, mail: Mail) -> list[Received]:
    """Its HTML, and its subject and each line of its text as a page of their own."""
    lines = (escape(line.strip("*=> ")) for line in (mail.subject, *mail.text.split("\n")))
    as_text = "".join(f"<p>{line}</p>" for line in lines)
    return [Received(name, 200, "text/html", body) for body in (mail.html, as_text)]


def _discuss(scene: Scene, host: Client, nameless: Client) -> list[Received]:
    """Returns the debate's events. Each person notes their other replies themselves."""
    ines, jun, kofi = map(scene.person, ("Ines", "Jun", "Kofi"))
    ines.do("allow_samples")
    sample = scene.sample(host)
    debate, (claim, rival) = sample.debate, sample.positions
    host.do("brief", debate=debate, briefing=scene.prose())
    host.do("reword_question", debate=debate, question=scene.prose("ask"))
    evidence = scene.say(
        jun, "add_evidence", target=claim, role="supports", descriptions={"source": scene.prose()}
    )
    kofi.do("examine", claim=evidence, status="verified", note=scene.prose())
    stated = scene.make(kofi, "link", source=rival, kind="contradicts", target=claim, reason=scene.prose())
    child = scene.make(kofi, "open_subtopic", dispute=rival, reasons_shown=True)
    base = wording(ines, claim)
    branches = [
        scene.make(ines, "revise", claim=claim, text=scene.prose(), base=base) for _branch in range(2)
    ]
    jun.do("propose", claim=claim, text=scene.prose(), base=base)
    reply = scene.say(kofi, "submit", debate=debate, reply_to=rival)
    abuse = scene.say(jun, "submit", debate=debate)
    kofi.do("report", target=rival, reason=scene.prose())
    host.do("conceal", target=abuse, reason=scene.prose())
    scene.say(kofi, "submit", host.view("history", claim=rival)["revisions"][0]["text"], debate=debate)
    scene.stage.compare_all()
    (likeness,) = host.view("findings", debate=debate, kind="same")["findings"]
    host.do("fold", finding=likeness["id"])
    themes = [scene.make(host, "add_theme", debate=debate, name=scene.prose()) for _theme in range(2)]
    jun.do("set_theme", claim=rival, theme=themes[0])
    note = scene.make(host, "write_note", debate=debate, kind="start", text=scene.prose(), quotes=[rival])
    echo = ines.do("submit", debate=debate, text=host.view("history", claim=rival)["revisions"][0]["text"])[
        "id"
    ]
    person = ines.view("account")["id"]
    host.do("send_feedback", circle=debate, person=person, text=scene.prose(), claim=claim)
    imported = _imported(scene, host)
    (slip,) = host.do("invite", debate=debate, names=[scene.stage.types("Uma")])["ids"]
    host.fill(f"/d/{debate}/host", "roster", {"text": "\n".join([scene.stage.types("Vera")] * 2)})
    group = scene.make(host, "make_group", name=scene.prose())
    host.do("copy_debate", debate=debate, group=group)
    host.do("make_join_code", debate=debate)
    code = host.view("invitations", debate=debate)["join_code"]["code"]
    closed, options = scene.poll(host, debate)
    for option, voters in zip(options, (range(6), range(6, 10)), strict=True):
        scene.cast(closed, option, voters)
    host.do("close_poll", poll=closed)
    named, again = _named_polls(scene, host, ines, debate)
    for answer, voters in (("agree", range(5)), ("disagree", range(5, 10))):
        scene.react(rival, answer, voters)
    host.do("react", claim=rival, answer="pass")
    drafts = [
        ines.do("submit", debate=debate, text=scene.prose(form))["id"]
        for form in ("one", "cause", "contrast")
    ]
    secret = host.do("make_reset_link", name=jun.name)["secret"]

    readings = {
        host: [
            *sample.addresses(),
            *("/new", "/operator", "/samples.jsonl", f"/d/{child}", f"/p/{closed}", f"/c/{abuse}"),
            *(f"/operator/texts/{debate}", api("policy"), api("operators"), api("outbox")),
            *(api("chart", poll=closed), api("author_samples"), api("split", text=scene.prose("cause"))),
            *(f"/p/{named}", f"/p/{again}", api("named_ballots", poll=named), api("results", poll=again)),
            *(f"/d/{debate}/claims?only=divided", api("reactions", claim=rival)),
            *(f"/d/{debate}{tab}?theme={themes[0]}" for tab in ("", "/disputes", "/map", "/unseen")),
            *(f"/d/{debate}/themes?split={themes[0]}", f"/d/{debate}/notes?quote={claim}", f"/c/{note}"),
            *(f"/slip/{slip}", api("groups"), api("group", group=group)),
            *(f"/g/{group}{tab}" for tab in ("", "/new", "/invitations")),
            *("/import", "/import/progress", f"/d/{debate}/findings?kind=same", f"/c/{rival}"),
            *(f"/d/{imported}{tab}" for tab in ("", "/disputes", "/overview", "/map")),
            *_with_imported_votes(scene, host),
            *(f"/people/{debate}/{person}", f"/people/{debate}/posts.csv", "/account/written"),
            api("export_posts", circle=debate),
            api("diff", claim=claim, first=branches[0], second=branches[1]),
        ],
        ines: [
            *(f"/draft/{draft}" for draft in drafts),
            *(f"/c/{claim}", f"/c/{claim}/wordings", f"/c/{evidence}", f"/r/{sample.relation}", "/inbox"),
            *(f"/draft/{echo}", api("similar", draft=echo)),
            *("/account/written", api("inbox", seen="true", news="true")),
            *(api("draft", draft=drafts[1]), *map(api, ("drafts", "inbox", "my_data"))),
            *("/account", api("mail")),
        ],
        kofi: [f"/c/{reply}", f"/r/{stated}", f"/d/{debate}/unseen"],
        nameless: [
            *(f"/d/{debate}", f"/p/{sample.poll}", f"/join?code={code}", f"/reset/{secret}"),
            api("welcome", code=code),
        ],
    }
    for reader, addresses in readings.items():
        for address in addresses:
            reader.read(address)
    _round(host, ines, debate, drafts[0])
    _download(scene, host, debate)
    live = f"/d/{debate}/live?after={sample.cursor}"
    with host.listening(live) as stream:
        events = events_until(stream, latest_cursor(host, debate))
    return [Received(live, 200, "application/jsonl", "\n".join(events))]


def _named_polls(scene: Scene, host: Client, voter: Client, debate: str) -> tuple[str, str]:
    """One that has closed, and the same asked again."""
    asked = {"question": scene.prose("ask"), "options": [scene.prose(), scene.prose()]}
    poll = scene.make(host, "open_poll", debate=debate, named=True, **asked)
    voter.do("vote", poll=poll, option=host.view("poll", poll=poll)["options"][0]["id"], reason=scene.prose())
    host.do("close_poll", poll=poll)
    again = scene.make(host, "ask_again", poll=poll)
    host.do("set_poll_deadline", poll=again, at="2999-01-01T00:00Z")
    host.do(
        "vote", poll=again, option=host.view("poll", poll=again)["options"][0]["id"], reason=scene.prose()
    )
    return poll, again


def _round(host: Client, author: Client, debate: str, draft: str) -> None:
    host.do("open_round", debate=debate, at="2999-01-01T00:00Z")
    author.read(f"/draft/{draft}")
    author.do("confirm_all", draft=draft, way="whole", version=author.view("draft", draft=draft)["version"])
    for address in (f"/draft/{draft}", f"/d/{debate}", api("sealed_posts", debate=debate)):
        author.read(address)
    host.read(f"/d/{debate}/host")
    host.do("reveal_round", debate=debate)


def _imported(scene: Scene, host: Client) -> str:
    name, kialo = scene.stage.types("Kialo.txt"), f"Discussion Title: {scene.prose('ask')}\n\n"
    kialo += f"1. {scene.prose()}\n1.1. Pro: {scene.prose()}\n1.2. Con: {scene.prose()}\n"
    return str(host.upload(api("import_debate", name=name), kialo).json["id"])


def _with_imported_votes(scene: Scene, host: Client) -> list[str]:
    """The addresses of a Polis conversation, of one of its statements and of that statement's poll."""
    debate = with_imported_polls(scene.stage, host.name)
    claim = host.view("outline", debate=debate)["claims"][0]["id"]
    poll = host.view("claim", claim=claim)["provenance"]["poll"]
    views = (api("reactions", claim=claim), api("results", poll=poll), api("chart", poll=poll))
    return [f"/d/{debate}/overview", f"/d/{debate}/polls", f"/c/{claim}", f"/p/{poll}", *views]


def _download(scene: Scene, host: Client, debate: str) -> None:
    """The command line's files are examined by the N checks, so these must be the same."""
    heard, host.heard = host.heard, None
    for format_, file in exported(scene.stage, host.name, debate).items():
        page, by_api = (
            f"/d/{debate}/export?format={format_}",
            api("export_debate", debate=debate, format=format_),
        )
        if any(host.read(address).body != file for address in (page, by_api)):
            raise CannotTell(N_("a download differs from the command line's export"), format_)
    host.heard = heard
