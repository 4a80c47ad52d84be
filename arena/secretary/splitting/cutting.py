"""Choose the cuts inside one sentence: proposed boundaries, in their right sense, that no scope forbids."""

from bisect import bisect_left
from dataclasses import replace

from arena.secretary.findings import Span
from arena.secretary.folding import has_han
from arena.secretary.lexicon import connectives
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses, dependence, fronted
from arena.secretary.splitting.boundaries import (
    CAUSES,
    CONTRASTS,
    Boundary,
    Opener,
    Role,
    after_connective,
    find_openers,
)
from arena.secretary.splitting.chinese import dependence as chinese_dependence
from arena.secretary.splitting.chinese import senses as chinese_senses
from arena.secretary.splitting.english import senses as english_senses
from arena.secretary.splitting.learned.model import Model
from arena.secretary.splitting.scopes import Scopes, forbids_every_cut

_BEFORE_AN_OPENER = Pattern(r"(?:(?:but|so|and|however|i think|i believe)(?: that)?,? +)?")
_INNER = {Role.RESULT: Pattern(connectives.INNER_RESULT), Role.CONTRAST: Pattern(connectives.INNER_CONTRAST)}
_LONGEST_PIECE = 1000  # Past this, the rules no longer know what a connective refers to.
_LONGEST_SUBJECT = 12  # Characters before "因为" in "我觉得这个方案因为太贵".


def cut_sentence(
    sentence: str, start: int, boundaries: list[Boundary], model: Model
) -> tuple[int, list[Boundary]]:
    """Where the first piece begins (after a fronted connective, if that was used), and the cuts."""
    if not boundaries or forbids_every_cut(sentence[start:]):
        return start, []
    return _SentenceSplitter(sentence, start, boundaries, model).run()


def inner_connective(sentence: str, at: int) -> tuple[Role, Span] | None:
    """A connective that follows the subject of the clause at `at`, as in "we therefore need"."""
    for role, pattern in _INNER.items():
        if found := pattern.match(sentence, at, at + clauses.WINDOW):
            return role, found.span(found.lastgroup or 0)
    return None


def _is_statement(text: str) -> bool:
    return clauses.may_state(text) and not clauses.is_frame(text) and clauses.length(text) > 2


