"""What a pasted list of people would invite, for a host to check before anything is made."""

from dataclasses import dataclass

from arena.core import limits, permissions
from arena.core.access import circle_of
from arena.core.context import ReadContext, view
from arena.core.lookup import find
from arena.core.operations import operation
from arena.core.terms import folded
from arena.core.vocabulary import Aspect, Invitation, Thing
from arena.errors import InvalidInput
from arena.features.hosting.invitations import MOST_AT_ONCE
from arena.features.hosting.pasted_names import lines_of, names_in
from arena.messages import _
from arena.scaffold import Reader

_MOST_CHARACTERS = 300_000
_MOST_LINES = 3 * MOST_AT_ONCE


@dataclass(frozen=True)
class LeftOutLine:
    """`line` counts from 1, and `text` is how it starts."""

    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class Roster:
    """`invite` takes `names` as they are. They and `lines_left_out` are in the order of the text."""

    names: list[str]
    lines_left_out: list[LeftOutLine]
    assumed: list[str]


@operation(own_route=True)
@view
def roster(ctx: ReadContext, debate: str, text: str) -> Roster:
    """Host: the names in a pasted list or table, and each line that was left out, with why."""
    found = find(ctx, debate, Thing.DEBATE, Thing.GROUP)
    permissions.require_head_host(ctx, found.id)
    lines = lines_of(limits.checked_text(text, _("The list"), _MOST_CHARACTERS))
    if len(lines) > _MOST_LINES:
        raise InvalidInput(_("The list has over {most:,} lines. Paste it in parts.", most=_MOST_LINES))
    entries, assumed = names_in(lines)
    invited = _invited_names(ctx.tx, circle_of(ctx.tx, found.id))
    names: list[str] = []
    left_out: list[LeftOutLine] = []
    line_of: dict[str, int] = {}
    for line, typed, cause in entries:
        try:
            if cause:
                raise InvalidInput(cause)
            names.append(_new_name(typed, invited, line_of))
            line_of[folded(names[-1])] = line
        except InvalidInput as refusal:
            left_out.append(LeftOutLine(line, limits.excerpt(lines[line - 1].strip()), str(refusal)))
    if len(names) > MOST_AT_ONCE:
        raise InvalidInput(_("The list has over {most:,} names. Paste it in parts.", most=MOST_AT_ONCE))
    return Roster(names, left_out, assumed)


def _new_name(typed: str, invited: set[str], line_of: dict[str, int]) -> str:
    name = limits.checked_name(typed)
    if name.startswith(("[", "［", "【")):
        raise InvalidInput(_("A name cannot start with a bracket: Arena's own markers do."))
    if "\ufffd" in name:
        raise InvalidInput(_("A letter of the name was lost in copying. Type the name again."))
    if folded(name) in invited:
        raise InvalidInput(_("{name} has been invited already.", name=name))
    if line := line_of.get(folded(name)):
        raise InvalidInput(
            _("{name} is on line {line} too. If they are two people, tell them apart.", name=name, line=line)
        )
    return name


def _invited_names(tx: Reader, circle: str) -> set[str]:
    earlier = tx.texts_of([each.id for each in tx.members(Thing.INVITATION, scope=circle)])
    revoked = {mark.subject for mark in tx.marks_in(circle, Aspect.INVITATION, [Invitation.REVOKED])}
    return {folded(text.body) for text in earlier if text.body and text.owner not in revoked}
