"""W2: ballots change only Public Preference. W9: no ballot is inherited."""

import json

from arena.audit.findings import Examination
from arena.audit.probes.ballots import COUNTS, INHERITED, LEAKS, MORE_THAN_NUMBERS
from arena.audit.recorded.exports import without_divided
from arena.audit.web.client import Received, api, route_of
from arena.audit.web.comparing import as_sent, expect_same, outline_of, shown, without_numbers
from arena.audit.web.scene import Scene, latest_cursor

# These say whether a poll is closed, or that it has been.
_TELL_OF_CLOSING = (
    "/d/*/brief",
    "/d/*",
    "/d/*/polls",
    "/d/*/projector",
    api("polls"),
    api("poll"),
    api("feed"),
)


def only_preference(scene: Scene) -> Examination:
    seen, host, reader = Examination(), scene.person("Hana"), scene.person("Lena")
    sample = scene.sample(host)
    first, second = sample.options
    reader.do("vote", poll=sample.poll, option=first)
    elsewhere = [
        address for address in sample.addresses() if sample.poll not in address and "show=poll" not in address
    ]
    sample.mark_as_read(reader)
    without, counts, numbers = shown(reader, elsewhere, _but_preference), [], []
    for option, voters in ((first, range(9)), (second, range(10))):
        scene.cast(sample.poll, option, voters)
        scene.react(sample.positions[0], "agree" if option == first else "disagree", voters)
        expect_same(seen, without, shown(reader, elsewhere, _but_preference), LEAKS, "open")
        counts.append(shown(reader, sample.of_the_poll(), _but_numbers))
        numbers.append(reader.view("results", poll=sample.poll)["options"])
    if numbers[0] == numbers[1]:
        raise LookupError("the ballots changed nothing, not even Public Preference")
    expect_same(seen, counts[0], counts[1], MORE_THAN_NUMBERS, "open")

    cursor = latest_cursor(host, sample.debate)
    host.do("close_poll", poll=sample.poll)
    moved_on = latest_cursor(host, sample.debate)
    unmoved = [address for address in elsewhere if route_of(address) not in _TELL_OF_CLOSING]
    closed = shown(reader, unmoved, lambda received: _but_preference(received).replace(moved_on, cursor))
    expect_same(seen, without, closed, LEAKS, "closed")
    return seen


def nothing_inherited(scene: Scene) -> Examination:
    seen, host, voter = Examination(), scene.person("Hana"), scene.person("Mona")
    sample = scene.sample(host)

    def on_page(address: str) -> list[str]:
        return [cell.text.strip() for cell in voter.read(address).page.having("data-ballots")]

    def starts_empty(where: str, poll: str) -> None:
        """Five fresh ballots must be the only ones, and until then nobody may see a count."""
        earlier = on_page(f"/p/{poll}")
        results = voter.view("results", poll=poll)
        kept = [each for wording in results["earlier_wordings"] for each in wording.get("options", ())]
        seen.expect(COUNTS, "options" not in results and len(earlier) == len(kept), INHERITED, where)
        option = voter.view("poll", poll=poll)["options"][0]["id"]
        voter.fill(f"/p/{poll}", "vote", {"option": option})
        scene.cast(poll, option, range(4))
        results, chart = voter.view("results", poll=poll), voter.view("chart", poll=poll)
        for counts in (results["options"], chart["legend"]):
            cast = {each["id"]: each["ballots"] for each in counts if each["ballots"]}
            seen.expect(COUNTS, (cast, results["voters"]) == ({option: 5}, 5), INHERITED, f"{where}: {cast}")
        now = [cell for cell in on_page(f"/p/{poll}") if cell != "0"]
        if not now:
            raise LookupError("the poll's page shows no count")
        expected = ["5", *(cell for cell in earlier if cell != "0")]
        seen.expect(COUNTS, now == expected, INHERITED, f"{where}: /p/* {now}")

    starts_empty("open_poll", sample.poll)
    child = host.fill(f"/subtopic/{sample.positions[0]}", "open_subtopic").subject
    has_no_count = "cannot_compute" in voter.view("quantities", debate=child)["public_preference"]
    seen.expect(COUNTS, has_no_count and not on_page(f"/d/{child}/overview"), INHERITED, "open_subtopic")
    starts_empty("open_subtopic", scene.poll(host, child)[0])
    for address, action in (
        (f"/p/{sample.poll}", "reword_poll"),
        (f"/d/{sample.debate}/host", "reword_question"),
    ):
        host.fill(address, action, {"question": scene.prose("ask")})
        starts_empty(action, sample.poll)
    return seen


def _but_preference(received: Received) -> str:
    if received.is_json:
        return json.dumps({**received.json, "public_preference": None})
    if route_of(received.address) == "/d/*/overview":
        return json.dumps(outline_of(received.page, lambda each: each["id"] == "public-preference"))
    return without_divided(as_sent(received))


def _but_numbers(received: Received) -> str:
    """A chart gains points as ballots come, and is nothing but numbers."""
    if received.is_json:
        return without_numbers({**received.json, "points": None})
    return without_numbers(outline_of(received.page, lambda each: each.tag == "svg"))
