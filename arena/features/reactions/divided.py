"""The claims on which reactions are divided. It is the one place where ballots select claims."""

from collections.abc import Collection, Mapping
from hashlib import blake2b

from arena.core.context import ReadContext
from arena.core.lookup import current_heads
from arena.core.vocabulary import Reaction
from arena.core.words import read_words
from arena.features.polls.counting import stepped_tally
from arena.features.reactions.imported import claims_with_imported_counts, imported_counts
from arena.scaffold import Artifact, Reader, Writer

_FEWEST = 10
_NAMELESS_MILLISECONDS = 30 * 86_400_000


def divided_claims(tx: Reader, debate: str) -> set[str]:
    """By the count that may be shown, on a wording that stands and can be read."""
    reacted_to, imported = tx.wordings_with_entries(debate, _FEWEST), claims_with_imported_counts(tx, debate)
    found = current_heads(tx, {*reacted_to.values(), *imported})
    standing = [head for branches in found.values() for head in branches]
    words, elsewhere = read_words(tx, {head.text for head in standing}), imported_counts(tx, imported)
    return {
        head.artifact
        for head in standing
        if not words[head.text].withheld
        and (
            any(map(_is_divided, elsewhere.get(head.id, ())))
            or (head.id in reacted_to and _is_divided(stepped_tally(tx, debate, head.id).ballots))
        )
    }


def _is_divided(ballots: Mapping[str, int]) -> bool:
    agree, disagree = ballots[Reaction.AGREE], ballots[Reaction.DISAGREE]
    return agree + disagree >= _FEWEST and 3 * min(agree, disagree) >= agree + disagree


def note_shown_as_divided(ctx: ReadContext, debate: str, claims: Collection[str]) -> None:
    """That says something of the results, so a later reaction is recorded as having seen them."""
    holder, topic = ctx.me or _nameless(ctx), _topic(debate)

    def note(tx: Writer) -> None:
        tx.keep_scratch(holder, topic, new, {}, expires=None if ctx.me else tx.now + _NAMELESS_MILLISECONDS)

    if ctx.session.is_shown and (new := set(claims) - ctx.tx.all_scratch(holder, topic).keys()):
        ctx.tx.after_commit.append(lambda store: store.write(note, serializable=False))


def was_shown_as_divided(ctx: ReadContext, claim: Artifact) -> bool:
    holders = filter(None, (ctx.me, _nameless(ctx)))
    return any(ctx.tx.scratch(holder, _topic(claim.scope), claim.id) is not None for holder in holders)


def _nameless(ctx: ReadContext) -> str:
    return blake2b(ctx.session.alias.encode(), digest_size=8).hexdigest()


def _topic(debate: str) -> str:
    return f"shown as divided in {debate}"
