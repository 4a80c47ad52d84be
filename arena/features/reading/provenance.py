"""Where an imported claim came from."""

from dataclasses import dataclass

from arena.core.access import root_of
from arena.core.context import ReadContext
from arena.core.provenance import source_of
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_words
from arena.scaffold import Artifact


@dataclass(frozen=True)
class Provenance:
    """`label` is the source's own title for the claim, and `poll` holds the votes that it got there."""

    source: str
    file: str
    label: str | None
    poll: str | None


def provenance_of(ctx: ReadContext, claim: Artifact) -> Provenance | None:
    source, tx = source_of(claim), ctx.tx
    if source is None:
        return None
    (file,) = tx.marks([root_of(ctx, claim.scope)], Aspect.IMPORTED)
    label = tx.mark_value(claim.id, Aspect.LABEL)
    words = read_words(tx, [file.value, *filter(None, [label])])
    return Provenance(
        source,
        words[file.value].text,
        words[label].text if label else None,
        next((poll.id for poll in tx.members(Thing.POLL, origins=[claim.id])), None),
    )
