"""How plausible a decoded text is, from 0 (bytes read in the wrong encoding) to 1 (surely writing)."""

import re
from contextlib import suppress
from functools import lru_cache

# Everyday characters: those that both scripts share, then simplified, then traditional.
_EVERYDAY = frozenset(
    "的一是不了在人有我他中大上到要就出也你生能而子那得于着著下自之年作里用道行所然家事成方多法如都同"
    "起看定天分好小部其些主理心她本前但因只想日者意力它把十民第公此已工使情明性知全三又正外高由很最重"
    "物手向文政美相被利二什等或新己制身果加西月合回特代信表化老世位次度任常先海通教原提立及比解水名真"
    "走各入口平系更打女四何安少才反受目太量再感建做接必件管期市直命山金指克保至形便空治展科司基眼非白"
    "界光放即像且思完式色路南品住告求程北死交取望共清今切候步改收根造言持每快往元士近失夫令布始怎呢存"
    "未台具字流百需花城除府安全司客服交通租税稅消保障支持反同意可以和地吧啊巴夜班校房食休息停票班"
    "这个们来为国说时会对发后过种经么去学现当没动面还进样从实军无与长机关点业将两间问战头体见产话内给"
    "门儿东声员论处义几认条气题尔别变总电数报结务计资许统区队决马书则听却达强难权设记类据边张该规万觉"
    "术领确传师观让识带导争运车费价应开议环境乘网该营驾驶险质择选"
    "這個們來為國說時會對發後過種經麼學現當沒動還進樣從實軍無與長機關點業將兩間問戰頭體見產話內給"
    "門兒東聲員論處義幾認條氣題爾別變總電數報結務計資許統區隊決馬書則聽卻達強難權設記類據邊張該規萬覺"
    "術領確傳師觀讓識帶導爭運車費價應開議環網營駕駛險質擇選於"
    "，。、；：？！“”‘’「」『』（）《》…—–·～　"
)
_NON_ASCII = re.compile(r"[^\0-\x7f]")
_HAN = re.compile("[\u4e00-\u9fff]")
_HAN_IN_COMPANY = re.compile("[\u4e00-\u9fff][^\0-\x7f]")
_LATIN_OR_SIGN = re.compile(
    "[\xa0£¥©®°«»¿×€•Ä-ÏÑ-ÖØ-Üß-ž％０-９Ａ-Ｚａ-ｚ\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]"
)
_CONTROL = re.compile("[\0-\x08\x0e-\x19]")
_WORD_WITH_NON_ASCII = re.compile(r"[A-Za-z]?[^\0-\x7f]+[A-Za-z]?")
_UNLIKE_WESTERN = re.compile(
    r"""
      [^\0-\x7f\xa0«»“”‘’„…–—]{4} | ^[À-ÿ]{3}$ | [a-zß-ÿ][À-ÞŠŽŒŸ]
    | [ÂÃ][\x80-\xbf€-™Œ-˜] | â€ | ¡[\xa1-\xbf] | [¤¦¨¬¯¸ˆ˜ƒ†‡]
    | [^\0-\x7f\xa0][¡¢£¥§©±µ¶·¹³¼½¾×÷] | [¢£¥§©®°±µ¶·¹²³¼½¾×÷][À-ÿ] | [A-Za-z][¡£¥§±¶¹³¼½¾¿‰‹›‚][A-Za-z]
    """,
    re.VERBOSE,
)


def chinese_likeness(text: str) -> float:
    chars = _NON_ASCII.findall(text)
    # An accented letter and its neighbour often make one Chinese character, but seldom two in a row.
    if not chars or (_HAN.search(text) and not _HAN_IN_COMPANY.search(text)):
        return 0
    everyday = sum(char in _EVERYDAY or bool(_LATIN_OR_SIGN.match(char)) for char in chars)
    rare = sum(map(_is_rare, chars))
    return everyday / len(chars) if 5 * everyday >= 2 * len(chars) and 7 * rare <= len(chars) else 0


def western_likeness(text: str) -> float:
    words = _WORD_WITH_NON_ASCII.findall(text)
    odd = sum(bool(_UNLIKE_WESTERN.search(word)) for word in words)
    return 1 if words and 20 * odd <= len(words) and not _CONTROL.search(text) else 0


def wide_likeness(text: str) -> float:
    """Writing in any script has spaces, line ends or everyday characters. UTF-16 read backwards has none."""
    han = _HAN.findall(text)
    if not text or _CONTROL.search(text) or 2 * sum(map(_is_rare, han)) > len(han):
        return 0
    usual = sum(char.isascii() or char in _EVERYDAY for char in text)
    return usual / len(text) if 10 * usual >= len(text) or text.endswith("\n") else 0


@lru_cache(maxsize=8_192)
def _is_rare(char: str) -> bool:
    """What wrong bytes tend to give: two bytes of GB18030, outside the common level of GB 2312 and Big5."""
    if char in _EVERYDAY or _LATIN_OR_SIGN.match(char) or len(char.encode("gb18030", "replace")) == 4:
        return False
    for encoding, first, last in (("gb2312", b"\xb0\xa1", b"\xd7\xf9"), ("big5", b"\xa4\x40", b"\xc6\x7e")):
        with suppress(UnicodeError):
            if first <= char.encode(encoding) <= last:
                return False
    return True
