"""The main pages ask the store as many questions in a debate of 10,000 claims as in one of 100."""

from tests.databases import CONNECTIONS
from tests.helpers import accept, publish, say

PAGES = (
    "/ /inbox /d/{debate} /d/{debate}/claims?only=new /d/{debate}/claims?only=unanswered&only=no-evidence"
    " /d/{debate}/claims?q=point /d/{debate}/unseen /d/{debate}/map /d/{debate}/disputes /d/{debate}/overview"
    " /d/{debate}/polls /d/{debate}/host /c/{claim} /p/{poll}"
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
    browser.get(path)
    with monkeypatch.context() as patch:
        patch.setattr(connection, "run", lambda *args: queries.append(args[1]) or run(*args))
        assert browser.get(path).status_code in (200, 303)
    return len(queries)


def test_query_counts_do_not_grow(web, dialect, monkeypatch):
    connection = CONNECTIONS[dialect]
    browser, host = web.browser("Hana"), web.arena.participant("Hana")
    debate = host.ask("Buses?", visibility="listed")
    things = {"debate": debate, "poll": host.open_poll(debate, "Which?", ["This", "That"])}
    grow(web.arena, debate, 100)
    things["claim"] = host.outline(debate).claims[0].id

    def counts():
        return {
            path: queries_for(browser, path.format_map(things), connection, monkeypatch) for path in PAGES
        }

    small = counts()
    grow(web.arena, debate, 9_900)
    assert host.disputes(debate).claims_examined == 10_000
    large = counts()
    # The map asks once for each level that fits on it, and fewer fit when levels are wide.
    assert large.pop("/d/{debate}/map") <= small.pop("/d/{debate}/map")
    assert large == small
    assert all(small.values())
