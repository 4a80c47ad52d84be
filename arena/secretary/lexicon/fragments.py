"""Sentences that say nothing by themselves."""

from arena.secretary.patterns import HAN, any_of, words

# These look ahead to what their author says next.
OPENING = (
    words(
        """yes yeah yep no nope ok okay sure maybe perhaps absolutely definitely certainly exactly indeed
        agreed true right well not really of~course at~all no~way (?:it~)?depends why
        i~(?:\\w+ly~)?(?:dis)?agree hi hello hey greetings good~(?:morning|afternoon|evening)
        everyone everybody all there folks"""
    )
    + "|"
    + any_of(
        """是的 不是 对的? 不对 没错 好的? 可以 不可以 不行 当然 (?:我|完全)?不?(?:同意|赞成|支持)
        反对 应该 不应该 看情况 不一定 为什么呢? 嗯+ (?:大家|各位|老师|你们?|您)好"""
    )
)
# With up to a name after it.
CLOSING = (
    words("thanks thank~you cheers (?:best~|kind~)?regards best~wishes sincerely period full~stop")
    + r"(?: (?:all|everyone|for reading|a lot|very much))?(?:[,\n]\s*\w+(?: \w+)?)?|"
    + any_of("谢谢 多谢 感谢 以上")
    + f"{HAN}{{0,2}}"
)
# Without a verb, these only add to the sentence before.
TAIL = (
    words("and or also especially particularly like including such~as for~example not~just even plus")
    + "|"
    + any_of("还有 以及 特别是 尤其是? 比如说? 例如 包括")
)
ADDRESS = r"(?:\w+: ?)?(?:https?://|www\.)\S+"
