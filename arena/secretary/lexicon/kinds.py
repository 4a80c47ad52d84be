"""Wordings that mark a kind of claim. Each is explicit: a plain statement matches none."""

from arena.secretary.findings import ClaimKind
from arena.secretary.patterns import any_of, words

AUXILIARY = words(
    """(?:is|are|was|were|do|does|did|has|have|would|should|could)(?:n'?t)? am can can't will won't shall"""
)
_SUBJECT = words("i we you he she they it there this that anyone anybody people the")
ENGLISH_QUESTION = (
    rf"(?:(?:so|but|and|then|ok|well),? +)?(?:"
    rf"(?:why|how|where|when)(?: (?:many|much|long|often)(?: \w+)?| on earth| exactly)? {AUXILIARY}"
    rf"|(?:what|who) {AUXILIARY}(?![^,]* (?:is|was) )|(?:what|how) about\b|what if\b|how come\b|why not\b"
    rf"|(?!do(?:n'?t)? (?:it|this|that|the)\b|have (?:it|the|this|that|people)\b)"
    rf"(?!(?:should|were) [^,]*, (?!so\b|but\b|because\b)){AUXILIARY} +{_SUBJECT}"
    rf"|(?:is|are|does|did) (?!not\b|nothing\b|a\b)\w+ \w)"
)
CHINESE_QUESTION_END = any_of("吗 (?<![什怎那这多要])么 对不对 好不好 是不是 行不行")
CHINESE_QUESTION_WORD = any_of(
    "为什么 为何 难道 凭什么 请问 是不是 会不会 能不能 有没有 要不要 该不该 怎么办 怎么[能会可] 何必"
)
EMBEDS_A_QUESTION = any_of(
    """知道 明白 清楚 理解 在于 取决于 考虑 讨论 看 问题是 关键 解释 决定 不管 无论 不论 就是 也是 包括
    原因 确定 思考 研究 调查 说 都"""
)

# The first that is found, near the start of the piece, decides.
MARKED: dict[ClaimKind, str] = {
    "counterexample": r"^(?:(?:a|one|as a|here is a|here's a) )?counter-?example\b|"
    r"^(?:one|an) exception is\b|" + any_of("^(?:举|有)?一?个?反例 [是为]一?个?反例"),
    "challenge": "^"
    + words(
        """i~(?:disagree|doubt|dispute|object) i~(?:don't|do~not)~(?:agree|buy|accept)
        (?:that|this)(?:'s|~is)~(?:simply~|just~)?(?:not~true|false|wrong|untrue)
        (?:that|this)~(?:doesn't|does~not)~follow there(?:'s|~is)~no~(?:evidence|proof)"""
    )
    + "|^"
    + any_of(
        """我不同意 我不认同 我质疑 这不对 这不是事实 没有证据
        (?:这个?|这种|你的)(?:说法|观点|结论)(?:不成立|不对|是错的|站不住)"""
    ),
    "assumption": "^"
    + words(
        """assuming suppose supposing (?:i|we|this|that|let's|let~us)~assumes?
        (?:my|our|the)~(?:assumption|premise)~is assume"""
    )
    + "|^"
    + any_of("(?:我们?)?(?:假设|假定) (?:这里的|我的)?前提是"),
    "evidence": r"^(?:(?!no\b|not\b|if\b|few\b)[\w']+ ){0,5}"
    + words("study studies survey surveys data research statistics figures census trial report poll audit")
    + r"(?: (?:by|from|of|in)(?: \w+){1,4})? "
    + words("shows? showed found finds? indicates?")
    + r"|^according to (?:[\w']+ ){0,4}"
    + words("study survey data research statistics figures census report poll")
    + r"|^(?![^,]*(?:没有|如果|并无))[^,]{0,14}"
    + r"(?:研究|调查|数据|统计|报告|实验|民调)(?:结果)?(?:显示|表明|发现)"
    + r"|^根?据[^,]{0,12}(?:研究|调查|数据|统计|报告)",
    "mechanism": "^"
    + words("the~mechanism~is (?:it|this|that)~works~by the~way~(?:it|this)~works~is here's~how~it~works")
    + "|^"
    + any_of("(?:其|它的|背后的|作用)?(?:机制|原理|机理)(?:是|在于)"),
}
