"""Exact spans, cues, directions and kinds."""

import pytest

from arena.secretary import Cut, Link, Piece, Split, propose_kind, split


def pieces(text: str) -> list[str]:
    return [text[slice(*piece.span)] for piece in split(text).pieces]


def test_a_cause_is_two_pieces_and_one_link() -> None:
    assert split("路太窄，所以车很堵。") == Split(
        (Piece((0, 3), "claim"), Piece((6, 9), "claim")),
        (Cut("cause", (4, 6)),),
        (Link(0, 1, "cause", ((4, 6),)),),
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" \r\n\u3000", []),
        ("。。。", ["。。。"]),
        (" 👩‍👩‍👧 ", ["👩‍👩‍👧"]),
        ("It works. 👍", ["It works. 👍"]),
        ("Is it open? It was shut.", ["Is it open?", "It was shut"]),
        ('He shouted "Stop." We stopped.', ['He shouted "Stop."', "We stopped"]),
        ("We sell pens, ink, etc. They sell paper.", ["We sell pens, ink, etc.", "They sell paper"]),
        ("• Fares rose\r\n• Trains are late", ["Fares rose", "Trains are late"]),
        ("Because it rained, we left.", ["it rained", "we left"]),
        ("We need plan B.", ["We need plan B"]),
        ("So we left.", ["So we left"]),
        ("Why? Because it rained.", ["Why? Because it rained"]),
        ("Yes. We should close it. Shops will gain.", ["Yes. We should close it", "Shops will gain"]),
        ("Hi all! It is loud. It is dark. Thanks, Ben", ["Hi all! It is loud", "It is dark. Thanks, Ben"]),
        ("We need money for books. And for the bus.", ["We need money for books. And for the bus"]),
        ("We need books. And we need a bus.", ["We need books", "And we need a bus"]),
        ("It fell. https://a.org/b\nWe left.", ["It fell. https://a.org/b", "We left"]),
        ("No, we need them because buses are late.", ["No, we need them", "buses are late"]),
        (
            "大家好！手机太吵了。还有平板。我们很累。谢谢。",
            ["大家好！手机太吵了。还有平板", "我们很累。谢谢"],
        ),
        ("不行，因为放学后要联系家长。", ["不行，因为放学后要联系家长"]),
        ("Yes\nNo", ["Yes\nNo"]),
    ],
)
def test_what_a_piece_keeps(text: str, expected: list[str]) -> None:
    assert pieces(text) == expected


@pytest.mark.parametrize(
    ("text", "source", "target", "cues"),
    [
        ("It is old, but it runs.", 1, 0, ["but"]),
        ("Although it is old, it runs.", 0, 1, ["Although"]),
        ("It runs, although it is old.", 1, 0, ["although"]),
        ("It is old. However, it runs.", 1, 0, ["However"]),
        ("雖然車很舊，但是還能開。", 0, 1, ["雖然", "但是"]),
        ("车很旧，他却舍不得换。", 1, 0, ["却"]),
    ],
)
def test_a_contrast_runs_from_the_reservation(text: str, source: int, target: int, cues: list[str]) -> None:
    (link,) = split(text).links
    assert (link.kind, link.source, link.target) == ("contrast", source, target)
    assert [text[start:end] for start, end in link.cues] == cues


def test_a_contrast_inside_a_reason_qualifies_the_reason() -> None:
    text = "这种促销应该叫停，因为表面是让利，背地里却是涨价。所以我投了反对票。"
    assert pieces(text) == ["这种促销应该叫停", "表面是让利", "背地里却是涨价", "我投了反对票"]
    links = [(link.kind, link.source, link.target) for link in split(text).links]
    assert links == [("cause", 1, 0), ("contrast", 2, 1), ("cause", 0, 3)]


def test_each_cut_gives_its_reason() -> None:
    text = "It is late. We are tired; they are fresh\r\nThe hall is cold, and the bar is shut"
    assert [(cut.reason, text[slice(*cut.cue)]) for cut in split(text).cuts] == [
        ("sentence", "."),
        ("semicolon", ";"),
        ("line", "\r\n"),
        ("addition", "and"),
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("", "claim"),
        ("The pool is shut", "claim"),
        ("What we need is a pool", "claim"),
        ("Do the repairs first", "claim"),
        ("我不知道他为什么走", "claim"),
        ("No study shows any harm", "claim"),
        ("why is the pool shut", "question"),
        ("游泳池還開嗎", "question"),
        ("A 2020 survey found that half of us swim", "evidence"),
        ("調查顯示一半居民會游泳", "evidence"),
        ("It works by trapping heat", "mechanism"),
        ("假设人口不变", "assumption"),
        ("One counterexample is Oslo", "counterexample"),
        ("That's not true", "challenge"),
    ],
)
def test_kind_follows_the_wording(text: str, kind: str) -> None:
    assert propose_kind(text) == kind


@pytest.mark.parametrize(
    "text",
    [
        "No. Because we need them for homework.",
        "Thanks for asking. The square should close.",
        "Air is free, but land certainly isn't.",
        "Fares are high, but that's not the point.",
        "I left the army, and I moved to Leeds.",
        "They're not empty, they're packed every night.",
    ],
)
def test_a_half_that_says_nothing_alone_stays_with_the_other(text: str) -> None:
    assert len(pieces(text)) == 1
