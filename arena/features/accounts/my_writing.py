"""A person's own data, arranged for reading: by debate, each text once, as it was written."""

from dataclasses import dataclass

from arena.core.access import may_read
from arena.core.cards.feedback import feedback_cards
from arena.core.context import ReadContext, view
from arena.core.vocabulary import Aspect, DraftState, Thing
from arena.core.words import read_latest_words
from arena.features.accounts.my_data import Contribution, my_data
from arena.scaffold import Artifact

_WITH_A_PAGE = (Thing.CLAIM, Thing.RELATION, Thing.POLL)


@dataclass(frozen=True)
class Entry:
    """`kind` is a contribution's type, or for an utterance its state. It may also be "note" or "received".

    `person` is who got or sent feedback. It is `shown_on` a page, if the reader may open one.
    """

    kind: str
    at: str
    texts: list[str]
    shown_on: str | None
    person: str | None = None


@dataclass(frozen=True)
class Place:
    """A debate or a group. It has no `title` where the reader may no longer read it."""

    id: str
    title: str | None
    entries: list[Entry]
    voted_in: dict[str, str]


@view
def my_writing(ctx: ReadContext) -> list[Place]:
    tx, data = ctx.tx, my_data(ctx)
    mine = {each.id: each for each in data.contributions}
    things = tx.artifacts({*mine, *data.voted_in, *(each.on for each in mine.values() if each.on)})
    first_pieces = {claim.origin: claim.id for claim in reversed(tx.members(Thing.CLAIM, origins=mine))}
    sent = feedback_cards(tx, [id_ for id_ in mine if things[id_].type == Thing.FEEDBACK])
    recipients = {each.id: each.to for each in sent}

    def entry(each: Contribution, thing: Artifact) -> Entry:
        if thing.type == Thing.UTTERANCE:
            # Its other texts are the stretches that the secretary's links quote, and its descriptions.
            texts = [text for at, text in enumerate(each.texts) if not at or text not in each.texts[0]]
            is_open = each.state in (DraftState.WAITING, DraftState.DISTORTED)
            return Entry(str(each.state), each.at, texts, each.id if is_open else first_pieces.get(each.id))
        texts, kind = each.texts, "note" if Aspect.NOTE in thing.data else each.type
        if thing.type == Thing.CLAIM and (post := mine.get(thing.origin or "")) and post.texts:
            as_posted = post.texts[0][slice(*thing.data["span"])], *post.texts[1:]
            texts = [text for text in texts if text not in as_posted]
        pages = (
            place.id for place in (thing, things.get(each.on or "")) if place and place.type in _WITH_A_PAGE
        )
        return Entry(kind, each.at, list(dict.fromkeys(texts)), next(pages, None), recipients.get(each.id))

    entries = [(each.debate, entry(each, things[each.id])) for each in mine.values()]
    entries += (
        (each.debate, Entry("received", each.at, [each.text], each.on, each.author)) for each in data.feedback
    )
    by_place: dict[str, list[Entry]] = {}
    for place, each in sorted(entries, key=lambda pair: pair[1].at):
        if each.texts:
            by_place.setdefault(place, []).append(each)
    for poll in data.voted_in:
        by_place.setdefault(things[poll].scope, [])
    readable = {place for place in by_place if may_read(ctx, place)}
    polls = [poll for poll in data.voted_in if things[poll].scope in readable]
    words = read_latest_words(tx, [*readable, *polls])
    return [
        Place(
            place,
            words[place].text if place in readable else None,
            written,
            {poll: words[poll].text for poll in polls if things[poll].scope == place},
        )
        for place, written in by_place.items()
        if written or place in readable
    ]
