"""Which rows a table marks as rejected, deleted, inactive or private."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from arena.exchange.tables.rows import cell, plain_name

_OF = "(?:comment|post|message|topic|entry|response|answer|statement|record|row|user|评论|評論|留言|帖子)?"
_WITHHELD = """deleted?|removed|hidden|hide|private|rejected|inactive|spam|trash(?:ed)?|concealed|erased
    |withdrawn|retracted|confidential|whisper|unpublished|unapproved|invalid
    |删除|刪除|隐藏|隱藏|私密|私信|保密|屏蔽|拒绝|拒絕|驳回|駁回|撤回|无效|無效|停用|禁用|下架|作废|作廢"""
_SHOWN = (
    "active|approved|visible|published|public|shown|valid|公开|公開|显示|顯示|可见|可見|通过|通過|有效|启用"
)
_HIDES_IF_SET = re.compile(
    rf"""{_OF}(?:is|was|是否)?已?被?(?:{_WITHHELD})(?:at|on|date|by|flag|replyto|时间|時間|标记)?
    |is(?:pm|draft|blocked)|keep\w*private""",
    re.VERBOSE,
)
_HIDES_IF_UNSET = re.compile(
    rf"{_OF}(?:is|是否)?已?(?:审核|審核|同意|愿意|允许)?(?:{_SHOWN})|(?:(?:may|can)we|(?:ok|consent)to)publish\w*"
)
_STATUS = re.compile(
    rf"""{_OF}(?:status|state|状态|狀態|type|archetype|visibility|privacy|moderated|可见性|可见范围
    |(?:moderation|mod|review|approval|publication|workflow|审核|審核|发布|显示|答卷)
    (?:status|state|decision|result|状态|狀態|结果|結果)?(?<!review))""",
    re.VERBOSE,
)
_SAYS_WITHHELD = re.compile(
    rf"""(?!not?|un(?:del|hid)|未|没|非).{{0,12}}?(?:{_WITHHELD}).*
    |(?:审核|審核)?(?:not|un|non|in|未|不)(?:{_SHOWN}|moderated)
    |(?:pending|awaiting|held)(?:for)?(?:review|moderation|approval)?|declined|denied|blocked|disabled|draft
    |reject|survey(?:preview|test)|[待未][审審]核?|[审審]核中|草稿|[仅僅].+可[见見]|.*预览|垃圾.*""",
    re.VERBOSE,
)
_NO = re.compile("0+(?:e0+)?|f|false|n|no|off|nein|non|falsch|faux|falso|否|假|不是?|没有")
_NOT_WITHHELD = re.compile(
    rf"|null|none|na[nt]?|正常|无|{_SHOWN}|(?:not|un|不|未)(?:{_WITHHELD})", re.VERBOSE
)

_Test = Callable[[Sequence[str]], bool]


def markers(names: Sequence[str]) -> dict[int, _Test]:
    """For each column that can mark a row as not to be shown, whether it does."""
    plain = list(map(plain_name, names))
    tallies = [plain.index(name) for name in ("agrees", "disagrees") if name in plain]

    def marks(index: int, row: Sequence[str]) -> bool:
        name, value, sign = plain[index], plain_name(cell(row, index)), cell(row, index).strip("-–—/ \t\xa0")
        if _HIDES_IF_SET.fullmatch(name):
            return not (_NO.fullmatch(value) or _NOT_WITHHELD.fullmatch(value or sign))
        if _HIDES_IF_UNSET.fullmatch(name) and (_NO.fullmatch(value) or sign in ("×", "✗", "✘", "❌")):
            return True
        if name.endswith("type"):
            # Discourse's whispers and messages. Elsewhere a "private" type is a kind of school or vehicle.
            return (name, value) == ("posttype", "4") or value in ("whisper", "privatemessage", "privatenote")
        if name == "moderated" and _number(row, index) == 0 and tallies:
            # Polis never showed an unmoderated comment on which only its author voted.
            return sum(_number(row, at) or 0 for at in tallies) <= 1
        if name == "status" and "responseid" in plain and "startdate" in plain and value.isdigit():
            # Qualtrics's previews, tests and spam.
            return value in ("1", "2", "8", "9", "12", "17")
        return _number(row, index) == -1 or bool(_SAYS_WITHHELD.fullmatch(value))

    return {
        index: partial(marks, index)
        for index, name in enumerate(plain)
        if any(kind.fullmatch(name) for kind in (_HIDES_IF_SET, _HIDES_IF_UNSET, _STATUS))
    }


def _number(row: Sequence[str], index: int) -> int | None:
    found = re.fullmatch(r"'?(-?\d{1,9})(?:[.,]0+)?", cell(row, index).strip().replace("−", "-"))
    return int(found[1]) if found else None
