"""One item of an inbox, in the words that each side had at the time."""

from dataclasses import dataclass

from arena.core.cards.claim_cards import Wording, current_wordings, order_for, together, wordings_of
from arena.core.cards.contests import contests_of
from arena.core.cards.posts import posts_holding
from arena.core.cards.relation_cards import RelationCard, cards_as_given
from arena.core.cards.responses import edges_answering
from arena.core.context import ReadContext
from arena.core.links import answer_of, answered_by
from arena.core.names import read_makers
from arena.core.vocabulary import Link, Thing
from arena.core.words import read_latest_words
from arena.scaffold import Artifact


@dataclass(frozen=True)
class InboxItem:
    """`type` is "reply", "challenge", "proposal", "examination" or "taken".

    `to` is your claim or a relation shown on it; for "taken" it is the claim that has your words. `text` and
    `your_text` are as they read today. `said` is the whole post, and `answered` the words that it met.
    `how` is a relation's kind, "quotes" or an examiner's finding, and `kind` the one that a reply's author
    chose. `stated_by` names whoever linked the two, unless that is just its author.

    With `news`, `type` may also be "debate" (a new one in your group), "poll", "deadline", "round" (it was
    revealed), "note", "mention", "feedback" or "report". `to` is then the debate, poll or post that it is
    about, and `your_text` is empty unless feedback is about your post. `debate` may be a group, for feedback.
    `how` is a note's kind, or "closed" for a poll. `closes_at` is a deadline that lies ahead.
    """

    id: str
    type: str
    debate: str
    author: str
    text: str
    to: str
    your_text: str
    is_new: bool
    question: str
    said: str
    answered: str
    how: str | None
    kind: str | None
    stated_by: list[str]
    closes_at: str | None = None


def items_of(ctx: ReadContext, answered: dict[str, str], *, is_new: bool) -> list[InboxItem]:
    tx = ctx.tx
    things = tx.artifacts({*answered, *answered.values()})
    mine = {to: to if things[to].type == Thing.CLAIM else str(things[to].parent) for to in answered.values()}
    wordings = current_wordings(ctx, {*answered, *mine.values()})
    past = wordings_of(
        tx, [each for history in tx.revisions(set(mine.values())).values() for each in history]
    )
    names = read_makers(tx, things.values())
    tx.prefetch(debates := {thing.scope for thing in things.values()})
    questions = read_latest_words(tx, debates)
    posts = posts_holding(ctx, [id_ for id_ in answered if things[id_].type == Thing.CLAIM])
    edges = [edge for edge in edges_answering(tx, mine) if answered.get(answer_of(edge)) == answered_by(edge)]
    own_links = [to for to in mine if to != mine[to]]
    links = {card.id: card for card in cards_as_given(ctx, [*own_links, *(edge.id for edge in edges)])}
    contesting = {(to, c.claim) for to, contests in contests_of(tx, mine).items() for c in contests}
    # A contradiction has one dispute, which may be filed under the other claim.
    mirrored = contests_of(tx, [answer_of(edge) for edge in edges if edge.kind == Link.CONTRADICTS])
    contesting |= {(c.claim, other) for other, contests in mirrored.items() for c in contests}

    def in_words(link: RelationCard) -> str:
        if link.by_machine and link.reason:
            return link.reason
        ends = current_wordings(ctx, link.wordings_then)
        return "\n".join(together(then or ends.get(end, [])) for end, then in link.wordings_then.items())

    def met(thing: Artifact, to: str, stated: list[RelationCard]) -> str:
        if to in links:
            return in_words(links[to])
        if stated:
            return together(stated[0].wordings_then[to] or wordings[to])
        seen: list[str] = thing.data.get("seen") or thing.data.get("wordings") or [thing.data.get("base", "")]
        return together([past[id_] for id_ in seen if id_ in past] or wordings[to])

    def item(id_: str, to: str) -> InboxItem:
        thing, author = things[id_], names[id_]
        stated = [links[edge.id] for edge in edges if answer_of(edge) == id_]
        # What its own author said of it comes first.
        stated = [each for each in stated if each.maker == author] or stated
        text, kind, how = together(wordings.get(id_, [])), None, stated[0].reads_as if stated else None
        said = text
        if thing.type == Thing.CLAIM:
            type_, post = "challenge" if (to, id_) in contesting else "reply", posts[id_]
            kind = None if post.lead.kind_by_machine else post.lead.kind
            then: list[Wording] = stated[0].wordings_then[id_] if stated else []
            said = together(then) or (text if post.apart else "".join(each.text for each in post.stretches))
        elif thing.type == Thing.EXAMINATION:
            type_, how = "examination", thing.data["status"]
        elif ctx.made(thing):
            type_, author = "taken", names[to]
        else:
            type_ = "proposal"
        others = {each.maker for each in stated if each.maker != author and each.kind == how}
        return InboxItem(
            *(id_, type_, thing.scope, author, text, to, together(wordings[mine[to]]), is_new),
            *(questions[thing.scope].text, said, met(thing, to, stated), how, kind),
            stated_by=order_for(ctx).ids(id_, others),
        )

    return [item(id_, to) for id_, to in answered.items()]
