"""Which pieces only grant a point or name the speaker, on the way to what their author wants to say."""

from collections.abc import Iterable

from arena.secretary.patterns import Pattern, any_of, words

# These head the clause that concedes. After any other contrast, such as "but", it is the one before.
_HEADS = Pattern(words("although though while whilst"), any_of("虽然(?!如此) 虽说 尽管(?!如此)"))
_OPENS = Pattern(
    words("admittedly granted(?=,) i~admit i~concede i~grant it~is~true~that it's~true~that to~be~fair"),
    any_of("诚然 固然 我承认 不可否认"),
)
_ABOUT_ONESELF = Pattern(
    r"i(?: am|'m) (?:an? |\d|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)",
    r"i (?:work|live|teach|sell|own|run) ",
    r"我(?:是[一个名位]|家?住|今年|在.{1,8}(?:工作|上班))",
)


def heads_a_concession(cues: Iterable[str]) -> bool:
    return any(_HEADS.search(cue.lower()) for cue in cues)


def opens_by_conceding(piece: str) -> bool:
    return _OPENS.match(piece.lower().replace("’", "'")) is not None


def introduces_speaker(piece: str) -> bool:
    """ "I am a nurse" or "我住六楼" says who is speaking, not what they hold."""
    return _ABOUT_ONESELF.match(piece.lower().replace("’", "'")) is not None
