"""What a pasted list of people would invite, for a host to check before anything is made."""

from dataclasses import dataclass

from arena.core import limits, permissions
from arena.core.access import circle_of
from arena.core.context import ReadContext, view
from arena.core.lookup import find
from arena.core.operations import operation
from arena.core.terms import folded
from arena.core.vocabulary import Thing
from arena.errors import InvalidInput
from arena.features.accounts.names import checked_web_name
from arena.features.hosting.invitations import MOST_AT_ONCE, invited_names
from arena.features.hosting.pasted_names import addresses_beside, lines_of, names_in
from arena.messages import _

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
    """`invite` takes `names` as they are. They and `lines_left_out` are in the order of the text.

    `addresses` are those that stood beside a name, for `invite_by_mail`.
    """

    names: list[str]
    lines_left_out: list[LeftOutLine]
    assumed: list[str]
    addresses: dict[str, str]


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
    invited, _written = invited_names(ctx.tx, circle_of(ctx.tx, found.id))
    names: list[str] = []
    left_out: list[LeftOutLine] = []
    line_of: dict[str, int] = {}
    addresses: dict[str, str] = {}
    for (line, typed, cause), address in zip(entries, addresses_beside(entries, lines), strict=True):
        try:
            if cause:
                raise InvalidInput(cause)
            names.append(_new_name(typed, invited, line_of))
            line_of[folded(names[-1])] = line
            if address:
                addresses[names[-1]] = address
        except InvalidInput as refusal:
            left_out.append(LeftOutLine(line, limits.excerpt(lines[line - 1].strip()), str(refusal)))
    if len(names) > MOST_AT_ONCE:
        raise InvalidInput(_("The list has over {most:,} names. Paste it in parts.", most=MOST_AT_ONCE))
    return Roster(names, left_out, assumed, addresses)


def _new_name(typed: str, invited: set[str], line_of: dict[str, int]) -> str:
    checked_web_name(name := limits.checked_name(typed))
    if "\ufffd" in name:
        raise InvalidInput(_("A letter of the name was lost in copying. Type the name again."))
    if folded(name) in invited:
        raise InvalidInput(_("{name} has been invited already.", name=name))
    if line := line_of.get(folded(name)):
        raise InvalidInput(
            _("{name} is on line {line} too. If they are two people, tell them apart.", name=name, line=line)
        )
    return name
