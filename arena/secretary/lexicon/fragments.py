"""Sentences that say nothing by themselves."""

from arena.secretary.patterns import HAN, any_of, words

# These look ahead to what their author says next.
OPENING = (
    words(
        """yes yeah yep no nope ok okay sure maybe perhaps absolutely definitely certainly exactly indeed
        agreed true right well not really of~course at~all no~way (?:it~)?depends why
        i~(?:\\w+ly~)?(?:dis)?agree hi hello hey greetings good~(?:morning|afternoon|evening)
        everyone everybody all there folks thanks thank~you for~(?:asking|posting|sharing|the~question)"""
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

# "..., but land certainly isn't" takes its predicate from the piece before.
ELLIPSIS = words("(?:is|are|was|were|does|do|did|would|will|has|should)(?:n't)? can't won't") + "$"
# "..., but that's not the point" only remarks on the piece before.
COMMENT = r"(?:of course )?th(?:at|is)(?:'s|(?: \w+ly| alone)? (?:is|was|does|did|can|would|will)(?:n't)?)\b"
OWN_STORY = r"(?:\w+, )?(?:i|i'm|im|i've|ive)\b"
OPINION = words(
    """should shouldn't must ought need needs think believe agree disagree support oppose favou?r against
    doubt prefer would vote"""
)
MOTIVE = r"(?:i|you|they|he|she) (?:want|wanted|get|got|thought|like|liked|enjoy|enjoyed|felt)\b"
FILLER = r"(?:i mean|you know|i guess|the (?:problem|thing|point) is|for example|of course)"
# A purpose, a set phrase, or a second half that has no subject.
NO_CLAUSE = r"so (?:they|we|you|i) (?:can|could)\b|as a (?:whole|result)\b|but not\b|\S* ?myself\b"
APPOSITION = r"(?:knowing|an? \w+ (?:you|that|of))\b"
# "They're not hollow, they're fantastic" is one statement, like 不是A，而是B.
DENIED_THEN_SAID = (
    r".*\b(i|it|they|we|he|she)(?:'m not|'s not|'re not| (?:am|is|are) not| isn't| aren't)[^,]*, \1\b"
)
