"""Finding imported authors, whom no name that can be typed leads to."""

from collections.abc import Collection

from arena.core import limits
from arena.core.lookup import looks_like_id
from arena.core.provenance import imported_author_from, source_of
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import shown_name
from arena.errors import InvalidInput, NotFound
from arena.messages import LANGUAGES, _, speaking
from arena.scaffold import Reader

_MADE = (
    Thing.DEBATE,
    Thing.CLAIM,
    Thing.RELATION,
    Thing.PROPOSAL,
    Thing.EXAMINATION,
    Thing.POLL,
    Thing.OPTION,
    Thing.BALLOT,
)
_MOST_NAMED = 10


def imported_authors_among(tx: Reader, people: Collection[str]) -> set[str]:
    return {person for person, name in tx.names(people).items() if imported_author_from(name)}


def person_or_imported_author(tx: Reader, name: str) -> tuple[str, str]:
    """Who is meant, and their bare name. An imported author goes by the name that is shown, or by id."""
    limits.checked_text(name, _("The name"), 2 * limits.NAME)
    if len(name) <= limits.NAME and (person := tx.agent_named(limits.checked_name(name))):
        return person, limits.checked_name(name)
    stored = tx.names([name] if looks_like_id(name) else _everyone_imported(tx))
    meant = {
        person: imported.name
        for person, kept in stored.items()
        if (imported := imported_author_from(kept)) and (person == name or name.strip() in _as_shown(kept))
    }
    if not meant:
        raise NotFound(_("Nobody here is named {name}.", name=name))
    if len(meant) > 1:
        ids = ", ".join(sorted(meant)[:_MOST_NAMED])
        raise InvalidInput(_("More than one imported author has that name. Give one's id: {ids}.", ids=ids))
    return meant.popitem()


def _everyone_imported(tx: Reader) -> set[str]:
    things = [thing for type_ in _MADE for thing in tx.each_artifact(type_) if source_of(thing)]
    ids = [thing.id for thing in things]
    people = {
        *(who for thing in things for who in (thing.agent, thing.data.get("author"))),
        *(revision.agent for history in tx.revisions(ids).values() for revision in history),
        *(mark.agent for mark in tx.marks(ids, Aspect.OVERRULED)),
    }
    return {person for person in people if person}


def _as_shown(stored: str | None) -> set[str]:
    shown = set()
    for language in LANGUAGES:
        with speaking(language):
            shown.add(shown_name(stored))
    return shown
