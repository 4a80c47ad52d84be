"""The plain wording of an English statement, and the wordings that it denies or opposes."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from arena.secretary.comparing.spelling import tidied
from arena.secretary.lexicon import opposites

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:'[^\W\d_]+)*|\S")
_ENDS_IN_A_QUESTION_MARK = re.compile(r"\?[^\w?]*$")
_INNER_HYPHEN = re.compile(r"(?<=[a-z])-(?=[a-z])")
# Not the A of "plan A", nor the "a" that turns "few" and "little" around.
_ARTICLE = re.compile(r"(?<![\w'./-])(?:(?i:the|an)|a|^A) (?!(?i:few|little|is|and|or)\b)(?=\w)")
_OWN_VIEW = re.compile(
    r"^(?:i (?:think|believe|feel that)(?: that)?|in my (?:opinion|view)(?: ,)?|imo(?: ,)?) "
)
_DISBELIEF = re.compile(r"(?:i do not (?:think|believe)(?: that)?|it is (?:not true|false) that) (.+)")
_OWN_LIFE = re.compile(
    r"i (?:do not )?(?:identify as|live|work|earn|own|rent|drive|grew up|was born)\b"
    r"|my (?:\w+ ){1,2}(?:is|are|was|were)\b|i am\b"
)
_OWN_MIND = re.compile(
    r"\b(?:am (?:\w+ )?(?:for|with|pro|anti)|against|favou?r|oppos\w+|support\w*|sure|convinced|certain"
    r"|afraid|view|opinion|point|position|belief|answer|guess|concern|worry|plan|idea|proposal|vote"
    r"|preference|should|must|that|because|but|so|and(?! \d))\b"
)

_AUXILIARIES = frozenset(
    """am is are was were do does did has have had can could will would shall should must may
    might ought""".split()
)
_SPELLED_OUT = (
    {f"{verb}{ending}": f"{verb} not" for verb in _AUXILIARIES for ending in ("n't", "nt")}
    | dict.fromkeys(("can't", "cant", "cannot"), "can not")
    | dict.fromkeys(("won't", "wont"), "will not")
    | {f"{subject}'s": f"{subject} is" for subject in ("it", "that", "there", "he", "she")}
    | {f"{subject}'re": f"{subject} are" for subject in ("we", "you", "they")}
    | {f"{subject}'ll": f"{subject} will" for subject in ("i", "we", "you", "they", "it")}
    | {f"{subject}'ve": f"{subject} have" for subject in ("i", "we", "you", "they")}
    | {"shan't": "shall not", "i'm": "i am"}
)
_NEGATIONS = frozenset("not no never nobody nothing none neither nor without hardly".split())
_ASKING = frozenset("why how what who where when which".split())
_PRONOUNS = frozenset("i you he she it we they there this that these those anyone anybody".split())
_ABOUT_ANOTHER_TEXT = (_AUXILIARIES | _NEGATIONS | _PRONOUNS) | frozenset(
    """yes yeah yep nope ok okay agree agreed disagree true false right wrong correct exactly
    indeed so too very really totally completely absolutely me with good bad great point idea
    thanks thank same think sure nonsense makes make sense lol what why how case well said at all""".split()
)
# Before a negation these put it inside a condition, a report or a part, where both texts can be true.
_NARROWING = frozenset(
    """if unless when whenever where while whether because since although though until once after
    before suppose supposing assuming imagine provided who whom whose which what why how that and
    or but so some someone somebody something sometimes somewhere many several few certain half
    other others another one two three often occasionally lot lots plenty part parts percent
    maybe perhaps possibly also only even say says said claim claims claimed argue argues argued
    think thinks thought believe believes believed feel feels felt told tell tells wrote writes
    hear heard know knows knew hope hopes wish wishes fear fears doubt doubts deny denies denied
    insist insists insisted suggest suggests suggested show shows showed found finds report
    reports reported reckon reckons warn warns warned assume assumes pretend pretends seem seems
    guess admit admits admitted agree agrees according
    dozens hundreds thousands millions number minority
    allegedly apparently supposedly""".split()
)
_NOT_A_DENIAL = frozenset("only just merely simply to".split())
_EITHER_WAY = frozenset("sometimes some occasionally".split())
_ABOUT_THE_WRITER = frozenset(("i", "my"))
_STANCES = frozenset("support oppose agree want favour favor accept trust like".split())
_IRREGULAR_PAST = dict(
    pair.split(":")
    for pair in """rise:rose fall:fell make:made go:went have:had take:took pay:paid win:won
    lose:lost grow:grew get:got give:gave keep:kept lead:led bring:brought build:built
    break:broke leave:left do:did cut:cut cost:cost hurt:hurt spend:spent come:came""".split()
)
_MAYBE = frozenset("may might could can".split())
_COPULAS = frozenset("is are was were be seem seems".split())
_DEGREES = frozenset("too very really quite so far much always".split())
_AFTER_AN_ADJECTIVE = frozenset(
    "for to in on at than because and enough now here today idea thing policy plan choice".split()
)
_BEFORE_A_NOUN = frozenset(
    "of for to in on with from by about my our their your its this more need needs".split()
)
_LONGEST_SUBJECT = 8


def plain(text: str) -> str:
    text = _INNER_HYPHEN.sub(" ", _ARTICLE.sub("", tidied(text)).casefold())
    return _OWN_VIEW.sub("", " ".join(_SPELLED_OUT.get(word, word) for word in _TOKEN.findall(text)))


def is_question(wording: str) -> bool:
    first, second, *_rest = *wording.split(" ", 2), ""
    if _ENDS_IN_A_QUESTION_MARK.search(wording) or (first in _ASKING and second in _AUXILIARIES):
        return True
    # "Do not build it", "Have a vote" and "May is too late" ask nothing.
    return first in _AUXILIARIES and (first not in ("do", "have", "may", "will") or second in _PRONOUNS)


def has_subject_matter(wording: str) -> bool:
    return any(word[0].isalpha() and word not in _ABOUT_ANOTHER_TEXT for word in wording.split())


def describes_its_writer(wording: str) -> bool:
    return bool(_OWN_LIFE.match(wording)) and not _OWN_MIND.search(wording)


def denied_by(wording: str) -> Iterator[str]:
    if disbelief := _DISBELIEF.fullmatch(wording):
        yield disbelief[1]
        return
    words = wording.split()
    places = [place for place, word in enumerate(words) if word in _NEGATIONS]
    if len(places) != 1 or _EITHER_WAY.intersection(words):
        return
    before, negation, after = words[: places[0]], words[places[0]], words[places[0] + 1 :]
    if after and after[0] not in _NOT_A_DENIAL and _is_main_clause(before, after):
        for affirmed in _affirmed(before, negation, after):
            yield " ".join(affirmed)


def opposed_by(wording: str) -> Iterator[str]:
    """With the opposite of what is said of the subject. Old and young people can both need buses."""
    words = wording.split()
    if _NEGATIONS.intersection(words) or _EITHER_WAY.intersection(words) or _MAYBE.intersection(words):
        return
    for place, word in enumerate(words[: _LONGEST_SUBJECT + 4]):
        before, after = words[:place], words[place + 1 :]
        opposed, clause = _opposites_after(before, word, after)
        if opposed and _is_main_clause(clause, [word]):
            yield from (" ".join([*before, each, *after]) for each in opposed)


def _opposites_after(before: list[str], word: str, after: list[str]) -> tuple[Sequence[str], list[str]]:
    """With the words up to the first verb."""
    plain = before[:-1] if before and before[-1] in _DEGREES else before
    if plain and plain[-1] in _COPULAS:
        clause = plain[:-1] if plain[-1] == "be" else [*plain[:-1], "is"]
        stands_alone = not after or after[0] in _AFTER_AN_ADJECTIVE or not after[0][0].isalpha()
        return opposites.english_adjectives().get(word, ()) if stands_alone else (), clause
    if before and before[-1] in ("need", "needs") and word in ("more", "fewer", "less"):
        return ("fewer", "less") if word == "more" else ("more",), before[:-1]
    is_a_noun = bool(before and before[-1] in _BEFORE_A_NOUN) or not _AUXILIARIES.isdisjoint(after[:2])
    return () if is_a_noun else _opposite_verbs().get(word, ()), before


@cache
def _opposite_verbs() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for (verb, opposed), tense in product(opposites.ENGLISH_VERBS.items(), ("do", "does", "did")):
        for form in _inflected(tense, verb):
            found.setdefault(form, []).extend(each for other in opposed for each in _inflected(tense, other))
    return found


def _is_main_clause(before: list[str], after: list[str]) -> bool:
    subject = before[:-1] if before and before[-1] in _AUXILIARIES else before
    if subject[:1] == ["that"]:
        subject = subject[1:]
    # Two writers can each be right about their own lives.
    if _ABOUT_THE_WRITER.intersection(subject) and after[0] not in _STANCES:
        return False
    return (
        len(subject) <= _LONGEST_SUBJECT
        and all(word[0].isalnum() or word == "$" for word in subject)
        and not any(word in _NARROWING or word in _AUXILIARIES for word in subject)
        and not _PRONOUNS.intersection(subject[1:])
        and not (subject and subject[0][0].isdigit())
    )


def _affirmed(before: list[str], negation: str, after: list[str]) -> Iterator[list[str]]:
    verb = before[-1] if before else ""
    if verb in ("may", "might", "could"):
        return
    if negation == "not" and verb in _AUXILIARIES:
        rest = [word for word in after if word != "any"]
        yield before + rest
        if rest and verb in ("do", "does", "did"):
            for form in _inflected(verb, rest[0]):
                yield [*before[:-1], form, *rest[1:]]
    elif negation == "not" and not before and after[0] in ("all", "every", "everyone", "everybody"):
        yield after
    elif negation == "never":
        yield before + after
        yield [*before, "always", *after]
    elif negation == "no" and after[0] == "longer":
        yield [*before, "still", *after[1:]]
    elif negation == "no" and not before and after[0] == "one":
        yield ["everyone", *after[1:]]
    elif negation == "no" and (verb in _AUXILIARIES or verb in ("need", "needs")):
        yield before + after
    elif negation == "no" and not before and _AUXILIARIES.intersection(after):
        yield after
        yield ["all", *after]
    elif negation == "nobody" and not before:
        for subject in ("everyone", "everybody", "someone", "somebody"):
            yield [subject, *after]


def _inflected(auxiliary: str, verb: str) -> tuple[str, ...]:
    """Every spelling that the form might have. One that is no word matches nothing."""
    if auxiliary == "do":
        return (verb,)
    if auxiliary == "does":
        return ("has",) if verb == "have" else (f"{verb}s", f"{verb}es", f"{verb[:-1]}ies")
    if verb in _IRREGULAR_PAST:
        return (_IRREGULAR_PAST[verb],)
    return (f"{verb}d",) if verb.endswith("e") else (f"{verb}ed", f"{verb}{verb[-1]}ed", f"{verb[:-1]}ied")
