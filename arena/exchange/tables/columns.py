"""What a table's columns hold, going by their names and their first cells."""

import re
from collections.abc import Sequence

from arena.core import limits
from arena.exchange.tables.hidden_marks import is_mark
from arena.exchange.tables.rows import cell, plain_name

_COMMENTS = frozenset(
    """text comment comments commentbody commenttext body statement statements statementtext claim claims
    opinion opinions response responses answer answers feedback message messages content contents idea ideas
    suggestion suggestions remark remarks argument proposal yourcomment yourcomments freetext
    openendedresponse kommentar commentaire comentario comentário commento antwort réponse respuesta
    texte texto 意见 意見 评论 評論 内容 內容 观点 觀點 留言 回答 答案 建议 建議 反馈 回饋 看法 发言
    發言 文本 正文 消息 訊息
    评论内容 評論內容 留言内容 留言內容 消息内容 发言内容 發言內容
    意见内容 意見內容 您的意见 您的意見 raw postraw""".split()
)
_MAY_BE_CHOICES = frozenset("answer answers response responses opinion antwort 回答 答案".split())
# In order of preference.
_AUTHORS = """author authorname authorfullname speaker name fullname userfullname yourname yourfullname
    whatisyourname whatsyourname displayname studentname respondentname participantname firstname
    recipientfirstname vorname prénom username user nickname sender from who participant respondent postedby
    submittedby 作者 发言人 發言人 姓名 您的姓名 你的姓名 学生姓名 真实姓名 名字 您的名字 你的名字 昵称 暱稱
    微信昵称 用户名 用户 用戶 使用者 发送者 提交者 提交人 填写人 authorid userid participantid
    respondentid""".split()
# Any other way of asking for it. One more word, as in "School name", makes it the name of something else.
_WHOSE = """(?:please|enter|type|write|what|is|your|user|author|student|display|real|full|first|and|last|votre
    |comment(?:er)?|poster|asker|用户|et|prénom|complet|ihr|dein|tu|su|seu|completo|y|apellidos?
    |请|請|输入|輸入|填写|填寫|[您你]的?|是)*"""
_A_NAME = re.compile(
    rf"""{_WHOSE}(?:name|nom|nombre|nome|naam|namn|auth?or|auteur|createdby|commenter|poster|姓名|名字|氏名|昵称
    |(?:发帖|留言|评论|回复)[人者]){_WHOSE}""",
    re.VERBOSE,
)
_NO_NAME = re.compile(r"[!-~]*\d[!-~]*|an[oó]n[yi]m\w*|匿名\w*|yes|no", re.IGNORECASE)
_THEMES = "theme topic category subject 主题 主題 话题 話題 议题 議題 类别 類別 分类 分類".split()
_OTHERS = frozenset(
    """id commentid responseid number timestamp time date datetime created createdat email emailaddress
    rating score likes votes 编号 編號 序号 序號 时间 時間 日期 提交时间 提交時間 评分 評分 startdate enddate
    starttime completiontime modified useragent commentagent responseset ua
    提交答卷时间 所用时间 来源详情 来自ip 答题时长""".split()
)
# What people type into a box that they have nothing for.
_NOTHING = """none no nope nothing nil nocomment nocomments thanks nothanks thankyou ok nein non rien nada
    无 無 没有 沒有""".split()
_NUMBERING = re.compile(r"^q?\d+|(?<=name)\d$|optional$|[选必]填$|自动$")
_VALUE = re.compile(
    r"[-+$€£¥#(]?\d[\d\s.,:/+\-TZE年月日时時分秒%)]*(?:[AP]M)?(?: (?:GMT|UTC)\S*)?", re.IGNORECASE
)
_ADDRESS = re.compile(r"https?://\S+|[^\s@]+@\S+|R_\w+")
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{1,2}|[^\W\d_\u0e00-\u0eff\u3040-\u9fff]+")
_PROSE_WORDS = 3

_Sample = Sequence[Sequence[str]]


def names_comments(name: str) -> bool:
    return _as_name(name) in _COMMENTS


def is_column_name(name: str) -> bool:
    plain = _as_name(name)
    return plain in _COMMENTS or plain in _OTHERS or _NUMBERING.sub("", plain) in _AUTHORS


def is_question(name: str) -> bool:
    return name.rstrip().endswith(("?", "？")) and len(name) <= limits.QUESTION


