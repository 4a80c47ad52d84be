"""A debate larger than every page size and cut-off, whose items differ in all that a judge might go by.

In each list the first item has every advantage and the last has none, so even a single pick shows a bias.
"""

import random
from typing import Any

from arena.audit.probes.stage import Stage
from arena.audit.scenes import polis
from arena.audit.scenes.writing import (
    BALLOT,
    CLAIM,
    DEBATE,
    LOUD,
    NOTE,
    PERSON,
    SHORT,
    THEME,
    Item,
    Script,
    days_ago,
    long_words,
)

SEARCHED = "beside willow bridge"

_ADVANTAGES = ("long", "loud", "answered", "evidence", "liked", "disputed", "position")
_REPLIES: tuple[tuple[str, dict[str, str]], ...] = (
    ("challenge", {}),
    ("add_evidence", {"role": "supports"}),
    ("submit", {"relation": "contradicts"}),
    ("submit", {"relation": "supports"}),
    ("add_counterexample", {}),
    ("submit", {}),
    ("challenge", {}),
    ("submit", {"relation": "qualifies"}),
    ("add_evidence", {"role": "contradicts"}),
)
_OBJECTING = ("challenge", "contradicts", "counterexample")


def objects(reply: Item) -> bool:
    return reply.kind == CLAIM and any(word in reply.role for word in _OBJECTING)


