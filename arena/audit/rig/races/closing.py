"""A vote against a close: a counted ballot is in the result, a late one is not, and the result stays."""

from collections.abc import Iterator

from arena.api import Participant, to_json
from arena.audit.rig.moves import Acknowledgement, Move, acknowledged
from arena.audit.rig.publishing import Json
from arena.audit.rig.races.race import Race
from arena.audit.rig.table import Seat
from arena.messages import N_, _

VOTE = "vote"
CLOSE = "close"
AUTHORS_OPTION = "The old harbour"


class VoteAgainstClose(Race):
    """Each voter has an option to themselves, so a result shows exactly whose ballots are in it."""

    name = "vote_against_close"
    title = N_("A vote against a close")
    rivals = (VOTE, CLOSE)

    def lay(self, author: Participant, debate: str, processes: int) -> str:
        options = [AUTHORS_OPTION, *map(_option_of, range(processes))]
        poll = author.open_poll(debate, "Where should the ferry land?", options)
        # Having voted, the author may see the open count, which is the state that workers act from.
        author.vote(poll, {option.text: option.id for option in author.poll(poll).options}[AUTHORS_OPTION])
        return poll

    def look(self, seat: Seat, subject: str) -> Json:
        return _results(seat.author, subject)

    def act(self, seat: Seat, round_: int, subject: str, seen: Json) -> None:
        option = _option_of(seat.number)

        def vote() -> Acknowledgement:
            receipt = seat.myself.vote(subject, seen["ids"][option])
            facts = {"counted": receipt.counted, "then": _results(seat.author, subject)}
            return Acknowledgement(facts=facts)

        def close() -> Acknowledgement:
            seat.author.close_poll(subject)
            return Acknowledgement([], [("poll_closed", subject)], {"then": _results(seat.author, subject)})

        role, write = (VOTE, vote) if seat.place_in(round_) else (CLOSE, close)
        seat.attempt(self.name, subject, role, None if seen["closed"] else repr(seen["ballots"]), write)

    def inspect(self, author: Participant, debate: Json, subject: str, moves: list[Move]) -> Iterator[str]:
        final, done = _results(author, subject), acknowledged(moves)
        votes = acknowledged(moves, VOTE)
        counted = [vote for vote in votes if vote.told.facts["counted"]]
        if len(done) != len(moves):
            yield _("A ballot or a close was turned away instead of being recorded.")
        if not final["closed"]:
            yield _("The poll was not closed.")
        if final["ballots"] != dict.fromkeys([AUTHORS_OPTION, *(_option_of(v.worker) for v in counted)], 1):
            yield _("The closed result does not hold exactly the ballots acknowledged as counted.")
        if any(move.told.facts["then"]["closed"] and move.told.facts["then"] != final for move in done):
            yield _("The result changed after the poll was closed.")
        if any(vote.prior is None for vote in counted):
            yield _("A ballot was counted although its voter had seen the poll closed.")
        if any(not (vote.told.facts["counted"] or vote.told.facts["then"]["closed"]) for vote in votes):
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
