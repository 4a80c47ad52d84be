"""Chinese wordings that show whether a stretch of text can stand alone."""

from arena.secretary.patterns import any_of

# Says how things are, as opposed to naming a thing or an action that is only being considered.
STATE = any_of(
    """很 太(?![阳空平]) 非常 十分 特别 比较 相当 越来越 已经? 正在 一直 不够 不足 缺乏 缺少 过[高低多少大长]
    (?<![但可于要若还或总])是(?!否) 没有 有限 严重 属于 确实 根本 普遍 参差不齐 (?<![为除])了(?![解不])"""
)
PREDICATE = any_of(
    f"""{STATE} 应该? 必须 需要 可以 不 没 有 能 要 会 想 在 都 也 被 把 让 比 更 支持 反对 赞成 同意 喜欢
    觉得 认为 增加 减少 提高 降低 下降 上升 上涨 下跌 取消 节省 影响 关闭 倒闭 失败 延误 离开 下雨 堵 停
    高 低 多 少 贵 便宜 好 差 难 快 慢"""
)
# A setting for what follows: a time, a place, a topic, a purpose.
FRAME_START = any_of(
    """在 对(?!不起) 关于 至于 为了? 随着 根据 按照? 依照? 通过 经过 透过 作为 除了 当 自?从 就
    以(?![前后往]) 针对 基于 比起 相比 与其 像 由于 因为? 鉴于 等到? 每 凡 一(?![些般直]) 越 再 连 去年
    明年 前年 以前 以往 以后 过去 当时 那时 未来 将来 昨天 明天 周末 晚上 白天 [春夏秋冬]天 \\d+年"""
)
FRAME_END = any_of(
    """(?<![小准及按过超耗费省])时 时候 (?<![落滞延])后 (?<![提超空])前 [况提件景]下 [之程]中 以来 来说 来讲
    来看 而言 方面 的话 [之以]外 期间 的是 的人 之一 的确 没错 实际上 事实上 今天 今年 去年 现在 目前 最近
    当然 其实 首先 其次 另外 同时 总之 (?<![于不])是 在于 觉得 认为 都知道 众所周知"""
)
# A clause that opens with one of these has no subject of its own.
NO_SUBJECT = any_of(
    """也 还 又 再 就 才 都 却 而 并 且 或 则 便 更 不 没 无 未 别 很 太 最 是 有 能 可 会 要 应 必 需 让
    使 把 被 给 将 已 只 甚至 尤其 特别 比如 例如 包括 即 如 好 否则 那 其中 从而 进而 以 造成 导致 增加
    减少 提高 降低 提供 成为 实在 真 希望 觉得 感觉 感到 结果 反而 然后 所以 但 用 搞 做 得 想 看 请 总
    根本 完全 非常 十分 确实 容易 难 开放 加上 同时 最后 至少"""
)
# The clause follows from, or depends on, the one before it.
DEPENDS = any_of(
    "就(?![业读医]) (?<![人刚])才 则 (?<![方顺随])便(?![宜利]) (?<![社机工委议公])会 越 那 都 也 将 否则"
)
CONCLUDES = any_of("就(?![业读医]) (?<![人刚])才 只好 只能 不得不 应该 不如")
STANCE = any_of("支持 反对 赞成 同意 应[该当] 不[该宜如] 最好 值得 觉得 认为 建议 希望 必须 喜欢 需要")
ALSO = any_of("也 又 还 而且 并且 加上 以及 再")
# A reason that only names a thing, like the object of "because of".
NOUN_REASON = any_of(
    """原因 关系 缘故 影响 因素 问题 现象 情况 事故 结果 一切 件事 疫情 天气 这个 这样 这些 什么
    (?<![没缺])钱 的[^了很太不]{1,3} ^[你我他她它此这]们? ^在.*"""
)
# However long the phrase, these endings make it a noun.
NAMES_A_CAUSE = any_of("原因 缘故 的关系 的影响 等因素 后果 的[一两几这那][些起场次件].{1,4}")
# Grammar that only a clause has, whatever its verb: a modal, a negation, a passive or a complement.
CLAUSE_SIGN = any_of(
    """(?<![社机工委议公开学晚聚宴协运])会(?![议员计场费]) (?<![功性智节技才产])能(?![源力量耗]) 可以 应该
    必须 (?<![主重])要(?![求素]) 不(?![少同断良当法明幸]) 没 (?<![所现原])有(?![关些]) 都 也 被 把 让 受到
    出现"""
)
# What stands before a fronted "因为" is no mere subject, but governs the link: "犯不着因为A，就B".
GOVERNS = any_of("不(?![少同]) 没 未(?![来成]) 无[须需法] 何[必苦] 休想 [着道到出过了]$")
# Words before "因为" that are the author's own, or a noun phrase with no verb of reporting.
NO_REPORTER = any_of("^我 的..$ ^[这那].{2,4}$ 人$ 们$")
# Before "是因为", these limit the cause.
LIMITS_A_CAUSE = any_of(
    """不 非 主要 部分 也 还 只 仅 都 全 更 多 半 大多 其实 真的? 一定 肯定 应该 程度上 原因 理由 往往 总
    或 而 一 二 并"""
)
# A line that ends in one of these is not finished.
DANGLING = any_of(
    """、 因为 所以 但是 如果 而且 以及 (?<![平缓温总])和 (?<![参给])与 或者? 把 被 是 的话 认为 觉得
    (?<![小来])说"""
)
