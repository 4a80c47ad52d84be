"""Erasing a text's bytes or a person's identity: by the operator, with a reason, leaving a marker.

Whatever reads or changes much of the store is done first, since among other writers on PostgreSQL only a
short transaction gets through.
"""

import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from arena.core import limits, permissions
from arena.core.access import circles_touched
from arena.core.cards.feedback import feedback_to
from arena.core.context import ReadContext, Session, WriteContext, action, view
from arena.core.idempotency import forget_results, forget_results_ahead
from arena.core.lookup import find, looks_like_id
from arena.core.names import holds_name
from arena.core.operations import SHOWN_ONCE, Command, Form, Group, Parameter, Then, operation
from arena.core.terms import folded, terms_of
from arena.core.vocabulary import Aspect, DraftState, Thing
from arena.errors import InvalidInput, NotFound, StoreError, WrongState
from arena.features.accounts.names import person_on_server
from arena.features.hosting import codes
from arena.features.importing.authors import imported_authors_among, person_or_imported_author
from arena.features.mail.addresses import erase_copies
from arena.features.moderation.concealing import (
    HOLDERS_OF_WORDS,
    holders_of_same_words,
    require_own_words,
    write_notice,
)
from arena.features.polls.series import other_askings
from arena.features.posting.draft_state import state_of
from arena.messages import N_, _, speaking
from arena.scaffold import Artifact, Reader, Revision, Text

# Shorter words turn up by chance, so only an exact match counts as a copy of them.
# A Chinese character says more than a letter, and counts as two.
_DISTINCTIVE_LENGTH = 8


@dataclass(frozen=True)
class Erasure:
    """`also_in` lists other things that hold the same words; they are for the operator to decide on.

    Until it is `scrubbed`, the bytes can no longer be read through Arena but may linger in the files.
    """

    id: str
    texts_erased: int
    also_in: list[str]
    scrubbed: bool = False


@operation(
    Command(
        "erase",
        Group.MODERATION,
        N_("Destroy a text's bytes for good (operator)."),
        target=Parameter(N_("as for conceal; or one revision, a draft or a notice"), name="ID"),
    ),
    SHOWN_ONCE,
    writes=True,
)
def erase(session: Session, /, target: str, reason: str) -> Erasure:
    """Operator: destroy something's words, or one revision's, with every copy that Arena made."""
    holding = _texts_with_its_words(session, target, reason)
    return _erased(session, lambda: _erase_words(session, target, reason, holding))


@operation(
    Command("erase-person", Group.MODERATION, N_("Destroy a person's name and drafts for good (operator).")),
    SHOWN_ONCE,
    writes=True,
)
def erase_person(session: Session, /, name: str, reason: str) -> Erasure:
    """Operator: destroy a person's name and unpublished drafts. Their claims and ballots stay.

    Name an imported author as they are shown, or by their id.
    """
    person, mentioning = _person_and_mentions(session, name, reason)
    return _erased(session, lambda: _erase_identity(session, person, name, reason, mentioning))


@operation(form=Form(N_("Your name, logins and drafts are erased."), Then.SIGN_OUT), writes=True)
def erase_myself(session: Session, /, name: str) -> Erasure:
    """Destroy your own name, logins and drafts. `name` is yours, typed again. Claims and ballots stay."""
    _require_own_name(session, name)
    return _erased(session, lambda: _erase_own_identity(session))


@operation(
    Command("scrub", Group.MODERATION, N_("Finish an erasure that could not rewrite the files (operator).")),
    writes=True,
)
def scrub(session: Session, /) -> None:
    """Operator: rewrite the store's files, to finish an erasure that was not `scrubbed`."""
    view(permissions.require_operator)(session)
    with speaking(session.language):
        if not session.store.scrub():
            raise StoreError(_("Another program is reading the store. Stop it, then scrub again."))


def _erased(session: Session, erase: Callable[[], Erasure]) -> Erasure:
    with speaking(session.language):
        forget_results_ahead(session.store)
    erasure = erase()
    try:
        return replace(erasure, scrubbed=session.store.scrub())
    except StoreError:
        # The erasure itself is committed, so this must not look like a refusal.
        return erasure


@view
def _texts_with_its_words(ctx: ReadContext, target: str, reason: str) -> list[str]:
    _found, _texts, words = _to_erase(ctx, target, reason)
    return [text.id for text in ctx.tx.each_text() if _holds_any(text.body, words)]


