"""Telling the hosts about abuse. A report is private, and hides nothing by itself, however many there are."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.core import limits, permissions
from arena.core.access import with_subtopics
from arena.core.cards.claim_cards import current_wordings, order_for, together
from arena.core.context import ReadContext, WriteContext, action, view
from arena.core.lookup import find, heads_of
from arena.core.names import read_names
from arena.core.operations import Form, operation
from arena.core.paging import Pager
from arena.core.provenance import source_of
from arena.core.vocabulary import YES, Aspect, DraftState, Thing
from arena.core.words import read_latest_words
from arena.errors import WrongState
from arena.features.moderation.concealing import HOLDERS_OF_WORDS
from arena.features.posting.draft_state import state_of
from arena.messages import N_, _
from arena.scaffold import Member, Reader


@operation(form=Form(N_("The hosts have your report. Only they can see who sent it.")))
@action
def report(ctx: WriteContext, target: str, reason: str) -> str:
    """Ask the hosts to look at something. Only they see who asked. Returns the report."""
    found = find(ctx, target, *HOLDERS_OF_WORDS)
    permissions.require_not_removed(ctx, found.scope)
    if found.type == Thing.UTTERANCE and state_of(ctx.tx, target) != DraftState.CONFIRMED:
        raise WrongState(_("That draft is not public."), target)
    # A subtopic may quote a claim, and the secretary's link quotes its post. The report is about the source.
    if not ctx.tx.texts_of([target]):
        for quoted in ctx.tx.texts([head.text for head in heads_of(ctx.tx, target)]).values():
            found = find(ctx, quoted.owner, *HOLDERS_OF_WORDS)
    id_ = ctx.new_id(Thing.REPORT)
    ctx.log("reported", id_, None)
    ctx.tx.add_artifact(id_, Thing.REPORT, found.scope, parent=found.id)
    ctx.write_wording(id_, limits.checked_reason(reason))
    return id_


@operation()
@action
def dismiss_report(ctx: WriteContext, report: str) -> str:
    """Host: take a report off the list. Concealing what it is about does that too."""
    found = find(ctx, report, Thing.REPORT)
    permissions.require_head_host(ctx, found.scope)
    ctx.log("report_dismissed", report, None)
    ctx.tx.add_mark(found, Aspect.DECISION, "dismissed")
    return report


@dataclass(frozen=True)
class ReportCard:
    id: str
    target: str
    shown_on: str
    text: str
    author: str | None
    imported: str | None
    reported_by: str
    reason: str
    author_id: str | None


@dataclass(frozen=True)
class Reports:
    reports: list[ReportCard]
    next: str | None


def undecided(tx: Reader, made: Sequence[Member]) -> list[Member]:
    """Dismissing settles a report, and so does concealing what it is about, whatever is restored later."""
    dismissed = {mark.subject for mark in tx.marks([each.id for each in made], Aspect.DECISION)}
    veils = tx.marks({str(each.parent) for each in made}, Aspect.CONCEALED)
    # A veil's key is what the host named, which may be the whole post or one of its pieces.
    notices = tx.artifacts([each.id for each in tx.members(Thing.NOTICE, parents={v.key for v in veils})])
    concealments = [each for each in notices.values() if each.data["action"] == "concealed"]
    times = tx.times([each.id for each in concealments] + [each.id for each in made]) if veils else {}
    last = {each.parent: times[each.id] for each in sorted(concealments, key=lambda each: times[each.id])}

    def is_settled(report: Member) -> bool:
        return report.id in dismissed or any(
            veil.value == YES or last.get(veil.key, 0) >= times[report.id]
            for veil in veils
            if veil.subject == report.parent
        )

    return [each for each in made if not is_settled(each)]


@operation()
@view
def reports(ctx: ReadContext, debate: str, *, limit: int | None = None, after: str | None = None) -> Reports:
    """Host: the reports that wait for a decision, in fair order."""
    tx, root = ctx.tx, permissions.require_head_host(ctx, find(ctx, debate, Thing.DEBATE).id)

    def in_order(then: Reader) -> list[str]:
        made = [
            each for scope in with_subtopics(then, {root}) for each in then.members(Thing.REPORT, scope=scope)
        ]
        return order_for(ctx).things(f"reports {root}", undecided(then, made))

    with Pager(ctx, limit, after) as pager:
        ids, cursor = pager.page(f"reports {root}", in_order)
    waiting = list(map(tx.artifacts(ids).__getitem__, ids))
    targets = tx.artifacts({str(each.parent) for each in waiting})
    wordings, reasons = current_wordings(ctx, targets), read_latest_words(tx, [each.id for each in waiting])
    names = read_names(
        tx, [*(each.agent for each in waiting), *(target.agent for target in targets.values())], root
    )
    cards = []
    for each in waiting:
        target = targets[str(each.parent)]
        has_a_page = target.type in (Thing.CLAIM, Thing.RELATION, Thing.POLL, Thing.DEBATE)
        cards.append(
            ReportCard(
                each.id,
                target.id,
                target.id if has_a_page else str(target.parent),
                together(wordings.get(target.id, [])),
                names.get(target.agent or ""),
                source_of(target),
                names[str(each.agent)],
                reasons[each.id].text,
                target.agent,
            )
        )
    return Reports(cards, cursor)
