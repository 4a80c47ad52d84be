"""The learned model proposes, the rules decide, and the training can be repeated."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from arena.secretary import split
from arena.secretary.splitting.learned import model
from arena.secretary.splitting.splitter import split_with
from tools import train_splitter

EAGER = model.Model({"en": {"bias": 1}, "zh": {"bias": 1}})
SILENT = model.Model({"en": {}, "zh": {}})
SHIPPED = Path(model.__file__).with_name(model.FILE)


def pieces(text: str, learned: model.Model) -> list[str]:
    return [text[slice(*piece.span)] for piece in split_with(text, learned).pieces]


@pytest.mark.parametrize(
    ("text", "cue"),
    [("猫狗应该登记，弃养必须重罚。", "，"), ("Cash is simple, it never needs a signal.", ",")],
)
def test_a_learned_cut_gives_its_own_reason_and_no_link(text: str, cue: str) -> None:
    found = split(text)
    assert [(cut.reason, text[slice(*cut.cue)]) for cut in found.cuts] == [("learned", cue)]
    assert found.links == ()
    assert len(pieces(text, SILENT)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "如果下雨，比赛取消，门票退还",
        "他说路太窄，车太多",
        "不涨工资，员工会走",
        "政府不应为了少数人，设置不公平的规则",
        "也许路太窄，车太多",
        "路太窄，车太多吗",
        "这里缺学校，医院，公园",
        "我觉得司机的个人资料，应受管制",
        "鱼死了，多半是因为缺氧",
        "If it rains, the match is off, and we go home",
        "She says the roof leaks, and the wall is damp",
        "Skip lunch and you will be hungry",
        "Early in the morning, the bus left",
        "We need pens, ink, and paper",
        "I will come, but only if it is dry",
        "She left the door open, so the dog could leave",
    ],
)
def test_the_rules_win_over_a_model_that_would_cut_everywhere(text: str) -> None:
    assert pieces(text, EAGER) == [text]


def test_a_reason_is_not_cut_away_from_its_result() -> None:
    assert pieces("房租上涨，工资照旧，所以年轻人走了", EAGER) == ["房租上涨，工资照旧", "年轻人走了"]


def test_a_connective_of_several_words_stays_in_its_piece() -> None:
    text = "Buses are rare. That's why we drive."
    assert pieces(text, SILENT) == ["Buses are rare", "That's why we drive"]
    assert [(link.kind, link.source, link.target) for link in split(text).links] == [("cause", 0, 1)]


def test_the_shipped_model_is_small_whole_numbers_with_credits() -> None:
    document = json.loads(SHIPPED.read_bytes())
    assert SHIPPED.stat().st_size < 1_000_000
    assert document["credits"] == train_splitter.CREDITS
    assert {type(value) for known in document["weights"].values() for value in known.values()} == {int}


def test_importing_the_secretary_does_not_load_the_model() -> None:
    code = "import arena.secretary.splitting.learned.model as m; print(m.shipped.cache_info().currsize)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, cwd=Path(__file__).parents[2])
    assert done.stdout.strip() == b"0"


def corpus(path: Path, *, is_cut: bool, source: str = "made-up") -> str:
    units = [[0, 7], [7, 14]] if is_cut else [[0, 14]]
    rows = [
        {"id": f"text{n}-0", "source": source, "text": "猫狗应该登记，弃养必须重罚。", "units": units}
        for n in range(20)
    ]
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return str(path)


@pytest.mark.parametrize("is_cut", [True, False])
def test_training_learns_its_labels_the_same_way_twice(tmp_path: Path, is_cut: bool) -> None:
    for name in ("first", "second"):
        train_splitter.main([corpus(tmp_path / "in", is_cut=is_cut), "--out", str(tmp_path / name)])
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()
    learned = model.Model(json.loads((tmp_path / "first").read_bytes())["weights"])
    assert len(pieces("猫狗应该登记，弃养必须重罚。", learned)) == 1 + is_cut


def test_cross_validation_gives_denominators(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    train_splitter.main([corpus(tmp_path / "in", is_cut=True), "--folds", "2"])
    assert "made-up: precision 20 of 20, recall 20 of 20, F1 100.0" in capsys.readouterr().out


def test_training_refuses_a_non_commercial_corpus(tmp_path: Path) -> None:
    path = corpus(tmp_path / "in", is_cut=True, source="microtexts-nc")
    with pytest.raises(SystemExit, match="non-commercial"):
        train_splitter.main([path, "--out", str(tmp_path / "out")])
    assert not (tmp_path / "out").exists()
