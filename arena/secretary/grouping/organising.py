"""Filing texts into standing themes, and suggesting new themes for those that fit none."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.secretary.grouping import FEWEST_TEXTS, Grouper, Phrase
from arena.secretary.subjects import spelled_alike


class Suggestion(NamedTuple):
    """The texts that are its `examples`, those `filed` by them, and its name. All are places in the texts."""

    examples: list[int]
    filed: list[int]
    name: list[Phrase]


def are_enough(texts: Sequence[str]) -> bool:
    return len(set(map(spelled_alike, texts))) >= FEWEST_TEXTS


def suggest(grouper: Grouper, question: str, texts: Sequence[str]) -> list[Suggestion]:
    """A group that has no name is no theme, and groups with one name are one."""
    groups = grouper.group(question, texts) if are_enough(texts) else []
    names = grouper.name(question, [[texts[place] for place in group] for group in groups])
    by_name: dict[tuple[str, ...], Suggestion] = {}
    for group, name in zip(groups, names, strict=True):
        placed = [[at._replace(text=group[at.text]) for at in phrase] for phrase in name]
        words = sorted(spelled_alike(texts[first.text][slice(*first.span)]) for first, *_more in placed)
        by_name.setdefault(tuple(words), Suggestion([], [], placed)).examples.extend(group)
    found = [each for words, each in by_name.items() if words]
    rest = sorted(set(range(len(texts))).difference(*(each.examples for each in found)))
    examples = [[texts[place] for place in each.examples] for each in found]
    for place, theme in zip(
        rest, grouper.file(question, examples, [texts[each] for each in rest]), strict=True
    ):
        if theme is not None:
            found[theme].filed.append(place)
    return found
