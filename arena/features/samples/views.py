"""The cuts that authors confirmed or corrected, as samples on which to evaluate a secretary."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from hashlib import blake2b

from arena.core import permissions
from arena.core.context import ReadContext, view
from arena.core.fair_order import FairOrder
from arena.core.operations import operation
from arena.core.vocabulary import Aspect, DraftState, Link, Thing, Way
from arena.core.words import read_latest_words
from arena.features.posting.layout import Layout, Span
from arena.features.samples.consent import people_allowing_samples
from arena.messages import _
from arena.scaffold import Artifact, Reader

AUTHOR = "author"
CONFIRMED = "confirmed"
CORRECTED = "corrected"

_LINK_KINDS: dict[str, str] = {Link.EXPLAINS: "cause", Link.QUALIFIES: "contrast"}


@dataclass(frozen=True)
class SampleLink:
    from_: int
    to: int
    kind: str


@dataclass(frozen=True)
class Origin:
    """`cuts` is "confirmed" if they are as this `secretary` proposed them, else "corrected"."""

    secretary: str
    cuts: str


@dataclass(frozen=True)
class AuthorSample:
    id: str
    lang: str
    text: str
    units: list[Span]
    links: list[SampleLink]
    labelled_by: str
    origin: Origin


@dataclass(frozen=True)
class AuthorSamples:
    samples: list[AuthorSample]
    why_empty: str | None = None


@operation(slow=True)
@view
def author_samples(ctx: ReadContext) -> AuthorSamples:
    """Operator: the published, readable texts of the people who opted in, from the whole store."""
    permissions.require_operator(ctx)
    tx = ctx.tx
    people = people_allowing_samples(tx)
    if not people:
        return AuthorSamples([], _("Nobody is opted in. An author opts in with: arena samples allow"))
    written = [draft.id for person in people for draft in tx.members(Thing.UTTERANCE, agent=person)]
    confirmed = {
        ending.subject: Layout.from_data(ending.data["layout"])
        for ending in tx.marks(written, Aspect.ENDING)
        # Posting a text whole says nothing about where it could be cut.
        if ending.value == DraftState.CONFIRMED and ending.data.get("way") != Way.WHOLE
    }
    if not confirmed:
        return AuthorSamples([], _("The people who opted in have published nothing."))
    texts = {id_: words.text for id_, words in read_latest_words(tx, confirmed).items() if not words.withheld}
    if not texts:
        return AuthorSamples([], _("All that was published by people who opted in is erased or concealed."))

    # The database drew these ids at random, so the seed is nobody's choice and owes nothing to time.
    order = FairOrder(" ".join(sorted(texts)))
    utterances = order.arrange("samples", tx.artifacts(texts).values(), lambda u: (u.agent, u.id))
    return AuthorSamples([_sample(tx, each, texts[each.id], confirmed[each.id]) for each in utterances])


def _sample(tx: Reader, utterance: Artifact, text: str, confirmed: Layout) -> AuthorSample:
    units = [piece.span for piece in confirmed.pieces]
    proposed = [piece.span for piece in Layout.from_data(utterance.data["layout"]).pieces]
    return AuthorSample(
        # The utterance's own id would lead straight to its author.
        blake2b(utterance.id.encode(), digest_size=8).hexdigest(),
        _language_by_script(text),
        text,
        units,
        _links_kept(tx, utterance, confirmed),
        AUTHOR,
        Origin(utterance.data["secretary"], CONFIRMED if units == proposed else CORRECTED),
    )


def _links_kept(tx: Reader, utterance: Artifact, confirmed: Layout) -> list[SampleLink]:
    """A link that its author overruled, even after confirming, is not their label."""
    if not confirmed.links:
        return []
    pieces = [piece.id for piece in tx.members(Thing.CLAIM, origins=[utterance.id])]
    made = [relation.id for relation in tx.members(Thing.RELATION, origins=[utterance.id])]
    overruled = tx.edges(ids=[mark.subject for mark in tx.marks(made, Aspect.OVERRULED)])
    gone = {(edge.source, edge.kind, edge.target) for edge in overruled}
    return [
        SampleLink(link.source, link.target, _LINK_KINDS[link.kind])
        for link in confirmed.links
        if (pieces[link.source], link.kind, pieces[link.target]) not in gone
    ]


def _language_by_script(text: str) -> str:
    """A guess between the two languages that the secretary reads, or "und" for undetermined."""
    scripts = Counter(unicodedata.name(char, "").partition(" ")[0] for char in text if char.isalpha())
    if scripts["HIRAGANA"] or scripts["KATAKANA"]:
        return "und"
    # A Chinese character says about as much as four letters.
    if 4 * scripts["CJK"] > scripts.total() - scripts["CJK"]:
        return "zh"
    return "en" if 2 * scripts["LATIN"] > scripts.total() else "und"
