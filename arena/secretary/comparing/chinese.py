"""The plain wording of a Chinese statement, and the wordings that it denies or opposes."""

import re
from collections.abc import Iterator

from arena.secretary.comparing.spelling import tidied
from arena.secretary.lexicon import opposites
from arena.secretary.lexicon.scripts import SIMPLIFIED

_TO_SIMPLIFIED = str.maketrans(SIMPLIFIED)
_HAN = re.compile("[\u3400-\u9fff]")
_SPACE_BESIDE_LATIN = re.compile(
    r"(?<=[\u3400-\u9fff]) (?=[!-~])|(?<=[!-~]) (?=[\u3400-\u9fff])|(?<=[,.;:!]) "
)
_OWN_VIEW = re.compile("^(?:我个人|我|个人)(?:觉得|认为),?")
_DISBELIEF = re.compile("我并?不(?:觉得|认为|相信)(.+)")
_SHOULD = re.compile("应当|应该")
_QUESTION = re.compile(
    r"""[?吗呢][^\w?]*$|^(?:为什么|为何|难道|凭什么|怎么|请问)|^(?=[^,.;]*$).*(?:(.)[不没]\1|是否|能否)"""
)
_ABOUT_ANOTHER_TEXT = re.compile(
    r"同意|赞成|赞同|反对|支持|正确|道理|没错|完全|非常|确实|谢谢|[我你他她它们这那个样的是对错好不没有很也说得了啊吧呀嗯哈]|[\W\d_]"
)
_NEGATION = re.compile("并非|[并绝从]?(?:不|没有?|未)|无法|无需")
# These hold a negative character and deny nothing.
_NOT_A_DENIAL = re.compile(
    "不(?:过|但|仅|只|止|光|单|管|论|少|错|断|久|如|然|禁|免|时|已|妨|料|愧|惜|外|动产)|[差要]不|未(?:来|成年|免|婚)|没收|[淹埋沉出]没"
)
# Before a negation these put it inside a condition, a report or a part, where both texts can be true.
_NARROWING = re.compile(
    "如果|假如|假设|要是|若|只要|只有|除非|即使|就算|哪怕|万一|一旦|无论|因为|由于|虽然|为了|或|"
    "说|称|认为|觉得|以为|表示|指出|相信|希望|担心|怀疑|知道|发现|显示|建议|主张|据|"
    "有|些|部分|很多|许多|少数|一半|偶尔|可能|也许|可以|也|"
    r"是|应该|要|会|能|让|使|把|对于|支持|反对|[^\w]|^\d"
)
_UNFINISHED = re.compile("的话|的时候|就|才|则|[^\\w,.%]")
_SECOND_VERB = re.compile("会|是|应该|要|能|可以|也|都|很")
_MODAL = re.compile("应该|应|该|是|会|能|可以|需要|要|必|可能")
_ABOUT_THE_WRITER = re.compile("我(?![们国])")
_STANCE = re.compile("支持|反对|同意|赞成|赞同|接受|喜欢|希望")
_OWN_LIFE = re.compile(r"我(?:不?是|今年|不?住|来自|\d+岁|的[^,.]{1,4}是)[^,.;]*$")
_OWN_MIND = re.compile(f"{_STANCE.pattern}|认为|觉得|相信|说|看法|观点|意见|立场|意思|答案|应该")
_OPPOSABLE = re.compile(
    "|".join(sorted([*opposites.CHINESE_ADJECTIVES, *opposites.CHINESE_VERBS], key=len, reverse=True))
)
_BEFORE_A_PREDICATE = re.compile("(?:应该|是|会|能|要|很|太|非常|十分|更|比较)+$")
_SUBJECT_SO_FAR = re.compile(f"^的|{_SECOND_VERB.pattern}")
_LONGEST_SUBJECT = 16


def is_written_in(text: str) -> bool:
    return _HAN.search(text) is not None


def plain(text: str) -> str:
    text = _SPACE_BESIDE_LATIN.sub("", tidied(text).casefold().translate(_TO_SIMPLIFIED))
    return _SHOULD.sub("应该", _OWN_VIEW.sub("", text))


