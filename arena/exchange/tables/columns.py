"""What a table's columns hold, going by their names and their first cells."""

import re
from collections.abc import Sequence

from arena.core import limits
from arena.exchange.tables.rows import Header, cell, plain_name

_COMMENTS = frozenset(
    """text comment comments commentbody commenttext body statement statements statementtext claim claims
    opinion opinions response responses answer answers feedback message messages content contents idea ideas
    suggestion suggestions remark remarks argument proposal yourcomment yourcomments freetext
    openendedresponse kommentar commentaire comentario comentário commento antwort réponse respuesta
    texte texto 意见 意見 评论 評論 内容 內容 观点 觀點 留言 回答 答案 建议 建議 反馈 回饋 看法 发言
    發言 文本 正文 消息 訊息
    评论内容 評論內容 留言内容 留言內容 消息内容 发言内容 發言內容
    意见内容 意見內容 您的意见 您的意見""".split()
)
_MAY_BE_CHOICES = frozenset("answer answers response responses opinion antwort 回答 答案".split())
# In order of preference.
_AUTHORS = """author authorname speaker name fullname yourname username user nickname sender from who
    participant respondent authorid userid participantid respondentid
    作者 发言人 發言人 姓名 名字 昵称 暱稱 用户名 用户 用戶 使用者 发送者 提交者""".split()
_THEMES = "theme topic category subject 主题 主題 话题 話題 议题 議題 类别 類別 分类 分類".split()
_OTHERS = frozenset(
    """id commentid responseid number timestamp time date datetime created createdat email emailaddress
    rating score likes votes 编号 編號 序号 序號 时间 時間 日期 提交时间 提交時間 评分 評分""".split()
)
_VALUE = re.compile(
    r"[-+$€£¥#(]?\d[\d\s.,:/+\-TZE年月日时時分秒%)]*(?:[AP]M)?(?: (?:GMT|UTC)\S*)?", re.IGNORECASE
)
_ADDRESS = re.compile(r"https?://\S+|[^\s@]+@\S+")
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{1,2}|[^\W\d_\u0e00-\u0eff\u3040-\u9fff]+")
_PROSE_WORDS = 3


def names_comments(name: str) -> bool:
    return _as_name(name) in _COMMENTS


def is_column_name(name: str) -> bool:
    plain = _as_name(name)
    return plain in _COMMENTS or plain in _OTHERS or plain in _AUTHORS


def is_question(name: str) -> bool:
    return name.rstrip().endswith(("?", "？")) and len(name) <= limits.QUESTION


def _as_name(name: str) -> str:
    return plain_name(name) if len(name) < 40 else ""


def is_value(text: str) -> bool:
    """A number, a date or an address: nothing that anyone said."""
    text = text.strip()
    return len(text) < 500 and bool(_VALUE.fullmatch(text) or _ADDRESS.fullmatch(text))


def author_column(header: Header) -> int | None:
    return next((found for name in _AUTHORS if (found := header.find(name)) is not None), None)


def theme_column(header: Header) -> int | None:
    return next((found for name in _THEMES if (found := header.find(name)) is not None), None)


def comment_columns(header: Header, sample: Sequence[Sequence[str]]) -> list[int]:
    """Every column that could be the comments. More than one is for a person to choose from."""
    words: dict[int, float] = {}
    for index, name in enumerate(header.names):
        if names_comments(name) or not is_column_name(name):
            cells = [value for row in sample if (value := cell(row, index).strip())]
            said = [len(_WORD.findall(value[:200])) for value in cells if not is_value(value)]
            if 2 * len(said) > len(cells) or (not cells and names_comments(name)):
                words[index] = sum(said) / len(said) if said else 0
    if (theme := theme_column(header)) is not None and len(words) > 1:
        words.pop(theme, None)
    named = [index for index in words if names_comments(header.names[index])]
    prose = [index for index, usual in words.items() if usual >= _PROSE_WORDS]
    if both := [index for index in named if index in prose]:
        return both
    # A column called "answer" may hold only yes and no, beside one that holds the reasons.
    plain = [index for index in named if plain_name(header.names[index]) not in _MAY_BE_CHOICES]
    return plain or sorted(named + prose) or list(words)
