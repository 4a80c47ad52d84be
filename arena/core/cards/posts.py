"""A post as people read it: whole, as its author wrote it, with its pieces marked inside it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from arena.core.cards.claim_cards import ClaimCard, claim_cards, prefetch_cards
from arena.core.context import ReadContext
from arena.core.json_values import timestamp
from arena.core.provenance import BODIES_LEFT_OUT
from arena.core.vocabulary import YES, Aspect, Thing
from arena.scaffold import Member, Reader
from arena.scaffold.records import Siblings


class Stretch(NamedTuple):
    """Some of a post's text: a piece, or what stands between two. A piece may since have been `reworded`."""

    text: str
    claim: str | None = None
    reworded: bool = False


@dataclass(frozen=True)
class Post:
    """`stretches` are its text as it was posted, or empty where that must not or need not be shown.

    The pieces that are `apart` stand after it, in their present wording. The `lead` has what the author said
    of the whole. An imported post has no time.
    """

    id: str
    at: str | None
    lead: ClaimCard
    pieces: list[ClaimCard]
    stretches: list[Stretch]
    apart: list[ClaimCard]
    side: str | None

    @property
    def holder(self) -> str:
        """What to ask for the replies to."""
        return self.id if self.pieces[1:] else self.lead.id


def post_of(claim: Member) -> str:
    """An imported claim may be a post by itself."""
    return claim.origin or claim.id


def posts_holding(ctx: ReadContext, claims: Collection[str], beside: Collection[str] = ()) -> dict[str, Post]:
    """The post of each claim, by the id of any of its pieces. The cards of those `beside` are read too."""
    tx = ctx.tx
    asked = {post_of(claim): claim.id for claim in tx.members(Thing.CLAIM, ids=claims)}
    sources = _sources(tx, list(asked.values()))
    pieces = {post: sources[claim].ids or [claim] for post, claim in asked.items()}
    every = [id_ for ids in pieces.values() for id_ in ids]
    prefetch_cards(tx, [*every, *beside])
    cards, histories = {card.id: card for card in claim_cards(ctx, every)}, tx.revisions(every)
    reworded = {id_ for id_ in every if histories[id_][1:]}
    # Concealing a piece conceals the text that it was cut from.
    concealed = {mark.subject for mark in tx.marks(every, Aspect.CONCEALED) if mark.value == YES}
    found: dict[str, Post] = {}
    for id_, claim in asked.items():
        source = sources[claim]._replace(body=None) if concealed.intersection(pieces[id_]) else sources[claim]
        post = _post(id_, [cards[piece] for piece in pieces[id_]], source, reworded)
        found |= dict.fromkeys(pieces[id_], post)
    return found


def _sources(tx: Reader, claims: list[str]) -> Mapping[str, Siblings]:
    known: dict[str, Siblings] = tx.local.setdefault("sources", {})
    if missing := [claim for claim in claims if claim not in known]:
        known |= tx.with_siblings(Thing.CLAIM, missing)
    return known


def _post(id_: str, pieces: list[ClaimCard], source: Siblings, reworded: set[str]) -> Post:
    # Under release 0.1.0, several pieces could have what was said of the whole.
    lead = next((each for each in pieces if each.position or each.filed_as), pieces[0])
    changed = [piece for piece in pieces if piece.id in reworded]
    readable = source.body not in (None, *BODIES_LEFT_OUT.values()) and not any(
        wording.withheld for piece in pieces for wording in piece.wordings
    )
    is_whole = readable and len(changed) != len(pieces)
    return Post(
        id_,
        None if lead.imported else timestamp(source.at),
        lead,
        pieces,
        _stretches(str(source.body), pieces, reworded) if is_whole else [],
        changed if is_whole else pieces,
        next((piece.side for piece in pieces if piece.side), None),
    )


def _stretches(text: str, pieces: list[ClaimCard], reworded: set[str]) -> list[Stretch]:
    found, reached = list[Stretch](), 0
    for piece in pieces:
        start, end = piece.span
        found += Stretch(text[reached:start]), Stretch(text[start:end], piece.id, piece.id in reworded)
        reached = end
    found[0] = Stretch(found[0].text.lstrip())
    return [stretch for stretch in (*found, Stretch(text[reached:].rstrip())) if stretch.text]
