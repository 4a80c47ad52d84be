"""A seeded debate in which everything has happened, made through the real actions."""

import random
from contextlib import suppress

from arena.core.vocabulary import FILINGS, Description, Kind, Link
from arena.errors import ArenaError
from tests.helpers import accept, ids

_WORDS = [
    "Buses run late {n} because drivers are few.",
    "Fares are high {n}, but the service is good. People still walk {n}.",
    "夜班车太少{n}，所以大家打车。",
    "=1+{n} <b>is</b> [not] #1 a_b https://example.org/a?b={n}",
    'She said "no" {n}\r\nand left \x1b[31m\u202e🙂',
]


class RandomDebate:
    def __init__(self, arena, seed, steps=70):
        self.arena, self.random, self.count = arena, random.Random(seed), 0
        self.people = {name: arena.participant(name) for name in ("Hana", "Ann", "Bob", "王芳")}
        self.host = self.people["Hana"]
        self.debate = self.host.ask("Should the town run night buses?", briefing="Some background.")
        self.debates, self.polls = [self.debate], []
        # With their authors and debates, in the order they were made: ids are random, and the seed is not.
        self.claims, self.relations = [], []
        for _first in range(3):
            self._say()
        kinds = [self._say] * 4 + [self._link, self._poll, self._vote, self._revise] * 2
        kinds += [self._propose, self._overrule, self._evidence, self._nest, self._mark, self._withhold]
        for _step in range(steps):
            with suppress(ArenaError):
                self.random.choice(kinds)()

    def _text(self):
        self.count += 1
        return self.random.choice(_WORDS).format(n=self.count)

    def _anyone(self):
        return self.random.choice(list(self.people.values()))

    def _published(self, person, draft, debate):
        made = accept(person, draft)
        self.claims += [(claim.id, person, debate) for claim in made.claims]
        self.relations += [(relation.id, person, debate) for relation in made.relations]
        return made.claims[0].id

    def _say(self):
        person, debate, how = self._anyone(), self.random.choice(self.debates), {"position": True}
        if self.claims and self.random.random() < 0.6:
            target, _author, debate = self.random.choice(self.claims + self.relations)
            how = {"reply_to": target, "relation": self.random.choice([*FILINGS, None, Link.CONTRADICTS])}
        self._published(person, person.submit(debate, self._text(), **how), debate)

    def _link(self):
        (source, _, debate), person = self.random.choice(self.claims), self._anyone()
        target = self.random.choice(self.claims + self.relations)[0]
        kind, reason = self.random.choice(list(Link)), self.random.choice([None, self._text()])
        self.relations.append((person.link(source, kind, target, reason=reason), person, debate))

    def _revise(self):
        claim, author, _debate = self.random.choice(self.claims)
        history = author.history(claim)
        if len(history.heads) > 1 and self.random.random() < 0.5:
            author.merge(claim, *history.heads[:2], self._text())
        else:
            author.revise(claim, self._text(), base=self.random.choice(history.revisions).id)

    def _propose(self):
        claim, author, _debate = self.random.choice(self.claims)
        proposal = self._anyone().propose(claim, self._text(), base=author.history(claim).heads[0])
        self.random.choice([author.take, author.decline, str])(proposal)

    def _overrule(self):
        relation, maker, _debate = self.random.choice(self.relations or self.claims)
        if self.random.random() < 0.5:
            maker.reject(relation)
        else:
            maker.change_relation(relation, self.random.choice(list(Link)))

    def _evidence(self):
        (target, _, debate), person = self.random.choice(self.claims), self._anyone()
        described = {name: self._text() for name in self.random.sample(list(Description), 2)}
        draft = person.add_evidence(target, self._text(), role="supports", descriptions=described)
        evidence = self._published(person, draft, debate)
        for examiner in self.people.values():
            if examiner is not person:
                status = self.random.choice(["verified", "unresolved"])
                examiner.examine(evidence, status, note=self.random.choice([None, self._text()]))
                if self.random.random() < 0.2:
                    person.describe(evidence, {"sample": self._text()})

    def _nest(self):
        disputes = ids(self.host.disputes(self.random.choice(self.debates), limit=100).disputes)
        contested = [thing for thing, _, _ in self.claims + self.relations if thing in disputes]
        if contested:
            question = self.random.choice([None, self._text()])
            child = self._anyone().open_subtopic(
                self.random.choice(contested), reasons_shown=True, question=question
            )
            self.debates.append(child)

    def _mark(self):
        claim, author, debate = self.random.choice(self.claims)
        self.random.choice(
            [
                lambda: author.withdraw(claim),
                lambda: author.set_kind(claim, self.random.choice(list(Kind))),
                lambda: self.host.reword_question(debate, self._text()),
                lambda: self.host.close_debate(self.debates[-1]) if len(self.debates) > 2 else None,
            ]
        )()

    def _withhold(self):
        thing = self.random.choice([each[0] for each in self.claims + self.relations] + self.polls)
        self.random.choice([self.host.conceal, self.host.conceal, self.host.erase])(thing, "Abuse")

    def _poll(self):
        claim, _author, debate = self.random.choice(self.claims)
        options = [self.random.choice([claim, self._text()]), self._text()]
        self.polls.append(self._anyone().open_poll(debate, self._text(), options))
        self._vote(self.polls[-1])

    def _vote(self, poll=None):
        poll = poll or self.random.choice(self.polls or [self.debate])
        options = ids(self.host.poll(poll).options)
        for _ballot in range(self.random.choice([0, 2, 14])):
            voter = self.arena.participant(f"Voter {self.random.randrange(10)}", holds_database=False)
            voter.vote(poll, self.random.choice(options))
        self.random.choice([self.host.close_poll, lambda id_: self.host.reword_poll(id_, self._text()), str])(
            poll
        )
