"""What views cost, counted in SQLite's own instructions and read from its query plans."""

import re
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest

from arena import Participant
from arena.core.vocabulary import Filter
from arena.features.operating.rebuilding import rebuild_all
from arena.scaffold import Store
from arena.scaffold.sqlite import SQLiteConnection
from tests.helpers import accept, say


class Watched(SQLiteConnection):
    def __init__(self, path):
        self.statements, self.instructions = {}, 0
        super().__init__(path)

    def run(self, sql, parameters=()):
        self.statements[sql] = parameters
        return super().run(sql, parameters)

    def stream(self, sql, parameters=()):
        self.statements[sql] = parameters
        return super().stream(sql, parameters)

    def watch(self, work):
        """The instructions that it took, and the steps of its queries' plans."""
        self.statements, self.instructions = {}, 0
        self._db.set_progress_handler(self._count, 1)
        work()
        self._db.set_progress_handler(None, 1)
        queries = [query for query in self.statements.items() if query[0].startswith("SELECT")]
        steps = {
            (row[3], sql) for sql, given in queries for row in self.run(f"EXPLAIN QUERY PLAN {sql}", given)
        }
        return self.instructions, steps

    def _count(self):
        self.instructions += 1


def discuss(store, debate, topic):
    """One of everything, around one claim."""
    ann, bob, voter = (Participant(store, name, holds_database=True) for name in ("Ann", "Bob", topic))
    said = accept(ann, ann.submit(debate, f"The {topic} is late, so we walk.", position=True))
    claim, link = said.claims[1], said.relations[0].id
    ann.revise(claim.id, f"We walk past the {topic}.", base=claim.revision)
    bob.propose(claim.id, "We stroll.", base=claim.revision)
    evidence = accept(bob, bob.add_evidence(claim.id, "A count found ten.", role="supports")).claims[0].id
    ann.examine(evidence, "verified")
    for target in (claim.id, link):
        accept(bob, bob.challenge(target, "That is not so."))
    ann.conceal(say(bob, debate, "Is it far?", reply_to=claim.id), "Rude")
    bob.open_subtopic(link, reasons_shown=True)
    poll = ann.open_poll(debate, "Which?", [claim.id, "Neither"])
    option = ann.poll(poll).options[0].id
    voter.vote(poll, option)
    ann.vote(poll, option)
    draft = ann.submit(debate, "Not yet.").id
    return SimpleNamespace(**locals())


ONE_THING = {
    "claim": lambda s: s.ann.claim(s.claim.id),
    "evidence": lambda s: s.ann.claim(s.evidence),
    "relation": lambda s: s.ann.relation(s.link),
    "history": lambda s: s.ann.history(s.claim.id),
    "replies": lambda s: s.ann.outline(s.debate, under=s.claim.id),
    "suggestion": lambda s: s.ann.suggest_subtopic(s.claim.id),
    "search": lambda s: s.ann.search(s.debate, "zeppelin"),
    "draft": lambda s: s.ann.draft(s.draft),
    "poll": lambda s: s.ann.poll(s.poll),
    "results": lambda s: s.ann.results(s.poll),
    "chart": lambda s: s.ann.chart(s.poll),
    "debate's feed": lambda s: s.ann.feed(s.debate, limit=5),
    "feed": lambda s: s.ann.feed(limit=5),
    "ballot": lambda s: s.bob.vote(s.poll, s.option),
    "observations": lambda s: s.ann.observe(),
    "reply": lambda s: say(s.bob, s.debate, "Quite so.", reply_to=s.elsewhere, relation="supports"),
}
ONE_DEBATE = {
    "heading": lambda s: s.ann.debate(s.debate),
    "outline": lambda s: s.ann.outline(s.debate, after=s.ann.outline(s.debate, limit=1).next),
    "disputes": lambda s: s.ann.disputes(s.debate, after=s.ann.disputes(s.debate, limit=1).next),
    "quantities": lambda s: s.ann.quantities(s.debate),
    "whole": lambda s: s.ann.whole_debate(s.debate),
    "notices": lambda s: s.ann.notices(s.debate),
    **{f"only {name}": lambda s, name=name: s.ann.outline(s.debate, only=[name]) for name in Filter},
}
WHOLE_STORE = {"debates": lambda s: s.ann.debates(), "drafts": lambda s: s.ann.drafts()}


@pytest.fixture(scope="module")
def costs(tmp_path_factory):
    """Each view's cost at first, once another debate has grown, and once its own has."""
    connection = Watched(str(tmp_path_factory.mktemp("plans") / "arena.db"))
    with closing(Store(lambda: connection)) as store:
        # Times to confirm are kept in a bounded number of rows, which here would look like growth.
        store.clock = lambda: 1_800_000_000_000
        host = Participant(store, "Ann", holds_database=True)
        own, other = host.ask("Night buses?"), host.ask("Day buses?")
        scene = discuss(store, own, "zeppelin")
        # A look-up past the end of the search index is a little cheaper, so a term must sort last.
        scene.elsewhere = say(host, own, "电车很安静。")

        def cold(view):
            store._caches.clear()
            # No write is then due to catch up with the feed.
            store._writes = count(1)
            return connection.watch(view)

        def watch(views):
            rebuild_all(store)
            return {name: cold(lambda view=view: view(scene)) for name, view in views.items()}

        def grow(debate):
            for number in range(30):
                discuss(store, debate, f"bus {number}")

        found = {"at first": watch(ONE_THING) | watch(ONE_DEBATE | WHOLE_STORE)}
        grow(other)
        found["other grown"] = watch(ONE_DEBATE)
        grow(own)
        found["own grown"] = watch(ONE_THING | {"whole": ONE_DEBATE["whole"]})
    return found


def growth(costs, stage, view):
    """A walk spends three instructions or more on each row, and every kind of row has grown by thirty."""
    return costs[stage][view][0] - costs["at first"][view][0]


@pytest.mark.parametrize("view", ONE_THING)
def test_one_thing_costs_the_same_in_a_large_debate(costs, view):
    assert growth(costs, "own grown", view) < 90


@pytest.mark.parametrize("view", ONE_DEBATE)
def test_one_debate_costs_the_same_in_a_large_store(costs, view):
    assert growth(costs, "other grown", view) < 90


def test_the_count_does_see_a_view_that_reads_everything(costs):
    assert growth(costs, "own grown", "whole") > 10_000


@pytest.mark.parametrize("view", ONE_THING | ONE_DEBATE | WHOLE_STORE)
def test_no_plan_scans_a_table(costs, view):
    steps = costs["at first"][view][1]
    assert any(step.startswith("SEARCH") for step, _sql in steps)
    assert not [
        (step, sql)
        for step, sql in steps
        if re.match(r"SCAN (?!(TABLE )?json_each|CONSTANT)|.*AUTOMATIC", step)
    ]
