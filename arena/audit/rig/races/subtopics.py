"""Two subtopics from one dispute: one debate is opened."""

from collections.abc import Iterator

from arena.api import Participant, to_json
from arena.audit.rig.moves import Acknowledgement, Move, acknowledged
from arena.audit.rig.publishing import Json, publish, say
from arena.audit.rig.races.race import Race
from arena.audit.rig.table import Seat
from arena.errors import WrongState
from arena.messages import N_, _

OPEN = "open"


class TwoSubtopics(Race):
    name = "two_subtopics"
    title = N_("Two subtopics from one dispute")
    rivals = (OPEN, OPEN)

    def lay(self, author: Participant, debate: str, processes: int) -> str:
        claim = say(author, debate, "The ferry pays for itself.")
        publish(author, to_json(author.challenge(claim, "The accounts leave out the fuel.")))
        return claim

    def look(self, seat: Seat, subject: str) -> Json | None:
        try:
            return {"subtopic": seat.myself.suggest_subtopic(subject).dispute.subtopic}
        except WrongState:
            return None

    def act(self, seat: Seat, round_: int, subject: str, seen: Json) -> None:
        def open_subtopic() -> Acknowledgement:
            child = seat.myself.open_subtopic(subject, reasons_shown=True)
            return Acknowledgement([child], [("debate_opened", child), ("subtopic_opened", child)])

        if seat.goes_for(round_):
            seat.attempt(self.name, subject, OPEN, None if seen["subtopic"] else "flat", open_subtopic)

    def inspect(self, author: Participant, debate: Json, subject: str, moves: list[Move]) -> Iterator[str]:
        opened = acknowledged(moves)
        nested = [child["id"] for child in debate["subtopics"] if child["parent_dispute"] == subject]
        if len(opened) != 1:
            yield _("Subtopics acknowledged: {count}. There must be one.", count=len(opened))
        elif nested != opened[0].told.ids:
            yield _("The dispute does not lead to the subtopic that was acknowledged.")
