"""A post against a reveal: it is revealed with the others or published directly, and never left sealed."""

from collections.abc import Iterator
from functools import partial

from arena.api import Participant, to_json
from arena.audit.rig.attempts import Acknowledgement, Attempt, acknowledged
from arena.audit.rig.fixtures import Client
from arena.audit.rig.publishing import Json, confirm_as_shown, published_as_accepted
from arena.audit.rig.races.race import Race
from arena.messages import N_, _

POST = "post"
REVEAL = "reveal"


class PostAgainstReveal(Race):
    """A round seals a whole debate, so each fixture is a debate of its own.

    Every worker posts under the author's name, whose own sealed posts are the state that they act from.
    """

    name = "post_against_reveal"
    title = N_("A post against a reveal")
    roles = (POST, REVEAL)

    def set_up(self, author: Participant, debate: str, processes: int) -> str:
        own = author.ask("What should the ferry carry?")
        author.open_round(own)
        return own

    def read(self, client: Client, subject: str) -> Json:
        seen: Json = to_json(client.author.sealed_posts(subject))
        return seen

    def act(self, client: Client, round_: int, subject: str, seen: Json) -> None:
        if not client.competes_in(round_):
            return
        prior = seen["round"] and repr(seen["posts"])
        if client.position_in(round_):
            client.attempt(self.name, subject, POST, prior, partial(_post, client, subject))
        else:
            client.attempt(self.name, subject, REVEAL, prior, partial(_reveal, client, subject))

    def inspect(
        self, author: Participant, debate: Json, subject: str, attempts: list[Attempt]
    ) -> Iterator[str]:
        after, whole = author.sealed_posts(subject), to_json(author.whole_debate(subject))
        if len(acknowledged(attempts)) != len(attempts):
            yield _("A post or a reveal was turned away instead of being recorded.")
        if after.posts:
            yield _("A post is still sealed after the reveal.")
        for post in acknowledged(attempts, POST):
            if not published_as_accepted(whole, post.ack.facts["draft"], post.ack):
                yield _("What is published is not what the author accepted.")
        actions = [event.action for event in author.feed(subject).events]
        if "round_revealed" not in actions:
            yield _("The round was not revealed.")
        elif "utterance_confirmed" in actions[: actions.index("round_revealed")]:
            yield _("A post was public before the reveal.")


def _post(client: Client, debate: str) -> Acknowledgement:
    shown = to_json(client.author.submit(debate, f"It should carry the bicycle of worker {client.number}."))
    done = confirm_as_shown(client.author, shown)
    accepted = [each["text"] for each in shown["propositions"] if each["piece"]]
    events = [("utterance_confirmed", done.id)]
    facts = {"draft": done.id, "accepted": accepted}
    return Acknowledgement([], [], facts, events) if done.round else Acknowledgement([], events, facts)


def _reveal(client: Client, debate: str) -> Acknowledgement:
    return Acknowledgement([], [("round_revealed", client.author.reveal_round(debate))])
