"""A discussion as plain objects, and what the rules say follows from it. It imports nothing of Arena."""

import re
from collections import Counter
from dataclasses import dataclass, field

# Every clause that anyone writes holds a tag of its own, so that words can be traced wherever they show.
TAG = re.compile(r"zq\d+x")
VOTERS_PER_STEP = 5

entity = dataclass(eq=False, repr=False, kw_only=True)


def several(kind):
    return field(default_factory=kind)


@entity
class Person:
    name: str
    language: str
    operator: bool
    erased: bool = False


@entity
class Thing:
    """`veils` are the things whose concealment hides this one's words."""

    id: str
    author: Person
    debate: "Debate" = None
    words: list = several(list)
    wordings: list = several(list)
    veils: set = several(set)
    public: bool = True

    def write(self, body):
        self.words.append(Words(owner=self, body=body))
        return self.words[-1]

    def reword(self, id_, words, *parents, proposal=None):
        self.wordings.append(Wording(id=id_, words=words, parents=set(parents), proposal=proposal))

    def heads(self):
        return [w for w in self.wordings if not any(w in other.parents for other in self.wordings)]

    def seen(self, named=None):
        return {named} if named else set(self.heads())


@entity
class Words:
    owner: Thing
    body: str
    erased: bool = False

    @property
    def withheld(self):
        return "erased" if self.erased else "concealed" if self.owner.veils else None

    @property
    def readable(self):
        return None if self.withheld else self.body


@entity
class Wording:
    id: str
    words: Words
    parents: set
    proposal: "Proposal"

    def descends_from(self, other):
        return self is other or any(parent.descends_from(other) for parent in self.parents)


@entity
class Debate(Thing):
    hosts: set
    dispute: Thing = None
    closed: bool = False
    closed_by: object = None

    @property
    def head_hosts(self):
        return self.dispute.debate.head_hosts if self.dispute else self.hosts

    @property
    def all_hosts(self):
        return self.hosts | self.head_hosts


@entity
class Draft(Thing):
    """`split` is the draft as it was last shown, and `unused` what the secretary first left out."""

    under: Thing
    answers: set
    asked: dict
    descriptions: dict
    split: object
    unused: int
    replaces: "Draft" = None
    ending: str = None
    flagged: bool = False

    @property
    def gone(self):
        return self.words[0].erased


@entity
class Claim(Thing):
    draft: Draft
    span: tuple
    kind: str
    kind_by_machine: bool = True
    position: bool = False
    withdrawn: bool = False
    unrelated: bool = False
    descriptions: dict = several(dict)
    examined: dict = several(dict)
    read_by: set = several(set)

    @property
    def offered_as_evidence(self):
        return self.kind == "evidence" and not self.kind_by_machine

    def as_examined(self, named=None):
        return self.seen(named), set(self.descriptions.values())

    def status(self):
        said = {status for status, seen in self.examined.values() if seen == self.as_examined()}
        return "people_differ" if len(said) > 1 else next(iter(said), "not_yet_examined")


@entity
class Relation(Thing):
    """`answer` is the claim that says something about `answered`. `saw` holds each end's wordings."""

    answer: Claim
    kind: str
    answered: Thing
    saw: dict
    by_machine: bool = False
    state: str = "active"

    def ends(self):
        return turned(self.answer, self.kind, self.answered)

    def outdated(self):
        return any(isinstance(end, Claim) and seen != end.seen() for end, seen in self.saw.items())


@entity
class Proposal(Thing):
    claim: Claim
    base: Wording
    state: str = "open"


@entity
class Note(Thing):
    """An examination."""


@entity
class Notice(Thing):
    pass


@entity
class Count:
    """The ballots on one wording of a poll, as (voter, option, had voted before)."""

    options: dict
    ballots: list = several(list)

    def standing(self, in_steps):
        counted, waiting = {}, {}
        for voter, option, again in self.ballots:
            waiting[voter] = (option, again)
            if not in_steps or len(waiting) == VOTERS_PER_STEP:
                counted, waiting = counted | waiting, {}
        return counted

    def tally(self, in_steps):
        return Counter(option for option, _again in self.standing(in_steps).values())

    def has(self, person):
        return any(voter is person for voter, _option, _again in self.ballots)


