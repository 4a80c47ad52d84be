"""Two confirmations of one draft: it is published once."""

from collections.abc import Iterator

from arena.api import Participant
from arena.audit.rig.attempts import Attempt, acknowledged
from arena.audit.rig.fixtures import Client
from arena.audit.rig.publishing import Json, publish, published_as_accepted, waiting_draft
from arena.audit.rig.races.race import Race
from arena.messages import N_, _

CONFIRM = "confirm"


class TwoConfirmations(Race):
    name = "two_confirmations"
    title = N_("Two confirmations of one draft")
    roles = (CONFIRM, CONFIRM)

    def set_up(self, author: Participant, debate: str, processes: int) -> str:
        return author.submit(debate, "The ferry is late because the tide is low.").id

    def read(self, client: Client, subject: str) -> Json | None:
        return waiting_draft(client.author, subject)

    def act(self, client: Client, round_: int, subject: str, seen: Json) -> None:
        if client.competes_in(round_):
            client.attempt(self.name, subject, CONFIRM, seen["state"], lambda: publish(client.author, seen))

    def inspect(
        self, author: Participant, debate: Json, subject: str, attempts: list[Attempt]
    ) -> Iterator[str]:
        confirmed = acknowledged(attempts)
        if len(confirmed) != 1:
            yield _("Confirmations acknowledged: {count}. There must be one.", count=len(confirmed))
        elif not published_as_accepted(debate, subject, confirmed[0].ack):
            yield _("What is published is not what the author accepted.")
