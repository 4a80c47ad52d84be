"""Confirming a draft as it was shown, which several of the rig's parts do."""

from typing import Any

from arena.api import Participant, to_json
from arena.audit.rig.attempts import Acknowledgement
from arena.errors import WrongState
from arena.features.posting.confirming import Confirmation

Json = dict[str, Any]


def waiting_draft(author: Participant, draft: str) -> Json | None:
    """None once it is published."""
    try:
        shown: Json = to_json(author.draft(draft))
    except WrongState:
        return None
    return shown


def confirm_as_shown(author: Participant, shown: Json) -> Confirmation:
    return author.confirm(shown["id"], {proposition["id"]: "accept" for proposition in shown["propositions"]})


def publish(author: Participant, shown: Json) -> Acknowledgement:
    done = confirm_as_shown(author, shown)
    claims = [claim.id for claim in done.claims]
    return Acknowledgement(
        [*claims, *(claim.revision for claim in done.claims), *(relation.id for relation in done.relations)],
        [("utterance_confirmed", shown["id"])],
        {"claims": claims, "accepted": [each["text"] for each in shown["propositions"] if each["piece"]]},
    )


def say(author: Participant, debate: str, text: str) -> str:
    """Publish a text of one piece, and return its claim."""
    (claim,) = publish(author, to_json(author.submit(debate, text))).facts["claims"]
    return str(claim)


def claims_from(whole_debate: Json, draft: str) -> list[Json]:
    return [claim for claim in whole_debate["claims"] if claim["utterance"] == draft]


def published_as_accepted(whole_debate: Json, draft: str, ack: Acknowledgement) -> bool:
    published = sorted(claim["text"] for claim in claims_from(whole_debate, draft))
    return published == sorted(ack.facts["accepted"])
