"""Differences of typing that change no meaning."""

import re
import unicodedata

_LOOK_ALIKES = str.maketrans(
    {chr(code): chr(code - ord("！") + ord("!")) for code in range(ord("！"), ord("～") + 1)}
    | {"’": "'", "‘": "'", "“": '"', "”": '"', "「": '"', "」": '"', "。": ".", "、": ",", "﹖": "?"}
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
)
_LINE_BREAK = re.compile(r"(?<![.!?,;:]) ?\n ?")


def tidied(text: str) -> str:
    """Half-width marks, single spaces, a stop for each line break, and no stop at the end."""
    lines = unicodedata.normalize("NFC", text).translate(_LOOK_ALIKES).splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines if line.strip())
    return _LINE_BREAK.sub(". ", text).replace("\n", " ").rstrip(".! ")
