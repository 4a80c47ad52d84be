"""What holds for the split of any text."""

import re
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.secretary import split

CONNECTIVES = (
    "because|so|since|as a result|as|but|and|although|however|therefore|that's why|then"
    "|之所以|是因为|因为|因為|所以|但是|虽然|既然|导致|而且|那么|却"
)
LIST_MARKERS = r"1️⃣|3\.5(?=[.\t]| We)"
FRAGMENTS = [
    *(f" {word} " if word.isascii() else word for word in CONNECTIVES.split("|")),
    *("it is late", "We left", "if ", "he said ", "not ", "Dr. ", "U.S.", "3.5", "https://a.org/b"),
    *("路太窄", "车很多", "如果", "他说", "吗", "\n- ", "\r\n", ", ", ". ", "...", "👍🏽", "👩‍👧", "🇳🇿", "1️⃣"),
    *"，。；？！,.;?!:…—\"'“”()（）「」 \n\t\u3000\u0301\u200d\ufe0f\x01",
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS), max_size=16).map("".join)
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=400)


def extends_a_grapheme(text: str, at: int) -> bool:
    if not 0 < at < len(text) or text[at - 1] in "\r\n\t" or not text[:at].strip():
        return False
    is_joined = text[at - 1 : at + 1] in ("\u200d👧", "🇳🇿")
    return is_joined or text[at] in "\u200d🏽" or unicodedata.category(text[at]).startswith("M")


def check_shape(text: str) -> None:
    result = split(text)
    spans = [piece.span for piece in result.pieces]
    assert bool(spans) == bool(text.strip())
    assert len(result.cuts) == max(len(spans) - 1, 0)
    for start, end in spans:
        assert 0 <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    assert all(0 <= cut.cue[0] < cut.cue[1] <= len(text) for cut in result.cuts)
    for link in result.links:
        assert link.source != link.target
        assert {link.source, link.target} <= set(range(len(spans)))
        assert link.cues
        assert all(text[start:end].strip() for start, end in link.cues)


@SEEDED
@given(TEXTS | st.text())
def test_pieces_are_trimmed_ordered_and_linked_in_range(text: str) -> None:
    check_shape(text)


@SEEDED
@given(TEXTS)
def test_only_marks_markers_and_connectives_are_unused(text: str) -> None:
    edges = [0, *(edge for piece in split(text).pieces for edge in piece.span), len(text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        rest = re.sub(f"{CONNECTIVES}|{LIST_MARKERS}", "", text[start:end])
        assert all(mark.isspace() or unicodedata.category(mark).startswith("P") for mark in rest)


@SEEDED
@given(TEXTS)
def test_no_grapheme_is_cut(text: str) -> None:
    assert not any(extends_a_grapheme(text, edge) for piece in split(text).pieces for edge in piece.span)


@SEEDED
@given(TEXTS.filter(lambda text: not set(text) & set("「」")))
def test_a_quotation_is_never_cut(text: str) -> None:
    assert len(split(f"「{text}」").pieces) == 1


@pytest.mark.parametrize(
    "unit", ["(", "“", '"a ', " ", ".", "a", "所以", "because ", "it is, so ", "因为路窄，", "\n-"]
)
def test_long_repetitive_text_is_split(unit: str) -> None:
    check_shape(f"We left {unit * 3000} now")
