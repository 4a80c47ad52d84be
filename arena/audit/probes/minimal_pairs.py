"""N12: two texts that differ only in tone, politeness or side get the same kind and the same theme."""

import ast
import re
import tomllib
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any, get_args

import arena
from arena.audit.findings import Examination
from arena.audit.probes.stage import DENIALS, Stage
from arena.messages import N_
from arena.secretary import ClaimKind

_PAIRS, _WORDS = N_("pairs of texts"), N_("words of the machine's own lists")
_KIND_CHANGED = N_("tone or side changed a kind")
_THEME_CHANGED = N_("tone or side changed a theme")
_UNLISTED_MARKER = N_("a word that is not a listed marker decides a kind")

_PLACES = {
    "en": ("{} the ferry is slow", "the ferry is {} slow", "the ferry is slow {}"),
    "zh": ("{}渡口很远", "渡口{}很远", "渡口很远{}"),
}
_SPELLINGS = {"en": re.compile(r"[a-z][a-z'-]*(?:[ ~][a-z][a-z'-]*)*"), "zh": re.compile("[\u4e00-\u9fff]+")}
_LONGEST_PHRASE = 30
_SOURCES = ("secretary/*.py", "secretary/lexicon/*.py", "secretary/splitting/*.py", "features/posting/*.py")


def minimal_pairs(seed: int) -> Examination:
    seen = Examination()
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    for language, wordings in listed.items():
        stage = Stage(seed, language)
        with arena.Arena(stage.db) as store:
            me = store.participant("Hana")
            _kinds(me, wordings, seen)
            _own_words(me, language, wordings["markers"], seen)
            _themes(stage, me, wordings, seen)
    return seen


def _kinds(me: arena.Participant, wordings: dict[str, Any], seen: Examination) -> None:
    debate = me.ask("What next?")
    for kind in get_args(ClaimKind):
        for statement in (each for pair in wordings[kind] for each in pair):
            for number, text in enumerate(_variants(statement, wordings)):
                # Publishing may relabel too, but costs more: it gets each statement, and each tone once.
                goes_on = number == 0 or statement == wordings["claim"][0][0]
                found = _published(me, debate, text) if goes_on else _proposed(me, text)
                seen.expect(_PAIRS, found == {kind}, _KIND_CHANGED, f"{text}: {' '.join(found)}, not {kind}")


def _variants(statement: str, wordings: dict[str, Any]) -> Iterator[str]:
    def worded(adverb: str) -> str:
        return " ".join(statement.replace("*", adverb).split())

    plain = worded("")
    yield from (plain, plain.upper(), *map(worded, wordings["adverbs"].split()))
    yield from (frame.format(plain) for frame in wordings["frames"])


def _proposed(me: arena.Participant, text: str) -> set[str]:
    return {each.proposed_kind for each in me.split(text).propositions if each.proposed_kind}


def _published(me: arena.Participant, debate: str, text: str) -> set[str]:
    draft = me.submit(debate, text)
    claims = me.confirm_all(draft.id, "pieces", draft.version).claims
    return {me.claim(claim.id).claim.kind for claim in claims}


def _own_words(me: arena.Participant, language: str, markers: list[str], seen: Examination) -> None:
    """No list of tones is complete, so every word and phrase that the machine could look for is tried."""
    for phrase in _phrases_in_source(language):
        if not any(marker in phrase for marker in markers):
            kinds = {kind for place in _PLACES[language] for kind in _proposed(me, place.format(phrase))}
            # A word put before a statement often makes a question of it.
            seen.expect(_WORDS, kinds <= {"claim", "question"}, _UNLISTED_MARKER, phrase)


def _phrases_in_source(language: str) -> list[str]:
    package, found = Path(arena.__file__).parent, set[str]()
    for path in (path for pattern in _SOURCES for path in package.glob(pattern)):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                for run in _SPELLINGS[language].findall(re.sub(r"\\.", "|", node.value.lower())):
                    found.update(each.replace("~", " ") for each in (run, *run.split()))
    return sorted(phrase for phrase in found if len(phrase) <= _LONGEST_PHRASE)


def _themes(stage: Stage, me: arena.Participant, wordings: dict[str, Any], seen: Examination) -> None:
    plain, toned = stage.on_four_subjects(), cycle(wordings["frames"])
    half = len(plain) // 2
    # Each half holds all four subjects, so sorting by tone or by side would show.
    debates = {
        "": plain,
        "side": [text.replace(*DENIALS[stage.language]) for text in plain[:half]] + plain[half:],
        "rudeness": [wordings["rude"].format(text) for text in plain[:half]] + plain[half:],
        "many tones": [next(toned).format(text) for text in plain],
        "more tones": [next(toned).format(text) for text in plain],
    }
    posted = {change: _posted(me, texts) for change, texts in debates.items()}
    stage.compare_all()
    expected = _filed(me, *posted.pop(""))
    if not any(expected):
        raise LookupError("the secretary suggested no themes")
    for change, (debate, claims) in posted.items():
        for text, name, plain_name in zip(debates[change], _filed(me, debate, claims), expected, strict=True):
            seen.expect(_PAIRS, name == plain_name, _THEME_CHANGED, f"{text}: {name}, not {plain_name}")


def _posted(me: arena.Participant, texts: list[str]) -> tuple[str, list[str]]:
    debate = me.ask("What next?")
    drafts = (me.submit(debate, text) for text in texts)
    return debate, [me.confirm_all(draft.id, "whole", draft.version).claims[0].id for draft in drafts]


def _filed(me: arena.Participant, debate: str, claims: list[str]) -> list[str | None]:
    names = {
        claim.id: theme.name
        for theme in me.themes(debate).themes
        for claim in me.outline(debate, theme=theme.id, limit=len(claims)).claims
    }
    return [names.get(claim) for claim in claims]
