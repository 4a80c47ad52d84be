"""What the encoder adds to grouping."""

from arena.secretary.grouping.loading import grouper
from tests.features.themes.texts import QUESTION, SUBJECTS
from tests.models.cases import LONG_ALONE


def test_the_encoder_files_texts_that_share_no_word_with_their_theme(models):
    themes = [SUBJECTS["parking"], SUBJECTS["river"]]
    texts = ["市中心的停车位太少了", "河水太脏了", LONG_ALONE]
    assert grouper().file(QUESTION, themes, texts) == [None, None, None]
    assert grouper(models).file(QUESTION, themes, texts) == [0, 1, None]
