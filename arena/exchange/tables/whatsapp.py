"""WhatsApp's exports. The phone's language shapes their stamps and words their notices."""

import re

from arena.exchange.tables.rows import PIECE

Stamp = re.Pattern[str]

_DATE = r"\d{1,4}\u200f?[-/.年]\s?\d\d?(?:\u200f?[-/.月]\s?\d{1,4})?"
_TIME = r"\d\d?(?:[:.]|\sh\s)\d\d(?:[:.]\d\d)?"
# Such as ", ", " klo ", " 下午" and " p. m.".
_WORDS = r"[^\d\n\[\]:-]"
_WHEN = rf"{_WORDS}{{0,4}}(?:{_DATE}{_WORDS}{{1,16}}{_TIME}|{_TIME}{_WORDS}{{1,16}}{_DATE}){_WORDS}{{0,16}}?"
_IOS = re.compile(rf"[\u200e\u200f]*\[{_WHEN}\]\s")
_ANDROID = re.compile(rf"[\u200e\u200f]*(?=\d){_WHEN}\s[-–]\s")
_SENDER = re.compile(r"([^\n]{1,80}?)(?::(?:[^\S\n]|$)|：)", re.MULTILINE)
# A word from the notice about encryption, or about the group, with which an export begins.
_OPENING = re.compile(
    "(?i)encrypt|verschlüssel|cifra|chiffr|cri[pt]tograf|versleutel|enkripsi|krypter|шифр|加密|暗号|암호"
    "|created group|joined using|changed the (?:subject|group)| left$| added \\S+$|加入|添加|创建|\u200e"
)
_QUOTE = re.compile('["“”„«»「」]')
# iOS puts a direction mark before its own words, after any caption.
_ADDED_BY_IOS = re.compile(r"\A\u200e.*|\A[^\n]*\.\w{3,4} (?:• |\u200e)[^\n]*", re.DOTALL)
_AFTER_A_CAPTION = re.compile(r" \u200e[^\u200e\n]+\Z")
_ADDED = re.compile(
    r"""\A(?:<(?![a-z]+>)[^\W\d][^<>\n]*>|\u200e?\S+-WA\d+\.\w+\s\([^\n]*
    |[^\n]+\.\w{3,4}\s\((?!not\s)[^()\n]{0,12}(?:attach|adjunt|anex|joint|angehängt|allegat|附件|附加)
        [^()\n]{0,12}\)
    |(?:\w+\s)?\w+\s?[:：]\s?https://maps\.google\.com/\?q=[-\d.,]+|null|live\slocation\sshared
    |(?:image|video|audio|sticker|gif|document|contact\scard)\somitted|waiting\sfor\sthis\smessage\.?
    |messages\sand\scalls\sare\send-to-end\sencrypted\.[^\n]*|missed\s(?:group\s)?(?:voice|video)\scall
    |(?:(?:this\smessage\swas\sdeleted|you\sdeleted\sthis\smessage)(?:\s(?:by|as)\sadmin.{0,40})?
    |(?:данное\s|это\s)?сообщение\sудалено|bu\smesaj\ssilindi|(?:tämä\s)?viesti\s(?:poistettiin|on\spoistettu)
    |esta\smensagem\sfoi\s(?:apagada|eliminada)|diese\snachricht\swurde\sgelöscht
    |du\shast\sdiese\snachricht\sgelöscht|se\seliminó\seste\smensaje|eliminaste\seste\smensaje
    |ce\smessage\sa\sété\ssupprimé|vous\savez\ssupprimé\sce\smessage|mensagem\sapagada
    |pesan\sini\s(?:telah\s)?dihapus|questo\smessaggio\sè\sstato\seliminato|dit\sbericht\sis\sverwijderd
    |[你您]?已?[删刪]除了?[此这這][条則]?[消信訊]息|(?:[此这這][条則]?)?[消信訊]息已被?[删刪]除)[.。]?)$
    |\APOLL:\n(?s:.*)|\ ?\u200e?<[^<>\n]{0,30}(?:edit(?!s)|modifi|bearbeitet|编辑|編輯)[^<>\n]{0,20}>\Z""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)


def stamp_of(text: str) -> Stamp | None:
    """What starts each message, if this is such a chat."""
    lines = text[:PIECE].lstrip().split("\n")
    for stamp in (_IOS, _ANDROID):
        # A title, or the end of an earlier message, may have been copied with it.
        if any(map(stamp.match, lines[:4])):
            sent = [bool(_SENDER.match(line, found.end())) for line in lines if (found := stamp.match(line))]
            # Minutes and logs have times too, and a colon now and then.
            is_chat = 2 * sum(sent) > len(sent) or any(map(_OPENING.search, lines[:10]))
            if is_chat and sum(sent) > (not stamp.match(lines[0])):
                return stamp
    return None


def said(message: str, stamp: Stamp) -> str:
    """The message without WhatsApp's own words. Empty if it has no others."""
    if not (when := stamp.match(message)):
        return message
    sender = _SENDER.match(message, when.end())
    # A notice has no sender, but may quote a group's name that has a colon. It is one line long.
    if not sender or (len(_QUOTE.findall(sender[1])) % 2 and _QUOTE.search(message, sender.end())):
        return message.partition("\n")[2].strip()
    words = message[sender.end() :]
    if stamp is _IOS:
        words = _ADDED_BY_IOS.sub("", words) if message[0] == "\u200e" or words[:1] == "\u200e" else words
        words = _AFTER_A_CAPTION.sub("", words) if message[0] == "\u200e" else words
    words = _ADDED.sub("", words)
    return message[: sender.end()] + words.removeprefix("\n").rstrip() if words.strip() else ""
