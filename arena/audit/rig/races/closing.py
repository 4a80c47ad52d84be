"""A vote against a close: a counted ballot is in the result, a late one is not, and the result stays."""

from collections.abc import Iterator

from arena.api import Participant, to_json
from arena.audit.rig.attempts import Acknowledgement, Attempt, acknowledged
from arena.audit.rig.fixtures import Client
from arena.audit.rig.publishing import Json
from arena.audit.rig.races.race import Race
from arena.messages import N_, _

VOTE = "vote"
CLOSE = "close"
AUTHORS_OPTION = "The old harbour"


class VoteAgainstClose(Race):
    """Each voter has an option to themselves, so a result shows exactly whose ballots are in it."""

    name = "vote_against_close"
    title = N_("A vote against a close")
    roles = (VOTE, CLOSE)

    def set_up(self, author: Participant, debate: str, processes: int) -> str:
        options = [AUTHORS_OPTION, *map(_option_of, range(processes))]
        poll = author.open_poll(debate, "Where should the ferry land?", options)
        # Having voted, the author may see the open count, which is the state that workers act from.
        author.vote(poll, {option.text: option.id for option in author.poll(poll).options}[AUTHORS_OPTION])
        return poll

    def read(self, client: Client, subject: str) -> Json:
        return _results(client.author, subject)

    def act(self, client: Client, round_: int, subject: str, seen: Json) -> None:
        option = _option_of(client.number)

        def vote() -> Acknowledgement:
            receipt = client.myself.vote(subject, seen["ids"][option])
            facts = {"counted": receipt.counted, "then": _results(client.author, subject)}
            return Acknowledgement(facts=facts)

        def close() -> Acknowledgement:
            client.author.close_poll(subject)
            return Acknowledgement([], [("poll_closed", subject)], {"then": _results(client.author, subject)})

        role, write = (VOTE, vote) if client.position_in(round_) else (CLOSE, close)
        client.attempt(self.name, subject, role, None if seen["closed"] else repr(seen["ballots"]), write)

    def inspect(
        self, author: Participant, debate: Json, subject: str, attempts: list[Attempt]
    ) -> Iterator[str]:
        final, done = _results(author, subject), acknowledged(attempts)
        votes = acknowledged(attempts, VOTE)
        counted = [vote for vote in votes if vote.ack.facts["counted"]]
        if len(done) != len(attempts):
            yield _("A ballot or a close was turned away instead of being recorded.")
        if not final["closed"]:
            yield _("The poll was not closed.")
        if final["ballots"] != dict.fromkeys([AUTHORS_OPTION, *(_option_of(v.worker) for v in counted)], 1):
            yield _("The closed result does not hold exactly the ballots acknowledged as counted.")
        if any(
            attempt.ack.facts["then"]["closed"] and attempt.ack.facts["then"] != final for attempt in done
        ):
            yield _("The result changed after the poll was closed.")
        if any(vote.prior is None for vote in counted):
            yield _("A ballot was counted although its voter had seen the poll closed.")
        if any(not (vote.ack.facts["counted"] or vote.ack.facts["then"]["closed"]) for vote in votes):
            yield _("A ballot was called late while the poll was open.")


def _option_of(worker: int) -> str:
    return f"Pier {worker}"


def _results(author: Participant, poll: str) -> Json:
    shown = to_json(author.results(poll))
    return {
        "closed": shown["closed"],
        "ids": {option["text"]: option["id"] for option in shown["options"]},
        "ballots": {option["text"]: option["ballots"] for option in shown["options"] if option["ballots"]},
    }
