"""Generated debates on a running server, and every address at which one can be read."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import arena
from arena.audit.probes.stage import Stage
from arena.audit.scenes.writing import HOST, Script
from arena.audit.web.client import FRAGMENT, Client, api
from arena.audit.web.mailbox import Mail
from arena.audit.web.server import Server

HOUR = 3_600
_DAY = 24 * HOUR


class Sample(NamedTuple):
    """A debate with one of everything. `cursor` is where its feed stood before anyone had spoken."""

    debate: str
    cursor: str
    positions: list[str]
    relation: str
    poll: str
    options: list[str]

    def of_the_poll(self) -> list[str]:
        return [
            f"/p/{self.poll}",
            f"/d/{self.debate}/projector?show=poll",
            f"/d/{self.debate}/overview",
            *(api(view, poll=self.poll) for view in ("results", "chart")),
            *(api(view, poll=self.poll, in_steps="false") for view in ("results", "chart")),
            *(api(view, debate=self.debate) for view in ("whole_debate", "quantities")),
        ]

    def mark_as_read(self, reader: Client) -> None:
        """Opening a claim changes what is new to its reader, so it is done before any comparison."""
        for position in self.positions:
            reader.read(f"/c/{position}")
        reader.get("/inbox")

    def addresses(self) -> list[str]:
        """What any reader can ask for. Some of it is refused to some."""
        debate, claim, since = self.debate, self.positions[0], self.cursor
        tabs = "claims claims?q=ward map disputes polls log wordings host invitations projector".split()
        tabs += (
            "themes",
            "brief",
            "notes",
            "findings",
            "export",
            "unseen",
            f"map?under={claim}",
            "map?q=ward",
        )
        tabs += (f"projector?show={each}" for each in ("post", "dispute"))
        fragments = ("claims", f"claims?under={claim}", "map", f"arrivals?since={since}")
        views = "debate outline disputes notices feed unseen polls debate_map standing".split()
        views += ("invitations", "attendance", "reports", "findings", "themes", "notes")
        return [
            *self.of_the_poll(),
            *("/", "/no-judge", "/inbox", "/account", "/account/data", f"/d/{debate}"),
            *(f"/d/{debate}/{tab}" for tab in tabs),
            *(f"/d/{debate}/{fragment}{FRAGMENT}" for fragment in fragments),
            *(f"/c/{position}" for position in self.positions),
            *(f"/c/{claim}{FRAGMENT}", api("reactions", claim=claim), api("observe", debate=debate)),
            *(f"/c/{claim}/wordings", f"/c/{claim}/link", f"/r/{self.relation}", f"/subtopic/{claim}"),
            *(api(view, debate=debate) for view in views),
            *map(api, ("debates", "drafts", "observe", "inbox", "account", "my_data")),
            *(api("claim", claim=claim), api("history", claim=claim), api("poll", poll=self.poll)),
            *(api("relation", relation=self.relation), api("suggest_subtopic", dispute=claim)),
            *(api("search", debate=debate, words="ward"), api("arrivals", debate=debate, since=since)),
        ]


class Scene:
    """`authors` gives the author of each id, and `things` the id of each text."""

    def __init__(self, server: Server, stage: Stage) -> None:
        self.server, self.stage, self.prose = server, stage, stage.prose
        self.authors = stage.authors
        self.things: dict[str, str] = {}
        self._people: dict[str, Client] = {}
        self._today = int(time.time()) // _DAY * _DAY

    def person(self, name: str, *, is_a_program: bool = False) -> Client:
        if name not in self._people:
            self._people[name] = Client(self.server, self.stage.types(name), is_a_program=is_a_program)
        return self._people[name]

    @contextmanager
    def script(self) -> Iterator[Script]:
        """For writing straight into the store that is being served. Its host can use the pages too."""
        self.person(HOST)
        with arena.Arena(self.stage.db) as store:
            yield Script(store)

    def start_a_day(self) -> int:
        """At midnight by the server's clock, so that no hour ends in the middle of a comparison."""
        self._today += _DAY
        self.server.set_clock(self._today)
        return self._today

    def give_address(self, person: Client) -> Mail:
        """Returns the mail by which it was confirmed."""
        person.do("set_mail", address=self.stage.types(address_of(person)))
        asking = self.server.mailbox.take(address_of(person))
        person.fill(asking.path("/mail/confirm/"), "confirm_mail")
        return asking

    def digests(self, *people: Client) -> list[Mail]:
        """Each one's first, since stopping a digest forgets the earlier ones."""
        for person in people:
            person.do("set_digest", frequency="daily")
        self.start_a_day()
        self.start_a_day()
        mails = [self.server.mailbox.take(address_of(person)) for person in people]
        for person, mail in zip(people, mails, strict=True):
            person.read(mail.path("/mail/stop/"))
            person.upload(mail.path("/mail/stop/"), "List-Unsubscribe=One-Click")
        return mails

    def make(self, by: Client, action: str, /, **arguments: Any) -> str:
        id_: str = by.do(action, **arguments)["id"]
        self.authors[id_] = by.name
        self.things |= {arguments[name]: id_ for name in ("text", "note", "question") if name in arguments}
        return id_

    def ask(self, by: Client, question: str = "") -> str:
        return self.make(by, "ask", question=question or self.prose("ask"), visibility="listed")

    def name_sides(self, by: Client, debate: str) -> list[str]:
        names = [self.stage.types(self.prose()[:30].strip()) for _side in range(2)]
        by.do("name_sides", debate=debate, names=names)
        return names

    def publish(self, by: Client, action: str, /, **arguments: Any) -> Any:
        draft = by.do(action, **arguments)
        answers = {proposition["id"]: "accept" for proposition in draft["propositions"]}
        published = by.do("confirm", draft=draft["id"], answers=answers)
        self.authors |= {made["id"]: by.name for made in (*published["claims"], *published["relations"])}
        self.things |= {claim["text"]: claim["id"] for claim in published["claims"]}
        return published

    def say(self, by: Client, action: str, /, text: str = "", **arguments: Any) -> str:
        (claim,) = self.publish(by, action, text=text or self.prose(), **arguments)["claims"]
        return str(claim["id"])

    def opposites(self, debate: str, *people: Client) -> list[str]:
        """Two claims that the secretary then finds to conflict. Its worker runs only when it is asked."""
        said = [
            self.say(by, "submit", text, debate=debate)
            for by, text in zip(people, self.stage.opposites(), strict=True)
        ]
        self.stage.compare_all()
        return said

    def poll(self, by: Client, debate: str, *options: str, question: str = "") -> tuple[str, list[str]]:
        """The poll, and its options' ids in the order in which they were given."""
        given = options or (self.prose(), self.prose())
        poll = self.make(
            by, "open_poll", debate=debate, question=question or self.prose("ask"), options=given
        )
        ids = {each["position"] or each["text"]: each["id"] for each in by.view("poll", poll=poll)["options"]}
        self.authors |= {ids[option]: self.authors.get(option, by.name) for option in given}
        return poll, [ids[option] for option in given]

    def cast(self, poll: str, option: str, voters: range) -> None:
        for number in voters:
            self.person(f"voter{number}", is_a_program=True).do("vote", poll=poll, option=option)

    def react(self, claim: str, answer: str, voters: range) -> None:
        for number in voters:
            self.person(f"voter{number}", is_a_program=True).do("react", claim=claim, answer=answer)

    def sample(self, host: Client) -> Sample:
        debate = self.ask(host)
        cursor = latest_cursor(host, debate)
        ines, jun, kofi = map(self.person, ("Ines", "Jun", "Kofi"))
        caused = self.publish(ines, "submit", debate=debate, text=self.prose("cause"))
        sides = zip((ines, jun), self.name_sides(host, debate), strict=True)
        positions = [self.say(by, "submit", debate=debate, side=side) for by, side in sides]
        for position in positions:
            self.say(kofi, "add_evidence", target=position, role="supports")
            self.say(kofi, "challenge", target=position)
        self.opposites(debate, ines, jun)
        poll, options = self.poll(host, debate, *positions)
        return Sample(debate, cursor, positions, caused["relations"][0]["id"], poll, options)


def address_of(person: Client) -> str:
    return f"{person.name.lower()}@audit.invalid"


def latest_cursor(reader: Client, debate: str) -> str:
    return str(reader.view("feed", debate=debate)["next"])


def wording(reader: Client, claim: str) -> str:
    return str(reader.view("history", claim=claim)["heads"][0])
