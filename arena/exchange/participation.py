"""Who posted what, as one CSV table for hosts: a row for each post, and one for each person without any."""

from arena.core.cards.claim_cards import ClaimCard, together
from arena.core.cards.posts import Post
from arena.core.context import Session
from arena.core.labels import NOTES
from arena.core.operations import operation
from arena.exchange.tables.cells import as_csv, as_text
from arena.features.people.posts import PlacedPost, present_text
from arena.features.people.views import who_posted_what
from arena.messages import N_, _, speaking

_HEADINGS = (
    *(N_("Name"), N_("Role"), N_("Kind of post"), N_("Text"), N_("Time (UTC)"), N_("Debate"), N_("Side")),
    *(N_("In reply to"), N_("Their words"), N_("Since then")),
)
_STANDINGS = {"host": N_("Host"), "removed": N_("Removed"), "invited": N_("Invited, not joined yet")}


@operation(writes=False, slow=True, own_route=True)
def export_posts(session: Session, /, circle: str) -> str:
    """Host: who posted what in a debate or a group, as a CSV file. Save it as UTF-8, unchanged.

    It lists those who posted nothing too. It says nothing of ballots, reactions, drafts or sealed posts.
    """
    with speaking(session.language):
        rows = [list(map(_, _HEADINGS))]
        for person in who_posted_what(session, circle):
            who = as_text(person.name), _(_STANDINGS[person.standing]) if person.standing else ""
            rows += ([*who, *cells] for cells in [*map(_cells, person.posts)] or [[_("No published post")]])
    return as_csv(row + [""] * (len(_HEADINGS) - len(row)) for row in rows)


def _cells(placed: PlacedPost) -> list[str]:
    post, answered = placed.post, placed.answered
    if isinstance(answered, ClaimCard):
        replied_to = answered.author, together(post.lead.answered or answered.wordings)
    else:
        replied_to = (_("A connection"), answered.reason or "") if answered else ("", "")
    return [
        _kind(post.lead),
        as_text(present_text(post)),
        (post.at or "")[:19].replace("T", " "),
        *map(as_text, (placed.question, placed.side or "", *replied_to)),
        _since_then(post),
    ]


def _kind(lead: ClaimCard) -> str:
    if lead.note_kind:
        return _(NOTES[lead.note_kind])
    return _("A reply") if lead.reply_to else _("An answer") if lead.position else _("A post")


def _since_then(post: Post) -> str:
    """A concealed or erased text says so itself."""
    taken_back = [piece.no_longer_held for piece in post.pieces]
    return _("Taken back") if all(taken_back) else _("Partly taken back") if any(taken_back) else ""
