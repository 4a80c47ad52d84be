"""Two edits of one claim: both are kept, each as a branch from the wording that its author saw."""

from collections.abc import Iterator

from arena.api import Participant
from arena.audit.rig.moves import Acknowledgement, Move, acknowledged
from arena.audit.rig.publishing import Json, say
from arena.audit.rig.races.race import Race
from arena.audit.rig.table import Seat
from arena.messages import N_, _

REVISE = "revise"


class TwoEdits(Race):
    name = "two_edits"
    title = N_("Two edits of one claim")
    rivals = (REVISE, REVISE)

    def lay(self, author: Participant, debate: str, processes: int) -> str:
        return say(author, debate, "The ferry leaves from the harbour.")

    def look(self, seat: Seat, subject: str) -> Json:
        return {"heads": seat.author.history(subject).heads}

    def act(self, seat: Seat, round_: int, subject: str, seen: Json) -> None:
        base, text = seen["heads"][0], f"The ferry leaves from pier {seat.number}."

        def revise() -> Acknowledgement:
            revision = seat.author.revise(subject, text, base=base)
            return Acknowledgement([revision], [("claim_revised", subject)], {"base": base, "text": text})

        seat.attempt(self.name, subject, REVISE, repr(sorted(seen["heads"])), revise)

    def inspect(self, author: Participant, debate: Json, subject: str, moves: list[Move]) -> Iterator[str]:
        history = author.history(subject)
        stored = {revision.id: (revision.text, revision.parents) for revision in history.revisions}
        edits = acknowledged(moves)
        if len(edits) != len(moves):
            yield _("An edit was turned away instead of becoming a branch.")
        for edit in edits:
            (revision,) = edit.told.ids
            if stored.get(revision) != (edit.told.facts["text"], [edit.told.facts["base"]]):
                yield _("The revision {id} is not stored with its own words and base.", id=revision)
        if set(history.heads) != set(stored) - {edit.told.facts["base"] for edit in edits}:
            yield _("The branches shown are not those that the edits made.")
