"""Starting a server is the dearest step, so questions that cannot disturb one another share one."""

from typing import Any

from arena.audit.findings import CannotTell, Examination, Finding
from arena.audit.target import Target

ORDER, TOUR, BALLOTS = "web_order", "web_tour", "web_ballots"
RESPONSES, CROWD = "web_responses", "web_crowd"
DRAWN, DRAWN_RESPONSES = "browser_crowd", "browser_responses"


def answer_to(target: Target, run: str, question: str) -> Any:
    answer = target.probe(run)[question]
    if "cannot_tell" in answer:
        raise CannotTell(*answer["cannot_tell"])
    return answer


def unknown_to(target: Target, run: str) -> Examination:
    return Examination(blind_spots=[Finding(*spot) for spot in target.probe(run)["unknown"]])
