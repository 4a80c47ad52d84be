"""Lists of people, as they are pasted from wherever a host keeps them."""

import pytest

from arena.errors import InvalidInput
from arena.features.hosting.views import invitations

TWO = ["Mia Haddad", "Leo Brandt"]
SORTED = ["Haddad, Mia", "Brandt, Leo"]
HAN = ["陈静", "王小明", "欧阳雪"]

# The text, its names, and the lines that are left out.
PASTED = {
    "plain": ("\n Mia  Haddad \r\n\r\nLeo\u00a0Brandt\r", TWO, []),
    "marks": ("\ufeff\u202aMia Haddad\u202c\nLeo\u200b Brandt\u200f", TWO, []),
    "one heading": ("Class 7C\nStudent Name:\nMia Haddad\nLeo Brandt", TWO, [1, 2]),
    "surname first": ("Name\nHaddad, Mia\nBrandt, Leo", SORTED, [1]),
    "quoted": ('"Haddad, Mia"\n"Brandt, Leo"', SORTED, []),
    "long surnames": ("De la Cruz, Ana Sol\nKing, Al, Jr.", ["De la Cruz, Ana Sol", "King, Al, Jr."], []),
    "tabs": ("Surname\tForename\tForm\nHaddad\tMia\t7C\nBrandt\tLeo\t7C", TWO, [1]),
    "semicolons": ("sep=;\nID;Last name;First name\n1;Haddad;Mia\n;;\n2;Brandt;Leo", TWO, [1, 2]),
    "no headings": ("41\tMia\tHaddad\tm@x.test\n42\tLeo\tBrandt\tl@x.test", TWO, []),
    "no headings, commas": ('41,"Haddad, Mia",F\n42,"Brandt, Leo",M', SORTED, []),
    "no spaces": ("Mia,Haddad\nLeo,Brandt", TWO, []),
    "a house": ("Mia Haddad\tRowan\nLeo Brandt\tOak", TWO, []),
    "typed below": ("41\tMia Haddad\nLeo Brandt", TWO, []),
    "a row": ("Mia\tLeo\tKai", ["Mia", "Leo", "Kai"], []),
    "a sentence": ("Mia Haddad, Leo Brandt", TWO, []),
    "first names": ("Mia, Leo, Kai", ["Mia", "Leo", "Kai"], []),
    "recipients": ('"Haddad, Mia" <m@x.test>, Brandt, Leo <l@x.test>;', SORTED, []),
    "numbered": ("1. Mia Haddad\n(2) Leo Brandt\n• Kai 2\n4) Kai 3", [*TWO, "Kai 2", "Kai 3"], []),
    "markdown": ("| No. | Name |\n|---|---|\n| 1 | Mia Haddad |\n| 2 | Leo Brandt |", TWO, [1, 2]),
    "aligned": ("Name         Email\nMia Haddad   m@x.test\nLeo Brandt   l@x.test", TWO, [1]),
    "canvas": (
        "Student,ID,SIS User ID,Section,Essay (77)\n,,,,Manual Posting\n    Points Possible,,,,20\n"
        '"Haddad, Mia",5,s5,7C,18\n"Brandt, Leo",6,s6,7C,\n"Student, Test",9,,7C,',
        SORTED,
        [1, 2, 3, 6],
    ),
    "moodle": (
        '"First name",Surname,"ID number","Email address",Notes\n'
        'Mia,Haddad,,m@x.test,"Sits in front,\nby the door"\nLeo,Brandt,,l@x.test,',
        TWO,
        [1],
    ),
    "classroom": (
        "Last Name,First Name,Email Address,Essay\nDate,,,3 May\nPoints,,,100\n"
        "Haddad,Mia,m@x.test,90\nBrandt,Leo,l@x.test,\nClass average,,,90",
        TWO,
        [1, 2, 3, 6],
    ),
    "chinese": (
        "初二（3）班名单\n序号\t学号\t姓名\n1\t01\t陈\u3000静\n2\t02\t王小明\n3\t03\t欧阳雪",
        HAN,
        [1, 2],
    ),
    "side by side": ("序号,姓名,序号,姓名\n1,陈静,2,王小明\n3,欧阳雪,,", HAN, [1]),
    "chinese, apart": ("姓\t名\n陈\t静\n王\t小明\n欧阳\t雪", HAN, [1]),
    "chinese, spaces": ("学号 姓名 性别\n01 陈静 女\n02 王小明 男\n03 欧阳雪 女\n", HAN, [1]),
    "chinese, no headings": ("20240101 陈静 女\n20240102 王小明 男\n20240103 欧阳雪 女", HAN, []),
    "joined": ("陈静、王小明、\n欧阳雪", HAN, []),
    "joined by commas": ("陈静，王小明，欧阳雪", HAN, []),
    "joined by spaces": ("陈静 王小明 欧阳雪", HAN, []),
    "chinese, numbered": ("1、陈静\n2．王小明\n③欧阳雪", HAN, []),
    "named like a heading": ("Anna List\nName\nGrace Student", ["Anna List", "Name", "Grace Student"], []),
    "half like headings": ("Ida\tLast\nLeo\tBrandt", ["Ida Last", "Leo Brandt"], []),
    "like one, under one": ("First\tLast\nName\tStudent", ["Name Student"], [1]),
    "headings again": ("Name,ID\nMia Haddad,1\nName,ID\nLeo Brandt,2", TWO, [1, 3]),
    "open quote": ('Name,Notes\nMia Haddad,"6 ft\nLeo Brandt,', TWO, [1]),
    "unquoted comma": ("Name,ID\nNg, Kai,3\nMia Haddad,1\nLeo Brandt,2", TWO, [1, 2]),
}


@pytest.mark.sqlite_only
@pytest.mark.parametrize("kind", PASTED)
def test_the_names_are_found_and_every_other_line_is_named(host, debate, kind):
    text, names, left_out = PASTED[kind]
    found = host.roster(debate, text)
    assert (found.names, [each.line for each in found.lines_left_out]) == (names, left_out)


def test_each_bad_line_has_its_cause_and_the_rest_can_be_invited(host, debate):
    host.invite(debate, ["Kai"])
    lines = ["Mia", "", "MIA", "kai", "x" * 81, "Le\x1bo", "l@x.test", "Ren\ufffd", "[Host]", "Leo"]
    found = host.roster(debate, "\n".join(lines))
    causes = ("on line 1 too", "invited already", "the limit is 80", "control", "no name", "lost", "bracket")
    for line, (each, cause) in enumerate(zip(found.lines_left_out, causes, strict=True), 3):
        assert (each.line, each.text[:9]) == (line, lines[line - 1][:9])
        assert cause in each.reason
    host.invite(debate, found.names)
    assert {each.name for each in invitations(host, debate).unused} == {"Kai", "Mia", "Leo"}


@pytest.mark.sqlite_only
def test_a_guess_at_the_column_is_told(host, debate):
    assert "column 2 + 3" in host.roster(debate, PASTED["no headings"][0]).assumed[0]
    assert host.roster(debate, PASTED["tabs"][0]).assumed == []


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("people", "cause"), [(0, "empty"), (1_001, "1,000 names"), (3_001, "lines")])
def test_a_list_that_cannot_be_invited_at_once_is_refused(host, debate, people, cause):
    with pytest.raises(InvalidInput, match=cause):
        host.roster(debate, "\n".join(f"Mia {number}" for number in range(people)))


@pytest.mark.sqlite_only
def test_direction_marks_are_dropped_from_any_name(arena):
    assert arena.participant("\u2067نور خالد\u2069\u200f").name == "نور خالد"
