"""The secretary's result against a human edit: what is published holds every acknowledged edit."""

from collections.abc import Iterator

from arena.api import Participant
from arena.audit.rig.attempts import REFUSED, Acknowledgement, Attempt, acknowledged
from arena.audit.rig.fixtures import Client
from arena.audit.rig.publishing import Json, claims_from, publish, published_as_accepted, waiting_draft
from arena.audit.rig.races.race import Race
from arena.messages import N_, _

PUBLISH = "publish"
EDIT = "edit"

# The edits touch different parts of the text, and none renumbers another's: any order has one outcome.
_PIECES = ("The ferry is cheap", "it is slow", "The bridge is old", "The tunnel is new", "The route passes")
_OPENING = "{}, but {}. {}. {}. {}".format(*_PIECES)
_OVERRULE, _JOIN = "overrule", "join"
_JOINED_PIECE = 3
_AUTHORS_KIND = "related_to"


class SecretaryAgainstEdit(Race):
    """One worker publishes the secretary's split and link. Each of the others makes a different edit."""

    name = "secretary_against_edit"
    title = N_("The secretary's result against a human edit")
    roles = (PUBLISH, EDIT)

    def set_up(self, author: Participant, debate: str, processes: int) -> str:
        return author.submit(debate, f"{_OPENING} {' '.join(_places_to_cut(processes))}.").id

    def read(self, client: Client, subject: str) -> Json | None:
        return waiting_draft(client.author, subject)

    def act(self, client: Client, round_: int, subject: str, seen: Json) -> None:
        if place := client.position_in(round_):
            edits = [_OVERRULE, _JOIN, *_places_to_cut(client.fixtures.processes)]
            edit = edits[(place + round_) % len(edits)]
            client.attempt(
                self.name, subject, EDIT, _state(seen), lambda: _make(edit, client.author, subject)
            )
            return
        # Answers to a draft that has changed are refused. Each editor can cause that once.
        for _attempt in range(client.fixtures.processes):
            if self._publish(client, seen) != REFUSED or not (again := self.read(client, subject)):
                return
            seen = again

    def _publish(self, client: Client, seen: Json) -> str:
        return client.attempt(
            self.name, seen["id"], PUBLISH, _state(seen), lambda: publish(client.author, seen)
        )

    def inspect(
        self, author: Participant, debate: Json, subject: str, attempts: list[Attempt]
    ) -> Iterator[str]:
        published = acknowledged(attempts, PUBLISH)
        if len(published) != 1:
            yield _("Confirmations acknowledged: {count}. There must be one.", count=len(published))
            return
        if not published_as_accepted(debate, subject, published[0].ack):
            yield _("What is published is not what the author accepted.")
        made = {attempt.ack.facts["edit"] for attempt in acknowledged(attempts, EDIT)}
        found = _edits_published(debate, subject)
        for edit in sorted(made - found):
            yield _("An acknowledged edit ({edit}) is missing from what was published.", edit=edit)
        for edit in sorted(found - made):
            yield _("What was published has an edit ({edit}) that was never acknowledged.", edit=edit)


def _places_to_cut(processes: int) -> list[str]:
    """With the join and the overruling, enough for every editor to have an edit of their own."""
    return [f"stop{number:02}" for number in range(max(1, processes - 3))]


def _state(draft: Json) -> str:
    return repr(([each["id"] for each in draft["propositions"]], [e["overruled"] for e in draft["links"]]))


def _make(edit: str, author: Participant, draft: str) -> Acknowledgement:
    if edit == _OVERRULE:
        author.overrule_draft_link(draft, 1, _AUTHORS_KIND)
    elif edit == _JOIN:
        author.join(draft, _JOINED_PIECE)
    else:
        author.cut(draft, edit)
    return Acknowledgement(facts={"edit": edit})


def _edits_published(debate: Json, draft: str) -> set[str]:
    texts = {claim["id"]: claim["text"] for claim in claims_from(debate, draft)}
    found = {text.split()[0].rstrip(".") for text in texts.values() if not text.startswith(_PIECES)}
    if not any(text.startswith(_PIECES[_JOINED_PIECE]) for text in texts.values()):
        found.add(_JOIN)
    links = [(link["kind"], link["by_machine"]) for link in debate["relations"] if link["from"] in texts]
    if links == [(_AUTHORS_KIND, False)]:
        found.add(_OVERRULE)
    return found
