"""Does a stretch of masked text read as a clause? Judged from its first words, with no parser."""

from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from arena.secretary.folding import has_han
from arena.secretary.lexicon import chinese, english, verbs
from arena.secretary.patterns import HAN, Pattern

WINDOW = 160  # No judgement reads further than this, which keeps splitting linear.

_TOKEN = Pattern(r"[\w$][\w'%$-]*|[,;:]")
_UNIT = Pattern(rf"{HAN}|\w+")
_STATE = Pattern(chinese.STATE)
_PREDICATE = Pattern(chinese.PREDICATE)
_FRAME_START = Pattern(chinese.FRAME_START)
_FRAME_END = Pattern(chinese.FRAME_END + "$")
_NO_SUBJECT = Pattern(chinese.NO_SUBJECT)
_BEFORE_A_NOUN = english.DETERMINERS | english.PREPOSITIONS | english.CONJUNCTIONS | {",", "very"}
_NEVER_A_SUBJECT = (
    english.PREPOSITIONS | english.CONJUNCTIONS | english.AUXILIARIES | verbs.PAST | {"who", "which"}
)
_ENDS_A_SUBJECT = english.SUBORDINATORS | english.CONJUNCTIONS - {"and", "or"} | {",", ";", ":"}


_FUNCTION_WORDS = _BEFORE_A_NOUN | _ENDS_A_SUBJECT | english.RELATIVES | english.AUXILIARIES | {"not"}
_ENDS_A_PHRASE = _FUNCTION_WORDS | english.POINTERS - {"people"} | {"last", "next", "too", "here", "there"}
_DEFINITE = english.DETERMINERS - {"a", "an", "no"} | {"this"}
_OPENS_AN_OBJECT = english.DETERMINERS - {"a", "every", "each"} | {"us", "them", "me", "more", "less"}


class Verb(NamedTuple):
    word: str
    position: int


def tokens(text: str) -> list[str]:
    return [token[0] for token in _TOKEN.finditer(text, 0, WINDOW)]


def length(text: str) -> int:
    """In English words and Han characters, counted no further than any rule needs."""
    return len(list(islice(_UNIT.finditer(text, 0, WINDOW), 5)))


def is_past(word: str) -> bool:
    regular = word.endswith("ed") and word not in english.NOT_PAST
    return regular or word in verbs.PAST or word in english.PAST_AUXILIARIES


def _is_finite(word: str, before: str, after: str) -> bool:
    if word in english.FUSED_SUBJECTS or word.endswith(english.FUSED_ENDINGS):
        return True
    if not before or before in ("to", "be", "been", "being"):
        return False
    if word in english.AUXILIARIES or before in ("i", "we", "he", "she", "they"):
        return word not in english.CONJUNCTIONS and word != ","
    if before in _BEFORE_A_NOUN:
        return False
    stems = (word[:-1], word[:-2], word[:-3] + "y") if word.endswith("s") else ()
    if is_past(word) or word in verbs.UNCHANGING or any(stem in verbs.BASE for stem in stems):
        return True
    is_plural = before.endswith(("s", *english.PLURALS_WITHOUT_S))
    if word not in _FUNCTION_WORDS and before not in _FUNCTION_WORDS and not word.endswith(("ing", "ly")):
        # An unlisted verb, known by its object: "sugar rots your teeth", "seals devour the fish".
        agrees = word.endswith("s") != is_plural
        if agrees and after in _OPENS_AN_OBJECT:
            return True
    if before == "it" and word.endswith("s") and word not in _FUNCTION_WORDS:
        return True
    return word in verbs.BASE and (is_plural or before in english.POINTERS or before in ("you", "u"))


def _without_adverbs(text: str) -> list[str]:
    return [word for word in tokens(text) if word not in english.ADVERBS]


def opening_verb(text: str) -> Verb | None:
    """The verb of the English clause that `text` opens with, if a subject comes before it."""
    words = _without_adverbs(text)
    if words[:1] == ["its"] and len(words) > 1 and words[1] in ("too", "not", "a", "the", "so", "very"):
        return Verb("it's", 0)
    if not words or words[0] in _NEVER_A_SUBJECT or (words[0] == "not" and words[1:2] != ["everyone"]):
        return None
    for position, word in enumerate(words[:12]):
        if word in _ENDS_A_SUBJECT:
            return None
        if _is_finite(
            word, words[position - 1] if position else "", "".join(words[position + 1 : position + 2])
        ):
            return Verb(word, position)
    return None


