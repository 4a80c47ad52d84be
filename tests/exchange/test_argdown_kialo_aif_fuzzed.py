from itertools import islice

import pytest

from arena.core.vocabulary import Link
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement
from tools import fuzz_arguments


@pytest.mark.parametrize("name", fuzz_arguments.FORMATS)
def test_a_mutated_file_is_read_soundly_or_refused(name):
    outcomes = {
        fuzz_arguments.try_one(name, text) for text in islice(fuzz_arguments.inputs(name, 1, []), 500)
    }
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    "parcel",
    [
        ImportedDebate(statements=[Statement("a", "A", "b"), Statement("b", "B", "a")]),
        ImportedDebate(
            statements=[Statement("a", "A")], ties=[ImportedRelation("t", "a", Link.SUPPORTS, "t")]
        ),
    ],
)
def test_the_fuzzer_would_notice_a_circle(parcel):
    with pytest.raises(AssertionError, match="circle"):
        fuzz_arguments.check_sound(parcel)