def is_question(wording: str) -> bool:
    return _QUESTION.search(wording) is not None


def has_subject_matter(wording: str) -> bool:
    return bool(_ABOUT_ANOTHER_TEXT.sub("", wording))


def describes_its_writer(wording: str) -> bool:
    return bool(_OWN_LIFE.match(wording)) and not _OWN_MIND.search(wording)


def denied_by(wording: str) -> Iterator[str]:
    if disbelief := _DISBELIEF.fullmatch(wording):
        yield disbelief[1]
        return
    masked = _NOT_A_DENIAL.sub(lambda word: "_" * len(word[0]), wording)
    negations = list(_NEGATION.finditer(masked))
    if len(negations) != 1:
        return
    before, negation, after = wording[: negations[0].start()], negations[0][0], wording[negations[0].end() :]
    if after and _is_main_clause(before, after):
        for affirmed in _affirmed(negation, after):
            yield before + affirmed


def opposed_by(wording: str) -> Iterator[str]:
    """With the opposite of what is said of the subject, and not of a word that only narrows it."""
    if _NEGATION.search(_NOT_A_DENIAL.sub("", wording)) or _UNFINISHED.search(_without_nouns(wording)):
        return
    for word in _OPPOSABLE.finditer(wording[: 2 * _LONGEST_SUBJECT]):
        before, after = wording[: word.start()], wording[word.end() :]
        subject = _BEFORE_A_PREDICATE.sub("", before)
        if word[0] in opposites.CHINESE_VERBS:
            # 增加公交是好事 says something of the increase, and does not call for one.
            opposed, is_predicate = (
                opposites.CHINESE_VERBS,
                not (before.endswith("的") or _SUBJECT_SO_FAR.search(_without_nouns(after))),
            )
        else:
            opposed, is_predicate = (
                opposites.CHINESE_ADJECTIVES,
                after in ("", "了", "的") and bool(word[0][1:] or subject != before),
            )
        is_personal = _ABOUT_THE_WRITER.match(subject) and not _STANCE.match(word[0])
        if is_predicate and not is_personal and not _NARROWING.search(_without_nouns(subject)):
            yield from (before + each + after for each in opposed[word[0]])


def _is_main_clause(before: str, after: str) -> bool:
    # In 是不公平的 the two ends only frame the predicate.
    if before.endswith("是") and after.endswith("的"):
        before = before[:-1]
    if len(before) > _LONGEST_SUBJECT or _NARROWING.search(_without_nouns(before)):
        return False
    # Two writers can each be right about their own lives.
    if _ABOUT_THE_WRITER.match(before) and not _STANCE.match(after):
        return False
    clause = after.split(",")[0]
    if _UNFINISHED.search(_without_nouns(after)):
        return False
    if clause.startswith(("应", "该")) or (before and clause.startswith("是")):
        return True
    # 不抽烟的人 only names some people, and 不努力会失败 or 不下雨,我们去 is a condition.
    if "的" in clause[:-1] or clause != after:
        return False
    modal = _MODAL.match(clause)
    return bool(before or modal) and not _SECOND_VERB.search(
        _without_nouns(clause), modal.end() if modal else 1
    )


def _without_nouns(words: str) -> str:
    return re.sub(
        "[社机工议国]会|[功核智性]能|能[源力]|[重主必]要|所有|[现国私]有|就业|人才|[规原]则|数据", "__", words
    )


def _affirmed(negation: str, after: str) -> Iterator[str]:
    if negation.endswith("不"):
        yield from (after, f"很{after}", f"{after}了")
        for denied, affirmed in (
            ("应", "应该"),
            ("该", "应该"),
            ("能", "可以"),
            ("可以", "能"),
            ("必", "必须"),
        ):
            if after.startswith(denied):
                yield affirmed + after.removeprefix(denied)
    elif negation == "并非":
        yield from (after, f"是{after}")
    elif negation == "无法":
        yield from (f"能{after}", f"可以{after}")
    elif negation == "无需":
        yield f"需要{after}"
    else:
        yield from (after, f"有{after}", f"{after}了", f"已经{after}", f"已经{after}了")
        yield from (f"{after[:length]}了{after[length:]}" for length in (1, 2))
