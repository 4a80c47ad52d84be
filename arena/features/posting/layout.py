"""How a draft's text is divided, and what its author's joins and cuts do to that. No storage here."""

import json
import unicodedata
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from hashlib import blake2b

from arena import secretary
from arena.core.limits import excerpt, is_blank
from arena.core.vocabulary import Kind, Link
from arena.errors import InvalidInput
from arena.messages import _
from arena.scaffold import Data

Span = tuple[int, int]

BY_AUTHOR = "author"
REJECTED = "rejected"

_RELATION_FOR = {"cause": Link.EXPLAINS, "contrast": Link.QUALIFIES}
_PAUSES = ",;.，、；。"


@dataclass(frozen=True)
class Piece:
    span: Span
    kind: str
    kind_by: str


@dataclass(frozen=True)
class Gap:
    """Why two neighbouring pieces are apart."""

    reason: str
    cue: Span


@dataclass(frozen=True)
class PieceLink:
    """A link that the secretary made. `overruled` is the kind its author gave it instead, or REJECTED."""

    source: int
    target: int
    kind: str
    cues: tuple[Span, ...]
    overruled: str | None = None

    @property
    def needs_answer(self) -> bool:
        """Saying that A is why B is a proposition of its own."""
        return self.kind == Link.EXPLAINS and self.overruled is None


