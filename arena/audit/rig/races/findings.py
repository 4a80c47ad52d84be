"""The secretary's finding against a rewording: it is made once, and only about the words that it read."""

from collections.abc import Iterator

from arena.api import Participant, to_json
from arena.audit.rig.attempts import Acknowledgement, Attempt, acknowledged
from arena.audit.rig.fixtures import Client
from arena.audit.rig.publishing import Json, say
from arena.audit.rig.races.overruling import EDIT, SecretaryAgainstEdit
from arena.audit.rig.races.race import Race
from arena.messages import _

COMPARE = "compare"

_SAID_TWICE = "The ferry is safe."
_REWORDED = "Nobody has painted that bridge."
_UNTOUCHED = "untouched"


class FindingAgainstEdit(Race):
    """The fifth race's second variant. Two workers compare two like claims, while a third rewords one."""

    name = SecretaryAgainstEdit.name
    title = SecretaryAgainstEdit.title
    roles = (COMPARE, EDIT)

    def set_up(self, author: Participant, debate: str, processes: int) -> str:
        """A debate of its own, since the secretary compares every pair in one."""
        own = author.ask("Is the ferry safe?")
        for _time in range(2):
            say(author, own, _SAID_TWICE)
        return own

    def read(self, client: Client, subject: str) -> Json:
        finish_turn = client.secretary.begin_turn(subject)
        # Read afterwards, so that "untouched" is also what the secretary saw.
        claim = min(each.id for each in client.author.outline(subject).claims)
        first, *later = client.author.history(claim).revisions
        prior = None if later or _findings(client.author, subject) else _UNTOUCHED
        return {"finish_turn": finish_turn, "claim": claim, "base": first.id, "prior": prior}

    def act(self, client: Client, round_: int, subject: str, seen: Json) -> None:
        def compare() -> Acknowledgement:
            seen["finish_turn"]()
            return Acknowledgement()

        def reword() -> Acknowledgement:
            revision = client.author.revise(seen["claim"], _REWORDED, base=seen["base"])
            facts = {"claim": seen["claim"], "revision": revision}
            return Acknowledgement([], [("claim_revised", seen["claim"])], facts)

        if client.competes_in(round_):
            role, write = (EDIT, reword) if client.position_in(round_) == 1 else (COMPARE, compare)
            client.attempt(self.name, subject, role, seen["prior"], write)

    def inspect(
        self, author: Participant, debate: Json, subject: str, attempts: list[Attempt]
    ) -> Iterator[str]:
        made = sum(event.by_machine for event in author.feed(subject).events)
        turns, edits = acknowledged(attempts, COMPARE), acknowledged(attempts, EDIT)
        # A secretary that came after the edit finds nothing, and may have overtaken one that came before.
        if made > 1 or (not made and turns and all(turn.prior for turn in turns)):
            yield _("Findings made: {count}. There must be one.", count=made)
        for edit in edits:
            if author.history(edit.ack.facts["claim"]).heads != [edit.ack.facts["revision"]]:
                yield _("The branches shown are not those that the edits made.")
        for finding in _findings(author, subject):
            if sum(side["on_earlier_wording"] for side in finding["sides"]) != len(edits):
                yield _("A finding is shown on words that the secretary did not compare.")


def _findings(reader: Participant, debate: str) -> list[Json]:
    return [to_json(finding) for finding in reader.findings(debate, kind="same").findings]
