"""The last audit result that the operator chose to keep, for the web app to show. It is working state."""

from arena.discussion import permissions
from arena.discussion.session import Act, Look, action, view
from arena.scaffold import Data

_WHERE = ("", "audit", "last")


@action
def record_audit(act: Act, summary: Data) -> None:
    permissions.require_operator(act)
    holder, topic, key = _WHERE
    act.tx.keep_scratch(holder, topic, [key], {**summary, "at": act.tx.now})


@view
def recorded_audit(look: Look) -> Data | None:
    return look.tx.scratch(*_WHERE)
