"""Split a text: mask what is protected, find sentences, cut inside them, and link the pieces."""

from dataclasses import replace

from arena.secretary.findings import Cut, CutReason, Piece, Span, Split
from arena.secretary.kinds import kind_of
from arena.secretary.lexicon import connectives
from arena.secretary.patterns import Pattern
from arena.secretary.splitting.boundaries import CAUSES, CONTRASTS, Boundary, Role, propose_boundaries
from arena.secretary.splitting.cutting import cut_sentence
from arena.secretary.splitting.fragments import without_fragments
from arena.secretary.splitting.leads import find_lead
from arena.secretary.splitting.learned import model
from arena.secretary.splitting.links import link_pieces, without_blurring_additions
from arena.secretary.splitting.protected import mask
from arena.secretary.splitting.sentences import Sentence, find_sentences

# Every piece is a claim to confirm, store, compare and show.
MOST_PIECES = 100
# Weighing a possible cut takes about a millisecond, and other writers wait for a post.
_WEIGHED_PER_PIECE = 4

_PHRASE = Pattern(connectives.PHRASE)
_REASONS: dict[Role, CutReason] = {
    Role.SENTENCE: "sentence",
    Role.LINE: "line",
    Role.SEMICOLON: "semicolon",
    Role.STATEMENT: "learned",
}


def split(text: str) -> Split:
    """The propositions of `text` as verbatim slices, with the reason for each cut and the links.

    Where `MOST_PIECES` would not do, the last piece is all the remaining sentences, after a cut for "limit".
    """
    return split_with(text, model.shipped())


def split_with(text: str, learned: model.Model) -> Split:
    """The same with another model, for training."""
    if not text.strip():
        return Split((), (), ())
    masked = mask(text)
    sentences = find_sentences(text, masked) or [Sentence((0, len(text)), None)]
    start, boundaries, taken = _find_boundaries(masked, sentences, learned)
    end = sentences[taken - 1].span[1]
    boundaries = without_fragments(text, (start, end), without_blurring_additions(boundaries))
    if taken < len(sentences) and not boundaries:
        # A bare "Yes" may be all that there was room for.
        start, end, taken = sentences[0].span[0], sentences[-1].span[1], len(sentences)
    starts = [start, *(boundary.gap[1] for boundary in boundaries)]
    ends = [*(boundary.gap[0] for boundary in boundaries), end]
    cuts = list(map(_cut_at, boundaries))
    if rest := sentences[taken:]:
        starts.append(rest[0].span[0])
        ends.append(rest[-1].span[1])
        cuts.append(Cut("limit", rest[0].cut.cue if rest[0].cut else (end, starts[-1])))
    spans = [_trimmed(text, span) for span in zip(starts, ends, strict=True)]
    pieces = tuple(Piece((start, end), kind_of(masked[start:end])) for start, end in spans)
    return Split(pieces, tuple(cuts), tuple(link_pieces(boundaries)))


def _find_boundaries(
    masked: str, sentences: list[Sentence], learned: model.Model
) -> tuple[int, list[Boundary], int]:
    """Where the first piece begins, every boundary after it, and how many sentences there was room for."""
    boundaries: list[Boundary] = []
    first_start = previous_end = 0
    previous = ""
    allowance = MOST_PIECES * _WEIGHED_PER_PIECE
    for index, sentence in enumerate(sentences):
        offset, end = sentence.span
        body = masked[offset:end]
        lead = find_lead(previous, body) if previous else None
        start = lead.gap[1] if lead else 0
        proposed = propose_boundaries(body, start)
        allowance -= len(proposed)
        start, inner = cut_sentence(body, start, proposed if allowance >= 0 else [], learned)
        pieces_before, for_the_rest = len(boundaries) + (index > 0), index + 1 < len(sentences)
        if pieces_before + len(inner) + 1 + for_the_rest > MOST_PIECES:
            return first_start, boundaries, index
        gap = (previous_end, offset + start)
        if lead:
            if _is_a_phrase(lead) and start == lead.gap[1]:
                gap = (previous_end, offset)
            boundaries.append(replace(_shifted(lead, offset), gap=gap, mark="."))
        elif previous and sentence.cut:
            boundaries.append(Boundary(Role[sentence.cut.reason.upper()], gap, (sentence.cut.cue,)))
        else:
            first_start = offset + start
        boundaries += (_shifted(_with_its_words(boundary), offset) for boundary in inner)
        previous, previous_end = body, end
    return first_start, boundaries, len(sentences)


def _is_a_phrase(boundary: Boundary) -> bool:
    """People take "that's why" or "导致" for words of the statement, unlike "so" or "所以"."""
    return _PHRASE.match(boundary.word) is not None


def _with_its_words(boundary: Boundary) -> Boundary:
    if len(boundary.cues) > 1 or not boundary.mark or not _is_a_phrase(boundary):
        return boundary
    return replace(boundary, gap=(boundary.gap[0], boundary.cues[0][0]))


def _shifted(boundary: Boundary, offset: int) -> Boundary:
    gap, *cues = ((start + offset, end + offset) for start, end in (boundary.gap, *boundary.cues))
    return Boundary(boundary.role, gap, tuple(cues), boundary.word, boundary.mark)


def _trimmed(text: str, span: Span) -> Span:
    piece = text[span[0] : span[1]]
    return span[1] - len(piece.lstrip()), span[0] + len(piece.rstrip())


def _cut_at(boundary: Boundary) -> Cut:
    if boundary.role in CAUSES | CONTRASTS:
        return Cut("cause" if boundary.role in CAUSES else "contrast", boundary.cues[-1])
    return Cut(_REASONS.get(boundary.role, "addition"), boundary.cues[-1])
