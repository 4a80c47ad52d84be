"""A debate's themes, and which claims are in each. Only top-level claims are filed: a reply follows its own.

A person's choice and the secretary's are marks under different keys, and the person's prevails. So no order
of writing lets the machine undo what someone decided.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from arena.core.cards.claim_cards import replies_under
from arena.core.cards.responses import notes_in
from arena.core.context import ReadContext
from arena.core.lookup import find_in
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import NO_NAME, Words, read_latest_words, read_words
from arena.errors import WrongState
from arena.messages import _
from arena.scaffold import Artifact, Mark, Member, Reader
from arena.secretary.grouping import written

# In place of a theme's id: the claims that have none.
WITHOUT_THEME = "none"
BY_PERSON, BY_MACHINE = "", "machine"
# A host dissolves a theme into another, or else dismisses it.
DISMISSED = "dismissed"

# One phrase of a suggested name: the (text, start, end) at which it stands in three claims.
Places = Sequence[tuple[str, int, int]]


class Filing(NamedTuple):
    """`theme` is None where a person chose none. The secretary files by a theme's examples."""

    theme: str | None
    machine: str | None
    is_example: bool


class Themes(NamedTuple):
    """`claims` are all that can be filed. A person has had a hand in the themes that are `adopted`.

    `released` claims were in a `dismissed` theme. `left` has the theme that a person took a claim from.
    """

    standing: dict[str, Artifact]
    claims: list[Member]
    filings: dict[str, Filing]
    adopted: set[str]
    dismissed: set[str]
    released: set[str]
    left: dict[str, str | None]

    def of(self, claim: str) -> str | None:
        return self.filings[claim].theme if claim in self.filings else None

    def members(self, theme: str) -> list[Member]:
        return [claim for claim in self.claims if (self.of(claim.id) or WITHOUT_THEME) == theme]


def themes_in(tx: Reader, debate: str) -> Themes:
    return tx.memoized("themes", [debate], lambda _debates: {debate: _read(tx, debate)})[debate]


def _read(tx: Reader, debate: str) -> Themes:
    notes = set(notes_in(tx, debate))
    claims = [claim for claim in tx.members(Thing.CLAIM, parents=[debate]) if claim.id not in notes]
    if not (ids := [theme.id for theme in tx.members(Thing.THEME, parents=[debate])]):
        return Themes({}, claims, {}, set(), set(), set(), {})
    tx.prefetch(ids)
    every, marks = tx.artifacts(ids), tx.marks([claim.id for claim in claims], Aspect.THEME)
    endings = tx.marks(ids, Aspect.DISSOLVED)
    into = {mark.subject: mark.value for mark in endings if mark.key == BY_PERSON}
    adopted = {id_ for id_, names in tx.revisions(ids).items() if names} | set(into.values())
    adopted |= {mark.value for mark in marks if mark.key == BY_PERSON}
    replaced = {mark.subject for mark in endings if mark.key == BY_MACHINE} - adopted
    standing = {id_: every[id_] for id_ in ids if id_ not in into and id_ not in replaced}

    def now(theme: str) -> str:
        for _merger in into:
            theme = into.get(theme, theme)
        return theme

    ends = {id_: now(id_) for id_ in ids}
    left = {mark.subject: ends.get(mark.data.get("left", "")) for mark in marks if mark.key == BY_PERSON}
    filings: dict[str, Filing] = {}
    for mark in marks:
        theme = ends.get(mark.value)
        if mark.key == BY_PERSON and (theme is None or theme in standing):
            filings[mark.subject] = Filing(theme, None, is_example=True)
        elif mark.key == BY_MACHINE and theme in standing and theme != left.get(mark.subject):
            filings.setdefault(mark.subject, Filing(theme, mark.machine, bool(mark.data.get("example"))))
    released = {mark.subject for mark in marks if ends.get(mark.value) == DISMISSED}
    dismissed = {id_ for id_, end in into.items() if end == DISMISSED}
    return Themes(standing, claims, filings, adopted & standing.keys(), dismissed, released, left)


def standing_theme(ctx: ReadContext, debate: str, theme: str) -> Artifact:
    found = find_in(ctx, debate, theme, Thing.THEME)
    if theme not in themes_in(ctx.tx, debate).standing:
        raise WrongState(_("That theme has been merged, dismissed or replaced. Choose another."), theme)
    return found


def checked_theme(ctx: ReadContext, debate: str, theme: str | None) -> str | None:
    return theme if theme in (None, WITHOUT_THEME) else standing_theme(ctx, debate, str(theme)).id


def with_replies(tx: Reader, debate: str, theme: str) -> set[str]:
    """A theme's claims, and whatever answers them at any depth."""

    def find(_debates: list[str]) -> dict[str, set[str]]:
        found, level = set[str](), {claim.id for claim in themes_in(tx, debate).members(theme)}
        while level:
            found |= level
            level = {reply.id for replies in replies_under(tx, level).values() for reply in replies}
        return {debate: found}

    return tx.memoized(("in theme", theme), [debate], find)[debate]


def given_names(tx: Reader, themes: Collection[str]) -> dict[str, Words]:
    """Of those that a person has named."""
    return read_latest_words(tx, [id_ for id_, names in tx.revisions(themes).items() if names])


def suggested_phrases(tx: Reader, themes: Collection[str]) -> dict[str, list[tuple[str, Places]]]:
    """They are not stored, but read from people's texts, so concealing and erasing reach them."""
    marks: list[Mark] = tx.marks(themes, Aspect.PHRASES)
    words = read_words(
        tx, {place[0] for mark in marks for places in mark.data["phrases"] for place in places}
    )
    found: dict[str, list[tuple[str, Places]]] = {theme: [] for theme in themes}
    for mark in marks:
        for places in mark.data["phrases"]:
            if not any(words[text].withheld for text, _start, _end in places):
                text, start, end = places[0]
                found[mark.subject].append((words[text].text[start:end], places))
    return found


def names_of(tx: Reader, debate: str) -> dict[str, str]:
    def find(_debates: list[str]) -> dict[str, dict[str, str]]:
        suggested = suggested_phrases(tx, themes_in(tx, debate).standing)
        return {debate: {id_: written([phrase for phrase, _at in found]) for id_, found in suggested.items()}}

    # Markers are in the reader's language, so they are not kept.
    suggested = tx.memoized("suggested names", [debate], find)[debate]
    given = given_names(tx, suggested)
    return {id_: given[id_].text if id_ in given else name or _(NO_NAME) for id_, name in suggested.items()}
