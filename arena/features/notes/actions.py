"""Writing a note, and quoting claims in it. Both can be done after the debate has closed."""

from collections.abc import Sequence

from arena import secretary
from arena.core import limits, permissions
from arena.core.context import WriteContext, action
from arena.core.links import End, reject_relation, wordings_seen, write_relation
from arena.core.lookup import find, find_in
from arena.core.mentions import address_mentioned
from arena.core.operations import Command, Form, Group, Parameter, operation
from arena.core.post_cap import require_under_post_cap
from arena.core.terms import terms_of
from arena.core.vocabulary import Aspect, Link, NoteKind, Thing
from arena.errors import InvalidInput, WrongState
from arena.features.notes.views import quoting_edges
from arena.messages import N_, _
from arena.scaffold import Artifact, Maker


@operation(
    Command(
        "note",
        Group.DEBATES,
        N_("Publish a signed note: start here, an update or an outcome (host)."),
        kind=Parameter(N_("what the note is"), name="NOTE_KIND", values=NoteKind),
        quotes=Parameter(N_("a claim to quote; may be repeated"), name="--quote", metavar="CLAIM"),
    ),
    Form(N_("Your note is published, under your name.")),
)
@action
def write_note(ctx: WriteContext, debate: str, kind: str, text: str, *, quotes: Sequence[str] = ()) -> str:
    """Host: publish a "start", "update" or "outcome" note. Returns its claim, which `revise` can reword."""
    found = find(ctx, debate, Thing.DEBATE)
    permissions.require_host(ctx, debate)
    permissions.require_open_to_notes(ctx, debate)
    if not permissions.is_head_host(ctx, debate):
        permissions.guard_post(ctx, debate)
        require_under_post_cap(ctx, debate)
    data = {
        "span": (0, len(limits.checked_utterance(text))),
        "seen": [],
        Aspect.NOTE: limits.one_of(kind, NoteKind),
    }
    id_ = ctx.new_id(Thing.CLAIM)
    ctx.log("note_written", id_, debate)
    note = ctx.tx.add_artifact(id_, Thing.CLAIM, debate, parent=debate, data=data)
    ctx.write_wording(id_, text)
    ctx.tx.add_terms(note, terms_of(text))
    ctx.tx.add_mark(note, Aspect.KIND, secretary.propose_kind(text), maker=Maker(machine=secretary.VERSION))
    ctx.tx.add_mark(found, Aspect.NOTE, kind, key=id_)
    address_mentioned(ctx.tx, note, text)
    for claim in dict.fromkeys(limits.checked_list(quotes)):
        _quote(ctx, note, claim, None)
    return id_


@operation(
    Command("quote", Group.DEBATES, N_("Quote a claim in your note (host)."), note=N_("your note's id"))
)
@action
def quote(ctx: WriteContext, note: str, claim: str, *, wording: str | None = None, undo: bool = False) -> str:
    """Quote a claim in your note, in the wording that you read. Returns the note."""
    found = permissions.own_claim(ctx, note)
    if Aspect.NOTE not in found.data:
        raise InvalidInput(_("That is not a note."), note)
    find_in(ctx, found.scope, claim, Thing.CLAIM)
    earlier = [edge.id for edge in quoting_edges(ctx.tx, [note]) if edge.target == claim]
    ctx.log_on("note_changed", found)
    for relation in ctx.tx.artifacts(earlier).values():
        reject_relation(ctx, relation)
    if not undo:
        _quote(ctx, found, claim, wording)
    return note


def _quote(ctx: WriteContext, note: Artifact, claim: str, wording: str | None) -> None:
    quoted = find_in(ctx, note.scope, claim, Thing.CLAIM)
    permissions.require_unconcealed(ctx, quoted)
    if len(quoting_edges(ctx.tx, [note.id])) >= limits.QUOTES:
        raise WrongState(_("A note quotes up to {most} points.", most=limits.QUOTES))
    # The quotation stays with the note through its rewordings, so that end names none.
    write_relation(ctx, End(note, []), Link.DERIVED_FROM, End(quoted, wordings_seen(ctx.tx, quoted, wording)))
