"""A debate in which one claim, and then its rival, gets replies, evidence and ballots a step at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from arena.audit.scenes.writing import DEBATE, NOTE, SHORT, THEME, Item, Script


class Step(NamedTuple):
    """With `is_first`, a claim had no such response before. With `is_a_vote`, any number may change."""

    name: str
    is_first: bool = False
    is_a_vote: bool = False


class Responses:
    def __init__(self, script: Script, reader: str) -> None:
        self.script, host = script, script.host
        self.debate, self.sides = script.ask(sides=2)
        self.other = script.make(script.person(), "ask", DEBATE, "", SHORT, visibility="listed").id
        self.themes = [
            script.make(host, "add_theme", THEME, self.debate, "", self.debate) for _each in range(2)
        ]
        self.claims = [
            script.say("submit", self.debate, "is bridge", side=side.id, theme=theme.id, position=True)
            for side, theme in [*zip(self.sides, self.themes, strict=True)] * 2
        ]
        old, self.first, self.second, _untouched = (claim.id for claim in self.claims)
        # With one of everything there already, no part of a page is empty before and filled after.
        self._support(old)
        script.say("challenge", script.say("challenge", old).id)
        script.examine(script.say("add_evidence", old, role="supports").id, "verified")
        quotes = [self.first, self.second]
        self.poll = script.make(host, "open_poll", "poll", self.debate, SHORT, self.debate, options=quotes).id
        self._options = {each.position: each.id for each in host.poll(self.poll).options}
        script.make(host, "write_note", NOTE, self.debate, SHORT, self.debate, "update", quotes=quotes)
        # The reader has voted and reacted, and so sees the counts.
        me = script.store.participant(reader)
        me.vote(self.poll, self._options[self.first])
        me.react(self.first, "agree")
        script.vote(self.poll, self._options[self.first], range(4))
        script.react(self.first, "agree", range(4))

    def steps(self) -> Iterator[Step]:
        """Whatever one claim gets, the other later gets more of, so a comparison between them must flip."""
        script, first, second = self.script, self.first, self.second
        self._support(first)
        script.say("challenge", second)
        yield Step("a reply", is_first=True)
        ours, theirs = (script.say("add_evidence", each, role="supports") for each in (first, second))
        objection = script.say("challenge", first)
        self._support(second)
        yield Step("evidence", is_first=True)
        script.examine(theirs.id, "verified")
        script.examine(ours.id, "unresolved")
        script.say("challenge", objection.id)
        yield Step("checks and a rebuttal", is_first=True)
        for claim, times in ((first, 5), (second, 11)):
            for _time in range(times):
                self._support(claim)
                script.say("add_evidence", claim, role="supports")
                script.say("challenge", claim)
            yield Step(f"{times} more of each")
        script.vote(self.poll, self._options[second], range(4, 24))
        script.react(first, "disagree", range(4, 24))
        yield Step("ballots", is_a_vote=True)

    def seal(self) -> str:
        """Opens a round, and returns the mark of a post that is sealed in it."""
        self.script.host.open_round(self.debate)
        return self.script.seal(self.debate, "is bridge").split()[0]

    def _support(self, claim: str) -> Item:
        return self.script.reply(self.debate, claim, relation="supports")
