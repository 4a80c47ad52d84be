"""An imported poll has no ballots of its own. Its result is stored as it came, and never changes."""

from arena.core.readings import CannotCompute
from arena.core.record import Answer, Moment, Result, Share
from arena.core.vocabulary import Aspect
from arena.messages import N_, _
from arena.scaffold import Artifact, Reader, Revision

ANSWERS = {
    Answer.AGREE: N_("Agree"),
    Answer.DISAGREE: N_("Disagree"),
    Answer.PASS: N_("Pass"),
}


def stored_result(wording: Revision) -> Result | None:
    """Without its course over time. Each list of ballots follows the options' `column`."""
    stored = wording.data["result"]
    if stored is None:
        return None
    shares = tuple(Share(**{**each, "ballots": tuple(each["ballots"])}) for each in stored["by_conditions"])
    return Result(**{**stored, "ballots": tuple(stored["ballots"]), "by_conditions": shares})


def stored_moments(tx: Reader, poll: str, wording: str) -> tuple[Moment, ...]:
    return tuple(
        Moment(each["cast"], each["at"], tuple(each["ballots"]))
        for mark in tx.marks([poll], Aspect.IMPORTED)
        if mark.key == wording
        for each in mark.data["over_time"]
    )


def why_no_result(poll: Artifact) -> CannotCompute:
    if poll.data["was_open"]:
        return CannotCompute(_("The poll was still open when it was exported, so its ballots were left out."))
    return CannotCompute(_("The source has no ballot on this wording."))
