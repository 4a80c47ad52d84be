"""Rough part-of-speech tags for English: a letter for each word, guessed from word lists and neighbours."""

import re
from functools import lru_cache

from arena.secretary.lexicon import english, verbs
from arena.secretary.lexicon import english_classes as classes
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses

_TOKEN = Pattern(r"[\w$][\w'%$-]*|[,;:—–]|--|(?<= )-(?= )")


def words_of(text: str) -> list[str]:
    return [found[0] for found in _TOKEN.finditer(text)]


def tag(words: list[str]) -> str:
    """A letter for each word. F is a finite verb, V a bare one, E a participle, G an "-ing", N the rest."""
    tags: list[str] = []
    previous = before = ""  # Adverbs aside.
    for word, following in zip(words, [*words[1:], ""], strict=False):
        letter = _in_context(_class_of(word), previous, before, _class_of(following))
        tags.append(letter)
        if letter != "A":
            previous, before = letter, word
    return "".join(tags)


@lru_cache(maxsize=4096)
def _class_of(word: str) -> str:
    """Lower-case letters are settled by the context: v "work", z "works", d "worked", s "pears"."""
    if not word or not (word[0].isalnum() or word[0] in "_$"):
        return ","
    if word in english.FUSED_SUBJECTS or word.endswith(english.FUSED_ENDINGS):
        return "W"
    if word in english.AUXILIARIES:
        return "x"
    for letter, members in classes.CLOSED.items():
        if word in members:
            return letter
    if word in classes.ADVERBS or (word.endswith("ly") and word not in classes.NOUNS_IN_LY):
        return "A"
    if word in classes.PARTICIPLES:
        return "E"
    if word in classes.VERBS:
        return "v"
    if clauses.is_past(word) or word in verbs.UNCHANGING:
        return "d"
    if word.endswith("ing") and word not in classes.NOUNS_IN_ING:
        return "G"
    if word.endswith("s") and not word.endswith(("ss", "us", "'s")):
        return "z" if {word[:-1], word[:-2], word[:-3] + "y"} & classes.VERBS else "s"
    return "N"


def _in_context(letter: str, previous: str, before: str, following: str) -> str:
    is_helped = previous in ("T", "B") or before in english.AUXILIARIES or previous == "W"
    is_fresh = previous in ("", ",", "C")
    if letter == "x":
        return "V" if is_helped else "F"
    if letter not in "vzdsN":
        return letter
    if previous == "I" or (previous in ("Y", "R", "H") and letter in "vzd"):
        return "F"
    if letter == "d" and before in ("more", "this", "these", "many", "most", "some", "both", "all"):
        return "F"
    if previous in ("D", "P"):
        return "N"
    has_object = following in "DOYHI"
    if letter == "d":
        return "E" if is_helped or (is_fresh and not has_object) else "F" if previous in "NC,H" else "E"
    if letter == "v":
        is_plural = before.endswith(("s", *english.PLURALS_WITHOUT_S))
        if is_helped or (is_fresh and following not in "x,Cdz"):
            return "V"
        return "F" if previous == "N" and (is_plural or has_object) and following != "x" else "N"
    if letter == "z":
        is_verb = has_object if is_fresh else previous == "N" and following not in "x,Cv"
        return "F" if is_verb else "N"
    return "F" if letter == "s" and previous in ("N", "Y") and following in "DO" else "N"


def tag_pattern(tags: str) -> str:
    """The tags without adverbs, and with each noun phrase as one N."""
    tags = tags.replace("A", "").replace("W", "IF")
    return re.sub(r"(?:D[GE]?|N)+(?:P(?:D[GE]?|N)+)*|[YO]", "N", tags)


def clause_in(part: str) -> str:
    """Whether a stretch between commas holds a main clause, a dependent one or none."""
    part = part.lstrip("C")
    if part.startswith("V") or re.match("H?[^RUHF]*F", part) or re.match("N[RH][^F]*F[^RUHCF]*F", part):
        return "main"
    return "sub" if "F" in part else "none"


def holds_main_clause(text: str) -> bool:
    """Also when commas part the subject from its verb."""
    return any(clause_in(part) == "main" for part in tag_pattern(tag(words_of(text))).split(","))


def first_verb(text: str) -> str:
    words = words_of(text)
    return next((word for word, letter in zip(words, tag(words), strict=True) if letter in "FW"), "")


def opens_predicate(text: str) -> bool:
    """As after the "but" of "it looks safe, but ends at a junction"."""
    return tag_pattern(tag(["it", *words_of(text)])).startswith("NF")


def opens_statement(text: str) -> bool:
    """Whether a subject and its verb come first, perhaps after a phrase or a dependent clause."""
    parts = tag_pattern(tag(words_of(text))).lstrip(",C").split(",")
    if parts[0].startswith(("F", "V", "R")):
        return False
    is_fronted = not parts[0] or parts[0][0] in "UPTGE"
    return any(
        re.match("U?H?[^RUHF]*[NIGH](?:[RH][^F]*F[^F]*)?F|HF", part) for part in parts[: 1 + 2 * is_fronted]
    )
