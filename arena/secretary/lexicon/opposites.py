"""Words that oppose each other. Each line has two groups. WordNet's adjectives are in `antonyms.txt`."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

_ADJECTIVES = """
    cheap affordable inexpensive | expensive costly unaffordable
    safe | unsafe dangerous risky
    fair just | unfair unjust
    good great excellent | bad terrible awful
    helpful beneficial | harmful unhelpful damaging
    useful worthwhile | useless pointless
    easy | hard difficult
    right correct | wrong incorrect
    necessary essential | unnecessary needless
    fast quick | slow
    quiet | noisy loud
    big large | small
    clean | dirty filthy
    compulsory mandatory | optional voluntary
    rising increasing growing | falling decreasing shrinking
    allowed permitted | banned forbidden prohibited
    raised increased | lowered reduced decreased
    kept | abolished scrapped
    cheaper | dearer
    higher | lower
    bigger larger | smaller
    easier | harder
    faster | slower"""
_VERBS = """
    help benefit | harm hurt hinder
    support favour favor | oppose
    allow permit legalise legalize | ban forbid prohibit outlaw
    raise increase boost | lower reduce decrease cut
    rise increase grow | fall decrease drop shrink
    improve | worsen
    strengthen | weaken
    encourage | discourage
    create | destroy
    save | waste
    accept approve | reject
    succeed | fail
    keep | abolish scrap
    widen | narrow"""
_CHINESE = """
    便宜 廉价 | 贵 昂贵
    安全 | 危险
    好 | 坏 差 糟糕
    有利 有益 有好处 有帮助 | 有害 有坏处
    有用 | 无用
    有效 | 无效
    合法 | 违法 非法
    正确 对 | 错误 错
    容易 简单 | 难 困难 复杂
    高 | 低
    多 | 少
    大 | 小
    快 | 慢
    长 | 短
    早 | 晚
    宽 | 窄
    强 | 弱
    干净 | 脏
    安静 | 吵 吵闹
    方便 | 麻烦
    必要 | 多余
    充足 | 短缺
    严 严格 | 松 宽松
    成功 | 失败
    进步 | 退步 落后
    好事 | 坏事
    利大于弊 | 弊大于利"""
_CHINESE_VERBS = """
    帮助 | 伤害 损害 妨碍
    有利于 有助于 | 有害于
    支持 赞成 赞同 | 反对
    允许 | 禁止
    提高 提升 | 降低
    增加 | 减少
    上涨 上升 | 下降 下跌
    涨价 | 降价
    改善 | 恶化 加剧
    缓解 减轻 | 加重 加剧
    促进 | 阻碍
    保护 | 破坏
    加强 增强 | 削弱
    扩大 | 缩小
    延长 | 缩短
    保留 | 取消 废除
    节省 节约 | 浪费
    开放 | 关闭
    接受 | 拒绝"""


def _opposites(lines: list[str]) -> dict[str, list[str]]:
    found = defaultdict(set)
    for line in lines:
        one, other = (group.split() for group in line.split("|"))
        for group, opposed in ((one, other), (other, one)):
            for word in group:
                found[word].update(opposed)
    return {word: sorted(opposed) for word, opposed in found.items()}


@cache
def english_adjectives() -> dict[str, list[str]]:
    listed = files(__package__).joinpath("antonyms.txt").read_text("utf-8").splitlines()
    pairs = [line.replace(" ", "|") for line in listed if not line.startswith("#")]
    return _opposites([*pairs, *_ADJECTIVES.strip().splitlines()])


ENGLISH_VERBS = _opposites(_VERBS.strip().splitlines())
CHINESE_ADJECTIVES = _opposites(_CHINESE.strip().splitlines())
CHINESE_VERBS = _opposites(_CHINESE_VERBS.strip().splitlines())
