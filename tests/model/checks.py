"""What readers are shown must be what the model holds, and nothing that it withholds."""

from collections import Counter
from itertools import groupby

import pytest

from arena import NotAllowed
from arena.exchange.exporting import FILE_TYPES
from tests.model.world import TAG, Claim, Debate, Draft, Notice, Poll, Proposal, Relation


class Reading:
    """One person's look at the store. Every view passes through `see`, which searches it for leaks."""

    def __init__(self, table, reader):
        self.t, self.world, self.reader = table, table.world, reader
        self.public = self.world.tags(lambda words: words.owner.public and not words.withheld)
        self.public |= {TAG.search(person.name)[0] for person in table.present()}

    def see(self, view, *arguments, private=frozenset(), **options):
        shown = self.t.see(self.reader, view, *arguments, **options)
        leaked = set(TAG.findall(str(shown))) - self.public - private
        assert not leaked, f"{view} shows words that are private, concealed or erased: {leaked}"
        return shown

    def pages(self, view, key, *arguments, **options):
        found, after, limit = [], None, self.t.one([2, 3, 7])
        while True:
            page = self.see(view, *arguments, limit=limit, after=after, **options)
            found += ids(page[key])
            if not (after := page["next"]):
                return found

    def met(self, situation, whether=True):
        self.t.tally["met", situation] += bool(whether)

    # After every few moves

    def debate(self, debate):
        whole = self.see("whole_debate", debate.id)
        assert whole["closed"] == debate.closed and len(whole["hosts"]) == len(debate.hosts)
        assert whole["parent_dispute"] == (debate.dispute and debate.dispute.id)
        children = [d for d in self.world.all(Debate) if d.dispute and d.dispute.debate is debate]
        assert sorted(ids(whole["subtopics"])) == sorted(child.id for child in children)
        assert_says(whole["question"], debate.wordings[-1].words)

        disputes = self.world.disputes(debate)
        shown = {d["id"]: {each["claim"]["id"] for each in d["contested_by"]} for d in whole["disputes"]}
        assert shown == {thing.id: {c.id for c in claims} for thing, claims in disputes.items()}, "disputes"
        self.met("disputed relation", any(isinstance(thing, Relation) for thing in disputes))
        contradictions = [r for r in self.world.standing(debate) if r.kind == "contradicts"]
        opposing = {r.answer for r in contradictions if r.answer in disputes.get(r.answered, ())}
        for card, claim in paired(whole["claims"], self.world.all(Claim, debate)):
            self._claim_card(card, claim, claim in disputes or claim in opposing)
        relations = whole["relations"] + whole["overruled_relations"]
        for card, relation in paired(relations, self.world.all(Relation, debate)):
            self._relation_card(card, relation)
        self._quantities(whole, debate)
        self._order(whole, debate)
        return whole

    def _claim_card(self, card, claim, disputed):
        under = claim.draft.under
        expected = {
            "kind": claim.kind,
            "kind_by_machine": claim.kind_by_machine,
            "position": claim.position,
            "no_longer_held": claim.withdrawn,
            "span": list(claim.span),
            "reply_to": None if under is claim.debate else under.id,
            "on_earlier_wording": isinstance(under, Claim) and claim.draft.answers != under.seen(),
            "filed_as": self.world.filed_as(claim),
            "disputed": disputed,
        }
        assert {key: card[key] for key in expected} == expected
        assert claim.author.erased or card["author"] == claim.author.name
        for shown, head in paired(card["wordings"], claim.heads()):
            assert shown["withheld"] == head.words.withheld
            assert_says(shown["text"], head.words)
            self.met(f"{head.words.withheld or 'readable'} claim")
        self.met("branches", len(claim.heads()) > 1)

    def _relation_card(self, card, relation):
        source, target = relation.ends()
        expected = {
            "from": source.id,
            "kind": relation.kind,
            "to": target.id,
            "by_machine": relation.by_machine,
            "state": relation.state,
            "on_earlier_wording": relation.outdated(),
        }
        assert {key: card[key] for key in expected} == expected
        self.met("relation on an earlier wording", relation.outdated())

    def _quantities(self, whole, debate):
        held = [claim for claim in self.world.all(Claim, debate) if not claim.withdrawn]
        positions, polls = [claim for claim in held if claim.position], self.world.all(Poll, debate)
        evidence = Counter(
            claim.status()
            for claim in held
            if claim.offered_as_evidence or (claim.kind == "evidence" and claim.examined)
        )
        for key, material in (
            ("argument_support", positions),
            ("evidence_status", evidence),
            ("public_preference", polls),
            ("main_dispute", whole["claims"]),
        ):
            assert ("cannot_compute" in whole[key]) == (not material), f"empty is not zero: {key}"
        for status, pieces in evidence.items():
            assert whole["evidence_status"][status] == pieces
            self.met(status)
        for shown, claim in paired(whole["argument_support"].get("positions", []), positions):
            assert (shown["with_material"], shown["claims"]) == self.world.support(claim)
            self.met("position with material", shown["with_material"])
        results = [each["results"] for each in whole["public_preference"].get("polls", [])]
        for shown, poll in paired(results, polls):
            for result, count in zip([*shown["earlier_wordings"], shown], poll.counts, strict=True):
                self._count(result, poll, count)

    def _count(self, shown, poll, count):
        may_see = poll.closed or count.has(self.reader) or poll.counts[-1].has(self.reader)
        in_steps = not poll.closed and not self.reader.operator
        tally = count.tally(in_steps)
        if not may_see or not tally:
            assert "options" not in shown and "voters" not in shown, "a count is shown too early"
            assert ("hidden" if in_steps or not may_see else "cannot_compute") in shown
            self.met("hidden count", count.ballots)
            return
        assert {o["id"]: o["ballots"] for o in shown["options"]} == {o: tally[o] for o in count.options}
        again = sum(again for _option, again in count.standing(in_steps).values())
        assert (shown["voters"], shown["conditions"]["voted_before"]) == (tally.total(), again)
        self.met("count held back", tally != count.tally(in_steps=False))
        self.met("count on an earlier wording", count is not poll.counts[-1])
        self.met("closed count", poll.closed)

    def _order(self, whole, debate):
        top = [card for card in whole["claims"] if not card["depth"]]
        utterances = [list(cards) for _id, cards in groupby(top, lambda card: card["utterance"])]
        assert len(utterances) == len({card["utterance"] for card in top}), "an utterance's pieces are apart"
        assert all(cards == sorted(cards, key=lambda card: card["span"]) for cards in utterances)
        authors = [cards[0]["author_id"] for cards in utterances]
        assert set(authors[: len(set(authors))]) == set(authors), "someone is heard twice before another once"
        earlier = self.t.orders.setdefault((self.reader, debate, frozenset(ids(top))), ids(top))
        assert ids(top) == earlier, "the order moved, though the list holds the same claims"

    def observations(self):
        shown = self.see("observe")
        for key, (numerator, denominator) in self.world.observations().items():
            if denominator:
                assert (shown[key]["numerator"], shown[key]["denominator"]) == (numerator, denominator), key
                self.met(f"{key} above zero", numerator)
            else:
                assert list(shown[key]) == ["cannot_compute"], f"empty is not zero: {key}"

    # Now and then

    def everything(self):
        debates = self.world.all(Debate)
        assert sorted(self.pages("debates", "debates")) == sorted(debate.id for debate in debates)
        for debate in debates:
            self._parts_agree_with(self.debate(debate), debate)
            assert self.see("findings", debate.id)["findings"] == []
            assert self.see("export_debate", debate.id, self.t.one(list(FILE_TYPES)))
        for claim in self.world.all(Claim):
            self._claim(claim)
        for relation in self.world.all(Relation):
            self._relation_card(self.see("relation", relation.id), relation)
        for poll in self.world.all(Poll):
            self._poll(poll)
        assert ids(self.see("notices")["notices"]) == [notice.id for notice in self.world.all(Notice)]
        self._drafts()
        self._feed()
        self.t.check_nothing_was_written()

    def _parts_agree_with(self, whole, debate):
        claims, id_ = self.world.all(Claim, debate), debate.id
        assert self.pages("outline", "claims", id_) == ids(c for c in whole["claims"] if not c["depth"])
        assert self.pages("disputes", "disputes", id_) == ids(whole["disputes"])
        assert (self.see("debate", id_) | self.see("quantities", id_)).items() <= whole.items()
        shown_on = {relation.id: relation.answer.id for relation in self.world.all(Relation, debate)}
        for holder in (card["id"] for card in whole["claims"] if card["has_replies"]):
            replies = [c for c in whole["claims"] if holder in (c["reply_to"], shown_on.get(c["reply_to"]))]
            assert self.pages("outline", "claims", id_, under=holder) == ids(replies)
        for name, passes in (
            ("mine", lambda c: c.author is self.reader),
            ("new", lambda c: self.reader not in (c.author, *c.read_by)),
            ("questions", lambda c: c.kind == "question"),
        ):
            paired(self.see("outline", id_, only=[name], limit=1000)["claims"], filter(passes, claims))
        for word in ("票价", "late"):
            found = [c for c in claims if any(word in (head.words.readable or "") for head in c.heads())]
            assert sorted(self.pages("search", "claims", id_, word)) == sorted(claim.id for claim in found)
        for dispute in whole["disputes"]:
            if not debate.closed and not dispute["subtopic"]:
                suggestion = self.see("suggest_subtopic", dispute["id"])
                assert suggestion["dispute"] == dispute and len(suggestion["reasons_to_nest"]) == 4

    def _claim(self, claim):
        detail, history = self.see("claim", claim.id), self.see("history", claim.id)
        assert_says(detail["source"]["text"], claim.draft.words[0])
        assert claim.wordings[0].words.body == claim.draft.words[0].body[slice(*detail["span"])]
        order = ids(history["revisions"])
        for shown, wording in paired(history["revisions"], claim.wordings):
            assert_says(shown["text"], wording.words)
            assert set(shown["parents"]) == {parent.id for parent in wording.parents}
            assert set(shown["parents"]) <= set(order[: order.index(wording.id)]), "history is not causal"
        proposals = [proposal for proposal in self.world.all(Proposal) if proposal.claim is claim]
        for shown, proposal in paired(history["proposals"], proposals):
            assert shown["state"] == proposal.state
            assert_says(shown["text"], proposal.words[0])
        if claim.kind == "evidence":
            stated = {name: text for name, text in detail["evidence"]["descriptions"].items() if text}
            assert stated.keys() == claim.descriptions.keys()
            assert len(detail["evidence"]["examinations"]) == len(claim.examined)
        first, *later = [wording for wording in claim.wordings if wording.words.readable] or [None]
        for second in later:
            stretches = self.see("diff", claim.id, first.id, second.id)["stretches"]
            for wording, other in ((first, "second"), (second, "first")):
                assert "".join(s["text"] for s in stretches if s["in"] != other) == wording.words.body

    def _poll(self, poll):
        count, results, chart = poll.counts[-1], self.see("results", poll.id), self.see("chart", poll.id)
        assert_says(self.see("poll", poll.id)["question"], poll.wordings[-1].words)
        self._count(results, poll, count)
        if "options" not in results:
            assert "legend" not in chart, "a chart is shown where the count is not"
        elif count.tally(in_steps=not self.reader.operator):
            assert chart["legend"] == results["options"]

    def _drafts(self):
        own = self.world.tags(lambda w: w.owner.author is self.reader and not w.owner.public and not w.erased)
        waiting = [
            draft for draft in self.world.all(Draft) if draft.ending in (None, "left") and not draft.gone
        ]
        paired(self.see("drafts", private=own)["drafts"], [d for d in waiting if d.author is self.reader])
        for draft in waiting:
            if draft.author is not self.reader:
                with pytest.raises(NotAllowed):
                    self.see("draft", draft.id)
            else:
                assert self.see("draft", draft.id, private=own)["text"] == draft.words[0].body

    def _feed(self):
        events = self.see("feed", limit=1000)["events"]
        cursors = [event["cursor"] for event in events]
        assert cursors[: len(self.t.feed)] == self.t.feed, "the feed's past changed"
        self.t.feed = cursors
        private = {draft.id for draft in self.world.all(Draft) if not draft.public}
        assert private.isdisjoint(event["subject"] for event in events), "the feed shows a draft"


def ids(cards):
    return [card["id"] for card in cards]


def paired(cards, things):
    by_id = {thing.id: thing for thing in things}
    assert sorted(ids(cards)) == sorted(by_id), "what is shown is not what exists"
    return [(card, by_id[card["id"]]) for card in cards]


def assert_says(text, words):
    if words.withheld:
        assert text and not TAG.search(text), "withheld words leave a marker, and nothing else"
    else:
        assert text == words.body