def _as_name(name: str) -> str:
    return plain_name(name) if len(name) < 40 else ""


def is_value(text: str) -> bool:
    """A number, a date or an address: nothing that anyone said."""
    text = text.strip()
    return len(text) < 500 and bool(_VALUE.fullmatch(text) or _ADDRESS.fullmatch(text))


def _found(names: Sequence[str], wanted: Sequence[str]) -> list[int]:
    plain = [_NUMBERING.sub("", _as_name(name)) for name in names]
    return [index for name in wanted if name in plain for index, its in enumerate(plain) if its == name]


def _cells(sample: _Sample, index: int) -> list[str]:
    return [value for row in sample if (value := cell(row, index).strip())]


def _is_name(text: str) -> bool:
    return not (is_value(text) or _NO_NAME.fullmatch(text[:99]))


def author_columns(names: Sequence[str], sample: _Sample) -> list[int]:
    """Those with names come first, then those with ids, then empty ones."""
    found = _found(names, _AUTHORS)
    asking = [at for at, name in enumerate(names) if _A_NAME.fullmatch(_NUMBERING.sub("", _as_name(name)))]
    # In Chinese, Microsoft Forms calls it "名称", which is elsewhere the name of a thing.
    likely = found + asking + _found(names, ["student", "名称"] if "电子邮件" in names else ["student"])
    people = {at: len(_cells(sample, at)) for at in likely if any(map(_is_name, _cells(sample, at)))}
    named = [index for index, count in people.items() if 2 * count > max(people.values())]
    return named + [index for index in found if _cells(sample, index)] + found


def with_surname(names: Sequence[str], author: int | None) -> list[int]:
    if author is None:
        return []
    is_half = _as_name(names[author]).endswith(("firstname", "vorname", "prénom"))
    surnames = _found(names, ("lastname", "surname", "recipientlastname", "nachname", "nom"))
    return [author, *surnames[:1]] if is_half else [author]


def theme_column(names: Sequence[str]) -> int | None:
    return next(iter(_found(names, _THEMES)), None)


def _usual_words(names: Sequence[str], sample: _Sample) -> dict[int, float]:
    """How many words a cell has, for each column that could hold what people said."""
    words: dict[int, float] = {}
    for index, name in enumerate(names):
        if names_comments(name) or not is_column_name(name):
            cells = _cells(sample, index)
            said = [len(_WORD.findall(value[:200])) for value in cells if not is_value(value)]
            if 2 * len(said) > len(cells) or (not cells and names_comments(name)):
                words[index] = sum(said) / len(said) if said else 0
    for other in (*(at for at in words if is_mark(names[at])), *_found(names, _THEMES)[:1]):
        if other in words and len(words) > 1:
            del words[other]
    return words


def comment_columns(names: Sequence[str], sample: _Sample) -> list[int]:
    """Every column that could be the comments. More than one is for a person to choose from."""
    words = _usual_words(names, sample)
    named = [index for index in words if names_comments(names[index])]
    prose = [index for index, usual in words.items() if usual >= _PROSE_WORDS]
    # A column called "answer" may hold only yes and no, beside one that holds the reasons.
    plain = [index for index in named if plain_name(names[index]) not in _MAY_BE_CHOICES]
    found = [index for index in named if index in prose] or plain or sorted(named + prose) or list(words)
    if len(found) != 1:
        return found
    answered = sum(plain_name(value) not in _NOTHING for value in _cells(sample, found[0]))

    def is_fuller(index: int) -> bool:
        # Choices and categories repeat, and people's own words do not.
        different, asks = len(set(_cells(sample, index))), is_question(names[index])
        if index not in prose:
            return different >= max(3 * answered, 2) and (asks or index in named or words[index] >= 2)
        if asks:
            return different > answered or found[0] not in prose
        return different >= (2 if words[found[0]] >= 2 else 1) * answered

    return sorted({*found, *filter(is_fuller, words)})


def is_evident(names: Sequence[str], sample: _Sample, column: int) -> bool:
    """Its name says that it holds the comments, half the rows have one, and no other column has prose."""
    prose = {at for at, usual in _usual_words(names, sample).items() if usual >= _PROSE_WORDS}
    is_named = names_comments(names[column]) or is_question(names[column])
    return is_named and 2 * len(_cells(sample, column)) >= len(sample) and prose <= {column}
