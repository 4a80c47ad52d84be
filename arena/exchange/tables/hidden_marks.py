"""How other tools mark something as rejected, deleted, inactive or private. Every reader asks here."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial

from arena.exchange.tables.rows import cell, plain_name, whole

_REMOVED = """deleted?|removed|hidden|hide|rejected|inactive|spam|trash(?:ed)?|concealed|erased|withdrawn
    |withheld|retracted|confidential|whisper|unpublished|unapproved|invalid|donotpublish|gelöscht|abgelehnt
    |ausgeblendet|verborgen|(?:supprim|rejet|refus|masqu)ée?|(?:eliminad|borrad|rechazad|rejeitad|ocult|inactiv)[oa]
    |inaktiv|inactif|退回|删除|刪除|隐藏|隱藏|私密|私信|保密
    |屏蔽|拒绝|拒絕|驳回|駁回|撤回|无效|無效|停用|禁用|下架|作废|作廢"""
_PRIVATE = "private?|privée?|privad[oa]"
_SHOWN = """active|approved|accepted|enabled|visible|publish(?:ed|response)?|public|shown|valid|aktiv
    |sichtbar|öffentlich|veröffentlicht|freigegeben|(?:publi|approuv)ée?|(?:aprobad|publicad)[oa]
    |公开|公開|显示|顯示|可见|可見|通过|通過|有效|启用|发布|發布"""
# The other words of a mark speak only of the post. "Private school" and "Public transport" are answers.
_OF = """(?:comment|post|message|topic|entry|response|answer|statement|record|row|user|reply|note|moderation
    |admin|is|was|has|been|mark(?:ed)?|flag(?:ged)?|as|soft|auto|评论|評論|留言|帖子|是否|已|被){0,5}"""
_THE_POST = "(?:response|answer|comment|[您你]的(?:意见|留言|回答))s?"
_HIDES_IF_SET = re.compile(
    rf"""{_OF}(?:{_REMOVED}|{_PRIVATE}|del){_OF}(?:at|on|date|status|(?:by|to|from)\w*|时间|時間|标记|状态|狀態)?
    |is(?:pm|draft|blocked)|keep\w*private|\w*{_THE_POST}(?:tobe|kept)+(?:confidential|private)""",
    re.VERBOSE,
)
_HIDES_IF_UNSET = re.compile(
    rf"""{_OF}(?:审核|審核|同意|愿意|允许)?(?:{_SHOWN})(?:flag|to(?:students|public|others|all))?
    |是否(?:同意|愿意)公开{_THE_POST}|\w*{_THE_POST}(?:to|can|may)bepublished
    |(?:(?:may|can)we|(?:ok|consent)to)publish\w*|(?:published|approved)at""",
    re.VERBOSE,
)
_STATUS = re.compile(
    rf"""{_OF}(?:stat(?:us|e|ut)(?:token)?|estado|état|状态|狀態|type|archetype|visibility|privacy|moderated
    |可见性|可见范围|visibleto|处理结果|(?:moderator|mod(?:eration)?|review|approval|validation|publication
    |publishing|workflow|审核|審核|发布|显示|答卷)(?:status|state|decision|result|outcome|preference|状态|狀態
    |结果|結果|意见|意見)?(?<!review)(?<!moderator))""",
    re.VERBOSE,
)
_SAYS_HIDDEN = re.compile(
    rf"""(?!not?|nicht|un(?:del|hid)|未|没|非).{{0,24}}?(?:{_REMOVED}).*|{_OF}(?:{_PRIVATE}){_OF}(?:to\w+)?
    |(?:审核|審核)?(?:not?|nicht|un|non|in|未|不)(?:{_SHOWN}|moderated)|only(?:me|\w+s)|(?:\w+s|staff)only
    |(?:pending|awaiting|held)(?:for)?(?:review|moderation|approval)?|declined|denied|blocked|disabled|draft
    |hold|inreview|dismissed|reject|survey(?:preview|test)|[待未][审審]核?|[审審]核中|草稿|[仅僅].+可[见見]|.*预览|垃圾.*""",
    re.VERBOSE,
)
_YES = re.compile(r"(?:t|true|y|yes|on|x|ja|wahr|oui|vrai|s[iíì]m?|ver\w*o|да|はい|是的?|真)\b|[✓✔✅√]", re.I)
_NO = re.compile(
    "0+(?:e0+)?|f|false|n|no|off|nein|nee|nej|non|não|falsch|faux|falso|нет|否|假|不(?:是|同意|愿意)?|没有"
)
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d")
_SAYS_SHOWN = re.compile(
    rf"""|null|none|na[nt]?|ok|live|normal|everyone|正常|无|(?:已|审核|審核)?(?:{_SHOWN})
    |(?:not|un|不|未)(?:{_REMOVED}|{_PRIVATE})""",
    re.VERBOSE,
)
# A survey may ask about these, and a person or a ticket may be so.
_EVERYDAY_NAMES, _EVERYDAY_VALUES = ("private", "public", "delete", "hide"), ("pending", "disabled")

_Row = Sequence[str]


@lru_cache(maxsize=1_024)
def is_mark(name: str) -> bool:
    return any(kind.fullmatch(_unnumbered(name)) for kind in (_HIDES_IF_SET, _HIDES_IF_UNSET, _STATUS))


def _unnumbered(name: str) -> str:
    return plain_name(name).lstrip("0123456789")


def marks_hidden(name: str, text: str, beside: Collection[str] = ()) -> bool:
    """Whether a field with this value hides its post. `beside` are the field's values in other posts."""
    if not is_mark(name):
        return bool(
            beside and _SAYS_HIDDEN.fullmatch(it := plain_name(text)) and re.search(_REMOVED, it, re.X)
        )
    name, value, sign, number = _unnumbered(name), plain_name(text), text.strip("-–—/ \t\xa0"), whole(text)
    says_so = bool(_SAYS_HIDDEN.fullmatch(value))
    may_count = name in _EVERYDAY_NAMES or _HIDES_IF_UNSET.fullmatch(name)
    if may_count and number is not None and any((whole(it) or 0) > 1 for it in beside):
        return False
    if _HIDES_IF_SET.fullmatch(name):
        if name in _EVERYDAY_NAMES:
            return says_so or bool(number or _YES.match(sign) or _DATE.match(sign))
        return not (_NO.fullmatch(value) or _SAYS_SHOWN.fullmatch(value or sign))
    if _HIDES_IF_UNSET.fullmatch(name):
        is_undated = name.endswith("edat") and value in ("", "null") and any(map(_DATE.match, beside))
        if is_undated or _NO.fullmatch(value) or sign in ("×", "✗", "✘", "❌"):
            return True
    if name.endswith("type"):
        # Discourse's whispers and messages. Elsewhere a "private" type is a kind of school or vehicle.
        return (name, value) == ("posttype", "4") or value in ("whisper", "privatemessage", "privatenote")
    if name in ("status", "state") and value in _EVERYDAY_VALUES and beside:
        # A suggestion may be pending, accepted or implemented.
        others = set(map(plain_name, beside)) - {"", "accepted" if _unknown(beside) else ""}
        return any(map(_SAYS_SHOWN.fullmatch, others))
    return number == -1 or says_so


