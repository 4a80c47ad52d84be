"""Acting out a script. Claims are found by their words, so a finer split does no harm."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from arena.api import Arena, Participant
from arena.core.limits import PAGE, one_of
from arena.demo.script import Evidence, Script, Side
from arena.features.findings.secretaries import chosen_comparer
from arena.features.findings.turns import Secretary, take_turn
from arena.features.posting.confirming import Confirmation
from arena.features.posting.draft_state import Draft

# Each voter's choice among the three sides. The first then moves to the last side, which leaves a tie.
_BALLOTS = (0, 1, 0, 2, 1, 0, 2, 1, 0)
# Of a side's own people and then its neighbours: one claim that divides them, and one that does not.
_REACTIONS = ("agree " * 7 + "disagree " * 6 + "pass " * 2, "agree " * 8 + "pass disagree")


class _Opening(NamedTuple):
    speaker: Participant
    position: str
    reason: str
    link: str
    evidence: str


class Stage:
    def __init__(self, arena: Arena, language: str, scripts: Mapping[str, Script]) -> None:
        self._arena, self._language = arena, one_of(language, scripts)
        self._script = script = scripts[language]
        self._host = self._person(script.host)
        self._neighbour = self._person(script.neighbour.speaker)
        self.debate = self._host.ask(
            script.question,
            briefing=script.briefing,
            visibility="listed",
            sides=[side.name for side in script.sides],
        )

    def argue(self) -> tuple[list[str], str]:
        """Give every side the same treatment. Returns the positions, and the link that was challenged."""
        script = self._script
        first, second, third = openings = [self._open(side) for side in script.sides]
        grounds = [side.ground for side in script.sides]
        objections = [side.objection for side in script.sides]

        _publish_whole(first.speaker, first.speaker.add_mechanism(first.reason, grounds[0]))
        _publish_whole(second.speaker, second.speaker.add_assumption(second.position, grounds[1]))
        _publish_whole(third.speaker, third.speaker.add_mechanism(third.reason, grounds[2]))

        _publish_whole(second.speaker, second.speaker.challenge(first.link, objections[0]))
        _publish_whole(third.speaker, third.speaker.add_counterexample(second.reason, objections[1]))
        _publish_whole(first.speaker, first.speaker.challenge(third.position, objections[2]))

        self._neighbour.examine(first.evidence, "unresolved", note=script.unresolved_note)
        self._neighbour.examine(second.evidence, "verified", note=script.differing_notes[0])
        third.speaker.examine(second.evidence, "unresolved", note=script.differing_notes[1])
        return [opening.position for opening in openings], first.link

    def fill(self, positions: list[str]) -> None:
        """Every side gets as many posts as the others, the same kinds of reply, and the same reactions."""
        sides = self._script.sides
        crowds = [[self._person(name) for name in side.crowd.posts] for side in sides]
        for place, side in enumerate(sides):
            lines, (ours, theirs, others) = side.crowd, (*crowds[place:], *crowds[:place])
            posts = [
                self._say(by, text, side=side.name)
                for by, text in zip(ours, lines.posts.values(), strict=True)
            ]
            objections = [
                self._say(by, text, reply_to=post, relation="contradicts")
                for by, post, text in zip(
                    (theirs[0], others[1], theirs[2]), posts, lines.objections, strict=False
                )
            ]
            self._say(ours[0], lines.rejoinder, reply_to=objections[0], relation="contradicts")
            self._say(ours[5], lines.agreement, reply_to=posts[0], relation="supports")
            asked = self._say(
                others[3], lines.question, reply_to=posts[3], relation="related_to", kind="question"
            )
            draft = ours[3].submit(self.debate, lines.answer, reply_to=asked)
            ours[3].confirm_all(draft.id, "whole", draft.version)
            self._say(theirs[4], lines.reservation, reply_to=posts[4], relation="qualifies")
            for claim, answers in zip((positions[place], posts[0]), _REACTIONS, strict=True):
                for person, answer in zip((*ours, *theirs, *others), answers.split(), strict=False):
                    person.react(claim, answer)

    def chat(self) -> None:
        """What people on no side do."""
        script, lines, neighbour = self._script, self._script.neighbour, self._neighbour
        remark = _claim(_publish(neighbour, neighbour.submit(self.debate, lines.contrast)), lines.reworded)
        (base,) = neighbour.history(remark).heads
        first, second = (neighbour.revise(remark, text, base=base) for text in lines.branches)
        merged = neighbour.merge(remark, first, second, lines.merged)
        self._host.propose(remark, lines.proposal, base=merged)
        self._host.examine(_bring(neighbour, remark, lines.evidence), "verified", note=script.verified_note)

        hasty = _publish(neighbour, neighbour.submit(self.debate, lines.hasty_cause))
        neighbour.reject(_causal_link(hasty))
        neighbour.withdraw(_claim(hasty, lines.mistaken))

        draft = neighbour.submit(self.debate, lines.distorted_question)
        neighbour.confirm(draft.id, {draft.propositions[0].id: "distorted"})
        _publish_whole(neighbour, neighbour.rephrase(draft.id, lines.question))

        passer_by = self._person(script.passer_by)
        aside = passer_by.submit(self.debate, script.aside, reply_to=remark, relation="unrelated")
        _publish_whole(passer_by, aside)
        abuse = _publish_whole(passer_by, passer_by.submit(self.debate, script.abuse))
        self._host.conceal(abuse, script.why_concealed)
        passer_by.leave(passer_by.submit(self.debate, script.left_draft).id)

    def organise(self) -> None:
        """The host's own themes need no library. The secretary adds to them when it runs."""
        script, host = self._script, self._host
        for by, text in zip((script.neighbour.speaker, script.passer_by), script.opposites, strict=True):
            self._say(self._person(by), text)
        themes = {host.add_theme(self.debate, name): marks for name, marks in script.themes.items()}
        for claim in host.outline(self.debate, limit=PAGE).claims:
            for theme in [id_ for id_, marks in themes.items() if re.search(marks, claim.text)][:1]:
                host.set_theme(claim.id, theme)
        host.write_note(self.debate, "start", script.note)
        while take_turn(host.store, Secretary("rules", chosen_comparer("rules")), self.debate):
            pass

    def nest(self, dispute: str) -> str:
        lines = self._script.child
        child = self._host.open_subtopic(dispute, reasons_shown=True, question=lines.question)
        speakers = [self._person(side.speaker) for side in self._script.sides]
        positions = [
            _publish_whole(speaker, speaker.submit(child, text, position=True))
            for speaker, text in zip(speakers, lines.positions, strict=False)
        ]
        self._host.open_poll(child, lines.poll, positions)
        return child

    def hold_poll(self, positions: list[str]) -> str:
        poll = self._host.open_poll(self.debate, self._script.poll, positions)
        offered = {option.position: option.id for option in self._host.poll(poll).options}
        options, none_of_these = [offered[position] for position in positions], offered[None]
        voters = [self._person(self._script.voter.format(n)) for n in range(1, len(_BALLOTS) + 1)]
        for voter, choice in zip(voters, _BALLOTS, strict=True):
            voter.vote(poll, options[choice])
        self._neighbour.vote(poll, none_of_these)
        voters[0].vote(poll, options[-1])
        self._host.close_poll(poll)
        self._person(self._script.passer_by).vote(poll, none_of_these)
        return poll

    def _open(self, side: Side) -> _Opening:
        speaker = self._person(side.speaker)
        said = _publish(speaker, speaker.submit(self.debate, side.opening, side=side.name))
        position, reason = _claim(said, side.position), _claim(said, side.reason)
        return _Opening(speaker, position, reason, _causal_link(said), _bring(speaker, reason, side.evidence))

    def _say(self, author: Participant, text: str, **how: Any) -> str:
        """Returns its lead piece."""
        draft = author.submit(self.debate, text, **how)
        (lead,) = (each.text for each in draft.propositions if each.main)
        return _claim(_publish(author, draft), lead)

    def _person(self, name: str) -> Participant:
        return self._arena.participant(self._script.name.format(name), language=self._language)


def _publish(author: Participant, draft: Draft) -> Confirmation:
    return author.confirm(draft.id, {proposition.id: "accept" for proposition in draft.propositions})


def _publish_whole(author: Participant, draft: Draft) -> str:
    """The author means it as one claim, and joins whatever the secretary cut."""
    while draft.cuts:
        draft = author.join(draft.id, 1)
    return _publish(author, draft).claims[0].id


def _bring(author: Participant, target: str, evidence: Evidence) -> str:
    draft = author.add_evidence(target, evidence.text, role="supports", descriptions=evidence.descriptions)
    return _publish_whole(author, draft)


def _claim(said: Confirmation, words: str) -> str:
    return next(claim.id for claim in said.claims if words in claim.text)


def _causal_link(said: Confirmation) -> str:
    return next(relation.id for relation in said.relations if relation.kind == "explains")
