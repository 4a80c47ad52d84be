"""Wordings that say how sure, polite or cross a writer is, and nothing of what the text is or is about."""

from arena.secretary.patterns import any_of, word_set, words

# Anywhere in a clause.
ENGLISH_ADVERBS = words(
    """absolutely actually admittedly apparently arguably basically bloody certainly clearly completely damn
    damned definitely evidently firmly fortunately frankly fucking genuinely honestly hopefully humbly just
    kindly literally lol luckily maybe obviously perhaps personally plainly please politely possibly
    probably really respectfully sadly seriously simply sincerely strongly surely thankfully totally truly
    undeniably undoubtedly unfortunately unquestionably utterly of~course no~doubt"""
)
CHINESE_ADVERBS = word_set(
    """显然 明显 当然 肯定 绝对 完全 真的 确实 的确 简直 根本 无疑 明明 分明 大概 也许 或许 可能 恐怕 其实
    实在 坚决 强烈 他妈的 特么"""
)

# At the start of a clause.
ENGLISH_OPENERS = words(
    """i~(?:think|feel|believe|guess|reckon)(?:~that)? i(?:'m|~am)~(?:afraid|sure|sorry)(?:~but|~that)?
    every(?:one|body)~knows(?:~that)? we~all~know(?:~that)? it~goes~without~saying(?:~that)?
    in~my~(?:humble~)?(?:opinion|view) imh?o to~be~(?:honest|fair|frank) sorry,?~but"""
)
CHINESE_OPENERS = any_of("我?个人(?:认为|觉得) 我(?:觉得|认为|感觉|相信) 大家都知道 众所周知 恕我直言 说实话")

# As a clause of their own.
ENGLISH_ASIDES = words(
    """with~(?:all~due~)?respect without~(?:a~)?(?:question|doubt) needless~to~say no~offen[cs]e sorry
    excuse~me forgive~me (?:dear|hello|hi)(?:~(?:all|everyone|colleagues|friends))? cheers
    (?:many~)?thanks(?:~(?:all|everyone))? thank~you(?:~(?:all|very~much))? period full~stop come~on look
    for~(?:god|heaven|goodness|christ)'?s?~sake (?:god)?damn(?:~it)? dammit wtf omg ugh wow
    (?:you~)?(?:stupid~)?(?:idiot|fool|moron|clown)s?"""
)
CHINESE_ASIDES = any_of(
    """很?明显 (?:坦白|坦率|老实)[说讲] 毫无疑问 毋庸置疑 不用说 在我看来 依我看 可惜 很?遗憾(?:的是)? 幸好
    不好意思 很?抱歉 对不起 打扰了 [您你]好 (?:各位|大家)好 (?:谢谢|感谢)(?:大家|各位|[您你])? 多谢 拜托
    天[哪啊] 唉 哎 哈哈+ 呵呵+ 卧槽 (?:你们?这[个些群])?(?:笨蛋|白痴|蠢货|傻瓜)"""
)