@action
def _erase_words(ctx: WriteContext, target: str, reason: str, holding: list[str]) -> Erasure:
    found, texts, words = _to_erase(ctx, target, reason)
    permissions.exclude_posts_by(ctx, str(found.agent))
    drafts = _unpublished_drafts(ctx.tx, str(found.agent))
    forgotten = {text.owner for text in ctx.tx.texts_of(drafts) if _holds_any(text.body, words)}
    notice = write_notice(ctx, "erased", found, reason)
    erased = _destroy(ctx, notice, {*texts, *ctx.tx.texts_of(forgotten)})
    return Erasure(notice, erased, _owners_of_unerased(ctx.tx, holding))


def _to_erase(ctx: ReadContext, target: str, reason: str) -> tuple[Artifact, list[Text], set[str]]:
    permissions.require_operator(ctx)
    revision = ctx.tx.revision(target) if looks_like_id(target) else None
    part = ctx.tx.texts([target]).get(target) if looks_like_id(target) else None
    found = find(
        ctx,
        part.owner if part else revision.artifact if revision else target,
        *HOLDERS_OF_WORDS,
        Thing.OPTION,
        Thing.NOTICE,
        Thing.REPORT,
        Thing.FEEDBACK,
        Thing.INVITATION,
        Thing.GROUP,
    )
    if part and found.type in (Thing.DEBATE, Thing.POLL, Thing.THEME):
        # One background, side, option or name, without what stands beside it.
        holders = [found.id, *other_askings(ctx.tx, found.id)]
        texts = [text for text in ctx.tx.texts_of(holders) if text.body == part.body]
    elif found.type == Thing.OPTION:
        texts = _copies_of_option(ctx.tx, found)
    else:
        require_own_words(ctx.tx, found)
        texts = _copies_of_revision(ctx.tx, found, revision) if revision else _copies_of(ctx.tx, found)
    words = {folded(text.body) for text in texts if text.body}
    if not words:
        raise WrongState(_("The operator has erased that."), target)
    if _holds_any(limits.checked_reason(reason), words):
        raise InvalidInput(_("The reason is public, so it must not repeat what is being erased."))
    return found, texts, words


@view
def _person_and_mentions(ctx: ReadContext, name: str, reason: str) -> tuple[str, list[str]]:
    permissions.require_operator(ctx)
    known = person_on_server(ctx, name) if len(name) <= limits.NAME else None
    if known and not imported_authors_among(ctx.tx, [known]):
        person, names = known, _names_of(ctx.tx, known)
    else:
        person, name = person_or_imported_author(ctx.tx, name)
        names = {name}
    if any(holds_name(limits.checked_reason(reason), each) for each in names):
        raise InvalidInput(_("The reason is public, so it must not repeat what is being erased."))
    return person, [
        text.id for text in ctx.tx.each_text() if any(holds_name(str(text.body), n) for n in names)
    ]


@action
def _erase_identity(ctx: WriteContext, person: str, name: str, reason: str, mentioning: list[str]) -> Erasure:
    permissions.require_operator(ctx)
    if ctx.tx.names([person])[person] is None:
        raise NotFound(_("Nobody here is named {name}.", name=name))
    return Erasure(*_forget(ctx, person, reason), _owners_of_unerased(ctx.tx, mentioning))


@view
def _require_own_name(ctx: ReadContext, name: str) -> None:
    permissions.require_whole_account(ctx)
    if folded(limits.checked_name(name)) != folded(ctx.session.name):
        raise InvalidInput(_("To erase your identity, type your name exactly as it is shown."))


@action
def _erase_own_identity(ctx: WriteContext) -> Erasure:
    # Where else the name occurs is not theirs to learn: it may be in private debates.
    return Erasure(*_forget(ctx, ctx.person, _("At their own request.")), also_in=[])


def _owners_of_unerased(tx: Reader, texts: Collection[str]) -> list[str]:
    return sorted({text.owner for text in tx.texts(texts).values() if text.body is not None})


def _forget(ctx: WriteContext, person: str, reason: str) -> tuple[str, int]:
    """Their seats and personal invitations are in their name, so those go too."""
    permissions.exclude_posts_by(ctx, person)
    circles, names = circles_touched(ctx.tx, person), set(map(folded, _names_of(ctx.tx, person)))
    notice = write_notice(ctx, "identity_erased", None, reason, {"person": person})
    holders = [
        *_unpublished_drafts(ctx.tx, person),
        *feedback_to(ctx.tx, person),
        *(seat.id for seat in ctx.tx.members(Thing.SEAT, agent=person)),
        *(each for circle in circles for each in codes.withdraw_all_of(ctx, circle, person, names)),
    ]
    erased = _destroy(ctx, notice, ctx.tx.texts_of(holders))
    erase_copies(ctx.tx, person)
    ctx.tx.erase_name(person, notice)
    return notice, erased


