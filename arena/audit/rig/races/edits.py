"""Two edits of one claim: both are kept, each as a branch from the wording that its author saw."""

from collections.abc import Iterator

from arena.api import Participant
from arena.audit.rig.attempts import Acknowledgement, Attempt, acknowledged
from arena.audit.rig.fixtures import Client
from arena.audit.rig.publishing import Json, say
from arena.audit.rig.races.race import Race
from arena.messages import N_, _

REVISE = "revise"


class TwoEdits(Race):
    name = "two_edits"
    title = N_("Two edits of one claim")
    roles = (REVISE, REVISE)

    def set_up(self, author: Participant, debate: str, processes: int) -> str:
        return say(author, debate, "The ferry leaves from the harbour.")

    def read(self, client: Client, subject: str) -> Json:
        return {"heads": client.author.history(subject).heads}

    def act(self, client: Client, round_: int, subject: str, seen: Json) -> None:
        base, text = seen["heads"][0], f"The ferry leaves from pier {client.number}."

        def revise() -> Acknowledgement:
            revision = client.author.revise(subject, text, base=base)
            return Acknowledgement([revision], [("claim_revised", subject)], {"base": base, "text": text})

        client.attempt(self.name, subject, REVISE, repr(sorted(seen["heads"])), revise)

    def inspect(
        self, author: Participant, debate: Json, subject: str, attempts: list[Attempt]
    ) -> Iterator[str]:
        history = author.history(subject)
        stored = {revision.id: (revision.text, revision.parents) for revision in history.revisions}
        edits = acknowledged(attempts)
        if len(edits) != len(attempts):
            yield _("An edit was turned away instead of becoming a branch.")
        for edit in edits:
            (revision,) = edit.ack.ids
            if stored.get(revision) != (edit.ack.facts["text"], [edit.ack.facts["base"]]):
                yield _("The revision {id} is not stored with its own words and base.", id=revision)
        if set(history.heads) != set(stored) - {edit.ack.facts["base"] for edit in edits}:
            yield _("The branches shown are not those that the edits made.")
