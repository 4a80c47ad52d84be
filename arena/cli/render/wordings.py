"""Histories and differences."""

from arena.cli.console.screen import FAINT, Screen
from arena.cli.render.common import Renderers, when
from arena.features.claims.history import Difference, History
from arena.messages import N_, _

_PROPOSALS = {"open": N_("not decided yet"), "taken": N_("taken"), "declined": N_("declined")}
_BRACKETS = {"both": "{}", "first": "[-{}-]", "second": "[+{}+]"}


def show_history(history: History, screen: Screen) -> None:
    current = _("current") if len(history.heads) == 1 else _("current branch")
    for revision in history.revisions:
        screen.facts(
            revision.id,
            revision.author,
            revision.at,
            when(revision.parents, _("from {parents}", parents=" + ".join(revision.parents))),
            when(revision.proposed_by, _("proposed by {name}", name=revision.proposed_by)),
            when(revision.id in history.heads, current),
        )
        screen.quote(revision.text)
    for proposal in history.proposals:
        screen.facts(
            proposal.id,
            _("proposed by {name}", name=proposal.author),
            _("from {parents}", parents=proposal.base),
            _(_PROPOSALS[proposal.state]),
        )
        screen.quote(proposal.text)


def _show_difference(difference: Difference, screen: Screen) -> None:
    screen.line(
        _("[-only in {first}-]  [+only in {second}+]", first=difference.first, second=difference.second),
        FAINT,
    )
    screen.quote("".join(_BRACKETS[stretch.in_].format(stretch.text) for stretch in difference.stretches))


RENDERERS: Renderers = {History: show_history, Difference: _show_difference}
