from zipfile import ZipFile

import pytest

from arena.exchange.reading import ReadingOptions, read_source

STAMPS = [
    *("3/1/26, 7:02\u202fPM - ", "30/08/26 18.00 - ", "01.03.26, 18:00 - ", "1.3.2026 klo 18.00 - "),
    *("28/3/2026, 9:29 p. m. - ", "2026-03-01, 5:46 p.m. - ", "01-03-2026 18:00 - ", "2026/3/1 晚上7:02 - "),
    *(
        "2026. 3. 1. 오후 7:02 - ",
        "2026年3月1日 19:02 - ",
        "1.03.26 г., 18:00 ч. - ",
        "2026-03-01 18 h 00 - ",
    ),
    *("١\u200f/٣\u200f/٢٠٢٦، ٧:٠٢ م - ", "01/03/2026, 7:02 da tarde - "),
    *("[3/1/26, 7:02:03\u202fPM] ", "[12.3.2026 klo 14.08.18] ", "[01/03/26 18.00.05] "),
    *("[1/3/2026 下午7:02:03] ", "[18:00, 01/03/2026] ", "[3/1, 7:02 PM] "),
]
ANDROID, IOS = STAMPS[0], "[01.03.26, 18:00:05] "


def texts(source):
    return [each.text for each in source.content.statements]


@pytest.mark.parametrize("stamp", STAMPS)
def test_a_message_runs_to_the_next_stamp_in_any_locale(read, stamp):
    said = [f"{stamp}Ada: Benches,\n\n\n18:30 suits me\nand\nso\non\nand\non", f"{stamp}Bo :)\xa0:\xa0Shade"]
    source = read("\r\n".join([f"{stamp}Ada hat die Gruppe „Park: Plan“ erstellt", *said]))
    assert (texts(source), source.content.skipped) == (said, ["1 notice or attachment."])


@pytest.mark.parametrize(
    "notice",
    [
        *(f"{ANDROID}{line}" for line in ("Bo left", "你已被添加", 'Bo changed the name from "A" to "B: C"')),
        *(
            f"{ANDROID}Bo: {words}"
            for words in [
                *("<Medien ausgeschlossen>", "<省略影音内容>", "", "null", "This message was deleted"),
                *(
                    "此消息已删除",
                    "IMG-20260301-WA0001.jpg (tiedosto liitetty)",
                    "My plan.pdf (file attached)",
                ),
                *("This message was deleted by admin Ada", "Missed group voice call", "消息已删除"),
                *("location: https://maps.google.com/?q=1.5,2.5", "POLL:\nBenches?\nOPTION: Yes (1 vote)"),
            ]
        ),
        f"{IOS}Park: \u200eNachrichten und Anrufe sind Ende-zu-Ende-verschlüsselt.",
        f"{IOS}\u200eAda added Bo",
        f"{IOS}Bo: image omitted",
        f"\u200e{IOS}Bo: \u200e图像已忽略",
        f"\u200e{IOS}Bo: \u200e<Anhang: 00000012-PHOTO.jpg>",
        f"\u200e{IOS}Bo: Plan.pdf • \u200e3 pages \u200edocument omitted",
    ],
)
def test_whatsapps_own_words_are_no_claims(read, notice):
    said = f"{IOS if IOS in notice else ANDROID}Ada: We need benches"
    assert texts(read(f"{notice}\n{said}\n{said}\n{said}\n{notice}\n")) == [said] * 3


def test_a_chat_that_is_mostly_notices_is_known_by_its_opening(read):
    lines = ["Die Nachrichten sind Ende-zu-Ende-verschlüsselt.", "Bo ist beigetreten", 'Al 6": Benches']
    assert texts(read("\n".join(ANDROID + line for line in lines))) == [ANDROID + lines[2]]


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        (f"{ANDROID}Bo: IMG-20260301-WA0001.jpg (file attached)\nToo low", "Too low"),
        (f"{ANDROID}Bo: Too low <This message was edited>", "Too low"),
        (f"\u200e{IOS}Bo: Too low \u200eimage omitted", "Too low"),
        *(
            (f"{ANDROID}Bo: {words}", words)
            for words in ("I left", "<3 you >", "See plan.pdf (page 3)", "This message was deleted, why?")
        ),
        *(
            (f"{ANDROID}Bo: {it}", it)
            for it in ("<shrug>", "See a.pdf (not attached)", "Ok <no edits allowed>")
        ),
    ],
)
def test_a_persons_own_words_stay(read, line, kept):
    assert [text.partition("Bo: ")[2] for text in texts(read(line))] == [kept]


def test_what_was_copied_above_a_chat_is_kept_apart(read):
    lines = ["and some shade", "30/08/26 18.00 - Ada: Gates\nearlier", "30/08/26 18.02 - Bo: No"]
    assert texts(read("\n".join(lines))) == lines


@pytest.mark.parametrize("name", ["_chat.txt", "WhatsApp Chat with Park.txt"])
def test_a_chat_is_found_among_its_attachments(tmp_path, name):
    with ZipFile(tmp_path / "a.zip", "w") as packed:
        packed.writestr(name, f"{IOS}Ada: Benches")
        packed.writestr("00000012-PHOTO.jpg", b"\xff\xd8\xff")
    source = read_source(tmp_path / "a.zip", ReadingOptions())
    assert texts(source) == [f"{IOS}Ada: Benches"] and name in source.notes[0]


def test_a_line_after_a_notice_is_not_lost_with_it(read):
    lines = [f"{ANDROID}Ada: Gates", f"{ANDROID}Bo left", "Cy: my line lost its stamp", f"{ANDROID}Di: No"]
    assert texts(read("\n".join(lines))) == [lines[0], *lines[2:]]


def test_dated_lines_without_senders_and_prices_are_no_chat(read):
    for lines in (
        ["1.3.26 18:00 - Opened", "1.3.26 19:00 - Closed"],
        ["1.3.26 18:00 - Opened", "1.3.26 18:30 - Budget: too low", "1.3.26 19:00 - Closed"],
        ["[01/03/2026 10:00] Opened", "[01/03/2026 10:05] Note: too low"],
        ["18.00 is dear", "It is", "12.50 is fair"],
    ):
        assert texts(read("\n".join(lines))) == lines