class _SentenceSplitter:
    """Reads one sentence from left to right. `start` is where the unfinished piece begins."""

    def __init__(self, sentence: str, start: int, boundaries: list[Boundary], model: Model) -> None:
        self.model = model
        self.sentence = sentence
        self.first_start = self.start = start
        self.boundaries = boundaries
        self.openers = find_openers(sentence)
        self.scopes = Scopes(sentence)
        self.made: list[Boundary] = []
        self.spent: Opener | None = None

    def run(self) -> tuple[int, list[Boundary]]:
        for index, proposed in enumerate(self.boundaries):
            if proposed.gap[1] <= self.start:
                continue
            if proposed.gap[0] - self.start > _LONGEST_PIECE:
                break
            opener = self._opener_before(proposed.gap[1])
            if opener and opener is not self.spent and opener.span[0] < proposed.gap[0]:
                if self._close(opener, index):
                    continue
                is_inner = opener.word in ("因为", "由于") and opener.span[0] != self.start
                if not is_inner and opener.word not in ("as", "since"):
                    break  # The fronted clause ends nobody knows where.
                self.spent = opener  # "他因为生病没来" holds its own result; "as" may give a time.
            if proposed.gap[0] <= self.start:
                continue
            for read in (self._read, self._learned):
                boundary = read(index)
                if boundary and not self.scopes.forbid(self.start, boundary):
                    self._make(boundary)
                    break
        return self.first_start, self.made

    def _make(self, boundary: Boundary) -> None:
        self.made.append(boundary)
        self.start = boundary.gap[1]

    def _opener_before(self, end: int) -> Opener | None:
        """The connective that fronts the piece now being read."""
        index = bisect_left(self.openers, self.start, key=lambda opener: opener.span[0])
        if index == len(self.openers) or self.openers[index].span[0] >= end:
            return None
        opener = self.openers[index]
        before = self.sentence[self.start : min(opener.span[0], self.start + clauses.WINDOW)]
        if has_han(opener.word):
            is_near = len(before.rpartition(",")[2]) <= _LONGEST_SUBJECT and len(before) < clauses.WINDOW
            return opener if is_near else None
        if opener.word in ("as", "since") and not clauses.opening_verb(self._right(opener.span[1] + 1)):
            return None
        return opener if _BEFORE_AN_OPENER.fullmatch(before) else None

    def _close(self, opener: Opener, index: int) -> bool:
        boundary = fronted.close(self.sentence, opener, self.boundaries, index)
        if boundary is None or self.scopes.forbid(self.start, boundary):
            return False
        before = self.sentence[self.start : opener.span[0]].rpartition(",")[2]
        if opener.role is Role.AFTER_REASON and chinese_senses.governs(before, self._right(boundary.gap[1])):
            return False
        if (
            len(boundary.cues) == 1
            and has_han(opener.word)
            and "," in self.sentence[self.start : opener.span[0]]
        ):
            return False  # Earlier clauses would be taken for part of the reason.
        if opener.span[0] == self.start:
            start = after_connective(self.sentence, opener.span[1])
            if self.made:
                self.made[-1] = replace(self.made[-1], gap=(self.made[-1].gap[0], start))
            else:
                self.first_start = start
        self._make(boundary)
        return True

    def _right(self, at: int) -> str:
        return self.sentence[at : at + clauses.WINDOW].replace("\n", " ")

    def _left(self, end: int) -> str:
        """The piece so far; of a long one, its two ends."""
        piece = self.sentence[self.start : end].replace("\n", " ")
        half = clauses.WINDOW // 2
        return piece if len(piece) <= clauses.WINDOW else piece[:half] + piece[-half:]

    def _read(self, index: int) -> Boundary | None:
        """The proposed boundary as the cut that it would be, if it stands between two clauses."""
        boundary = self.boundaries[index]
        left, right = self._left(boundary.gap[0]), self._right(boundary.gap[1])
        if boundary.role is Role.FURTHER_REASON and not (self.made and self.made[-1].role is Role.REASON):
            return None
        if boundary.role is Role.ADDITION and not boundary.mark and not self._between_reasons(right):
            return None
        if self._looks_forward(index):
            mark = (boundary.gap[0], boundary.cues[0][0])
            role = Role.SEMICOLON if boundary.mark == ";" else Role.ASIDE
            return Boundary(role, mark, (mark,), mark=boundary.mark) if _is_statement(left) else None
        is_bare = boundary.role in (Role.SEMICOLON, Role.ADDITION) or (
            boundary.role is Role.COMMA and has_han(right)
        )
        inner = inner_connective(self.sentence, boundary.gap[1]) if is_bare and boundary.mark else None
        if inner and _is_statement(left):
            role, cue = inner
            return replace(boundary, role=role, cues=(cue,), word=self.sentence[cue[0] : cue[1]])
        is_chinese = has_han(boundary.word) or has_han(left[-12:]) or has_han(right[:12])
        if is_chinese and boundary.word in ("as", "for", "since", "and"):
            return None
        if is_chinese and chinese_dependence.supposes(boundary, left, right):
            return None
        senses = chinese_senses if is_chinese else english_senses
        return boundary if senses.joins(boundary, left, right) else None

    def _learned(self, index: int) -> Boundary | None:
        """A cut that the rules could not vouch for, if the model proposes it and no rule objects."""
        boundary = self.boundaries[index]
        left, right = self._left(boundary.gap[0]), self._right(boundary.gap[1])
        if self._looks_forward(index) or dependence.binds(boundary, left, right):
            return None
        if not self.model.proposes(self.sentence, boundary):
            return None
        return boundary if boundary.role in CAUSES | CONTRASTS else replace(boundary, role=Role.STATEMENT)

    def _between_reasons(self, right: str) -> bool:
        """The "and" of "A because B and C because D"."""
        return bool(self.made) and self.made[-1].role is Role.REASON and " because " in right

    def _looks_forward(self, index: int) -> bool:
        """In "A，因为B，所以C" the first connective belongs to what follows."""
        boundary = self.boundaries[index]
        if (
            not boundary.mark
            or boundary.role not in (Role.REASON, Role.CONCESSION)
            or boundary.word[0] in "是这那就正原"
        ):
            return False
        if not has_han(boundary.word):
            is_fronted = boundary.mark == ";" and boundary.word in ("because", "since", "as", "although")
            return is_fronted and "," in self._right(boundary.gap[1])
        answer = Role.RESULT if boundary.role is Role.REASON else Role.CONTRAST
        later = (
            later.role for later in self.boundaries[index + 1 : index + 6] if later.role is not Role.COMMA
        )
        return next((role for role in later if role is not Role.ADDITION), None) is answer