@dataclass(frozen=True)
class Layout:
    """`lead_at` is an offset in the piece that its author chose as the lead."""

    pieces: tuple[Piece, ...]
    gaps: tuple[Gap, ...]
    links: tuple[PieceLink, ...]
    lead_at: int | None = None

    @classmethod
    def whole(cls, text: str) -> "Layout":
        split = cls.split(text)
        if len(split.pieces) == 1:
            return split
        start, end = len(text) - len(text.lstrip()), split.pieces[-1].span[1]
        return cls((_piece(text, start, max(end, len(text.rstrip().rstrip(_PAUSES)))),), (), ())

    @classmethod
    def split(cls, text: str) -> "Layout":
        split = secretary.split(text)
        return cls(
            tuple(Piece(piece.span, piece.kind, secretary.VERSION) for piece in split.pieces),
            tuple(Gap(cut.reason, cut.cue) for cut in split.cuts),
            tuple(
                PieceLink(link.source, link.target, _RELATION_FOR[link.kind], link.cues)
                for link in split.links
            ),
        )

    @classmethod
    def from_data(cls, data: Data) -> "Layout":
        return cls(
            tuple(Piece(**{**piece, "span": tuple(piece["span"])}) for piece in data["pieces"]),
            tuple(Gap(gap["reason"], tuple(gap["cue"])) for gap in data["gaps"]),
            tuple(PieceLink(**{**link, "cues": tuple(map(tuple, link["cues"]))}) for link in data["links"]),
            data.get("lead_at"),
        )

    def to_data(self) -> Data:
        return asdict(self)

    def span_of(self, link: PieceLink) -> Span:
        return covering([self.pieces[link.source].span, self.pieces[link.target].span, *link.cues])

    @property
    def version(self) -> str:
        """It changes with every edit, so that a stale screen can be told from the present one."""
        return blake2b(json.dumps(self.to_data()).encode(), digest_size=6).hexdigest()

    def lead(self, text: str) -> int:
        """The piece that takes what the author says of the whole: theirs, or the first that stands alone."""
        if self.lead_at is not None:
            return next(index for index, piece in enumerate(self.pieces) if self.lead_at < piece.span[1])
        conceded = {
            link.source if secretary.heads_a_concession(text[a:b] for a, b in link.cues) else link.target
            for link in self.links
            if link.kind == Link.QUALIFIES and link.overruled is None
        }
        conceded |= {
            index
            for index, piece in enumerate(self.pieces)
            if secretary.opens_by_conceding(text[slice(*piece.span)])
        }
        reasons = {link.source for link in self.links if link.needs_answer}
        asking = {index for index, piece in enumerate(self.pieces) if piece.kind == Kind.QUESTION}
        introducing = {
            index
            for index, piece in enumerate(self.pieces)
            if secretary.introduces_speaker(text[slice(*piece.span)])
        }
        left = list(range(len(self.pieces)))
        for passed_over in (conceded, reasons, asking, introducing):
            left = [index for index in left if index not in passed_over] or left
        return left[0]

    def unused(self, length: int) -> list[Span]:
        """The stretches of the text that are in no proposition."""
        spans = [piece.span for piece in self.pieces]
        spans += [self.span_of(link) for link in self.links if link.needs_answer]
        found, reached = [], 0
        for start, end in sorted([*spans, (length, length)]):
            if start > reached:
                found.append((reached, start))
            reached = max(reached, end)
        return found

    def joined(self, text: str, first: int) -> "Layout":
        """Make one piece of `first` and the one after it."""
        pair = {first, first + 1}
        inner = [link for link in self.links if {link.source, link.target} == pair]
        # A leading "because" or "although" comes back in, or the joined piece would read wrongly.
        start, end = covering(
            [*(self.pieces[i].span for i in pair), *(cue for link in inner for cue in link.cues)]
        )
        if first > 0:
            start = max(start, self.pieces[first - 1].span[1])
        if first + 2 < len(self.pieces):
            end = min(end, self.pieces[first + 2].span[0])

        def moved(index: int) -> int:
            return index if index <= first else index - 1

        links = (
            replace(link, source=moved(link.source), target=moved(link.target))
            for link in self.links
            if link not in inner
        )
        return Layout(
            (*self.pieces[:first], _piece(text, start, end), *self.pieces[first + 2 :]),
            (*self.gaps[:first], *self.gaps[first + 1 :]),
            tuple({(link.source, link.target, link.kind): link for link in links}.values()),
            self.lead_at,
        )

    def cut(self, text: str, at: int) -> "Layout":
        """Make two pieces of the one that holds the offset `at`."""
        inside = [index for index, piece in enumerate(self.pieces) if piece.span[0] < at < piece.span[1]]
        if not inside or _splits_a_character(text, at):
            raise InvalidInput(_("A cut must fall inside a piece, between two characters."))
        if len(self.pieces) >= secretary.MOST_PIECES:
            raise InvalidInput(
                _(
                    "A post has at most {most} pieces. Join two before you cut another.",
                    most=secretary.MOST_PIECES,
                )
            )
        (index,) = inside
        start, end = self.pieces[index].span
        left_end, right_start = at, at
        while left_end > start and _is_pause(text[left_end - 1]):
            left_end -= 1
        while right_start < end and _is_pause(text[right_start]):
            right_start += 1
        if is_blank(text[start:left_end]) or is_blank(text[right_start:end]):
            raise InvalidInput(_("A cut must leave words on both sides."))

        def moved(own: int, other: int) -> int:
            # A link keeps to the half that is nearer its other end.
            return own + 1 if own > index or (own == index and other > index) else own

        halves = (_piece(text, start, left_end), _piece(text, right_start, end))
        return Layout(
            (*self.pieces[:index], *halves, *self.pieces[index + 1 :]),
            (*self.gaps[:index], Gap(BY_AUTHOR, (left_end, right_start)), *self.gaps[index:]),
            tuple(
                replace(link, source=moved(link.source, link.target), target=moved(link.target, link.source))
                for link in self.links
            ),
            self.lead_at,
        )

    def with_link_overruled(self, index: int, kind: str) -> "Layout":
        link = self.links[index]
        changed = replace(link, overruled=None if kind == link.kind else kind)
        return replace(self, links=(*self.links[:index], changed, *self.links[index + 1 :]))


def covering(spans: Iterable[Span]) -> Span:
    starts, ends = zip(*spans, strict=True)
    return min(starts), max(ends)


def offset_of(text: str, words: str) -> int:
    if words not in text:
        raise InvalidInput(_("The draft does not hold the words “{words}”.", words=excerpt(words)))
    if text.index(words) != text.rindex(words):
        raise InvalidInput(
            _("“{words}” occurs more than once. Give more of the words.", words=excerpt(words))
        )
    return text.index(words)


def _piece(text: str, start: int, end: int) -> Piece:
    return Piece((start, end), secretary.propose_kind(text[start:end]), secretary.VERSION)


def _is_pause(char: str) -> bool:
    return char.isspace() or char in _PAUSES


def _splits_a_character(text: str, at: int) -> bool:
    skin_tone = "\U0001f3fb" <= text[at] <= "\U0001f3ff"
    return skin_tone or unicodedata.category(text[at]).startswith("M") or "\u200d" in text[at - 1 : at + 1]
