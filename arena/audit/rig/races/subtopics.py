"""Two subtopics from one dispute: one debate is opened."""

from collections.abc import Iterator

from arena.api import Participant, to_json
from arena.audit.rig.attempts import Acknowledgement, Attempt, acknowledged
from arena.audit.rig.fixtures import Client
from arena.audit.rig.publishing import Json, publish, say
from arena.audit.rig.races.race import Race
from arena.errors import WrongState
from arena.messages import N_, _

OPEN = "open"


class TwoSubtopics(Race):
    name = "two_subtopics"
    title = N_("Two subtopics from one dispute")
    roles = (OPEN, OPEN)

    def set_up(self, author: Participant, debate: str, processes: int) -> str:
        claim = say(author, debate, "The ferry pays for itself.")
        publish(author, to_json(author.challenge(claim, "The accounts leave out the fuel.")))
        return claim

    def read(self, client: Client, subject: str) -> Json | None:
        try:
            return {"subtopic": client.myself.suggest_subtopic(subject).dispute.subtopic}
        except WrongState:
            return None

    def act(self, client: Client, round_: int, subject: str, seen: Json) -> None:
        def open_subtopic() -> Acknowledgement:
            child = client.myself.open_subtopic(subject, reasons_shown=True)
            return Acknowledgement([child], [("debate_opened", child), ("subtopic_opened", child)])

        if client.competes_in(round_):
            client.attempt(self.name, subject, OPEN, None if seen["subtopic"] else "flat", open_subtopic)

    def inspect(
        self, author: Participant, debate: Json, subject: str, attempts: list[Attempt]
    ) -> Iterator[str]:
        opened = acknowledged(attempts)
        nested = [child["id"] for child in debate["subtopics"] if child["parent_dispute"] == subject]
        if len(opened) != 1:
            yield _("Subtopics acknowledged: {count}. There must be one.", count=len(opened))
        elif nested != opened[0].ack.ids:
            yield _("The dispute does not lead to the subtopic that was acknowledged.")
