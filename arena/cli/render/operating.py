"""The operator's settings, and the operators."""

from arena.cli.console.screen import Screen
from arena.cli.render.common import Renderers
from arena.features.operating.operators import Operators
from arena.features.operating.policy import Policy
from arena.messages import _


def _show_policy(policy: Policy, screen: Screen) -> None:
    screen.line(_("Who may sign up: {who}", who=policy.sign_up))
    screen.line(_("Who may ask, import or make a group: {who}", who=policy.ask))
    if policy.named:
        screen.line(_("Named by an operator: {names}", names=", ".join(policy.named)))
    screen.line(
        _(
            "Costly reads in ten minutes: {person} for a person, {address} for an address",
            person=policy.reads_per_person,
            address=policy.reads_per_address,
        )
    )


def _show_operators(listed: Operators, screen: Screen) -> None:
    if not listed.operators:
        screen.line(_("The web app has no operator. For a link that makes one: arena serve --operator-link"))
    for operator in listed.operators:
        screen.line(_("Operator: {name}", name=operator.name))


RENDERERS: Renderers = {Policy: _show_policy, Operators: _show_operators}
