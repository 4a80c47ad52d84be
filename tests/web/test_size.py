"""The main pages ask the store as many questions in a debate of 10,000 claims as in one of 100."""

from arena.scaffold import caching as remembering
from tests.databases import CONNECTIONS
from tests.helpers import accept, publish, say

PAGES = (
    "/ /inbox /d/{debate} /d/{debate}/map /d/{debate}/disputes /d/{debate}/overview /d/{debate}/polls"
    " /d/{debate}/host /c/{claim} /p/{poll}"
).split()
# These draw claims of unlike kinds, and nothing is asked about a kind that a reader did not draw.
BY_LOT = (
    "/d/{debate}/claims?only=new /d/{debate}/claims?only=unanswered&only=no-evidence"
    " /d/{debate}/claims?q=point /d/{debate}/unseen"
).split()


def grow(arena, debate, claims):
    """Every branch has the same shape, so that any page of them needs the same kinds of query."""
    for number in range(claims // 10):
        author, critic = (arena.participant(f"Person {(number + offset) % 200}") for offset in (0, 1))
        position = say(author, debate, f"Point {number}", position=True)
        publish(critic, critic.challenge(position, "What is the point"))
        accept(
            critic, critic.submit(debate, " ".join(f"Point {n} holds." for n in range(8)), reply_to=position)
        )


def queries_for(browser, path, connection, monkeypatch):
    queries, run = [], connection.run
    with monkeypatch.context() as patch:
        patch.setattr(connection, "run", lambda *args: queries.append(args[1]) or run(*args))
        assert browser.get(path).status_code in (200, 303)
    return len(queries)


def test_query_counts_do_not_grow(web, dialect, monkeypatch):
    connection = CONNECTIONS[dialect]
    # Short lists are remembered and long ones are not, which would hide some of the small debate's queries.
    monkeypatch.setattr(remembering, "_MOST_KEYS", 0)
    browser, host = web.browser("Hana"), web.arena.participant("Hana")
    debate = host.ask("Buses?", visibility="listed")
    things = {"debate": debate, "poll": host.open_poll(debate, "Which?", ["This", "That"])}
    grow(web.arena, debate, 100)
    things["claim"] = host.outline(debate).claims[0].id

    def counts():
        return {
            path: queries_for(browser, path.format_map(things), connection, monkeypatch) for path in PAGES
        }

    def most(path, readers):
        address = path.format_map(things)
        return max(queries_for(web.browser(), address, connection, monkeypatch) for _ in range(readers))

    counts()
    small, most_when_small = counts(), {path: most(path, 60) for path in BY_LOT}
    grow(web.arena, debate, 9_900)
    assert host.disputes(debate).claims_examined == 10_000
    large = counts()
    assert [path for path in BY_LOT if not 0 < most(path, 1) <= most_when_small[path]] == []
    # The map asks once for each level that fits on it, and fewer fit when levels are wide.
    assert large.pop("/d/{debate}/map") <= small.pop("/d/{debate}/map")
    assert large == small
    assert all(small.values())