@entity
class Poll(Thing):
    counts: list = several(list)
    closed: bool = False


def turned(first, kind, second):
    """Two kinds are written from the answered end: "A assumes B" is something that B says about A."""
    return (second, first) if kind in ("assumes", "challenged_by") else (first, second)


class World:
    def __init__(self):
        self.things = []
        self.people = []

    def add(self, thing):
        thing.debate = thing.debate or thing
        self.things.append(thing)
        return thing

    def all(self, kind, debate=None):
        return [t for t in self.things if isinstance(t, kind) and debate in (None, t.debate)]

    def tags(self, test):
        return {
            tag for t in self.things for words in t.words if test(words) for tag in TAG.findall(words.body)
        }

    def standing(self, debate):
        return [relation for relation in self.all(Relation, debate) if relation.state == "active"]

    def filings(self, claim):
        return [relation for relation in self.ever_filed(claim) if relation.state == "active"]

    def ever_filed(self, claim):
        return [
            r
            for r in self.all(Relation, claim.debate)
            if (r.answer, r.answered, r.author, r.by_machine)
            == (claim, claim.draft.under, claim.author, False)
        ]

    def filed_as(self, claim):
        return sorted({r.kind for r in self.filings(claim)}) or ["unrelated"] * claim.unrelated

    def disputes(self, debate):
        """Each contested thing, with the claims that contest it."""

        def stands(thing):
            if isinstance(thing, Relation):
                ends = [end for end in thing.ends() if isinstance(end, Claim)]
                return thing.state == "active" and not any(end.withdrawn for end in ends)
            return isinstance(thing, Claim) and not thing.withdrawn

        contests = [(r.answered, r.answer) for r in self.standing(debate) if r.kind == "challenged_by"]
        first_stated = {}
        for r in self.standing(debate):
            if r.kind == "contradicts":
                first_stated.setdefault(frozenset(r.ends()), (r.answered, r.answer))
        contests += first_stated.values()
        for claim in self.all(Claim, debate):
            objects = claim.kind in ("challenge", "counterexample") and not claim.kind_by_machine
            if objects and not claim.unrelated and not self.ever_filed(claim):
                contests.append((claim.draft.under, claim))
        found = {}
        for contested, claim in contests:
            if stands(contested) and stands(claim):
                found.setdefault(contested, set()).add(claim)
        return found

    def support(self, position):
        """How many of the author's own claims under a position have material, and of how many."""
        grounds = [
            r
            for r in self.standing(position.debate)
            if r.kind in ("supports", "explains", "assumes")
            and not r.answer.withdrawn
            and not r.outdated()
            and any(head.words.readable for head in r.answer.heads())
        ]
        material = [r for r in grounds if r.answer.offered_as_evidence and r.kind != "assumes"]
        claims = [position]
        for claim in claims:
            claims += {r.answer for r in grounds if r.answered is claim and r not in material} - set(claims)
        own = {claim for claim in claims if claim.author is position.author}
        return len(own & {r.answered for r in material}), len(own)

    def sharing_words_with(self, thing):
        if not isinstance(thing, Claim | Draft):
            return [thing]
        draft = thing.draft if isinstance(thing, Claim) else thing
        claims = [claim for claim in self.all(Claim) if thing in (claim, claim.draft)]
        return [draft, *claims, *(proposal for proposal in self.all(Proposal) if proposal.claim in claims)]

    def observations(self):
        drafts, claims = self.all(Draft), self.all(Claim)
        filed = {}
        for claim in claims:
            if kinds := self.filed_as(claim):
                filed.setdefault(claim.draft, set()).update(kinds)

        def share(outcomes):
            return sum(outcomes), len(outcomes)

        return {
            "rephrase": share(
                [d.flagged and d.ending == "rephrased" for d in drafts if d.flagged or d.public]
            ),
            "unused_text": (sum(d.unused for d in drafts), sum(len(d.words[0].body) for d in drafts)),
            "override": share([r.state != "active" for r in self.all(Relation) if r.by_machine]),
            "self_revision": share([any(not w.proposal for w in c.wordings[1:]) for c in claims]),
            "unrelated": share([kinds == {"unrelated"} for kinds in filed.values()]),
            "abandonment": share([d.ending == "left" for d in drafts if d.ending]),
            "left_without_typing": (0, 0),
        }
