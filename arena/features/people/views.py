"""What hosts see of people: their posts, and nothing of ballots, reactions, drafts or sealed posts."""

from dataclasses import dataclass

from arena.core import permissions
from arena.core.access import circle_of, debates_in
from arena.core.cards.claim_cards import order_for
from arena.core.cards.feedback import Feedback, feedback_cards, feedback_to
from arena.core.cards.posts import Post, posts_holding
from arena.core.context import ReadContext, view
from arena.core.lookup import hosts_of, in_batches
from arena.core.names import read_names
from arena.core.paging import PAGE_SIZE, Pager
from arena.core.roster import removed_from, roster_of
from arena.core.vocabulary import Aspect, Invitation
from arena.core.words import read_latest_words
from arena.features.people.feedback import why_no_feedback
from arena.features.people.finding import hosted_circle_with
from arena.features.people.posts import PlacedPost, first_pieces, placed_posts
from arena.scaffold import Reader


@dataclass(frozen=True)
class PersonPage:
    """`title` is the circle's question or name. `about` has the posts that the feedback is on, by claim."""

    name: str
    title: str
    posts: list[PlacedPost]
    next: str | None
    feedback: list[Feedback]
    next_feedback: str | None
    about: dict[str, Post]
    why_no_feedback: str | None


@dataclass(frozen=True)
class Poster:
    """`standing` is "host", "removed", "invited" (and not yet joined), or None."""

    name: str
    standing: str | None
    posts: list[PlacedPost]


@view
def person_page(ctx: ReadContext, circle: str, person: str, after: str | None = None) -> PersonPage:
    """Their posts in fair order, and the hosts' feedback to them as it was written."""
    hosted_circle_with(ctx, circle, person)
    tx, name = ctx.tx, f"{person} in {circle}"

    def posts(then: Reader) -> list[str]:
        return order_for(ctx).claims(name, first_pieces(then, debates_in(then, circle), person))

    def feedback(then: Reader) -> list[str]:
        ids, here = feedback_to(then, person), {circle, circle_of(tx, circle), *debates_in(then, circle)}
        sent = then.artifacts(ids)
        return [id_ for id_ in ids if sent[id_].scope in here]

    with Pager(ctx, PAGE_SIZE, after) as pager:
        claims, next_posts = pager.page(f"posts of {name}", posts)
        sent, next_feedback = pager.page(f"feedback to {name}", feedback)
    cards = feedback_cards(tx, sent)
    return PersonPage(
        read_names(tx, [person], circle)[person],
        read_latest_words(tx, [circle])[circle].text,
        placed_posts(ctx, claims),
        next_posts,
        cards,
        next_feedback,
        posts_holding(ctx, {each.on for each in cards if each.on}),
        why_no_feedback(ctx, circle, person),
    )


@view
def who_posted_what(ctx: ReadContext, circle: str) -> list[Poster]:
    """Everyone by name, whether or not they have posted, each with their posts as they were written."""
    tx, holder = ctx.tx, permissions.hosted_circle(ctx, circle).id
    standings = dict.fromkeys(hosts_of(tx, holder), "host") | dict.fromkeys(
        removed_from(tx, circle), "removed"
    )
    names = read_names(tx, roster_of(tx, circle), circle)
    people = {person: Poster(name, standings.get(person), []) for person, name in names.items()}
    for claims in in_batches([claim.id for claim in first_pieces(tx, debates_in(tx, circle))]):
        for each in placed_posts(ctx, claims):
            people[each.post.lead.author_id].posts.append(each)
    for person in people.values():
        person.posts.sort(key=lambda each: each.post.at or "")
    unused = [mark.subject for mark in tx.marks_in(holder, Aspect.INVITATION, [Invitation.PERSONAL])]
    for id_, label in read_latest_words(tx, unused).items():
        if not label.withheld:
            people[id_] = Poster(label.text, "invited", [])
    return [people[id_] for id_ in sorted(people, key=lambda id_: (people[id_].name.casefold(), id_))]