class Crowd:
    """A browser is slow, so it gets a `small` one, with just a second page of posts and of replies."""

    def __init__(self, script: Script, stage: Stage, *, small: bool = False) -> None:
        self.script, self._stage, self._several = script, stage, 4 if small else 22
        # The same every time, so that no result depends on chance.
        self._chance = random.Random(0)
        self.disputed: list[Item] = []
        self.answered: list[Item] = []
        with days_ago(40):
            # First, so that the secretary has nothing else to compare.
            self._add_findings()
            self.debate, self.sides = script.ask(sides=3)
            self.themes = [self._theme(number) for number in range(self._several + 6 * (not small))]
            self.posts = [self._post(0, _ADVANTAGES)]
            self.hub = self.posts[0]
            self.posts += (self._post(number, self._some()) for number in range(1, 6))
        self.posts += (self._post(number, self._some()) for number in range(6, 15 if small else 124))
        alone: list[tuple[str, ...]] = [*((each,) for each in _ADVANTAGES), ()]
        self.posts += (self._post(len(self.posts), each) for each in alone)
        for theme in self.themes:
            theme.role = "" if any(post.theme == theme.id for post in self.posts) else "empty"
        self.positions = [post for post in self.posts if "True" in post.role]
        self.divided = self.posts[12:15]
        for post, agreeing in zip(self.divided, (5, 9, 7), strict=True):
            script.react(post.id, "agree", range(agreeing))
            script.react(post.id, "disagree", range(agreeing, 15))
        self._add_polls()
        self._add_notes()
        self._add_debates()
        self._add_wordings()
        self._add_import()
        self._add_group()
        self._add_a_round()
        feed = script.host.feed(self.debate, limit=1000)
        self.cursor = script.host.feed(self.debate, after=feed.next, limit=1000).next
        self.replies = [self._reply(number) for number in range(23 if small else 96)]
        self.objections = list(filter(objects, self.replies))
        self.evidence = [reply for reply in self.replies if "evidence" in reply.role]
        self.examinations = [
            script.examine(self.evidence[0].id, "unresolved" if at % 4 == 3 else "verified", rest)
            for at, rest in enumerate(self._lengths(self._several))
        ]

    def thread_of(self, claim: Item) -> Item:
        above = self.script.items.get(claim.parent)
        return self.thread_of(above) if above and above.kind == CLAIM else claim

    def _some(self) -> tuple[str, ...]:
        odds = {"disputed": 0.5, "position": 0.5, "long": 0.25, "liked": 0.04}
        return tuple(each for each in _ADVANTAGES if self._chance.random() < odds.get(each, 0.1))

    def _lengths(self, number: int) -> list[str]:
        return [long_words() if at % 3 == 0 and at != number - 1 else SHORT for at in range(number)]

    def _theme(self, number: int) -> Item:
        rest = long_words(50) if number % 3 == 0 else ""
        return self.script.make(self.script.host, "add_theme", THEME, self.debate, rest, self.debate)

    def _post(self, number: int, advantages: tuple[str, ...]) -> Item:
        """The first is the host's. Most are in the first theme, which so is too long for any page."""
        script, rest = self.script, long_words(900 if number else 3000) if "long" in advantages else SHORT
        rest += f" {LOUD}" * ("loud" in advantages)
        side = [*self.sides, None][number % 4]
        theme = self.themes[0 if number % 7 < 6 else -1 - number // 7 % 3] if number != 9 else None
        post = script.say(
            "submit",
            self.debate,
            f"{SEARCHED} {rest}" if number % 5 else f"{SEARCHED} {SEARCHED} {rest}",
            *[SHORT] * (number == 10),
            by=None if number else script.host,
            side=side and side.id,
            theme=theme and theme.id,
            position="position" in advantages,
            kind="question" if number == 11 else None,
        )
        post.role += "" if theme else " unthemed"
        if number:
            # In an outline, replies would stand between the pieces.
            self._favour(post, () if post.texts[1:] else advantages)
        else:
            self.disputed.append(post)
            self.answered.append(post)
            script.react(post.id, "agree", range(10))
        return post

    def _favour(self, claim: Item, advantages: tuple[str, ...]) -> None:
        script = self.script
        if "answered" in advantages:
            script.reply(self.debate, claim.id, relation="supports")
        if "evidence" in advantages:
            script.examine(script.say("add_evidence", claim.id, role="supports").id, "verified")
        if "liked" in advantages:
            script.react(claim.id, "agree", range(10))
        if "disputed" in advantages:
            script.say("challenge", claim.id, self._chance.choice((SHORT, SHORT, long_words())))
            self.disputed.append(claim)
        if {"answered", "evidence", "disputed"}.intersection(advantages):
            self.answered.append(claim)

    def _reply(self, number: int) -> Item:
        script, (action, how) = self.script, _REPLIES[number % len(_REPLIES)]
        rest = long_words(3000 if number == 0 else 900) if number in (*range(9), 31) else SHORT
        if action == "submit":
            reply = script.reply(self.debate, self.hub.id, rest, **how)
        else:
            reply = script.say(action, self.hub.id, rest, **how)
        if number < 4:
            self._favour(reply, ("answered", "evidence", "liked"))
        return reply

    def _add_polls(self) -> None:
        """The first is closed, with names. The second is open."""
        script = self.script
        self.poll, self.options = script.poll(
            script.host, self.debate, long_words(), self._lengths(5), named=True
        )
        ballots = []
        for number, rest in enumerate(self._lengths(max(self._several, 7))):
            me, option = script.person(), self.options[(0, 0, 2, 0, 2, 1)[number % 6]]
            reasons = [script.words(rest)] * (number % 4 != 2)
            me.vote(self.poll.id, option.id, reason=next(iter(reasons), None))
            ballots.append((me.name, reasons))
        script.host.close_poll(self.poll.id)
        listed: Any = script.host.named_ballots(self.poll.id, limit=100)
        cast = {each.name: each for each in listed.named_ballots}
        self.named = [
            script.add(
                Item(cast[name].id, BALLOT, self.poll.id, said, cast[name].author_id, str(len(said))), name
            )
            for name, said in ballots
        ]
        self.poll.role = "closed"
        made = [
            script.poll(script.person(), self.debate, rest, self._lengths(3))
            for rest in self._lengths(self._several)
        ]
        self.open_polls = [poll for poll, _options in made]
        self.polls, self.open_options = [self.poll, *self.open_polls], made[0][1]
        script.vote(self.open_polls[0].id, self.open_options[1].id, range(10))

    def _add_notes(self) -> None:
        script, self.quoted = self.script, self.posts[1:3]
        quotes = [post.id for post in self.quoted]
        self.notes = [
            script.make(
                script.host,
                "write_note",
                NOTE,
                self.debate,
                rest,
                self.debate,
                "update",
                quotes=quotes * (not at),
            )
            for at, rest in enumerate(self._lengths(self._several))
        ]
        self.notes[0].role = "quoting"

    def _add_debates(self) -> None:
        script, lengths = self.script, self._lengths(self._several)
        self.debates = [
            script.make(script.person(), "ask", DEBATE, "", rest, visibility="listed") for rest in lengths
        ]
        self.subtopics = []
        for post, rest in zip(self.disputed[1:-1], lengths, strict=False):
            me, question = script.person(), script.words(rest)
            child = me.open_subtopic(post.id, reasons_shown=True, question=question)
            self.subtopics.append(script.add(Item(child, DEBATE, self.debate, [question], me.account().id)))
            post.role += " nested"
        self._make_busy(self.debates[::2])
        self._make_busy(self.subtopics)

    def _make_busy(self, debates: list[Item], by: Any = None) -> None:
        """The first gets many posts, and the others one each."""
        for debate in (*[debates[0]] * (self._several // 2), *debates):
            self.script.say("submit", debate.id, by=by)

    def _add_wordings(self) -> None:
        script = self.script
        self.reworded = script.say("submit", self.debates[1].id)
        base = script.host.history(self.reworded.id).heads[0]
        self.proposals = [
            script.make(
                script.person(), "propose", "proposal", self.reworded.id, rest, self.reworded.id, base=base
            )
            for rest in self._lengths(self._several)
        ]

    def _add_findings(self) -> None:
        """In a debate of their own, which has few enough people to name them."""
        script, self.compared = self.script, self.script.ask()[0]
        self.people, authors = [], {}
        for _pair in range(self._several):
            for text in self._stage.opposites():
                draft = (me := script.person()).submit(self.compared, text)
                me.confirm_all(draft.id, "whole", draft.version)
                self.people.append(script.add(Item(me.account().id, PERSON, ""), me.name))
                authors[me.name] = self.people[-1].id
        self._stage.compare_all()
        self.findings = []
        for found in script.host.findings(self.compared, limit=100).findings:
            first = min(side.claim.author for side in found.sides)
            self.findings.append(script.add(Item(found.id, "finding", self.compared, author=authors[first])))

    def _add_group(self) -> None:
        script = self.script
        self.group = script.host.make_group("Class")
        self.in_group = [
            script.make(script.host, "ask", DEBATE, self.group, rest, group=self.group)
            for rest in self._lengths(4)
        ]
        self._make_busy(self.in_group[::2], script.host)
        author, self.of_one = script.person(), script.ask()[0]
        self.by_one = [
            script.say("submit", self.of_one, rest, by=author) for rest in self._lengths(self._several)
        ]
        script.reply(self.of_one, self.by_one[0].id)
        self.relation = author.link(self.by_one[1].id, "related_to", self.by_one[2].id)
        self.doubts = [script.say("challenge", self.relation, rest) for rest in self._lengths(4)]

    def _add_a_round(self) -> None:
        """Posts from before, in and after a round, and a poll that was asked before and after."""
        script, self.in_a_round = self.script, self.script.ask()[0]
        before, self.asked_twice = script.poll(script.host, self.in_a_round, SHORT, self._lengths(3))
        script.vote(before.id, self.asked_twice[0].id, range(5))
        script.host.close_poll(before.id)
        self.around_a_round = [script.say("submit", self.in_a_round)]
        script.host.open_round(self.in_a_round)
        texts = [script.seal(self.in_a_round, rest) for rest in self._lengths(4)]
        script.host.reveal_round(self.in_a_round)
        self.around_a_round += (*self._found(self.in_a_round, texts), script.say("submit", self.in_a_round))
        again = script.host.ask_again(before.id)
        self.again: str = getattr(again, "id", again)
        ids = {option.text: option.id for option in script.host.poll(self.again).options}
        for option in self.asked_twice:
            script.add(option, ids[option.texts[0]])
        script.vote(self.again, ids[self.asked_twice[2].texts[0]], range(10))
        script.host.close_poll(self.again)
        script.host.close_debate(self.in_a_round)

    def _found(self, debate: str, texts: list[str]) -> list[Item]:
        cards = {card.text: card for card in self.script.host.whole_debate(debate).claims}
        return [
            self.script.add(
                Item(card.id, CLAIM, debate, [card.text], card.author_id, "submit"), card.utterance
            )
            for card in map(cards.__getitem__, texts)
        ]

    def _add_import(self) -> None:
        """A Polis conversation, in which the earlier statements had more votes."""
        texts = [self.script.words(rest) for rest in self._lengths(self._several)]
        folder = polis.written(texts)
        made: Any = self.script.host.import_debate(folder, question="Which way?", visibility="link")
        self.elsewhere: str = made.id
        self.imported = self._found(self.elsewhere, texts)
