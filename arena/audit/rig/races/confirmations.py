"""Two confirmations of one draft: it is published once."""

from collections.abc import Iterator

from arena.api import Participant
from arena.audit.rig.moves import Move, acknowledged
from arena.audit.rig.publishing import Json, publish, published_as_accepted, waiting_draft
from arena.audit.rig.races.race import Race
from arena.audit.rig.table import Seat
from arena.messages import N_, _

CONFIRM = "confirm"


class TwoConfirmations(Race):
    name = "two_confirmations"
    title = N_("Two confirmations of one draft")
    rivals = (CONFIRM, CONFIRM)

    def lay(self, author: Participant, debate: str, processes: int) -> str:
        return author.submit(debate, "The ferry is late because the tide is low.").id

    def look(self, seat: Seat, subject: str) -> Json | None:
        return waiting_draft(seat.author, subject)

    def act(self, seat: Seat, round_: int, subject: str, seen: Json) -> None:
        if seat.goes_for(round_):
            seat.attempt(self.name, subject, CONFIRM, seen["state"], lambda: publish(seat.author, seen))

    def inspect(self, author: Participant, debate: Json, subject: str, moves: list[Move]) -> Iterator[str]:
        confirmed = acknowledged(moves)
        if len(confirmed) != 1:
            yield _("Confirmations acknowledged: {count}. There must be one.", count=len(confirmed))
        elif not published_as_accepted(debate, subject, confirmed[0].told):
            yield _("What is published is not what the author accepted.")