def _unknown(values: Collection[str]) -> list[str]:
    """The words in a column of statuses that say neither that a post is shown, nor that it is hidden."""
    words = ((text, plain_name(text)) for text in sorted(values) if whole(text) is None)
    return [text for text, it in words if not (_SAYS_SHOWN.fullmatch(it) or _SAYS_HIDDEN.fullmatch(it))]


def doubtful_values(name: str, kept: Collection[str], hides_some: bool) -> list[str]:
    """Of a column's values in the rows that were kept, those which may have been meant to hide them."""
    if _STATUS.fullmatch(plain := _unnumbered(name)) and not plain.endswith("type"):
        unknown = _unknown(kept)
        return unknown if hides_some or len(unknown) < len(kept) else []
    return [text for text in sorted(kept) if len(text) < 25 and _SAYS_HIDDEN.fullmatch(plain_name(text))]


def markers(names: Sequence[str], sample: Sequence[_Row]) -> dict[int, Callable[[_Row], bool]]:
    """For each column of a table that can mark a row as not to be shown, whether it does."""
    plain = list(map(plain_name, names))
    tallies = [plain.index(name) for name in ("agrees", "disagrees", "totalvotes") if name in plain][:2]
    beside = {at: {cell(row, at) for row in sample} for at, name in enumerate(names) if is_mark(name)}
    # A column of marks has few different values.
    hides = lru_cache(1_024)(lambda at, text: marks_hidden(names[at], text, beside[at]))

    def marks(index: int, row: _Row) -> bool:
        name, text = plain[index], cell(row, index)
        if name == "moderated" and whole(text) == 0 and tallies:
            # Polis never showed an unmoderated comment on which only its author voted.
            return sum(whole(cell(row, at)) or 0 for at in tallies) <= 1
        if name == "status" and "responseid" in plain and "startdate" in plain and text.isdigit():
            # Qualtrics's previews, tests and spam.
            return text in ("1", "2", "8", "9", "12", "17")
        return hides(index, text)

    return {index: partial(marks, index) for index in beside}
