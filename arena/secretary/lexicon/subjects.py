"""Words that say nothing about a text's subject, and words that may not name a theme."""

from arena.secretary.patterns import word_set

ENGLISH_EMPTY = word_set(
    """a about above across actually after again against agree ago all almost along already also although
    always am among an and another any anyone anything are aren around as at away back be because become
    becomes been before being believe better between both but by can cannot come could couldn did didn
    disagree do does doesn doing don done down due during each either else enough especially etc even
    ever every everyone everything feel few for from further get gets getting give given go goes going
    got had has hasn have haven having he her here hers him his how however if in instead into is isn it
    its itself just keep know least less let like likely ll lot lots made make makes making many may
    maybe me might more most much must my need needed needs neither never no nobody none nor not nothing
    now of off often on once one ones only onto or other others ought our ours out over own people per
    perhaps please put quite rather re really said same say says see seem seems several shall she should
    shouldn simply since so some someone something sometimes still such sure take than that the their
    theirs them themselves then there therefore these they thing things think this those though through
    thus to too toward towards under unless until up upon us use used using ve very via want wants was
    wasn way ways we well were weren what whatever when where whether which while who whom whose why will
    with within without won would wouldn yes yet you your yours"""
)
CHINESE_EMPTY = word_set(
    """觉得 认为 应该 应当 可以 可能 需要 必须 希望 没有 不是 就是 还是 而是 只是 但是 可是 因为 所以 如果
    虽然 而且 或者 以及 并且 不过 然而 因此 这个 那个 这些 那些 这样 那样 这种 那种 什么 怎么 为什么 我们
    你们 他们 她们 它们 大家 自己 已经 现在 目前 非常 比较 其实 真的 一个 一些 一种 一样 一定 一般 很多
    许多 所有 任何 其他 时候 事情 东西 不会 不能 不要 不用 能够 是否 对于 关于 同意 反对 支持 进行 提供
    使用 有些 有点 而已 甚至 例如 比如 无法 只要 只有 以上 之间 更多"""
)
# As words by themselves.
CHINESE_EMPTY_CHARACTERS = frozenset(
    "的地得了着过吗呢吧啊呀我你他她它们这那是不没无未有在和与及或也都就还又再才很太更最会能要该应可把被让给对从向为以于而但之其等个些一说去来到上下里中并即若所此"
)
# Nouns that give a verdict, or that could stand over any subject.
NOT_FOR_NAMES = word_set(
    """advantage amount area argument bad benefit best bit case chance con cons crap crisis danger day
    disadvantage disaster disgrace effect evil example fact failure fault fraud garbage good harm help
    hoax idea idiot improvement increase injustice issue joke kind lack level liar lie matter mess
    mistake myth nightmare nonsense number opinion option part percent place plenty point pro problem
    pros question reason result right rubbish scam scandal sense shame solution sort start stop stupidity
    success support term threat time today tragedy triumph truth type view winner loser wrong year
    billion deal dozen hand hundred million thousand
    问题 好处 坏处 优点 缺点 错误 灾难 骗局 骗子 笑话 垃圾话 废话 胡说 真相 成功 失败 优势 劣势 意见 看法
    观点 想法 理由 原因 结果 方式 方法 方面 情况 部分 程度 感觉 地方 时间 办法 道理 事实 基本 有点 大量
    一事 有人 好事 坏事 缺乏 公平 合理"""
)
