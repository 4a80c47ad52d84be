"""What taking out tone must leave alone. The audit's minimal pairs show what it must not."""

import pytest

from arena.secretary import propose_kind, split
from arena.secretary.tone import blanked


@pytest.mark.parametrize("text", ["Really does help a lot", "Certainly is true of buses", "Of course", "唉"])
def test_what_is_left_is_not_taken_for_a_question(text):
    assert propose_kind(text) == "claim"


@pytest.mark.parametrize(
    "text", ["the trial period is short", "with respect to fares", "根本原因是票价", "i look away"]
)
def test_the_same_words_stay_where_they_carry_meaning(text):
    assert blanked(text) == text


@pytest.mark.parametrize("text", ["不好意思，调查显示渡口很远", "With respect. The ferry is slow. You idiot"])
def test_a_courtesy_or_an_insult_is_no_piece_of_its_own(text):
    assert [piece.span for piece in split(text).pieces] == [(0, len(text))]
