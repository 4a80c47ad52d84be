import pytest

from arena.core.mentions import mentioned_in

NAMES = ("Ann", "Ann Lee", "Ann-Marie", "小明", "小明明", "j.smith", "example", "Élodie", "A+ (B)")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("@Ann, what do you think?", {"Ann"}),
        ("I agree with @ann lee.", {"Ann Lee"}),
        ("@Ann  Lee and (@Ann)", {"Ann Lee", "Ann"}),
        ("@Ann Leeds is far", {"Ann"}),
        ("@Ann's point", {"Ann"}),
        ("@Ann-Marie @j.smith", {"Ann-Marie", "j.smith"}),
        ("@E\u0301LODIE and @A+ (B)", {"Élodie", "A+ (B)"}),
        ("我同意@小明的看法", {"小明"}),
        ("请＠小明明回答", {"小明明"}),
        ("这是ok@小明说的，问@Ann吧", {"小明", "Ann"}),
        ("@Anna @Ann-Sofie @Ann2 Ann @ Ann @", set()),
        ("Write to bob@ann or ann@example.org", set()),
        ("请写信到张三@example.com", set()),
        ("See https://example.org/@ann", set()),
    ],
)
def test_who_is_mentioned(text, meant):
    assert mentioned_in(text, {name: name for name in NAMES}) == meant