def may_be_clause(text: str) -> bool:
    """The lenient test, for where a connective vouches: a noun, then a word that agrees with it."""
    words = _without_adverbs(text)[:7]
    is_definite = bool(words) and words[0] in _DEFINITE
    is_indefinite = bool(words) and words[0] in english.DETERMINERS - _DEFINITE
    if words and words[0] in english.DETERMINERS | english.POINTERS - {"people"}:
        words = words[1:]
    content = list(takewhile(lambda word: word not in _ENDS_A_PHRASE, words))
    if not content or (not is_definite and content[0].endswith(("ed", "ly"))):
        return False
    # "Cheaper rents" is a phrase, but "the paint peels" and "ivy clings to walls" are not.
    is_complete = is_definite or (
        len(words) > 2 and not is_indefinite and not content[0].endswith(("ing", "er"))
    )
    if is_complete and any(map(_ends_in_s, content[1:])):
        return True
    return any(
        _is_plural(noun) and not verb.endswith(("ing", "ly", "s", "_")) for noun, verb in pairwise(content)
    )


def may_state(text: str) -> bool:
    """The lenient test in either language: a known verb, or else the length or shape of a clause."""
    if has_verb(text):
        return True
    return length(text) >= 4 and not _FRAME_START.match(text) if has_han(text) else may_be_clause(text)


def _is_plural(word: str) -> bool:
    return _ends_in_s(word) or word.endswith(english.PLURALS_WITHOUT_S)


def _ends_in_s(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "'s"))


def embeds_clause(text: str) -> bool:
    """As in "she swears the cake sank": a verb, listed as reporting or not, with a clause for its object."""
    if _has_that_clause(_without_adverbs(text)):
        return True
    verb = opening_verb(text)
    if verb is None or verb.word in english.AUXILIARIES or verb.word in english.AWAITS_A_CLAUSE:
        return False
    rest = _without_adverbs(text)[verb.position + 1 :]
    inner = opening_verb(" ".join(rest))
    if inner is None or any(word in _FUNCTION_WORDS for word in rest[1 : inner.position]):
        return False
    return inner.word in english.AUXILIARIES or inner.word in verbs.PAST


def _has_that_clause(words: list[str]) -> bool:
    """As in "she texted me that it was late", unless the words are the author's own."""
    if "that" not in words[2:] or words[0] in ("i", "we"):
        return False
    at = words.index("that", 2)
    rest = " ".join(words[at + 1 :])
    is_clause = opening_verb(rest) is not None or may_be_clause(rest)
    is_relative = bool(rest) and _is_finite(words[at + 1], words[at - 1], "") and opening_verb(rest) is None
    return is_clause and not is_relative and words[at - 1] not in english.ASSERTS_WITH_THAT


def is_command(text: str) -> bool:
    words = tokens(text)
    if not words or words[0] not in verbs.COMMANDS:
        return False
    return len(words) < 2 or not (words[1] in english.AUXILIARIES or words[1] == "of")


def drops_its_subject(text: str) -> bool:
    """As in "love the idea" or "can't make it"."""
    words = tokens(text)
    return len(words) > 2 and (
        words[0] in english.AUXILIARIES
        or words[0] in verbs.PAST
        or (words[0] in verbs.BASE and words[1] in english.DETERMINERS | {"it", "this"})
    )


def has_verb(text: str) -> bool:
    """Whether a clause is anywhere in `text`, perhaps after an opening phrase."""
    if has_han(text):
        return _PREDICATE.search(text, 0, WINDOW) is not None
    words = _without_adverbs(text)
    return any(map(_is_finite, words, ["", *words], [*words[1:], ""]))


def opens_clause(text: str) -> bool:
    """Whether `text` begins a clause with a subject, perhaps after a phrase or a condition."""
    if has_han(text):
        return length(text) >= 2
    if opening_verb(text):
        return True
    words = tokens(text)
    if words and (words[0] in ("if", "when", "unless", "because", "since", "although", "as")):
        return "," in words and has_verb(text.partition(",")[2])
    if words and words[0] in english.PREPOSITIONS - {"to", "of"} | {"however"}:
        rest = next((i for i, word in enumerate(words[:6]) if word in ("i", "we", "they", "it", ",")), 0)
        return rest > 0 and opening_verb(" ".join(words[rest:]).lstrip(", ")) is not None
    return False


def is_frame(text: str) -> bool:
    """Whether Chinese `text` ends in a mere setting, such as "下班以后" or "对我来说"."""
    return _FRAME_END.search(text[-8:]) is not None and not _STATE.search(text[-8:-2])


def stands_alone(text: str) -> bool:
    """The strict test, for cuts that no connective vouches for: a subject, and something said of it."""
    if not has_han(text):
        return opening_verb(text) is not None and not is_command(text)
    if _FRAME_START.match(text) or _NO_SUBJECT.match(text) or _FRAME_END.search(text[-8:]):
        return False
    return length(text) >= 4 and _STATE.search(text, 1, WINDOW) is not None