def _names_of(tx: Reader, person: str) -> set[str]:
    seats = tx.texts_of([seat.id for seat in tx.members(Thing.SEAT, agent=person)])
    return {name for name in (tx.names([person])[person], *(seat.body for seat in seats)) if name}


def _copies_of(tx: Reader, thing: Artifact) -> list[Text]:
    holders = holders_of_same_words(tx, thing)
    texts = tx.texts_of(holders | _earlier_drafts(tx, holders))
    if thing.type == Thing.PROPOSAL:
        taken = [
            r.text for r in tx.revisions([str(thing.parent)])[str(thing.parent)] if _came_from(r, thing.id)
        ]
        texts += tx.texts(taken).values()
    if thing.type == Thing.CLAIM and thing.origin:
        texts += _descriptions_given_with(tx, thing.origin)
    return texts


def _descriptions_given_with(tx: Reader, utterance: str) -> list[Text]:
    """Confirming copied them to every main piece, where they may since have been replaced."""
    given = tx.texts([mark.value for mark in tx.marks([utterance], Aspect.DESCRIPTION)])
    bodies = {text.body for text in given.values()}
    pieces = [piece.id for piece in tx.members(Thing.CLAIM, origins=[utterance])]
    wordings = {revision.text for revisions in tx.revisions(pieces).values() for revision in revisions}
    return [text for text in tx.texts_of(pieces) if text.body in bodies and text.id not in wordings]


def _copies_of_option(tx: Reader, option: Artifact) -> list[Text]:
    """Its poll holds the words, once for each wording in which they were typed."""
    poll = str(option.parent)
    offered = tx.texts([revision.text for revision in tx.revisions([option.id])[option.id]]).values()
    if not any(text.owner == poll for text in offered):
        require_own_words(tx, option)
    holders = [poll, *other_askings(tx, poll)]
    return [text for text in tx.texts_of(holders) if text.body in {own.body for own in offered}]


def _came_from(revision: Revision, proposal: str) -> bool:
    return revision.data.get("proposal") == proposal


def _copies_of_revision(tx: Reader, thing: Artifact, revision: Revision) -> list[Text]:
    (text,) = tx.texts([revision.text]).values()
    if text.owner != thing.id:
        raise InvalidInput(_("Those words belong to something else. Name that instead."), text.owner)
    if thing.type not in (Thing.CLAIM, Thing.DEBATE, Thing.POLL):
        return _copies_of(tx, thing)
    if thing.type == Thing.POLL:
        return [text, *(each for each in tx.texts_of(other_askings(tx, thing.id)) if each.body == text.body)]
    sources = set()
    if thing.type == Thing.CLAIM and thing.origin and not revision.parents:
        sources = {thing.origin, *_earlier_drafts(tx, [thing.origin])}
    elif "proposal" in revision.data:
        sources = {revision.data["proposal"]}
    return [text, *tx.texts_of(sources)]


def _earlier_drafts(tx: Reader, things: Collection[str]) -> set[str]:
    """The drafts that were rephrased on the way to these."""
    found: set[str] = set()
    while things := [draft.origin for draft in tx.members(Thing.UTTERANCE, ids=things) if draft.origin]:
        found.update(things)
    return found


def _unpublished_drafts(tx: Reader, person: str) -> list[str]:
    drafts = tx.members(Thing.UTTERANCE, agent=person)
    return [draft.id for draft in drafts if state_of(tx, draft.id) != DraftState.CONFIRMED]


def _destroy(ctx: WriteContext, notice: str, texts: Collection[Text]) -> int:
    forget_results(ctx.tx)
    doomed = [text for text in texts if text.body is not None]
    for text in doomed:
        ctx.tx.erase_text(text.id, notice)
    for owner in ctx.tx.artifacts({text.owner for text in doomed}).values():
        if owner.type == Thing.CLAIM:
            _index_again(ctx, owner)
        elif owner.type == Thing.INVITATION:
            # With the address that it was to be mailed to.
            ctx.tx.drop_all_scratch(owner.id)
    return len(doomed)


def _index_again(ctx: WriteContext, claim: Artifact) -> None:
    ctx.tx.drop_terms(claim)
    wordings = ctx.tx.texts([revision.text for revision in ctx.tx.revisions([claim.id])[claim.id]])
    for wording in wordings.values():
        ctx.tx.add_terms(claim, terms_of(wording.body or ""))


def _holds_any(body: str | None, words: Collection[str]) -> bool:
    text = folded(body or "")
    return text in words or any(some in text and _is_distinctive(some) for some in words)


def _is_distinctive(words: str) -> bool:
    wide = sum(unicodedata.east_asian_width(char) == "W" for char in words[:_DISTINCTIVE_LENGTH])
    return len(words) + wide >= _DISTINCTIVE_LENGTH
